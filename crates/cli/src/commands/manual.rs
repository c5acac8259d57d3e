//! `hedgerow completions` and `hedgerow man`, made from the same definition as the help.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use hedgerow::Result;

use super::Answer;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  hedgerow completions bash > ~/.local/share/bash-completion/completions/hedgerow
  hedgerow completions fish > ~/.config/fish/completions/hedgerow.fish";

pub const MAN_EXAMPLES: &str = "\
Examples:
  hedgerow man > ~/.local/share/man/man1/hedgerow.1";

impl Completions {
    pub fn run(&self, mut cli: Command) -> Result<Answer> {
        // clap_complete panics when it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "hedgerow", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Answer::Yes)
    }
}

/// One page, with a section for each command.
pub fn man(mut cli: Command) -> Result<Answer> {
    cli.build();
    let (mut out, page) = (io::stdout().lock(), Man::new(cli.clone()));
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    let commands = cli.get_subcommands().filter(|command| command.get_name() != "help").cloned();
    for mut command in std::iter::once(cli.clone()).chain(commands) {
        let name = command.get_bin_name().unwrap_or("description").to_uppercase();
        command = command.term_width(72);
        writeln!(out, ".SH \"{name}\"\n.nf")?;
        for line in command.render_help().to_string().lines() {
            writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))?;
        }
        writeln!(out, ".fi")?;
    }
    Ok(Answer::Yes)
}
