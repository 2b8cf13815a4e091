//! A card's edges, found outwards from its symbols.
//!
//! The neighbourhood is rectified by the symbols' frame, so each edge is nearly level or upright.
//! On each side it is the nearest straight line across which the colour clearly changes.

use gamevision_core::geometry::{Quad, Vector};
use gamevision_core::ndarray::{Array2, ArrayView2, s};
use gamevision_core::{Result, color};

use super::detect::frame::Frame;
use super::detect::pyramid::Pyramid;
use super::groups::Group;

/// Half the printed card's width and length, in its symbols' half lengths and half widths.
pub(super) const PRINTED_CARD: [f32; 2] = [1.5, 4.8];

/// No deck, or crop of a card, leaves less than this part of that room around its symbols.
const SMALLEST_CARD: f32 = 0.75;

/// The part by which perspective and error move an edge from where other cards have it.
pub(super) const EDGE_TOLERANCE: f32 = 0.2;

/// How far edges are sought, along and across, and with how many pixels to the unit.
const REACH: [f32; 2] = [2.5, 8.0];
const DENSITY: [f32; 2] = [16.0, 7.0];

/// The room that a symbol's outline and its blur take beyond the frame.
const CLEARANCE: [f32; 2] = [0.2, 0.45];

/// How much of each edge is looked at, to either side of its middle.
const EDGE_SPAN: [f32; 2] = [1.1, 3.2];

/// The slopes that are tried, in pixels for each pixel.
const SLOPES: [f32; 7] = [0.0, -0.05, 0.05, -0.11, 0.11, -0.2, 0.2];

/// The least change across an edge, as a part of the paper's brightness.
const FAINTEST_EDGE: f32 = 0.04;

/// An edge is at least this part as strong as any further out. What is weaker is a shadow.
const SHADOW: f32 = 0.35;

/// Paper changes by less than this part of its brightness over two pixels.
const SMOOTH: f32 = 0.1;

/// A straight edge, in the units of the symbols' frame.
#[derive(Clone, Copy, Debug)]
struct Edge {
    /// From the card's middle.
    distance: f32,
    /// The change in that along the edge.
    slope: f32,
    /// Whether it is only where the picture ends.
    is_frame: bool,
}

impl Edge {
    fn is_near(&self, distance: f32) -> bool {
        (self.distance / distance - 1.0).abs() < EDGE_TOLERANCE
    }
}

/// What surrounds a card's symbols.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    /// Along and then across, each in the negative and then the positive direction.
    edges: [[Option<Edge>; 2]; 2],
    /// The part of the paper around the symbols that is not blank.
    pub(super) clutter: f32,
}

