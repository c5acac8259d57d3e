use hedgerow::{Pos, Reader, Search, Unit};

use crate::support::assumed;

fn steps(reader: Reader, file: impl AsRef<[u8]>) -> (u64, Unit) {
    let document =
        reader.read(&file).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(file.as_ref())));
    let route = Search::new().solve(&document).unwrap().into_route().unwrap();
    (route.steps(), route.unit())
}

const TILES: &str = "#######\n#S  # #\n# # # #\n# #  E#\n#######\n";
const MATRIX: &str = "1,1,1,1,1,1,1\n1,2,0,0,1,0,1\n1,0,1,0,1,0,1\n1,0,1,0,0,3,1\n1,1,1,1,1,1,1\n";
const ART: &str = "+  +--+--+\n|     |  |\n+  +  +  +\n|  |     |\n+--+--+  +\n";
const UNDERSCORE: &str = " _____\n|   | |\n|_|___|\n";
const BOX: &str = "╷ ╶─┬─┐\n│ ╷ ╵ │\n└─┴─╴ ╵\n";
const HEX: &str = "93B\nEC6\n\n0,0\n2,1\nESE\n";

#[test]
fn each_dialect_is_told_from_its_content() {
    let tiles = [
        TILES.into(),
        TILES.replace('#', "%").replace('S', "P").replace('E', "."),
        TILES.replace('#', "x").replace(' ', "-").replace('S', "a").replace('E', "b"),
        TILES.replace('#', "*").replace(' ', "O").replace('E', "F"),
        TILES.replace('#', "█").replace('E', "G"),
        format!("5 7\n{TILES}"),
        format!("7 5\n{TILES}"),
        MATRIX.into(),
        MATRIX.replace(',', ";"),
        MATRIX.replace(',', "\t"),
        MATRIX.replace(',', " "),
        MATRIX.replace('\n', ",\n").replace('1', "1.0"),
        MATRIX.replace('0', "\"0\""),
        format!("[[{}]]", MATRIX.trim().replace('\n', "],\n [")),
    ];
    tiles.iter().for_each(|file| assert_eq!(steps(Reader::new(), file), (6, Unit::Tiles), "{file}"));
    let pyamaze = "cell,E,W,N,S\n\"(1, 1)\",1,0,0,1\n\"(2, 1)\",0,0,1,0\n\"(1, 2)\",0,1,0,1\n\"(2, 2)\",1,0,1,0\n\"(1, 3)\",0,0,0,1\n\"(2, 3)\",0,1,1,0\n";
    for file in [ART, UNDERSCORE, BOX, HEX, pyamaze] {
        assert_eq!(steps(Reader::new(), file), (3, Unit::Cells), "{file}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_answer() {
    for clean in [TILES, MATRIX, ART, UNDERSCORE, BOX, HEX] {
        let each_line = |before: &str, after: &str| {
            clean.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>()
        };
        let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("\u{feff}{clean}"),
            each_line("", "\r"),
            each_line("    ", ""),
            each_line("\t", "  "),
            format!("\n\n{clean}\n\n"),
            format!("My first maze\n\n{clean}"),
            format!("# made with some tool\n{clean}"),
            format!("Here it is:\n```text\n{clean}```\nGood luck!"),
            clean.trim_end().into(),
        ];
        for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(steps(Reader::new(), &file), steps(Reader::new(), clean), "{}", String::from_utf8_lossy(&file));
        }
    }
    let dos: Vec<_> = TILES.bytes().map(|byte| if byte == b'#' { 0xdb } else { byte }).collect();
    assert_eq!(steps(Reader::new(), dos).0, 6);
}

