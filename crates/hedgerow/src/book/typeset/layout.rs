//! What goes on which page, and the boxes that it goes in. It depends on counts alone, so the room
//! for each maze is known before any is made.

use std::ops::Range;

use kurbo::{Rect, Size, Vec2};

use super::boxes::BoxParts;
use crate::{
    base::error::{Error, Result},
    book::{
        Answers, Book,
        kdp::{self, INCH},
        section::Section,
    },
    draw::{backends::pdf::MM, picture::Picture},
};

/// Up to this level, answers are clear at six to a page.
const LAST_SMALL_LEVEL: u32 = 5;

/// The ranges count the mazes of the whole book.
#[derive(Clone, PartialEq)]
pub(crate) enum PageKind {
    Title,
    Blank,
    Copyright,
    Owner,
    Rules,
    Divider {
        section: usize,
        mazes: Range<usize>,
    },
    Puzzles {
        section: usize,
        mazes: Range<usize>,
    },
    Answers(Range<usize>),
    Certificate,
    /// One of the user's own.
    Own(Picture),
    Notes,
}

pub(crate) struct Pagination {
    /// Page `n` is at `n - 1`.
    pub pages: Vec<PageKind>,
    /// The size of type on this paper, against that on A4.
    pub scale: f64,
    pub paper: Size,
    outside: f64,
    inside: f64,
    name_line: bool,
}

fn in_groups(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |first| first..range.end.min(first + size))
}

/// The pages of a book. Up to `spare` more are filled by spreading out the answers.
fn pages_of(book: &Book, sections: &[Section], spare: usize) -> Vec<PageKind> {
    let is_on = |setting: Option<bool>| setting == Some(true);
    let (has_title, is_single) = (book.title_page.unwrap_or(true), is_on(book.single_sided));
    let mut pages = Vec::new();
    let add = |pages: &mut Vec<_>, page| pages.extend([page].into_iter().chain(is_single.then_some(PageKind::Blank)));
    match (has_title, book.copyright.is_some()) {
        (true, true) => pages.extend([PageKind::Title, PageKind::Copyright]),
        (true, false) if book.is_for_kdp() => pages.extend([PageKind::Title, PageKind::Blank]),
        (true, false) => add(&mut pages, PageKind::Title),
        (false, true) => add(&mut pages, PageKind::Copyright),
        (false, false) => {}
    }
    for (is_wanted, page) in [(book.belongs_to, PageKind::Owner), (book.how_to_play, PageKind::Rules)] {
        if is_on(is_wanted) {
            add(&mut pages, page);
        }
    }
    book.front_pages.iter().for_each(|page| add(&mut pages, PageKind::Own(page.clone())));
    let mut count = 0;
    for (index, section) in sections.iter().enumerate() {
        let mazes = count..count + section.mazes();
        count = mazes.end;
        if has_title && section.title.is_some() {
            add(&mut pages, PageKind::Divider { section: index, mazes: mazes.clone() });
        }
        section.own_pages.iter().for_each(|page| add(&mut pages, PageKind::Own(page.clone())));
        in_groups(mazes, section.on_a_page())
            .for_each(|mazes| add(&mut pages, PageKind::Puzzles { section: index, mazes }));
    }
    if is_on(book.certificate) {
        add(&mut pages, PageKind::Certificate);
    }
    if book.answers.unwrap_or_default() == Answers::Back {
        pages.extend(answer_pages(book, sections, spare));
    }
    book.back_pages.iter().for_each(|page| add(&mut pages, PageKind::Own(page.clone())));
    pages
}

fn answer_pages(book: &Book, sections: &[Section], spare: usize) -> Vec<PageKind> {
    let (count, is_single) = (sections.iter().map(Section::mazes).sum::<usize>(), book.single_sided == Some(true));
    let is_small = |section: &Section| {
        section.on_a_page() > 2 || section.levels().is_ok_and(|levels| levels.last.level() <= LAST_SMALL_LEVEL)
    };
    let most = if sections.iter().all(is_small) { 6 } else { 4 };
    // The answers are shared out evenly, so the last page is as full as the others.
    let least = count.div_ceil(most);
    let sheets = (least + spare / if is_single { 2 } else { 1 }).min(count / 2).max(least);
    let first = |sheet: usize| sheet * (count / sheets) + sheet.min(count % sheets);
    let sides = |sheet| {
        [PageKind::Answers(first(sheet)..first(sheet + 1))].into_iter().chain(is_single.then_some(PageKind::Blank))
    };
    (0..sheets).flat_map(sides).collect()
}

