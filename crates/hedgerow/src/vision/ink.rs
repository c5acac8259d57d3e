//! Which colour is the paper and which the ink of the walls, and how much ink each pixel holds.

use super::plane::{Plane, Rgb, is_near, luma, on_axis};
use crate::base::error::Result;

/// A colour this far from every mix of paper and ink is something else: a mark or an old route.
const OFF_AXIS: f32 = 60.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Inks {
    pub paper: Rgb,
    pub wall: Rgb,
    /// Whether only the wall's own colour is ink, and no tint of it.
    pub is_strict: bool,
}

impl Inks {
    pub fn new(paper: Rgb, wall: Rgb) -> Self {
        Self { paper, wall, is_strict: false }
    }

    /// The colour of the margin, and of what is met first on the way in from it. This finds the
    /// walls of a drawing whose cells are coloured in.
    pub fn of_outline(photo: &Plane<Rgb>) -> Option<Self> {
        let paper = photo[(0, 0)];
        let mut met = Vec::new();
        for (axis, length, breadth) in [(0, photo.width, photo.height), (1, photo.height, photo.width)] {
            for across in (0..breadth).step_by(breadth / 200 + 1) {
                met.extend((0..length).map(|along| photo[on_axis(axis, along, across)]).find(|&color| color != paper));
            }
        }
        met.sort_unstable();
        let commonest = met.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?;
        let wall = Some(commonest[0]).filter(|&wall| commonest.len() * 3 > met.len() && !is_near(wall, paper, 60))?;
        Some(Self { paper, wall, is_strict: true })
    }

    pub fn is_like(self, other: Self) -> bool {
        is_near(self.paper, other.paper, 12) && is_near(self.wall, other.wall, 30)
    }

    /// How far `color` lies from paper towards wall, from 0 to 1; `None` for any other colour.
    pub fn mix(self, color: Rgb) -> Option<f32> {
        if self.is_strict {
            return is_near(color, self.wall, 40).then_some(1.0);
        }
        let from_paper = |color: Rgb| [0, 1, 2].map(|i| f32::from(color[i]) - f32::from(self.paper[i]));
        let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let (axis, offset) = (from_paper(self.wall), from_paper(color));
        let share = dot(axis, offset) / dot(axis, axis).max(1.0);
        (dot(offset, offset) - share * dot(axis, offset) < OFF_AXIS * OFF_AXIS).then_some(share.clamp(0.0, 1.0))
    }

    /// The ink in each pixel, from 0 to 255.
    pub fn density(self, photo: &Plane<Rgb>) -> Result<Plane<u8>> {
        let mut last = (self.paper, 0);
        photo.map(|color| {
            if color != last.0 {
                last = (color, (self.mix(color).unwrap_or(0.0) * 255.0) as u8);
            }
            last.1
        })
    }
}

/// The main colours of a picture, each with its share of the pixels, commonest first.
pub(super) struct Colors(Vec<(Rgb, f64)>);

impl Colors {
    pub fn of(photo: &Plane<Rgb>) -> Self {
        let mut bins = vec![[0u64; 4]; 4096];
        for color in photo.sample() {
            let bin = &mut bins[color.iter().fold(0, |index, &part| index << 4 | usize::from(part >> 4))];
            (0..3).for_each(|i| bin[i] += u64::from(color[i]));
            bin[3] += 1;
        }
        bins.sort_by_key(|bin| std::cmp::Reverse(bin[3]));
        let total = bins.iter().map(|bin| bin[3]).sum::<u64>() as f64;
        let mut colors: Vec<(Rgb, f64)> = Vec::new();
        for bin in bins.iter().take_while(|bin| bin[3] > 0) {
            let (color, share) = ([0, 1, 2].map(|i| (bin[i] / bin[3]) as u8), bin[3] as f64 / total);
            match colors.iter_mut().find(|known| is_near(known.0, color, 44)) {
                Some(known) => known.1 += share,
                None => colors.push((color, share)),
            }
        }
        colors.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(colors)
    }

    fn with_share(&self, least: f64) -> impl Iterator<Item = Rgb> {
        self.0.iter().enumerate().filter(move |(i, color)| *i < 2 || color.1 >= least).map(|(_, color)| color.0)
    }

    fn pair(paper: Option<Rgb>, wall: Option<Rgb>) -> Option<Inks> {
        paper.zip(wall).filter(|&(paper, wall)| !is_near(paper, wall, 60)).map(|(paper, wall)| Inks::new(paper, wall))
    }

