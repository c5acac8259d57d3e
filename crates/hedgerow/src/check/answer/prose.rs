//! The passages of a text that are routes, and which of them is meant as the answer.

use super::{
    lexer::{Lexeme, Lexer},
    phrase::{Phrase, Proposal, Vocabulary},
    words::{self, FILLERS, LEADS, NAMES, OFFERS, REASONS, RETRACTIONS, VAGUE, has, is_in},
};
use crate::base::{error::quoted, order::Order};

pub(super) const SEVERAL: &str = "it offers several routes, or parts of one, and marks none as final";
pub(super) const WITHDRAWN: &str = "it takes its route back, and gives no other";
/// Of the places in a sentence where a route may begin, the last so many are tried.
const MOST_LEADS: usize = 6;
/// Of a longer text only the last lines are read: so many bytes for each step that an answer may have.
const BYTES_A_STEP: usize = 8;

/// How plainly a passage is given as the answer.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Prominence {
    #[default]
    Bare,
    /// After a colon or "the path is", in a fence, or by itself at the start or the end.
    Named,
    /// After "answer" or "final".
    Final,
}

pub(super) struct Passage {
    pub prominence: Prominence,
    /// Whether something was taken back before it.
    pub corrects: bool,
    pub read: Result<Proposal, String>,
}

/// Lines, cut into sentences. The full stop of "1. Right" ends none.
fn sentences(line: &str, vocabulary: Vocabulary) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let is_an_end = |&(at, _): &(usize, &str)| {
            let (before, after) = (&rest[..at], rest[at + 1..].trim_start_matches(['*', '"', '`']));
            let next = after.strip_prefix(' ').map(str::trim_start).filter(|next| next.starts_with(char::is_uppercase));
            let Some(word) = next.and_then(|next| words::of(next).next()) else { return false };
            let goes_on =
                vocabulary.moves_in(word).is_some_and(|mut moves| moves.next().is_some() || is_in("go move", word));
            let number = before.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_ordinal =
                number.len() < before.len() && (goes_on || words::of(number).all(|word| is_in("step", word)));
            !(is_ordinal || vocabulary.has_waits && goes_on)
        };
        let end = rest.match_indices(['.', '!', '?']).find(is_an_end).map_or(rest.len(), |(at, _)| at + 1);
        let sentence;
        (sentence, rest) = rest.split_at(end);
        Some(sentence).filter(|sentence| !sentence.is_empty())
    })
}

fn prominence_of(lead: &str) -> Prominence {
    if has("answer final", lead) || lead.trim() == "####" {
        Prominence::Final
    } else if has(OFFERS, lead) {
        Prominence::Bare
    } else {
        Prominence::Named
    }
}

/// Where in a sentence a route may begin after other words, the likeliest first.
fn leads(sentence: &str) -> Vec<(usize, Prominence)> {
    let (mut lexer, mut leads, mut from) = (Lexer::new(sentence), Vec::new(), 0);
    while let Some(lexeme) = lexer.next() {
        if !matches!(lexeme, Lexeme::Mark(':' | '：' | '='))
            && !matches!(lexeme, Lexeme::Word(word) if is_in(LEADS, word))
        {
            continue;
        }
        let lead = &sentence[from..lexer.end];
        // "Step 1:" and "then take" lead to the next move, and to no new route.
        let is_new = has(NAMES, lead)
            || words::of(lead).any(|word| {
                !is_in(FILLERS, word) && word.len() > "right".len() || is_in(LEADS, word) && !is_in(FILLERS, word)
            });
        // As in "the answer is:".
        let before = leads
            .last()
            .filter(|_| words::of(lead).all(|word| is_in("as follows", word)))
            .map(|&(_, prominence)| prominence);
        if is_new || before.is_some() {
            leads.push((lexer.end, before.unwrap_or_else(|| prominence_of(lead))));
            leads.drain(..leads.len().saturating_sub(MOST_LEADS));
        }
        from = lexer.end;
    }
    leads.order_by_key(|&(_, prominence)| prominence == Prominence::Final);
    leads.reverse();
    leads
}

