//! The card game SET: read a table from a photo and find its sets.
