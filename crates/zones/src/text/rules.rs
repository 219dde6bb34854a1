//! The lines of a material map. Its patterns are full of `/*` and `\`, so it has words of its own.

use super::error::Mistake;
use super::lexer::{Kind, Token};
use super::values;
use crate::keyword::keywords;
use crate::limits::RULE_WEIGHT;
use crate::materials::Rule;
use crate::model::{Flag, Flags};

keywords! {
    enum Property as "rule property" {
        Preset = "preset" | "environment",
        Flag = "flag" | "flags",
        Outdoor = "outdoor" | "outdoors",
        Underwater = "underwater",
        Weight = "weight",
    }
}

pub fn parse(source: &[u8]) -> Result<Vec<Rule>, Mistake> {
    let mut words = Words { source, position: 0 };
    let mut rules = Vec::new();
    for line in 1.. {
        if let Some(pattern) = words.next()? {
            rules.push(read(line, &pattern, &mut words)?);
        }
        if !words.next_line() {
            break;
        }
    }
    Ok(rules)
}

fn read(line: usize, pattern: &Token, words: &mut Words) -> Result<Rule, Mistake> {
    if pattern.bytes.is_empty() {
        return Err(pattern.mistake("a pattern cannot be empty; `*` matches every shader"));
    }
    let material = words.value(pattern, "a material after it")?;
    let mut rule = Rule {
        line,
        pattern: pattern.text().into_owned(),
        material: values::choice(&material).map_err(|mistake| mistake.or_hint(pattern.hint()))?,
        preset: None,
        flags: Flags::default(),
        weight: 4.0,
    };
    while let Some(keyword) = words.next()? {
        let mut value = |wanted| words.value(&keyword, wanted);
        match values::choice(&keyword)? {
            Property::Preset => rule.preset = Some(values::choice(&value("a preset")?)?),
            Property::Flag => rule.flags.set(values::choice(&value("a flag")?)?, true),
            Property::Outdoor => rule.flags.set(Flag::Outdoor, true),
            Property::Underwater => rule.flags.set(Flag::Underwater, true),
            Property::Weight => {
                rule.weight =
                    values::in_range(&keyword, &value("a number")?, "a number", RULE_WEIGHT)?;
            }
        }
    }
    Ok(rule)
}

struct Words<'a> {
    source: &'a [u8],
    position: usize,
}

impl<'a> Words<'a> {
    /// The next word or string on this line.
    fn next(&mut self) -> Result<Option<Token<'a>>, Mistake> {
        self.skip(|rest| matches!(rest[0], b' ' | b'\t' | 0xb | 0xc));
        let start = self.position;
        let (kind, bytes) = if self.source.get(start) == Some(&b'"') {
            self.position += 1;
            let bytes = self.skip(|rest| !b"\"\r\n".contains(&rest[0]));
            if self.source.get(self.position) != Some(&b'"') {
                let message = "this string is never closed with `\"`";
                return Err(Mistake::new(start..self.position, message));
            }
            self.position += 1;
            (Kind::String, bytes)
        } else {
            let is_end =
                |rest: &[u8]| matches!(rest, [b' ' | b'\t'..=b'\r' | b'#', ..] | [b'/', b'/', ..]);
            (Kind::Word, self.skip(|rest| !is_end(rest)))
        };
        let span = start..self.position;
        Ok((!span.is_empty()).then_some(Token { kind, bytes: bytes.into(), span }))
    }

    fn value(&mut self, keyword: &Token, wanted: &str) -> Result<Token<'a>, Mistake> {
        self.next()?.ok_or_else(|| keyword.mistake(format!("{keyword} needs {wanted}")))
    }

    /// Passes any comment and the line's end. Returns whether there was one.
    fn next_line(&mut self) -> bool {
        self.skip(|rest| !b"\r\n".contains(&rest[0]));
        let rest = &self.source[self.position..];
        self.position += if rest.starts_with(b"\r\n") { 2 } else { 1 };
        !rest.is_empty()
    }

    /// Takes bytes for as long as the rest of the source, which is never empty, passes the test.
    fn skip(&mut self, test: impl Fn(&[u8]) -> bool) -> &'a [u8] {
        let rest = &self.source[self.position..];
        let length = (0..rest.len()).take_while(|&at| test(&rest[at..])).count();
        self.position += length;
        &rest[..length]
    }
}
