//! The six measures, each from the same few sums.

/// How to score a template `T` against the pixels `I` under it. Sums run over every channel of the
/// pixels that aren't masked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// `Σ (T - I)²`. Lower is better.
    SquaredDifference,
    /// That over `√(Σ T² Σ I²)`, but 1 at most, and 1 where either is black. Lower is better.
    SquaredDifferenceNormalized,
    /// `Σ T I`.
    Correlation,
    /// That over `√(Σ T² Σ I²)`: from 0 to 1, and 0 where either is black.
    CorrelationNormalized,
    /// `Σ T' I'`, where each has had its mean taken away, channel by channel.
    Coefficient,
    /// That over `√(Σ T'² Σ I'²)`: from -1 to 1, and 0 where either is flat. It doesn't depend on
    /// brightness or contrast, so it is the one to try first.
    #[default]
    CoefficientNormalized,
}

/// Sums over a template.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totals {
    /// The number of pixels.
    pub(super) count: f64,
    /// `Σ T²`.
    pub(super) squares: f64,
    /// `Σ T'²` times the count, which is a whole number.
    pub(super) spread: f64,
}

/// Sums over the pixels under the template, at each position in a row.
pub(super) struct RowSums {
    /// `Σ I²`.
    pub(super) squares: Vec<f64>,
    /// `Σ I'²` times the count. It is exactly 0 where the picture is flat.
    pub(super) spreads: Vec<f64>,
    /// What the template's mean adds to `Σ T' I'` to make `Σ T I`.
    pub(super) offsets: Vec<f64>,
}

/// The sums at one position.
struct Sums {
    coefficient: f32,
    correlation: f64,
    squares: f64,
    spread: f64,
}

impl Measure {
    /// What to multiply scores by so that higher is better.
    pub(super) fn sign(self) -> f32 {
        match self {
            Self::SquaredDifference | Self::SquaredDifferenceNormalized => -1.0,
            _ => 1.0,
        }
    }

    /// Turns a row of `Σ T' I'` into scores.
    #[inline(always)]
    pub(super) fn finish(self, template: Totals, sums: &RowSums, row: &mut [f32]) {
        let difference =
            |at: &Sums| ((at.squares + template.squares - 2.0 * at.correlation) as f32).max(0.0);
        let norm = |at: &Sums| ((at.squares * template.squares) as f32).sqrt();
        let variation = template.spread / template.count.powi(2);
        match self {
            Self::SquaredDifference => sums.score(row, difference),
            Self::SquaredDifferenceNormalized => {
                sums.score(row, |at| ratio(difference(at), norm(at), 1.0));
            }
            Self::Correlation => sums.score(row, |at| (at.correlation as f32).max(0.0)),
            Self::CorrelationNormalized => {
                sums.score(row, |at| ratio((at.correlation as f32).max(0.0), norm(at), 0.0));
            }
            Self::Coefficient => sums.score(row, |at| at.coefficient),
            Self::CoefficientNormalized => {
                sums.score(row, |at| {
                    ratio(at.coefficient, ((at.spread * variation) as f32).sqrt(), 0.0)
                });
            }
        }
    }
}

impl RowSums {
    #[inline(always)]
    fn score(&self, row: &mut [f32], formula: impl Fn(&Sums) -> f32) {
        let sums = self.squares.iter().zip(&self.spreads).zip(&self.offsets);
        for (score, ((&squares, &spread), &offset)) in row.iter_mut().zip(sums) {
            // Over a flat area the correlation is nothing but rounding error.
            let coefficient = if spread > 0.0 { *score } else { 0.0 };
            let correlation = f64::from(coefficient) + offset;
            *score = formula(&Sums { coefficient, correlation, squares, spread });
        }
    }
}

#[inline(always)]
fn ratio(value: f32, norm: f32, without_norm: f32) -> f32 {
    if norm > 0.0 { (value / norm).clamp(-1.0, 1.0) } else { without_norm }
}
