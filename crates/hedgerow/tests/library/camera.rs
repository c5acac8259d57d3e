//! Photographs of mazes, simulated: perspective, curl, a table, clutter, shadow, blur, noise and JPEG. The
//! benchmark uses this file too.

use hedgerow::{Document, Drawing, Format, GridKind, Length, Maze, Pos, Reader, Recipe, Search, Style, Theme};
use image::{Rgb, RgbImage, codecs::jpeg::JpegEncoder, imageops};

type Point = (f64, f64);

const CELL: f64 = 36.0;

struct Chance(u64);

impl Chance {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (mixed >> 11) as f64 / (1u64 << 53) as f64
    }
}

fn turned((x, y): Point, angle: f64) -> Point {
    (x * angle.cos() - y * angle.sin(), x * angle.sin() + y * angle.cos())
}

/// A pinhole over a page whose middle is the origin, and whose longer side is 1.
struct Pose {
    roll: f64,
    /// The direction in which the page leans away, and by how much.
    lean: f64,
    tilt: f64,
    curl: f64,
    middle: Point,
    scale: f64,
}

impl Pose {
    const HEIGHT: f64 = 1.6;

    fn shown(&self, (x, y): Point) -> Point {
        let (x, y) = turned((x, y + self.curl * x * x), self.lean);
        let depth = 1.0 + y * self.tilt.sin() / Self::HEIGHT;
        let (x, y) = turned((x / depth, y * self.tilt.cos() / depth), self.roll - self.lean);
        (self.middle.0 + x * self.scale, self.middle.1 + y * self.scale)
    }

    fn on_page(&self, (x, y): Point) -> Point {
        let (x, y) =
            turned(((x - self.middle.0) / self.scale, (y - self.middle.1) / self.scale), self.lean - self.roll);
        let y = y / (self.tilt.cos() - y * self.tilt.sin() / Self::HEIGHT).max(1e-6);
        let (x, y) = turned((x * (1.0 + y * self.tilt.sin() / Self::HEIGHT), y), -self.lean);
        (x, y - self.curl * x * x)
    }
}

/// A drawing on a page, with a caption, a ring of clip art, and perhaps a frame.
fn page(drawing: &RgbImage, chance: &mut Chance) -> (RgbImage, u32) {
    let (margin, paper) = (150, *drawing.get_pixel(0, 0));
    let ink = Rgb([if paper[0] > 128 { 20 } else { 235 }; 3]);
    let (width, height) = (drawing.width() + 2 * margin, drawing.height() + 2 * margin);
    let (has_frame, ring) =
        (chance.between(0.0, 1.0) < 0.4, (chance.between(200.0, f64::from(width) - 200.0), f64::from(height) - 85.0));
    let mut page = RgbImage::from_fn(width, height, |x, y| {
        let is_frame = has_frame && (20..24).contains(&x.min(width - 1 - x).min(y).min(height - 1 - y));
        let is_stroke = x % 26 < 4 || x % 26 < 17 && (y + x / 26 * 5) % 14 < 4;
        let is_letter = (60..92).contains(&y) && (width / 4..width * 3 / 4).contains(&x) && is_stroke;
        let from_ring = (f64::from(x) - ring.0).hypot(f64::from(y) - ring.1);
        match () {
            _ if is_frame || is_letter || (34.0..38.0).contains(&from_ring) => ink,
            _ if from_ring < 20.0 => Rgb([230, 170, 40]),
            _ => paper,
        }
    });
    imageops::overlay(&mut page, drawing, margin.into(), margin.into());
    (page, margin)
}

pub struct Photograph {
    pub jpeg: Vec<u8>,
    pub maze: Maze,
    /// The middles of the cells of the true route, and how far apart neighbours are at most.
    route: Vec<Point>,
    pitch: f64,
}

#[derive(Debug, PartialEq)]
pub enum Grade {
    Right,
    Refused(String),
    Wrong,
}

impl Photograph {
    /// The grids and the themes take turns as `number` goes up.
    pub fn numbered(number: u64, width: u32) -> (String, Self) {
        let flat = Vec::from_iter(GridKind::ALL.iter().copied().filter(|kind| !kind.is_surface()));
        let kind = flat[number as usize % flat.len()];
        let theme = Theme::ALL[number as usize / flat.len() % Theme::ALL.len()];
        let rows = 9 + number * 7 % 8;
        let size = match kind {
            GridKind::Circle => (rows * 2 / 3).to_string(),
            GridKind::Triangle => format!("{}x{rows}", 2 * rows),
            _ => format!("{}x{rows}", rows + number % 5),
        };
        let recipe =
            format!("{kind}:{size}:{}:seed={number}", ["backtracker", "wilson", "kruskal"][number as usize % 3]);
        let maze = recipe.parse::<Recipe>().unwrap().generate().unwrap();
        (format!("{recipe} {theme}"), Self::of(maze, theme, number, width))
    }

