//! Reading moves, counts and positions, up to the first word that is none of those.

use super::{
    lexer::{Lexeme, Lexer},
    words::{FILLERS, NO_MOVES, WAITS, is_in},
};
use crate::{
    base::{error::grouped, pos::Pos},
    grid::kinds::GridKind,
    model::{map::Moves, side::Side, subject::Subject},
};

/// An answer may have so many steps for each cell, which a walk for every key stays under, or else this many in all.
const STEPS_A_CELL: u64 = 20;
const STEPS_IN_ANY_CASE: u64 = 200_000;

#[derive(Debug, PartialEq)]
pub(crate) enum Proposal {
    /// `None` is a wait.
    Moves(Vec<Option<Side>>),
    /// Pairs of numbers as they were written, and whether rows come first.
    Positions(Vec<[i64; 2]>, bool),
    /// Marks on a grid, of which this one is on no single line from the start to a goal.
    Stray(Pos),
    NoRoute,
}

impl Proposal {
    pub fn steps(&self) -> u64 {
        match self {
            Self::Moves(moves) => moves.len() as u64,
            Self::Positions(pairs, _) => pairs.len() as u64 - 1,
            Self::Stray(_) | Self::NoRoute => 0,
        }
    }
}

/// What the words of an answer mean in one maze.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary {
    /// This makes `NE` one move and not two.
    has_diagonals: bool,
    /// On hexagons "south west" is one move too.
    has_no_north: bool,
    pub has_waits: bool,
    pub rows_first: bool,
    /// Set where "right to 3,0" may be several steps: on squares, with no rule.
    start: Option<Pos>,
    pub most_steps: usize,
}

impl Vocabulary {
    pub fn new(subject: Subject<'_>, rows_first: bool, has_waits: bool) -> Self {
        let (has_diagonals, is_square) = match subject {
            Subject::Maze(maze) => {
                (maze.grid.kind().spec().has_diagonals, maze.grid.as_square().is_some() && maze.crossings.is_none())
            }
            Subject::Map(map) => (map.moves == Moves::Eight, true),
        };
        let most_steps = (STEPS_A_CELL * subject.size().area()).clamp(STEPS_IN_ANY_CASE, u32::MAX.into()) as usize;
        let start = subject.start().filter(|_| is_square && subject.puzzle().is_none());
        let has_no_north = matches!(subject, Subject::Maze(maze) if maze.grid.kind() == GridKind::Hex);
        Self { has_diagonals, has_no_north, has_waits, rows_first, start, most_steps }
    }

    /// The moves that a word is: none for a filler, and `None` for any other.
    pub fn moves_in<'a>(self, word: &'a str) -> Option<impl Iterator<Item = Option<Side>> + use<'a>> {
        let is_straight =
            |side: &Side| !matches!(side, Side::NorthEast | Side::SouthEast | Side::SouthWest | Side::NorthWest);
        // Spelt out as a point of the compass, a diagonal is one whatever the grid.
        let is_spelt = word.starts_with(['n', 'N', 's', 'S']) && word.len() >= "northeast".len();
        let is_english = |part: &str| is_in(NO_MOVES, part) && part.contains(|c: char| c.is_lowercase());
        let whole = Side::named(word).filter(|side| self.has_diagonals || is_straight(side) || is_spelt);
        let is_spelt_with =
            |part: &str, letters: &[u8]| part.bytes().all(|byte| letters.contains(&byte.to_ascii_lowercase()));
        let with_waits =
            move |part: &str| self.has_waits && is_spelt_with(part, b"udlrw") && !is_spelt_with(part, b"w");
        let is_run = move |part: &str| {
            !is_english(part) && (is_spelt_with(part, b"udlr") || is_spelt_with(part, b"nesw") || with_waits(part))
        };
        let is_wait = move |part: &str| self.has_waits && is_in(WAITS, part);
        let parts = word.split(['-', '_']).filter(move |_| whole.is_none());
        let is_known = |part| is_run(part) || is_wait(part) || Side::named(part).is_some() || is_in(FILLERS, part);
        parts.clone().all(is_known).then_some(())?;
        let of_part = move |part: &'a str| {
            let (is_run, has_waits) = (is_run(part), with_waits(part));
            let names = part.split_inclusive(move |_| is_run);
            names.filter_map(move |name| {
                if is_wait(name) || has_waits && is_in("w", name) { Some(None) } else { Side::named(name).map(Some) }
            })
        };
        Some(whole.map(Some).into_iter().chain(parts.flat_map(of_part)))
    }

    /// Whether `text` has a move or a position anywhere. A single letter is more often a name.
    pub fn has_steps(self, text: &str) -> bool {
        Lexer::new(text).any(|lexeme| match lexeme {
            Lexeme::Word(word) => {
                word.len() > 1 && self.moves_in(word).is_some_and(|mut moves| moves.any(|own| own.is_some()))
            }
            Lexeme::Pair { .. } => true,
            _ => false,
        })
    }
}

