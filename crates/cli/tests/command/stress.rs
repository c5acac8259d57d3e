use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
};

use crate::BINARY;

/// Runs `script` in a shell in which `$0` is the binary.
fn shell(folder: &tempfile::TempDir, script: &str) -> (Option<i32>, String) {
    let output = Command::new("sh").current_dir(folder).args(["-c", script, BINARY]).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

fn folder_with_a_file() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.txt"), "precious").unwrap();
    folder
}

fn assert_untouched(folder: &tempfile::TempDir) {
    assert_eq!(fs::read_to_string(folder.path().join("old.txt")).unwrap(), "precious");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for format in ["box", "png", "pixels", "svg", "json", "pdf"] {
        let arguments = ["generate", if format == "pixels" { "1000" } else { "300" }, "--format", format];
        let mut child =
            Command::new(BINARY).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"),
            "{format}: {output:?}"
        );
    }
}

#[test]
fn standard_output_by_name_is_appended_to() {
    let folder = folder_with_a_file();
    assert_eq!(shell(&folder, "\"$0\" generate 3 -o /dev/stdout >> old.txt").0, Some(0));
    let log = fs::read_to_string(folder.path().join("old.txt")).unwrap();
    assert!(log.starts_with("precious") && log.lines().count() > 3, "{log}");
}

#[test]
fn a_dangling_link_is_followed() {
    let folder = folder_with_a_file();
    assert_eq!(shell(&folder, "ln -s new.txt link.txt && \"$0\" generate 3 -o link.txt").0, Some(0));
    assert!(folder.path().join("link.txt").is_symlink() && folder.path().join("new.txt").is_file());
}

#[test]
fn files_that_belong_together_change_together() {
    let folder = folder_with_a_file();
    let (code, message) = shell(&folder, "trap '' XFSZ; ulimit -f 8; exec \"$0\" generate 100 -f tmx -o old.txt");
    assert_eq!(code, Some(2), "{message}");
    assert_untouched(&folder);

    let split = "\"$0\" dataset -n 50 --split 80,10,10 -o m.jsonl";
    let script = format!("{split} --seed 1 && cp m-train.jsonl kept && rm m-test.jsonl && mkdir m-test.jsonl");
    assert_eq!(shell(&folder, &script).0, Some(0));
    assert_eq!(shell(&folder, &format!("{split} --seed 2")).0, Some(2));
    assert_eq!(shell(&folder, "cmp kept m-train.jsonl").0, Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn what_cannot_be_saved_is_refused_before_the_work() {
    // There is too little memory for the maze, so any other refusal came first.
    for (output, cause) in [("missing/x.pbm", "missing"), ("x.png", "pixels"), ("x.pdf", "cells"), ("x.lp", "shield")] {
        let (code, message) =
            shell(&folder_with_a_file(), &format!("ulimit -v 200000; exec \"$0\" generate 30000 -o {output}"));
        assert!(code == Some(2) && message.contains(cause) && !message.contains("memory"), "{output}: {message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_cannot_be_had_is_an_error() {
    let (code, message) = shell(&folder_with_a_file(), "ulimit -v 200000; exec \"$0\" generate 30000 -o old.txt");
    assert!(code == Some(2) && message.contains("out of memory"), "{code:?} {message}");
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = folder_with_a_file();
    let (code, message) = shell(&folder, "trap '' XFSZ; ulimit -f 8; exec \"$0\" generate 200 -o old.txt");
    assert!(code == Some(2) && message.contains("old.txt"), "{code:?} {message}");
    assert_untouched(&folder);
}

#[test]
fn an_interrupt_leaves_the_old_file() {
    let folder = folder_with_a_file();
    let arguments = ["generate", "3000", "-a", "binary-tree", "--format", "graph", "-o", "old.txt"];
    let mut child = Command::new(BINARY).current_dir(&folder).args(arguments).spawn().unwrap();
    while fs::read_dir(&folder).unwrap().count() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    shell(&folder, &format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_untouched(&folder);
}
