//! Likely causes of a token that makes no sense, for the slips that are hard to see.

/// Looks in a word for a character that an editor, a locale or another syntax put there.
pub fn for_word(word: &str) -> Option<&'static str> {
    if word.contains('\0') {
        return Some("the file has NUL bytes: it is binary, or UTF-16 with no byte-order mark");
    }
    word.chars().find_map(|character| {
        Some(match character {
            ',' => "no comma is allowed: put spaces between numbers, and a point before decimals",
            ';' | '=' | ':' => "write a keyword and then its value, with no `=`, `:` or `;`",
            '\'' | '‘'..='‟' | '«' | '»' => {
                "only the straight double quote, \", makes a string"
            }
            '−' | '‐'..='—' => "this has a typographic minus or dash: type a plain `-`",
            '\u{a0}' | '\u{2007}' | '\u{202f}' => "this has a no-break space: type a plain space",
            '\u{feff}' => "this has a byte-order mark, which belongs only at the file's start",
            '\u{fffd}' => "this has bytes that are not UTF-8: retype it, or save the file as UTF-8",
            '\u{200b}'..='\u{200f}' | '\u{2060}' => "this has an invisible character: retype it",
            '\t'..='\r' | ' ' => return None,
            _ if character.is_ascii_control() => "this has a control character: delete it",
            _ if character.is_whitespace() => "this has a Unicode space: type a plain space",
            _ => return None,
        })
    })
}

/// A string that lacks its closing quote runs on to the next string's opening one.
pub fn for_string(string: &str) -> Option<&'static str> {
    let hint = "a string runs past the end of its line: is its closing quote missing?";
    string.contains(['\n', '\r']).then_some(hint)
}
