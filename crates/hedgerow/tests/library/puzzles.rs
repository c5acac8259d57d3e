//! Mazes with rules, against a brute-force solver, and through all that takes a maze.

use std::collections::{BTreeMap, BTreeSet};

use hedgerow::{
    Analysis, Check, Dataset, DatasetFormat, Difficulty, Drawing, ErrorKind, FaultKind, Format, GridKind, Labels, Map,
    MapKind, Maze, Pos, PuzzleKind, Recipe, Request, Search, Shape, Size, Solver, Style, StyleKind, Sums, Walker,
};
use serde_json::{Value, json};

use crate::{
    puzzle_oracle::{Oracle, pos},
    support::{bytes, is_connected, is_perfect, made, settings, text},
};

/// Of each kind, in every test run.
const COUNT: u64 = 200;

fn maze_of(request: Request) -> Maze {
    request.resolve().unwrap().generate().unwrap()
}

/// Small puzzles of a kind, on every tiled grid that takes it.
fn sample(kind: PuzzleKind) -> impl Iterator<Item = Maze> {
    let is_on_squares = [PuzzleKind::NoLeftTurn, PuzzleKind::Ice, PuzzleKind::Jump].contains(&kind);
    (0..COUNT).map(move |seed| {
        let grid = [GridKind::Square, GridKind::Hex, GridKind::Triangle, GridKind::Octagon, GridKind::Circle]
            [if is_on_squares { 0 } else { seed as usize % 5 }];
        let side = match kind {
            _ if seed % 40 == 0 => 9,
            PuzzleKind::NoLeftTurn | PuzzleKind::Jump => 4 + seed as u32 % 2,
            PuzzleKind::Ice => 5,
            _ => 7 + seed as u32 % 4,
        };
        let size = if grid == GridKind::Circle {
            Size::new(side / 2 + 1, side / 2 + 1)
        } else {
            Size::new(side + u32::from(!is_on_squares), side)
        };
        maze_of(Request::new().puzzle(kind).grid(grid).size(size).seed(seed))
    })
}

fn assert_agrees(kind: PuzzleKind) {
    for maze in sample(kind) {
        let (found, name) = (Oracle::of(&maze).solve(), maze.recipe().unwrap());
        let (route, analysis) = (maze.solve().unwrap().unwrap(), Analysis::of(&maze).unwrap());
        assert!(is_connected(&maze), "{name}");
        assert_eq!((route.steps(), analysis.solutions()), (found.moves, Some(found.shortest_solutions)), "{name}");
        assert_eq!(analysis.traps() == Some(0), found.traps == 0, "{name}");
        assert!(found.traps == 0 || analysis.difficulty().unwrap().level() > 4, "{name}");
        let cells = |pair: &[Pos]| u64::from(pair[0].x().abs_diff(pair[1].x()) + pair[0].y().abs_diff(pair[1].y()));
        match kind {
            PuzzleKind::Collect | PuzzleKind::Keys => {
                assert!(found.moves > found.plain_steps && found.traps == 0, "{name}")
            }
            PuzzleKind::Ice => {
                assert!(2 * route.positions().windows(2).map(cells).sum::<u64>() >= 3 * found.plain_steps, "{name}")
            }
            PuzzleKind::Arrows | PuzzleKind::NoLeftTurn => assert!(2 * found.moves >= 3 * found.plain_steps, "{name}"),
            _ => {}
        }
        assert!(found.shortest_solutions == 1 || [PuzzleKind::Collect, PuzzleKind::Keys].contains(&kind), "{name}");
    }
}

#[test]
fn brute_force_agrees_on_collect() {
    assert_agrees(PuzzleKind::Collect);
}

#[test]
fn brute_force_agrees_on_keys() {
    assert_agrees(PuzzleKind::Keys);
}

#[test]
fn brute_force_agrees_on_arrows() {
    assert_agrees(PuzzleKind::Arrows);
}

#[test]
fn brute_force_agrees_on_no_left_turn() {
    assert_agrees(PuzzleKind::NoLeftTurn);
}

#[test]
fn brute_force_agrees_on_ice() {
    assert_agrees(PuzzleKind::Ice);
}

#[test]
fn brute_force_agrees_on_jump() {
    assert_agrees(PuzzleKind::Jump);
}

fn texts(list: &[Value]) -> BTreeMap<Pos, &str> {
    list.iter().map(|own| (pos(&own["at"]), own["text"].as_str().unwrap())).collect()
}

