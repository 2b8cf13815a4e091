//! From a network's logits to probabilities, with the same bits on every platform.

/// Turns the logarithms of odds into probabilities that add up to 1.
///
/// ```
/// let mut odds = [0.0, 3_f32.ln()];
/// gamevision_core::network::softmax(&mut odds);
/// assert!((odds[1] - 0.75).abs() < 1e-3);
/// ```
pub fn softmax(logits: &mut [f32]) {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = exp(*logit - most));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

/// The probability that has these log odds.
///
/// ```
/// assert!((gamevision_core::network::sigmoid(3_f32.ln()) - 0.75).abs() < 1e-3);
/// ```
pub fn sigmoid(log_odds: f32) -> f32 {
    let mut both = [log_odds, 0.0];
    softmax(&mut both);
    both[0]
}

/// The reverse of [`sigmoid`]. It is finite for any probability.
pub fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(f32::EPSILON, 1.0 - f32::EPSILON);
    (probability / (1.0 - probability)).ln()
}

/// `e` to a power, by repeated squaring, since `f32::exp` differs between platforms. It is never 0,
/// so that its logarithm is finite.
fn exp(power: f32) -> f32 {
    const SQUARINGS: u32 = 16;
    const LEAST_POWER: f32 = -60.0;
    let root = 1.0 + f64::from(power.max(LEAST_POWER)) / f64::from(1 << SQUARINGS);
    (0..SQUARINGS).fold(root, |value, _| value * value) as f32
}
