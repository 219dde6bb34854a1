//! Derives the built-in HRTF's data file from the MIT KEMAR measurements, which Debian's
//! `libmysofa1` package installs:
//!
//! ```sh
//! cargo run --release -p roomtone --example derive_hrtf -- \
//!     /usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa crates/engine/src/hrtf/kemar.f32
//! ```

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use roomtone::Hrtf;

fn main() -> ExitCode {
    if let Err(error) = derive() {
        eprintln!("derive_hrtf: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn derive() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [input, output] = &paths[..] else {
        return Err("expected a SOFA file and the path to write".into());
    };
    let data = Hrtf::from_sofa(input)?.to_built_in_data();
    let data = data.ok_or("the built-in HRTF must be symmetric, and this one is not")?;
    fs::write(output, data).map_err(|error| format!("{}: {error}", output.display()).into())
}
