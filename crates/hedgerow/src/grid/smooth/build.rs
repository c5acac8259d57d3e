//! Cutting an outline into cells, and mending them until all are roomy and connected.

use super::{
    borders::Network,
    doors::doorways,
    floor::{Footing, ground},
    labels::{LIMB, OUTSIDE, Pieces},
    lattice,
    obstacles::{Obstacle, Obstacles, Owner},
    patchwork::{Cutting, PatchSurvey, Patchwork},
    rim::Rim,
    seeds,
    silhouette::Silhouette,
    vector::{PIXELS, Vector, hundredths},
    ways::{self, Hub},
};
use crate::{
    base::{error::Result, pos::Size, union_find::DisjointSets},
    raster::field::Field,
};

/// A cell needs this many pixels, and a hub with this clearance.
const LEAST_AREA: i64 = PIXELS * PIXELS * 45 / 100;
const LEAST_HUB: i64 = hundredths(30);
/// The rounds in which cells that no way reaches are merged with a neighbour. After that they are left out.
const MENDINGS: usize = 4;
/// After this many a narrow way will do for any cell.
const STRICT_MENDINGS: usize = 1;
/// The least distance between seeds. It gives cells along a band a length of 1.4, and organic ones
/// an area of 1.25, with which most of their sides are wide enough to open.
const SEEDS_IN_BANDS: i64 = hundredths(108);
const SEEDS_AT_LARGE: i64 = hundredths(92);

/// The cells of an outline, or of a rounded rectangle. `None` when none fit, or too few have a door.
pub(crate) fn build(cut: Cutting, size: Size, silhouette: Option<Silhouette>) -> Result<Option<Patchwork>> {
    let rim = Rim::new(silhouette.as_ref().unwrap_or(&Silhouette::rounded_rectangle(size)), size)?;
    let outline =
        || Obstacles::new(rim.extent, rim.lines().enumerate().map(|(i, line)| Obstacle { line, owner: Owner::Rim(i) }));
    let (mut marks, depths) = first_marks(cut, &rim, &outline()?)?;
    let (area, mut mendings) = (marks.values.iter().filter(|&&mark| mark != OUTSIDE).count(), 0);
    let usual = ways::usual(cut == Cutting::Squares);
    loop {
        let (labels, mut obstacles) = (Pieces::new(&marks)?, outline()?);
        let network = Network::new(&labels, &rim, &obstacles, depths.as_ref());
        let cells: Vec<_> = (0..labels.regions.len()).filter(|&region| labels.is_cell(region)).collect();
        let mut mender = Mender {
            labels: &labels,
            network: &network,
            merged: DisjointSets::new(labels.regions.len())?,
            lost: Vec::new(),
        };
        let mut hubs = vec![Hub::default(); labels.regions.len()];

        let mut small: Vec<_> = cells.iter().copied().filter(|&cell| labels.regions[cell].area < LEAST_AREA).collect();
        if small.is_empty() {
            for (number, border) in network.borders.iter().enumerate().filter(|(_, border)| !border.is_rim) {
                border.lines().for_each(|line| obstacles.add(Obstacle { line, owner: Owner::Border(number) }));
            }
            network.tethers.iter().for_each(|&line| obstacles.add(Obstacle { line, owner: Owner::Border(usize::MAX) }));
            cells.iter().for_each(|&cell| hubs[cell] = ways::hub(&labels, cell, &obstacles));
            small.extend(cells.iter().filter(|&&cell| hubs[cell].clearance < LEAST_HUB));
        }
        if small.is_empty() {
            let (ways, mut parts) =
                ways::choose(usual, mendings >= STRICT_MENDINGS, &labels, &network, &hubs, &obstacles)?;
            let mut sizes = vec![0; hubs.len()];
            cells.iter().for_each(|&cell| sizes[parts.root(cell)] += 1);
            let main = (0..sizes.len()).max_by_key(|&part| sizes[part]).unwrap_or(0);
            let strays: Vec<_> = cells.iter().copied().filter(|&cell| parts.root(cell) != main).collect();
            if strays.is_empty() {
                let doorways = doorways(usual, &labels, &network, &rim, &hubs, &obstacles);
                if doorways.iter().flatten().count() < cells.len().clamp(1, 2) {
                    return Ok(None);
                }
                let covered = cells.iter().map(|&cell| labels.regions[cell].area).sum::<i64>() * 100 / area as i64;
                let survey = PatchSurvey { cells, hubs, network, ways, doorways, rim, covered };
                return Ok(Some(Patchwork::new(cut, size, silhouette, survey)));
            }
            mendings += 1;
            if mendings > MENDINGS || !mender.join_parts(&mut parts, main) {
                mender.lost = strays;
            }
        } else {
            mender.absorb(&small);
        }
        marks = mender.marks()?;
    }
}

