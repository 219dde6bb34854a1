//! Text, as editors save it.

use std::borrow::Cow;

/// Decodes UTF-8, or UTF-16 that has a byte-order mark, and drops any mark. What is neither
/// becomes U+FFFD, so that an old encoding does no harm in a comment.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The lines of `text`, which may end in LF, CR LF or CR, each after its number from 1.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}
