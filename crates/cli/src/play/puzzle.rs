//! A puzzle as the game shows it: its tokens on the tiles, and its rule.

use std::collections::HashMap;

use hedgerow::{
    Document, Pos, PuzzleKind, Subject,
    ops::{Notation, TokenKind},
};

#[derive(Clone)]
pub struct ShownPuzzle {
    document: Document,
    notation: Notation,
}

impl ShownPuzzle {
    pub fn of(subject: Subject<'_>) -> Option<Self> {
        let notation = Notation::of(subject)?;
        match subject {
            Subject::Maze(maze) => Some(Self { document: maze.clone().into(), notation }),
            Subject::Map(map) => Some(Self { document: map.clone().into(), notation }),
            _ => None,
        }
    }

    pub fn subject(&self) -> Subject<'_> {
        self.document.subject()
    }

    fn tile(&self, pos: Pos) -> Pos {
        if matches!(self.subject(), Subject::Maze(_)) { Pos::new(2 * pos.x() + 1, 2 * pos.y() + 1) } else { pos }
    }

    /// The tiles of some moves in order, with those between unless they are jumped over.
    pub fn tiles(&self, positions: &[Pos]) -> Vec<Pos> {
        let (mut tiles, is_jumping) = (Vec::<Pos>::new(), self.subject().puzzle() == Some(PuzzleKind::Jump));
        for to in positions.iter().map(|&pos| self.tile(pos)) {
            let towards = |from: u32, to: u32| from + u32::from(to > from) - u32::from(to < from);
            while let Some(&from) = tiles.last().filter(|&&last| last != to && !is_jumping) {
                tiles.push(Pos::new(towards(from.x(), to.x()), towards(from.y(), to.y())));
            }
            tiles.extend((tiles.last() != Some(&to)).then_some(to));
        }
        tiles
    }

    /// What is written on each tile.
    pub fn symbols(&self) -> HashMap<Pos, String> {
        let placed = self.notation.tokens.iter().map(|token| match (token.kind, self.tile(token.at)) {
            (TokenKind::Arrow(next), from) => {
                let to = self.tile(next);
                let ways = [(to.y() < from.y(), "↑"), (to.x() > from.x(), "→"), (to.y() > from.y(), "↓")];
                let arrow = ways.into_iter().find(|way| way.0).map_or("←", |way| way.1);
                (Pos::new(from.x().midpoint(to.x()), from.y().midpoint(to.y())), arrow.into())
            }
            (_, tile) => (tile, token.symbol()),
        });
        placed.collect()
    }

    /// What the player stands on, and else the rule.
    pub fn hint_at(&self, pos: Pos) -> String {
        let listed = self.notation.legend.iter().find(|line| line.0 == pos).map(|line| line.1.clone());
        let own = self.notation.tokens.iter().find(|token| token.at == pos).and_then(|token| match token.kind {
            TokenKind::Question => Some(format!("{} = ?", token.text)),
            TokenKind::Number => Some(format!("Jump {}. {}", token.text, self.notation.instruction)),
            _ => None,
        });
        listed.or(own).unwrap_or_else(|| self.notation.instruction.clone())
    }
}
