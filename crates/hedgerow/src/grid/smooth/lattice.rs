//! The cells of the fitted grid: squares, whose posts move onto the outline when they lie just inside it.

use super::{
    floor::Footing,
    obstacles::Obstacles,
    rim::{MARGIN, Rim},
    vector::{CORRIDOR, PIXEL, Vector, box_of, hundredths},
};
use crate::{base::error::Result, raster::field::Field};

/// A post that is nearer than this to the outline would leave a sliver.
const SNAP: i64 = hundredths(48);

/// The number of each pixel's square.
pub(super) fn squares(rim: &Rim, outline: &Obstacles, ground: &Field<Footing>) -> Result<Field<u32>> {
    // A whole number of squares spans the outline each way, so a symmetric one gets symmetric cells.
    let [across, down] = [rim.extent.0, rim.extent.1].map(|side| ((side + CORRIDOR * 2 / 5) / CORRIDOR).max(1));
    let line = |i: i64, count: i64, side: i64| (side * i / count + PIXEL / 2) / PIXEL * PIXEL;
    let lines = |count: i64, side: i64| (0..=count).map(|i| MARGIN.0 + line(i, count, side)).collect::<Vec<_>>();
    let (columns, rows) = (lines(across, rim.extent.0), lines(down, rim.extent.1));
    let square_of = |lines: &[i64], at: i64| lines[1..lines.len() - 1].partition_point(|&line| line <= at) as u32;
    let column_of: Vec<_> = (0..ground.width as i64).map(|x| square_of(&columns, x * PIXEL)).collect();
    let row_of: Vec<_> = (0..ground.height as i64).map(|y| square_of(&rows, y * PIXEL)).collect();
    let number = |(x, y): (i64, i64)| row_of[y as usize] * across as u32 + column_of[x as usize];
    let mut squares = Field::from_fn(ground.width, ground.height, number)?;

    let unmoved = |(x, y): (i64, i64)| Vector(columns[x as usize], rows[y as usize]);
    let posts = Field::from_fn(columns.len(), rows.len(), |place| {
        let post = unmoved(place);
        let nearest_on = outline.nearest(post, SNAP).filter(|_| ground[post.pixel()] == Footing::Floor);
        nearest_on.map_or(post, |(nearest_on, _)| nearest_on)
    })?;
    for (x, y) in posts.within((0, 0), (across - 1, down - 1)) {
        let places = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let corners = places.map(|place| posts[place]);
        if corners != places.map(unmoved) {
            let [low, high] = box_of(corners);
            for pixel in
                squares.within(low.pixel(), high.pixel()).filter(|&pixel| encloses(corners, Vector::middle_of(pixel)))
            {
                squares[pixel] = (y * across + x) as u32;
            }
        }
    }
    Ok(squares)
}

fn encloses(corners: [Vector; 4], point: Vector) -> bool {
    let is_crossed = |&i: &usize| {
        let (from, to) = (corners[i], corners[(i + 1) % 4]);
        (from.1 > point.1) != (to.1 > point.1) && ((to - from).cross(point - from) > 0) == (to.1 > from.1)
    };
    (0..4).filter(is_crossed).count() % 2 == 1
}
