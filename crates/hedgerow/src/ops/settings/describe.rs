//! The description of a setting, from which a front makes a flag, a keyword, an option or a key.

use std::fmt::Display;

/// A way of using Hedgerow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    Command,
    Python,
    JavaScript,
    /// The TOML file that describes a book.
    Plan,
}

pub(in crate::ops) const COMMAND: &[Front] = &[Front::Command];
pub(in crate::ops) const PACKAGES: &[Front] = &[Front::Python, Front::JavaScript];
/// The fronts that have files and threads.
pub(in crate::ops) const NATIVE: &[Front] = &[Front::Command, Front::Python];

/// What a setting takes. On the command line each is text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Switch,
    Whole,
    /// A whole number that may be past what JavaScript's numbers hold.
    Large,
    Real,
    /// One of the setting's choices, if it has any.
    Text,
    /// Pixels, or text with a unit.
    Length,
    Position,
    /// One side, or a width and a height.
    Size,
    /// One number, or the least and the most.
    Range,
    /// Two or three percentages.
    Shares,
    /// Where to write a file. In JavaScript, whether to return it.
    Output,
    /// A path, or the contents of a file.
    File,
    /// A name, an emoji or a file.
    Picture,
    /// A name, a file, or rows that are not 0 inside.
    Mask,
    /// A file, or rows of numbers.
    Costs,
    /// Text, or a list of texts and numbers.
    Labels,
    /// Moves or positions.
    Answer,
    /// Texts by their names.
    Words,
    /// The contents of files by their names.
    Files,
    /// Two pictures, and perhaps a caption.
    Story,
    /// The name of a topic, or its settings.
    Topic,
    /// The settings of a section of a book.
    Section,
    /// The settings of how a drawing looks.
    Look,
    /// What a front builds itself, and no user gives by keyword.
    Internal,
}

#[derive(Clone, Debug)]
pub struct Setting {
    /// Its keyword in Python.
    pub name: &'static str,
    /// Its long flag, by which other settings and hints name it too.
    pub flag: &'static str,
    pub kind: Kind,
    /// It takes one item or several.
    pub is_list: bool,
    /// What its choices are called, such as `Theme`, and the choices.
    pub choices: Option<(&'static str, Vec<&'static str>)>,
    pub help: &'static str,
    /// What holds when it is not set, in words.
    pub default: Option<String>,
    /// The settings that have to be given with it, and those that may not be.
    pub needs: Vec<&'static str>,
    pub excludes: Vec<&'static str>,
    /// A setting that will do in place of those that it needs.
    pub or_else: Option<&'static str>,
    pub fronts: Vec<Front>,
    pub usage: FlagUsage,
    camel_case: String,
    plan_key: Option<&'static str>,
}

/// How the command line takes a setting, and shows it in its help.
#[derive(Clone, Debug, Default)]
pub struct FlagUsage {
    pub short: Option<char>,
    /// What stands for its value, such as `PERCENT`.
    pub value: &'static str,
    pub heading: Option<&'static str>,
    /// The commands that have it, where others that run its operation have no use for it.
    pub commands: Vec<&'static str>,
    /// The help of a flag that turns off what is on by default.
    pub negated: Option<&'static str>,
    /// The value that the flag stands for when it is given none.
    pub bare: Option<&'static str>,
    pub is_positional: bool,
    /// Each item has a flag of its own, since it may hold a comma.
    pub is_repeated: bool,
    pub may_begin_with_dash: bool,
    /// The help leaves its choices out.
    pub is_unlisted: bool,
}

impl Setting {
    /// Its name in `front`.
    pub fn key(&self, front: Front) -> &str {
        match front {
            Front::Command => self.flag,
            Front::Python => self.name,
            Front::JavaScript => &self.camel_case,
            Front::Plan => self.plan_key.unwrap_or(self.flag),
        }
    }

    pub fn is_in(&self, front: Front) -> bool {
        self.fronts.contains(&front)
    }

