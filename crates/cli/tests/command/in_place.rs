//! Writing over a file that exists: all that it held is kept, or it is left as it was.

use std::{collections::BTreeMap, fs, path::Path};

use hedgerow::Format;
use serde_json::{Value, json};

use crate::run_in;

const YARD: &str = include_str!("../../../../examples/yard.tmx");
const BOARD: &str = "A......B\n........\nT......S\n........\n";

/// Every file under `folder`, with its bytes.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let own = |path: std::path::PathBuf| match path.is_dir() {
        true => contents(&path),
        false => BTreeMap::from([(path.display().to_string(), fs::read(&path).unwrap())]),
    };
    entries.flat_map(own).collect()
}

/// Whether `after` is `before` with things added.
fn holds_all_of(after: &Value, before: &Value) -> bool {
    match (after, before) {
        (Value::Object(after), Value::Object(before)) => {
            before.iter().all(|(key, value)| after.get(key).is_some_and(|own| holds_all_of(own, value)))
        }
        (Value::Array(after), Value::Array(before)) => {
            before.iter().all(|value| after.iter().any(|own| holds_all_of(own, value)))
        }
        _ => after == before,
    }
}

/// The file with something of the user's own in it, which has the word "mine".
fn with_own_words(file: &[u8], format: Format) -> Option<String> {
    let text = str::from_utf8(file).ok()?;
    Some(match text.trim_start().chars().next()? {
        '{' => text.replacen('{', "{\"mine\": [1, 2],", 1),
        '<' if format != Format::Tokens => text.replacen("</", "<!-- mine --></", 1),
        _ => format!("This level is all mine\n{text}"),
    })
}

#[test]
fn every_command_onto_its_own_input_in_every_format_loses_nothing() {
    let (mut kept, mut refused) = (0, 0);
    for (&format, is_board) in Format::ALL.iter().flat_map(|format| [(format, false), (format, true)]) {
        let folder = tempfile::tempdir().unwrap();
        let (run, path) = (|line: &str| run_in(folder.path(), line, BOARD), folder.path().join("file"));
        let making = if is_board { "convert" } else { "generate 6 --seed 1" };
        // A drawing of a board holds no maze, and takes long to search for one.
        let is_drawing = [Format::Png, Format::Gif, Format::Svg, Format::Pdf, Format::Cut].contains(&format);
        if is_board && is_drawing || run(&format!("{making} -f {format} -o file")).code != 0 {
            continue;
        }
        let plain = fs::read(&path).unwrap();
        let files = with_own_words(&plain, format).map(String::into_bytes).into_iter().chain([plain]);
        for (file, command) in files.flat_map(|file| ["convert", "solve", "shield"].map(|name| (file.clone(), name))) {
            for written in [format, Format::Json, Format::Svg].into_iter().take(if is_drawing { 1 } else { 3 }) {
                fs::write(&path, &file).unwrap();
                let case = format!("{command} {format} as {written}");
                let all = contents(folder.path());
                let done = run(&format!("{command} file -f {written} -o ./file"));
                if done.code != 0 {
                    assert!(contents(folder.path()) == all, "{case}: {}", done.err);
                    refused += 1;
                    continue;
                }
                let has_words = |file: &[u8]| String::from_utf8_lossy(file).contains("mine");
                assert_eq!(has_words(&fs::read(&path).unwrap()), has_words(&file), "{case}");
                fs::write(folder.path().join("before"), &file).unwrap();
                let [before, after] = ["before", "file"].map(|name| run(&format!("convert {name} -f json")).json());
                assert!(holds_all_of(&after, &before), "{case}: {before} became {after}");
                kept += 1;
            }
        }
    }
    assert!(kept > 60 && refused > 60, "{kept} {refused}");
}

