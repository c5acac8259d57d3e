//! The help texts against their snapshot, and the examples in the docs against the binary.

use std::{fs, path::Path};

use hedgerow::ops::{Front, Setting, operations};

use crate::{BINARY, run};

const COMMANDS: [&str; 12] = [
    "generate",
    "solve",
    "shield",
    "guard",
    "check",
    "analyze",
    "convert",
    "book",
    "dataset",
    "play",
    "completions",
    "man",
];

/// Run with `UPDATE=1` to accept a change. No flag, name or default that was released may go.
#[test]
fn the_help_is_as_it_was_and_ends_with_examples() {
    let mut all = run("--help", "").out;
    for command in COMMANDS {
        let help = run(&format!("{command} --help"), "").out;
        let last_part = help.trim_end().rsplit("\n\n").next().unwrap();
        assert!(help.lines().count() <= 120 && last_part.starts_with("Examples:"), "{help}");
        all += &format!("\n======== {command}\n{help}");
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/help.txt");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &all).unwrap();
    }
    let snapshot = fs::read_to_string(path).unwrap();
    assert!(all.split_whitespace().eq(snapshot.split_whitespace()), "the help changed:\n{all}");
}

#[test]
fn each_setting_of_an_operation_is_a_flag_of_the_commands_that_run_it() {
    for (operation, table) in operations() {
        let commands = match operation {
            "read" => &["solve", "shield", "check", "analyze", "convert"][..],
            "draw" => &["generate", "solve", "shield", "convert"],
            "mark" => &["check"],
            "batch" | "environment" => &[],
            _ => &[operation],
        };
        for &command in commands {
            let help = run(&format!("{command} --help"), "").out;
            let is_offered = |setting: &&Setting| {
                setting.is_in(Front::Command)
                    && (setting.usage.commands.is_empty() || setting.usage.commands.contains(&command))
            };
            for setting in table.iter().filter(is_offered) {
                let name = if setting.usage.is_positional { setting.usage.value } else { setting.flag };
                assert!(help.contains(&format!("--{name}")) || help.contains(&format!("[{name}]")), "{command} {name}");
            }
        }
    }
}

#[test]
fn the_short_help_fits_one_screen() {
    for command in COMMANDS.into_iter().chain([""]) {
        let help = run(format!("{command} -h").trim(), "").out;
        // The prompt takes the last of the 24 rows.
        let rows: usize = help.lines().map(|line| line.chars().count().div_ceil(80).max(1)).sum();
        assert!(rows < 24 && help.contains("Examples:\n  "), "{help}");
    }
    let help = run("generate -h", "").out;
    assert!(help.contains("--difficulty") && !help.contains("--stroke") && help.contains("generate --help"));
}

#[test]
fn completions_and_the_manual_know_every_command() {
    let (script, page) = (run("completions bash", "").out, run("man", "").out);
    assert!(script.contains("--keep-open") && page.contains(".TH hedgerow 1"));
    assert!(COMMANDS.iter().all(|command| page.contains(&format!("HEDGEROW {}", command.to_uppercase()))));
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    for (line, meant) in [
        ("genrate", "generate"),
        ("generate -a wilsen", "wilson"),
        ("shield --keep-opn", "--keep-open"),
        ("book --shape hart", "heart"),
    ] {
        run(line, "").is_refused(&format!("'{meant}'"));
    }
}

#[test]
#[cfg(unix)]
fn the_examples_in_the_readme_and_the_docs_run() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")]);
    let mut count = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        for line in page.lines().filter(|line| line.starts_with("hedgerow ")) {
            let script = format!("hedgerow() {{ \"$0\" \"$@\"; }}; {line}");
            let output =
                std::process::Command::new("sh").current_dir(&folder).args(["-c", &script, BINARY]).output().unwrap();
            assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
            count += 1;
        }
    }
    assert!(count > 12);
}

/// The code of the library, without its comments.
fn library_lines(folder: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            lines.extend(library_lines(&path));
        } else {
            let text = fs::read_to_string(path).unwrap();
            lines.extend(text.lines().filter(|line| !line.trim_start().starts_with("//")).map(String::from));
        }
    }
    lines
}

#[test]
fn the_library_spells_no_flag_and_each_setting_that_it_names_is_one() {
    let help: String = COMMANDS.iter().map(|command| run(&format!("{command} --help"), "").out).collect();
    let mut hints = 0;
    for line in library_lines(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../hedgerow/src")) {
        let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase() || c == '{');
        assert!(!line.split("--").skip(1).any(is_flag), "{line}");
        for call in line.split(".hint(\"").skip(1).chain(line.split(".see(\"").skip(1)) {
            // An end in pixels is a form of the same flag.
            let setting = call.split(['"', '=']).next().unwrap().trim_end_matches("-pixel");
            assert!(help.contains(&format!("--{setting} ")), "{line}");
            hints += 1;
        }
    }
    assert!(hints > 50);
}
