//! One look at a picture: each proposal is put before the judge, and the best is kept.

use super::{
    inspection::Inspection,
    judge::{
        Finding, Judge, Objection, Vouching,
        claim::{ClaimKind, FloorClaim},
    },
    pixels::{Rgb, pixel_at, resampled},
    proposal::{MazeProposal, ProposedEnds, WallShade},
    refusal,
};
use crate::{
    base::error::{Error, ErrorKind, Result},
    raster::{field::Field, subpixel::Point},
};

/// A hearing ends when readers have gone through so many pixels, which is a few seconds. The likeliest come first.
const MOST_EFFORT: usize = 20_000_000;

/// How far a proposal gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    NoMaze,
    Fragment,
    /// A whole maze, but not the one that the given ends are in.
    Elsewhere,
    /// A whole maze, without a route that holds.
    Unsolved,
    /// A whole maze whose ends do not show. With less ink they would be made up, so no more of its shade is heard.
    Endless,
    Answered,
}

/// A proposal that is a whole maze.
pub(super) struct Heard {
    pub proposal: MazeProposal,
    pub judge: Judge,
    /// The line of its route. An answer without one is that there is none.
    pub line: Option<Vec<Point>>,
    pub may_lack_a_route: bool,
}

pub(super) struct Hearing<'a> {
    pub inspection: &'a Inspection<'a>,
    pub picture: &'a Field<Rgb>,
    /// The shade of the walls of the first whole maze. What are its walls are no floor to any later reading.
    pub shade: Option<WallShade>,
    pub standing: Standing,
    pub best: Option<Heard>,
    /// Why that is no answer.
    pub refusal: Error,
    /// Where routes were found to cross lines.
    pub doubted: Vec<Point>,
    /// Whether an earlier look has given an answer.
    pub is_second_opinion: bool,
    effort: usize,
}

impl<'a> Hearing<'a> {
    pub fn new(
        inspection: &'a Inspection<'a>,
        picture: &'a Field<Rgb>,
        shade: Option<WallShade>,
        doubted: Vec<Point>,
    ) -> Self {
        Self {
            inspection,
            picture,
            shade,
            standing: Standing::NoMaze,
            best: None,
            refusal: refusal::no_maze(),
            doubted,
            is_second_opinion: false,
            effort: 0,
        }
    }

    /// Counts the pixels that a reader has gone through for one figure.
    pub fn spend(&mut self, pixels: usize) {
        self.effort += pixels;
    }

    /// Goes back to having heard of no maze, with the `shade` that was settled then.
    pub fn forget(&mut self, shade: Option<WallShade>) {
        (self.shade, self.standing, self.best, self.refusal) = (shade, Standing::NoMaze, None, refusal::no_maze());
    }

    pub fn is_over(&self) -> bool {
        self.standing >= Standing::Endless && self.shade.is_some() || self.effort > MOST_EFFORT
    }

    /// Whether a reading with such walls would still be heard.
    pub fn is_open_to(&self, shade: WallShade) -> bool {
        let is_endless = self.standing == Standing::Endless
            && self
                .best
                .as_ref()
                .is_some_and(|best| best.proposal.shade == shade && best.proposal.kind != ClaimKind::Tiles);
        !self.is_over() && !is_endless && self.shade.is_none_or(|own| own == shade)
    }

