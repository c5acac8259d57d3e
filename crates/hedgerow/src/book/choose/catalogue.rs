//! All the varieties that a section's mazes can be of, and the effort that each can reach.

use std::sync::Arc;

use super::variety::{Finish, Variety, is_misfit};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        rng::Rng,
        workers::Workers,
    },
    book::{
        ages::Ages,
        section::{Outline, Section},
        typeset::figure::FigureStyle,
    },
    generate::{Algorithm, ends::Ends},
    grid::{kinds::GridKind, mask::Mask, shape::Shape},
    recipe::options::Options,
};

/// The mix of a section that is left open: a grid, whether it is shaped, its finish, its weight, and whether it
/// suits the youngest. Shapes on square cells take over where smooth ones cannot reach.
#[rustfmt::skip]
const MIX: &[(GridKind, bool, Finish, u32, bool)] = {
    use {Finish::*, GridKind::*};
    &[
        (Fitted, true, Usual, 40, true), (Organic, true, Usual, 18, true), (Contour, true, Usual, 18, false),
        (Fitted, true, Ribbon, 6, true), (Square, true, Usual, 30, false),
        (Circle, false, Usual, 12, true), (Square, false, Weave, 12, false), (Square, false, Usual, 7, true),
        (Hex, false, Ribbon, 6, true), (Organic, false, Ribbon, 5, true), (Square, false, Ribbon, 3, true),
        (Hex, false, Usual, 4, false), (Triangle, false, Usual, 4, false), (Octagon, false, Usual, 4, false),
        (Organic, false, Usual, 4, true), (Contour, false, Usual, 4, false),
    ]
};
/// Drawing a shape takes time, so a section picks from this many more than it has mazes to shape.
const SPARE_SHAPES: usize = 14;
/// The shapes that fill most of a page, and the level from which they are needed.
const FULL_SHAPES: &[Shape] = {
    use Shape::*;
    &[Heart, Egg, Ghost, Tooth, Hexagon, Cake, Pear, House, Bell, Disc, Apple, Penguin]
};
const LEVEL_FOR_FULL_SHAPES: u32 = 7;
/// A shape reaches this share of the effort of as many cells in a rectangle.
const SHAPED_SHARE: f64 = 0.93;
/// With no plain variety, this many shaped ones are measured, to learn the highest level that fits.
const MEASURED_SHAPES: usize = 4;

pub(super) struct Catalogue<'a> {
    pub section: &'a Section,
    pub figure: &'a FigureStyle,
    /// The size of a maze's box.
    pub size: kurbo::Size,
    pub options: &'a Options,
    pub workers: &'a Workers,
    pub control: &'a Control,
}