/// One move as it was written.
#[derive(Clone, Copy)]
struct WrittenMove {
    side: Option<Side>,
    count: Option<u32>,
    /// Whether it was this one letter. `S` and `E` may name the ends, and `W` a wait.
    letter: Option<u8>,
    /// Whether it was up, down, left or right, and no point of the compass.
    is_of_the_page: bool,
    /// How many of the phrase's numbers had been read at the end of the position that it is said to lead to.
    to: Option<u32>,
}

/// What a stretch of text says of a route.
#[derive(Default)]
pub(super) struct Phrase {
    moves: Vec<WrittenMove>,
    /// Those of positions, in a row.
    numbers: Vec<i64>,
    has_loose_numbers: bool,
    has_named_pairs: bool,
    /// Its number in a list.
    pub ordinal: Option<i64>,
    /// Why it cannot be a route, whatever follows.
    pub flaw: Option<String>,
}

/// The moves since the last comma or the like, among which counts stand either before or after.
#[derive(Default)]
struct Clause {
    has_move: bool,
    has_counts_before: bool,
    /// A number that waits for its move, and whether "steps" or the like followed it.
    waiting: Option<(i64, bool)>,
}

struct PhraseReader<'a> {
    lexer: Lexer<'a>,
    vocabulary: Vocabulary,
    phrase: Phrase,
    clause: Clause,
    /// Whether the last move could still get a count, and whether only one that is glued to it.
    is_countable: bool,
    is_of_a_run: bool,
    last_ordinal: Option<i64>,
    /// Brackets that are open.
    depth: u32,
}

impl Phrase {
    /// The phrase at the start of `text`, and the rest from the first word that is no part of it.
    pub fn read(text: &str, vocabulary: Vocabulary) -> (Self, &str) {
        let is_plain = |c: char| "udlrnesw.,".contains(c.to_ascii_lowercase()) || c.is_whitespace();
        let dots_wait = vocabulary.has_waits && text.chars().all(is_plain);
        let is_move = |lexeme| matches!(lexeme, Lexeme::Word(word) if vocabulary.moves_in(word).is_some_and(|mut own| own.next().is_some()));
        let has_arrows = !text.is_ascii() || text.contains('\\');
        // Among other moves, or positions, arrows only lead from one to the next.
        let arrows_move = has_arrows && !Lexer::new(text).any(|own| is_move(own) || matches!(own, Lexeme::Pair { .. }));
        let (phrase, clause, is_countable, is_of_a_run, last_ordinal, depth) = Default::default();
        let lexer = Lexer::new(text);
        let mut reader =
            PhraseReader { lexer, vocabulary, phrase, clause, is_countable, is_of_a_run, last_ordinal, depth };
        while let Some(lexeme) = reader.lexer.next() {
            let is_taken = match lexeme {
                Lexeme::Arrow(side) if arrows_move => reader.add([Some(side)].into_iter(), ""),
                Lexeme::Mark('.') if dots_wait => reader.add([None].into_iter(), ""),
                _ => reader.take(lexeme),
            };
            if !is_taken || !reader.phrase.is_within(vocabulary) {
                return (reader.phrase, &text[reader.lexer.start..]);
            }
        }
        if !reader.end_clause(true) {
            reader.phrase.has_loose_numbers = true;
        }
        (reader.phrase, "")
    }

    fn is_within(&mut self, Vocabulary { most_steps, .. }: Vocabulary) -> bool {
        let is_within = self.moves.len().max(self.numbers.len() / 2) <= most_steps;
        if !is_within {
            self.flaw = Some(too_long(most_steps));
        }
        is_within
    }

