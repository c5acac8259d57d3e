//! From a user's arguments to a struct of settings, past the guards of its table.

use std::slice;

use super::{
    apart::check_apart,
    describe::{Front, Kind, Setting},
    value::{Argument, Located, Value},
};
use crate::{
    base::{
        error::{Error, Result, quoted},
        names,
    },
    ops::caller::Caller,
};

/// Declares a struct of settings, and with it their table.
///
/// A field's doc is its help, and its columns are calls on its [`Setting`]. Its type is `bool` for a switch, an
/// `Option` or a `Vec` of any [`FromValue`], or another such struct, whose settings then count as this one's.
/// `called` names its keys in a plan, and `checked by` gives a guard over the whole.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(under $heading:literal)? $(called $noun:literal)? $(checked by $check:path)? {
            $($(#[doc = $help:literal])* $field:ident: $type:ty { $($column:ident($($argument:expr),*)),* $(,)? })*
        }
    ) => {
        $(#[$meta])*
        pub struct $name {
            $(pub(in crate::ops) $field: $type,)*
        }

        const _: () = {
            use $crate::{
                base::error::Result,
                ops::settings::{describe::Setting, parse::{Arguments, Member, Settings}},
            };

            impl Member for $name {
                fn describe(_: &'static str, _: &'static str, _table: &mut Vec<Setting>) {
                    let _first = _table.len();
                    $(
                        let own = _table.len();
                        <$type as Member>::describe(stringify!($field), concat!($($help),*), _table);
                        for _setting in &mut _table[own..] {
                            $(_setting.$column($($argument),*);)*
                        }
                    )*
                    $(_table[_first..].iter_mut().for_each(|setting| _ = setting.usage.heading.get_or_insert($heading));)?
                }

                fn take(_arguments: &mut Arguments<'_>) -> Result<Self> {
                    let settings = Self { $($field: Member::take(_arguments)?,)* };
                    $($check(&settings, _arguments.caller).map_err(|error| _arguments.placed(error))?;)?
                    Ok(settings)
                }
            }

            impl Settings for $name {
                $(const KEY: &'static str = $noun;)?

                fn table() -> &'static [Setting] {
                    static TABLE: std::sync::OnceLock<Vec<Setting>> = std::sync::OnceLock::new();
                    $crate::ops::settings::parse::cached(&TABLE, <Self as Member>::describe)
                }
            }
        };
    };
}
pub(in crate::ops) use settings;

pub(in crate::ops) fn cached(
    table: &'static std::sync::OnceLock<Vec<Setting>>,
    describe: fn(&'static str, &'static str, &mut Vec<Setting>),
) -> &'static [Setting] {
    table.get_or_init(|| {
        let mut settings = Vec::new();
        describe("", "", &mut settings);
        settings
    })
}

/// A struct that `settings!` has declared.
pub trait Settings: Member {
    /// What an error in a plan calls one of its keys.
    const KEY: &'static str = "key";

    fn table() -> &'static [Setting];

    fn parse(given: Vec<Argument>, caller: &Caller<'_>) -> Result<Self> {
        Self::take(&mut Arguments::new(Self::table(), Self::KEY, given, caller)?)
    }

    /// The name of one of its settings, as the caller's user writes it.
    fn spelt(flag: &str, caller: &Caller<'_>) -> String {
        Self::table().iter().find(|setting| setting.flag == flag).map_or(flag.into(), |own| (caller.spell)(own, None))
    }
}

/// A field of a struct of settings: one setting, or a group of them.
pub trait Member: Sized {
    /// Adds its settings to `table`.
    fn describe(name: &'static str, help: &'static str, table: &mut Vec<Setting>);

    /// Takes a value for each of them, in the same order.
    fn take(arguments: &mut Arguments<'_>) -> Result<Self>;
}

/// A type that a setting can have.
pub trait FromValue: Sized {
    const KIND: Kind;

    fn choices() -> Option<(&'static str, Vec<&'static str>)> {
        None
    }

