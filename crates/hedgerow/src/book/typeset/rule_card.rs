//! What stands under a puzzle: its rule in one line beside a small solved example, and any questions that are listed.

use std::sync::Arc;

use kurbo::{Rect, Size};

use super::{
    boxes::BoxParts,
    display_list::{CENTRE, DisplayList, LEFT},
    figure::{FigureStyle, Presentation},
    fonts::Fonts,
};
use crate::{
    art::shaping::Weight,
    base::{error::Result, pos::Pos},
    draw::{
        backends::pdf::MM,
        illustration::Illustration,
        style::{Style, StyleKind},
    },
    grid::Grid,
    model::{
        maze::Maze,
        rule::{Label, Lock, Question, Rule},
        side::Side,
        subject::Subject,
    },
    puzzle::notation::Notation,
};

/// A card takes this share of its box's height, and at least so much.
const HEIGHT: f64 = 0.115;
const LEAST_HEIGHT: f64 = 17.0 * MM;
/// The example is so many times as wide as the card is high, and the type this share of that.
const EXAMPLE_WIDTH: f64 = 1.9;
const TYPE: f64 = 0.17;
/// A list of questions takes at most this share of the box.
const LONGEST_LIST: f64 = 0.4;

pub(crate) fn height_in(size: Size) -> f64 {
    (HEIGHT * size.height).max(LEAST_HEIGHT)
}

/// The height of the line that explains stairs or seams.
pub(crate) fn height_of_line(size: Size) -> f64 {
    height_in(size) / 2.0
}

/// Sets that line at the foot of `whole`, and gives what is left.
pub(super) fn draw_line(
    sheet: &mut DisplayList,
    fonts: &Fonts<'_>,
    line: &str,
    style: &Style,
    whole: Rect,
) -> Result<Rect> {
    let (height, size) = (height_of_line(whole.size()), 0.85 * TYPE * height_in(whole.size()));
    let room = Rect { y0: whole.y1 - height, ..whole }.below(0.15 * height);
    set(sheet, fonts, line, size, style, room, CENTRE).map(|()| Rect { y1: whole.y1 - height, ..whole })
}

/// A maze whose passages are along `ways`, with a door at the first and the last cell of the first.
fn sketched(ways: &[&[(u32, u32)]], exit: Side, rule: Rule) -> Result<Maze> {
    let cells: Vec<Pos> = ways.concat().into_iter().map(Pos::from).collect();
    let frame = cells.iter().fold([0, 0], |[width, height], pos| [width.max(pos.x + 1), height.max(pos.y + 1)]);
    let frame = Grid::square(frame[0], frame[1])?;
    let grid = if rule == Rule::NoLeftTurn { frame.masked(frame.select(|pos| cells.contains(&pos))?) } else { frame };
    let (mut maze, [start, goal]) = (Maze::from_walls(grid, |_| 0b1111)?, [cells[0], cells[ways[0].len() - 1]]);
    for pair in ways.iter().flat_map(|way| way.windows(2)) {
        maze.set_wall(pair[0].into(), Side::Towards(pair[1].into()), false)?;
    }
    maze.set_wall(start, Side::West, false).and_then(|()| maze.set_wall(goal, exit, false))?;
    Ok(Maze { start, goals: vec![goal], rule: Some(Arc::new(rule)), ..maze })
}

