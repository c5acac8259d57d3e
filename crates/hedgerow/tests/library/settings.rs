//! The tables of settings: that they are sound, that each setting is offered wherever it can be, and that the types of
//! the Python and npm packages are made from them. Run with `UPDATE=1` to write those again.

use std::{collections::BTreeMap, fs, path::Path};

use hedgerow::ops::{
    BookDesign, Front, Kind, Look, SectionDesign, Setting, Settings, Sheet, Stepping, Vision, operations,
};

fn table(operation: &str) -> &'static [Setting] {
    operations().into_iter().find(|(name, _)| *name == operation).unwrap().1
}

#[test]
fn each_setting_has_help_and_names_only_settings_that_exist() {
    let all: Vec<_> = operations().into_iter().flat_map(|(_, table)| table).collect();
    for setting in all.iter().filter(|setting| !setting.fronts.is_empty()) {
        assert!(setting.help.len() > 8 && setting.kind != Kind::Internal, "{setting:?}");
        for flag in setting.needs.iter().chain(&setting.excludes) {
            assert!(all.iter().any(|other| other.flag == *flag), "{setting:?}");
        }
    }
    for (name, table) in operations() {
        for front in [Front::Command, Front::Python, Front::JavaScript, Front::Plan] {
            let mut keys: Vec<_> =
                table.iter().filter(|setting| setting.is_in(front)).map(|own| own.key(front)).collect();
            keys.sort_unstable();
            assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{name} has a key twice in {front:?}");
        }
    }
}

#[test]
fn each_setting_is_in_every_front_that_can_hold_it() {
    let cannot_hold: [(Front, &str, &[&str]); 9] = [
        (
            Front::Command,
            "a size is one word, and a pixel a form of an end",
            &["width", "height", "start-pixel", "goal-pixel"],
        ),
        (Front::Command, "the command says what it reads for, and finds files itself", &["purpose", "linked-files"]),
        (Front::Command, "a flag holds no table", &["stories", "sections"]),
        (Front::Command, "the command draws what it makes, so it knows the look", &["look"]),
        (Front::Command, "only a program takes recipes that it has not read", &["most-cells", "reseed"]),
        (Front::Python, "a size is a width and a height", &["generate size"]),
        (Front::Python, "a program loops over its answers", &["check answers", "check summary"]),
        (Front::JavaScript, "as in Python", &["generate size", "check answers", "check summary"]),
        (Front::JavaScript, "it has no files and no threads", &["output", "threads"]),
    ];
    for (name, table) in operations() {
        for front in [Front::Command, Front::Python, Front::JavaScript] {
            // The command gives the ends of a route to its reader.
            let others = if name == "solve" { self::table("read") } else { table };
            for setting in table.iter().filter(|setting| !setting.fronts.is_empty()) {
                let is_offered = table.iter().chain(others).any(|own| own.flag == setting.flag && own.is_in(front));
                let is_meant = |flag: &&str| *flag == setting.flag || *flag == format!("{name} {}", setting.flag);
                let is_excused = cannot_hold.iter().any(|(own, _, flags)| *own == front && flags.iter().any(is_meant));
                assert_ne!(is_offered, is_excused, "{name} {} in {front:?}", setting.flag);
            }
        }
    }
    assert!(BookDesign::table().iter().all(|setting| setting.is_in(Front::Plan)));
}

/// A type of options in a package.
struct Group {
    name: &'static str,
    table: &'static [Setting],
    /// Those that a function takes as arguments of its own.
    apart: &'static [&'static str],
    takes_progress: bool,
}

fn group(name: &'static str, table: &'static [Setting], apart: &'static [&'static str]) -> Group {
    Group { name, table, apart, takes_progress: true }
}

fn shared_groups() -> Vec<Group> {
    vec![
        group("Reading", table("read"), &[]),
        group("Solving", table("solve"), &[]),
        Group { takes_progress: false, ..group("Stepping", Stepping::table(), &[]) },
        group("Checking", table("check"), &["answer"]),
        group("Criteria", table("mark"), &[]),
        group("Measuring", table("analyze"), &[]),
        group("Vision", Vision::table(), &[]),
        group("Rules", table("shield"), &[]),
        group("Guarding", table("guard"), &[]),
        Group { takes_progress: false, ..group("SectionOptions", SectionDesign::table(), &[]) },
        group("BookOptions", table("book"), &["output"]),
    ]
}

