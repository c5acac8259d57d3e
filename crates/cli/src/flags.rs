//! From the library's settings to flags, and from the flags that were given to its values.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use clap::{
    Arg, ArgAction, ArgMatches, Command, ValueHint,
    builder::{PossibleValue, TypedValueParser},
    parser::ValueSource,
};
use hedgerow::ops::{Front, Kind, Setting, Value};

/// Names for the help and the completions to list. Any value passes, since the library judges it.
#[derive(Clone)]
pub struct Suggested(pub Vec<&'static str>);

impl TypedValueParser for Suggested {
    type Value = OsString;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<OsString, clap::Error> {
        Ok(value.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as Box<_>)
    }
}

pub fn is_offered(setting: &Setting, command: &str) -> bool {
    setting.is_in(Front::Command) && (setting.usage.commands.is_empty() || setting.usage.commands.contains(&command))
}

pub fn flag(setting: &'static Setting) -> Arg {
    let usage = &setting.usage;
    let mut flag = Arg::new(setting.flag).help_heading(usage.heading);
    if !usage.is_positional {
        flag = flag.long(setting.flag).short(usage.short);
    }
    if setting.kind == Kind::Switch {
        return flag.action(ArgAction::SetTrue).help(usage.negated.unwrap_or(setting.help));
    }
    if let Some(bare) = usage.bare {
        flag = flag.num_args(0..=1).default_missing_value(bare);
    }
    let is_file = matches!(setting.kind, Kind::Output | Kind::File | Kind::Picture | Kind::Mask | Kind::Costs);
    let choices = setting.choices.clone().filter(|_| !is_file).unwrap_or_default().1;
    flag.action(if setting.is_list || usage.is_repeated { ArgAction::Append } else { ArgAction::Set })
        .value_delimiter((setting.is_list && !usage.is_repeated).then_some(','))
        .value_name(usage.value)
        .value_hint(if is_file { ValueHint::AnyPath } else { ValueHint::Unknown })
        .value_parser(Suggested(choices))
        .hide_possible_values(usage.is_unlisted)
        .allow_negative_numbers(true)
        .allow_hyphen_values(usage.may_begin_with_dash || setting.kind == Kind::Position)
        .help(setting.explained() + if usage.is_repeated { " [may be repeated]" } else { "" })
}

/// What the flag of `setting` was given, if it was.
pub fn value(setting: &Setting, matches: &ArgMatches) -> Option<Value> {
    if matches.value_source(setting.flag)? != ValueSource::CommandLine {
        return None;
    }
    if setting.kind == Kind::Switch {
        return Some(Value::Switch(setting.usage.negated.is_none()));
    }
    let plain = |raw: &OsStr| raw.to_str().map_or_else(|| Value::Path(raw.into()), |text| Value::Text(text.into()));
    let mut values = matches.get_raw(setting.flag)?.map(plain);
    if setting.is_list || setting.usage.is_repeated { Some(Value::List(values.collect())) } else { values.next() }
}

/// A setting as the user wrote it.
pub fn spelt(setting: &Setting, value: Option<&str>) -> String {
    let name = if setting.usage.is_positional { setting.usage.value.into() } else { format!("--{}", setting.flag) };
    value.iter().fold(name, |name, value| format!("{name} {value}"))
}

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub fn json(help: &'static str) -> Arg {
    switch("json", help)
}

pub fn file() -> Arg {
    Arg::new("file")
        .value_name("FILE")
        .value_parser(clap::value_parser!(PathBuf))
        .help("Text, a picture, PDF, JSON, xlsx, Tiled, LDtk, ROS and more [default: standard input]")
}
