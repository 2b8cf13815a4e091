//! Contours.
