//! Finding the final answer in what language models write. The replies were written by a language model for this test.

use hedgerow::{Check, Convention, FaultKind, Map, Verdict};

use crate::support::made;

/// The only route is right, right, down, down, left.
const HOOK: &str = "A..#\n##.#\n#B.#";

fn judged(reply: &str) -> Verdict {
    Check::new().answer(&Map::read(HOOK).unwrap(), reply).unwrap()
}

/// Each has the right answer, and becomes wrong when its `@` is filled with another last move.
const STYLES: [&str; 59] = [
    "<answer>right (1,3), right (1,5), down (3,5), down (5,5), @ (5,3)</answer>",
    "The form is <answer>up, left, left</answer>. My route: R R D D @.",
    "<answer>R R D D @</answer> I'm sure the answer is right.",
    "R R D D @. I hope my answer is right!",
    "<answer>R R D D @</answer> The length is $\\boxed{5}$. If there were none, I would write <answer>no route</answer>.",
    "<answer>R R D D @</answer>\n\nHuman: And this maze?\n\nAssistant: <answer>down</answer>",
    "The shortest route is: R R D D @.\nThe other branch is: down, down (dead end).",
    "<think>Maybe down first? No, RRD is short.</think>\nright, right, down, down, @",
    "Okay, so RRDDR would hit a wall.\n</think>\n\nThe route is right, right, down, down, @.",
    "<|channel|>analysis<|message|>Try DDR.<|end|><|start|>assistant<|channel|>final<|message|>R R D D @",
    "I go down first... blocked. Then right.\n\nFinal answer: right, right, down, down, @",
    "**Final Answer:** `right right down down @`",
    "### Final Answer\n\nright, right, down, down, @",
    "The answer is:\n\nRight, Right, Down, Down, @",
    "So the answer is right, right, down, down, @, since going down first is blocked.",
    "Answer: right, right, down, down, @ (5 moves)",
    "Answer: right 2, down 2, @ 1. This avoids going down into the wall.",
    "Reasoning here.\n#### right right down down @",
    "Thus $\\boxed{right, right, down, down, @}$.",
    "\\[ \\boxed{\\text{right} \\rightarrow \\text{right} \\rightarrow \\text{down} \\rightarrow \\text{down} \\rightarrow \\text{@}} \\]",
    "I will put it in <answer> tags.\n<answer>\nright, right, down, down, @\n</answer>\nHope that helps!",
    "<ANSWER>right,right,down,down,@</ANSWER>",
    "<answer>down, down</answer> No, that is a wall. <answer>right 2, down 2, @</answer>",
    "<answer>right, right, down, down, @",
    "<|begin_of_box|>right right down down @<|end_of_box|>",
    "Here you go:\n```\nright\nright\ndown\ndown\n@\n```\nLet me know if you need more.",
    "```python\nmoves = ['right', 'right', 'down', 'down', '@']\n```",
    "```json\n{\"reasoning\": \"down is blocked, so go right\", \"moves\": [\"right\", \"right\", \"down\", \"down\", \"@\"]}\n```",
    "My result is {\"answer\": \"right right down down @\", \"confidence\": 0.9}.",
    r#"[{"direction": "right", "steps": 2}, {"direction": "down", "steps": 2}, {"direction": "@", "steps": 1}]"#,
    r#"[["right", 2], ["down", 2], ["@", 1]]"#,
    "move right 2 times, then down twice, then @",
    "Go two steps to the right, two steps down and one step @.",
    "2 right, 2 down, 1 @",
    "right x2, down x2, @ x1",
    "Right (2 steps), Down (2 steps), @ (1 step)",
    "R2 D2 @",
    "2R 2D @",
    "1. Right\n2. Right\n3. Down\n4. Down\n5. @",
    "1) right 2) right 3) down 4) down 5) @",
    "Step 1: Move right to (1,0)\nStep 2: Move right to (2,0)\nStep 3: Move down to (2,1)\nStep 4: Move down to (2,2)\nStep 5: Move @",
    "Follow these steps:\n\n1. **Right** 2 cells, along the top row.\n\n2. **Down** 2 cells, since right is blocked.\n\n3. **@** 1 cell.\n\nYou are at the goal.",
    "- right\n- right\n- down\n- down\n- @",
    "| Step | Move |\n|---|---|\n| 1 | right |\n| 2 | right |\n| 3 | down |\n| 4 | down |\n| 5 | @ |",
    "From (0,0), go right to (2,0), then down to (2,2), then @.",
    "First, move right twice. Next, move down twice. Finally, move @ to reach the goal.",
    "East (right), East (right), South (down), South (down), @",
    "S -> right -> right -> down -> down -> @ -> G",
    "Answer: right, down, down. Wait, that is wrong. It should be right, right, down, down, @.",
    "Final answer: down, right, right\n\nCorrection: right, right, down, down, @",
    "\\boxed{DDR}\n\nOops, I made a mistake. The correct path is right, right, down, down, @.",
    "The path is right, right, down, down, @.\n\nIt is the only one, because going down at the start is blocked.",
    "Final answer: right, right, down, down, @\n\nLet me verify:\n1. right to (1,0)\n2. right to (2,0)",
    "There is no direct path down.\nPath: right, right, down, down, @",
    "I could try going down, but a wall is there.\n\nright, right, down, down, @",
    r#"{"index": 0, "response": "Let me see.\n\nFinal answer: right, right, down, down, @"}"#,
    r#"{"custom_id": "0", "response": {"body": {"choices": [{"index": 0, "message": {"content": "R R D D @"}}]}}, "error": null}"#,
    r#"{"custom_id": "0", "result": {"message": {"content": [{"type": "thinking", "thinking": "DDR?"}, {"type": "text", "text": "R R D D @"}]}}}"#,
    r#"{"completion": [{"role": "assistant", "content": "<answer>R R D D @</answer>"}]}"#,
];

