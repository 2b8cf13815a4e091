//! What the command and the web page share.

#[cfg(feature = "bots")]
pub mod bots;
