//! Operations of one or two steps. The second step follows the first down the picture, so only
//! the rows between them are stored.

use ndarray::{ArrayView2, ArrayViewMut2};

use super::{Element, Extreme, Extremes, Operation, bits};
use crate::rows::{self, Band, Line, Ring, Rows};
use crate::simd::dispatch_wide;

impl Operation {
    pub(super) fn apply(
        self,
        gray: ArrayView2<'_, u8>,
        element: &Element,
        out: ArrayViewMut2<'_, u8>,
    ) {
        let source = Rows::new(gray);
        rows::fill(out, |mut band| {
            bits::apply(self, &source, element, &mut band);
            if !band.rows().is_empty() {
                self.apply_to_band(&source, element, band);
            }
        });
    }

    fn apply_to_band(self, source: &Rows<'_>, element: &Element, band: Band<'_>) {
        let (width, top) = (source.width(), band.rows().start);
        let step = |extreme, top| Extremes::new(element, extreme, (source.height(), width), top);
        let picture = |y| source.row(y);
        match self {
            Self::Once(extreme) => {
                let mut extremes = step(extreme, top);
                band.for_each(|(_, out)| extremes.next_row(&picture, out));
            }
            Self::Gradient => {
                let (mut low, mut high) =
                    (step(Extreme::Darkest, top), step(Extreme::Brightest, top));
                let mut lows = Line::new(width, 0);
                for (_, out) in band {
                    high.next_row(&picture, out);
                    low.next_row(&picture, &mut lows[..width]);
                    subtract(Extreme::Brightest, &lows, out);
                }
            }
            Self::Twice(extreme) | Self::Residue(extreme) => {
                let mut second = step(extreme.opposite(), top);
                let mut first = step(extreme, second.needs().start);
                let mut between =
                    Ring::new(second.most_rows(), width, second.needs().start as isize);
                for (y, out) in band {
                    while between.end() < second.needs().end as isize {
                        first.next_row(&picture, &mut between.push()[..width]);
                    }
                    second.next_row(&|y| between.row(y as isize), out);
                    if matches!(self, Self::Residue(_)) {
                        subtract(extreme, source.row(y), out);
                    }
                }
            }
        }
    }
}

/// Replaces `out` with how much further towards `extreme` it lies than `other`.
fn subtract(extreme: Extreme, other: &[u8], out: &mut [u8]) {
    let pairs = out.iter_mut().zip(other);
    match extreme {
        Extreme::Brightest => dispatch_wide!(pairs.len(), _ => for (out, &other) in pairs {
            *out = out.saturating_sub(other);
        }),
        Extreme::Darkest => dispatch_wide!(pairs.len(), _ => for (out, &other) in pairs {
            *out = other.saturating_sub(*out);
        }),
    }
}
