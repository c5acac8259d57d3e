//! The English that surrounds a route.

/// Words that may stand among moves and change nothing. "Turn", "until" and "back" would, so they are not here.
pub(super) const FILLERS: &str = "a action actions again and another answer arrive arrives arriving at b begin beginning by can \
    cell cells continue continuing count current destination direction directions distance end ending enter exit final finally \
    finish first followed from further g get go goal goes going head heading i in into it just last lastly more move moves \
    moving next now of on onto path position positions proceed reach reached reaches reaching result route simply so \
    space spaces square squares start starting step steps straight take target text the then there tile tiles time times to \
    total toward towards travel unit units walk we will x you done";
/// What a route is called, before it is given.
pub(super) const NAMES: &str = "actions answer directions moves path plan result route sequence solution";
/// Words after which a route may be given.
pub(super) const LEADS: &str = "is are be was becomes gives get follows take mean meant sorry actually correction oops";
/// Words that take back what was said.
pub(super) const RETRACTIONS: &str = "actually corrected correction error incorrect instead mean meant miscounted missed mistake oops overlooked redo revised scratch sorry wrong";
/// Words that offer a route as one of several.
pub(super) const OFFERS: &str = "also alternative alternatively candidate either maybe option or other perhaps";
/// Words that begin a reason, whose moves are no part of the route.
pub(super) const REASONS: &str = "as avoiding because instead not rather since which";
/// Words that make a move of unknown length, or one that depends on a heading.
pub(super) const VAGUE: &str = "all until till turn";
pub(super) const WAITS: &str = "pause stay wait";
/// English words that are spelt with the letters of moves alone.
pub(super) const NO_MOVES: &str = "dud dull ewe lull new news see seen sees sense sew sewn we wee";

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen twenty";

/// Whether `word` is among the words of `list`, in any case.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

pub(super) fn of(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic() && !matches!(c, '\'' | '’'))
        .map(|word| word.trim_matches('\''))
        .filter(|word| !word.is_empty())
}

pub(super) fn has(list: &str, text: &str) -> bool {
    of(text).any(|word| is_in(list, word))
}

pub(super) fn number(word: &str) -> Option<i64> {
    let place = |list: &str| list.split(' ').position(|known| known.eq_ignore_ascii_case(word));
    place(NUMBERS).or_else(|| Some(place("once twice thrice")? + 1)).map(|number| number as i64)
}

/// Whether a sentence says outright that the route before it does not hold.
pub(super) fn withdraws(sentence: &str) -> bool {
    const PAIRS: [(&str, &str); 4] = [
        ("is was that's it's", "wrong incorrect invalid"),
        ("scratch", "that"),
        ("start", "over"),
        ("cannot can't", "find"),
    ];
    let is_one = |(first, second)| PAIRS.iter().any(|pair| is_in(pair.0, first) && is_in(pair.1, second));
    of(sentence).zip(of(sentence).skip(1)).any(is_one) && !has("if shorter other better up down left", sentence)
}

/// Whether a word is the "right" of "that is right".
pub(super) fn means_correct(before: &str, word: &str) -> bool {
    is_in("right", word) && is_in("all am are be is it's looks seems that's was", before)
}

/// Whether a sentence says that the maze has no route. "No route is shorter" and "no way up" do not.
pub(super) fn denies(sentence: &str) -> bool {
    const LIMITED: &str = "above below api direct directly down east error further here if left me north other right shorter side south \
        straight unless up west whether";
    const WAYS: &str = "path route solution way";
    const OUT_OF_REACH: &str = "exist possible reach reachable reached solvable solved";
    const NOT: &str = "can't can’t cannot doesn't isn't isn’t not";
    let mut telling = of(sentence).filter(|word| !is_in("a any be open such valid", word));
    let mut before = "";
    let is_denial = telling.any(|word| {
        let is_one = is_in("impossible infeasible unreachable unsolvable nopath noroute nosolution", word)
            || is_in("no", before) && is_in(WAYS, word)
            || is_in(NOT, before) && is_in(OUT_OF_REACH, word);
        before = if is_in("no", before) && is_in("possible", word) { before } else { word };
        is_one
    });
    is_denial && !sentence.contains('?') && !has(LIMITED, sentence)
}
