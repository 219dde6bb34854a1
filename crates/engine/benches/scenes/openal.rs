//! Builds `albench.c`, and runs it on an OpenAL library.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::scene::{Scene, Timing};

pub struct OpenAl {
    library: OsString,
    folder: PathBuf,
}

impl OpenAl {
    pub fn new(library: OsString) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/scenes/albench.c");
        let mut compile = Command::new("cc");
        compile.args(["-O2", "-o"]).arg(folder.join("albench")).arg(source).args(["-ldl", "-lm"]);
        assert!(compile.status().expect("cannot run cc").success(), "cannot build albench.c");
        // Without these, OpenAL Soft would use the HRTF and the decoder that the machine has set.
        let settings =
            "[general]\ndefault-hrtf=Built-In HRTF\n[decoder]\nhq-mode=true\nnfc=false\n";
        std::fs::write(folder.join("alsoft.conf"), settings).unwrap();
        Self { library, folder }
    }

    pub fn time(&self, scene: Scene, seconds: f64, seed: u64) -> Timing {
        let output = Command::new(self.folder.join("albench"))
            .arg(&self.library)
            .args([scene.name, &scene.voices.to_string(), &seconds.to_string(), &seed.to_string()])
            .env("ALSOFT_CONF", self.folder.join("alsoft.conf"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let report = String::from_utf8(output.stdout).unwrap();
        let field = |key: &str| {
            report.split_whitespace().find_map(|pair| pair.strip_prefix(key)?.parse().ok()).unwrap()
        };
        Timing { cost: field("ns_per_voice_frame="), rms: field("rms=") }
    }
}