    /// Whether one text with commas stands for several items.
    pub(in crate::ops) fn is_parted_by_commas(&self) -> bool {
        let is_plain = matches!(self.kind, Kind::Text | Kind::Whole | Kind::Size) || self.choices.is_some();
        self.is_list && is_plain && !self.usage.is_repeated
    }

    /// Its help with its default, as the packages show it.
    pub fn explained(&self) -> String {
        match &self.default {
            Some(default) => format!("{} [default: {default}]", self.help),
            None => self.help.to_owned(),
        }
    }

    /// The key in a package of a setting that is called `name`.
    pub(in crate::ops) fn key_of(name: &str, front: Front) -> String {
        let mut words = name.split('_');
        let first = words.next().unwrap_or_default().to_owned();
        match front {
            Front::JavaScript => words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..]),
            _ => name.into(),
        }
    }

    /// Tables are built once, so the text that this leaks is bounded.
    pub(in crate::ops) fn new(name: &'static str, help: &'static str, kind: Kind) -> Self {
        Self {
            name,
            flag: name.replace('_', "-").leak(),
            kind,
            is_list: false,
            choices: None,
            help: help.trim_start(),
            default: None,
            needs: Vec::new(),
            excludes: Vec::new(),
            or_else: None,
            fronts: vec![Front::Command, Front::Python, Front::JavaScript, Front::Plan],
            usage: FlagUsage::default(),
            camel_case: Self::key_of(name, Front::JavaScript),
            plan_key: None,
        }
    }
}

/// The columns of [`settings!`](super::parse::settings). On a group, each applies to all its settings.
#[cfg_attr(not(feature = "book"), expect(dead_code, reason = "only a book has some of the columns"))]
impl Setting {
    pub(in crate::ops) fn value(&mut self, name: &'static str) {
        self.usage.value = name;
    }

    pub(in crate::ops) fn default(&mut self, default: impl Display) {
        self.default = Some(default.to_string());
    }

    pub(in crate::ops) fn short(&mut self, letter: char) {
        self.usage.short = Some(letter);
    }

    pub(in crate::ops) fn under(&mut self, heading: &'static str) {
        self.usage.heading = Some(heading);
    }

    pub(in crate::ops) fn needs(&mut self, flag: &'static str) {
        self.needs.push(flag);
    }

    pub(in crate::ops) fn or_else(&mut self, flag: &'static str) {
        self.or_else = Some(flag);
    }

    pub(in crate::ops) fn excludes(&mut self, flags: &[&'static str]) {
        self.excludes.extend(flags);
    }

    pub(in crate::ops) fn only(&mut self, fronts: &[Front]) {
        self.fronts.retain(|front| fronts.contains(front));
    }

    pub(in crate::ops) fn not_in(&mut self, front: Front) {
        self.fronts.retain(|&own| own != front);
    }

    /// Leaves one setting out of a group.
    pub(in crate::ops) fn without(&mut self, flag: &str) {
        if self.flag == flag {
            self.fronts.clear();
        }
    }

    pub(in crate::ops) fn flag(&mut self, flag: &'static str) {
        self.plan_key.get_or_insert(self.flag);
        self.flag = flag;
    }

    pub(in crate::ops) fn plan_key(&mut self, key: &'static str) {
        self.plan_key = Some(key);
    }

    pub(in crate::ops) fn negated(&mut self, flag: &'static str, help: &'static str) {
        self.flag(flag);
        self.default("true");
        self.usage.negated = Some(help);
    }

    pub(in crate::ops) fn for_command(&mut self, command: &'static str) {
        self.usage.commands.push(command);
    }

    pub(in crate::ops) fn bare(&mut self, value: &'static str) {
        self.usage.bare = Some(value);
    }

    pub(in crate::ops) fn positional(&mut self) {
        self.usage.is_positional = true;
    }

    pub(in crate::ops) fn repeated(&mut self) {
        self.usage.is_repeated = true;
    }

    pub(in crate::ops) fn dashes(&mut self) {
        self.usage.may_begin_with_dash = true;
    }

    pub(in crate::ops) fn unlisted(&mut self) {
        self.usage.is_unlisted = true;
    }
}
