//! What goes on which page, and the boxes that it goes in. It depends on counts alone, so the room
//! for each maze is known before any is made.

use std::ops::Range;

use super::{Answers, Book, section::Section, sheet::Rect};
use crate::{draw::backends::pdf::MM, grid::plane::Point};

const INCH: f64 = 72.0;
const KDP_LEAST_PAGES: usize = 24;
/// The most pages, and the least inside margin for them in inches.
const KDP_GUTTERS: [(usize, f64); 5] = [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (usize::MAX, 0.875)];
/// Up to this level, answers are clear at six to a page.
const LAST_SMALL_LEVEL: u32 = 5;

/// The ranges count the mazes of the whole book.
#[derive(Clone)]
pub(super) enum PageKind {
    Title,
    Blank,
    Divider { section: usize, mazes: Range<usize> },
    Puzzles { section: usize, mazes: Range<usize> },
    Answers(Range<usize>),
    Notes,
}

pub(super) struct Pagination {
    /// Page `n` is at `n - 1`.
    pub pages: Vec<PageKind>,
    pub answers_on_a_page: usize,
    /// The size of type on this paper, against that on A4.
    pub scale: f64,
    pub paper: Point,
    outside: f64,
    inside: f64,
    name_line: bool,
}

fn in_groups(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |first| first..range.end.min(first + size))
}

impl Pagination {
    pub fn new(book: &Book, sections: &[Section]) -> Self {
        let is_small = |section: &Section| {
            section.on_a_page() > 2 || section.difficulty.is_some_and(|levels| levels.last.level() <= LAST_SMALL_LEVEL)
        };
        let answers_on_a_page = if sections.iter().all(is_small) { 6 } else { 4 };
        let (kdp, title_page) = (book.is_for_kdp(), book.title_page.unwrap_or(true));
        let (mut pages, mut count) = (Vec::new(), 0);
        if title_page {
            pages.push(PageKind::Title);
        }
        if title_page && kdp {
            pages.push(PageKind::Blank);
        }
        for (index, section) in sections.iter().enumerate() {
            let mazes = count..count + section.mazes();
            count = mazes.end;
            if title_page && section.title.is_some() {
                pages.push(PageKind::Divider { section: index, mazes: mazes.clone() });
            }
            pages
                .extend(in_groups(mazes, section.on_a_page()).map(|mazes| PageKind::Puzzles { section: index, mazes }));
        }
        if book.answers != Some(Answers::None) {
            pages.extend(in_groups(0..count, answers_on_a_page).map(PageKind::Answers));
        }
        while kdp && (pages.len() < KDP_LEAST_PAGES || pages.len() % 2 == 1) {
            pages.push(PageKind::Notes);
        }

        let paper = book.paper.unwrap_or_default().points();
        let shorter = paper.0.min(paper.1);
        let outside = (shorter * 0.07).clamp(7.0 * MM, 25.0 * MM);
        let gutter = KDP_GUTTERS.iter().find(|(most, _)| pages.len() <= *most).map_or(0.0, |(_, inches)| *inches);
        // The least gutter is only just readable, so an eighth of an inch is added.
        let inside = if kdp { ((gutter + 0.125) * INCH).max(outside + 0.125 * INCH) } else { outside };
        let scale = (shorter / (210.0 * MM)).clamp(0.75, 2.0);
        Self { pages, answers_on_a_page, scale, paper, outside, inside, name_line: book.name_line == Some(true) }
    }

    /// All that lies within the margins. Odd pages are bound on the left.
    pub fn frame(&self, page: usize) -> Rect {
        let (left, right) = if page % 2 == 1 { (self.inside, self.outside) } else { (self.outside, self.inside) };
        Rect { left, top: self.outside, right: self.paper.0 - right, bottom: self.paper.1 - self.outside }
    }

    /// The frame without its foot.
    pub fn body(&self, page: usize) -> Rect {
        let frame = self.frame(page);
        Rect { bottom: frame.bottom - 20.0 * self.scale, ..frame }
    }

    /// The height of a heading or a name line.
    pub fn head(&self) -> f64 {
        36.0 * self.scale
    }

    /// The size of the type over each of `count` mazes on a page.
    pub fn caption_size(&self, count: usize) -> f64 {
        self.scale
            * match count {
                1 => 17.0,
                2 => 13.0,
                _ => 11.0,
            }
    }

    pub fn puzzle_boxes(&self, page: usize, count: usize) -> Vec<Rect> {
        self.divide(self.body(page).below(if self.name_line { self.head() } else { 0.0 }), count)
    }

    pub fn answer_boxes(&self, page: usize) -> Vec<Rect> {
        self.divide(self.body(page).below(self.head()), self.answers_on_a_page)
    }

    /// The part of one of `count` boxes that lies below its caption.
    pub fn under_caption(&self, whole: Rect, count: usize) -> Rect {
        whole.below(self.caption_size(count) * 2.0)
    }

    fn divide(&self, body: Rect, count: usize) -> Vec<Rect> {
        let fewer = if count > 2 { 2 } else { 1 };
        let (columns, rows) = if self.paper.0 > self.paper.1 { (count / fewer, fewer) } else { (fewer, count / fewer) };
        let gap = 8.0 * MM * self.scale;
        let pitch = ((body.size().0 + gap) / columns as f64, (body.size().1 + gap) / rows as f64);
        let place = |i: usize| {
            let (left, top) = (body.left + (i % columns) as f64 * pitch.0, body.top + (i / columns) as f64 * pitch.1);
            Rect { left, top, right: left + pitch.0 - gap, bottom: top + pitch.1 - gap }
        };
        (0..count).map(place).collect()
    }
}
