//! `roomtone completions`

use anyhow::Result;
use clap::{Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::{Audiozonesc, Roomtone};
use crate::console;

const EXAMPLES: &str = "\
Load the script from the shell's start-up file:
  bash        source <(roomtone completions bash)
  zsh         source <(roomtone completions zsh)
  fish        roomtone completions fish | source
  powershell  roomtone completions powershell | Out-String | Invoke-Expression";

/// Follows clap's script for bash, which would answer `roomtone render <Tab>` with options and no
/// files.
const FILES_FIRST: &str = r#"
# Options are offered only after a dash. With nothing else to offer, bash lists files.
_PROGRAM_or_files() {
    _PROGRAM "$@"
    local index
    for index in "${!COMPREPLY[@]}"; do
        [[ $2 == -* || ${COMPREPLY[index]} != -* ]] || unset "COMPREPLY[index]"
    done
}
complete -F _PROGRAM_or_files -o bashdefault -o default PROGRAM
"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
    /// The program to complete
    #[arg(default_value = "roomtone")]
    program: Program,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Program {
    Roomtone,
    Audiozonesc,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        let mut command = with_file_hints(match self.program {
            Program::Roomtone => Roomtone::command(),
            Program::Audiozonesc => Audiozonesc::command(),
        });
        let (name, mut script) = (command.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut command, &name, &mut script);
        if self.shell == Shell::Bash {
            script.extend(FILES_FIRST.replace("PROGRAM", &name).bytes());
        }
        console::print_bytes(&script)
    }
}

/// Marks every path as a file. For any other hint, bash's script splits names at their spaces.
fn with_file_hints(command: Command) -> Command {
    let hinted = command.mut_args(|argument| match argument.get_value_hint() {
        ValueHint::AnyPath => argument.value_hint(ValueHint::FilePath),
        _ => argument,
    });
    hinted.mut_subcommands(with_file_hints)
}
