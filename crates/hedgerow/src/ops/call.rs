//! The operations by name, for the packages.

use std::{collections::BTreeMap, path::Path};

use serde::Serialize;

use super::{
    analyze::{MeasuresReport, Measuring},
    caller::Caller,
    check::{Checked, Checking},
    draw::Rendering,
    edit::{MapChanges, MazeChanges, NewMap, NewMaze, NewWatcher},
    figure::{Facts, Figure},
    generate::Generating,
    guard::{GuardReport, Guarding},
    read::Reading,
    scenario::{Replayed, Replaying},
    settings::{
        describe::Kind,
        files::InputFile,
        parse::{FromValue, Settings, ValueSlot, settings},
        value::{Argument, Value},
    },
    shield::{PlanReport, Rules, Shielding, Vision},
    solve::{RouteReport, Solving},
    turn::{self, TurnReport},
};
use crate::{
    base::{
        error::{Error, Result},
        memory,
        pos::Pos,
    },
    format::{Format, context::Purpose, drawing::Drawing},
    model::{map::Piece, subject::Subject},
    recipe::Recipe,
    sight::{guard::plan::GuardPlan, plan::Plan},
};

/// The report of any operation.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Findings {
    Nothing,
    Answer(bool),
    Facts(Facts),
    Parts(BTreeMap<String, String>),
    Route(RouteReport),
    Scenario(Replayed),
    Verdict(Checked),
    #[cfg(feature = "dataset")]
    Marks(super::check::MarkedAnswers),
    Measures(MeasuresReport),
    Plan(PlanReport),
    Guards(GuardReport),
    Turn(TurnReport),
    Drawing {
        is_binary: bool,
    },
    #[cfg(feature = "book")]
    Book(super::book::BookReport),
    #[cfg(feature = "dataset")]
    Dataset(super::collect::DatasetReport),
}

pub struct Reply {
    pub report: Findings,
    /// What was made, read or planned.
    pub figure: Option<Figure>,
    /// The files that were given no path, by name. The main one comes first.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Reply {
    fn of(report: Findings) -> Self {
        Self { report, figure: None, files: Vec::new() }
    }

    fn with_bytes(report: Findings, bytes: Vec<u8>) -> Self {
        Self { files: vec![(String::new(), bytes)], ..Self::of(report) }
    }

    pub fn of_figure(figure: Figure) -> Self {
        Self { report: Findings::Facts(figure.facts()), figure: Some(figure), files: Vec::new() }
    }
}

/// Runs the operation `name`, on `figure` if it is one that takes a maze or a map.
pub fn call(name: &str, figure: Option<&Figure>, given: Vec<Argument>, caller: &Caller<'_>) -> Result<Reply> {
    match figure {
        Some(figure) => call_on(name, figure, given, caller),
        None => call_alone(name, given, caller),
    }
}

/// Whether a call reports its progress from beginning to end, and so can always be stopped at once. The others may
/// trace outlines, rate candidates or decode pictures for seconds without a word.
pub fn reports_throughout(name: &str, figure: Option<&Figure>, given: &[Argument]) -> bool {
    /// A maze or a map with no more positions is written in an instant.
    const SMALL: usize = 10_000;
    let is_among =
        |keys: &[&str]| given.iter().all(|own| matches!(own.value, Value::Nothing) || keys.contains(&&*own.key));
    match (name, figure) {
        ("generate", _) => is_among(&["width", "height", "seed", "algorithm", "braid", "ends", "closed"]),
        ("walkable" | "transparent" | "step_costs", _) => true,
        _ if turn::named(name).is_some() => true,
        (_, Some(figure)) if figure.document.is_picture() || figure.subject().is_more_than_walls() => false,
        ("draw", Some(figure)) => figure.area() <= SMALL && is_among(&["format", "positions"]),
        ("check", _) => given.iter().all(|own| own.key != "drawing" || matches!(own.value, Value::Nothing)),
        ("solve" | "analyze" | "edit" | "apply" | "convert" | "from_walls" | "from_tiles", _) => true,
        _ => false,
    }
}

fn call_alone(name: &str, given: Vec<Argument>, caller: &Caller<'_>) -> Result<Reply> {
    let made = match name {
        "generate" => {
            let generating = Generating::parse(given, caller)?;
            Generating::run(&generating.recipe(&generating.intended_style(), None, caller)?, caller)?
        }
        "read" => {
            let Loading { file, reading } = Loading::parse(given, caller)?;
            reading.run(&file.ok_or_else(|| Error::misuse("there is nothing to read"))?, Purpose::Any, caller)?
        }
        "from_walls" => NewMaze::parse(given, caller)?.run()?.into(),
        "from_tiles" => NewMap::parse(given, caller)?.run()?.into(),
        "recipe_parts" => {
            let parts = Recipe::parts_named_by(&Quoting::parse(given, caller)?.recipe.unwrap_or_default())?;
            return Ok(Reply::of(Findings::Parts(parts.into_iter().collect())));
        }
        "book" | "preview" => return book(name == "preview", given, caller),
        "dataset" => return dataset(given, caller),
        #[cfg(feature = "dataset")]
        "mark" => return Ok(Reply::of(Findings::Marks(super::check::Marking::parse(given, caller)?.run(caller)?))),
        _ => unreachable!("there is no operation {name}"),
    };
    Ok(Reply::of_figure(Figure::new(made)))
}

