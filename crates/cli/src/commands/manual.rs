//! `hedgerow completions` and `hedgerow man`, made from the same definition as the help.

use std::io::{self, Write};

use clap::Arg;
use clap_complete::Shell;
use clap_mangen::Man;
use hedgerow::Result;

use crate::invocation::{Answer, Invocation, Verb};

pub const COMPLETIONS: Verb = Verb {
    name: "completions",
    about: "Print the completions for a shell",
    examples: EXAMPLES,
    tables: Vec::new,
    own: || {
        let shell = Arg::new("shell").value_name("SHELL").required(true).value_parser(clap::value_parser!(Shell));
        vec![shell.help("The shell to complete in")]
    },
    run: completions,
};

pub const MAN: Verb = Verb {
    name: "man",
    about: "Print the manual page",
    examples: MAN_EXAMPLES,
    tables: Vec::new,
    own: Vec::new,
    run: man,
};

const EXAMPLES: &str = "\
Examples:
  hedgerow completions bash > ~/.local/share/bash-completion/completions/hedgerow
  hedgerow completions fish > ~/.config/fish/completions/hedgerow.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  hedgerow man > ~/.local/share/man/man1/hedgerow.1";

fn completions(call: &Invocation<'_>) -> Result<Answer> {
    let shell: Shell = *call.matches.get_one("shell").expect("the shell is required");
    // clap_complete panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut (call.definition)(), "hedgerow", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Answer::Yes)
}

/// One page, with a section for each command.
fn man(call: &Invocation<'_>) -> Result<Answer> {
    let mut cli = (call.definition)();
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
