//! Why a list may have more than was read.

/// A doubt about the list as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::vision) enum Gap {
    /// There is print above or below an entry that could not be read.
    Unread { beside: String, is_below: bool },
    /// There is print among the entries that could not be read.
    Illegible,
    /// Some text stands by the list, and is neither an entry nor a title.
    Stray { text: String },
    /// An entry is at a cover or at the edge of the picture.
    Cut { at: String },
    /// The grid holds long words that no entry does.
    Unlisted { words: [String; 2] },
    /// A word of the grid stands where a title would, and there is no list to speak of.
    Title { word: String },
}