impl Catalogue<'_> {
    fn has_bridges(&self) -> bool {
        self.section.weave.is_some_and(|percent| percent > 0)
    }

    /// The grids, each with whether it is shaped, its finish and its weight.
    fn families(&self) -> Result<Vec<(GridKind, bool, Finish, u32)>> {
        let section = self.section;
        if self.has_bridges() && section.grids.iter().any(|&kind| kind != GridKind::Square) {
            return Err(Error::usage("bridges need a square grid")
                .hint("weave", "drop them")
                .hint("grid=square", "use one"));
        }
        let kinds = if self.has_bridges() { &[GridKind::Square][..] } else { &section.grids };
        let is_open = section.outlines.is_empty() && section.weave.is_none() && self.figure.style.kind.is_none();
        let mut families: Vec<_> = match kinds {
            [] => {
                let suits = |row: &&(GridKind, bool, Finish, u32, bool)| match section.ages {
                    Some(Ages::Preschool) => row.4,
                    Some(Ages::Primary) => !row.1 || row.0.is_smooth(),
                    _ => true,
                };
                let rows = MIX.iter().filter(suits).filter(|row| is_open || row.2 == Finish::Usual);
                rows.map(|&(kind, is_shaped, finish, weight, _)| (kind, is_shaped, finish, weight)).collect()
            }
            kinds => kinds
                .iter()
                .flat_map(|&kind| [false, true].map(|is_shaped| (kind, is_shaped, Finish::Usual, 10)))
                .collect(),
        };
        let is_wanted = |is_shaped: bool| {
            section.outlines.is_empty()
                || section.outlines.iter().any(|outline| (*outline != Outline::None) == is_shaped)
        };
        families.retain(|&(kind, is_shaped, ..)| is_wanted(is_shaped) && !(is_shaped && kind.has_rings()));
        if families.is_empty() {
            return Err(Error::usage("a grid of rings takes no shape or mask; add another grid, or the shape 'none'"));
        }
        Ok(families)
    }

    /// The outlines other than none, each with its picture.
    fn shapes(&self, rng: &mut Rng) -> Result<Vec<(Outline, Arc<Mask>)>> {
        let mut outlines: Vec<_> =
            self.section.outlines.iter().filter(|&outline| *outline != Outline::None).cloned().collect();
        if self.section.outlines.is_empty() {
            let mut shapes = Shape::ALL.to_vec();
            rng.shuffle(&mut shapes);
            if self.section.levels()?.last.level() >= LEVEL_FOR_FULL_SHAPES {
                shapes.sort_by_key(|shape| !FULL_SHAPES.contains(shape));
            }
            outlines.extend(shapes.into_iter().take(self.section.mazes() * 3 / 4 + SPARE_SHAPES).map(Outline::Shape));
        }
        self.workers.map(&outlines, |outline| {
            self.control.check()?;
            let mask = match outline {
                Outline::Shape(shape) => Mask::outline_of(*shape)?,
                Outline::Mask(mask) => mask.extent().map(|_| mask.clone()).ok_or_else(Mask::nothing_inside)?,
                Outline::None => unreachable!("it was left out"),
            };
            Ok((outline.clone(), Arc::new(mask)))
        })
    }

    /// The varieties of a family without an outline, one for each place of the ends.
    fn plain(&self, (kind, is_shaped, finish, weight): (GridKind, bool, Finish, u32)) -> Vec<Variety> {
        let (section, has_pictures) = (self.section, self.figure.picture > 0.0);
        let mut ends = vec![Ends::Vertical];
        // Doors at the sides take room from the maze, and pictures there would take too much.
        ends.extend((!has_pictures).then_some(Ends::Far));
        // A round maze is at its largest, and best known, with its goal in the centre.
        ends.extend((kind.has_rings() && !has_pictures).then_some(Ends::Corners));
        // Most algorithms give short routes, and reach the highest levels only between the ends of the longest.
        ends.extend((!section.algorithms.is_empty()).then_some(Ends::Longest));
        let works = |algorithm: &Algorithm| !algorithm.needs_plain_square() || !is_shaped && kind == GridKind::Square;
        let algorithms: Vec<_> = section.algorithms.iter().copied().filter(works).collect();
        if algorithms.is_empty() != section.algorithms.is_empty() {
            return Vec::new();
        }
        let cell = self.figure.least_cell(kind, finish != Finish::Usual || self.has_bridges());
        let variety = |ends: Ends| {
            let room = self.figure.room(
                kind,
                Some(ends).filter(|&ends| !is_shaped || ends == Ends::Vertical),
                cell,
                self.size,
            );
            let (room, algorithms) = (Variety::within(kind, room.max(kurbo::Size::ZERO) / cell), algorithms.clone());
            Variety {
                kind,
                outline: Outline::None,
                mask: None,
                is_optional: false,
                finish,
                ends,
                algorithms,
                weight,
                reach: 0,
                room,
                capacity: 0,
            }
        };
        section.ends.map_or(ends, |ends| vec![ends]).into_iter().map(variety).collect()
    }

    /// Plain varieties are measured. The reach of a shape is estimated from its area, since there are hundreds.
    pub fn varieties(&self, wanted: u64, rng: &mut Rng) -> Result<Vec<Variety>> {
        let families = self.families()?;
        let probes: Vec<_> = families
            .iter()
            .flat_map(|&family| self.plain(family).into_iter().map(move |variety| (variety, family.1)))
            .collect();
        if probes.is_empty() {
            return Err(self.section.algorithms[0].unsupported());
        }
        let measured = |variety: &Variety| match variety.measured(self.options, wanted, self.control) {
            Err(error) if is_misfit(&error) => Ok(Err(error)),
            measured => measured.map(Ok),
        };
        let shapes = if families.iter().any(|family| family.1) { self.shapes(rng)? } else { Vec::new() };
        let (mut varieties, mut shaped) = (Vec::new(), Vec::new());
        for (probe, (_, is_shaped)) in self.workers.map(&probes, |probe| measured(&probe.0))?.into_iter().zip(&probes) {
            let Ok((probe, effort_of_a_cell)) = probe else { continue };
            for (outline, mask) in shapes.iter().filter(|_| *is_shaped) {
                let variety = Variety {
                    outline: outline.clone(),
                    mask: Some(mask.clone()),
                    is_optional: self.section.outlines.is_empty(),
                    ..probe.clone()
                };
                let capacity = probe.capacity as f64 * variety.area() / probe.area();
                shaped.push(Variety {
                    capacity: capacity as u64,
                    reach: (capacity * effort_of_a_cell * SHAPED_SHARE) as u64,
                    ..variety
                });
            }
            varieties.extend((!is_shaped).then_some(probe));
        }
        shaped.sort_by_key(|variety| variety.reach);
        let mut refusal = None;
        while varieties.is_empty() && !shaped.is_empty() {
            let best = shaped.split_off(shaped.len().saturating_sub(MEASURED_SHAPES));
            for variety in self.workers.map(&best, measured)? {
                variety.map_or_else(|error| refusal = Some(error), |(variety, _)| varieties.push(variety));
            }
        }
        let highest = varieties.iter().map(|variety| variety.reach).max().unwrap_or(0);
        varieties.extend(shaped.into_iter().map(|variety| Variety { reach: variety.reach.min(highest), ..variety }));
        refusal
            .filter(|error| varieties.is_empty() && error.kind() == crate::base::error::ErrorKind::Input)
            .map_or(Ok(varieties), Err)
    }
}
