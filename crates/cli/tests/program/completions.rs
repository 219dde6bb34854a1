//! The scripts that complete command lines.

use super::*;

#[test]
fn each_shell_gets_a_script_for_each_program() {
    let folder = Folder::new();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = |more: &[&str]| {
            stdout(&folder.roomtone(&["completions", shell]).args(more).assert().success())
        };
        assert_says(&script(&[]), "headphones");
        assert_says(&script(&["audiozonesc"]), "from-bsp");
    }
    assert_says(&stderr(&folder.roomtone(&["completions", "csh"]).assert().code(2)), "fish");
}

/// Types each line into an interactive bash. A function in the program's place prints the
/// arguments that the tabs have made.
#[test]
#[ignore = "needs bash and util-linux's script"]
fn tabs_complete_commands_options_values_and_files_in_bash() {
    const START_UP: &str = r#"
        for name in roomtone audiozonesc; do source <("$ROOMTONE" completions bash $name); done
        roomtone() { (IFS='|'; echo "$*" >>../ran); }
        audiozonesc() { roomtone "$@"; }
        cd work
    "#;
    let cases = [
        ("roomtone zo\t ba\t --max-z\t", "zones|bake|--max-zones"),
        ("roomtone demo --layout bi\t", "demo|--layout|binaural"),
        ("roomtone settings set mu\t", "settings|set|muted"),
        ("roomtone render \t", "render|the keep.toml"),
        ("roomtone cockpit -o th\t", "cockpit|-o|the keep.toml"),
        ("audiozonesc --du\t th\t", "--dump|the keep.toml"),
    ];
    let folder = Folder::new();
    std::fs::create_dir(folder.path("work")).unwrap();
    folder.write("work/the keep.toml", "");
    folder.write("start-up", START_UP);
    folder.write("keys", cases.map(|(keys, _)| keys).join("\n") + "\nexit\n");
    folder
        .command("script", &["-qc", "bash --rcfile start-up -i", "/dev/null"])
        .env("ROOMTONE", env!("CARGO_BIN_EXE_roomtone"))
        .stdin(std::fs::File::open(folder.path("keys")).unwrap())
        .assert()
        .success();
    let ran = std::fs::read_to_string(folder.path("ran")).unwrap();
    assert_eq!(Vec::from_iter(ran.lines()), cases.map(|(_, arguments)| arguments));
}
