//! Hough.