fn call_on(name: &str, figure: &Figure, given: Vec<Argument>, caller: &Caller<'_>) -> Result<Reply> {
    if let Some(question) = turn::named(name) {
        return question(figure, given, caller).map(|report| Reply::of(Findings::Turn(report)));
    }
    let document = &*figure.document;
    let planned = |shielding: &Shielding, plan: Plan| Reply {
        report: Findings::Plan(shielding.report(&plan)),
        figure: Some(figure.with_plan(plan)),
        files: Vec::new(),
    };
    Ok(match name {
        "solve" => {
            let solved = Solving::parse(given, caller)?.run(document, caller)?;
            solved.check_settled()?;
            Reply::of(Findings::Route(solved.report(figure.subject())))
        }
        "scenario" => Reply::of(Findings::Scenario(Replaying::parse(given, caller)?.run(figure.map()?, caller)?)),
        "check" => Reply::of(Findings::Verdict(Checking::parse(given, caller)?.run(document, caller)?)),
        "analyze" => Reply::of(Findings::Measures(Measuring::parse(given, caller)?.run(document, caller)?.report())),
        "shield" => {
            let shielding = Shielding::parse(given, caller)?;
            planned(&shielding, shielding.run(figure.map()?, caller)?)
        }
        "guard" => {
            let guarding = Guarding::parse(given, caller)?;
            Reply::of(Findings::Guards(guarding.report(&guarding.run(figure.map()?, caller)?)))
        }
        "place_watchers" => {
            let plan = Manning::parse(given, caller)?.plan(figure, caller)?;
            Reply::of_figure(Figure::new(
                document.changed_to(plan.map_or(figure.map()?.clone(), |plan| plan.map().clone())),
            ))
        }
        "review" => {
            let Reviewing { obstacles, shielding } = Reviewing::parse(given, caller)?;
            planned(&shielding, shielding.review(figure.map()?, &obstacles, caller)?)
        }
        "judge" => Reply::of(Findings::Answer(Rules::parse(given, caller)?.judge(figure.map()?, caller)?)),
        "seen" => {
            let (map, mut seen) = (figure.map()?, memory::filled(figure.area(), 0)?);
            for pos in Vision::parse(given, caller)?.shield(caller).seen(map)? {
                seen[pos.y as usize * map.width() as usize + pos.x as usize] = 1;
            }
            Reply::with_bytes(Findings::Nothing, seen)
        }
        "walkable" | "transparent" => {
            let tiles = if name == "walkable" { figure.map()?.walkable()? } else { figure.map()?.transparent()? };
            Reply::with_bytes(Findings::Nothing, tiles.into_iter().map(u8::from).collect())
        }
        "step_costs" => {
            let costs = figure.map()?.costs().map_or(&[][..], |costs| &costs.values);
            Reply::with_bytes(Findings::Nothing, costs.iter().flat_map(|cost| cost.to_le_bytes()).collect())
        }
        "draw" => Showing::parse(given, caller)?.run(figure, caller)?,
        "edit" => Reply::of_figure(Figure::new(match figure.subject() {
            Subject::Maze(maze) => document.changed_to(MazeChanges::parse(given, caller)?.run(maze.clone())?),
            Subject::Map(map) => document.edited_to(MapChanges::parse(given, caller)?.run(map.clone())?),
        })),
        "apply" => {
            let (Applying { obstacles, rules }, mut map) = (Applying::parse(given, caller)?, figure.map()?.clone());
            obstacles.iter().try_for_each(|&pos| map.set_piece(pos, Some(Piece::Obstacle)))?;
            map.from_file.rules = rules.map_or(map.from_file.rules, |rules| rules.0.shield(caller).on(&map).given);
            Reply::of_figure(Figure::new(document.changed_to(map)))
        }
        "convert" => Reply::of_figure(figure.converted()?),
        _ => unreachable!("there is no operation {name}"),
    })
}

#[cfg(feature = "book")]
fn book(is_preview: bool, given: Vec<Argument>, caller: &Caller<'_>) -> Result<Reply> {
    let mut pdf = Vec::new();
    let published = match is_preview {
        true => super::book::Previewing::parse(given, caller)?.run(caller)?,
        false => super::book::Publishing::parse(given, caller)?.run(Some(&mut pdf), caller)?,
    };
    let mut reply = Reply::with_bytes(Findings::Book(published.report), pdf);
    reply.files.extend(published.files);
    Ok(reply)
}

#[cfg(not(feature = "book"))]
fn book(_: bool, _: Vec<Argument>, _: &Caller<'_>) -> Result<Reply> {
    Err(Error::left_out("book"))
}

