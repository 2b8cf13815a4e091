//! From pixels to the network's opinion of each mark.

pub(crate) mod frame;
pub(crate) mod marks;
pub(crate) mod network;
pub(crate) mod patch;
pub(crate) mod pyramid;