#[test]
fn a_designers_map_keeps_each_of_its_lines() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.tmx");
    for command in ["convert", "solve", "shield", "shield --replan"] {
        fs::write(&path, YARD).unwrap();
        let done = run_in(folder.path(), &format!("{command} yard.tmx -o yard.tmx"), "");
        let after = fs::read_to_string(&path).unwrap();
        let is_kept = |line: &str| line.starts_with("<map ") || after.contains(line);
        assert!(done.code == 0 && YARD.lines().all(is_kept), "{command}: {}", done.err);
    }
}

#[test]
fn a_plan_goes_into_a_document_beside_its_own_keys_and_into_a_text_beside_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let shielded = |name: &str, file: &str| {
        fs::write(folder.path().join(name), file).unwrap();
        assert_eq!(run_in(folder.path(), &format!("shield {name} -o {name}"), "").code, 0);
        fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let level = json!({"format": 1, "kind": "map", "title": "Crypt", "width": 3, "height": 1, "tiles": ["..."],
        "watchers": [{"at": [0, 0], "name": "Ogre", "hp": 12}], "targets": [[2, 0]]});
    let after: Value = serde_json::from_str(&shielded("a.json", &level.to_string())).unwrap();
    assert!(holds_all_of(&after, &level) && after["obstacles"] == json!([[1, 0]]), "{after}");
    let text = "The first room\r\nT.S.  <- keep this row\r\n....\r\n....\r\n";
    assert_eq!(shielded("a.txt", text), text.replace("T.S", "TOS"));
    run_in(folder.path(), "shield a.txt --replan -o a.txt", "").is_refused("all would be lost");
}

#[test]
#[cfg(unix)]
fn a_file_is_known_by_any_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    assert_eq!(run("book -n 2 -g square --seed 1 --no-title-page -o b.pdf").code, 0);
    std::os::unix::fs::symlink("b.pdf", folder.path().join("soft.pdf")).unwrap();
    fs::hard_link(folder.path().join("b.pdf"), folder.path().join("hard.pdf")).unwrap();
    let all = contents(folder.path());
    for name in ["b.pdf", "./b.pdf", "soft.pdf", "hard.pdf"] {
        run(&format!("solve b.pdf --page 1 -o {name}")).is_refused("would lose");
        assert_eq!(run(&format!("book -n 2 -o b.pdf --cover {name}")).code, 2);
    }
    assert_eq!(run("book -n 2 -o new.pdf --cover ./new.pdf").code, 2);
    assert!(contents(folder.path()) == all);
}

#[test]
fn a_plan_that_fails_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, "T...S");
    assert_eq!((run("convert -o a.tmx").code, run("shield a.tmx -o a.tmx").code), (0, 0));
    fs::write(folder.path().join("other.tmx"), "an earlier result").unwrap();
    let all = contents(folder.path());
    for flags in ["--clearance 3 -o a.tmx", "--budget 0 -o a.tmx", "--clearance 3 -o other.tmx"] {
        assert_eq!(run(&format!("shield a.tmx --replan {flags}")).code, 1);
        assert!(contents(folder.path()) == all, "{flags}");
    }
}

#[test]
fn a_book_its_cover_and_its_images_change_together() {
    let folder = tempfile::tempdir().unwrap();
    let book = |flags: &str| {
        let line = format!("book -d 1 --seed 1 -o b.pdf --images pages --image-format svg {flags}");
        run_in(folder.path(), &line, "").code
    };
    assert_eq!(book("-n 4"), 0);
    fs::write(folder.path().join("pages/notes.svg"), "mine").unwrap();
    let all = contents(folder.path());
    assert!(book("-n 2 --cover nowhere/cover.pdf") == 2 && contents(folder.path()) == all);
    assert_eq!(book("-n 2"), 0);
    let images = contents(&folder.path().join("pages"));
    assert!(images.len() == 1 + (all.len() - 2) / 2 && images.values().any(|file| file == b"mine"));
    run_in(folder.path(), "book --answers only -o answers.pdf", "").is_refused("--seed");
}