    pub fn offer(&mut self, proposal: MazeProposal, claim: FloorClaim) -> Result<Standing> {
        self.inspection.control.check()?;
        let (judge, ends) = (Judge::new(self.picture, claim)?, proposal.ends(self.inspection));
        let vouching = ends.as_ref().map_or(Vouching::None, |ends| ends.vouching(proposal.is_clean));
        let finding = judge.of_maze(vouching)?;
        let may_lack_a_route = proposal.is_clean
            && match proposal.kind {
                ClaimKind::Tiles => true,
                // The way may lead through a row of cells that was missed.
                ClaimKind::Cells => judge.claim().may_be_framed(),
                ClaimKind::Free => false,
            }
            && (finding.is_plainly_parted || judge.claim().corridor == 1.0);
        let mut heard = Heard { proposal, judge, line: None, may_lack_a_route };
        let (standing, refusal) = match finding.objection {
            Some(Objection::Fragment) => (Standing::Fragment, Some(self.objected(Objection::Fragment))),
            Some(objection) => (Standing::NoMaze, Some(Error::input(objection.to_string()))),
            None => self.of_route(&mut heard, ends, &finding)?,
        };
        self.inspection.onlooker.show(|| {
            let reason = refusal.as_ref().map_or("the route holds", |refusal| refusal.message().text());
            Ok((format!("{}: {reason}. {}", heard.proposal.name, finding.measures), self.drawn(&heard)?))
        })?;

        let settles_the_shade = match (heard.proposal.kind, standing) {
            (_, Standing::Answered) => true,
            (ClaimKind::Tiles, Standing::Endless) => finding.has_corridors || heard.proposal.is_exact,
            // Tiles may be an open field, in which either tone could be the floor.
            (ClaimKind::Tiles, _) => false,
            (_, standing) => standing >= Standing::Unsolved && finding.is_main_thing,
        };
        if settles_the_shade {
            self.shade = Some(heard.proposal.shade);
        }
        if standing == Standing::Endless && self.standing == Standing::Unsolved {
            // The ends did show with more ink, so that reading tells more.
            return Ok(standing);
        } else if standing > self.standing {
            (self.standing, self.best) = (standing, (standing >= Standing::Unsolved).then_some(heard));
            self.refusal = refusal.unwrap_or_else(refusal::unstable);
        }
        Ok(standing)
    }

    fn objected(&self, objection: Objection) -> Error {
        refusal::objected(objection, self.inspection.zoom)
    }

    fn of_route(
        &mut self,
        heard: &mut Heard,
        ends: Result<ProposedEnds>,
        finding: &Finding,
    ) -> Result<(Standing, Option<Error>)> {
        let (proposal, inspection) = (&heard.proposal, self.inspection);
        let ends = match ends {
            Err(error) if error.kind() == ErrorKind::Usage => return Ok((Standing::Elsewhere, Some(error))),
            ends => ends?,
        };
        for point in inspection.given_points().into_iter().flatten() {
            if heard.judge.misses(point)? {
                return Ok((Standing::Fragment, Some(self.objected(Objection::Fragment))));
            }
        }
        if !finding.has_corridors && ends.vouching(proposal.is_clean) == Vouching::None {
            // A map of rooms can be converted, but only its marks or the user can say that it is to be solved.
            return Ok((Standing::Endless, Some(refusal::no_maze())));
        } else if ends.shown() != [true; 2] {
            let error = refusal::no_ends(ends.shown(), proposal.signs.iter().filter(|sign| sign.is_drawn()).count());
            return Ok((if finding.is_complete { Standing::Endless } else { Standing::Unsolved }, Some(error)));
        }
        heard.line = match proposal.line(&ends, inspection) {
            // Ends that were cells of an earlier reading are not the user's mistake.
            Err(error) if self.is_second_opinion && error.kind() == ErrorKind::Usage => {
                return Ok((Standing::Elsewhere, Some(error)));
            }
            line => line?,
        };
        Ok(match &heard.line {
            None if heard.may_lack_a_route => (Standing::Answered, None),
            None => (Standing::Unsolved, Some(refusal::cut_off())),
            Some(line) => match heard.judge.of_route(line, inspection.has_given_ends(), &self.doubted)? {
                None => (Standing::Answered, None),
                Some(objection) => {
                    if let Objection::CrossesInk(place) = objection {
                        self.doubted.push(place);
                    }
                    (Standing::Unsolved, Some(self.objected(objection)))
                }
            },
        })
    }

    /// The picture with the floor in yellow, the doors and marks in blue, and the route in red.
    fn drawn(&self, Heard { proposal, judge, line, .. }: &Heard) -> Result<Field<Rgb>> {
        let FloorClaim { floor, step, corridor, .. } = judge.claim();
        let picture = resampled(self.picture, *step, 1.0)?;
        let mut drawn = picture.map(|i, [red, green, blue]| match floor.get(picture.pixel(i)) {
            Some(true) => [red / 2 + 127, green / 2 + 110, blue / 3],
            _ => [red, green, blue],
        })?;
        let mut dot = |(x, y): Point, radius: f64, color: Rgb| {
            let corner = |way: f64| pixel_at((x / step + way, y / step + way));
            drawn.within(corner(-radius), corner(radius)).for_each(|pixel| drawn[pixel] = color);
        };
        line.iter().flatten().for_each(|&point| dot(point, corridor / 6.0, [255, 0, 0]));
        proposal.signs.iter().for_each(|sign| dot(sign.point, corridor / 3.0, [0, 0, 255]));
        Ok(drawn)
    }
}
