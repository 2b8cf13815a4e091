//! Morphology.