#[cfg(feature = "dataset")]
fn dataset(given: Vec<Argument>, caller: &Caller<'_>) -> Result<Reply> {
    let collecting = super::collect::Collecting::parse(given, caller)?;
    let (report, files) = match collecting.path() {
        Some(_) => (collecting.run(&mut std::io::sink(), caller)?, Vec::new()),
        None => collecting.in_memory(caller)?,
    };
    Ok(Reply { files, ..Reply::of(Findings::Dataset(report)) })
}

#[cfg(not(feature = "dataset"))]
fn dataset(_: Vec<Argument>, _: &Caller<'_>) -> Result<Reply> {
    Err(Error::left_out("dataset"))
}

settings! {
    pub struct Loading {
        file: Option<InputFile> {}
        reading: Reading {}
    }
}

settings! {
    pub struct Quoting {
        recipe: Option<String> {}
    }
}

settings! {
    pub struct Applying {
        obstacles: Vec<Pos> {}
        rules: Option<Earlier<Rules>> {}
    }
}

settings! {
    pub struct Reviewing {
        obstacles: Vec<Pos> {}
        shielding: Shielding {}
    }
}

settings! {
    /// A route or a plan comes back as plain values, so that it can be pickled or move to another build.
    pub struct Showing {
        positions: Option<Vec<Pos>> {}
        obstacles: Option<Vec<Pos>> {}
        rules: Option<Earlier<Rules>> {}
        /// These two are worked out again under the rules.
        timed: Option<Earlier<Solving>> {}
        exposure: bool {}
        manning: Manning {}
        rendering: Rendering {}
    }
}

settings! {
    pub struct Manning {
        watchers: Vec<NewWatcher> {}
        guarding: Option<Earlier<Guarding>> {}
    }
}

impl Manning {
    fn plan(&self, figure: &Figure, caller: &Caller<'_>) -> Result<Option<GuardPlan>> {
        self.guarding.as_ref().map(|rules| rules.0.review(figure.map()?, &self.watchers, caller)).transpose()
    }
}

impl Showing {
    fn run(self, figure: &Figure, caller: &Caller<'_>) -> Result<Reply> {
        let quiet = Caller { tell: &drop, ..*caller };
        let solved = self.timed.as_ref().map(|solving| solving.0.run(&figure.document, &quiet)).transpose()?;
        let (timed, guards) = (solved.as_ref().and_then(|solved| solved.timed()), self.manning.plan(figure, caller)?);
        let route = self.positions.map(|positions| figure.subject().route_to_draw(positions)).transpose()?;
        let shield = self.rules.map(|rules| rules.0.shield(caller));
        let reviewed = match (&figure.plan, &shield, &self.obstacles) {
            (None, Some(shield), Some(obstacles)) => Some(shield.review(figure.map()?, obstacles)?),
            _ => None,
        };
        let exposure =
            shield.as_ref().filter(|_| self.exposure).map(|shield| shield.exposure(figure.map()?)).transpose()?;
        let moved = route
            .as_ref()
            .or(timed.and_then(|timed| timed.route()))
            .and_then(|route| figure.document.with_ends_of(route));
        let (plan, mut bytes) = (figure.plan.as_ref().or(reviewed.as_ref()), Vec::new());
        let drawing = Drawing::over(moved.as_ref().unwrap_or(&figure.document));
        let drawing = drawing.route(route.as_ref()).shield(shield.as_ref()).plan(plan);
        let drawing =
            exposure.iter().fold(drawing, |drawing, exposure| self.rendering.with_exposure(drawing, exposure));
        let drawing = guards.iter().fold(timed.into_iter().fold(drawing, Drawing::timed), Drawing::guards);
        let format = self.rendering.run(drawing, &mut bytes, caller)?;
        // The caller would write it over the level. Saving has a guard of its own.
        let is_bare = plan.is_some_and(|plan| plan.count().is_none() && plan.obstacles().is_empty());
        let is_bare = is_bare || guards.is_some_and(|plan| plan.count().is_none());
        if is_bare && matches!(format, Format::Tmx | Format::Tmj | Format::Ldtk) {
            return Err(Error::usage("there is no plan, so the map would have no cover")
                .advice("draw a picture, to see the lines that stay open"));
        }
        Ok(Reply::with_bytes(Findings::Drawing { is_binary: format.is_binary() }, bytes))
    }
}

/// Those of some settings among all the options that made a route or a plan. Their paths begin at the `folder` among them.
pub struct Earlier<T>(T);

impl<T: Settings> FromValue for Earlier<T> {
    const KIND: Kind = Kind::Internal;

    fn from_value(value: Value, slot: ValueSlot<'_>) -> Result<Self> {
        let Value::Record(mut given) = value else { return Err(slot.wrong(&value, "the options of an earlier call")) };
        let folder = given.iter().find(|argument| argument.key == "folder").and_then(|folder| folder.value.text());
        given.retain(|argument| T::table().iter().any(|setting| setting.key(slot.caller.front) == argument.key));
        let folder = folder.as_deref().map(Path::new).or(slot.caller.folder);
        T::parse(given, &Caller { folder, ..*slot.caller }).map(Self)
    }
}