/// The phrase that `text` begins with, unless the words after it leave the route in doubt.
fn closed_phrase(text: &str, is_item: bool, vocabulary: Vocabulary) -> Option<(Phrase, bool)> {
    let (mut phrase, tail) = Phrase::read(text, vocabulary);
    let first = words::of(tail).next().unwrap_or_default();
    let is_item = is_item || phrase.ordinal.is_some();
    if phrase.is_empty() || phrase.flaw.is_some() {
        return (tail.is_empty() || phrase.flaw.is_some()).then_some((phrase, true));
    } else if tail.starts_with('/') && !text[..text.len() - tail.len()].ends_with('<') {
        return None;
    } else if text[..text.len() - tail.len()].trim_end().ends_with(',') && tail.split_whitespace().count() == 1 {
        phrase.flaw = Some(format!("{} is no move", quoted(tail.trim())));
    } else if is_in(VAGUE, first) {
        phrase.flaw = Some(format!("{} gives no number of steps", quoted(first)));
    } else if is_in(OFFERS, first) && vocabulary.has_steps(tail) {
        phrase.flaw = Some(SEVERAL.into());
    } else if tail.starts_with(|c: char| c.is_ascii_digit() || "?….".contains(c))
        || !is_in(REASONS, first) && vocabulary.has_steps(tail) && (!is_item || has("then", tail))
    {
        return None;
    }
    Some((phrase, tail.is_empty()))
}

struct PassageFinder {
    vocabulary: Vocabulary,
    best: Option<Passage>,
    /// The passage that is being read, and whether it began a line.
    open: Option<(Phrase, Prominence, bool)>,
    /// What a heading or a fence has said of the next passage.
    announced: Prominence,
    has_retracted: bool,
    /// The sentences so far that are no part of the open passage, and whether any outside the best has steps.
    others: usize,
    has_rivals: bool,
}

impl PassageFinder {
    fn offer(&mut self, prominence: Prominence, read: Result<Proposal, String>) {
        // A later route should still be heard.
        let prominence = if read.is_err() && prominence == Prominence::Final { Prominence::Named } else { prominence };
        let earlier = self.best.as_ref();
        self.has_rivals |= earlier.is_some_and(|best| best.read != read) && !self.has_retracted;
        if earlier.is_none_or(|best| prominence >= best.prominence) {
            self.best = Some(Passage { prominence, corrects: self.has_retracted, read });
        }
        self.announced = Prominence::Bare;
    }

    /// `ends_line` tells whether nothing else is on the last line of the passage.
    fn close(&mut self, ends_line: bool, is_last: bool) {
        let Some((phrase, mut prominence, begins_line)) = self.open.take() else { return };
        let is_all = is_last && self.others == 0;
        if prominence == Prominence::Bare
            && begins_line
            && ends_line
            && phrase.legs() > 1
            && (is_last || self.others == 0)
        {
            prominence = Prominence::Named;
        }
        if is_all || phrase.is_a_walk() || phrase.flaw.is_some() || prominence == Prominence::Final {
            self.offer(prominence, phrase.proposal(self.vocabulary));
        } else {
            self.has_rivals |= phrase.legs() > 0;
        }
        self.others += 1;
    }

    fn retract(&mut self, text: &str) {
        if let Some(best) = self.best.as_mut().filter(|_| words::withdraws(text)) {
            best.read = Err(WITHDRAWN.into());
        }
        if has(RETRACTIONS, text) || words::withdraws(text) {
            (self.has_retracted, self.has_rivals) = (true, false);
            self.best.iter_mut().for_each(|best| best.prominence = Prominence::Bare);
        }
    }

