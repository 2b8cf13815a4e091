//! What the primitives' property tests share: seeded pictures, with sides from zero, in every
//! memory layout, and a way to run a check on every back end.

use std::cell::Cell;
use std::fmt::Debug;

use fastrand::Rng;
use ndarray::{Array, Array2, Array3, ArrayViewMut, Axis, Dimension, Slice};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::simd::InstructionSet;

thread_local! {
    static BAND_COUNT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// What [`assert_writes`] fills an output with beforehand.
pub(crate) const DIRT: u8 = 0xa5;

/// Seeded, and without failure files.
pub(crate) fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 96, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Runs `check` on every instruction set, and then with every picture split into bands.
pub(crate) fn on_every_backend(mut check: impl FnMut()) {
    BAND_COUNT.set(None);
    for set in InstructionSet::available() {
        set.run(&mut check);
    }
    BAND_COUNT.set(Some(3));
    check();
    BAND_COUNT.set(None);
}

pub(crate) fn forced_band_count() -> Option<usize> {
    BAND_COUNT.get()
}

/// How an array lies in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    Standard,
    Cropped,
    UpsideDown,
    Mirrored,
    EveryOther,
    Transposed,
}

impl Layout {
    /// An array in this layout, full of `value`.
    pub(crate) fn filled<T: Clone, D: Dimension>(self, shape: D, value: T) -> Array<T, D> {
        let sliced = |grow: fn(usize) -> usize, slices: [Slice; 2]| {
            let mut whole = shape.clone();
            (whole[0], whole[1]) = (grow(shape[0]), grow(shape[1]));
            let mut array = Array::from_elem(whole, value.clone());
            array.slice_axis_inplace(Axis(0), slices[0]);
            array.slice_axis_inplace(Axis(1), slices[1]);
            array
        };
        let (all, backwards) = (Slice::from(..), Slice::from(..).step_by(-1));
        match self {
            Self::Standard => sliced(|side| side, [all, all]),
            Self::Cropped => sliced(|side| side + 3, [Slice::new(1, Some(-2), 1); 2]),
            Self::UpsideDown => sliced(|side| side, [backwards, all]),
            Self::Mirrored => sliced(|side| side, [all, backwards]),
            Self::EveryOther => sliced(|side| side * 2, [all.step_by(2); 2]),
            Self::Transposed => Array::from_elem(ndarray::ShapeBuilder::f(shape), value),
        }
    }

    /// The same values in this layout.
    pub(crate) fn apply<D: Dimension>(self, values: &Array<u8, D>) -> Array<u8, D> {
        let mut array = self.filled(values.raw_dim(), 0x5a);
        array.assign(values);
        array
    }
}

pub(crate) fn layout() -> impl Strategy<Value = Layout> {
    use Layout::*;
    proptest::sample::select(&[Standard, Cropped, UpsideDown, Mirrored, EveryOther, Transposed][..])
}

/// From zero to `max`, and often tiny, where borders meet.
pub(crate) fn side(max: usize) -> impl Strategy<Value = usize> {
    prop_oneof![1 => 0..=max.min(3), 5 => 0..=max]
}

/// Grey pictures in any layout: noise, faint noise, black and white, or flat blocks.
pub(crate) fn gray(max_side: usize) -> impl Strategy<Value = Array2<u8>> {
    picture(max_side, 1)
        .prop_map(|(values, layout)| layout.apply(&values.index_axis_move(Axis(2), 0)))
}

/// Colour pictures, like [`gray`].
pub(crate) fn rgb(max_side: usize) -> impl Strategy<Value = Array3<u8>> {
    picture(max_side, 3).prop_map(|(values, layout)| layout.apply(&values))
}

/// Masks of any density, whose set pixels have any value but zero.
pub(crate) fn mask(max_side: usize) -> impl Strategy<Value = Array2<u8>> {
    (gray(max_side), any::<u8>()).prop_map(|(mut values, level)| {
        values.mapv_inplace(|value| if value > level { value } else { 0 });
        values
    })
}

fn picture(max_side: usize, channels: usize) -> impl Strategy<Value = (Array3<u8>, Layout)> {
    // The widest vectors are used only in long rows.
    let size = prop_oneof![4 => (side(max_side), side(max_side)), 1 => (1..max_side / 8 + 2, 120..330_usize)];
    (size, 0..4, any::<u64>(), layout()).prop_map(
        move |((height, width), texture, seed, layout)| {
            let (shape, mut rng) = ((height, width, channels), Rng::with_seed(seed));
            let noise = Array3::from_shape_simple_fn(shape, || rng.u8(..));
            let block = rng.usize(2..9);
            let values = match texture {
                0 => noise,
                1 => noise.mapv(|value| 120 + value / 16),
                2 => noise.mapv(|value| if value < 128 { 0 } else { 255 }),
                _ => Array3::from_shape_fn(shape, |(y, x, c)| noise[(y / block, x / block, c)]),
            };
            (values, layout)
        },
    )
}

/// Checks that `write` makes `expected` of a dirty output in `layout`, on every back end.
pub(crate) fn assert_writes<T, D>(
    expected: &Array<T, D>,
    layout: Layout,
    write: impl Fn(ArrayViewMut<'_, T, D>) -> crate::Result<()>,
) where
    T: Clone + Debug + PartialEq + From<u8>,
    D: Dimension,
{
    on_every_backend(|| {
        let mut out = layout.filled(expected.raw_dim(), T::from(DIRT));
        write(out.view_mut()).unwrap();
        assert_eq!(&out, expected, "on {}", InstructionSet::current());
    });
}

/// The pixel at `y`, `x` of a picture whose edge is repeated outwards.
pub(crate) fn repeated(gray: &Array2<u8>, y: isize, x: isize) -> u8 {
    let clamp = |at: isize, length: usize| at.clamp(0, length as isize - 1) as usize;
    gray[(clamp(y, gray.nrows()), clamp(x, gray.ncols()))]
}

/// The pixel at `y`, `x` of a picture that is mirrored about its edge pixels.
pub(crate) fn mirrored(gray: &Array2<u8>, y: isize, x: isize) -> u8 {
    let reflect = |mut at: isize, length: usize| {
        let last = length as isize - 1;
        while last > 0 && !(0..=last).contains(&at) {
            at = if at < 0 { -at } else { 2 * last - at };
        }
        at
    };
    repeated(gray, reflect(y, gray.nrows()), reflect(x, gray.ncols()))
}

/// An array of `shape` with `value(y, x)` at each place.
pub(crate) fn per_pixel<T>(shape: (usize, usize), value: impl Fn(isize, isize) -> T) -> Array2<T> {
    Array2::from_shape_fn(shape, |(y, x)| value(y as isize, x as isize))
}

/// The `(dy, dx)` from a pixel to each in the window around it, row by row.
pub(crate) fn window(width: usize, height: usize) -> impl Iterator<Item = (isize, isize)> {
    let span = |side: usize| (0..side as isize).map(move |at| at - side as isize / 2);
    span(height).flat_map(move |dy| span(width).map(move |dx| (dy, dx)))
}
