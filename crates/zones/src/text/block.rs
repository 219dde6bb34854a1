//! What zones and portals have in common: braces round settings, some of which give a box.

use std::str::FromStr;

use super::error::Mistake;
use super::lexer::{Kind, Lexer, Token};
use super::values::{self, Setting};
use crate::keyword::UnknownKeyword;
use crate::model::Bounds;

/// Reads from `{` to `}`, and calls `apply` to read the value of each property between them.
/// The block begins with `opening`'s keyword, and `name` is the token after that, if any.
pub fn read<'a, Property: FromStr<Err = UnknownKeyword>>(
    opening: &mut Setting<'_, 'a>,
    name: Option<&Token>,
    mut apply: impl FnMut(Property, &mut Setting<'_, 'a>) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    let Setting { keyword, lexer } = opening;
    let next = |lexer: &mut Lexer<'a>| {
        let unclosed = || keyword.mistake(format!("this {keyword} is never closed with `}}`"));
        lexer.token()?.ok_or_else(unclosed)
    };

    let brace = next(lexer)?;
    if brace.kind != Kind::Open {
        let is_bare = name.is_some_and(|name| name.kind == Kind::Word);
        return Err(brace
            .mistake(format!("expected `{{`, not {brace}"))
            .or_hint(name.and_then(Token::hint))
            .or_hint(is_bare.then_some("a name with spaces needs double quotes")));
    }
    loop {
        let token = next(lexer)?;
        let property = match token.kind {
            Kind::Close => return Ok(()),
            Kind::Word => values::choice(&token).map_err(|mistake| {
                let is_next_block = token.is_keyword("zone") || token.is_keyword("portal");
                mistake.or_hint(is_next_block.then_some("is a `}` missing before this?"))
            })?,
            Kind::String | Kind::Open => {
                let mistake = token.mistake(format!("expected a property or `}}`, not {token}"));
                let is_quoted = token.kind == Kind::String;
                return Err(mistake.or_hint(is_quoted.then_some("a keyword takes no quotes")));
            }
        };
        let keyword = token;
        apply(property, &mut Setting { keyword, lexer })?;
    }
}

/// A box whose corners may be given together or apart.
#[derive(Default)]
pub struct Corners<'a> {
    min: Option<[f32; 3]>,
    max: Option<[f32; 3]>,
    last_keyword: Option<Token<'a>>,
}

impl<'a> Corners<'a> {
    pub fn read_both(&mut self, setting: &mut Setting<'_, 'a>) -> Result<(), Mistake> {
        self.min = self.read(setting, "six finite numbers")?;
        self.max = self.read(setting, "six finite numbers")?;
        Ok(())
    }

    pub fn read_min(&mut self, setting: &mut Setting<'_, 'a>) -> Result<(), Mistake> {
        self.min = self.read(setting, "three finite numbers")?;
        Ok(())
    }

    pub fn read_max(&mut self, setting: &mut Setting<'_, 'a>) -> Result<(), Mistake> {
        self.max = self.read(setting, "three finite numbers")?;
        Ok(())
    }

    fn read(
        &mut self,
        setting: &mut Setting<'_, 'a>,
        wanted: &str,
    ) -> Result<Option<[f32; 3]>, Mistake> {
        self.last_keyword = Some(setting.keyword.clone());
        setting.point(wanted).map(Some)
    }

    /// The box, and the last keyword that changed it. `opening` is blamed for a missing corner.
    pub fn finish(self, opening: &Token) -> Result<(Bounds, Token<'a>), Mistake> {
        match (self.min, self.max, self.last_keyword) {
            (Some(min), Some(max), Some(keyword)) => Ok((Bounds::new(min, max), keyword)),
            _ => Err(opening
                .mistake(format!("this {opening} needs `bounds`, or both `mins` and `maxs`"))),
        }
    }
}
