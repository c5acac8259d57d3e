use std::{collections::BTreeSet, io::Read};

use hedgerow::{Algorithm, Dataset, DatasetFormat, Drawing, Ends, Format, GridKind, Maze, Request, Shape, Size, Split};

use crate::support::{passages, text};

fn mazes(side: u32) -> Request {
    Request::new().size(Size::new(side, side)).algorithm(Algorithm::Wilson).seed(7)
}

fn written(dataset: &Dataset, format: DatasetFormat) -> Vec<u8> {
    let mut out = Vec::new();
    dataset.write(format, &mut out).map(|()| out).unwrap()
}

#[test]
fn arrays_hold_what_the_tiles_format_shows() {
    for request in [mazes(1), mazes(33).braid(60).rooms(3).ends(Ends::Random), mazes(40).shape(Shape::Ring)] {
        let dataset = Dataset::new(request).count(3).first(5);
        let batch = dataset.batch().unwrap();
        let mut all = Vec::new();
        for i in 0..3 {
            let maze = dataset.recipe(5 + i as u64).unwrap().generate().unwrap();
            let route = maze.solve().unwrap().unwrap();
            assert_eq!(
                (batch.start()[i], batch.goal()[i], batch.steps()[i]),
                (route.start(), route.goal(), route.steps())
            );
            all.extend(text(Drawing::of(&maze).route(&route), Format::Tiles).replace('\n', "").bytes());
        }
        assert!(batch.tiles().iter().copied().eq(all.iter().map(|&tile| u8::from(tile == b'#'))));
        assert!(batch.routes().iter().copied().eq(all.iter().map(|tile| u8::from(b"AB*".contains(tile)))));
        assert_eq!(batch.index(), [5, 6, 7]);
    }
}

#[test]
fn shards_join_into_the_single_run_and_threads_change_nothing() {
    let dataset = Dataset::new(mazes(9).grid(GridKind::Hex));
    let lines = |first, count, threads| {
        written(&dataset.clone().first(first).count(count).threads(threads), DatasetFormat::Jsonl)
    };
    assert!(lines(0, 1000, 1) == [lines(0, 333, 2), lines(333, 667, 3)].concat());
    assert_eq!(Maze::read(lines(4, 1, 1)).unwrap(), dataset.recipe(4).unwrap().generate().unwrap());
    let archive = |threads| written(&Dataset::new(mazes(3)).count(30_000).threads(threads), DatasetFormat::Npz);
    assert!(archive(1) == archive(3));
}

#[test]
fn another_zip_reader_finds_the_arrays() {
    let dataset = Dataset::new(mazes(5)).count(2000);
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(written(&dataset, DatasetFormat::Npz))).unwrap();
    let mut array = |name: &str| {
        let mut bytes = Vec::new();
        archive.by_name(name).unwrap().read_to_end(&mut bytes).map(|_| bytes).unwrap()
    };
    let (tiles, batch) = (array("tiles.npy"), dataset.batch().unwrap());
    assert!(String::from_utf8_lossy(&tiles[..128]).contains("'shape': (2000, 11, 11, )"));
    assert!(tiles[128..] == *batch.tiles() && array("routes.npy")[128..] == *batch.routes());
    assert!(array("index.npy").ends_with(&1999u64.to_le_bytes()));
}

#[test]
fn unique_finds_all_192_mazes_of_3x3_and_no_more() {
    let dataset = Dataset::new(mazes(3).ends(Ends::Random)).unique(true);
    let batch = dataset.clone().count(192).batch().unwrap();
    assert_eq!(batch.tiles().chunks(49).collect::<BTreeSet<_>>().len(), 192);
    assert!(dataset.clone().count(193).batch().unwrap_err().to_string().contains("only 192 different"));
    assert!(dataset.first(1).batch().is_err());
}

#[test]
fn no_maze_is_in_two_shares_of_a_split() {
    let folder = tempfile::tempdir().unwrap();
    let dataset = Dataset::new(mazes(3).ends(Ends::Random)).count(3000);
    let files = dataset.save(folder.path().join("m.jsonl"), None, Split::new(60, 20, 20).unwrap()).unwrap();
    assert!(files[1].0.ends_with("m-validation.jsonl") && files.iter().map(|file| file.1).sum::<u64>() == 3000);
    let kinds = files.iter().map(|(path, _)| {
        let lines = std::fs::read_to_string(path).unwrap();
        lines.lines().map(|line| passages(&Maze::read(line).unwrap())).collect::<BTreeSet<_>>().len()
    });
    // Which share a maze goes to is promised, like the maze itself.
    assert_eq!(kinds.collect::<Vec<_>>(), [115, 25, 52]);
}