/// The labels on the only route, which is checked against the walls alone. No wrong way has the one that is due.
fn labels_on_route(maze: &Maze) -> Vec<String> {
    let (oracle, route) = (Oracle::of(maze), maze.clone().without_puzzle().solve().unwrap().unwrap());
    assert!(is_perfect(maze) && maze.solve().unwrap().as_ref() == Some(&route));
    let (labels, mut met) = (texts(oracle.list("labels")), Vec::new());
    let mut seen: BTreeSet<_> = route.positions().iter().copied().collect();
    for at in route.positions() {
        met.extend(labels.get(at).map(ToString::to_string));
        let (due, mut waiting) = (oracle.list("order").get(met.len()).and_then(Value::as_str), vec![*at]);
        while let Some(here) = waiting.pop() {
            let onward = oracle.ways(here).into_iter().filter(|&next| seen.insert(next));
            waiting.extend(onward.inspect(|next| assert!(due.is_none() || labels.get(next).copied() != due)));
        }
    }
    met
}

#[test]
fn the_route_of_a_sequence_carries_exactly_its_labels() {
    for maze in sample(PuzzleKind::Sequence) {
        let met = labels_on_route(&maze);
        assert!(met.len() >= 3 && met.iter().zip(1..).all(|(text, number)| *text == number.to_string()), "{met:?}");
    }
    for (seed, (given, first, count)) in (0..).zip([
        ("1..20", "1", 20),
        ("10-1", "10", 10),
        ("5..100:5", "5", 20),
        ("A..Z", "A", 26),
        ("BANANA", "B", 6),
        ("Zoe\u{308}y", "Z", 4),
        ("the cat sat on the mat", "the", 6),
        ("2, 3, 5, 7, 11", "2", 5),
    ]) {
        let labels: Labels = given.parse().unwrap();
        let maze = maze_of(Request::new().labels(labels.clone()).seed(seed));
        assert_eq!(
            (labels_on_route(&maze), &*labels.texts()[0], labels.texts().len()),
            (labels.texts().to_vec(), first, count)
        );
        assert_eq!(made(maze.recipe().unwrap()), maze);
    }
    let fives = maze_of(Request::new().labels("5..50:5".parse::<Labels>().unwrap()).seed(1));
    assert_eq!(texts(Oracle::of(&fives).list("labels")).values().filter(|text| text.ends_with(['0', '5'])).count(), 10);
    assert!(["", "A", "1..x", "20", "1..5:0", "1..1000", "A..z"].iter().all(|text| text.parse::<Labels>().is_err()));
}

/// The questions along the route, each with the answer on the way on. Every fork has one, and no wrong way that answer.
fn asked_on_route(maze: &Maze) -> Vec<(String, String)> {
    let (oracle, route) = (Oracle::of(maze), maze.clone().without_puzzle().solve().unwrap().unwrap());
    assert!(is_perfect(maze) && maze.solve().unwrap().as_ref() == Some(&route));
    let (labels, questions) = (texts(oracle.list("labels")), texts(oracle.list("questions")));
    let asked = route.positions().windows(2).filter_map(|step| {
        let wrong: Vec<_> = oracle.ways(step[0]).into_iter().filter(|to| !route.positions().contains(to)).collect();
        assert_eq!(wrong.is_empty(), !questions.contains_key(&step[0]));
        assert!(wrong.iter().all(|to| labels[to] != labels[&step[1]]));
        Some((questions.get(&step[0])?.to_string(), labels[&step[1]].to_string()))
    });
    asked.collect()
}

#[test]
fn each_fork_of_a_lesson_has_a_sum_and_one_right_way() {
    let kinds = ["+ to 20", "+- to 100", "7 times table", "x 2,5,10", "÷ to 12", "divide by 4"]
        .map(|own| own.parse::<Sums>().unwrap());
    let others = (0..).zip(kinds).map(|(seed, sums)| maze_of(Request::new().sums(sums).seed(seed)));
    for maze in sample(PuzzleKind::Sums).chain(others.inspect(|maze| assert_eq!(made(maze.recipe().unwrap()), *maze))) {
        let asked = asked_on_route(&maze);
        assert!(!asked.is_empty());
        for (question, answer) in asked {
            let [one, sign, other] = question.split(' ').collect::<Vec<_>>()[..] else { panic!("{question}") };
            let [one, other, answer] = [one, other, &answer].map(|number| number.parse::<f64>().unwrap());
            let results =
                BTreeMap::from([("+", one + other), ("−", one - other), ("×", one * other), ("÷", one / other)]);
            assert_eq!(results[sign], answer, "{question}");
        }
    }
}

