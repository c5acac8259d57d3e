//! The settings that say what maze to make: one for each row of the table of a recipe's options.

use super::settings::{
    describe::{Kind, PACKAGES, Setting},
    files::InputFile,
    parse::{Arguments, Member, settings},
    plain::parsed,
};
use crate::{
    base::{
        endless_pos::EndlessPos,
        error::Result,
        pos::{Pos, Size},
    },
    puzzle::{labels::Labels, questions::Sums},
    recipe::{
        maze_option::{MazeOption, OptionKind},
        request::Request,
    },
};

impl Member for Request {
    fn describe(_: &'static str, _: &'static str, table: &mut Vec<Setting>) {
        table.extend(MazeOption::ALL.iter().map(setting_of));
    }

    fn take(arguments: &mut Arguments<'_>) -> Result<Self> {
        let mut request = Self::new();
        for option in MazeOption::ALL {
            let Some((slot, value)) = arguments.next() else { continue };
            let text = match option.kind() {
                OptionKind::Mask => {
                    request = request.mask_option(option.name(), slot.read(value)?)?;
                    continue;
                }
                OptionKind::File => {
                    let bytes = slot.read::<InputFile>(value)?.read(|bytes| Ok(bytes.to_vec()))?;
                    request = request.file_option(option.name(), bytes)?;
                    continue;
                }
                OptionKind::Switch => slot.read::<bool>(value)?.to_string(),
                OptionKind::Number => slot.read::<u64>(value)?.to_string(),
                OptionKind::Position if option.type_name == "EndlessPos" => {
                    parsed::<EndlessPos>(&value, Some(","), slot)?.to_string()
                }
                OptionKind::Position => slot.read::<Pos>(value)?.to_string(),
                OptionKind::Text if option.type_name == "Labels" => slot.read::<Labels>(value)?.to_string(),
                OptionKind::Text if option.type_name == "Sums" => slot.read::<Sums>(value)?.to_string(),
                OptionKind::Text => slot.read(value)?,
            };
            request = request.option(option.name(), &text).map_err(|error| slot.blamed(error))?;
        }
        Ok(request)
    }
}

fn setting_of(option: &MazeOption) -> Setting {
    let kind = match option.kind() {
        OptionKind::Text if option.type_name == "Labels" => Kind::Labels,
        OptionKind::Text if option.type_name == "Sums" => Kind::File,
        OptionKind::Text => Kind::Text,
        OptionKind::Number if option.type_name == "u64" => Kind::Large,
        OptionKind::Number => Kind::Whole,
        OptionKind::Position => Kind::Position,
        OptionKind::Mask => Kind::Mask,
        OptionKind::File => Kind::File,
        OptionKind::Switch => Kind::Switch,
    };
    let mut setting = Setting::new(option.name(), option.help, kind);
    setting.choices = Some((option.type_name, option.choices())).filter(|(_, names)| !names.is_empty());
    setting.default = option.default_value().filter(|default| !matches!(&**default, "0" | "false"));
    setting.usage.short = option.short;
    setting.usage.is_unlisted = kind == Kind::Mask;
    setting.usage.may_begin_with_dash = matches!(option.type_name, "Labels" | "Sums");
    setting.value(option.value_name);
    setting.under("Maze");
    setting
}

settings! {
    /// A maze as the packages ask for it. The command takes its size as one word.
    pub struct Specification {
        /// The columns. One side alone makes a square, or so many rings
        width: Option<u32> { only(PACKAGES) }
        /// The rows or the rings
        height: Option<u32> { only(PACKAGES) }
        options: Request {}
    }
}

impl Specification {
    pub(super) fn request(&self) -> Request {
        let size = self.width.or(self.height).map(|width| Size::new(width, self.height.unwrap_or(width)));
        self.options.clone().size(size)
    }
}
