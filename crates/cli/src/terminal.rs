//! The terminal: reports, notes, errors and the progress bar. Also Ctrl-C.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use hedgerow::{Control, Error, Hint, Message, Progress, Result, ops::Sink};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(700);

pub struct Terminal {
    /// The long flags of the command that is running.
    flags: Vec<String>,
    control: Control,
    bar: Arc<Mutex<Option<ProgressBar>>>,
}

impl Terminal {
    pub fn new(flags: Vec<String>) -> Self {
        let bar = Arc::<Mutex<Option<ProgressBar>>>::default();
        let mut control = Control::new();
        if io::stderr().is_terminal() {
            let (bar, began) = (bar.clone(), Instant::now());
            control = control.on_progress(move |progress| {
                if began.elapsed() > PATIENCE {
                    show(bar.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(new_bar), progress);
                }
            });
        }
        Self { flags, control, bar }
    }

    /// The flag that a hint of the library stands for, if this command has it.
    fn flag(&self, hint: &Hint) -> Option<String> {
        let (setting, value) = match hint.setting()?.strip_suffix("-pixel") {
            Some(end) => (end, Some("X,Ypx")),
            None => (hint.setting()?, hint.value()),
        };
        let flag = self.flags.iter().find(|&flag| flag == setting)?;
        Some(match value {
            Some(value) => format!("--{flag} {value}"),
            None => format!("--{flag}"),
        })
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// From now on Ctrl-C lets the work remove its temporary files, if it has any, before the process
    /// ends. A second one does not wait for that.
    pub fn cancel_on_interrupt(&self) {
        let control = self.control.clone();
        // Without the handler, the worst outcome is a stray temporary file.
        let _ = ctrlc::set_handler(move || {
            let is_second = control.is_cancelled();
            control.cancel();
            if is_second || !control.needs_clean_up() {
                std::process::exit(130);
            }
        });
    }

    pub fn clear_bar(&self) {
        if let Some(bar) = self.bar.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }

    /// What standard output leads to.
    pub fn sink() -> Sink {
        let has_color = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        if io::stdout().is_terminal() { Sink::Terminal { has_color } } else { Sink::Pipe }
    }

    /// Writes lines on standard output.
    pub fn print(&self, lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
        self.clear_bar();
        let mut out = BufWriter::new(io::stdout().lock());
        lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
        Ok(out.flush()?)
    }

    /// Writes each report as a line of JSON on standard output.
    pub fn print_json(&self, reports: impl IntoIterator<Item = impl Serialize>) -> Result<()> {
        self.clear_bar();
        let mut out = BufWriter::new(io::stdout().lock());
        for report in reports {
            serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
            writeln!(out)?;
        }
        Ok(out.flush()?)
    }

    /// Writes a line on standard error.
    pub fn say(&self, line: impl Display) {
        self.clear_bar();
        // There is nowhere left to report that standard error is closed.
        let _ = writeln!(anstream::stderr(), "{line}");
    }

    pub fn note(&self, note: impl Display) {
        self.say(format_args!("\x1b[1mnote:\x1b[0m {note}"));
    }

    pub fn worded(&self, message: &Message) -> String {
        message.worded(|hint| self.flag(hint))
    }

    pub fn error(&self, error: &Error) {
        let error = error.worded(|hint| self.flag(hint));
        self.say(format_args!("\x1b[1;31merror:\x1b[0m {error}"));
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:14} [{bar:36}] {percent:>3}%").expect("the template is valid");
    ProgressBar::new(1).with_style(style.progress_chars("=> "))
}

fn show(bar: &ProgressBar, progress: Progress) {
    if bar.message() != progress.stage() {
        bar.set_message(progress.stage());
    }
    bar.update(|state| {
        state.set_len(progress.total());
        state.set_pos(progress.done());
    });
}
