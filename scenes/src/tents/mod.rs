//! Pictures of tents.