#[test]
fn a_guess_is_told_and_a_flag_settles_it() {
    let note = assumed(&Reader::new().read("xxxxx\n    x\nxxx x\n").unwrap());
    assert!(note.contains("'x' is wall") && note.contains("the start is 0,1, a door"), "{note}");
    assert_eq!(Reader::new().read(TILES).unwrap().assumptions().len(), 0);
    let odd = "3x5@ o12\n@@@@@\n1   2\n@@@@@\n";
    assert_eq!(steps(Reader::new().wall("@"), odd).0, 4);
    assert_eq!(steps(Reader::new().start(Pos::new(5, 1)), TILES).0, 2);
}

#[test]
fn the_nearest_goal_counts() {
    assert_eq!(steps(Reader::new(), "#########\n#G...S.G#\n#########").0, 2);
}

#[test]
fn doubt_is_refused_with_its_place_and_the_way_out() {
    let cases: [(&[u8], _, _); 7] = [
        (b"#####\n#S?E#\n#####", Some((2, 3)), "(wall)"),
        (b"#####\n#SSE#\n#####", Some((2, 3)), "(start)"),
        (b"1,1,1\n1,0\n1,1,1", Some((2, 5)), "same length"),
        (b"9\n###\n#S#\n###", Some((1, 1)), "size line"),
        (b"93B\nEC2\n\n0,0\n5,1\n", Some((5, 1)), "off the grid"),
        (b"ab\x01\x02\x00z", Some((1, 3)), "binary"),
        (b" \n\n", None, "empty"),
    ];
    for (file, place, way_out) in cases {
        let error = Reader::new().read(file).unwrap_err();
        let message = error.worded(|hint| hint.setting().map(Into::into));
        assert!(error.line().zip(error.column()) == place && message.contains(way_out), "{message}");
    }
}

#[test]
fn what_spreadsheets_add_changes_nothing_and_a_dirty_row_is_no_title() {
    let map = |source: &str| hedgerow::Reader::new().read(source).and_then(|document| document.into_map());
    let plain = map("#A#\n#.#\n#B#").unwrap();
    for source in ["\"#A#\"\n\"#.#\"\n\"#B#\"", "#A#,\n#.#,\n#B#,", "sep=;\n#;A;#\n#;.;#\n#;B;#"] {
        assert_eq!(map(source).unwrap(), plain, "{source}");
    }
    assert_eq!(map("1,about 1,1,1,1,1\n1,0,0,0,0,1\n1,1,1,1,1,1").unwrap_err().line(), Some(1));
}

#[test]
fn text_must_be_utf8_or_marked_utf16() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        for art in [BOX, TILES] {
            let errors = [
                Reader::new().read(utf16(art, unit)).unwrap_err(),
                hedgerow::Mask::read(utf16(art, unit)).unwrap_err(),
            ];
            assert!(errors.iter().all(|error| error.to_string().contains("save the file as UTF-8")), "{errors:?}");
        }
        assert_eq!(steps(Reader::new(), utf16(&format!("\u{feff}{BOX}"), unit)), (3, Unit::Cells));
    }
    assert_eq!(steps(Reader::new(), [b"Le caf\xe9 du coin\n\n", TILES.as_bytes()].concat()).0, 6);

    let json = r#"{"name": "Café", "maze": [[0, 0], [1, 0]]}"#;
    let windows: Vec<u8> = json.chars().map(|c| c as u8).collect();
    for file in [windows, utf16(json, u16::to_le_bytes), b"<map name='Caf\xe9'/>".to_vec()] {
        assert!(Reader::new().read(file).unwrap_err().to_string().contains("save the file as UTF-8"));
    }
    let error = hedgerow::Book::read(b"count = 1\ntitle = 'Caf\xe9'").unwrap_err();
    assert!(error.to_string().contains("UTF-8") && (error.line(), error.column()) == (Some(2), Some(13)));
    assert_eq!(steps(Reader::new(), utf16(&format!("\u{feff}{json}"), u16::to_be_bytes)).0, 2);
    assert_eq!(steps(Reader::new(), format!("Here:\n```json\n{json}\n```")).0, 2);
}