    /// The darkest ink on the lightest paper. A strong colour counts as less dark than it is,
    /// since it is more often a mark.
    pub fn dark_on_light(&self) -> Option<Inks> {
        let brightness = |color: &Rgb| u32::from(luma(*color)) + u32::from(color[0].max(color[1]).max(color[2]));
        Self::pair(
            self.with_share(0.04).max_by_key(|&color| luma(color)),
            self.with_share(0.002).min_by_key(brightness),
        )
    }

    /// Light lines on a dark ground, if the picture is mostly that ground.
    pub fn light_on_dark(&self) -> Option<Inks> {
        let (ground, share) = self.0[0];
        let lightest = self.with_share(0.002).max_by_key(|&color| luma(color));
        Self::pair(Some(ground), lightest)
            .filter(|inks| share > 0.5 && luma(inks.wall) > luma(ground).saturating_add(40))
    }

    /// The next commonest colours as ink on the commonest.
    pub fn others(&self) -> impl Iterator<Item = Inks> {
        self.0[1..].iter().take(3).filter_map(|color| Self::pair(Some(self.0[0].0), Some(color.0)))
    }

    /// The picture's colour that is nearest to `wall`, on the commonest other one.
    pub fn with_wall(&self, wall: Rgb) -> Option<Inks> {
        let distance = |color: &Rgb| (0..3).map(|i| u32::from(color[i].abs_diff(wall[i]))).sum::<u32>();
        let wall = self.with_share(0.002).min_by_key(distance).filter(|&found| is_near(found, wall, 150))?;
        Self::pair(self.with_share(0.0).find(|&color| !is_near(color, wall, 100)), Some(wall))
    }

    /// Whether large parts of the picture are coloured in.
    pub fn is_washed(&self) -> bool {
        self.with_share(0.01).filter(|&color| !is_near(color, [luma(color); 3], 25)).count() > 2
    }

    /// Whether the picture is made of a few flat colours, as a drawing without smoothing is.
    pub fn is_crisp(&self, photo: &Plane<Rgb>) -> bool {
        let flat = photo.sample().filter(|&color| self.0.iter().take(6).any(|main| is_near(main.0, color, 24))).count();
        let blended = self.dark_on_light().map_or(0, |inks| {
            photo.sample().filter(|&color| inks.mix(color).is_some_and(|mix| (0.2..0.8).contains(&mix))).count()
        });
        let all = photo.sample().count();
        flat * 50 >= all * 49 && blended * 200 <= all + 400
    }
}

/// A photograph with its shadows lifted: each pixel is divided by the light of the paper round
/// it. `None` when the light is even already.
pub(super) fn evenly_lit(photo: &Plane<Rgb>) -> Result<Option<Plane<Rgb>>> {
    let block = (photo.width.max(photo.height) / 24).max(12);
    let mut light = Plane::filled(photo.width.div_ceil(block), photo.height.div_ceil(block), [0u8; 3])?;
    for (x, y) in photo.area().pixels() {
        let brightest = &mut light[(x / block, y / block)];
        if luma(photo[(x, y)]) > luma(*brightest) {
            *brightest = photo[(x, y)];
        }
    }
    let top = light.data.iter().map(|&color| luma(color)).max().unwrap_or(0);
    // A block much darker than the rest shows wall or table, not shaded paper.
    let is_paper = |color: Rgb| luma(color) > top / 3;
    let mut shades: Vec<_> =
        light.data.iter().filter(|&&color| is_paper(color)).map(|&color| luma(color) / 6).collect();
    shades.sort_unstable();
    let commonest = shades.chunk_by(|a, b| a == b).map(<[u8]>::len).max().unwrap_or(0);
    if shades.len() < 16 || commonest * 2 > shades.len() || shades[shades.len() / 10] + 3 > top / 6 {
        return Ok(None);
    }
    let light = light.map(|color| if is_paper(color) { color } else { [top; 3] })?;
    let lifted = Plane::from_fn(photo.width, photo.height, |(x, y)| {
        let around =
            crate::vision::skew::blend(&light, ((x as f64 + 0.5) / block as f64, (y as f64 + 0.5) / block as f64));
        [0, 1, 2].map(|i| (u32::from(photo[(x, y)][i]) * 270 / u32::from(around[i]).max(1)).min(255) as u8)
    })?;
    Ok(Some(lifted))
}
