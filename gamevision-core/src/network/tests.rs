//! The runtime against a network run straight from its file's description.

use fastrand::Rng;
use ndarray::Array3;

use super::*;
use crate::testing;

const INPUT: [i16; 4] = [13, 18, 3, 11];
/// Strides, padding, a pool that drops an odd row, planes that fill no whole lot, a dense layer.
const LAYERS: [[i16; 7]; 4] = [
    [3, 4, 2, 1, 16, 0, 12],
    [3, 3, 1, 1, 32, 1, 13],
    [1, 2, 1, 0, 16, 0, 11],
    [3, 3, 1, 0, 16, 0, 12],
];

fn random_model(rng: &mut Rng) -> Vec<i16> {
    let (mut model, mut inputs) = (INPUT.to_vec(), INPUT[2]);
    for layer @ [tall, wide, _, _, outputs, ..] in LAYERS {
        model.extend(layer);
        model.extend((0..(1 + tall * wide * inputs) * outputs).map(|_| rng.i16(-600..=600)));
        inputs = outputs;
    }
    model
}

fn bytes(model: &[i16]) -> Vec<u8> {
    MAGIC.iter().copied().chain(model.iter().flat_map(|value| value.to_le_bytes())).collect()
}

fn plainly(model: &[i16], input: &[i8]) -> Vec<f32> {
    let mut rest = &model[INPUT.len()..];
    let values = input.iter().map(|&value| 8 * i32::from(value)).collect();
    let mut plane = Array3::from_shape_vec((13, 18, 3), values).unwrap();
    let mut floor = i32::MIN;
    while let Some([tall, wide, stride, padding, outputs, pools, bits]) =
        layer::take_sizes(&mut rest)
    {
        let (height, width, inputs) = plane.dim();
        let biases = rest.split_off(..outputs).unwrap();
        let weights = rest.split_off(..tall * wide * inputs * outputs).unwrap();
        let value = |y: usize, x: usize, output: usize| {
            let terms = (0..tall * wide * inputs).map(|tap| {
                let [y, x] = [y * stride + tap / inputs / wide, x * stride + tap / inputs % wide];
                let at = [y.wrapping_sub(padding), x.wrapping_sub(padding), tap % inputs];
                let input = plane.get(at).map_or(0, |&input| input.max(floor));
                input * i32::from(weights[tap * outputs + output])
            });
            ((terms.sum::<i32>() + (1 << (bits - 1))) >> bits) + i32::from(biases[output])
        };
        let pool = 1 + pools;
        let side = |side: usize, window: usize| ((side + 2 * padding - window) / stride + 1) / pool;
        let pooled = |(y, x, output)| {
            (0..pool * pool).map(|i| value(y * pool + i / pool, x * pool + i % pool, output)).max()
        };
        let shape = (side(height, tall), side(width, wide), outputs);
        (plane, floor) = (Array3::from_shape_fn(shape, |at| pooled(at).unwrap()), 0);
    }
    plane.iter().take(11).map(|&value| value as f32 / 256.0).collect()
}

#[test]
fn every_instruction_set_agrees_with_the_plain_network() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..8 {
        let model = random_model(rng);
        let input: Vec<i8> = (0..13 * 18 * 3).map(|_| rng.i8(..)).collect();
        let (network, expected) =
            (Network::from_bytes(&bytes(&model)).unwrap(), plainly(&model, &input));
        testing::on_every_backend(|| assert_eq!(network.run(&input).unwrap(), expected));
    }
}

#[test]
fn a_damaged_file_or_a_wrong_input_is_an_error() {
    let model = random_model(&mut Rng::with_seed(2));
    let whole = bytes(&model);
    for end in (0..40).chain([whole.len() - 2, whole.len() - 1]) {
        assert!(matches!(Network::from_bytes(&whole[..end]), Err(Error::Damaged { .. })), "{end}");
    }
    for (field, value) in (0..11).flat_map(|field| [(field, -1), (field, i16::MAX)]) {
        let mut changed = model.clone();
        changed[field] = value;
        assert!(Network::from_bytes(&bytes(&changed)).is_err(), "{value} at {field}");
    }
    let refusal = Network::from_bytes(&whole).unwrap().run(&[0; 5]);
    assert!(matches!(refusal, Err(Error::ShapeMismatch { .. })));
}

#[test]
fn probabilities_are_never_zero() {
    let mut logits = [500.0, -500.0, 500.0];
    softmax(&mut logits);
    assert!(logits[0] == 0.5 && logits[1] > 0.0 && logits[1] < 1e-20);
}
