//! No output may be another output, or a file that a setting is read from.

use super::{describe::Setting, value::Value};
use crate::{base::error::Result, ops::caller::Caller};

/// Refuses an output among the settings that were `given` which is one file with another of them.
#[cfg(feature = "save")]
pub fn check_apart(given: &[(&Setting, Value)], caller: &Caller<'_>) -> Result<()> {
    use super::describe::Kind;
    use crate::{base::error::Error, format::replace::is_one_file};

    let paths_of = |(setting, value): &(&Setting, Value)| {
        let is_file = matches!(setting.kind, Kind::Output | Kind::File | Kind::Picture | Kind::Mask | Kind::Costs);
        let path = |item: &Value| match item.bare() {
            Value::Path(path) => Some(caller.folder?.join(path)),
            Value::Text(text) if is_file && text != "-" => Some(caller.folder?.join(text)),
            Value::Text(text) if setting.flag == "recipe" => Some(caller.folder?.join(text.strip_prefix('@')?)),
            _ => None,
        };
        value.items().unwrap_or(std::slice::from_ref(value)).iter().filter_map(path).collect::<Vec<_>>()
    };
    for (place, output) in given.iter().enumerate().filter(|(_, given)| given.0.kind == Kind::Output) {
        let Some(own) = paths_of(output).pop() else { continue };
        let is_the_same = |other: &(&Setting, Value)| {
            let is_meant = other.0.kind == Kind::Output || own.exists();
            is_meant && paths_of(other).iter().any(|path| is_one_file(&own, path) || is_an_image_in(&own, path))
        };
        if let Some((_, (other, _))) = given.iter().enumerate().find(|&(i, other)| i != place && is_the_same(other)) {
            let [one, other] = [output.0, other].map(|setting| (caller.spell)(setting, None));
            let error = Error::usage(format!("{one} and {other} are one file, so one would replace the other"));
            return Err(error.advice("give another name").in_file(own.display()));
        }
    }
    Ok(())
}

/// Whether `path` is among the files that a book's images in `folder` replace.
#[cfg(feature = "save")]
fn is_an_image_in(folder: &std::path::Path, path: &std::path::Path) -> bool {
    let Some(name) = path.file_name() else { return false };
    #[cfg(feature = "book")]
    if crate::book::images::image_format_of(&name.to_string_lossy()).is_none() {
        return false;
    }
    folder.is_dir() && crate::format::replace::is_one_file(&folder.join(name), path)
}

#[cfg(not(feature = "save"))]
pub fn check_apart(_: &[(&Setting, Value)], _: &Caller<'_>) -> Result<()> {
    Ok(())
}