impl Outline {
    pub(super) fn find(pyramid: &Pyramid, group: &Group) -> Result<Self> {
        // The card around a round symbol is no narrower than that around a long one.
        let printed = 2.0 * group.frame.across.norm() / group.frame.along.norm();
        let stretch = if group.is_familiar() { 1.0 } else { printed.max(1.0) };
        let frame = group.frame.stretched(stretch, 1.0);
        let [width, height] = [0, 1].map(|axis| 2 * (REACH[axis] * DENSITY[axis]) as usize);
        let around = pyramid.sample(&frame.stretched(REACH[0], REACH[1]), width, height);
        let paper = group.paper().min();
        let light = color::darkest(around.view())?.mapv(|value| f32::from(value) / paper);
        let inked = [(1.0 + CLEARANCE[0]) / stretch, group.reach() + CLEARANCE[1]];
        let mut edges = [(0, light.t()), (1, light.view())].map(|(axis, light)| {
            let sides = [
                light.slice_move(s![..light.nrows() / 2;-1, ..]),
                light.slice_move(s![light.nrows() / 2.., ..]),
            ];
            sides.map(|side| nearest_edge(side, axis, inked[axis]))
        });
        // The picture's frame ends a card too.
        for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (edge, way) = (&mut edges[axis][side], [-1.0, 1.0][side] * Vector::ith(axis, 1.0));
            let steps = (0..[width, height][axis] / 2).map(|step| step as f32 / DENSITY[axis]);
            let mut on_card = steps.take_while(|&at| edge.is_none_or(|edge| at < edge.distance));
            let cut = on_card.find(|&at| !pyramid.contains(frame.center + frame.vector(way * at)));
            let [outwards, sideways] = [[stretch, 1.0], [1.0, stretch]][axis];
            *edge = cut
                .map(|distance| Edge { distance, slope: 0.0, is_frame: true })
                .or(*edge)
                .map(|edge| Edge {
                    distance: edge.distance * outwards,
                    slope: edge.slope * outwards / sideways,
                    ..edge
                });
        }
        let outline = Self { edges, clutter: 0.0 };
        let smallest = SMALLEST_CARD * PRINTED_CARD[1];
        let room = outline.half_sides().map_or(smallest, |[_, end]| smallest.min(end - 1.0));
        Ok(Self { clutter: clutter(&light, inked, room), ..outline })
    }

    /// The distances to the two edges on one axis, where they were found.
    pub(super) fn distances(&self, axis: usize) -> [Option<f32>; 2] {
        self.edges[axis].map(|edge| Some(edge?.distance))
    }

    /// The distances to those ends of the card that are in the picture.
    pub(super) fn seen_ends(&self) -> impl Iterator<Item = f32> {
        self.edges[1].into_iter().flatten().filter(|edge| !edge.is_frame).map(|edge| edge.distance)
    }

    /// How far the symbols are from midway between the card's ends, if both were found. Ends that
    /// leave no room are more likely other symbols.
    pub(super) fn imbalance(&self) -> Option<f32> {
        let [one, other] = self.distances(1);
        let (one, other) = (one?, other?);
        (one.max(other) > SMALLEST_CARD * PRINTED_CARD[1]).then_some((one - other).abs() / 2.0)
    }

    /// If there is an edge on every side, with the symbols in their middle: how far away.
    pub(super) fn half_sides(&self) -> Option<[f32; 2]> {
        let [along, across] = self.edges.map(|[one, other]| {
            let (one, other) = (one?, other?);
            one.is_near(other.distance).then_some((one.distance + other.distance) / 2.0)
        });
        Some([along?, across?])
    }

    /// Whether there are four such edges, and they leave about a printed card's room.
    pub(super) fn is_roomy(&self) -> bool {
        self.half_sides().is_some_and(|[_, end]| end > SMALLEST_CARD * PRINTED_CARD[1])
    }

    /// Whether at least three edges are where the `typical` card has them.
    pub(super) fn fits(&self, typical: [f32; 2]) -> bool {
        let fitting = |axis: usize| {
            self.edges[axis].into_iter().flatten().filter(move |edge| edge.is_near(typical[axis]))
        };
        fitting(0).chain(fitting(1)).count() >= 3
    }

    /// The card, clockwise from its top left corner. An edge that is missing, or far from where it
    /// is on the `typical` card, is put there.
    pub(super) fn quad(&self, frame: &Frame, typical: [f32; 2]) -> Quad {
        let edge = |axis: usize, side: usize| {
            let is_plausible = |edge: &Edge| edge.is_near(typical[axis]);
            let fallback = Edge { distance: typical[axis], slope: 0.0, is_frame: false };
            self.edges[axis][side].filter(is_plausible).unwrap_or(fallback)
        };
        let corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|sides| {
            let [(a, p), (b, q)] = [0, 1].map(|axis| {
                let (edge, sign) = (edge(axis, sides[axis]), [-1.0, 1.0][sides[axis]]);
                (sign * edge.distance, sign * edge.slope)
            });
            // Where x = a + p y meets y = b + q x.
            frame.center + frame.vector(Vector::new(a + p * b, b + q * a) / (1.0 - p * q))
        });
        Quad::from_unordered(corners)
    }
}

/// The first edge beyond `from` in `side`, whose rows lead away from the card's middle along `axis`.
fn nearest_edge(side: ArrayView2<f32>, axis: usize, from: f32) -> Option<Edge> {
    let (density, sideways) = (DENSITY[axis], DENSITY[1 - axis]);
    let (middle, span) = (side.ncols() as isize / 2, (EDGE_SPAN[1 - axis] * sideways) as isize);
    let first = (from * density).ceil() as usize;
    let mut best = vec![(0.0_f32, 0.0); side.nrows().saturating_sub(first)];
    for slope in SLOPES {
        let mut sums = vec![0.0; best.len() + 2];
        for offset in (-span..span).step_by(2) {
            let column = side.column((middle + offset) as usize);
            let start = (first - 1).saturating_add_signed((slope * offset as f32).round() as isize);
            for (step, sum) in sums.iter_mut().enumerate() {
                *sum += column[(start + step).min(column.len() - 1)];
            }
        }
        for (best, sums) in best.iter_mut().zip(sums.windows(3)) {
            let strength = (sums[2] - sums[0]).abs() / span as f32;
            *best = if strength > best.0 { (strength, slope) } else { *best };
        }
    }
    let least = best.iter().map(|line| SHADOW * line.0).fold(FAINTEST_EDGE, f32::max);
    let is_peak = |lines: &[(f32, f32)]| lines[1].0 >= least.max(lines[0].0).max(lines[2].0);
    let row = 1 + best.windows(3).position(is_peak)?;
    let distance = ((first + row) as f32 + 0.5) / density;
    Some(Edge { distance, slope: best[row].1 * sideways / density, is_frame: false })
}

/// The part of the places between the symbols and `room` where the light changes abruptly. On a
/// full card there are none to speak of, but three in a row vouch for themselves.
fn clutter(light: &Array2<f32>, inked: [f32; 2], room: f32) -> f32 {
    let (height, width) = light.dim();
    let [right, from, to] =
        [inked[0] * DENSITY[0], inked[1] * DENSITY[1], room * DENSITY[1]].map(|at| at as usize);
    let rows = (from..to).flat_map(|down| [height / 2 - down, height / 2 + down]);
    let places = rows.flat_map(|y| (width / 2 - right..width / 2 + right).map(move |x| (y, x)));
    let change = |(y, x): (usize, usize)| {
        (light[(y, x + 1)] - light[(y, x - 1)]).abs()
            + (light[(y + 1, x)] - light[(y - 1, x)]).abs()
    };
    places.clone().filter(|&place| change(place) > SMOOTH).count() as f32
        / places.count().max(1) as f32
}
