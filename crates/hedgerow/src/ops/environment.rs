//! The settings of the environments for reinforcement learning.

use super::{
    caller::Caller,
    maze::Specification,
    settings::{
        parse::{Settings, settings},
        plain::chosen_by_name,
        value::{Argument, Value},
    },
    shield::Vision,
};
use crate::{
    base::{
        control::Control,
        error::{Error, Result},
        pos::Size,
    },
    dataset::{split::SplitPart, steps::Steps},
    env::{WorldRules, Worlds},
    model::rule::PuzzleKind,
};

chosen_by_name!(SplitPart);

settings! {
    pub struct Environment {
        /// The odd side of a square round the agent, to observe in place of the whole level
        window: Option<u32> {}
        /// The odd side of a square ahead of the agent, to observe as far as walls allow. The actions are then to turn and to go ahead
        view: Option<u32> { excludes(&["window"]) }
        /// Sizes to take in turn. Smaller levels are padded with wall
        sizes: Vec<Size> { excludes(&["recipe"]) }
        /// Take only the levels of this part of a data set that is split 80,10,10
        split: Option<SplitPart> { excludes(&["recipe"]) }
        /// Keep rotations and mirror images in one part
        up_to_symmetry: bool { needs("split") }
        /// Draw each episode from so many levels, which are the same for every seed
        levels: Option<u64> { excludes(&["recipe"]) }
        /// When an episode is truncated
        max_steps: Option<u64> { default("four steps for each tile") }
        /// Take only levels whose shortest route has so many steps
        steps: Option<Steps> {}
        /// The one level of every episode
        recipe: Option<String> {}
        /// End an episode when the agent is seen
        stealth: bool {}
        /// Let the watchers go their rounds, and add the action 4, which waits
        timed: bool { needs("stealth") }
        vision: Vision { needs("stealth") }
        maze: Specification { excludes(&["recipe"]), without("window") }
    }
}

/// The name of each environment, and the settings in which it differs from a plain maze.
pub fn environments() -> Vec<(&'static str, Vec<(&'static str, Value)>)> {
    let (number, text) = (Value::Whole, |text: &str| Value::Text(text.into()));
    let level = [("width", number(21)), ("map", text("scatter")), ("watchers", number(3))];
    let sight = [("stealth", Value::Switch(true)), ("sight", text("shadowcast")), ("range", number(4))];
    let patrolled = [("width", number(25)), ("map", text("dungeon")), ("patrols", number(3))];
    let in_time = [("stealth", Value::Switch(true)), ("timed", Value::Switch(true))];
    vec![
        ("Maze-v0", vec![("width", number(8))]),
        ("Keys-v0", vec![("width", number(8)), ("puzzle", text("keys"))]),
        ("Stealth-v0", [level, sight].concat()),
        ("Stealth-v1", [&patrolled[..], &in_time].concat()),
    ]
}

impl Environment {
    /// One world, which shows that the settings can be met.
    pub fn worlds(mut given: Vec<Argument>, caller: &Caller<'_>) -> Result<Worlds> {
        if given.iter().any(|argument| argument.key == "recipe" && !matches!(argument.value, Value::Nothing)) {
            // The level that an environment has by default makes way for a recipe.
            let defaults: Vec<_> = environments().into_iter().flat_map(|(_, own)| own).map(|(key, _)| key).collect();
            let is_of_the_level = |key: &str| Specification::table().iter().any(|setting| setting.name == key);
            given.retain(|argument| !(defaults.contains(&&*argument.key) && is_of_the_level(&argument.key)));
        }
        let settings = Self::parse(given, caller)?;
        let rules = WorldRules {
            request: settings.maze.request(),
            steps: settings.steps,
            recipe: settings.recipe.as_deref().map(str::parse).transpose()?,
            // The worlds outlive this call, and so its control.
            shield: settings.stealth.then(|| settings.vision.shield(caller).control(&Control::new())),
            is_timed: settings.timed,
            sizes: settings.sizes,
            split: settings.split,
            up_to_symmetry: settings.up_to_symmetry,
            levels: settings.levels,
            window: settings.window.or(settings.view).map(|side| side as usize),
            is_facing: settings.view.is_some(),
            max_steps: settings.max_steps,
        };
        let puzzle = rules.recipe.as_ref().map_or(rules.request.options.puzzle, |recipe| recipe.puzzle_kind());
        if puzzle.is_some_and(|kind| kind != PuzzleKind::Keys || settings.stealth) {
            return Err(Error::usage("of the puzzles an environment has only keys, and not with stealth")
                .hint("puzzle", "change that"));
        }
        Worlds::new(rules, caller.control)
    }
}
