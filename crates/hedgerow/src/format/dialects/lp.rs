//! A shielding problem in the LP format of CPLEX, which most integer-programming solvers read.
//!
//! `x_X_Y` is 1 when tile X,Y is built on. To keep the floor a source in each area sends one
//! unit of flow to every tile that is left free, and none passes through an obstacle. To leave a way, the
//! start sends one unit to the goals.

use std::io::Write;

use crate::{
    base::{
        bits::Bits,
        error::{Error, Result},
    },
    draw::{
        Diagram,
        profile::{Base, Profile},
    },
    graph::{Graph, Places},
    grid::areas::areas,
    model::{map::Piece, subject::Subject},
    sight::{board::Board, way::Way},
};

/// Some solvers refuse long lines.
const TERMS_IN_A_LINE: usize = 8;

struct LpWriter<'a> {
    board: &'a Board<'a>,
    out: &'a mut dyn Write,
}

impl LpWriter<'_> {
    fn name(&self, letter: &str, node: usize) -> String {
        let pos = self.board.map.frame.pos(node);
        format!("{letter}_{}_{}", pos.x, pos.y)
    }

    /// A sum is never empty: the variable `none` is fixed at 0.
    fn row(&mut self, label: &str, mut terms: Vec<(i64, String)>, limit: &str) -> Result<()> {
        if terms.is_empty() {
            terms.push((1, "none".into()));
        }
        write!(self.out, " {label}:")?;
        for (i, (factor, name)) in terms.iter().enumerate() {
            let gap = if i % TERMS_IN_A_LINE == 0 && i > 0 { "\n  " } else { " " };
            write!(self.out, "{gap}{} {} {name}", if *factor < 0 { '-' } else { '+' }, factor.abs())?;
        }
        Ok(writeln!(self.out, "{limit}")?)
    }

    /// Returns the variables that choose the source, where no tile is sure to stay free.
    fn flow(&mut self, area: &[u32]) -> Result<Vec<String>> {
        let (board, frame, size) = (self.board, &self.board.map.frame, area.len() as i64);
        let nodes = || area.iter().map(|&node| node as usize);
        let root = nodes().find(|&node| !board.buildable.get(node));
        let sources: Vec<_> = nodes().filter(|_| root.is_none()).map(|node| self.name("r", node)).collect();
        for node in nodes().filter(|&node| Some(node) != root) {
            let sides = || (0..4).filter(move |&side| board.walkable.get(frame.next(node, side)));
            let inflow = sides().map(|side| (1, self.name(&format!("f{}", side ^ 2), frame.next(node, side))));
            let mut through: Vec<_> = inflow.chain(root.is_none().then(|| (size, self.name("r", node)))).collect();
            let mut kept = through.clone();
            kept.extend(sides().map(|side| (-1, self.name(&format!("f{side}"), node))));
            if board.buildable.get(node) {
                kept.push((1, self.name("x", node)));
                through.push((size, self.name("x", node)));
                self.row(&self.name("shut", node), through, &format!(" <= {size}"))?;
            }
            self.row(&self.name("reach", node), kept, " >= 1")?;
        }
        if root.is_none() {
            self.row(
                &self.name("source", area[0] as usize),
                sources.iter().map(|name| (1, name.clone())).collect(),
                " <= 1",
            )?;
        }
        Ok(sources)
    }

    fn way(&mut self, way: &Way<'_>, used: &Bits) -> Result<()> {
        let (map, frame) = (self.board.map, &self.board.map.frame);
        for node in self.board.walkable.ones().filter(|&node| map.piece(frame.pos(node)) != Some(Piece::Watcher)) {
            if map.goals.binary_search(&frame.pos(node)).is_ok() {
                continue;
            }
            let outflow: Vec<_> = way.steps(node).map(|(side, _)| (1, self.name(&format!("w{side}"), node))).collect();
            let leads_here = |&(_, other): &(u8, usize)| {
                let is_open = self.board.walkable.get(other) && map.piece(frame.pos(other)) != Some(Piece::Watcher);
                is_open && way.steps(other).any(|(_, next)| next == node)
            };
            let sources = (0..4).map(|side| (side, frame.next(node, side))).filter(leads_here);
            let inflow = sources.map(|(side, other)| (-1, self.name(&format!("w{}", side ^ 2), other)));
            let sent = if map.start == Some(frame.pos(node)) { " >= 1" } else { " >= 0" };
            self.row(&self.name("way", node), outflow.iter().cloned().chain(inflow).collect(), sent)?;
            if used.get(node) {
                self.row(&self.name("block", node), [outflow, vec![(1, self.name("x", node))]].concat(), " <= 1")?;
            }
        }
        Ok(())
    }
}

fn no_problem() -> Error {
    Error::usage("the lp format holds a shielding problem; write it when shielding a map")
}

pub(crate) fn check(profile: &Profile<'_>) -> Result<()> {
    match (profile.base, profile.shield) {
        (Base::Map { .. }, Some(_)) => Ok(()),
        _ => Err(no_problem()),
    }
}

pub(crate) fn write(diagram: &Diagram<'_>, out: &mut dyn Write) -> Result<()> {
    let (Subject::Map(map), Some(rules)) = (diagram.subject, diagram.shield) else { return Err(no_problem()) };
    let rules = &rules.on(map).control(&diagram.control);
    rules.check_map(map)?;
    if rules.is_partial() {
        return Err(
            Error::usage("the lp format holds the model that hides every target").advice("ask for no partial plan")
        );
    } else if rules.eyesight(map).sight.is_of_an_engine() {
        return Err(Error::usage("the lp format lists every constraint, and an engine's sight has too many")
            .hint("sight=any", "write the model of ray casts"));
    }
    let board = rules.board(map)?.0;
    let (lines, mut used) = (board.lines(&diagram.control)?, Bits::new(map.frame.span())?);
    lines.iter().flat_map(|&line| board.spots(line)).for_each(|node| used.set(node));
    let used = if rules.given.keeps_open() { &board.buildable } else { &used };

    let mut writer = LpWriter { board: &board, out };
    writeln!(writer.out, "\\ x_X_Y is 1 when an obstacle stands on tile X,Y.\nMinimize")?;
    writer.row("cost", used.ones().map(|node| (board.cost(node) as i64, writer.name("x", node))).collect(), "")?;
    writeln!(writer.out, "Subject To\n nothing: none = 0")?;
    for line in lines {
        diagram.control.check()?;
        let label = writer.name(&writer.name("line", map.node(line.watcher)), map.node(line.target));
        writer.row(&label, board.spots(line).map(|node| (1, writer.name("x", node))).collect(), " >= 1")?;
    }
    let mut binaries: Vec<_> = used.ones().map(|node| writer.name("x", node)).collect();
    if rules.given.keeps_open() {
        for area in areas(&map.frame, &board.walkable)? {
            binaries.extend(writer.flow(&area)?);
        }
    }
    if let Some(way) = Way::of(&board)? {
        writer.way(&way, used)?;
    }
    writeln!(out, "Binary\n none")?;
    binaries.chunks(TERMS_IN_A_LINE).try_for_each(|names| writeln!(out, " {}", names.join(" ")))?;
    Ok(writeln!(out, "End")?)
}
