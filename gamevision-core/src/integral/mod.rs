//! Integral.
