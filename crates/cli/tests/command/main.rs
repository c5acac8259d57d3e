//! Tests that run the real binary, in one test binary so that it is linked once.

mod book;
mod check;
mod docs;
mod generate;
mod in_place;
mod play;
mod shield;
mod solve;
#[cfg(unix)]
mod stress;

use assert_cmd::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_hedgerow");

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}\n{}", self.out, self.err))
    }

    #[track_caller]
    fn is_refused(&self, words: &str) {
        assert!(self.code == 2 && self.err.contains(words) && self.out.is_empty(), "exit {}: {}", self.code, self.err);
    }
}

/// Runs the command with `arguments`, which are parted by spaces, in `folder`.
fn run_in(folder: &std::path::Path, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let output =
        Command::new(BINARY).current_dir(folder).args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(&std::env::temp_dir(), arguments, input)
}
