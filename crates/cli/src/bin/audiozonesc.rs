//! The `audiozonesc` program.

fn main() -> std::process::ExitCode {
    roomtone_cli::audiozonesc()
}
