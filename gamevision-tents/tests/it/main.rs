//! The rules, formats, solver and explanations, through the public API.

mod boards;
mod explaining;
mod formats;
mod fuzzing;
mod generating;
mod solving;
