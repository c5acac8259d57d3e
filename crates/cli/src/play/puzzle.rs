//! A puzzle, or a maze with links, as the game shows it: its tokens and signs on the tiles, and its rule.

use std::collections::HashMap;

use hedgerow::{
    Document, Pos, PuzzleKind, Subject,
    ops::{LinkSign, Notation, TokenKind},
};

#[derive(Clone)]
pub struct ShownPuzzle {
    document: Document,
    notation: Notation,
    signs: Vec<LinkSign>,
}

impl ShownPuzzle {
    pub fn of(subject: Subject<'_>) -> Option<Self> {
        let notation = Notation::of(subject);
        match subject {
            Subject::Maze(maze) => {
                let signs = maze.link_signs();
                let has_more = notation.is_some() || !signs.is_empty();
                has_more.then(|| Self { document: maze.clone().into(), notation: notation.unwrap_or_default(), signs })
            }
            Subject::Map(map) => Some(Self { notation: notation?, document: map.clone().into(), signs: Vec::new() }),
            _ => None,
        }
    }

    /// The tile of a sign. That of a seam lies in the outer wall.
    fn tile_of(&self, sign: &LinkSign) -> Pos {
        let tile = self.tile(sign.at);
        let (x, y) = if sign.is_stairs() { (0, 0) } else { [(0, -1), (1, 0), (0, 1), (-1, 0)][usize::from(sign.side)] };
        Pos::new(tile.x().wrapping_add_signed(x), tile.y().wrapping_add_signed(y))
    }

    fn link(&self, from: Pos, to: Pos) -> Option<&LinkSign> {
        self.signs.iter().find(|sign| (sign.at, sign.beyond) == (from, to))
    }

    pub fn subject(&self) -> Subject<'_> {
        self.document.subject()
    }

    fn tile(&self, pos: Pos) -> Pos {
        if matches!(self.subject(), Subject::Maze(_)) { Pos::new(2 * pos.x() + 1, 2 * pos.y() + 1) } else { pos }
    }

    /// The tiles of some moves in order, with those between unless they are jumped over.
    pub fn tiles(&self, positions: &[Pos]) -> Vec<Pos> {
        let mut tiles = Vec::<Pos>::new();
        for (i, to) in positions.iter().map(|&pos| self.tile(pos)).enumerate() {
            let is_jumping = self.subject().puzzle() == Some(PuzzleKind::Jump)
                || i > 0 && self.link(positions[i - 1], positions[i]).is_some();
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
                let to = self.link(token.at, next).map_or(self.tile(next), |sign| self.tile_of(sign));
                let ways = [(to.y() < from.y(), "↑"), (to.x() > from.x(), "→"), (to.y() > from.y(), "↓")];
                let arrow = ways.into_iter().find(|way| way.0).map_or("←", |way| way.1);
                match self.link(token.at, next) {
                    Some(sign) => (to, format!("{}{arrow}", sign.text)),
                    None => (Pos::new(from.x().midpoint(to.x()), from.y().midpoint(to.y())), arrow.into()),
                }
            }
            (_, tile) => (tile, token.symbol()),
        });
        self.signs.iter().map(|sign| (self.tile_of(sign), sign.symbol())).chain(placed).collect()
    }

    /// What the player stands on, and else the rule.
    pub fn hint_at(&self, pos: Pos) -> String {
        let listed = self.notation.legend.iter().find(|line| line.0 == pos).map(|line| line.1.clone());
        let own = self.notation.tokens.iter().find(|token| token.at == pos).and_then(|token| match token.kind {
            TokenKind::Question => Some(format!("{} = ?", token.text)),
            TokenKind::Number => Some(format!("Jump {}. {}", token.text, self.notation.instruction)),
            _ => None,
        });
        let floors = if let Subject::Maze(maze) = self.subject() { maze.grid().floors() } else { 1 };
        let rows = self.subject().size().height() / floors;
        let of_links = match self.signs.iter().find(|sign| sign.is_stairs()) {
            Some(_) => format!("Floor {} of {floors}. On stairs, Space leads to the same letter.", pos.y() / rows + 1),
            None => "Walk from @ to G. A number at the edge leads to the same number.".into(),
        };
        let rule = Some(&*self.notation.instruction).filter(|rule| !rule.is_empty());
        listed.or(own).unwrap_or_else(|| rule.map_or(of_links, Into::into))
    }
}
