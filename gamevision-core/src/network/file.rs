//! Reads a network's file, whose layout is in the [module's documentation](super).

use super::Network;
use super::convolution::{BLOCK, Convolution, Weights};
use super::layer::Layer;

pub(super) const MAGIC: &[u8] = b"GVNET3";
const MOST_BYTES: usize = 64 << 20;
/// With no more inputs to a window than this, its sum fits in 32 bits.
const MOST_TAPS: usize = 1 << 16;
const MOST_CHANNELS: usize = 1 << 10;
/// Of a window, with its dilation, and of a stride.
const LONGEST_SIDE: usize = 64;

/// The error is what is wrong, and where.
pub(super) fn parse(bytes: &[u8]) -> Result<Network, String> {
    let stream = bytes.strip_prefix(MAGIC).ok_or("it doesn't start with GVNET3")?;
    let content = fdeflate::decompress_to_vec_bounded(stream, MOST_BYTES)
        .map_err(|_| format!("it holds no whole zlib stream of at most {MOST_BYTES} bytes"))?;
    let mut rest = content.as_slice();
    let [channels, outputs] = sizes(&mut rest).ok_or("it has no header")?;
    let (mut layers, mut planes, mut halvings) = (Vec::new(), vec![channels], 0_usize);
    while !rest.is_empty() {
        let misfit = || format!("layer {} doesn't fit", layers.len() + 1);
        let layer = layer(&mut rest, &planes).ok_or_else(misfit)?;
        let (channels, halved) = match &layer {
            Layer::Convolution(own) => (
                own.channels,
                Some(halvings + usize::from(own.stride.iter().all(|&step| step > 1))),
            ),
            // No plane outgrows the picture, so memory stays bounded.
            Layer::Upsampling => (planes[layers.len()], halvings.checked_sub(1)),
            Layer::Pooling => (planes[layers.len()], Some(halvings + 1)),
        };
        halvings = halved.ok_or_else(misfit)?;
        planes.push(channels);
        layers.push(layer);
    }
    match layers.pop() {
        Some(Layer::Convolution(last)) if last.residual.is_none() && outputs <= last.channels => {
            Ok(Network { channels, outputs, layers, last })
        }
        _ => Err(format!("it doesn't end with a plain convolution that has {outputs} outputs")),
    }
}

/// Takes a layer off the front, if one is there that fits after planes with these channels.
fn layer(rest: &mut &[u8], planes: &[usize]) -> Option<Layer> {
    match sizes(rest)? {
        [0] => convolution(rest, planes).map(Layer::Convolution),
        [1] if planes.len() > 1 => Some(Layer::Upsampling),
        [2] if planes.len() > 1 => Some(Layer::Pooling),
        _ => None,
    }
}

fn convolution(rest: &mut &[u8], planes: &[usize]) -> Option<Convolution> {
    let ([channels], window, stride, padding) =
        (sizes(rest)?, sizes(rest)?, sizes(rest)?, sizes(rest)?);
    let ([dilation, back], inputs) = (sizes(rest)?, *planes.last()?);
    let residual = (back > 0).then_some(back);
    let factors = rest.split_off(..4 * channels * (2 + usize::from(back > 0)))?.as_chunks().0;
    let factors: Vec<f32> = factors.iter().copied().map(f32::from_le_bytes).collect();
    let weights = Weights::default();
    let own = Convolution {
        inputs,
        channels,
        window,
        stride,
        padding,
        dilation,
        residual,
        factors,
        weights,
    };
    let is_short = |side: usize| (1..=LONGEST_SIDE).contains(&side);
    let fits = window.into_iter().chain(stride).chain([dilation]).all(is_short)
        && (0..2).all(|axis| is_short(own.reach(axis)) && 2 * padding[axis] < own.reach(axis))
        && [inputs, channels].iter().all(|count| (1..=MOST_CHANNELS).contains(count))
        && channels.is_multiple_of(BLOCK)
        && residual
            .is_none_or(|back| back < planes.len() && planes[planes.len() - back] == channels)
        && own.factors.iter().all(|factor| factor.abs() < 1e20);
    let taps = fits.then(|| window[0] * window[1] * inputs).filter(|&taps| taps <= MOST_TAPS)?;
    Some(own.with_weights(rest.split_off(..taps * channels)?))
}

fn sizes<const N: usize>(rest: &mut &[u8]) -> Option<[usize; N]> {
    let values: [[u8; 2]; N] = rest.split_off(..2 * N)?.as_chunks().0.try_into().ok()?;
    Some(values.map(|value| u16::from_le_bytes(value).into()))
}
