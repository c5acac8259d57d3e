//! One value of a table.

use std::borrow::Cow;

/// A token without its quotes, with any spelling of a number or truth value made plain.
pub(crate) fn plain(token: &str) -> Cow<'_, str> {
    let token = token.trim();
    let unquoted = ['"', '\''].iter().find_map(|&quote| token.strip_prefix(quote)?.strip_suffix(quote));
    match unquoted.unwrap_or(token).trim() {
        "" => " ".into(),
        token if token.len() == 1 => token.into(),
        token if token.eq_ignore_ascii_case("true") => "1".into(),
        token if token.eq_ignore_ascii_case("false") => "0".into(),
        "null" | "None" => " ".into(),
        token => {
            token.replace(',', ".").parse::<f64>().map_or(token.into(), |number| (number + 0.0).to_string().into())
        }
    }
}
