//! Named choices, however they are typed.

/// Finds `word` among named choices, in any case and with `_` for `-`. The error lists the names.
pub fn choose<T: Copy>(word: &str, choices: &[(impl AsRef<str>, T)]) -> Result<T, String> {
    let names = || choices.iter().map(|(name, _)| name.as_ref());
    match names().position(|name| same_keyword(name, word.trim())) {
        Some(index) => Ok(choices[index].1),
        None => Err(format!("one of {}", Vec::from_iter(names()).join(", "))),
    }
}

/// Whether two words are the same keyword: ASCII case is ignored, and `_` equals `-`.
pub fn same_keyword(a: &str, b: &str) -> bool {
    let fold = |byte: u8| match byte {
        b'_' => b'-',
        _ => byte.to_ascii_lowercase(),
    };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}