/// The sections with the counts that fill so many pages. Those that have a count keep it.
pub(crate) fn filling(book: &Book, sections: &[Section], wanted: usize) -> Result<Vec<Section>> {
    let open = sections.iter().filter(|section| section.count.is_none()).count();
    let with = |shared: usize| {
        let mut turn = 0..;
        let mut counted = |section: &Section| match section.count {
            Some(_) => section.clone(),
            None => {
                let share = (shared + turn.next().unwrap_or(0)) / open;
                section.clone().count(share.max(section.special_count()).max(1) as u32)
            }
        };
        sections.iter().map(&mut counted).collect::<Vec<_>>()
    };
    let length = |sections: &[Section]| {
        let pages = pages_of(book, sections, 0);
        // The blank back of the last sheet may be left off.
        pages.len() - usize::from(pages.last() == Some(&PageKind::Blank))
    };
    let tries: Vec<_> = (0..=6 * wanted.min(crate::base::limits::BOOK_MAZES as usize)).collect();
    let filled = with(tries.partition_point(|&shared| length(&with(shared)) <= wanted).saturating_sub(1));
    match length(&filled) {
        needed if needed > wanted || open == 0 && needed + 2 < wanted => {
            let error = Error::usage(format!("these mazes take {needed} pages, and not {wanted}"));
            Err(error.hint("pages", "change the pages").hint("count", "leave a count open"))
        }
        _ => Ok(filled),
    }
}

impl Pagination {
    pub fn new(book: &Book, sections: &[Section]) -> Self {
        let (is_kdp, least) = (book.is_for_kdp(), pages_of(book, sections, 0).len());
        let usual = if is_kdp { least.max(kdp::LEAST_PAGES).next_multiple_of(2) } else { least };
        let wanted = book.pages.map_or(usual, |pages| pages as usize);
        // A short book is made up with notes, and a page or two with the answers.
        let spare = Some(wanted.saturating_sub(least)).filter(|&spare| spare <= 4).unwrap_or(0);
        let mut pages = pages_of(book, sections, spare);
        while pages.len() < wanted {
            pages.push(if book.single_sided == Some(true) && pages.len() % 2 == 1 {
                PageKind::Blank
            } else {
                PageKind::Notes
            });
        }
        pages.truncate(wanted);

        let paper = book.paper.unwrap_or_default().points();
        let shorter = paper.min_side();
        let outside = (shorter * 0.07).clamp(7.0 * MM, 25.0 * MM);
        // The least gutter is only just readable, so an eighth of an inch is added.
        let inside = if is_kdp { kdp::gutter(pages.len()).max(outside) + 0.125 * INCH } else { outside };
        // A key alone comes after the book that has no answers, so that it changes none of its mazes.
        if book.answers == Some(Answers::Only) {
            pages.extend(answer_pages(book, sections, 0));
        }
        let scale = (shorter / (210.0 * MM)).clamp(0.75, 2.0);
        Self { pages, scale, paper, outside, inside, name_line: book.name_line == Some(true) }
    }

    /// All that lies within the margins. Odd pages are bound on the left.
    pub fn frame(&self, page: usize) -> Rect {
        let (left, right) = if page % 2 == 1 { (self.inside, self.outside) } else { (self.outside, self.inside) };
        Rect::new(left, self.outside, self.paper.width - right, self.paper.height - self.outside)
    }

    /// The frame without its foot.
    pub fn body(&self, page: usize) -> Rect {
        let frame = self.frame(page);
        Rect { y1: frame.y1 - 20.0 * self.scale, ..frame }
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

    pub fn answer_boxes(&self, page: usize, count: usize) -> Vec<Rect> {
        let body = self.body(page).below(self.head());
        let mut boxes = self.divide(body, if count > 2 { count.next_multiple_of(2) } else { count });
        boxes.truncate(count);
        // A last row that is not full is centred.
        let last = boxes[count - 1];
        let shift = Vec2::new((body.x1 - last.x1) / 2.0, 0.0);
        boxes.iter_mut().filter(|own| own.y0 == last.y0).for_each(|own| *own = *own + shift);
        boxes
    }

    /// The part of one of `count` boxes that lies below its caption.
    pub fn under_caption(&self, whole: Rect, count: usize) -> Rect {
        whole.below(self.caption_size(count) * 2.0)
    }

    fn divide(&self, body: Rect, count: usize) -> Vec<Rect> {
        let fewer = if count > 2 { 2 } else { 1 };
        let (columns, rows) =
            if self.paper.width > self.paper.height { (count / fewer, fewer) } else { (fewer, count / fewer) };
        let gap = 8.0 * MM * self.scale;
        let pitch = Vec2::new((body.width() + gap) / columns as f64, (body.height() + gap) / rows as f64);
        let place = |i: usize| {
            let (left, top) = (body.x0 + (i % columns) as f64 * pitch.x, body.y0 + (i / columns) as f64 * pitch.y);
            Rect::new(left, top, left + pitch.x - gap, top + pitch.y - gap)
        };
        (0..count).map(place).collect()
    }
}
