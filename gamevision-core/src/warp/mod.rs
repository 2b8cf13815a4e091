//! Warp.
