//! The files of maze-dataset, PointMaze and reasoning-gym. The Python tests compare with the packages themselves.

use hedgerow::{Drawing, Format, Map, Maze, Pos, Reader, Search};

use crate::support::{made, passages, text};

fn steps(file: &str) -> Option<u64> {
    Search::new().solve(&Reader::new().read(file).unwrap()).unwrap().route().map(|route| route.steps())
}

const LIST: &str = "<ADJLIST_START> (0,1) <--> (0,0) ; (0,1) <--> (0,2) ; (1,2) <--> (0,2) ; <ADJLIST_END> \
    <ORIGIN_START> (1,2) <ORIGIN_END> <TARGET_START> (0,0) <TARGET_END>";

#[test]
fn tokens_are_row_and_column_in_any_of_their_spellings() {
    let spaced = LIST.replace('(', "( ").replace(',', " , ").replace(')', " )");
    let listed = format!("{:?}", LIST.split(' ').collect::<Vec<_>>());
    let with_walls = LIST.replacen("; ", "; (1,0) <XX> (1,1) ; ", 1);
    let others = [format!("<PADDING> {LIST} <PATH_START>"), format!("Maze 1\r\n{}", LIST.replace("; ", ";\r\n"))];
    for file in [LIST.into(), spaced, listed, with_walls].into_iter().chain(others) {
        let maze = Maze::read(&file).unwrap();
        assert_eq!((maze.grid().width(), maze.start(), steps(&file)), (3, Pos::new(2, 1), Some(3)), "{file}");
    }
    let maze = made("square:7x7:wilson:braid=30:seed=1");
    let written = text(Drawing::of(&maze).route(maze.solve().unwrap().as_ref()), Format::Tokens);
    assert!(written.ends_with("(6,6) <PATH_END>\n") && passages(&Maze::read(written).unwrap()) == passages(&maze));
    let oblong = Drawing::of(&made("square:7x4:wilson:seed=1")).write(Format::Tokens, &mut Vec::new()).unwrap_err();
    assert!(oblong.to_string().contains("as wide as it is high"), "{oblong}");
}

#[test]
fn damaged_tokens_are_refused() {
    for (file, cause) in [
        (LIST[..40].to_owned(), "cut short"),
        (LIST[..LIST.find("(0,0) <TARGET_END>").unwrap()].to_owned(), "cut short"),
        (LIST.replacen("(0,2)", "(0,3)", 1), "not neighbours"),
        (LIST.replacen("<-->", "EAST", 1), "'EAST'"),
        (LIST.replace("(1,2) <ORIGIN_END>", "(9000,9000) <ORIGIN_END>"), "too few"),
        (format!("{LIST}\n{LIST}"), "second maze"),
    ] {
        let error = Maze::read(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{file}: {error}");
    }
}

#[test]
fn an_unknown_symbol_is_an_old_solution_only_as_one_line_between_the_ends() {
    let solved = "#####\n#S#E#\n#X#X#\n#XXX#\n#####";
    assert_eq!([solved, &solved.replace('X', "+"), "#####\n#SXE#\n#####"].map(steps), [Some(6), Some(6), Some(2)]);
    for walls in ["#####\n#S#E#\n#X#X#\n#X X#\n#####", "######\n#SXXE#\n# X  #\n######"] {
        assert!(Reader::new().read(walls).is_err(), "{walls}");
    }
}

#[test]
fn point_maze_lists_are_read_as_json_or_python_and_written_as_json() {
    let json = "[[1, 1, 1, 1, 1],\n [1, \"g\", 0, \"r\", 1],\n [1, 1, 1, 1, 1]]\n";
    let python = format!("MAZE = {}", json.replace("\"g\"", "G").replace("\"r\"", "R").replace('0', "C"));
    for file in [json, &json.replace('"', "'"), &python] {
        let map: Map = Reader::new().read(file).unwrap().into_map().unwrap();
        assert_eq!(text(Drawing::of(&map), Format::PointMaze), json);
    }
}

#[test]
fn reasoning_gym_is_read_as_a_grid_a_question_or_an_entry() {
    let grid = "O X #\n* O O";
    let question = format!("Your task is to find the shortest path.\n- X: blocked\nin the following grid:\n{grid}\n");
    let entry = serde_json::json!({"question": question, "answer": "right right up"}).to_string();
    let named = "Navigate from '#' (start) to ''' (goal):\n\n```\n`````\n`#7'`\n`````\n```\nLegend: '`' = Wall, '7' = Passage\n";
    assert_eq!([grid, &question, &entry, "* X #", named].map(steps), [Some(3), Some(3), Some(3), None, Some(2)]);
    assert!(Reader::new().read(&named[..60]).is_err() && Reader::new().read(named.replacen('7', "8", 1)).is_err());
}
