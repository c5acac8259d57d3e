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
    let mut child =
        Command::new(BINARY).args(["generate", "500"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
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