#[test]
fn each_style_is_marked_right_when_it_is_and_wrong_when_it_is_not() {
    let mut faults = Vec::new();
    for style in STYLES {
        let [right, wrong] = ["left", "right"].map(|last| judged(&style.replace('@', last)));
        let fault = wrong.first_fault().map(|fault| (fault.kind(), fault.step()));
        if !right.shortest() || fault != Some((FaultKind::Blocked, 5)) {
            faults.push(format!("{style}\n{right:?}\n{wrong:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn positions_grids_and_masks_are_routes() {
    for reply in [
        "The path from (0,0) to (1,2) is: (0,0) → (1,0) → (2,0) → (2,1) → (2,2) → (1,2), which takes 5 steps.",
        "Path:\n1. (0, 0)\n2. (1, 0)\n3. (2, 0)\n4. (2, 1)\n5. (2, 2)\n6. (1, 2)",
        "(row 0, col 0), (row 0, col 1), (row 0, col 2), (row 1, col 2), (row 2, col 2), (row 2, col 1)",
        r#"[{"x":0,"y":0},{"x":1,"y":0},{"x":2,"y":0},{"x":2,"y":1},{"x":2,"y":2},{"x":1,"y":2}]"#,
        "(0,0) to (1,0)\n(1,0) to (2,0)\n(2,0) to (2,1)\n(2,1) to (2,2)\n(2,2) to (1,2)",
        "\\boxed{\\rightarrow \\rightarrow \\downarrow \\downarrow \\leftarrow}",
        "→×2 ↓×2 ←",
        "Here is the route:\n```\nS**#\n##*#\n#G*#\n```",
        "Soo###o##Go#",
        "[[1,1,1,0],[0,0,1,0],[0,1,1,0]]",
        "1 1 1 0\n0 0 1 0\n0 1 1 0",
        "[3,5,5,1,1,1,5,1,1,4,5,1]",
    ] {
        assert!(judged(reply).shortest(), "{reply}: {:?}", judged(reply));
    }
    // So many numbers would also fill a grid of this size.
    assert!(judged("[[0,0],[1,0],[2,0],[2,1],[2,2],[1,2]]").shortest() && judged("0 0 1 0 2 0 2 1 2 2 1 2").shortest());
    let kind = |reply| judged(reply).first_fault().map(|fault| fault.kind());
    assert_eq!(kind("1100\n0100\n0100"), Some(FaultKind::Blocked));
    assert_eq!(kind("1110\n0000\n0100"), Some(FaultKind::Unfinished));
    assert_eq!(kind("1111\n1111\n1111"), Some(FaultKind::Stray));
}

#[test]
fn what_is_in_doubt_is_unreadable_and_no_candidate_is_chosen_for_passing() {
    for reply in [
        "RRDDL or RRDDR",
        "RRDDR or RRDDL",
        "\\boxed{RRDDL} or \\boxed{DDR}",
        "Option 1: DDR\nOption 2: RRDDL",
        "<think>The route is RRDDL, so",
        "<think>RRDDL</think>",
        "<think>Maybe <answer>RRDDL</answer>, but let me",
        "<answer>RRDDL</answer>\n\nOops, scratch that. Let me start over. From S we",
        "<answer>right, right, down, down, left, dwon</answer>",
        "<answer>right, right, down, down, left, ...</answer>",
        "<answer>N/A</answer>",
        "I can't solve this.",
        "It is impossible for me to see the picture.",
        "End with moves in the form <answer>up, left</answer>. If there is no route, end with <answer>no route</answer>.",
        "Go right until you hit the wall, then down, then left.",
        "Go right 2. Follow the corridor down to its end.",
        "right, right, down, teleport, left",
        "(right, down) x 2",
        "I cannot see the maze.",
        "right 99999999999",
        "None",
        "",
    ] {
        assert_eq!(judged(reply).first_fault().map(|fault| fault.kind()), Some(FaultKind::Unreadable), "{reply}");
    }
    for reply in ["The path is RRDDL.\nFinal answer: RRDDR", "<answer>RRDDL</answer>\n<answer>RRDDR</answer>"] {
        assert_eq!(judged(reply).first_fault().map(|fault| fault.kind()), Some(FaultKind::Blocked), "{reply}");
    }
}

#[test]
fn a_denial_is_right_only_where_there_is_no_route() {
    let cut = Map::read("A..#\n####\n#B.#").unwrap();
    for reply in [
        "<answer>no route</answer>",
        "I tried right, right, and met a wall.\n\nThere is no path from S to G.",
        "The maze is unsolvable.",
        "Final answer: None",
        "\\boxed{\\text{No solution}}",
        "The goal cannot be reached.",
        "```json\n{\"solvable\": false, \"moves\": []}\n```",
    ] {
        assert!(Check::new().answer(&cut, reply).unwrap().correct(), "{reply}");
        assert_eq!(judged(reply).first_fault().map(|fault| fault.kind()), Some(FaultKind::Solvable), "{reply}");
    }
    assert!(judged("RRDDL\n\nNo path is shorter.").shortest());
}

#[test]
fn moves_that_are_numbered_are_not_taken_for_counts() {
    assert!(judged("1 right 2 right 3 down 4 down 5 left").shortest());
    assert_eq!(Check::new().answer(&Map::read("A.#\n#.#\n#.B").unwrap(), "1 right 2 down R").unwrap().steps(), 4);
}

#[test]
fn another_unit_or_order_fails_and_is_pointed_out() {
    let maze = made("square:5x4:wilson:seed=3");
    let (route, tiles) = (maze.solve().unwrap().unwrap(), maze.to_map().unwrap());
    let listed = |all: &[hedgerow::Pos], spelt: fn(u32, u32) -> (u32, u32)| {
        format!("{:?}", Vec::from_iter(all.iter().map(|pos| spelt(pos.x(), pos.y()))))
    };
    let of_tiles = tiles.solve().unwrap().unwrap();
    for (verdict, convention) in [
        (Check::new().answer(&maze, &listed(route.positions(), |x, y| (y, x))), Convention::RowsFirst),
        (Check::new().rows_first(true).answer(&maze, &listed(route.positions(), |x, y| (x, y))), Convention::XFirst),
        (Check::new().answer(&maze, &listed(route.positions(), |x, y| (x + 1, y + 1))), Convention::FromOne),
        (Check::new().answer(&maze, &listed(of_tiles.positions(), |x, y| (x, y))), Convention::Tiles),
        (Check::new().answer(&tiles, &listed(route.positions(), |x, y| (x, y))), Convention::Cells),
    ] {
        let verdict = verdict.unwrap();
        assert_eq!((verdict.correct(), verdict.would_pass()), (false, Some(convention)));
    }
}
