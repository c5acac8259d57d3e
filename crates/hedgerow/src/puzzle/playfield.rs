//! A maze or a map as plain tables, which a rule can read and a maker can change.

use crate::base::pos::Pos;

/// One side of a place.
#[derive(Clone, Copy)]
pub(crate) struct FieldSide {
    pub beyond: u32,
    /// The number of the same side as the place beyond has it.
    pub back: u8,
    pub is_open: bool,
}

/// Its cells or tiles are numbered in reading order.
#[derive(Clone)]
pub(crate) struct Playfield {
    pub positions: Vec<Pos>,
    /// The sides of each place that have another beyond them. On squares, 0 is north and they go clockwise.
    pub borders: Vec<[Option<FieldSide>; 8]>,
    /// The most sides that a place has.
    pub sides: u8,
    pub start: usize,
    pub goals: Vec<usize>,
}

pub(super) const UNREACHED: u32 = u32::MAX;

impl Playfield {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn place(&self, pos: Pos) -> Option<usize> {
        self.positions.binary_search(&pos).ok()
    }

    /// Where a step across a side leads, unless a wall is there.
    #[inline]
    pub fn next(&self, place: usize, side: u8) -> Option<usize> {
        self.borders[place][usize::from(side)].filter(|border| border.is_open).map(|border| border.beyond as usize)
    }

    /// Each side with a place beyond it, wall or no wall, and that place.
    pub fn neighbours(&self, place: usize) -> impl Iterator<Item = (u8, usize)> + use<> {
        (0..self.sides).zip(self.borders[place]).filter_map(|(side, border)| Some((side, border?.beyond as usize)))
    }

    /// The same without the walls.
    pub fn ways(&self, place: usize) -> impl Iterator<Item = (u8, usize)> + '_ {
        (0..self.sides).filter_map(move |side| Some((side, self.next(place, side)?)))
    }

    /// Opens or closes a side, if it has a place beyond it.
    pub fn set_open(&mut self, place: usize, side: u8, is_open: bool) {
        let Some(own) = &mut self.borders[place][usize::from(side)] else { return };
        own.is_open = is_open;
        let FieldSide { beyond, back, .. } = *own;
        self.borders[beyond as usize][usize::from(back)].iter_mut().for_each(|other| other.is_open = is_open);
    }

    /// The steps from a place to each, with no rule.
    pub fn distances(&self, from: usize) -> Vec<u32> {
        let (mut steps, mut queue, mut done) = (vec![UNREACHED; self.len()], Vec::with_capacity(self.len()), 0);
        steps[from] = 0;
        queue.push(from);
        while let Some(&place) = queue.get(done) {
            for (_, next) in self.ways(place) {
                if steps[next] == UNREACHED {
                    steps[next] = steps[place] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        steps
    }

    /// The cells that a route passes, which on squares may go several at a move.
    pub fn cells_travelled(&self, route: &[usize]) -> u64 {
        let cells = |pair: &[usize]| {
            let (from, to) = (self.positions[pair[0]], self.positions[pair[1]]);
            let is_step = self.ways(pair[0]).any(|(_, next)| next == pair[1]);
            if is_step { 1 } else { u64::from(from.x.abs_diff(to.x) + from.y.abs_diff(to.y)) }
        };
        route.windows(2).map(cells).sum()
    }
}
