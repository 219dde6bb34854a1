//! What is wrong with a file that plays all the same.

/// A flaw in a sound file. All of the file that can be decoded still plays.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeWarning {
    /// The file ends too soon, in the way described.
    #[error("the file is cut off: {0}")]
    Truncated(String),
    /// Sound is missing or cannot be decoded. Only the first such place is reported.
    #[error("the file is damaged near frame {frame}, and some of its sound is missing")]
    Damaged {
        /// Where, in the sound as it plays.
        frame: u64,
    },
    /// The file asks for a loop that cannot be read or played, for the reason described. A looping
    /// voice repeats the whole sound.
    #[error("the file's loop is ignored: {0}")]
    Loop(String),
}
