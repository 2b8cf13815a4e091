//! Simd.
