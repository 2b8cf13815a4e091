//! Glyph reading.
