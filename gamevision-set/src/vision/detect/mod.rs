//! From pixels to the network's opinion of each mark.
//!
//! `xtask`'s `train-symbols` compiles this folder too, so that the network is trained on just what
//! it is later shown. Nothing in here may name the rest of the crate.

pub(crate) mod frame;
pub(crate) mod marks;
pub(crate) mod network;
pub(crate) mod patch;
pub(crate) mod product;
pub(crate) mod pyramid;
