//! Reads the tokens and the names of the functions from the C headers, so that the library cannot
//! disagree with them, and gives the shared library the name that games ask for.

use std::path::Path;
use std::{env, fs};

const HEADERS: [&str; 6] = ["al.h", "alc.h", "alext.h", "efx.h", "efx-absent.h", "roomtone.h"];

fn main() {
    println!("cargo::rerun-if-changed=include");
    let read = |name| fs::read_to_string(Path::new("include/AL").join(name)).unwrap();
    let headers = HEADERS.map(read).concat();
    let write = |name, text: String| {
        fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join(name), text).unwrap();
    };
    let tokens = || headers.lines().filter_map(token);
    let constant = |(name, value)| format!("pub const {name}: i32 = {value};\n");
    write("tokens.rs", tokens().map(constant).collect());
    let entries: String = tokens().map(|(name, value)| format!("({name:?}, {value}),")).collect();
    write("token_names.rs", format!("[{entries}]"));
    let entry = |name| format!("({name:?}, {name} as *const ()),");
    let entries: String = headers.lines().filter_map(function).map(entry).collect();
    write("function_names.rs", format!("[{entries}]"));

    let arguments = match env::var("CARGO_CFG_TARGET_OS").unwrap().as_str() {
        "macos" => "-install_name,@rpath/libopenal.1.dylib",
        // Its own functions are not to be taken from another OpenAL in the process, and its threads
        // may outlive a `dlclose`.
        "linux" | "freebsd" => "-soname,libopenal.so.1,-Bsymbolic-functions,-z,nodelete",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{arguments}");
}

/// The name and value of an integer's `#define`. Names of extensions in mixed case are left out.
fn token(line: &str) -> Option<(&str, i32)> {
    let mut words = line.strip_prefix("#define ")?.split_whitespace();
    let (name, value) = (words.next()?, words.next()?);
    let value = value.strip_prefix("0x").map_or(value.parse(), |hex| i32::from_str_radix(hex, 16));
    value.ok().filter(|_| !name.contains(char::is_lowercase)).map(|value| (name, value))
}

/// The name in a prototype.
fn function(line: &str) -> Option<&str> {
    let (name, _) = line.split_once("_APIENTRY ")?.1.split_once('(')?;
    Some(name).filter(|name| name.starts_with("al"))
}
