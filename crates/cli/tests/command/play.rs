use std::{process::Command, thread::sleep, time::Duration};

use hedgerow::Recipe;

use crate::{BINARY, run};

#[test]
fn play_needs_a_terminal() {
    run("play", "").is_refused("needs a terminal");
}

/// A tmux server of the test's own.
struct Window(tempfile::TempDir);

impl Window {
    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path().join("socket")).args(arguments);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    /// Sends keys, and waits for the screen to show `text`.
    #[track_caller]
    fn after(&self, keys: &str, text: &str) -> String {
        self.tmux(&["send-keys"].into_iter().chain(keys.split_whitespace()).collect::<Vec<_>>());
        for _ in 0..400 {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if screen.contains(text) {
                return screen;
            }
            sleep(Duration::from_millis(25));
        }
        panic!("no {text:?} in\n{}", self.tmux(&["capture-pane", "-p"]));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_whole_game_is_played_and_the_terminal_is_given_back() {
    let window = Window(tempfile::tempdir().unwrap());
    let script = format!("was=$(stty -g); '{BINARY}' play 30x20 --seed 1; [ $was = $(stty -g) ] && echo restored; cat");
    window.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
    assert!(!window.after("", "Walk from @").contains("G █"));

    let route =
        "square:30x20:wall-growth:seed=1".parse::<Recipe>().unwrap().generate().unwrap().solve().unwrap().unwrap();
    window.after("s", "Searching");
    window.after("", &format!("The route takes {} steps", route.steps()));
    assert!(!window.after("c", "Walk from @").contains('●'));
    let key = |pair: &[hedgerow::Pos]| match (pair[1].x().cmp(&pair[0].x()) as i8, pair[1].y() > pair[0].y()) {
        (1, _) => "Right ",
        (-1, _) => "h ",
        (_, true) => "j ",
        _ => "Up ",
    };
    let keys: String = route.positions().windows(2).map(key).collect();
    assert!(window.after(&keys, "the shortest!").contains("@ █"));

    window.after("?", "grow a new maze");
    for (columns, rows) in [("1", "1"), ("7", "3"), ("100", "30")] {
        window.tmux(&["resize-window", "-x", columns, "-y", rows]);
        sleep(Duration::from_millis(50));
    }
    window.after("x a", "30x20 backtracker");
    window.after("x +", "36x24");
    assert!(window.after("q", "restored").contains("recipe: square:36x24:backtracker:seed="));
}

#[test]
#[ignore = "needs tmux"]
fn the_game_ends_when_its_window_is_closed() {
    let window = Window(tempfile::tempdir().unwrap());
    window.tmux(&["new-session", "-d", "-x", "80", "-y", "24", BINARY, "play"]);
    window.after("", "Walk from @");
    let id = window.tmux(&["display-message", "-p", "#{pane_pid}"]);
    drop(window);
    let has_ended = |_| {
        sleep(Duration::from_millis(25));
        std::fs::read_to_string(format!("/proc/{}/cmdline", id.trim())).unwrap_or_default().is_empty()
    };
    assert!((0..400).any(has_ended));
}

#[test]
#[ignore = "needs tmux"]
fn an_endless_maze_is_walked_far_out() {
    let window = Window(tempfile::tempdir().unwrap());
    let script = format!("'{BINARY}' play --endless --window -5000000000,7 --seed 1; cat");
    window.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
    window.after("", "At -5000000000,7, 0 steps");
    let maze = hedgerow::Endless::new(&hedgerow::Request::new().seed(1).resolve().unwrap()).unwrap();
    let beyond = |side: &str| maze.step(hedgerow::EndlessPos::new(-5_000_000_000, 7), side.parse().unwrap()).unwrap();
    let (key, to) = ["Up", "Right", "Down", "Left"].into_iter().find_map(|key| Some((key, beyond(key)?))).unwrap();
    window.after(key, &format!("At {to}, 1 step"));
    window.after("q", &format!("window={to}"));
}
