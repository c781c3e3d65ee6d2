//! The `gridsight` command.

fn main() -> std::process::ExitCode {
    gridsight::cli::run(std::env::args_os()).into()
}