#[test]
fn a_teachers_questions_are_all_asked_however_they_were_saved() {
    let files = [
        "3 + 4,7\n\"Capital, of Peru?\",Lima\n<b> & c,Oslo\n",
        "Question;Answer\r\n3 + 4;7\r\n\r\nCapital, of Peru?;Lima;\r\n<b> & c ; Oslo",
        "# week 2\n3 + 4\t7\nCapital, of Peru?\tLima\n<b>  & c\tOslo\n",
        "3 + 4 = 7\rCapital, of Peru? = Lima\r<b> & c = Oslo",
    ];
    for file in files {
        let maze = maze_of(Request::new().sums(file.parse::<Sums>().unwrap()).seed(1));
        let wanted = [("3 + 4", "7"), ("Capital, of Peru?", "Lima"), ("<b> & c", "Oslo")];
        assert_eq!(asked_on_route(&maze), wanted.map(|(question, answer)| (question.into(), answer.into())));
        assert_eq!(made(maze.recipe().unwrap()), maze);
        assert!(!text(Drawing::of(&maze), Format::Svg).contains("<b>"));
    }
    assert_eq!("1 + 1,2\n\nno answer\n".parse::<Sums>().unwrap_err().line(), Some(3));
    assert!("Capital?,Lima\n".parse::<Sums>().unwrap_err().to_string().contains("no wrong answer"));
}

#[test]
fn a_heading_is_not_asked_and_no_wrong_answer_has_the_right_value() {
    let asked = |file: &str| asked_on_route(&maze_of(Request::new().sums(file.parse::<Sums>().unwrap()).seed(1)));
    assert_eq!(asked("Mot\tAnglais\nchien\tdog\nchat\tcat\n")[0].0, "chien");
    assert_eq!(asked("Sum,Result,,\n# of legs on a cat,4,,\n1 + 1,2,,\n")[0].0, "# of legs on a cat");
    assert_eq!(asked("Peru,Lima\nNorway,Oslo\nItaly,Rome\n").len(), 3);

    let sums = "1/2 + 1/4;3/4\n0,5 + 0,25;0,75\nHauptstadt?;Wien\n".parse::<Sums>().unwrap();
    for seed in 0..20 {
        let maze = maze_of(Request::new().sums(sums.clone()).seed(seed));
        let document: Value = serde_json::from_slice(&bytes(Drawing::of(&maze), Format::Json)).unwrap();
        let labels = texts(document["puzzle"]["labels"].as_array().unwrap());
        for (at, question) in texts(document["puzzle"]["questions"].as_array().unwrap()) {
            let sign = question.chars().find(|c| "/,".contains(*c));
            let answers: Vec<_> = maze.passages(at).iter().filter_map(|next| labels.get(next)).collect();
            assert!(sign.is_none_or(|sign| answers.iter().all(|own| own.contains(sign))), "{question}: {answers:?}");
        }
    }
}

#[test]
fn a_scan_with_things_in_its_corridors_is_solved_only_between_given_ends() {
    let maze = maze_of(Request::new().puzzle(PuzzleKind::Collect).seed(1));
    let (picture, mut scan) = (image::load_from_memory(&bytes(Drawing::of(&maze), Format::Png)).unwrap(), Vec::new());
    picture.write_to(std::io::Cursor::new(&mut scan), image::ImageFormat::Png).unwrap();
    let reader = hedgerow::Reader::new().purpose(hedgerow::Purpose::Solve);
    assert!(reader.read(&scan).unwrap_err().to_string().contains("their rule cannot be read"));
    let document = reader.start(maze.start()).read(&scan).unwrap();
    assert!(document.assumptions().iter().any(|note| note.to_string().contains("only the walls count")));
}

#[test]
fn the_picture_of_a_puzzle_is_not_solved_without_its_rule() {
    let maze = maze_of(Request::new().puzzle(PuzzleKind::Arrows).seed(1));
    for format in [Format::Png, Format::Svg, Format::Pdf] {
        let mut sheet = Vec::new();
        hedgerow::Poster::new("a5".parse().unwrap()).write(&Drawing::of(&maze), format, &mut sheet).unwrap();
        for file in [bytes(Drawing::of(&maze), format), sheet] {
            assert!(Maze::read(file).unwrap_err().to_string().contains("with a rule"), "{format}");
        }
    }
}

