use hedgerow::{Map, Piece, Pos, Shield, SightLine, Status, Terrain};

use crate::support::Dice;

fn is_seen(rows: &[Vec<u8>]) -> bool {
    let columns = (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect::<Vec<_>>());
    let mut lines = rows.iter().cloned().chain(columns);
    lines.any(|line| line.split(|tile| b"#O".contains(tile)).any(|run| run.contains(&b'T') && run.contains(&b'S')))
}

/// Whether up to `count` obstacles on `spaces` can hide every target.
fn can_hide(rows: &mut Vec<Vec<u8>>, spaces: &[(usize, usize)], count: u64) -> bool {
    !is_seen(rows)
        || count > 0
            && (0..spaces.len()).any(|i| {
                let (x, y) = spaces[i];
                rows[y][x] = b'O';
                let is_hidden = can_hide(rows, &spaces[i + 1..], count - 1);
                rows[y][x] = b'.';
                is_hidden
            })
}

/// People face each other across the board from its edges, so that their gaps cross.
fn crossing_board(dice: &mut Dice) -> Vec<Vec<u8>> {
    let (width, height) = (4 + dice.below(3) as usize, 4 + dice.below(2) as usize);
    let mut rows: Vec<Vec<_>> =
        (0..height).map(|_| (0..width).map(|_| dice.pick(b"..................~~~#O")).collect()).collect();
    for _ in 0..3 + dice.below(3) {
        let pair = dice.pick(&[*b"TS", *b"ST"]);
        let (x, y) = (1 + dice.below(width as u32 - 2) as usize, 1 + dice.below(height as u32 - 2) as usize);
        let inset = usize::from(dice.below(8) == 0);
        match dice.below(2) {
            0 => (rows[y][inset], rows[y][width - 1]) = pair.into(),
            _ => (rows[inset][x], rows[height - 1][x]) = pair.into(),
        }
    }
    rows
}

#[test]
fn plans_are_as_small_as_brute_force_finds() {
    let (mut dice, shield, mut shared, mut impossible) = (Dice(1), Shield::new(), 0, 0);
    for _ in 0..4000 {
        let mut rows = crossing_board(&mut dice);
        let source = rows.join(&b'\n');
        let (board, map) = (String::from_utf8_lossy(&source), Map::read(&source).unwrap());
        let spaces: Vec<_> = (0..rows.len())
            .flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)))
            .filter(|&(x, y)| rows[y][x] == b'.')
            .collect();
        let plan = shield.solve(&map).unwrap();
        let Some(count) = plan.count() else {
            spaces.iter().for_each(|&(x, y)| rows[y][x] = b'O');
            assert!(plan.status() == Status::Impossible && is_seen(&rows) && !plan.exposed().is_empty(), "{board}");
            impossible += 1;
            continue;
        };
        assert!(count == 0 || !can_hide(&mut rows, &spaces, count - 1), "{board}");
        plan.obstacles().iter().for_each(|pos| rows[pos.y() as usize][pos.x() as usize] = b'O');
        assert!(!is_seen(&rows) && plan.proof().len() as u64 == count, "{board}");
        shield.verify_plan(&map, plan.obstacles()).and(shield.verify_proof(&map, plan.proof())).unwrap();
        shared += u32::from((count as usize) < plan.lines().len());
    }
    assert!(shared > 1000 && impossible > 100, "{shared} {impossible}");
}

#[test]
fn a_large_plan_carries_its_own_proof() {
    let (mut dice, mut map) = (Dice(2), Map::new(300, 300).unwrap());
    for _ in 0..2500 {
        let pos = Pos::new(2 * dice.below(150), 2 * dice.below(150));
        map.set_piece(pos, Some(dice.pick(&[Piece::Watcher, Piece::Target]))).unwrap();
        map.set_terrain(Pos::new(2 * dice.below(150) + 1, dice.below(300)), Terrain::Wall).unwrap();
    }
    let plan = Shield::new().solve(&map).unwrap();
    Shield::new().verify_plan(&map, plan.obstacles()).and(Shield::new().verify_proof(&map, plan.proof())).unwrap();
    assert!(plan.proof().len() == plan.obstacles().len() && plan.obstacles().len() > 1000);
}

#[test]
fn the_verifier_rejects_bad_plans_and_proofs() {
    let (map, shield) = (Map::read(".T.\nT.S\n~S.").unwrap(), Shield::new());
    let line = |watcher: (u32, u32), target: (u32, u32)| SightLine::new(watcher.into(), target.into());
    assert!(shield.verify_plan(&map, &[]).is_err());
    assert!(shield.verify_plan(&map, &[Pos::new(1, 1), Pos::new(0, 2)]).is_err());
    assert!(shield.verify_proof(&map, &[line((1, 0), (1, 2)), line((0, 1), (2, 1))]).is_err());
    assert!(shield.verify_proof(&map, &[line((1, 0), (2, 1))]).is_err());
    assert!(shield.verify_proof(&map, &[line((1, 0), (1, 2))]).is_ok());
}

#[test]
fn boards_may_be_written_loosely() {
    let plain = Map::read("T.T.S\n..#~O").unwrap();
    assert_eq!(Map::read("\u{feff}2 5\r\nt x t x s\r\nx x # ~ o\r\n").unwrap(), plain);
    assert_eq!(Shield::new().solve(&plain).unwrap().obstacles(), [Pos::new(3, 0)]);
}

#[test]
fn the_judge_needs_exactly_three_and_sight_does_not_wrap() {
    let judge = |board: &str| Shield::new().can_hide_with_exactly(&Map::read(board).unwrap(), 3).unwrap();
    assert!(judge("6\nX X X X X T\nX X X X X T\nS X X X X X\nX X X X X X\nX X X X X X\nX X X X X X"));
    assert!(!judge("3\nT T T\nT X T\nT T X"));
    assert!(!judge("4\nT X X S\nT X X S\nT X X S\nT X X S"));
}
