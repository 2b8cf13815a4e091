//! The contours of a mask and their hierarchy.
//!
//! Rings are met from the top left. The side just before a new ring's first belongs either to its
//! parent or to a sibling. The contours are then laid out depth first, so that a contour's
//! descendants follow it and need no links.

use std::fmt;
use std::ops::Range;

use ndarray::ArrayView2;

use super::link::{is_right, link_sides};
use super::trace::Rings;
use super::{Retrieval, Vertex};
use crate::Result;
use crate::components::Runs;

/// The contours of a mask. As in OpenCV, of two siblings the one that starts lower comes first.
#[derive(Clone, Default)]
pub struct Contours {
    points: Vec<Vertex>,
    nodes: Vec<Node>,
    runs: Runs,
    links: Vec<u32>,
    nodes_as_met: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    points: Range<usize>,
    parent: Option<u32>,
    descendants: u32,
    is_hole: bool,
}

impl Contours {
    pub(super) fn read(&mut self, mask: ArrayView2<'_, u8>, retrieval: Retrieval) -> Result<()> {
        self.runs.read(mask)?;
        link_sides(&self.runs, &mut self.links);
        self.follow_rings(retrieval);
        self.nodes.clear();
        if retrieval == Retrieval::Tree {
            self.lay_out_tree();
        } else {
            let traced = self.nodes_as_met.drain(..).filter(|node| !node.points.is_empty());
            self.nodes.extend(traced.rev().map(|node| Node { parent: None, ..node }));
        }
        Ok(())
    }

    fn follow_rings(&mut self, retrieval: Retrieval) {
        let (points, met) = (&mut self.points, &mut self.nodes_as_met);
        points.clear();
        met.clear();
        let mut rings = Rings { xs: self.runs.all().as_flattened(), next: &mut self.links };
        for (y, row) in self.runs.rows().enumerate() {
            let mut before = None;
            for side in 2 * row.start..2 * row.end {
                if rings.contour_of(side).is_none() {
                    let (contour, is_hole) = (met.len() as u32, is_right(side));
                    let parent = before.and_then(|before| match &met[before as usize] {
                        sibling if sibling.is_hole == is_hole => sibling.parent,
                        _ => Some(before),
                    });
                    let points = if retrieval == Retrieval::External && parent.is_some() {
                        rings.skip(side, contour);
                        0..0
                    } else {
                        rings.trace(side, y as i32, contour, points)
                    };
                    met.push(Node { points, parent, descendants: 0, is_hole });
                }
                before = rings.contour_of(side);
            }
        }
    }

    fn lay_out_tree(&mut self) {
        let met = &mut self.nodes_as_met;
        for child in (0..met.len()).rev() {
            if let Some(parent) = met[child].parent {
                met[parent as usize].descendants += met[child].descendants + 1;
            }
        }
        // Each contour takes the last free places in its parent's span. The links are done with,
        // and there are at least two for each contour.
        let (spans, _) = self.links.as_chunks_mut::<2>();
        let mut roots_end = met.len() as u32;
        self.nodes.resize(met.len(), Node::default());
        for (contour, node) in met.drain(..).enumerate() {
            let parent = node.parent.map(|parent| spans[parent as usize][0]);
            let end = node.parent.map_or(&mut roots_end, |parent| &mut spans[parent as usize][1]);
            *end -= node.descendants + 1;
            let place = *end;
            spans[contour] = [place, place + node.descendants + 1];
            self.nodes[place as usize] = Node { parent, ..node };
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether the mask had no set pixel.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The contour at `index`, counting from 0.
    pub fn get(&self, index: usize) -> Option<Contour<'_>> {
        (index < self.len()).then_some(Contour { all: self, index })
    }

    /// Each in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Contour<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| Contour { all: self, index })
    }
}

impl fmt::Debug for Contours {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// The outline of a blob or of a hole in one. Either way it runs through set pixels.
#[derive(Clone, Copy)]
pub struct Contour<'a> {
    all: &'a Contours,
    index: usize,
}

impl<'a> Contour<'a> {
    /// Its place among the [`Contours`].
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// The pixels at which it turns, of which there is at least one. On the screen they run
    /// anticlockwise around a blob and clockwise around a hole.
    #[inline]
    pub fn points(self) -> &'a [Vertex] {
        &self.all.points[self.node().points.clone()]
    }

    /// Every pixel on its way, from the first of [`Self::points`].
    pub fn pixels(self) -> impl Iterator<Item = Vertex> + Clone + 'a {
        super::polygon::sides(self.points()).flat_map(|(from, to)| {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            (0..dx.abs().max(dy.abs()).max(1)).map(move |step| {
                Vertex::new(from.x + step * dx.signum(), from.y + step * dy.signum())
            })
        })
    }

    /// Whether it surrounds a hole rather than a blob.
    #[inline]
    pub fn is_hole(self) -> bool {
        self.node().is_hole
    }

    /// The contour directly around it, if they were found as a [`Retrieval::Tree`].
    pub fn parent(self) -> Option<Self> {
        self.all.get(self.node().parent? as usize)
    }

    /// The contours directly inside it, if they were found as a [`Retrieval::Tree`].
    pub fn children(self) -> impl Iterator<Item = Contour<'a>> + Clone {
        let inside = move |index| self.all.get(index).filter(|_| index < self.descendants_end());
        std::iter::successors(inside(self.index + 1), move |child| inside(child.descendants_end()))
    }

    fn descendants_end(self) -> usize {
        self.index + 1 + self.node().descendants as usize
    }

    #[inline]
    fn node(self) -> &'a Node {
        &self.all.nodes[self.index]
    }
}

impl fmt::Debug for Contour<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Contour")
            .field("index", &self.index)
            .field("is_hole", &self.is_hole())
            .field("parent", &self.node().parent)
            .field("points", &self.points())
            .finish()
    }
}