#[test]
fn each_kind_reaches_its_levels() {
    for (&kind, level) in PuzzleKind::ALL.iter().flat_map(|kind| [1, 4, 7, 10].map(|level| (kind, level))) {
        let level = Difficulty::new(level).unwrap();
        let analysis = Analysis::of(&maze_of(Request::new().puzzle(kind).difficulty(level).seed(1))).unwrap();
        assert_eq!(analysis.difficulty(), Some(level), "{kind}");
        assert!(level.level() > 4 || analysis.traps() == Some(0), "{kind}");
    }
}

#[test]
fn the_first_five_work_in_any_outline_and_style() {
    for (&kind, grid) in
        PuzzleKind::ALL[..5].iter().zip([GridKind::Fitted, GridKind::Organic, GridKind::Contour].into_iter().cycle())
    {
        let maze = maze_of(Request::new().puzzle(kind).grid(grid).shape(Shape::Duck).seed(1));
        let route = maze.solve().unwrap();
        for &style in StyleKind::ALL {
            assert!(
                text(Drawing::of(&maze).route(route.as_ref()).style(Style::new().kind(style)), Format::Svg)
                    .contains("class=\"route\"")
            );
        }
    }
}

#[test]
fn a_puzzle_is_saved_checked_and_walked_with_its_rule() {
    for &kind in PuzzleKind::ALL {
        let maze = maze_of(Request::new().puzzle(kind).seed(3));
        let (route, read) =
            (maze.solve().unwrap().unwrap(), Maze::read(bytes(Drawing::of(&maze), Format::Json)).unwrap());
        assert_eq!((&read, read.recipe(), read.puzzle()), (&maze, maze.recipe(), Some(kind)));
        for format in [Format::Box, Format::Tiles, Format::Graph, Format::Tmx, Format::Npy, Format::Stl] {
            assert!(Drawing::of(&maze).write(format, Vec::new()).unwrap_err().to_string().contains("rule"), "{format}");
        }
        assert_eq!(settings(&Search::new().solver(Solver::Dfs).solve(&maze).unwrap_err()), ["solver"]);

        let listed = |positions: &[Pos]| positions.iter().map(|at| format!("({at})")).collect::<String>();
        assert!(Check::new().answer(&maze, &listed(route.positions())).unwrap().shortest(), "{kind}");
        let (mut walker, mut moves) = (Walker::new(&maze, Vec::new()).unwrap(), String::new());
        for step in route.positions().windows(2) {
            let (dx, dy) =
                (f64::from(step[1].x()) - f64::from(step[0].x()), f64::from(step[1].y()) - f64::from(step[0].y()));
            assert!(
                !walker.has_arrived(&maze) && walker.step(&maze, (dx, dy)).unwrap() && walker.position() == step[1],
                "{kind}"
            );
            moves.push(
                [(dx > 0.0, 'R'), (dx < 0.0, 'L'), (dy > 0.0, 'D'), (true, 'U')]
                    .into_iter()
                    .find(|way| way.0)
                    .unwrap()
                    .1,
            );
        }
        assert!(walker.has_arrived(&maze) && Check::new().answer(&maze, &moves).unwrap().shortest(), "{kind}");
        let plain = maze.clone().without_puzzle().solve().unwrap().unwrap();
        let fault =
            Check::new().answer(&maze, &listed(plain.positions())).unwrap().first_fault().map(|fault| fault.kind());
        match kind {
            PuzzleKind::Sequence | PuzzleKind::Sums => assert_eq!(fault, None),
            PuzzleKind::Collect => assert_eq!(fault, Some(FaultKind::Unfinished)),
            _ => assert_eq!(fault, Some(FaultKind::Rule), "{kind}"),
        }
    }
}