    pub fn of(maze: Maze, theme: Theme, seed: u64, width: u32) -> Self {
        let (chance, height) = (&mut Chance(seed), width * 3 / 4);
        let drawing = Drawing::of(&maze).style(Style::new().theme(theme).cell_size(Length::px(CELL)));
        let mut png = Vec::new();
        drawing.write(Format::Png, &mut png).unwrap();
        let (page, margin) = page(&image::load_from_memory(&png).unwrap().into_rgb8(), chance);
        let (side, half) = (
            f64::from(page.width().max(page.height())),
            (f64::from(page.width()) / 2.0, f64::from(page.height()) / 2.0),
        );
        let pose = Pose {
            roll: chance.between(-0.5, 0.5),
            lean: chance.between(0.0, 6.3),
            tilt: chance.between(0.0, 45f64.to_radians()),
            curl: chance.between(-0.04, 0.04),
            middle: (f64::from(width) * chance.between(0.47, 0.53), f64::from(height) / 2.0),
            scale: f64::from(height) * chance.between(0.8, 0.95),
        };
        let (table, shadow) = (
            chance.between(0.3, 1.3),
            (chance.between(0.0, 6.3), chance.between(0.5, 1.0), chance.between(0.005, 0.2)),
        );
        let sharp = RgbImage::from_fn(width, height, |x, y| {
            let (u, v) = pose.on_page((f64::from(x) + 0.5, f64::from(y) + 0.5));
            let grain = table * (1.0 + 0.12 * (60.0 * v + 3.0 * (9.0 * u).sin()).sin());
            let wood = Rgb([150.0, 105.0, 65.0].map(|part| (part * grain) as u8));
            let color = imageops::interpolate_bilinear(
                &page,
                (u * side + half.0 - 0.5) as f32,
                (v * side + half.1 - 0.5) as f32,
            );
            let shade = (turned((u, v), shadow.0).0 / shadow.2).clamp(-0.5, 0.5) + 0.5;
            let vignette = 1.0
                - 0.6
                    * ((f64::from(x) / f64::from(width) - 0.5).powi(2)
                        + (f64::from(y) / f64::from(height) - 0.5).powi(2));
            let light = 0.9 * vignette * (1.0 - shade * (1.0 - shadow.1));
            Rgb([0, 1, 2].map(|i| (f64::from(color.unwrap_or(wood)[i]) * light * [1.0, 0.96, 0.88][i] + 8.0) as u8))
        });
        let mut photo = imageops::fast_blur(&sharp, (chance.between(0.5, 1.3) * f64::from(width) / 1600.0) as f32);
        let noise = chance.between(2.0, 10.0);
        photo.iter_mut().for_each(|part| *part = (f64::from(*part) + chance.between(-noise, noise)) as u8);
        let mut jpeg = Vec::new();
        photo.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, chance.between(55.0, 92.0) as u8)).unwrap();

        let route = maze.solve().unwrap().unwrap();
        let on_page =
            |(x, y): Point| ((x + f64::from(margin) - half.0) / side, (y + f64::from(margin) - half.1) / side);
        let route = drawing.points(route.positions().iter().copied()).map(|point| pose.shown(on_page(point))).collect();
        Self { jpeg, route, pitch: CELL / side * pose.scale, maze }
    }

    pub fn ends(&self) -> [Pos; 2] {
        [self.route[0], self.route[self.route.len() - 1]].map(|(x, y)| Pos::new(x as u32, y as u32))
    }

    /// Whether the document's route, either way round, and the true one keep within a cell of each other.
    pub fn grade(&self, document: hedgerow::Result<Document>) -> Grade {
        let document = match document {
            Ok(document) => document,
            Err(error) => return Grade::Refused(error.to_string()),
        };
        let Some(route) = Search::new().solve(&document).unwrap().into_route() else { return Grade::Wrong };
        let found = document.picture_route(&route).unwrap().unwrap();
        let follows = |one: &[Point], other: &[Point], reach: f64| {
            one.iter().all(|a| other.iter().any(|b| (a.0 - b.0).hypot(a.1 - b.1) < reach * self.pitch))
        };
        if follows(&self.route, &found, 1.0) && follows(&found, &self.route, 1.5) { Grade::Right } else { Grade::Wrong }
    }

    /// With no help, and with its ends given.
    pub fn grades(&self) -> [Grade; 2] {
        let [start, goal] = self.ends();
        [Reader::new(), Reader::new().start_pixel(start).goal_pixel(goal)]
            .map(|reader| self.grade(reader.read(&self.jpeg)))
    }
}
