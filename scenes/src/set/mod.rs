//! Pictures of set.