impl Group {
    fn settings(&self, front: Front) -> impl Iterator<Item = &'static Setting> {
        self.table.iter().filter(move |setting| setting.is_in(front) && !self.apart.contains(&setting.name))
    }
}

/// The name of each type of choices, and its names in quotes or its numbers.
fn choices(groups: &[Group]) -> BTreeMap<String, Vec<String>> {
    let quoted = |name: &str| if name.parse::<u32>().is_ok() { name.into() } else { format!("\"{name}\"") };
    let all = groups.iter().flat_map(|group| group.table).filter_map(|setting| setting.choices.as_ref());
    all.map(|(name, all)| (format!("{name}Name"), all.iter().map(|name| quoted(name)).collect())).collect()
}

/// Any text passes as well, since a program often has its choice in a variable.
fn choice_type(setting: &Setting, [text, number]: [&str; 2]) -> Option<String> {
    let (name, all) = setting.choices.as_ref()?;
    Some(format!("{name}Name | {}", if all[0].parse::<u32>().is_ok() { number } else { text }))
}

fn python_type(setting: &Setting) -> String {
    let choice = choice_type(setting, [if setting.flag == "cut-corners" { "str | bool" } else { "str" }, "int"]);
    let one = match setting.kind {
        Kind::Switch => "bool",
        Kind::Whole | Kind::Large => "int",
        Kind::Real => "float",
        Kind::Text => choice.as_deref().unwrap_or("str"),
        Kind::Length => "float | str",
        Kind::Position => "Pos",
        Kind::Size => "int | tuple[int, int] | str",
        Kind::Range => "int | tuple[int | None, int | None] | str",
        Kind::Shares => "tuple[int, int] | tuple[int, int, int]",
        Kind::Output => "FilePath",
        Kind::File | Kind::Picture => "FilePath | bytes",
        Kind::Mask | Kind::Costs => "FilePath | ArrayLike",
        Kind::Labels => "str | Sequence[str | int]",
        Kind::Words => "Mapping[str, str]",
        Kind::Files => "Mapping[str, bytes | str]",
        Kind::Story => "tuple[FilePath, FilePath] | tuple[FilePath, FilePath, str] | Mapping[str, FilePath]",
        Kind::Topic => "TopicName | str | Mapping[str, object]",
        Kind::Section => "SectionOptions | Mapping[str, object]",
        Kind::Look => "Mapping[str, object]",
        Kind::Answer | Kind::Internal => unreachable!("{setting:?} is no keyword"),
    };
    let many = if setting.kind == Kind::Position { "Collection" } else { "Sequence" };
    if setting.is_list { format!("{one} | {many}[{one}] | None") } else { format!("{one} | None") }
}

fn python() -> String {
    let mut groups = shared_groups();
    groups.extend([
        group("GenerateOptions", table("generate"), &["width", "height"]),
        group("Look", table("draw"), &["output", "format"]),
        group("BatchOptions", table("batch"), &["count", "width", "height"]),
        group("DatasetOptions", table("dataset"), &["output", "count", "width", "height"]),
    ]);
    let mut text = String::from(
        "\"\"\"The keyword arguments of each operation. `UPDATE=1 cargo test settings` writes this from the library's tables.\"\"\"

# ruff: noqa: E501
# fmt: off

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from ._types import FilePath, Pos, Watched

",
    );
    for (name, all) in choices(&groups) {
        text += &format!("{name}: TypeAlias = Literal[{}]\n", all.join(", "));
    }
    for group in &groups {
        let base = if group.takes_progress { "Watched" } else { "TypedDict" };
        text += &format!("\n\nclass {}({base}, total=False):\n", group.name);
        for setting in group.settings(Front::Python) {
            text +=
                &format!("    {}: {}\n    \"\"\"{}.\"\"\"\n", setting.name, python_type(setting), setting.explained());
        }
        if group.settings(Front::Python).next().is_none() {
            text += "    pass\n";
        }
    }
    text
}