/// The least puzzle that shows a rule at work. That of a sequence has its first labels.
fn example(rule: &Rule) -> Result<Maze> {
    const TOP: &[(u32, u32)] = &[(0, 0), (1, 0), (2, 0), (3, 0)];
    const BELOW: [&[(u32, u32)]; 2] = [&[(1, 0), (1, 1), (2, 1), (3, 1)], &[(1, 1), (0, 1)]];
    let (at, label) = (Pos::new, |x: u32, y: u32, text: &str| Label { at: Pos::new(x, y), text: text.into() });
    let forked = |rule: Rule| sketched(&[TOP, BELOW[0], BELOW[1]], Side::East, rule);
    let square = |top: &[(u32, u32)], rule: Rule| {
        let rest: [&[_]; 4] = [
            &[(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)],
            &[(1, 0), (1, 1), (1, 2)],
            &[(0, 1), (1, 1), (2, 1)],
            &[(2, 0), (2, 1), (2, 2)],
        ];
        sketched(&[&[top], &rest[..]].concat(), Side::East, rule)
    };
    match rule {
        Rule::Sequence { labels, order } => {
            let first = &order[..order.len().min(3)];
            let wrong = labels.iter().find(|label| !first.contains(&label.text)).map(|own| label(1, 1, &own.text));
            let labels = (0..).zip(first).map(|(x, text)| label(x, 0, text)).chain(wrong).collect();
            forked(Rule::Sequence { labels, order: first.into() })
        }
        Rule::Sums { .. } => forked(Rule::Sums {
            questions: vec![Question { at: at(1, 0), text: "1 + 1".into(), answer: "2".into() }],
            labels: vec![label(2, 0, "2"), label(1, 1, "3")],
        }),
        Rule::Collect { .. } => forked(Rule::Collect { items: vec![at(2, 1)] }),
        Rule::Keys { .. } => forked(Rule::Keys { locks: vec![Lock { key: at(0, 1), gate: at(2, 0) }] }),
        Rule::Arrows { .. } => {
            let rule = Rule::Arrows { one_way: vec![[at(2, 0), at(1, 0)], [at(1, 1), at(2, 1)]] };
            sketched(&[TOP, BELOW[0], BELOW[1], &[(3, 1), (3, 0)]], Side::East, rule)
        }
        Rule::NoLeftTurn => {
            sketched(&[&[(0, 1), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (1, 0)]], Side::North, Rule::NoLeftTurn)
        }
        Rule::Ice => {
            let mut maze = square(&[(0, 0), (1, 0), (1, 1), (1, 2), (2, 2)], Rule::Ice)?;
            maze.set_wall(at(1, 2), Side::West, true).map(|()| maze)
        }
        Rule::Jump { .. } => {
            let numbers = vec![vec![2, 2, 1], vec![1, 2, 1], vec![1, 2, 0]];
            square(&[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)], Rule::Jump { numbers })
        }
    }
}

/// Sets lines in the middle of the height of `room`, flush left or centred.
fn set(
    sheet: &mut DisplayList,
    fonts: &Fonts<'_>,
    text: &str,
    size: f64,
    style: &Style,
    room: Rect,
    align: f64,
) -> Result<()> {
    let lines = fonts.wrapped(text, Weight::Regular, size, room.size())?;
    let mut top = room.center().y - lines.iter().map(|line| line.size * 1.25).sum::<f64>() / 2.0;
    for line in lines {
        let size = line.size;
        sheet.text(line, (room.x0 + align * room.width(), top + size), align, style.palette().wall);
        top += 1.25 * size;
    }
    Ok(())
}

/// Draws the card of `maze` at the foot of `whole`, and gives what is left. `line` has the rule, with any `{}` in it.
pub(super) fn draw(
    sheet: &mut DisplayList,
    fonts: &Fonts<'_>,
    maze: &Maze,
    line: &str,
    style: &Style,
    whole: Rect,
) -> Result<Rect> {
    let Some((rule, notation)) = Subject::Maze(maze).rule().zip(Notation::of(maze.into())) else { return Ok(whole) };
    let height = height_in(whole.size());
    let (card, size) = (Rect { y0: whole.y1 - height, ..whole }.below(0.1 * height), TYPE * height);
    let beside = Rect { x1: card.x0 + (EXAMPLE_WIDTH * height).min(0.4 * card.width()), ..card };
    let plain =
        style.clone().topic(None).start_picture(None).goal_picture(None).kind(StyleKind::Walls).wall_width(None);
    let figure = FigureStyle {
        style: plain,
        arrow: 0.14 * height,
        label_width: 0.0,
        corridor: 0.0,
        picture: 0.0,
        is_illustrated: false,
    };
    let item = Illustration::of(maze, style).and_then(|own| own.item);
    figure.draw(sheet, &example(rule)?, Presentation::Example(item), beside)?;
    set(sheet, fonts, &rule.stated(line), size, style, Rect { x0: beside.x1 + size, ..card }, LEFT)?;

    let questions: Vec<_> = notation.legend.iter().map(|(_, line)| line.replace("    ", " \u{2003}\u{2003}")).collect();
    let list = (1.3 * 0.85 * size * (questions.len() as f64 + 0.5)).min(LONGEST_LIST * whole.height())
        * questions.len().min(1) as f64;
    let room = Rect { y1: whole.y1 - height - list, ..whole };
    if !questions.is_empty() {
        set(sheet, fonts, &questions.join("\n"), 0.85 * size, style, Rect { y0: room.y1, y1: card.y0, ..whole }, LEFT)?;
    }
    Ok(room)
}
