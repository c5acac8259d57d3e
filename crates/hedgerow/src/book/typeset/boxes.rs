//! Parts of a box on a page, which is in points from the top left.

use kurbo::Rect;

pub(super) trait BoxParts {
    /// The part between two shares of its height.
    fn strip(self, from: f64, to: f64) -> Self;

    /// The middle `share` of its width.
    fn narrowed(self, share: f64) -> Self;

    /// What is left within a margin all round.
    fn shrunk(self, margin: f64) -> Self;

    /// What is left below a strip of `height`.
    fn below(self, height: f64) -> Self;
}

impl BoxParts for Rect {
    fn strip(self, from: f64, to: f64) -> Self {
        Self { y0: self.y0 + self.height() * from, y1: self.y0 + self.height() * to, ..self }
    }

    fn narrowed(self, share: f64) -> Self {
        Self::from_center_size(self.center(), (self.width() * share, self.height()))
    }

    fn shrunk(self, margin: f64) -> Self {
        self.inflate(-margin, -margin)
    }

    fn below(self, height: f64) -> Self {
        Self { y0: self.y0 + height, ..self }
    }
}