    /// Whether a list or an array is one of these, and not several.
    fn is_one(_: &Value) -> bool {
        false
    }

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self>;
}

/// The setting that a value is read for, and who gave it.
#[derive(Clone, Copy)]
pub struct ValueSlot<'a> {
    pub(in crate::ops) setting: &'static Setting,
    pub(in crate::ops) caller: &'a Caller<'a>,
}

impl ValueSlot<'_> {
    pub(in crate::ops) fn read<T: FromValue>(self, value: Value) -> Result<T> {
        match value {
            Value::At(located) => T::from_value(located.value, self).map_err(|error| error.in_plan_at(located.place)),
            value => T::from_value(value, self),
        }
    }

    pub(in crate::ops) fn wrong(self, value: &Value, wanted: &str) -> Error {
        let given = (self.caller.spell)(self.setting, value.shown().as_deref());
        Error::misuse(format!("{given} should be {wanted}"))
    }

    /// Points to this setting, unless the error has a way out already.
    pub(in crate::ops) fn blamed(self, error: Error) -> Error {
        if error.hints().is_empty() && self.caller.front != Front::Plan { error.see(self.setting.flag) } else { error }
    }
}

/// The arguments that are left, each with its setting.
pub struct Arguments<'a> {
    pub(in crate::ops) caller: &'a Caller<'a>,
    table: slice::Iter<'static, Setting>,
    given: Vec<(&'static Setting, Value)>,
}

impl<'a> Arguments<'a> {
    fn new(table: &'static [Setting], noun: &str, given: Vec<Argument>, caller: &'a Caller<'a>) -> Result<Self> {
        let (offered, mut found) =
            (|| table.iter().filter(|setting| setting.is_in(caller.front)), Vec::<(&Setting, _)>::new());
        for Argument { key, value, place } in given.into_iter().filter(|given| !matches!(given.value, Value::Nothing)) {
            let wanted = if caller.front == Front::Plan { &key.replace('_', "-") } else { &key };
            let placed = |error: Error| place.into_iter().fold(error, Error::in_plan_at);
            let Some(setting) = offered().find(|setting| setting.key(caller.front) == wanted) else {
                let known: Vec<_> = offered().map(|setting| setting.key(caller.front)).collect();
                return Err(placed(unknown(noun, &key, &known, caller.front)));
            };
            if found.iter().any(|&(other, _)| std::ptr::eq(other, setting)) {
                return Err(placed(Error::misuse(format!("{} is set twice; keep one", quoted(&key)))));
            }
            found.push((setting, value));
        }
        let in_effect = found.iter().filter(|(setting, value)| has_effect(setting, value)).map(|given| given.0);
        check_together(&in_effect.collect::<Vec<_>>(), &mut offered(), caller)?;
        check_apart(&found, caller)?;
        Ok(Self { caller, table: table.iter(), given: found })
    }

    /// The next setting of the table, and its value if it was given one.
    pub(in crate::ops) fn next(&mut self) -> Option<(ValueSlot<'a>, Value)> {
        let setting = self.table.next().expect("a field takes the settings that it describes");
        let (_, value) = self.given.iter_mut().find(|given| std::ptr::eq(given.0, setting))?;
        // Its place stays, for an error about the whole.
        let left = match value {
            Value::At(located) => Value::At(Box::new(Located { place: located.place, value: Value::Nothing })),
            _ => Value::Nothing,
        };
        Some((ValueSlot { setting, caller: self.caller }, std::mem::replace(value, left)))
    }

    /// Gives an error the place in a plan of the setting that it points to.
    #[cfg(feature = "book")]
    pub(in crate::ops) fn placed(&self, error: Error) -> Error {
        let is_meant = |setting: &Setting| error.hints().iter().any(|hint| hint.setting() == Some(setting.flag));
        let place = self.given.iter().find_map(|(setting, value)| match value {
            Value::At(located) if is_meant(setting) => Some(located.place),
            _ => None,
        });
        place.into_iter().fold(error, Error::in_plan_at)
    }
}

