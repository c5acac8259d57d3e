//! The readers of walls that are drawn: flatten the light, take the ink, find the figures, and read each as cells
//! and then as corridors.

use super::{
    breaks,
    find::{Gathering, InkFigure, InkSheet, Walls},
    fit::{Fit, rings::rings, slanted::slanted, straight::straight},
    flatten::{Contrast, Polarity, wide_reach},
    follow,
    ink::{Ink, InkColors, InkCut},
    outline,
    pen::WallPen,
    rectify::Rectified,
    ribbons,
    scene::{FoundMaze, Patches},
    survey::{Survey, Surveyor, first_step},
    tolerances::{MINOR, MOST_OBLONG, ONE_COLOUR, RIVALS},
    tones::Tones,
    traces::traces,
    view::PictureView,
};
use crate::{
    base::{error::Result, hint::Message, order::Order},
    model::draft::Found,
    raster::field::Field,
    vision::{
        hearing::{Hearing, Standing},
        judge::claim::FloorClaim,
        locate::FARTHEST,
        pixels::{Rgb, is_near, luma, pixel_at, quantile, resampled, sample, whole},
        proposal::MazeProposal,
    },
};

/// A route that keeps clear of more ink is safer, so less is taken only when that gives no answer.
const INKS: [(InkColors, InkCut); 6] = [
    (InkColors::Likely, InkCut::Faint),
    (InkColors::Likely, InkCut::Low),
    (InkColors::All, InkCut::Faint),
    (InkColors::Own, InkCut::Faint),
    (InkColors::Likely, InkCut::Half),
    (InkColors::Own, InkCut::Heavy),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum WallKind {
    Thin,
    Solid,
    Broken,
}

/// For a drawing whose cells are coloured in, some darker than the walls and some lighter.
pub(super) fn on_colored_cells(view: &PictureView, hearing: &mut Hearing<'_>) -> Result<()> {
    match (view.is_drawing && view.wall.is_none()).then(|| Tones::coloured_in(hearing.picture)).flatten() {
        Some(tones) => read(view, hearing, &[Polarity::Exactly(tones)], WallKind::Thin),
        None => Ok(()),
    }
}

/// For walls that are narrow beside the picture, under any light and on any floor.
pub(super) fn thin_walls(view: &PictureView, hearing: &mut Hearing<'_>) -> Result<()> {
    read(view, hearing, &polarities(view, hearing)?, WallKind::Thin)
}

/// For walls of any width under even light, such as the dark ground between light paths.
pub(super) fn solid_walls(view: &PictureView, hearing: &mut Hearing<'_>) -> Result<()> {
    read(view, hearing, &polarities(view, hearing)?, WallKind::Solid)
}

/// For thin walls whose strokes do not meet.
pub(super) fn broken_walls(view: &PictureView, hearing: &mut Hearing<'_>) -> Result<()> {
    let (shade, is_first_maze) = (hearing.shade, hearing.standing == Standing::NoMaze);
    read(view, hearing, &polarities(view, hearing)?[..1], WallKind::Broken)?;
    // Mending makes corridors of many a texture, so only a route or the user's ends say that those are a maze.
    if is_first_maze && hearing.standing < Standing::Endless && !hearing.inspection.has_given_ends() {
        hearing.forget(shade);
    }
    Ok(())
}

fn polarities(view: &PictureView, hearing: &Hearing<'_>) -> Result<Vec<Polarity>> {
    let picture = hearing.picture;
    Ok(match view.wall {
        Some(wall) => {
            let lumas = &mut sample(picture).map(luma).collect::<Vec<_>>();
            let middle = quantile(lumas, 0.05).zip(quantile(lumas, 0.95)).map(|(low, high)| low.midpoint(high));
            vec![if Some(luma(wall)) > middle { Polarity::Light } else { Polarity::Dark }]
        }
        None if hearing.shade.is_some() => vec![Polarity::Dark, Polarity::Light],
        None => Polarity::in_order(&*resampled(picture, first_step(picture, false) as f64, 1.0)?).into(),
    })
}

fn read(view: &PictureView, hearing: &mut Hearing<'_>, polarities: &[Polarity], kind: WallKind) -> Result<()> {
    let (is_solid, is_broken) = (kind == WallKind::Solid, kind == WallKind::Broken);
    let reach = if is_solid { |photo: &Field<Rgb>| photo.width.max(photo.height) } else { wide_reach };
    for &polarity in polarities {
        if !hearing.is_open_to(polarity.shade()) {
            continue;
        }
        let surveyor = Surveyor { picture: hearing.picture, view, polarity, reach, mends_breaks: is_broken };
        let Some(survey) = surveyor.survey(hearing.inspection.control)? else { continue };
        // Each reader leaves to the other what is plainly its kind.
        let thickness = survey.gauge.stroke / survey.gauge.corridor;
        if is_solid && thickness < 1.0 / MOST_OBLONG || !is_solid && thickness > MOST_OBLONG {
            continue;
        }
        let contrast =
            Contrast::of(&survey.photo, polarity, if is_solid { reach(&survey.photo) } else { survey.gauge.reach() })?;
        let Some(pen) = WallPen::measure(&contrast.parts, survey.area, survey.tint) else { continue };
        let patches = Patches::of(&survey, pen)?;
        let (is_named, mut tried) = (view.wall.is_some() || matches!(polarity, Polarity::Exactly(_)), Vec::new());
        for (colors, cut) in INKS {
            let is_of_use = colors == InkColors::Own || !is_named && kind == WallKind::Thin;
            // These can mend a maze, but make none where nothing at all was found.
            let is_fine_tuning = matches!(cut, InkCut::Low | InkCut::Heavy)
                || colors == InkColors::Own
                    && !is_named
                    && kind == WallKind::Thin
                    && !hearing.inspection.has_given_ends();
            if !is_of_use
                || !hearing.is_open_to(polarity.shade())
                || is_fine_tuning && hearing.standing == Standing::NoMaze
            {
                continue;
            }
            let mut ink = Ink::of(&contrast, pen, survey.gauge, (colors, cut), view.is_drawing)?;
            if is_broken {
                breaks::mend(&mut ink.lines)?;
            }
            if tried.contains(&ink.lines.values) {
                continue;
            }
            tried.push(ink.lines.values.clone());
            hearing.spend(ink.lines.values.len());
            let name = format!("{:?}, {kind:?} walls, {colors:?} colours, {cut:?} lines", polarity.shade());
            let mut reader =
                LineReader { view, survey: &survey, patches: &patches, name, deferred: Vec::new(), hearing };
            let is_cut = ink.is_cut_by_the_edges(survey.gauge);
            if is_cut {
                reader.sheet(&ink.walled_in(survey.gauge))?;
            }
            if !is_cut || reader.hearing.standing < Standing::Unsolved {
                reader.sheet(&ink)?;
            }
        }
    }
    Ok(())
}

struct LineReader<'a, 'b> {
    view: &'a PictureView,
    survey: &'a Survey<'a>,
    patches: &'a Patches,
    name: String,
    /// Proposals whose ends do not show. Another way of reading the same ink may find them.
    deferred: Vec<(MazeProposal, FloorClaim)>,
    hearing: &'a mut Hearing<'b>,
}

impl LineReader<'_, '_> {
    /// Reads the figure that holds the user's ends, or else the largest that is a maze.
    fn sheet(&mut self, ink: &Ink) -> Result<Standing> {
        let (inspection, survey) = (self.hearing.inspection, self.survey);
        let sheet = InkSheet::of(&ink.lines, &ink.cliffs)?;
        inspection.onlooker.show(|| {
            let shade = |i: usize, is_line: bool| {
                if is_line { [0; 3] } else { [255, 255 - ink.strength[i] / 2, if ink.cliffs[i] { 128 } else { 255 }] }
            };
            Ok((
                format!("{}: the ink at 1 in {:.2} pixels, {:.1?}", self.name, survey.step, survey.gauge),
                ink.lines.map(shade)?,
            ))
        })?;
        let (scale, reach) = (inspection.zoom / survey.step, FARTHEST * survey.gauge.corridor);
        let gap = |figure: &InkFigure| {
            let ends = inspection.given_points().into_iter().flatten();
            ends.map(|(x, y)| figure.hull.gap_to((x / survey.step, y / survey.step))).fold(0.0, f64::max)
        };
        let (mut best, mut tried) = (Standing::NoMaze, Vec::new());
        for gathering in [Gathering::Tight, Gathering::Loose] {
            let mut figures = sheet.figures(gathering);
            figures.order_by(|a, b| gap(a).min(reach).total_cmp(&gap(b).min(reach)));
            for (rank, figure) in figures.iter().enumerate().take(RIVALS) {
                inspection.control.check()?;
                // Away from the given ends a maze is of no use, but to say so.
                if tried.contains(&figure.edge) || gap(figure) > reach && rank > 0 {
                    continue;
                }
                tried.push(figure.edge);
                let Some(walls) = sheet.walls(figure)? else { continue };
                if self.has_ends_in(&walls) {
                    continue;
                }
                let mut scene = FoundMaze::new(inspection, self.view, survey, (self.patches, ink), walls)?;
                scene.name = format!("{}, {gathering:?} figure {}", self.name, rank + 1);
                if !inspection.has_given_ends() && self.has_another(&sheet, figure, &figures[rank + 1..])? {
                    let (x, y) = figure.hull.centre();
                    let note =
                        format!("of several mazes the largest is meant, round {:.0},{:.0}px", x / scale, y / scale);
                    scene.notes.push(Message::new(note).hint("start-pixel", "give a pixel in another"));
                }
                let mut standing = self.figure(&scene)?;
                for (proposal, claim) in std::mem::take(&mut self.deferred).into_iter().take(RIVALS + 1) {
                    if standing < Standing::Elsewhere {
                        standing = standing.max(self.hearing.offer(proposal, claim)?);
                    }
                }
                self.hearing.spend(ink.lines.values.len());
                best = best.max(standing);
                if best >= Standing::Unsolved || self.is_done() {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// Whether both of the user's ends are on thick walls, and on no marks. Then those are rather the corridors.
    fn has_ends_in(&self, walls: &Walls) -> bool {
        let (inspection, photo) = (self.hearing.inspection, &*self.survey.photo);
        let pixels = inspection.given_points().map(|point| {
            let pixel = point.map(|(x, y)| pixel_at((x / self.survey.step, y / self.survey.step)));
            pixel.filter(|&pixel| walls.mask.get(pixel) == Some(true))
        });
        let [Some(start), Some(goal)] = pixels else { return false };
        2.0 * walls.gauge.stroke >= walls.gauge.corridor && is_near(photo[start], photo[goal], ONE_COLOUR)
    }

    fn is_done(&self) -> bool {
        !self.hearing.is_open_to(self.survey.polarity.shade())
    }

    fn has_another(&self, sheet: &InkSheet, figure: &InkFigure, others: &[InkFigure]) -> Result<bool> {
        for other in others {
            let ((low, high), last) = (other.hull.bounds(), whole(&self.survey.photo).1);
            let is_whole = self.view.is_drawing || low.0 > 0 && low.1 > 0 && high.0 < last.0 && high.1 < last.1;
            let is_rival = other.edge >= MINOR * figure.edge && figure.hull.gap_to(other.hull.centre()) > 0.0;
            if is_whole
                && is_rival
                && let Some(walls) = sheet.walls(other)?
            {
                let (air, margin) = (outline::air(&walls)?, follow::MARGINS[1]);
                if !follow::corridors(&walls, &air, &walls.mask, margin)?.is_empty() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn figure(&mut self, scene: &FoundMaze<'_>) -> Result<Standing> {
        let (walls, mut best) = (&scene.walls, Standing::NoMaze);
        if let Some(fit) = straight(walls)? {
            best = self.fitted(scene, &fit)?;
        }
        if !self.is_done()
            && self.deferred.is_empty()
            && let Some((fit, drawn)) = ribbons::read(walls)?
        {
            best = best.max(self.offer(scene.as_cells(&fit, drawn)?)?);
        }
        if matches!(self.survey.polarity, Polarity::Exactly(_)) && self.view.earlier.is_none() || self.is_done() {
            return Ok(best);
        }

        let traces = traces(walls);
        let strokes = &mut traces.iter().map(|trace| trace.stroke).collect::<Vec<_>>();
        let stroke = quantile(strokes, 0.5).unwrap_or(walls.gauge.stroke);
        let fit = Rectified::of(walls, &traces).and_then(|rectified| slanted(walls, &rectified, stroke));
        // Ends that are no cells of it are pixels, as they are for any maze without an upright lattice.
        let holds_ends = |fit: &Fit| scene.inspection.given.iter().flatten().all(|&end| fit.grid.contains(end));
        if let Some(fit) = fit.or_else(|| rings(walls, &traces, stroke)).filter(holds_ends) {
            best = best.max(self.fitted(scene, &fit)?);
        }
        if !self.is_done() {
            best = best.max(self.followed(scene)?);
        }
        Ok(best)
    }

    fn fitted(&mut self, scene: &FoundMaze<'_>, fit: &Fit) -> Result<Standing> {
        scene.walls_on(fit)?.map_or(Ok(Standing::NoMaze), |drawn| self.offer(scene.as_cells(fit, drawn)?))
    }

    fn followed(&mut self, scene: &FoundMaze<'_>) -> Result<Standing> {
        let (air, mut best) = (outline::air(&scene.walls)?, Standing::NoMaze);
        for margin in follow::MARGINS.map(|(margin, share)| (margin * self.view.caution, share)) {
            for corridors in follow::corridors(&scene.walls, &air, &scene.blocked, margin)? {
                best = best.max(self.offer(scene.as_pixels(corridors, &air)?)?);
                if self.is_done() {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    fn offer(&mut self, (proposal, claim): (MazeProposal, FloorClaim)) -> Result<Standing> {
        let inspection = self.hearing.inspection;
        let can_wait = inspection.needs_ends || matches!(proposal.found, Found::Map(_));
        if can_wait && proposal.ends(inspection).is_ok_and(|ends| ends.shown() != [true; 2]) {
            self.deferred.push((proposal, claim));
            return Ok(Standing::NoMaze);
        }
        self.hearing.offer(proposal, claim)
    }
}
