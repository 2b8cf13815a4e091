//! A built dictionary as a file, which loads without parsing.
//!
//! It has the signature; the version, the flags, the alphabet's length and a checksum of all else, as
//! little-endian `u32`; the alphabet in UTF-8; and the transducer, in version 3 of the `fst` crate's format.

use std::borrow::Cow;
use std::sync::Arc;

use fst::Map;

use super::{Dictionary, Index};
use crate::{Error, Result};

const VERSION: u32 = 1;
const IS_ENGLISH: u32 = 1;

const DAMAGED: Error = Error::BadDictionary { reason: "is damaged or cut off: save it again" };

impl Dictionary {
    /// What a saved dictionary starts with, and no text does.
    pub const SIGNATURE: &[u8; 8] = b"gvwords\0";

    /// A file that [`Self::from_bytes`] loads, in this release and all later ones.
    pub fn to_bytes(&self) -> Vec<u8> {
        let alphabet = String::from_iter(self.index.alphabet());
        let content = [alphabet.as_bytes(), self.index.fst().as_bytes()].concat();
        let (flags, length) = (u32::from(self.is_english) * IS_ENGLISH, alphabet.len() as u32);
        let numbers = [VERSION, flags, length, checksum([flags, length], &content)];
        [Self::SIGNATURE, numbers.map(u32::to_le_bytes).as_flattened(), &content].concat()
    }

    /// Loads what [`Self::to_bytes`] gave.
    ///
    /// # Errors
    /// When it is another kind of file, damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let other = Error::BadDictionary { reason: "is another kind of file" };
        let rest = bytes.strip_prefix(Self::SIGNATURE).ok_or(other)?;
        let (head, content) = rest.split_first_chunk::<16>().ok_or(DAMAGED)?;
        let number = |index: usize| u32::from_le_bytes(head.as_chunks().0[index]);
        let [version, flags, length, sum] = std::array::from_fn(number);
        if version != VERSION {
            return Err(Error::BadDictionary {
                reason: "is from a later release: upgrade, or save it again",
            });
        }
        let whole = Some(content).filter(|content| checksum([flags, length], content) == sum);
        let (alphabet, words) =
            whole.and_then(|it| it.split_at_checked(length as usize)).ok_or(DAMAGED)?;
        let alphabet = str::from_utf8(alphabet).or(Err(DAMAGED))?.chars().collect();
        let map = Map::new(Cow::Owned(words.to_vec())).or(Err(DAMAGED))?;
        Ok(Self { index: Arc::new(Index { map, alphabet }), is_english: flags & IS_ENGLISH != 0 })
    }
}

/// FNV-1a.
fn checksum(numbers: [u32; 2], content: &[u8]) -> u32 {
    let values = numbers.into_iter().chain(content.iter().map(|&byte| byte.into()));
    values.fold(0x811c_9dc5, |hash, value| (hash ^ value).wrapping_mul(0x0100_0193))
}
