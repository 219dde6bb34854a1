//! The `roomtone` program.

fn main() -> std::process::ExitCode {
    roomtone_cli::roomtone()
}
