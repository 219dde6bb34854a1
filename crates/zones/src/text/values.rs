//! The values that follow a keyword.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::Mistake;
use super::hints;
use super::lexer::{Lexer, Token};
use crate::keyword::{UnknownKeyword, keywords};
use crate::model::Name;

/// A keyword, and the source that follows it.
pub struct Setting<'lexer, 'a> {
    pub keyword: Token<'a>,
    pub lexer: &'lexer mut Lexer<'a>,
}

keywords! {
    enum Switch as "yes-or-no value" {
        Yes = "yes" | "true" | "on" | "1",
        No = "no" | "false" | "off" | "0",
    }
}

impl<'a> Setting<'_, 'a> {
    /// The next word or string. `wanted` describes it, in case it is missing.
    pub fn value(&mut self, wanted: &str) -> Result<Token<'a>, Mistake> {
        let value = self.lexer.token()?.filter(Token::is_value);
        value.ok_or_else(|| self.keyword.mistake(format!("{} needs {wanted}", self.keyword)))
    }

    pub fn choice<T: FromStr<Err: Into<UnknownKeyword>>>(&mut self) -> Result<T, Mistake> {
        choice(&self.value("a value")?)
    }

    pub fn switch(&mut self) -> Result<bool, Mistake> {
        Ok(self.choice::<Switch>()? == Switch::Yes)
    }

    pub fn number(&mut self, range: RangeInclusive<f32>) -> Result<f32, Mistake> {
        let value = self.value("a number")?;
        in_range(&self.keyword, &value, "a number", range)
    }

    pub fn whole_number(&mut self, range: RangeInclusive<i32>) -> Result<i32, Mistake> {
        let value = self.value("a whole number")?;
        in_range(&self.keyword, &value, "a whole number", range)
    }

    /// Three coordinates, with or without parentheses round them.
    pub fn point(&mut self, wanted: &str) -> Result<[f32; 3], Mistake> {
        let opening = self.lexer.take(b'(')?;
        self.lexer.in_parentheses = opening.is_some();
        let mut point = [0.0_f32; 3];
        for coordinate in &mut point {
            let value = self.value(wanted)?;
            let number = value.text().parse().ok().filter(|n: &f32| n.is_finite());
            *coordinate = number.ok_or_else(|| wrong(&self.keyword, &value, wanted))?;
        }
        self.lexer.in_parentheses = false;
        if let Some(opening) = opening
            && self.lexer.take(b')')?.is_none()
        {
            let message = "this parenthesis is not closed after three numbers";
            return Err(Mistake::new(opening, message));
        }
        Ok(point)
    }
}

/// Parses a keyword's number and checks its range, which NaN is never in.
pub fn in_range<T: FromStr + PartialOrd + Display>(
    keyword: &Token,
    value: &Token,
    kind: &str,
    range: RangeInclusive<T>,
) -> Result<T, Mistake> {
    let number = value.text().parse().ok().filter(|n| range.contains(n));
    let (low, high) = range.into_inner();
    number.ok_or_else(|| wrong(keyword, value, &format!("{kind} from {low} to {high}")))
}

fn wrong(keyword: &Token, value: &Token, wanted: &str) -> Mistake {
    let mistake = value.mistake(format!("{keyword} needs {wanted}, not {value}"));
    // Unlike a name, a number has no use for odd characters even in quotes.
    mistake.or_hint(hints::for_word(&value.text()))
}

pub fn choice<T: FromStr<Err: Into<UnknownKeyword>>>(token: &Token) -> Result<T, Mistake> {
    token.text().parse().map_err(|error: T::Err| token.mistake(error.into()))
}

pub fn name(token: &Token) -> Result<Name, Mistake> {
    Name::new(&token.bytes).map_err(|error| token.mistake(error))
}
