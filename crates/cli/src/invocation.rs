//! What a command is made of, and what it has at hand when it runs.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::{Arg, ArgMatches, Command};
use hedgerow::{
    Document, Drawing, Purpose, Result,
    ops::{self, Argument, Caller, Reading, Rendering, Setting, Settings},
};
use serde::Serialize;

use crate::{flags, terminal::Terminal};

/// How a command ended when its input was fine.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

pub struct Verb {
    pub name: &'static str,
    pub about: &'static str,
    pub examples: &'static str,
    /// The settings of the operations that it chains. Those that share a name share a flag.
    pub tables: fn() -> Vec<&'static [Setting]>,
    /// The arguments that only say what to chain and to print.
    pub own: fn() -> Vec<Arg>,
    pub run: fn(&Invocation<'_>) -> Result<Answer>,
}

impl Verb {
    fn settings(&self) -> Vec<&'static Setting> {
        let mut settings: Vec<&Setting> = Vec::new();
        for setting in (self.tables)().into_iter().flatten().filter(|setting| flags::is_offered(setting, self.name)) {
            if settings.iter().all(|other| other.flag != setting.flag) {
                settings.push(setting);
            }
        }
        settings
    }

    pub fn definition(&self) -> Command {
        let command = Command::new(self.name).about(self.about).after_help(self.examples);
        command.args(self.settings().into_iter().map(flags::flag)).args((self.own)())
    }
}

pub struct Invocation<'a> {
    pub verb: &'a Verb,
    pub matches: &'a ArgMatches,
    pub terminal: &'a Terminal,
    pub caller: Caller<'a>,
    /// That of the whole command line.
    pub definition: fn() -> Command,
}

impl Invocation<'_> {
    pub fn run(&self) -> Result<Answer> {
        let offered = self.verb.settings();
        let given: Vec<_> =
            offered.iter().filter_map(|&setting| Some((setting, flags::value(setting, self.matches)?))).collect();
        let settings: Vec<_> = given.iter().map(|given| given.0).collect();
        ops::check_together(&settings, &mut offered.into_iter(), &self.caller)?;
        ops::check_apart(&given, &self.caller)?;
        (self.verb.run)(self)
    }

    fn arguments(&self, table: &[Setting]) -> Vec<Argument> {
        let offered = table.iter().filter(|setting| flags::is_offered(setting, self.verb.name));
        offered.filter_map(|setting| Some(Argument::new(setting.flag, flags::value(setting, self.matches)?))).collect()
    }

    /// The settings of one operation.
    pub fn settings<T: Settings>(&self) -> Result<T> {
        T::parse(self.arguments(T::table()), &self.caller)
    }

    #[cfg(feature = "play")]
    pub fn text(&self, name: &str) -> Option<String> {
        Some(self.matches.get_raw(name)?.next()?.to_string_lossy().into())
    }

    pub fn wants_json(&self) -> bool {
        self.matches.get_flag("json")
    }

    pub fn file(&self) -> Option<&Path> {
        self.matches.get_one::<PathBuf>("file").map(AsRef::as_ref)
    }

    pub fn read(&self, purpose: Purpose) -> Result<Document> {
        self.read_file(&self.settings()?, self.file(), purpose)
    }

    pub fn read_file(&self, reading: &Reading, file: Option<&Path>, purpose: Purpose) -> Result<Document> {
        if let Some(path) = file.filter(|path| path.as_os_str() != "-") {
            return reading.open(path, purpose, &self.caller);
        }
        if io::stdin().is_terminal() {
            self.terminal.note("no file is named, so type or paste the input and end it with Ctrl-D");
        }
        reading.read_from(io::stdin().lock(), purpose, &self.caller).map_err(|error| error.in_file("<stdin>"))
    }

    /// How to draw, unless a report takes the drawing's place on standard output.
    pub fn rendering(&self) -> Result<Option<Rendering>> {
        let rendering = self.settings::<Rendering>()?;
        if !self.wants_json() || rendering.path().is_some() {
            return rendering.check(&self.caller).map(|_| Some(rendering));
        }
        if !self.arguments(Rendering::table()).is_empty() {
            self.terminal
                .note("the flags for a drawing have no effect, since --json prints a report in its place; add -o FILE");
        }
        Ok(None)
    }

    pub fn prepare_to_write(&self, rendering: &Rendering) {
        self.terminal.clear_bar();
        if rendering.path().is_some() {
            self.terminal.cancel_on_interrupt();
        }
    }

    pub fn draw(&self, rendering: &Rendering, drawing: Drawing<'_>) -> Result<()> {
        self.prepare_to_write(rendering);
        rendering.run(drawing, &mut io::stdout().lock(), &self.caller).map(drop)
    }

    /// Prints the report if that is wanted. The summary is said in its place, and beside it when the answer is no.
    pub fn conclude<R: Serialize>(
        &self,
        answer: Answer,
        report: impl FnOnce() -> R,
        summary: String,
    ) -> Result<Answer> {
        if self.wants_json() {
            self.terminal.print_json([report()])?;
        }
        if !self.wants_json() || answer == Answer::No {
            self.terminal.say(summary);
        }
        Ok(answer)
    }
}
