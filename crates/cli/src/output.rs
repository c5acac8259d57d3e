//! Where a result goes: a file, or standard output, as a drawing or as a JSON report.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use hedgerow::{Control, Drawing, Format, Poster, Result, Style};
use serde::Serialize;

use crate::{
    args::{Look, choice},
    terminal::Terminal,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Writing")]
pub struct Output {
    /// Write a file, in the format of its extension
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// The format to write
    #[arg(short, long, value_parser = choice!(Format))]
    format: Option<Format>,

    /// Colour each cell by its distance from the start
    #[arg(long)]
    pub heat: bool,

    #[command(flatten)]
    look: Look,
}

impl Output {
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// Whether the user asked for a drawing in so many words.
    pub fn is_chosen(&self) -> bool {
        self.output.is_some() || self.format.is_some()
    }

    pub fn style(&self) -> Result<Style> {
        self.look.style()
    }

    /// Refuses a place or a name that cannot be written to, so that a slip costs no work, and returns
    /// the format that was asked for.
    pub fn check(&self, report: bool) -> Result<Option<Format>> {
        if let Some(path) = self.path() {
            Drawing::check_path(path)?;
        }
        match (self.format, self.path()) {
            (Some(format), None) if format.is_binary() && !report && io::stdout().is_terminal() => {
                Err(io::Error::other(format!(
                    "{format} is binary, so it is not sent to a terminal; add -o FILE, or use a pipe"
                ))
                .into())
            }
            (None, Some(path)) => Format::from_path(path),
            (format, _) => Ok(format),
        }
    }

    /// Refuses a format that cannot hold the drawing, before work is done on what it is to show.
    pub fn check_drawing(&self, drawing: &Drawing<'_>, report: bool, terminal: &Terminal) -> Result<()> {
        if !report || self.path().is_some() {
            return drawing.clone().style(self.style()?).check_format(drawing.choose_format(
                self.format,
                self.path(),
                false,
            )?);
        }
        if self.format.is_some() || self.heat || self.style()? != Style::new() {
            terminal
                .note("the flags for a drawing have no effect, since --json prints a report in its place; add -o FILE");
        }
        Ok(())
    }

    /// Writes the drawing on a sheet of paper, which is a PDF unless the user says otherwise.
    pub fn write_sheet(&self, poster: &Poster, drawing: Drawing<'_>, terminal: &Terminal) -> Result<()> {
        let drawing = drawing.heat(self.heat).style(self.style()?).control(terminal.control());
        let format = self.check(false)?.unwrap_or(Format::Pdf);
        match self.path() {
            Some(path) => {
                terminal.cancel_on_interrupt();
                poster.save(&drawing, path, format)
            }
            None if format.is_binary() && io::stdout().is_terminal() => {
                Err(io::Error::other("a sheet is a PDF, which is not sent to a terminal; add -o sheet.pdf").into())
            }
            None => poster.write(&drawing, format, io::stdout().lock()),
        }
    }

    /// Writes the drawing to its file, or else to standard output unless a `report` goes there.
    pub fn write(&self, drawing: Drawing<'_>, report: bool, terminal: &Terminal) -> Result<()> {
        if report && self.path().is_none() {
            return Ok(());
        }
        let on_terminal = self.path().is_none() && io::stdout().is_terminal();

        let format = drawing.choose_format(self.format, self.path(), on_terminal)?;
        let ansi = on_terminal && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        // A bar would be drawn into the middle of the maze.
        let control = if on_terminal { &Control::new() } else { terminal.control() };
        let drawing = drawing.heat(self.heat).style(self.style()?).ansi(ansi).control(control);
        terminal.clear_bar();
        if let Some(path) = self.path() {
            terminal.cancel_on_interrupt();
            drawing.save(path, format)?;
        } else {
            drawing.write(format, io::stdout().lock())?;
            if matches!(format, Format::Tmx | Format::Tmj) {
                terminal.note("a Tiled map finds the pictures of its tiles by where it is saved; use -o");
            }
        }
        drawing.remarks(format).iter().for_each(|remark| terminal.remark(remark));
        Ok(())
    }
}

/// Writes each report as a line of JSON on standard output.
pub fn print_json(reports: impl IntoIterator<Item = impl Serialize>, terminal: &Terminal) -> Result<()> {
    terminal.clear_bar();
    let mut out = BufWriter::new(io::stdout().lock());
    for report in reports {
        serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

pub fn print_line(line: impl std::fmt::Display, terminal: &Terminal) -> Result<()> {
    terminal.clear_bar();
    Ok(writeln!(io::stdout(), "{line}")?)
}
