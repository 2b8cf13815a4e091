//! The runtime against a network run straight from its file's description.

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::testing;

const OUTPUTS: usize = 11;
/// As in the file. They have every stride, dilation, runs that are no multiple of four, odd numbers
/// of blocks, and residuals from near and from across a halving.
const LAYERS: [&[u16]; 9] = [
    &[0, 16, 3, 3, 2, 1, 1, 1, 1, 0],
    &[0, 48, 2, 4, 1, 2, 0, 1, 1, 0],
    &[0, 48, 3, 3, 1, 1, 2, 2, 2, 1],
    &[0, 32, 3, 3, 2, 2, 1, 1, 1, 0],
    &[0, 32, 3, 1, 1, 1, 3, 0, 3, 1],
    &[1],
    &[0, 48, 1, 1, 1, 1, 0, 0, 1, 4],
    &[2],
    &[0, 16, 1, 3, 1, 1, 0, 1, 1, 0],
];

/// A layer's header, its factors and its weights.
type Parts = (Vec<usize>, Vec<f32>, Vec<i8>);

fn random_layers(rng: &mut Rng) -> Vec<Parts> {
    let mut inputs = 3;
    let parts = |header: &[u16]| {
        let header: Vec<usize> = header.iter().map(|&value| value.into()).collect();
        let [0, channels, tall, wide, .., back] = header[..] else {
            return (header, vec![], vec![]);
        };
        let taps = tall * wide * std::mem::replace(&mut inputs, channels);
        let sizes = [0.03 / (taps as f32).sqrt(), 40.0, 1.0].into_iter().take(2 + back.min(1));
        let factors =
            sizes.flat_map(|size| vec![size; channels]).map(|size| size * rng.f32()).collect();
        (header, factors, (0..taps * channels).map(|_| rng.i8(..)).collect())
    };
    LAYERS.map(parts).into()
}

fn bytes(layers: &[Parts]) -> Vec<u8> {
    packed(&content(layers))
}

fn packed(content: &[u8]) -> Vec<u8> {
    [file::MAGIC, &fdeflate::compress_to_vec(content)].concat()
}

fn content(layers: &[Parts]) -> Vec<u8> {
    let mut bytes = vec![3, 0, OUTPUTS as u8, 0];
    for (header, factors, weights) in layers {
        bytes.extend(header.iter().flat_map(|&value| (value as u16).to_le_bytes()));
        bytes.extend(factors.iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(weights.iter().map(|weight| weight.cast_unsigned()));
    }
    bytes
}

fn plainly(layers: &[Parts], input: &Array3<u8>) -> Array3<f32> {
    let mut planes = vec![input.mapv(|value| f32::from(value / 2))];
    for (index, (header, factors, weights)) in layers.iter().enumerate() {
        let plane = &planes[index];
        let (height, width, inputs) = plane.dim();
        planes.push(match header[..] {
            [1] => Array3::from_shape_fn((2 * height, 2 * width, inputs), |(y, x, c)| {
                plane[(y / 2, x / 2, c)]
            }),
            [2] => Array3::from_shape_fn((height / 2, width / 2, inputs), |(y, x, c)| {
                (0..4).map(|at| plane[(2 * y + at / 2, 2 * x + at % 2, c)]).fold(0.0, f32::max)
            }),
            [_, channels, tall, wide, down, across, top, left, dilation, back] => {
                let residual = planes.get(index + 1 - back);
                let side = |side: usize, window: usize, stride, padding: usize| {
                    let fits = |at: &usize| at + (window - 1) * dilation < side + 2 * padding;
                    (0..side).step_by(stride).take_while(fits).count()
                };
                let (rows, columns) =
                    (side(height, tall, down, top), side(width, wide, across, left));
                let most = residual.map_or((rows, columns, 0), Array3::dim);
                let taps = tall * wide * inputs;
                Array3::from_shape_fn(
                    (rows.min(most.0), columns.min(most.1), channels),
                    |(y, x, c)| {
                        let term = |tap: usize| {
                            let y = (y * down + tap / inputs / wide * dilation).wrapping_sub(top);
                            let x =
                                (x * across + tap / inputs % wide * dilation).wrapping_sub(left);
                            let outside = if index == 0 { PADDING / 2 } else { 0 };
                            let input = plane
                                .get((y, x, tap % inputs))
                                .map_or(outside, |&value| value as u8);
                            i32::from(input) * i32::from(weights[c * taps + tap])
                        };
                        let value = (0..taps).map(term).sum::<i32>() as f32 * factors[c]
                            + factors[channels + c];
                        let value = residual.map_or(value, |add| {
                            value + add[(y, x, c)] * factors[2 * channels + c]
                        });
                        if index + 1 == layers.len() {
                            value
                        } else {
                            (value.clamp(0.0, 127.0) + 0.5).floor()
                        }
                    },
                )
            }
            _ => unreachable!(),
        });
    }
    planes[layers.len()].slice(ndarray::s![.., .., ..OUTPUTS]).to_owned()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..testing::config() })]

    #[test]
    fn any_size_in_any_bands_gives_the_plain_networks_bits(
        input in testing::rgb(40),
        band_rows in 1..12_usize,
        seed: u64,
    ) {
        let layers = random_layers(&mut Rng::with_seed(seed));
        let (network, expected) = (Network::from_bytes(&bytes(&layers)).unwrap(), plainly(&layers, &input));
        testing::on_every_backend(|| assert_eq!(network.run(input.view()).unwrap(), expected));
        prop_assert_eq!(network.run_in_bands(input.view(), band_rows).unwrap(), expected);
    }
}

#[test]
fn a_damaged_file_or_a_wrong_input_is_an_error() {
    let layers = random_layers(&mut Rng::with_seed(2));
    let (whole, content) = (bytes(&layers), content(&layers));
    let is_refused = |file: &[u8]| matches!(Network::from_bytes(file), Err(Error::Damaged { .. }));
    for end in (0..40).chain([whole.len() - 1]) {
        assert!(is_refused(&whole[..end]), "{end}");
    }
    for end in (0..40).chain([content.len() - 1]) {
        assert!(is_refused(&packed(&content[..end])), "{end}");
    }
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    assert!(is_refused(&flipped));
    for (layer, field) in
        [0, 2, 8].into_iter().flat_map(|layer| (0..10).map(move |field| (layer, field)))
    {
        let mut changed = layers.clone();
        changed[layer].0[field] = 0xffff;
        assert!(Network::from_bytes(&bytes(&changed)).is_err(), "field {field} of layer {layer}");
    }
    let network = Network::from_bytes(&whole).unwrap();
    assert!(matches!(
        network.run(Array3::zeros((9, 9, 1)).view()),
        Err(Error::ShapeMismatch { .. })
    ));
    assert!(matches!(
        network.classify(Array3::zeros((40, 40, 3)).view()),
        Err(Error::ShapeMismatch { .. })
    ));
}

#[test]
fn probabilities_are_never_zero() {
    let mut logits = [500.0, -500.0, 500.0];
    softmax(&mut logits);
    assert!(logits[0] == 0.5 && logits[1] > 0.0 && logits[1] < 1e-20);
}