/// A mark for each pixel, and for bands how deep it lies.
fn first_marks(cut: Cutting, rim: &Rim, outline: &Obstacles) -> Result<(Field<u32>, Option<Field<u32>>)> {
    let ground = ground(rim)?;
    let (cells, depths) = match cut {
        Cutting::Squares => (lattice::squares(rim, outline, &ground)?, None),
        Cutting::Bands => {
            let depths = seeds::depths(&ground)?;
            let (bands, width) = seeds::bands(&depths)?;
            let is_midway =
                |i: usize| (i64::from(depths[i]) - i64::from(bands[i]) * width - width / 2).abs() < width / 6;
            (seeds::cells(&bands, SEEDS_IN_BANDS, is_midway)?, Some(depths))
        }
        Cutting::Blobs => {
            let band = ground.map(|_, ground| if ground == Footing::Floor { 0 } else { seeds::NO_BAND })?;
            (seeds::cells(&band, SEEDS_AT_LARGE, |_| true)?, None)
        }
    };
    let marks = ground.map(|i, ground| match ground {
        Footing::Outside => OUTSIDE,
        Footing::Limb => LIMB,
        Footing::Floor => cells[i].min(LIMB - 1),
    })?;
    Ok((marks, depths))
}

/// The changes of one round. Each merges cells or loses some, so the rounds come to an end.
struct Mender<'a> {
    labels: &'a Pieces,
    network: &'a Network,
    merged: DisjointSets,
    lost: Vec<usize>,
}

impl Mender<'_> {
    /// Each border between two cells, from both sides: a cell, the one beyond, and the width.
    fn sides(&self) -> impl Iterator<Item = (usize, usize, i64)> + use<'_> {
        let inner =
            self.network.borders.iter().filter(|border| border.regions.iter().all(|&cell| self.labels.is_cell(cell)));
        inner.flat_map(|border| {
            let ([one, other], [from, to]): ([usize; 2], [Vector; 2]) = (border.regions, border.chord());
            [(one, other, (to - from).length()), (other, one, (to - from).length())]
        })
    }

    /// Merges each of `cells` across its widest border, or loses it if it has none.
    fn absorb(&mut self, cells: &[usize]) {
        let mut widest = vec![None; self.labels.regions.len()];
        self.sides().for_each(|(cell, beyond, width)| widest[cell] = widest[cell].max(Some((width, beyond))));
        for &cell in cells {
            match widest[cell] {
                Some((_, beyond)) => _ = self.merged.join(cell, beyond),
                None => self.lost.push(cell),
            }
        }
    }

    /// Merges across the widest border out of each part but the main one, and tells whether there was any.
    fn join_parts(&mut self, parts: &mut DisjointSets, main: usize) -> bool {
        let mut widest = vec![None; self.labels.regions.len()];
        for (cell, beyond, width) in self.sides().filter(|side| side.2 > LEAST_HUB) {
            let part = parts.root(cell);
            if part != main && part != parts.root(beyond) {
                widest[part] = widest[part].max(Some((width, cell, beyond)));
            }
        }
        widest.into_iter().flatten().filter(|&(_, cell, beyond)| self.merged.join(cell, beyond)).count() > 0
    }

    fn marks(mut self) -> Result<Field<u32>> {
        let mark = |(region, &mark): (usize, &u32)| if mark < LIMB { self.merged.root(region) as u32 } else { mark };
        let mut marks: Vec<_> = self.labels.marks.iter().enumerate().map(mark).collect();
        self.lost.iter().for_each(|&cell| marks[cell] = LIMB);
        self.labels.places.map(|_, region| marks[region as usize])
    }
}
