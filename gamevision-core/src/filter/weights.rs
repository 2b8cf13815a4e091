//! The weights of a Gaussian, chosen and rounded as OpenCV does.

/// The sum of a kernel's weights in fixed point.
const ONE: u16 = 256;

/// `size` weights that sum to 1. A `sigma` of 0 is chosen to suit the size.
pub(super) fn exact(size: usize, sigma: f64) -> Vec<f64> {
    let radius = (size / 2) as f64;
    let bell = |sigma: f64| {
        (0..size).map(|at| (-0.5 * ((at as f64 - radius) / sigma).powi(2)).exp()).collect()
    };
    let weights: Vec<f64> = match size {
        _ if sigma > 0.0 => bell(sigma),
        3 => vec![1.0, 2.0, 1.0],
        5 => vec![1.0, 4.0, 6.0, 4.0, 1.0],
        7 => vec![2.0, 7.0, 14.0, 18.0, 14.0, 7.0, 2.0],
        9 => vec![4.0, 13.0, 30.0, 51.0, 60.0, 51.0, 30.0, 13.0, 4.0],
        _ => bell(0.3 * (radius - 1.0) + 0.8),
    };
    let sum: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / sum).collect()
}

/// The same weights as whole numbers that sum to [`ONE`], without the zeros at the ends.
/// Each rounding error is passed inwards, and the middle weight takes what is left.
pub(super) fn fixed_point(size: usize, sigma: f64) -> Vec<u16> {
    let mut error = 0.0;
    let rounded = exact(size, sigma).into_iter().take(size / 2).map(|weight| {
        let wanted = weight * f64::from(ONE) + error;
        let rounded = wanted.round_ties_even();
        error = wanted - rounded;
        rounded as u16
    });
    let side: Vec<u16> = rounded.skip_while(|&weight| weight == 0).collect();
    let middle = ONE - 2 * side.iter().sum::<u16>();
    side.iter().copied().chain([middle]).chain(side.iter().rev().copied()).collect()
}
