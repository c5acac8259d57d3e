//! The time to cut a smooth outline into cells and grow a maze in it.

use hedgerow::{GridKind, Request, Shape, Size};

use crate::measure::seconds;

pub fn run() {
    println!("| Grid | Cells | Seconds |\n|---|---|---|");
    for &kind in GridKind::ALL.iter().filter(|kind| kind.is_smooth()) {
        for side in [if kind == GridKind::Fitted { 45 } else { 52 }, 240] {
            let request = Request::new().grid(kind).shape(Shape::Elephant).size(Size::new(side, side)).seed(1);
            let mut cells = 0;
            let time = seconds(3, || cells = request.resolve().unwrap().generate().unwrap().grid().cell_count());
            println!("| {kind} | {cells} | {time:.2} |");
        }
    }
}
