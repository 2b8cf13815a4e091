//! The checks of sizes that several primitives share.

use crate::{Error, Result};

/// The height and width of a picture that must have three channels.
pub(crate) fn rgb_size(name: &'static str, shape: &[usize]) -> Result<(usize, usize)> {
    Error::check_shape(name, &[shape[0], shape[1], 3], shape)?;
    Ok((shape[0], shape[1]))
}

/// Checks that both sides of a window are from 1 to `max`.
pub(crate) fn check_window(width: usize, height: usize, max: usize) -> Result<()> {
    for (name, side) in [("width", width), ("height", height)] {
        if !(1..=max).contains(&side) {
            return Err(Error::parameter(name, format!("must be from 1 to {max}, not {side}")));
        }
    }
    Ok(())
}

/// Refuses an output size that can only be a mistake, before its memory is taken.
pub(crate) fn check_output_size(width: usize, height: usize) -> Result<()> {
    const MAX_PIXELS: u64 = 1 << 29;
    match (width.max(1) as u64).saturating_mul(height.max(1) as u64) {
        ..=MAX_PIXELS => Ok(()),
        actual => Err(Error::TooLarge { what: "output pixels", actual, limit: MAX_PIXELS }),
    }
}
