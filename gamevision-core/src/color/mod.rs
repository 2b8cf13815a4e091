//! Color.
