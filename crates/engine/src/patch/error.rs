//! Why a patch cannot be played.

/// A mistake in a patch. It displays as the cause and, for a file, the line to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PatchError(pub(super) String);

impl From<Fault> for PatchError {
    fn from(Fault { layer, cause, .. }: Fault) -> Self {
        match layer {
            Some(index) => Self(format!("layer {} of the patch: {cause}", index + 1)),
            None => Self(cause),
        }
    }
}

/// A mistake, and where a file would have it.
pub(super) struct Fault {
    pub layer: Option<usize>,
    /// The keys that lead to it from its layer, or else from the top.
    #[cfg_attr(not(feature = "toml"), expect(dead_code))]
    pub keys: Vec<String>,
    pub cause: String,
}

impl Fault {
    /// The value at `keys` is not what is `wanted`.
    pub fn must_be(keys: &[&str], wanted: impl std::fmt::Display) -> Self {
        Self::new(keys, format!("`{}` must be {wanted}", keys.join(".").escape_debug()))
    }

    pub fn new(keys: &[&str], cause: String) -> Self {
        Self { layer: None, keys: keys.iter().map(|&key| key.into()).collect(), cause }
    }
}
