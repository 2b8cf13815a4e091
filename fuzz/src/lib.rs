//! What the three games' targets share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

/// Takes any bytes as a text file: what parses must print as it parses.
pub fn check_text<P>(bytes: &[u8], likeness: fn(&str) -> f32)
where
    P: FromStr<Err: Debug> + Display + Debug + PartialEq,
{
    let Ok(text) = gamevision_core::text::decode(bytes) else { return };
    assert!((0.0..=1.0).contains(&likeness(&text)));
    if let Ok(puzzle) = text.parse::<P>() {
        assert_eq!(puzzle.to_string().parse::<P>().unwrap(), puzzle);
    }
}
