//! The wrap-around cover of a paperback: back, spine and front on one page, with bleed.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Affine, Point, Rect, Size};

use super::{
    boxes::BoxParts,
    cover_scenes::{own_art, shore, sunburst},
    display_list::{DisplayList, THINNEST},
    display_type::DisplayInks,
    figure::Presentation,
    fonts::LEAST_SIZE,
    ornament::showpieces,
    typesetter::{Stand, Typesetter},
};
use crate::{
    art::{
        emoji::CREDIT,
        shaping::Weight::{Bold, Regular},
    },
    base::error::Result,
    book::{
        ages::Ages,
        contents::{Puzzle, Telling},
        cover_layout::CoverLayout,
        kdp::{self, BARCODE, BARCODE_INSET, BLEED, INCH},
        words::Word,
    },
    draw::{
        canvas::{Paint, polygon, segments_of},
        clipart::Inking,
        color::Color,
        painters::ground::paint_layers,
        picture::Placed,
        topic::Topic,
    },
    grid::plane::polar,
};

/// Type and pictures keep this far from the edges and folds, which is twice what KDP asks.
const SAFE: f64 = 0.5 * INCH;
const NAVY: Color = Color::hex(0x14223f);
const GOLD: Color = Color::hex(0xe0b861);
const BADGE: Color = Color::hex(0xe5402b);
/// The share of the width beside a title that is worth a picture.
const LEAST_BESIDE_TITLE: f64 = 0.12;
/// The scallops round a badge.
const SCALLOPS: u32 = 18;

/// All that a cover's parts share.
struct CoverDesign {
    layout: CoverLayout,
    /// Unless it is sober.
    telling: Option<Telling>,
    /// At the top and at the foot.
    ground: [Color; 2],
    /// Of type on the ground, and of outlines.
    ink: Color,
    dark: Color,
    accent: Color,
    /// The number of mazes in words, unless the user's own text has it.
    count: Option<String>,
}

