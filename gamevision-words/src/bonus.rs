//! What a tile multiplies.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A tile's bonus. It prints as `2L` or `3W`, and also parses from `DL` or `TW`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Bonus {
    /// The tile's own value counts so many times.
    Letter(u8),
    /// A word through the tile counts so many times.
    Word(u8),
}

impl FromStr for Bonus {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.trim().to_ascii_uppercase().replace('D', "2").replace('T', "3");
        let factor = |suffix| plain.strip_suffix(suffix)?.parse().ok();
        let bonus = factor('L').map(Self::Letter).or_else(|| factor('W').map(Self::Word));
        bonus.ok_or_else(|| Error::unknown_name("bonus", name, "one such as 2L, 3W or DL"))
    }
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(factor) => write!(f, "{factor}L"),
            Self::Word(factor) => write!(f, "{factor}W"),
        }
    }
}

impl TryFrom<String> for Bonus {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Bonus> for String {
    fn from(bonus: Bonus) -> Self {
        bonus.to_string()
    }
}