    /// The moves as they were written, or else the positions after the first.
    pub fn legs(&self) -> usize {
        if self.moves.is_empty() { (self.numbers.len() / 2).saturating_sub(1) } else { self.moves.len() }
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.numbers.is_empty() && self.flaw.is_none()
    }

    /// Whether it is more than a word or a position that might stand in any sentence.
    pub fn is_a_walk(&self) -> bool {
        self.legs() > 1 || self.moves.iter().any(|own| own.count.is_some()) || self.moves.is_empty() && self.legs() == 1
    }

    pub fn append(&mut self, mut next: Self, vocabulary: Vocabulary) {
        if self.flaw.is_some() {
            return;
        }
        // As in "from 0,0 to 1,0" and "from 1,0 to 2,0".
        if next.moves.is_empty()
            && next.numbers.len() >= 4
            && self.numbers.ends_with(&next.numbers[..2])
            && !vocabulary.has_waits
        {
            next.numbers.drain(..2);
        }
        let before = self.numbers.len() as u32;
        self.moves.extend(next.moves.into_iter().map(|own| WrittenMove { to: own.to.map(|to| to + before), ..own }));
        self.numbers.append(&mut next.numbers);
        self.has_loose_numbers |= next.has_loose_numbers;
        self.has_named_pairs |= next.has_named_pairs;
        (self.ordinal, self.flaw) = (next.ordinal.or(self.ordinal), next.flaw);
        self.is_within(vocabulary);
    }

    /// Whether the moves are numbered with no full stops, as in "1 up 2 up 3 right". One who counts steps does not
    /// name a direction twice running, and hardly meets many stretches that each are one step longer than the last.
    fn counts_are_ordinals(&self) -> bool {
        const PAST_CHANCE: usize = 6;
        let repeats = self.moves.windows(2).any(|pair| pair[0].side == pair[1].side);
        (repeats || self.moves.len() >= PAST_CHANCE) && (1..).zip(&self.moves).all(|(i, own)| own.count == Some(i))
    }

    pub fn proposal(mut self, vocabulary: Vocabulary) -> Result<Proposal, String> {
        self.flaw.take().map_or(Ok(()), Err)?;
        let rows_first = !self.has_named_pairs && vocabulary.rows_first;
        let is_of_the_compass = |own: &WrittenMove| own.letter.is_some_and(|letter| b"nesw".contains(&letter));
        let has_words = self.moves.iter().any(|own| own.is_of_the_page);
        if has_words || self.moves.len() <= 2 && self.numbers.len() > 4 && self.moves.iter().all(is_of_the_compass) {
            self.moves.pop_if(|last| last.letter == Some(b'e') && last.count.is_none());
            self.moves.drain(..usize::from(self.moves.first().is_some_and(|first| first.letter == Some(b's'))));
        }
        if self.moves.is_empty() {
            return match self.numbers.as_chunks() {
                ([], []) => Ok(Proposal::Moves(Vec::new())),
                (pairs, []) => Ok(Proposal::Positions(pairs.into(), rows_first)),
                ([], _) => Err("one number is no route; give moves or positions".into()),
                _ => Err("the last position has only one number".into()),
            };
        } else if self.has_loose_numbers {
            return Err("it has a number that counts no move".into());
        }
        if self.counts_are_ordinals() {
            self.moves.iter_mut().for_each(|own| own.count = None);
        }
        let w_waits = vocabulary.has_waits
            && self.moves.iter().any(|own| own.letter.is_some_and(|letter| b"udlr".contains(&letter)));
        let start = vocabulary.start.map(|Pos { x, y }| if rows_first { [y, x] } else { [x, y] }.map(i64::from));
        let pair = |end: u32| self.numbers[..end as usize].last_chunk::<2>().copied();
        let (mut moves, mut from, mut are_in_line) = (Vec::new(), start, true);
        for own in &self.moves {
            // A position that was given before the first move says how this answer numbers its own.
            let stated = own.to.filter(|_| moves.is_empty() && start.is_some()).and_then(|to| pair(to - 2));
            let to = own.to.filter(|_| start.is_some()).and_then(pair);
            let apart = stated.or(from).zip(to).map(|(from, to)| [0, 1].map(|i| from[i].abs_diff(to[i])));
            // Otherwise they are numbered in another way, and say nothing of counts.
            are_in_line &= apart.is_none_or(|apart| apart.contains(&0));
            let straight = apart.filter(|_| are_in_line).map(|[a, b]| a.max(b).max(1));
            let count = own.count.map(u64::from).or(straight).unwrap_or(1);
            if count > (vocabulary.most_steps - moves.len()) as u64 {
                return Err(too_long(vocabulary.most_steps));
            }
            moves
                .extend(std::iter::repeat_n(own.side.filter(|_| !w_waits || own.letter != Some(b'w')), count as usize));
            from = to;
        }
        Ok(Proposal::Moves(moves))
    }
}