#[test]
fn a_document_by_hand_has_its_rule_only_in_format_3() {
    let document = |format: u32, puzzle: Value| {
        let head =
            json!({"format": format, "kind": "maze", "width": 3, "height": 2, "start": [0, 0], "goals": [[1, 1]]});
        let mut whole = head.as_object().unwrap().clone();
        whole.extend([("walls".into(), json!(["913", "c46"])), ("puzzle".into(), puzzle)]);
        Maze::read(Value::Object(whole).to_string())
    };
    let steps = |format, puzzle| document(format, puzzle).unwrap().solve().unwrap().map(|route| route.steps());
    assert_eq!([2, 3].map(|format| steps(format, json!({"kind": "ice"}))), [Some(2), None]);
    assert_eq!(steps(3, json!({"kind": "jump", "numbers": [[2, 1, 1], [1, 0, 1]]})), Some(3));
    assert_eq!(steps(3, json!({"kind": "keys", "locks": [{"key": [2, 0], "gate": [1, 1]}]})), Some(4));
    for (puzzle, words) in [
        (json!({"kind": "lava"}), "lava"),
        (json!({"kind": "collect", "items": [[9, 9]]}), "9,9"),
        (json!({"kind": "jump", "numbers": [[1]]}), "2 rows of 3"),
        (json!({"kind": "arrows", "one_way": [[[0, 0], [2, 1]]]}), "no passage"),
    ] {
        assert!(document(3, puzzle).unwrap_err().to_string().contains(words), "{words}");
    }
}

#[test]
fn a_dungeon_has_locks_on_its_doorways_and_a_graph_of_its_rooms() {
    for seed in 0..20 {
        let request = Request::new().map(MapKind::Dungeon).puzzle(PuzzleKind::Keys).size(Size::new(21 + 2 * seed, 21));
        let map = request.seed(u64::from(seed)).resolve().unwrap().generate_map().unwrap();
        let (oracle, route) = (Oracle::of(&map), map.solve().unwrap().unwrap());
        let found = oracle.solve();
        assert!(found.moves == route.steps() && found.moves > found.plain_steps && found.traps == 0, "{found:?}");
        for lock in oracle.list("locks") {
            assert!(map.doorways().contains(&pos(&lock["gate"])) && route.positions().contains(&pos(&lock["key"])));
        }
        assert!(oracle.list("room_graph").len() + 1 >= map.rooms().len());
        for format in [Format::Json, Format::Tmx, Format::Tmj] {
            assert_eq!(Map::read(bytes(Drawing::of(&map), format)).unwrap(), map, "{format}");
        }
        assert!(Drawing::of(&map).write(Format::Tiles, Vec::new()).is_err());
    }
}

#[test]
fn a_data_set_has_the_rule_or_is_refused() {
    let (set, mut lines) = (
        Dataset::new(Request::new().puzzle(PuzzleKind::Jump).size(Size::new(4, 4)).seed(1)).count(5).unique(true),
        Vec::new(),
    );
    set.write(DatasetFormat::Jsonl, &mut lines).unwrap();
    for line in String::from_utf8(lines).unwrap().lines() {
        let steps = serde_json::from_str::<Value>(line).unwrap()["steps"].as_u64();
        assert_eq!(Some(Oracle::of(&Maze::read(line).unwrap()).solve().moves), steps);
    }
    for format in [DatasetFormat::Npz, DatasetFormat::Csv, DatasetFormat::Tokens] {
        assert!(set.write(format, Vec::new()).unwrap_err().to_string().contains("rule"), "{format}");
    }
}

#[test]
fn what_cannot_be_made_is_refused_with_what_would_do() {
    let refusal = |request: Request| request.seed(1).resolve().and_then(|recipe| recipe.generate()).unwrap_err();
    let (ice, alphabet) = (Request::new().puzzle(PuzzleKind::Ice), "A..Z".parse::<Labels>().unwrap());
    assert!(refusal(Request::new().labels(alphabet.clone()).size(Size::new(4, 4))).to_string().contains("12x12"));
    assert!(
        refusal(ice.clone().size(Size::new(4, 4)).difficulty(Difficulty::new(9).unwrap()))
            .to_string()
            .contains("12x12")
    );
    assert_eq!(settings(&refusal(ice.clone().grid(GridKind::Hex))), ["grid"]);
    assert_eq!(settings(&refusal(ice.clone().labels(alphabet))), ["labels", "puzzle"]);
    assert_eq!(refusal(ice.size(Size::new(21, 21))).kind(), ErrorKind::Limit);
    assert_eq!(refusal(Request::new().puzzle(PuzzleKind::Keys).size(Size::new(900, 900))).kind(), ErrorKind::Limit);
    assert!("square:5x5:wilson:difficulty=3:seed=1".parse::<Recipe>().is_err());
}