fn typescript_type(setting: &Setting) -> String {
    let text = if setting.flag == "cut-corners" { "(string & {}) | boolean" } else { "(string & {})" };
    let choice = choice_type(setting, [text, "(number & {})"]);
    let one = match setting.kind {
        Kind::Switch | Kind::Output => "boolean",
        Kind::Whole | Kind::Real => "number",
        Kind::Large => "number | bigint | string",
        Kind::Text => choice.as_deref().unwrap_or("string"),
        Kind::Length => "number | string",
        Kind::Position => "Pos",
        Kind::Size => "number | readonly [width: number, height: number] | string",
        Kind::Range => "number | readonly [least: number | null, most: number | null] | string",
        Kind::Shares => {
            "readonly [train: number, test: number] | readonly [train: number, validation: number, test: number]"
        }
        Kind::File | Kind::Picture => "Bytes | string",
        Kind::Mask => "Mask",
        Kind::Costs => "Rows | Bytes | string",
        Kind::Labels => "string | readonly (string | number)[]",
        Kind::Words => "Readonly<Record<string, string>>",
        Kind::Files => "Readonly<Record<string, Bytes | string>>",
        Kind::Story => "Story",
        Kind::Topic => "TopicName | (string & {}) | OwnTopic",
        Kind::Section => "SectionOptions",
        Kind::Look => "Colors",
        Kind::Answer | Kind::Internal => unreachable!("{setting:?} is no option"),
    };
    if setting.is_list { format!("{one} | readonly ({one})[]") } else { one.into() }
}

fn typescript() -> String {
    let mut groups = shared_groups();
    groups.extend([
        group("GenerateOptions", table("generate"), &[]),
        group("DrawOptions", table("draw"), &["format"]),
        Group { takes_progress: false, ..group("Colors", Look::table(), &[]) },
        Group { takes_progress: false, ..group("Sheet", Sheet::table(), &[]) },
        group("DatasetOptions", table("dataset"), &[]),
    ]);
    let mut text = String::from(
        "// The options of each operation. `UPDATE=1 cargo test settings` writes this from the library's tables.

import type { Bytes, Mask, OwnTopic, Pos, Rows, Story, Watched } from \"./values.js\";

",
    );
    for (name, all) in choices(&groups) {
        text += &format!("export type {name} = {};\n", all.join(" | "));
    }
    for group in &groups {
        let option = |setting: &Setting| {
            format!(
                "  /** {}. */\n  {}?: {};\n",
                setting.explained(),
                setting.key(Front::JavaScript),
                typescript_type(setting)
            )
        };
        let (name, options) = (group.name, group.settings(Front::JavaScript).map(option).collect::<String>());
        text += &match (options.is_empty(), group.takes_progress) {
            (true, _) => format!("\nexport type {name} = Watched;\n"),
            (_, true) => format!("\nexport interface {name} extends Watched {{\n{options}}}\n"),
            (_, false) => format!("\nexport interface {name} {{\n{options}}}\n"),
        };
    }
    text
}

#[test]
fn the_types_of_the_packages_are_those_of_the_tables() {
    for (file, text) in [("python/hedgerow/_settings.py", python()), ("web/package/src/settings.ts", typescript())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
        if std::env::var_os("UPDATE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap().lines().eq(text.lines()), "{file} is out of date; run with UPDATE=1");
    }
}

#[test]
fn the_crate_docs_list_each_feature_with_those_that_it_needs() {
    let manifest = include_str!("../../Cargo.toml").split("[features]").nth(1).unwrap().split("\n\n").next().unwrap();
    let features = manifest.lines().filter_map(|line| line.split_once(" = ")).filter(|(name, _)| *name != "default");
    for (name, list) in features {
        let mut needs: Vec<_> = list.split('"').skip(1).step_by(2).filter(|own| !own.starts_with("dep:")).collect();
        needs.sort_unstable();
        let start = format!("//! | `{name}` |");
        let row = include_str!("../../src/lib.rs").lines().find(|line| line.starts_with(&start)).expect(name);
        assert!(row.rsplit('|').nth(1).unwrap().split('`').skip(1).step_by(2).eq(needs), "{row}");
    }
}