/// A switch that is left as it was, or an empty list, neither needs nor excludes anything.
fn has_effect(setting: &Setting, value: &Value) -> bool {
    match value.bare() {
        &Value::Switch(is_on) => is_on != setting.usage.negated.is_some(),
        Value::Whole(0) => setting.kind != Kind::Switch,
        Value::List(items) => !items.is_empty(),
        _ => true,
    }
}

fn unknown(noun: &str, key: &str, known: &[&str], front: Front) -> Error {
    if front == Front::Plan {
        return names::unknown(noun, key, known);
    }
    let way_out = names::nearest(key, known)
        .map_or("check its spelling, and whether it belongs to loading or saving".into(), |name| {
            format!("did you mean '{name}'?")
        });
    Error::misuse(format!("the option {} has no use here; {way_out}", quoted(key)))
}

/// Refuses a setting among those `given` that excludes another of them, or lacks one of the `offered` that it needs.
pub fn check_together(
    given: &[&Setting],
    offered: &mut dyn Iterator<Item = &Setting>,
    caller: &Caller<'_>,
) -> Result<()> {
    let spelt = |setting: &Setting| (caller.spell)(setting, None);
    for &setting in given {
        if let Some(&other) = given.iter().find(|other| setting.excludes.contains(&other.flag)) {
            return Err(Error::misuse(format!("{} does not go with {}; drop one", spelt(setting), spelt(other))));
        }
    }
    if given.iter().all(|setting| setting.needs.is_empty()) {
        return Ok(());
    }
    let (offered, is_given) = (offered.collect::<Vec<_>>(), |flag| given.iter().any(|setting| setting.flag == flag));
    for &setting in given.iter().filter(|setting| !setting.or_else.is_some_and(is_given)) {
        if let Some(missing) = offered.iter().find(|own| setting.needs.contains(&own.flag) && !is_given(own.flag)) {
            let other = offered.iter().find(|own| Some(own.flag) == setting.or_else);
            let (own, other) = (spelt(setting), other.map_or(String::new(), |other| format!(" or {}", spelt(other))));
            return Err(Error::misuse(format!("{own} needs {}{other}; add that, or drop {own}", spelt(missing))));
        }
    }
    Ok(())
}

fn add<T: FromValue>(name: &'static str, help: &'static str, is_list: bool, table: &mut Vec<Setting>) {
    let mut setting = Setting::new(name, help, T::KIND);
    (setting.is_list, setting.choices) = (is_list, T::choices());
    table.push(setting);
}

impl<T: FromValue> Member for Option<T> {
    fn describe(name: &'static str, help: &'static str, table: &mut Vec<Setting>) {
        add::<T>(name, help, false, table);
    }

    fn take(arguments: &mut Arguments<'_>) -> Result<Self> {
        arguments.next().map(|(slot, value)| slot.read(value)).transpose()
    }
}

impl Member for bool {
    fn describe(name: &'static str, help: &'static str, table: &mut Vec<Setting>) {
        add::<Self>(name, help, false, table);
    }

    fn take(arguments: &mut Arguments<'_>) -> Result<Self> {
        <Option<Self> as Member>::take(arguments).map(Option::unwrap_or_default)
    }
}

impl<T: FromValue> Member for Vec<T> {
    fn describe(name: &'static str, help: &'static str, table: &mut Vec<Setting>) {
        add::<T>(name, help, true, table);
    }

    fn take(arguments: &mut Arguments<'_>) -> Result<Self> {
        <Option<Self> as Member>::take(arguments).map(Option::unwrap_or_default)
    }
}

/// One item stands for a list of it.
impl<T: FromValue> FromValue for Vec<T> {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let items = match value {
            one if T::is_one(&one) => vec![one],
            Value::List(items) => items,
            Value::Record(_) if T::KIND == Kind::Position => {
                return Err(slot.wrong(&value, "a list of positions, not a table of them"));
            }
            Value::Matrix(matrix) => matrix.rows(),
            // A text is a list as the command would take it.
            Value::Text(text) if slot.setting.is_parted_by_commas() => {
                text.split(',').map(|item| Value::Text(item.trim().into())).collect()
            }
            one => vec![one],
        };
        items.into_iter().map(|item| slot.read(item)).collect()
    }
}