impl Typesetter<'_> {
    fn cover_design(&self, mazes: &[Puzzle]) -> Result<CoverDesign> {
        let (book, story) = (self.book, self.leading_story(mazes));
        let layout = book.cover_layout.unwrap_or(match self.sections[0].ages {
            _ if story.is_none() => CoverLayout::Sober,
            Some(Ages::Primary | Ages::Junior) => CoverLayout::Character,
            _ => CoverLayout::Trail,
        });
        let number = mazes.len().to_string();
        let has_number = |text: &String| text.split(|c: char| !c.is_ascii_digit()).any(|own| own == number);
        let is_told = [&book.title, &book.subtitle, &book.blurb].into_iter().flatten().any(has_number);
        let count = (!is_told).then(|| book.words.numbered(Word::Count, &number));
        if layout == CoverLayout::Sober || layout == CoverLayout::Bare && story.is_none() {
            let ground = book.cover_color.unwrap_or(NAVY);
            let [ink, accent] = if ground.is_light() { [NAVY; 2] } else { [Color::WHITE, GOLD] };
            return Ok(CoverDesign { layout, telling: None, ground: [ground; 2], ink, dark: NAVY, accent, count });
        }
        let mut telling = match story {
            Some(telling) => telling,
            None => Topic::neutral().map(|topic| Telling { story: topic.stories[0].clone(), topic, caption: None })?,
        };
        let colors = telling.topic.colors;
        let darkest = if colors.ground.is_light() { colors.edge } else { colors.shade.towards(Color::BLACK, 0.5) };
        // A page's ground is pale, for the pencil. A cover can be stronger.
        let own = if colors.ground.is_light() {
            [colors.shade, colors.shade.intensified()]
        } else {
            [colors.shade, colors.ground]
        };
        let ground = book.cover_color.map_or(own, |color| [color, color.towards(Color::BLACK, 0.2)]);
        telling.topic.colors.ground = ground[0].towards(ground[1], 0.6);
        let ink = if ground[0].is_light() { darkest } else { Color::WHITE };
        Ok(CoverDesign { layout, telling: Some(telling), ground, ink, dark: darkest, accent: colors.accent, count })
    }

    /// The cover and its size.
    pub(crate) fn cover(&self, mazes: &[Puzzle]) -> Result<(DisplayList, Size)> {
        // A printed sheet has two sides.
        let (Size { width, height }, pages) = (self.layout.paper, self.layout.pages.len().next_multiple_of(2));
        let spine = self.book.stock_or_usual().spine(pages);
        let size = Size::new(2.0 * (width + BLEED) + spine, height + 2.0 * BLEED);
        let (design, mut sheet) = (self.cover_design(mazes)?, DisplayList::default());
        sheet.with_pen(|pen| paint_layers(size.to_rect(), design.ground, self.seed, pen))?;

        if let (CoverLayout::Trail, Some(telling)) = (design.layout, &design.telling) {
            let sand = telling.topic.colors.path.towards(design.accent, 0.25);
            shore(&mut sheet, size.to_rect(), BLEED + SAFE + (height - 2.0 * SAFE) * 0.885, sand)?;
        }

        let panel = |left: f64| Rect::new(left, BLEED, left + width, BLEED + height);
        let (back, front) = (panel(BLEED), panel(BLEED + width + spine));
        let with_bleed = Rect { x0: front.x0, ..size.to_rect() };
        match design.layout {
            CoverLayout::Bare => {
                self.book.cover_art.iter().try_for_each(|art| own_art(&mut sheet, art, with_bleed, front))?
            }
            CoverLayout::Sober => self.sober_front(&mut sheet, mazes, &design, with_bleed, front.shrunk(SAFE))?,
            _ => self.illustrated_front(&mut sheet, mazes, &design, with_bleed, front.shrunk(SAFE))?,
        }
        self.back_cover(&mut sheet, mazes, &design, back.shrunk(SAFE))?;
        let (right, bottom) = (back.x1 - BARCODE_INSET, back.y1 - BARCODE_INSET);
        sheet.fill(Rect::new(right - BARCODE.width, bottom - BARCODE.height, right, bottom), Color::WHITE);
        if pages >= kdp::PAGES_FOR_SPINE_TEXT {
            self.spine(&mut sheet, design.ink, Rect { x0: back.x1, x1: front.x0, ..back })?;
        }
        Ok((sheet, size))
    }

    fn illustrated_front(
        &self,
        sheet: &mut DisplayList,
        mazes: &[Puzzle],
        design: &CoverDesign,
        whole: Rect,
        room: Rect,
    ) -> Result<()> {
        let (scene, foot) = (room.strip(0.26, 0.86), room.strip(0.86, 1.0));
        if design.layout == CoverLayout::Character {
            sheet.fill(whole, design.ground[0]);
            sunburst(sheet, whole, scene.center(), design.ground[1])?;
        }
        match (&self.book.cover_art, design.telling.clone()) {
            (Some(art), _) => own_art(sheet, art, whole, scene)?,
            (None, Some(telling)) if design.layout == CoverLayout::Character => {
                self.character_scene(sheet, mazes, telling, scene.inflate(SAFE / 3.0, 0.0))?
            }
            (None, telling) => telling
                .into_iter()
                .try_for_each(|own| self.trail_scene(sheet, mazes, own, scene.inflate(SAFE / 3.0, 0.0)))?,
        }
        let border =
            if design.ground[0].is_light() { Color::WHITE } else { design.accent.towards(design.ground[0], 0.55) };
        let inks = DisplayInks { fills: [design.accent, Color::WHITE], outline: design.dark, border: Some(border) };
        let band = room.strip(0.0, 0.25);
        let spare = (band.width() - self.display(sheet, self.title(), &inks, band)?) / 2.0;
        // A short title has room for a creature on each side.
        if let (Some(telling), None, true) =
            (&design.telling, &self.book.cover_art, spare > LEAST_BESIDE_TITLE * band.width())
        {
            let side = (0.85 * spare).min(band.height() * 0.55);
            let heroes = telling
                .topic
                .stories
                .iter()
                .map(|story| &story.pictures[0])
                .filter(|hero| !telling.story.pictures.contains(hero));
            let places = [(band.x0 + side / 2.0, band.y0 + 0.55 * side), (band.x1 - side / 2.0, band.y1 - 0.6 * side)];
            for (hero, place) in heroes.zip(places) {
                let placed = Placed::new(hero, place.into(), side).facing(band.center());
                sheet.with_pen(|pen| placed.paint("picture", Inking::Colors(Color::WHITE, 0.035 * side), pen))?;
            }
        }

        let radius = foot.height().min(foot.width() / 4.0) / 2.0;
        self.badge(sheet, mazes, Point::new(foot.x1 - radius, foot.center().y), radius)?;
        let beside = Rect { x1: foot.x1 - 2.3 * radius, ..foot };
        let (band, author) = match &self.book.author {
            Some(author) => (beside.strip(0.3, 0.7), author.as_str()),
            None => (beside.strip(0.42, 0.96), ""),
        };
        if let Some(line) = self.book.subtitle.as_ref().or(design.count.as_ref()) {
            let width = self.fonts.line(line, Bold, 34.0 * self.layout.scale)?.width() + 1.2 * band.height();
            let band = band.narrowed((width / band.width()).min(1.0));
            sheet.rounded(band, band.height() / 2.0, design.dark);
            let inner = band.inflate(-band.height() / 3.0, -band.height() / 12.0);
            self.block(sheet, line, (Bold, 34.0, Color::WHITE), Stand::Middle, inner)?;
        }
        let plain = DisplayInks { fills: [Color::WHITE; 2], outline: design.dark, border: Some(design.dark) };
        self.display(sheet, author, &plain, beside.strip(0.76, 1.04)).map(drop)
    }

    /// The ages or the levels on a rosette.
    fn badge(&self, sheet: &mut DisplayList, mazes: &[Puzzle], centre: Point, radius: f64) -> Result<()> {
        let rosette =
            |radius: f64| {
                let steps = (0..8 * SCALLOPS).map(|step| f64::from(step) / f64::from(8 * SCALLOPS) * TAU);
                polygon(steps.map(move |angle| {
                    polar(centre, radius * (0.96 + 0.04 * (angle * f64::from(SCALLOPS)).cos()), angle)
                }))
            };
        sheet.path(Paint::Fill(Color::WHITE), rosette(radius));
        sheet.path(Paint::Fill(BADGE), rosette(0.92 * radius));
        let (audience, square) = (self.audience(mazes), Rect::from_center_size(centre, (1.42 * radius, 1.2 * radius)));
        let words: Vec<_> = audience.splitn(2, ' ').collect();
        let is_range = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        let split = if words.len() == 1 {
            1.0
        } else if is_range(words[0]) {
            0.62
        } else {
            0.38
        };
        for (word, part) in words.into_iter().zip([square.strip(0.0, split), square.strip(split, 1.0)]) {
            self.block(
                sheet,
                word,
                (Bold, part.height() / self.layout.scale * 0.79, Color::WHITE),
                Stand::Middle,
                part,
            )?;
        }
        Ok(())
    }

    fn sober_front(
        &self,
        sheet: &mut DisplayList,
        mazes: &[Puzzle],
        design: &CoverDesign,
        whole: Rect,
        room: Rect,
    ) -> Result<()> {
        let (scene, inner) = (room.strip(0.3, 0.87).narrowed(0.92), room.narrowed(0.9));
        match &self.book.cover_art {
            Some(art) => {
                own_art(sheet, art, whole, scene)?;
                // Plain type needs a plain ground.
                [room.strip(0.0, 0.285), room.strip(0.885, 1.0)]
                    .into_iter()
                    .for_each(|band| sheet.fill(band, design.ground[0]));
            }
            None => self.sober_scene(sheet, mazes, [design.ground[0], design.accent], scene)?,
        }
        for (inset, width) in [(0.0, 2.0 * THINNEST), (5.0, THINNEST)] {
            let Rect { x0, y0, x1, y1 } = room.shrunk(inset);
            sheet.path(
                Paint::Stroke(design.accent, width),
                polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)),
            );
        }
        self.block(sheet, self.title(), (Bold, 72.0, design.ink), Stand::Middle, inner.strip(0.035, 0.215))?;
        let line = self.book.subtitle.as_ref().or(design.count.as_ref()).map_or("", String::as_str);
        self.block(sheet, line, (Regular, 25.0, design.accent), Stand::Middle, inner.strip(0.215, 0.28))?;
        let has_author = self.book.author.is_some();
        let badge = if has_author { room.strip(0.888, 0.932) } else { room.strip(0.905, 0.955) }.narrowed(0.34);
        sheet.rounded(badge, badge.height() / 2.0, design.accent);
        self.block(sheet, &self.audience(mazes), (Bold, 20.0, design.ground[0]), Stand::Middle, badge.narrowed(0.88))?;
        self.block(
            sheet,
            self.book.author.as_deref().unwrap_or(""),
            (Regular, 18.0, design.ink),
            Stand::Middle,
            inner.strip(0.936, 0.988),
        )
    }

    fn back_cover(&self, sheet: &mut DisplayList, mazes: &[Puzzle], design: &CoverDesign, whole: Rect) -> Result<()> {
        let room = Rect { y1: whole.y1 - BARCODE.height - BARCODE_INSET + SAFE / 2.0, ..whole };
        // The count is on the front, unless a subtitle has its place there.
        let count = design.count.clone().filter(|_| self.book.subtitle.is_some());
        let facts: Vec<_> = count.into_iter().chain([self.audience(mazes)]).collect();
        self.block(sheet, self.title(), (Bold, 30.0, design.ink), Stand::Middle, room.strip(0.0, 0.09))?;
        let blurb = self.book.blurb.clone().unwrap_or_else(|| facts.join("  •  "));
        let top = if self.book.blurb.is_some() { 0.26 } else { 0.17 };
        self.block(sheet, &blurb, (Regular, 17.0, design.ink), Stand::Middle, room.strip(0.09, top - 0.02))?;
        // One from each quarter of the book, and of a look that has not been shown if there is one.
        let (cards, mut shown) = (room.strip(top, 1.0), Vec::new());
        for i in 0..4 {
            let quarter = &mazes[i * mazes.len() / 4..((i + 1) * mazes.len()).div_ceil(4)];
            let look = |maze: &Puzzle| (maze.recipe.grid().kind(), maze.kind, maze.recipe.has_bridges());
            let showpieces = showpieces(quarter);
            let like = *showpieces
                .iter()
                .min_by_key(|maze| shown.iter().filter(|&&own| own == look(maze)).count())
                .unwrap_or(&showpieces[0]);
            shown.push(look(like));
            let (row, half) = (cards.strip((i / 2) as f64 / 2.0, (i / 2 + 1) as f64 / 2.0), cards.width() / 2.0);
            let left = row.x0 + (i % 2) as f64 * half;
            self.card(
                sheet,
                &Puzzle { page: like.page + i as u32, ..like.clone() },
                Rect { x0: left, x1: left + half, ..row }.shrunk(half * 0.025),
            )?;
        }
        if design.telling.is_some() || self.uses_art(mazes) {
            let ink = if design.ground[1].is_light() || design.layout == CoverLayout::Trail {
                design.dark
            } else {
                Color::WHITE
            };
            self.small_print(sheet, CREDIT, ink, Rect { y0: room.y1, x1: whole.x1 - BARCODE.width, ..whole })?;
        }
        Ok(())
    }

    /// A maze on a white card, as the interior has it.
    fn card(&self, sheet: &mut DisplayList, like: &Puzzle, room: Rect) -> Result<()> {
        let side = room.size().min_side();
        sheet.rounded(room, side * 0.06, self.ink(0.0));
        let margin = side * if like.telling.is_some() { 0.025 } else { 0.06 };
        self.ornament(sheet, like, &self.style, Presentation::Sample, room.shrunk(margin))
    }

    /// The title, reading downwards, if the spine has room for it.
    fn spine(&self, sheet: &mut DisplayList, ink: Color, room: Rect) -> Result<()> {
        /// From the top of a capital to the foot of a tail, and from the baseline to the middle of that, in ems.
        const HEIGHT: f64 = 0.98;
        const MIDDLE: f64 = 0.27;
        let size = ((room.width() - 2.0 * kdp::SPINE_MARGIN) / HEIGHT).min(24.0);
        let line = self.fonts.fitted(self.title(), Bold, size, room.height() - 2.0 * SAFE);
        let Some(line) = line.ok().filter(|_| size >= LEAST_SIZE) else { return Ok(()) };
        let outline = self.fonts.outline(&line, Point::new(-line.width() / 2.0, MIDDLE * line.size));
        sheet.path(
            Paint::Whole(ink),
            segments_of(&outline, Affine::rotate(FRAC_PI_2).then_translate(room.center().to_vec2())),
        );
        Ok(())
    }
}
