//! The `hedgerow` binary.

mod out_of_memory;

fn main() -> std::process::ExitCode {
    hedgerow_cli::main(std::env::args_os()).into()
}
