//! Pictures of words.
