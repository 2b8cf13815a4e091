//! Any bytes as a picture's file: what decodes has the size that its header gave.
#![no_main]

use gamevision_core::picture::Encoded;

/// Larger pictures would spend the time in the decoders, which have fuzzers of their own.
const MOST_PIXELS: u64 = 1 << 14;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(encoded) = Encoded::new(bytes) else { return };
    let pixels = encoded.pixels();
    if pixels <= MOST_PIXELS
        && let Ok(decoded) = encoded.decode()
    {
        assert_eq!(decoded.into_upright().pixels().len() as u64, pixels);
    }
});