    fn take(&mut self, sentence: &str, begins_line: bool, is_after_a_gap: bool, is_last: bool) {
        let (vocabulary, trimmed) = (self.vocabulary, sentence.trim());
        let is_bullet = begins_line && ["- ", "* ", "• "].iter().any(|bullet| trimmed.starts_with(bullet));
        let leads = leads(sentence);
        let led = |&(at, prominence): &(usize, Prominence)| {
            let (phrase, is_pure) = closed_phrase(&sentence[at..], false, vocabulary)?;
            let around =
                [words::of(&sentence[..at]).last(), words::of(&sentence[at..]).next()].map(Option::unwrap_or_default);
            let is_praise = !sentence[..at].ends_with(':') && words::means_correct(around[0], around[1]);
            let is_one_move = !phrase.is_empty() && is_pure && has(NAMES, &sentence[..at]) && !is_praise;
            let is_enough = phrase.is_a_walk() || phrase.flaw.is_some() || is_one_move;
            is_enough.then_some((phrase, prominence, at, is_pure))
        };
        let plain = closed_phrase(sentence, is_bullet, vocabulary);
        let is_item = plain.as_ref().is_some_and(|(phrase, _)| !phrase.is_empty() && phrase.ordinal.is_some());
        if let Some((phrase, prominence, at, is_pure)) = leads.iter().filter(|_| !is_item).find_map(led) {
            self.close(begins_line, false);
            self.retract(&sentence[..at]);
            self.has_rivals |= has(OFFERS, &sentence[..at]) && self.best.is_some();
            let prominence = if self.announced == Prominence::Final { Prominence::Final } else { prominence };
            (self.open, self.others) = (Some((phrase, prominence, false)), self.others + 1);
            if !is_pure {
                self.close(false, is_last);
            }
            return;
        }
        let is_heading = trimmed.trim_end_matches(['*', '_', ' ']).ends_with([':', '：']) && !is_item;
        let is_only = |text: &str| {
            let mut telling = words::of(text).filter(|word| !is_in(FILLERS, word));
            telling.next().is_some_and(|word| is_in("no none null", word)) && telling.next().is_none()
        };
        let named = leads.iter().find(|&&(at, _)| is_only(&sentence[at..]) && has(NAMES, &sentence[..at]));
        let is_alone = self.announced > Prominence::Bare || is_last && (self.others == 0 || begins_line);
        if words::denies(sentence) && !is_heading || named.is_some() || is_alone && is_only(sentence) {
            self.close(begins_line, false);
            self.retract(sentence);
            let prominence = match prominence_of(sentence) {
                _ if self.announced == Prominence::Final => Prominence::Final,
                Prominence::Named if !is_last && named.is_none() && self.others > 0 => Prominence::Bare,
                prominence => prominence,
            };
            self.others += 1;
            return self.offer(prominence, Ok(Proposal::NoRoute));
        }
        match plain.filter(|_| !is_heading) {
            Some((phrase, _)) if phrase.is_empty() && !has(NAMES, sentence) => {}
            Some((phrase, is_pure)) if !phrase.is_empty() => {
                let is_listed = is_item || is_bullet;
                let earlier = self.open.as_ref().and_then(|open| open.0.ordinal);
                let restarts = earlier.zip(phrase.ordinal).is_some_and(|(earlier, own)| own <= earlier);
                let is_apart = is_after_a_gap
                    && !is_listed
                    && (phrase.legs() > 1 || self.open.as_ref().is_some_and(|open| open.0.legs() > 1));
                if restarts || is_apart || !is_pure && !is_listed && begins_line {
                    self.close(begins_line, false);
                }
                let prominence = if trimmed.starts_with("#### ") { Prominence::Final } else { self.announced };
                match &mut self.open {
                    // A remark after the answer, as in "Going right avoids the wall", adds no move to it.
                    Some((_, Prominence::Final, _)) if !is_pure && !is_listed => {}
                    Some(open) => open.0.append(phrase, vocabulary),
                    None => self.open = Some((phrase, prominence, begins_line && (is_pure || is_listed))),
                }
                if !is_pure && !is_listed {
                    self.close(false, is_last);
                    self.retract(sentence);
                }
            }
            _ => self.pass_over(sentence, begins_line, is_heading, &leads),
        }
    }

