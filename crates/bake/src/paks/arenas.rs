//! Arena files, which list a game's maps: blocks in braces, of keys that each have a value.

/// The value of every `map` key. The game forgives a malformed file, and so does this.
pub fn maps(file: &[u8]) -> Vec<String> {
    let text = roomtone_files::text(file);
    let mut rest = &*text;
    let mut maps = Vec::new();
    let mut key: Option<&str> = None;
    while let Some(token) = next(&mut rest) {
        match (token, key.take()) {
            (Token::Text(text), None) => key = Some(text),
            (Token::Text(value), Some(key)) if key.eq_ignore_ascii_case("map") => {
                maps.extend(Some(value.trim().to_owned()).filter(|name| !name.is_empty()));
            }
            _ => {}
        }
    }
    maps
}

enum Token<'a> {
    Text(&'a str),
    /// A brace, or the end of a line: a key's value cannot come after either.
    Break,
}

fn next<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    const LINE_ENDS: [char; 2] = ['\r', '\n'];
    loop {
        let text =
            rest.trim_start_matches(|it: char| it.is_whitespace() && !LINE_ENDS.contains(&it));
        if let Some(comment) = text.strip_prefix("/*") {
            *rest = comment.split_once("*/")?.1;
            continue;
        }
        let token;
        (token, *rest) = match text.chars().next()? {
            '/' if text.starts_with("//") => (Token::Break, text.split_once(LINE_ENDS)?.1),
            '{' | '}' | '\r' | '\n' => (Token::Break, &text[1..]),
            '"' => text[1..].split_once('"').map(|(string, after)| (Token::Text(string), after))?,
            _ => {
                let end = text.find(|it: char| it.is_whitespace() || "{}\"".contains(it));
                let (word, after) = text.split_at(end.unwrap_or(text.len()));
                (Token::Text(word), after)
            }
        };
        return Some(token);
    }
}

#[cfg(test)]
mod tests {
    use super::maps;

    const ARENAS: &str = r#"// map "commented"
{
  longname "map"  bots "map b"
  MAP "first" // the first
  special
  map second
}
/* { map "retired" } */
{ type map map /* again */ "third one"}{map ""}
{ map "never closed"#;

    #[test]
    fn only_the_values_of_map_keys_are_maps() {
        assert_eq!(maps(ARENAS.as_bytes()), ["first", "second", "third one"]);
    }

    #[test]
    fn a_file_is_the_same_however_it_was_saved() {
        let marked = format!("\u{feff}{ARENAS}");
        let wide = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let ends = ["\r\n", "\r"].map(|end| ARENAS.replace('\n', end).into_bytes());
        for file in [marked.into_bytes(), wide].into_iter().chain(ends) {
            assert_eq!(maps(&file), maps(ARENAS.as_bytes()));
        }
    }
}
