//! All the varieties that a section's mazes can be of, and the effort that each can reach.

use std::sync::Arc;

use super::{
    figures,
    variety::{Finish, LAST_RESORT, Variety, is_misfit},
};
use crate::{
    art::emoji::Emoji,
    base::{
        control::Control,
        error::{Error, Result},
        order::Order,
        pos::Pos,
        rng::Rng,
        workers::Workers,
    },
    book::{
        ages::Ages,
        section::{Outline, Section},
        typeset::{figure::FigureStyle, rule_card},
    },
    draw::{backends::pdf::MM, style::StyleKind},
    generate::{Algorithm, ends::Ends},
    grid::{floors::room_of_a_floor, kinds::GridKind, mask::Mask, notched::Cutouts, shape::Shape},
    raster::{field::Field, regions::regions},
    recipe::options::Options,
};

/// A grid, whether it is shaped, and its finish.
type Family = (GridKind, bool, Finish);

/// The mix of a section that is left open: how often each family is seen on illustrated pages for ages 3 to 5, for 6 to
/// 8 and for any older, and then on plain pages. Edged squares take over where smooth grids cannot reach.
#[rustfmt::skip]
const MIX: &[(Family, [u32; 4])] = {
    use {Finish::*, GridKind::*};
    &[
        ((Square, false, Trail),   [55, 45, 26, 0]),
        ((Fitted, true, Usual),    [45, 45, 36, 30]),
        ((Contour, true, Usual),   [0, 0, 0, 20]),
        ((Square, true, Edged),    [0, 30, 30, 46]),
        ((Circle, false, Usual),   [0, 7, 12, 20]),
        ((Square, false, Weave),   [0, 7, 12, 20]),
        ((Square, false, Usual),   [LAST_RESORT, LAST_RESORT, 3, 4]),
        ((Hex, false, Ribbon),     [0, 0, 0, 3]),
        ((Organic, false, Ribbon), [0, 0, 0, 3]),
        ((Hex, false, Usual),      [0, 0, 4, 5]),
        ((Triangle, false, Usual), [0, 0, 0, 4]),
        ((Octagon, false, Usual),  [0, 0, 0, 4]),
        ((Organic, false, Usual),  [0, 0, 0, 4]),
    ]
};
/// A story's shape is used if it covers this share of the room. A thinner or flatter one would leave the page empty.
const FILLS_THE_PAGE: f64 = 0.44;
/// It is stout if discs of this radius, as a share of its mean side, cover this share of it. Limbs hold no maze.
const STOUT: (f64, f64) = (0.13, 0.8);
/// In a smaller cell of a trail, a hazard is only a blot.
const LEAST_TRAIL_CELL: f64 = 9.0 * MM;
/// In a smaller cell, the letter of stairs or the number of a seam is hard to read.
const LEAST_SIGNED_CELL: f64 = 4.6 * MM;
/// Drawing a shape takes time, so a section picks from this many more than it has mazes to shape.
const SPARE_SHAPES: usize = 14;
/// Figures are round up to this level. Above it they need all of the page.
const LAST_ROUND_LEVEL: u32 = 8;
/// A shape reaches this share of the effort of as many cells in a rectangle.
const SHAPED_SHARE: f64 = 0.93;
/// With no plain variety, this many shaped ones are measured, to learn the highest level that fits.
const MEASURED_SHAPES: usize = 4;

pub(super) struct Catalogue<'a> {
    pub section: &'a Section,
    pub figure: &'a FigureStyle,
    /// Where stories lead, the shapes that they have.
    pub story_shapes: Option<&'a [Option<&'static Emoji>]>,
    /// The size of a maze's box.
    pub size: kurbo::Size,
    /// The least size of a square cell, for what is written in it.
    pub least_cell: f64,
    pub options: &'a Options,
    pub workers: &'a Workers,
    pub control: &'a Control,
}

/// An outline other than none.
struct Silhouetted {
    outline: Outline,
    mask: Arc<Mask>,
    figure: Option<usize>,
}

fn is_stout(mask: &Mask) -> Result<bool> {
    /// One point in so many each way is enough.
    const STEP: u32 = 5;
    let [width, height] = [mask.size().width, mask.size().height].map(|side| (side / STEP) as usize + 2);
    let inside = Field::from_fn(width, height, |(x, y)| mask.covers(Pos::new(x as u32 * STEP, y as u32 * STEP)))?;
    let body = regions(&inside)?.1.map(|_, place| place > 0)?;
    let area = body.count() as f64;
    Ok(body.opened((STOUT.0 * area.sqrt()) as u32)?.count() as f64 >= STOUT.1 * area)
}

