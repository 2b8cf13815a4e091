//! Screenshots from and gestures to an Android device, and a play loop for bots.
//!
//! A bot sees a device only through the [`Device`] trait: pictures out, gestures in, both in the
//! screenshot's pixels. So the same bot runs on a [`Phone`], in a [`DryRun`] and against a
//! [`Replay`]. Every call has a deadline. A failed capture is tried again; a gesture never is,
//! because a second tap undoes a move.
//!
//! ```no_run
//! use gamevision_adb::{Device, Gesture, Server};
//!
//! let mut phone = Server::from_env()?.phone()?;
//! let screen = phone.screenshot()?;
//! phone.perform(&[Gesture::tap([screen.width() as f32 / 2.0, 100.0])])?;
//! # Ok::<(), gamevision_adb::Error>(())
//! ```
//!
//! [`Player`] runs a [`Bot`] until its levels are done.
//!
//! [The manual](https://docs.rs/gamevision-core/latest/gamevision_core/manual/android/) has more.

mod device;
mod error;
#[cfg(test)]
mod fuzz;
mod gesture;
mod path;
mod phone;
mod play;
mod png;
mod recording;
mod server;

pub use device::{Device, DryRun};
pub use error::{Error, Result};
pub use gamevision_core::geometry::{Quad, Rect};
pub use gamevision_core::play::Bot;
pub use gesture::{Gesture, Key};
pub use image;
pub use phone::{Output, Phone};
pub use play::{Ending, Plan, Player, Summary};
pub use recording::{Recorder, Replay};
pub use server::{Attached, Server, State};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
