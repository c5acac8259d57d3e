//! What users are told, with the ways out as data.
//!
//! The library does not know how a user sets anything. A hint names a setting, such as `wall`, and
//! each front spells that its own way: as a flag, a keyword argument or a control.

use std::fmt;

/// One way out of an error, or a setting that overrides a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    advice: &'static str,
    setting: Option<&'static str>,
    value: Option<&'static str>,
    choices: Vec<String>,
}

impl Hint {
    /// What to do, such as "choose the wall symbol". It is empty when the hint only points to its
    /// setting. The wording may change.
    pub fn advice(&self) -> &str {
        self.advice
    }

    /// The setting that does it, such as `wall` or `cell-size`. Later releases may name others.
    pub fn setting(&self) -> Option<&str> {
        self.setting
    }

    /// The value to give the setting, if one is meant.
    pub fn value(&self) -> Option<&str> {
        self.value
    }

    /// The values that the file offers for the setting, such as the names of its layers. Mostly there are none.
    pub fn choices(&self) -> &[String] {
        &self.choices
    }
}

/// A remark or the cause of an error, with its hints. It prints without naming any setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub(crate) text: String,
    hints: Vec<Hint>,
}

impl Message {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), hints: Vec::new() }
    }

    /// Adds a way out. `setting` is a name, or `name=value`.
    pub(crate) fn hint(mut self, setting: &'static str, advice: &'static str) -> Self {
        let (setting, value) = setting.split_once('=').map_or((setting, None), |(name, value)| (name, Some(value)));
        self.hints.push(Hint { advice, setting: Some(setting), value, choices: Vec::new() });
        self
    }

    /// Adds a way out that needs no setting.
    pub(crate) fn advice(mut self, advice: &'static str) -> Self {
        self.hints.push(Hint { advice, setting: None, value: None, choices: Vec::new() });
        self
    }

    /// Points to the setting that overrides what the message tells of.
    pub(crate) fn see(self, setting: &'static str) -> Self {
        self.hint(setting, "")
    }

    /// Puts `words` before the text.
    pub(crate) fn after(self, words: impl fmt::Display) -> Self {
        Self { text: format!("{words}{}", self.text), ..self }
    }

    /// Gives the last hint its [`choices`](Hint::choices).
    pub(crate) fn among(mut self, choices: impl IntoIterator<Item = String>) -> Self {
        if let Some(hint) = self.hints.last_mut() {
            hint.choices.extend(choices);
        }
        self
    }

    /// The remark or the cause alone, without its hints. The wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The hints, the likeliest first.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// The whole message, with each setting as `spell` gives it. `None` leaves a setting unnamed.
    ///
    /// ```
    /// let document = hedgerow::Reader::new().read("xxxxx\nS   E\nxxxxx")?;
    /// let as_field = |hint: &hedgerow::Hint| Some(format!("the {} field", hint.setting()?));
    /// assert_eq!(document.assumptions()[0].worded(as_field), "'x' is wall (see the wall field)");
    /// # Ok::<(), hedgerow::Error>(())
    /// ```
    pub fn worded(&self, spell: impl Fn(&Hint) -> Option<String>) -> String {
        let (mut pointers, mut ways_out) = (Vec::new(), Vec::new());
        for hint in &self.hints {
            match (hint.advice, hint.setting.and_then(|_| spell(hint))) {
                ("", spelt) => pointers.extend(spelt),
                (advice, Some(spelt)) => ways_out.push(format!("{advice} ({spelt})")),
                (advice, None) => ways_out.push(advice.to_owned()),
            }
        }
        let mut text = self.text.clone();
        if !pointers.is_empty() {
            text += &format!(" (see {})", pointers.join(" and "));
        }
        match &ways_out[..] {
            [] => text,
            [only] => format!("{text}; {only}"),
            [others @ .., last] => format!("{text}; {}, or {last}", others.join(", ")),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|_| None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_spells_the_settings() {
        let message = Message::new("no maze").advice("crop it").hint("from=pixels", "take each pixel as a tile");
        assert_eq!(message.to_string(), "no maze; crop it, or take each pixel as a tile");
        let as_keyword = |hint: &Hint| Some(format!("{}={:?}", hint.setting()?, hint.value()?));
        assert_eq!(message.worded(as_keyword), "no maze; crop it, or take each pixel as a tile (from=\"pixels\")");
    }
}