fn too_long(most_steps: usize) -> String {
    format!("it has more than {} steps, which is past the limit for this maze", grouped(most_steps as u64))
}

impl PhraseReader<'_> {
    /// Whether the lexeme can be part of a route.
    fn take(&mut self, lexeme: Lexeme<'_>) -> bool {
        match lexeme {
            Lexeme::Word(word) => self.word(word),
            Lexeme::Number(number) => self.number(number),
            Lexeme::Pair { numbers, is_named } => {
                let loose = self.clause.waiting.take_if(|_| self.phrase.moves.is_empty()).map(|waiting| waiting.0);
                self.phrase.numbers.extend(loose.into_iter().chain(numbers));
                self.phrase.has_named_pairs |= is_named;
                if let Some(last) = self.phrase.moves.last_mut().filter(|_| self.clause.has_move) {
                    last.to = Some(self.phrase.numbers.len() as u32);
                }
                true
            }
            Lexeme::Triple => {
                self.phrase.flaw =
                    Some("a position has two numbers; on floors, y counts the rows of all of them".into());
                false
            }
            Lexeme::Fraction => false,
            Lexeme::Mark('.') if self.lexer.rest().starts_with("..") => false,
            Lexeme::Mark('(') if self.depth == 0 && self.skips_gloss() => true,
            Lexeme::Mark('(' | '[') => {
                self.depth += 1;
                true
            }
            Lexeme::Mark(')' | ']') => {
                self.depth = self.depth.saturating_sub(1);
                // A count after a bracket is for all within it.
                let is_ended = self.end_clause(true);
                self.is_countable = false;
                is_ended
            }
            Lexeme::Mark(mark @ (',' | ';' | ':' | '.' | '!' | '|' | '>' | '}')) => self.end_clause(mark != ','),
            Lexeme::Arrow(_) => self.end_clause(false),
            Lexeme::Mark(mark) => !matches!(mark, '?' | '…' | '/'),
        }
    }

    /// Passes over a remark in round brackets after a move, as in "E (right)", unless it is a count or a position.
    fn skips_gloss(&mut self) -> bool {
        let rest = self.lexer.rest();
        let Some(length) = rest.find([')', '(']).filter(|_| self.clause.has_move) else { return false };
        let is_word = |lexeme| matches!(lexeme, Lexeme::Word(word) if !is_in(FILLERS, word));
        let is_gloss = rest[length..].starts_with(')') && Lexer::new(&rest[..length]).any(is_word);
        if is_gloss {
            self.lexer.end += length + 1;
        }
        is_gloss
    }

    fn word(&mut self, word: &str) -> bool {
        let Some(moves) = self.vocabulary.moves_in(word) else { return false };
        if is_in("then and next finally", word) {
            return self.end_clause(false);
        } else if let Some(waiting) = self.clause.waiting.as_mut().filter(|_| is_in("steps moves total", word)) {
            waiting.1 = true;
        } else if let Some(last) =
            self.phrase.moves.last_mut().filter(|_| self.clause.has_move && is_in("stairs", word))
            && let Some(side @ (Side::North | Side::South)) = last.side
        {
            last.side = Some(if side == Side::North { Side::Upstairs } else { Side::Downstairs });
            return true;
        }
        if let Some(last) =
            self.phrase.moves.last_mut().filter(|_| self.clause.has_move && self.vocabulary.has_no_north)
            && let Some(first @ (Side::North | Side::South)) = last.side
            && let Some(second @ (Side::East | Side::West)) = Side::named(word)
        {
            last.side = Side::named(&format!("{first}{second}"));
            return true;
        }
        // As in "3rd".
        let is_ordinal = word == "rd" && self.lexer.is_glued() && self.clause.waiting.is_some();
        !is_ordinal && self.add(moves, word)
    }

    fn add(&mut self, sides: impl Iterator<Item = Option<Side>>, word: &str) -> bool {
        let (first, initial) = (self.phrase.moves.len(), word.bytes().next().map(|letter| letter.to_ascii_lowercase()));
        let (letter, is_of_the_page) =
            (initial.filter(|_| word.len() == 1), initial.is_some_and(|own| b"udlr".contains(&own)));
        let moves = sides.take(self.vocabulary.most_steps + 1).map(|side| WrittenMove {
            side,
            count: None,
            letter,
            is_of_the_page,
            to: None,
        });
        self.phrase.moves.extend(moves);
        let added = self.phrase.moves.len() - first;
        if added == 0 {
            return true;
        } else if let Some((count, _)) = self.clause.waiting.take() {
            self.clause.has_counts_before = true;
            self.phrase.moves[first].count = u32::try_from(count).ok();
            if self.phrase.moves[first].count.is_none() {
                return false;
            }
        }
        self.is_countable = self.phrase.moves[first + added - 1].count.is_none();
        (self.clause.has_move, self.is_of_a_run) = (true, added > 1);
        true
    }

    /// Whether a number is that of an item of a list, as in "1. right" and "step 2: down".
    fn is_ordinal(&self, number: i64) -> bool {
        let mut later = self.lexer.clone();
        let (mark, rest) = (later.next(), later.rest());
        let is_first = self.phrase.is_empty() && self.clause.waiting.is_none() && self.last_ordinal.is_none();
        let is_next = self.last_ordinal.is_some_and(|last| number == last + 1);
        let has_more = rest.contains(|c: char| c.is_alphanumeric() || !c.is_ascii());
        match mark {
            Some(Lexeme::Mark('.' | ')' | ':')) => is_first || is_next && has_more && self.depth == 0,
            Some(Lexeme::Mark('|' | '-' | '–' | '—')) => is_first && rest.starts_with(' '),
            _ => false,
        }
    }

    fn number(&mut self, number: i64) -> bool {
        if self.is_ordinal(number) {
            self.last_ordinal = Some(number);
            self.phrase.ordinal.get_or_insert(number);
            return self.end_clause(false);
        }
        let is_before_its_move = !self.lexer.is_glued()
            && self.lexer.rest().starts_with(|c: char| "udlrnesw".contains(c.to_ascii_lowercase()));
        let is_after = self.clause.has_move
            && !self.clause.has_counts_before
            && !is_before_its_move
            && self.clause.waiting.is_none();
        if is_after && self.depth == 0 && (!self.is_of_a_run || self.lexer.is_glued()) && self.count_last(number) {
            return true;
        }
        let is_ended = self.clause.waiting.is_none() || self.end_clause(false);
        self.clause.waiting = Some((number, false));
        // In a list such as `[right 2 down 3]` the brackets are round it all.
        if is_after
            && self.depth > 0
            && !self.is_of_a_run
            && matches!(self.lexer.peek(), Some(Lexeme::Word(word)) if !is_in(FILLERS, word))
        {
            return self.end_clause(false);
        }
        is_ended
    }

    fn count_last(&mut self, count: i64) -> bool {
        let last = self.phrase.moves.last_mut().filter(|_| std::mem::take(&mut self.is_countable));
        last.zip(u32::try_from(count).ok()).map(|(last, count)| last.count = Some(count)).is_some()
    }

    /// Settles a number that no move followed. After a `firm` mark, "4 steps" is the length of what comes next.
    fn end_clause(&mut self, is_firm: bool) -> bool {
        let Some((number, is_of_steps)) = std::mem::take(&mut self.clause).waiting else { return true };
        let moves = &self.phrase.moves;
        let total = || moves.iter().map(|own| i64::from(own.count.unwrap_or(1))).sum::<i64>();
        if moves.is_empty() {
            if !(is_of_steps && is_firm) {
                self.phrase.numbers.push(number);
                self.phrase.has_loose_numbers = true;
            }
            return true;
        }
        let is_plain = || moves.len() > 1 && (!self.is_countable || moves.iter().all(|own| own.count.is_none()));
        let is_at_the_end = !self.lexer.rest().contains(|c: char| c.is_ascii_digit());
        (is_of_steps || self.is_of_a_run) && is_at_the_end && is_plain() && number == total()
            || !self.is_of_a_run && self.count_last(number)
    }
}
