//! Third-order ambisonics to two ears.
