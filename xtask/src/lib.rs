//! Programs that rebuild the embedded data.
