//! Each fast routine against a plain twin.