impl Catalogue<'_> {
    fn has_bridges(&self) -> bool {
        self.section.weave.is_some_and(|percent| percent > 0)
    }

    /// The grids, each with whether it is shaped, its finish and its weight.
    fn families(&self) -> Result<Vec<(Family, u32)>> {
        let section = self.section;
        if self.has_bridges() && section.grids.iter().any(|&kind| kind != GridKind::Square) {
            return Err(Error::usage("bridges need a square grid")
                .hint("weave", "drop them")
                .hint("grid=square", "use one"));
        }
        let is_for_squares = self.has_bridges() || section.has_floors() && section.grids.is_empty();
        let kinds = if is_for_squares { &[GridKind::Square][..] } else { &section.grids };
        let column = match section.ages {
            _ if !section.is_illustrated => 3,
            Some(Ages::Preschool) => 0,
            Some(Ages::Primary) => 1,
            _ => 2,
        };
        let mut families: Vec<_> = match kinds {
            [] => {
                let rows = MIX.iter().filter(|(_, weights)| weights[column] > 0);
                rows.filter_map(|&(family, weights)| Some((self.adapted(family)?, weights[column]))).collect()
            }
            kinds => kinds
                .iter()
                .flat_map(|&kind| [false, true].map(|is_shaped| ((kind, is_shaped, Finish::Usual), 10)))
                .collect(),
        };
        let is_wanted = |is_shaped: bool| {
            section.outlines.is_empty() && !(is_shaped && section.has_floors())
                || section.outlines.iter().any(|outline| (*outline != Outline::None) == is_shaped)
        };
        families.retain(|&((kind, is_shaped, _), _)| is_wanted(is_shaped) && (!is_shaped || kind.takes_outline()));
        if families.is_empty() {
            return Err(Error::usage(
                "a circle or a surface takes no shape or mask; add another grid, or the shape 'none'",
            ));
        }
        Ok(families)
    }

    /// A family of the mix as the section's own choices leave it.
    fn adapted(&self, (kind, is_shaped, finish): Family) -> Option<Family> {
        let (section, style) = (self.section, self.figure.style.kind);
        let is_allowed = match finish {
            _ if style == Some(StyleKind::Trail) && section.outlines.is_empty() && finish != Finish::Trail => {
                return None;
            }
            Finish::Usual => true,
            Finish::Trail => {
                let has_any_mask = section.algorithms.iter().all(|algorithm| !algorithm.needs_plain_square());
                style.is_none_or(|own| own == StyleKind::Trail) && section.ends.is_none() && has_any_mask
            }
            Finish::Edged => style.is_none_or(|own| own == StyleKind::Walls) && section.ends.is_none(),
            Finish::Ribbon | Finish::Weave if !section.outlines.is_empty() || section.weave.is_some() => return None,
            Finish::Ribbon | Finish::Weave => return style.is_none().then_some((kind, is_shaped, finish)),
        };
        Some((kind, is_shaped, if is_allowed { finish } else { Finish::Usual }))
    }

    /// The user's outlines, or else those of the stories, or figures for grown-ups, or any shapes.
    fn shapes(&self, rng: &mut Rng) -> Result<Vec<Silhouetted>> {
        let (section, count) = (self.section, self.section.mazes() * 3 / 4 + SPARE_SHAPES);
        let own = |outline: Outline, mask: Mask, figure| Silhouetted { outline, mask: Arc::new(mask), figure };
        let mut outlines: Vec<_> =
            section.outlines.iter().filter(|&outline| *outline != Outline::None).cloned().collect();
        if let Some(shapes) = self.story_shapes {
            let mut shapes: Vec<_> = shapes.iter().flatten().copied().collect();
            shapes.order_by_key(|emoji| emoji.symbol);
            shapes.dedup();
            let masks = self.workers.map(&shapes, |emoji| {
                self.control.check()?;
                Mask::of_emoji(emoji).and_then(|mask| Ok(is_stout(&mask)?.then_some(mask)))
            })?;
            return Ok(masks.into_iter().flatten().map(|mask| own(Outline::Mask(mask.clone()), mask, None)).collect());
        } else if section.outlines.is_empty() && section.is_grown_up() {
            let (levels, tall) = (section.levels()?, self.size.height / self.size.width);
            let mut drawn = |number: usize| {
                let is_round = levels.last.level() <= LAST_ROUND_LEVEL
                    || levels.first.level() <= LAST_ROUND_LEVEL && (number / figures::KINDS).is_multiple_of(2);
                let mask = figures::figure(number, if is_round { 1.0 } else { tall.clamp(0.7, 1.3) }, rng)?;
                Ok(own(Outline::Mask(mask.clone()), mask, Some(number % figures::KINDS)))
            };
            return (0..count.clamp(2 * figures::KINDS, 6 * figures::KINDS)).map(&mut drawn).collect();
        } else if section.outlines.is_empty() {
            let mut shapes = Shape::ALL.to_vec();
            rng.shuffle(&mut shapes);
            outlines.extend(shapes.into_iter().take(count).map(Outline::Shape));
        }
        self.workers.map(&outlines, |outline| {
            self.control.check()?;
            let mask = match outline {
                Outline::Shape(shape) => Mask::outline_of(*shape)?,
                Outline::Mask(mask) => mask.extent().map(|_| mask.clone()).ok_or_else(Mask::nothing_inside)?,
                Outline::None => unreachable!("it was left out"),
            };
            Ok(own(outline.clone(), mask, None))
        })
    }

    /// The varieties that a name can be set in, from the best: a trail if the page is illustrated, and plain squares.
    pub fn round_a_name(&self, cutouts: &Cutouts) -> Vec<Variety> {
        let trail = self.adapted((GridKind::Square, false, Finish::Trail)).filter(|_| self.section.is_illustrated);
        let families = trail.into_iter().chain([(GridKind::Square, false, Finish::Usual)]);
        let named = |plain: Variety| {
            let cutouts = Cutouts { has_corners: plain.cutouts.has_corners, ..cutouts.clone() };
            Variety { cutouts, ends: Ends::Vertical, ..plain }
        };
        families.filter_map(|family| self.plain((family, 1)).into_iter().next()).map(named).collect()
    }

    /// The variety of a whole grid with walls.
    pub fn whole(&self, kind: GridKind) -> Option<Variety> {
        self.plain(((kind, false, Finish::Usual), 1)).into_iter().next()
    }

    /// The varieties for a puzzle, from the best. Only the user's own outlines are used, since a face would hide its tokens.
    pub fn for_puzzle(&self, is_on_squares: bool, rng: &mut Rng) -> Result<Vec<Variety>> {
        const USUAL: [GridKind; 3] = [GridKind::Square, GridKind::Hex, GridKind::Circle];
        if is_on_squares {
            return Ok(self.whole(GridKind::Square).into_iter().collect());
        }
        let (section, mut families) = (self.section, self.families()?);
        families.retain(|&((kind, is_shaped, finish), _)| match is_shaped {
            true => !section.outlines.is_empty() && finish == Finish::Usual,
            false => {
                matches!(finish, Finish::Trail | Finish::Usual) && (USUAL.contains(&kind) || !section.grids.is_empty())
            }
        });
        families.order_by_key(|&((kind, _, finish), _)| (finish != Finish::Trail, kind != GridKind::Square));
        let shapes = if section.outlines.is_empty() { Vec::new() } else { self.shapes(rng)? };
        let mut varieties = Vec::new();
        for family @ ((_, is_shaped, _), _) in families {
            let Some(plain) = self.plain(family).into_iter().next() else { continue };
            let shaped = |Silhouetted { outline, mask, .. }: &Silhouetted| Variety {
                outline: outline.clone(),
                emoji: outline.emoji(),
                mask: Some(mask.clone()),
                ..plain.clone()
            };
            varieties.extend(shapes.iter().filter(|_| is_shaped).map(shaped));
            varieties.extend((!is_shaped).then_some(plain));
        }
        Ok(varieties)
    }

    /// The varieties of a family without an outline, one for each place of the ends.
    fn plain(&self, ((kind, is_shaped, finish), weight): (Family, u32)) -> Vec<Variety> {
        let (section, has_pictures) = (self.section, self.figure.picture > 0.0 || finish == Finish::Edged);
        let (floors, mut ends) =
            (self.options.floors(), vec![if kind.is_surface() { Ends::Corners } else { Ends::Vertical }]);
        // Doors at the sides take room from the maze, and pictures there would take too much.
        ends.extend((!has_pictures && floors == 1).then_some(Ends::Far));
        // A round maze is at its largest, and best known, with its goal in the centre.
        ends.extend((kind.has_rings() && !has_pictures).then_some(Ends::Corners));
        // Most algorithms give short routes, and reach the highest levels only between the ends of the longest.
        ends.extend(
            (!section.algorithms.is_empty() && (finish == Finish::Usual || finish == Finish::Ribbon))
                .then_some(Ends::Longest),
        );
        let works = |algorithm: &Algorithm| !algorithm.needs_plain_square() || !is_shaped && kind == GridKind::Square;
        let algorithms: Vec<_> = section.algorithms.iter().copied().filter(works).collect();
        if algorithms.is_empty() != section.algorithms.is_empty() {
            return Vec::new();
        }
        let drawn = match finish {
            Finish::Trail => StyleKind::Trail,
            Finish::Weave if section.is_illustrated && section.ends.is_none() => StyleKind::Trail,
            Finish::Ribbon | Finish::Weave => StyleKind::Ribbon,
            _ if self.has_bridges() => StyleKind::Ribbon,
            _ => StyleKind::Walls,
        };
        let is_a_choice = drawn == StyleKind::Trail && self.figure.style.kind.is_none();
        let cell = self.figure.least_cell(kind, drawn).max(if is_a_choice { LEAST_TRAIL_CELL } else { 0.0 });
        let has_links = kind.is_surface() || floors > 1;
        let cell =
            cell.max(self.least_cell.max(if has_links { LEAST_SIGNED_CELL } else { 0.0 }) / kind.spec().narrowest);
        let size =
            self.size - kurbo::Size::new(0.0, if has_links { rule_card::height_of_line(self.size) } else { 0.0 });
        let variety = |ends: Ends| {
            let room = match drawn {
                StyleKind::Trail => self.figure.room_of_trail(cell, self.size),
                _ => {
                    self.figure.room(kind, Some(ends).filter(|&ends| !is_shaped || ends == Ends::Vertical), cell, size)
                }
            };
            let room =
                room_of_a_floor(room.max(kurbo::Size::ZERO) / cell, floors, is_shaped || kind.sized_by().is_some());
            let (room, algorithms) = (Variety::within(kind, room), algorithms.clone());
            Variety {
                kind,
                floors,
                outline: Outline::None,
                emoji: None,
                figure: None,
                mask: None,
                cutouts: Cutouts { has_corners: drawn == StyleKind::Trail, ..Cutouts::default() },
                is_optional: false,
                finish,
                drawn,
                ends,
                algorithms,
                weight,
                reach: 0,
                room,
                capacity: 0,
            }
        };
        let mut varieties: Vec<_> = section.ends.map_or(ends, |ends| vec![ends]).into_iter().map(variety).collect();
        if drawn == StyleKind::Trail {
            varieties.push(varieties[0].clone());
            varieties[1].cutouts.is_mirrored = true;
        }
        varieties
    }

    /// Plain varieties are measured. The reach of a shape is estimated from its area, since there are hundreds.
    pub fn varieties(&self, wanted: u64, rng: &mut Rng) -> Result<Vec<Variety>> {
        let families = self.families()?;
        let probes: Vec<_> = families
            .iter()
            .flat_map(|&family| self.plain(family).into_iter().map(move |variety| (variety, family.0.1)))
            .collect();
        if probes.is_empty() {
            return Err(self.section.algorithms[0].unsupported());
        }
        let measured = |variety: &Variety| match variety.measured(self.options, wanted, self.control) {
            Err(error) if is_misfit(&error) => Ok(Err(error)),
            measured => measured.map(Ok),
        };
        let shapes =
            if families.iter().any(|((_, is_shaped, _), _)| *is_shaped) { self.shapes(rng)? } else { Vec::new() };
        let (mut varieties, mut shaped) = (Vec::new(), Vec::new());
        for (probe, (_, is_shaped)) in self.workers.map(&probes, |probe| measured(&probe.0))?.into_iter().zip(&probes) {
            let Ok((probe, effort_of_a_cell)) = probe else { continue };
            for Silhouetted { outline, mask, figure } in shapes.iter().filter(|_| *is_shaped) {
                let variety = Variety {
                    outline: outline.clone(),
                    emoji: outline.emoji(),
                    figure: *figure,
                    mask: Some(mask.clone()),
                    is_optional: self.section.outlines.is_empty(),
                    ..probe.clone()
                };
                if self.story_shapes.is_some() && variety.area() < FILLS_THE_PAGE * probe.area() {
                    continue;
                }
                let capacity = probe.capacity as f64 * variety.area() / probe.area();
                shaped.push(Variety {
                    capacity: capacity as u64,
                    reach: (capacity * effort_of_a_cell * SHAPED_SHARE) as u64,
                    ..variety
                });
            }
            varieties.extend((!is_shaped).then_some(probe));
        }
        shaped.order_by_key(|variety| variety.reach);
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
