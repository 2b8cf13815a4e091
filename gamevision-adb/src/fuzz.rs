//! Seeded damage to valid replies, for the parsers' tests.

/// Copies of `seed` with bytes changed, added, dropped or cut off.
pub(crate) fn damaged(seed: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(7);
    (0..3_000).map(move |_| {
        let mut bytes = seed.to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=bytes.len());
            let byte = [0, 1, b'\n', b' ', b'9', 0x7f, 0xff, rng.u8(..)][rng.usize(..8)];
            match rng.u8(..8) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, byte),
                _ if at == bytes.len() => {}
                2 => drop(bytes.remove(at)),
                _ => bytes[at] = byte,
            }
        }
        bytes
    })
}
