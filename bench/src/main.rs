//! Every measured figure in `docs/performance.md`, printed as Markdown. Name parts to run only those.

mod book;
mod measure;
mod outlines;
mod peers;
mod scale;
mod scenarios;
mod sight;

const PARTS: &[(&str, fn())] = &[
    ("peers", peers::run),
    ("scenarios", scenarios::run),
    ("scale", scale::run),
    ("algorithms", scale::algorithms),
    ("dataset", scale::dataset),
    ("outlines", outlines::run),
    ("book", book::run),
    ("sight", sight::run),
];

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, side] = &arguments[..]
        && flag == measure::CHILD
    {
        return scale::make_solve_and_write(side.parse().expect("the side is a number"));
    }
    for (name, run) in PARTS.iter().filter(|part| arguments.is_empty() || arguments.iter().any(|name| name == part.0)) {
        println!("\n## {name}\n");
        run();
    }
}
