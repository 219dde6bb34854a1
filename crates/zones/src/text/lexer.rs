//! Splits the source into words, strings and braces.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::error::Mistake;
use super::hints;
use crate::keyword::{quote, same_keyword};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    String,
    Open,
    Close,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    /// For a string, what is between the quotes, with its escapes resolved.
    pub bytes: Cow<'a, [u8]>,
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn is_keyword(&self, keyword: &str) -> bool {
        self.kind == Kind::Word && same_keyword(&self.text(), keyword)
    }

    pub fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::String)
    }

    pub fn hint(&self) -> Option<&'static str> {
        match self.kind {
            Kind::String => hints::for_string(&self.text()),
            _ => hints::for_word(&self.text()),
        }
    }

    /// Blames this token.
    pub fn mistake(&self, message: impl fmt::Display) -> Mistake {
        Mistake::new(self.span.clone(), message).or_hint(self.hint())
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind == Kind::String {
            f.write_str("the string ")?;
        }
        f.write_str(&quote(&self.text()))
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    source: &'a [u8],
    position: usize,
    /// Between a point's parentheses, and only there, `)` is a word by itself.
    pub in_parentheses: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self { source, position: 0, in_parentheses: false }
    }

    /// The next token, or `None` at the end of the source.
    pub fn token(&mut self) -> Result<Option<Token<'a>>, Mistake> {
        self.skip_blanks()?;
        let start = self.position;
        let (kind, bytes) = match self.rest() {
            [] => return Ok(None),
            [b'{', ..] => (Kind::Open, self.advance(1).into()),
            [b'}', ..] => (Kind::Close, self.advance(1).into()),
            [b')', ..] if self.in_parentheses => (Kind::Word, self.advance(1).into()),
            [b'"', ..] => (Kind::String, self.string()?.into()),
            _ => (Kind::Word, self.word().into()),
        };
        let span = start..self.position;
        Ok(Some(Token { kind, bytes, span }))
    }

    /// Takes this character if it comes next, even from the front of a word, and returns its span.
    pub fn take(&mut self, character: u8) -> Result<Option<Range<usize>>, Mistake> {
        self.skip_blanks()?;
        if self.rest().first() != Some(&character) {
            return Ok(None);
        }
        self.advance(1);
        Ok(Some(self.position - 1..self.position))
    }

    fn rest(&self) -> &'a [u8] {
        &self.source[self.position..]
    }

    fn advance(&mut self, length: usize) -> &'a [u8] {
        let taken = &self.rest()[..length];
        self.position += length;
        taken
    }

    fn skip_blanks(&mut self) -> Result<(), Mistake> {
        while let Some(blank) = Blank::at(self.rest()) {
            let rest = self.rest();
            let length = match blank {
                Blank::Space => 1,
                Blank::LineComment => rest.iter().take_while(|b| !b"\r\n".contains(b)).count(),
                Blank::BlockComment => {
                    let body = rest[2..].windows(2).position(|pair| pair == b"*/");
                    body.ok_or_else(|| self.unclosed("comment", "*/"))? + "/**/".len()
                }
            };
            self.advance(length);
        }
        Ok(())
    }

    fn word(&mut self) -> &'a [u8] {
        let rest = self.rest();
        let ends_word = |&offset: &usize| match rest[offset] {
            b'{' | b'}' | b'"' => true,
            b')' => self.in_parentheses,
            _ => Blank::at(&rest[offset..]).is_some(),
        };
        self.advance((1..rest.len()).find(ends_word).unwrap_or(rest.len()))
    }

    fn string(&mut self) -> Result<Vec<u8>, Mistake> {
        let mut string = Vec::new();
        let mut rest = &self.rest()[1..];
        loop {
            let byte;
            (byte, rest) = match rest {
                [] => return Err(self.unclosed("string", "\"")),
                [b'"', after @ ..] => {
                    self.position = self.source.len() - after.len();
                    return Ok(string);
                }
                [b'\\', b'n', after @ ..] => (b'\n', after),
                [b'\\', b't', after @ ..] => (b'\t', after),
                [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
            };
            string.push(byte);
        }
    }

    fn unclosed(&self, what: &str, closer: &str) -> Mistake {
        let message = format!("this {what} is never closed with `{closer}`");
        Mistake::new(self.position..self.source.len(), message)
    }
}

/// What may stand between tokens.
enum Blank {
    Space,
    LineComment,
    BlockComment,
}

impl Blank {
    fn at(source: &[u8]) -> Option<Self> {
        match source {
            [b' ' | b'\t'..=b'\r', ..] => Some(Self::Space),
            [b'#', ..] | [b'/', b'/', ..] => Some(Self::LineComment),
            [b'/', b'*', ..] => Some(Self::BlockComment),
            _ => None,
        }
    }
}
