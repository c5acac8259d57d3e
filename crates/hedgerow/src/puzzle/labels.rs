//! The labels of a sequence, and wrong ones that look as if they might be right.

use std::{fmt, str::FromStr};

use unicode_segmentation::UnicodeSegmentation;

use crate::{
    base::{
        error::{Error, Result, quoted},
        limits,
        rng::Rng,
    },
    model::rule::check_built_in,
};

/// A wrong label is at most so many places from the right one.
const NEAR: i64 = 5;

/// What the route of a sequence carries, in order. It parses from a range such as `1..20`, `20..1`, `5..100:5` or
/// `A..Z`, from a list that is parted by commas or else by spaces, or from one word, whose letters are the labels.
///
/// ```
/// use hedgerow::Labels;
///
/// assert_eq!("5..20:5".parse::<Labels>()?.texts(), ["5", "10", "15", "20"]);
/// assert_eq!("cat".parse::<Labels>()?.texts(), ["c", "a", "t"]);
/// # Ok::<(), hedgerow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    texts: Vec<String>,
    /// As it was written, if it is a range.
    range: Option<String>,
}

fn too_many() -> Error {
    Error::limit(format!("a sequence is limited to {} labels", limits::LABELS)).hint("labels", "give fewer")
}

/// `None` if the text is no range at all.
fn range(text: &str) -> Option<Result<Labels>> {
    let (ends, step) = text.split_once([':', '/']).unwrap_or((text, "1"));
    let (first, last) = ["..=", "...", "..", "…", "–", "-"].iter().find_map(|dots| ends.split_once(dots))?;
    let (first, last) = (first.trim(), last.trim());
    let letter = |own: &str| own.parse::<char>().ok().filter(|c| c.is_alphabetic()).map(|c| i64::from(u32::from(c)));
    let numbers = first.parse::<i32>().ok().zip(last.parse::<i32>().ok()).map(|(from, to)| (from.into(), to.into()));
    let malformed = || {
        Error::usage(format!(
            "{} is no range of whole numbers or letters; write it like 1..20, 5..100:5 or A..Z, or list every label",
            quoted(text)
        ))
    };
    let Some((from, to)) = numbers.or(letter(first).zip(letter(last))) else {
        return (text.contains("..") || text.contains('…')).then(|| Err(malformed()));
    };
    let Some(step) = step.trim().parse::<i32>().ok().map(|step| i64::from(step).abs()).filter(|&step| step > 0) else {
        return Some(Err(malformed()));
    };
    let count = (to - from).abs() / step + 1;
    let values = (0..count.min(limits::LABELS as i64 + 1)).map(|i| from + i * step * (to - from).signum());
    let is_upper = first.starts_with(char::is_uppercase);
    let as_letter =
        |code: i64| char::from_u32(code as u32).filter(|c| c.is_alphabetic() && c.is_uppercase() == is_upper);
    if numbers.is_none() && as_letter(to).is_none() {
        return Some(Err(malformed()));
    }
    let texts = values.filter_map(|value| numbers.map(|_| value.to_string()).or(as_letter(value).map(Into::into)));
    let written = if step == 1 { format!("{first}..{last}") } else { format!("{first}..{last}/{step}") };
    Some(Labels::new(texts).map(|labels| Labels { range: Some(written), ..labels }))
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        check_built_in()?;
        let text = text.trim();
        match range(text) {
            Some(labels) => labels,
            None if text.contains(',') => Self::new(text.split(',').map(str::trim).filter(|own| !own.is_empty())),
            None if text.contains(char::is_whitespace) => Self::new(text.split_whitespace()),
            None if text.parse::<u32>().is_ok() => Err(Error::usage(format!(
                "{} could be a count or its digits; write 1..{text}, or part the digits by commas",
                quoted(text)
            ))),
            None => Self::new(text.graphemes(true)),
        }
    }
}

impl fmt::Display for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.range.clone().unwrap_or_else(|| self.texts.join(",")))
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Labels {
    /// These labels: at least two, and none with a comma in it.
    pub fn new(texts: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let texts: Vec<String> = texts.into_iter().take(limits::LABELS as usize + 1).map(Into::into).collect();
        let is_unfit = |own: &&String| {
            own.contains(',')
                || own.trim() != *own
                || !(1..=limits::LABEL_LETTERS).contains(&(own.graphemes(true).count() as u64))
        };
        if texts.len() as u64 > limits::LABELS {
            return Err(too_many());
        } else if texts.len() < 2 {
            return Err(Error::usage("a sequence has at least two labels; write them like 1..20, A..Z, cat or a,b,c"));
        } else if let Some(unfit) = texts.iter().find(is_unfit) {
            let most = limits::LABEL_LETTERS;
            return Err(Error::usage(format!(
                "the label {} does not fit a cell; give 1 to {most} letters, and no comma",
                quoted(unfit)
            )));
        }
        Ok(Self { texts, range: None })
    }

    /// The labels in order.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// From 1 on.
    pub(super) fn counting(count: usize) -> Self {
        Self { texts: (1..=count).map(|number| number.to_string()).collect(), range: None }
    }

    /// Labels like the one at `around`. Numbers that leave gaps give those in the gaps, and a word other letters too.
    fn lookalikes(&self, around: usize) -> Vec<String> {
        let near = |middle: i64| (middle - NEAR).max(middle.min(0))..=middle + NEAR;
        let numbers: Option<Vec<i64>> = self.texts.iter().map(|own| own.parse::<i32>().ok().map(Into::into)).collect();
        if let Some(numbers) = numbers {
            let step = numbers[1] - numbers[0];
            let is_even = numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
            let is_wrong = |number: &i64| match step.abs() {
                1 if is_even => *number != 0 || numbers.contains(&0),
                2.. if is_even => (number - numbers[0]) % step != 0,
                _ => !numbers.contains(number),
            };
            return near(numbers[around]).filter(is_wrong).map(|number| number.to_string()).collect();
        }
        let mut own: Vec<_> = near(around as i64).filter_map(|i| self.texts.get(i as usize).cloned()).collect();
        if let Some(letter) = self.texts[around].parse::<char>().ok().filter(char::is_ascii_alphabetic) {
            let codes = near(u32::from(letter).into()).filter_map(|code| char::from_u32(code as u32));
            own.extend(codes.filter(char::is_ascii_alphabetic).map(String::from));
        }
        own
    }

    /// A label for a wrong way that leaves the route where the one at `next` is due. It is none that could be taken for
    /// the way on or the way back, and it is not the one that it `follows`, if another will do.
    pub(super) fn wrong(&self, next: usize, follows: Option<&str>, rng: &mut Rng) -> Option<String> {
        let last = self.texts.len() - 1;
        let without = |mut labels: Vec<String>, taken: &[String]| {
            labels.retain(|own| !taken.iter().any(|other| is_same(own, other)));
            Some(labels).filter(|labels| !labels.is_empty())
        };
        let due = &self.texts[next.min(last)..=next.min(last)];
        let mut labels =
            without(self.lookalikes(next.min(last)), &self.texts[next.saturating_sub(1)..=(next + 1).min(last)])
                .or_else(|| without(self.texts.clone(), due))?;
        labels = without(labels.clone(), follows.map(String::from).as_slice()).unwrap_or(labels);
        Some(labels.swap_remove(rng.index(labels.len())))
    }
}
