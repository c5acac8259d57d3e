//! The figures in `docs/performance.md`, printed as Markdown. Name parts to run only those.

mod book;
mod chunks;
mod measure;
mod outlines;
mod peers;
mod photographs;
mod portrait;
mod puzzles;
mod scale;
mod scenarios;
mod sight;
mod stealth;

const PARTS: &[(&str, fn())] = &[
    ("peers", peers::run),
    ("chunks", chunks::run),
    ("scenarios", scenarios::run),
    ("scale", scale::run),
    ("algorithms", scale::algorithms),
    ("outlines", outlines::run),
    ("photographs", photographs::run),
    ("book", book::run),
    ("puzzles", puzzles::run),
    ("portrait", portrait::run),
    ("sight", sight::run),
    ("open-ground", sight::open_ground),
    ("timed", stealth::timed),
    ("guards", stealth::guards),
];

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, job] = &arguments[..]
        && flag == measure::CHILD
    {
        return match job.parse() {
            Ok(side) => scale::make_solve_and_write(side),
            Err(_) => photographs::read_and_solve(job),
        };
    }
    for (name, run) in PARTS.iter().filter(|part| arguments.is_empty() || arguments.iter().any(|name| name == part.0)) {
        println!("\n## {name}\n");
        run();
    }
}