    /// Takes a sentence that is no route.
    fn pass_over(&mut self, sentence: &str, begins_line: bool, is_heading: bool, leads: &[(usize, Prominence)]) {
        let (vocabulary, (head, _)) = (self.vocabulary, Phrase::read(sentence, self.vocabulary));
        let mut pairs = [""].into_iter().chain(words::of(sentence)).zip(words::of(sentence));
        let has_moves = pairs.any(|(before, word)| vocabulary.has_steps(word) && !words::means_correct(before, word));
        if let Some((open, ..)) = self.open.as_mut().filter(|open| open.0.ordinal.is_some()) {
            if head.ordinal.is_some() && has_moves {
                open.flaw = Some(format!("{} cannot be read as moves", quoted(sentence.trim())));
            }
            // A remark within a list, or on the line of an item.
            if head.ordinal.is_some() || !begins_line && !has(RETRACTIONS, sentence) {
                return;
            }
        }
        self.close(begins_line, false);
        self.retract(sentence);
        self.others += 1;
        let is_a_title = words::of(sentence)
            .all(|word| is_in(FILLERS, word) || is_in(NAMES, word) || is_in(LEADS, word) || is_in("my", word));
        if is_heading || is_a_title {
            let is_of_a_route = has(NAMES, sentence) || has(RETRACTIONS, sentence) || has("steps follows", sentence);
            self.announced =
                if is_of_a_route || has("final", sentence) { prominence_of(sentence) } else { Prominence::Bare };
            return;
        }
        self.has_rivals |= has_moves;
        let label = leads.iter().find(|&&(at, own)| own == Prominence::Final && sentence[..at].ends_with(':'));
        if let Some(said) = label
            .map(|&(at, _)| &sentence[at..])
            .or((self.announced == Prominence::Final && has_moves).then_some(sentence))
        {
            self.offer(Prominence::Final, Err(why_not(said, vocabulary)));
        }
    }
}

/// The last of the passages that are marked most plainly.
pub(super) fn best(text: &str, vocabulary: Vocabulary) -> Option<Passage> {
    let (best, open, announced, has_retracted, others, has_rivals) = Default::default();
    let mut passages = PassageFinder { vocabulary, best, open, announced, has_retracted, others, has_rivals };
    let unread = text.trim_end().len().saturating_sub(BYTES_A_STEP * vocabulary.most_steps);
    let line_end = text.trim_end().bytes().skip(unread).position(|byte| byte == b'\n').filter(|_| unread > 0);
    let text = line_end.map_or(text, |at| &text[unread + at..]);
    let (mut is_after_a_gap, mut is_fenced) = (false, false);
    let mut lines = text.trim_end().split(['\n', '\u{2028}']).peekable();
    while let Some(line) = lines.next() {
        if line.trim().is_empty() {
            is_after_a_gap = true;
        } else if line.trim().strip_prefix("```").is_some_and(|language| !language.contains('`')) {
            passages.close(true, false);
            is_fenced = !is_fenced;
            if is_fenced && passages.announced == Prominence::Bare {
                passages.announced = Prominence::Named;
            } else if !is_fenced {
                passages.announced = Prominence::Bare;
            }
        } else {
            let mut all = sentences(line, vocabulary).enumerate().peekable();
            while let Some((i, sentence)) = all.next() {
                let is_last = all.peek().is_none() && lines.peek().is_none();
                passages.take(sentence, i == 0, std::mem::take(&mut is_after_a_gap), is_last);
            }
        }
    }
    passages.close(true, true);
    let empty = (text.trim() == "[]").then(|| Passage {
        prominence: Prominence::Bare,
        corrects: false,
        read: Ok(Proposal::Moves(Vec::new())),
    });
    passages.best.or(empty).map(|best| match best.prominence {
        Prominence::Bare if passages.has_rivals => Passage { read: Err(SEVERAL.into()), ..best },
        _ => best,
    })
}

/// Why a text has no passage.
pub(super) fn why_not(text: &str, vocabulary: Vocabulary) -> String {
    /// A longer text is prose, whose first word tells nothing.
    const SHORT: usize = 200;
    let word = Phrase::read(text, vocabulary).1.split_whitespace().next().filter(|_| text.len() <= SHORT);
    let what = word.map_or("no route is given in it".into(), |word| {
        format!("{} is no move", quoted(word.trim_end_matches([',', '.'])))
    });
    format!("{what}; give moves such as 'right 2, down', or positions")
}
