//! Cuts a line's ink into slices, of which every character is one or a few in a row.
//!
//! Marks that lie over one another, like an i and its dot, form a *stack*. A stack is sliced where
//! its ink is thinnest, which is where touching characters meet.

use std::ops::Range;

use ndarray::{ArrayView2, Axis};

use super::Character;
use crate::geometry::Rect;
use crate::ocr::Glyph;
use crate::ocr::marks::{Marks, SOLID};
use crate::statistics::sort_by_number;

/// Marks form a stack when this share of the narrower one lies over or under the other.
const STACKED: f32 = 0.6;
/// The widest character, as a multiple of the line's height.
const WIDEST: f32 = 1.7;
/// Two characters that touch are wider than this share of the line's height.
const NARROWEST_PAIR: f32 = 0.55;
/// Cuts are at least this share of the line's height apart.
const NARROWEST_SLICE: f32 = 0.17;
/// A slice wider than this share of the line's height is cut in two, valley or not.
const WIDEST_SLICE: f32 = 0.5;
/// The parts of a broken character are at most this share of the line's height apart.
const WIDEST_BREAK: f32 = 0.15;
/// Ink lower than this share of the line's height is punctuation or dirt.
const LOWEST_CHARACTER: f32 = 0.42;
/// A stack that is less likely than this to be no character is taken whole. One that is much wider
/// than high is also tried in parts, since rn passes for m and Al for M.
const WHOLE: f32 = 0.03;
/// A line holds no more marks or slices: what has more is a texture, and is read as nothing.
const MAX_SLICES: usize = 2048;
/// A character is made of no more slices.
const MAX_RUN: usize = 6;

#[derive(Clone, Copy)]
struct Slice {
    stack: usize,
    bounds: Rect,
}

/// A line's ink in slices, from left to right.
pub(super) struct Sliced<'a> {
    marks: Marks<'a>,
    stack_of_mark: Vec<usize>,
    slices: Vec<Slice>,
    height: f32,
}

impl<'a> Sliced<'a> {
    pub(super) fn new(ink: ArrayView2<'a, u8>) -> Self {
        let marks = Marks::new(ink);
        let (stacks, stack_of_mark) = stack(&marks);
        let height = stacks.iter().map(|stack| stack.height()).max().unwrap_or(0) as f32;
        let mut line = Self { marks, stack_of_mark, slices: Vec::new(), height };
        if line.stack_of_mark.len() <= MAX_SLICES {
            let slices =
                stacks.iter().enumerate().flat_map(|(stack, &bounds)| line.slice(stack, bounds));
            line.slices = slices.take(MAX_SLICES + 1).collect();
        }
        if line.slices.len() > MAX_SLICES {
            line.slices.clear();
        }
        line
    }

    /// The height of the tallest stack.
    pub(super) fn height(&self) -> f32 {
        self.height
    }

    pub(super) fn len(&self) -> usize {
        self.slices.len()
    }

    pub(super) fn bounds(&self, span: Range<usize>) -> Rect {
        self.slices[span].iter().fold(Rect::default(), |all, slice| all.union(slice.bounds))
    }

    /// Whether the slice before `index` is of the same stack.
    pub(super) fn is_cut(&self, index: usize) -> bool {
        (1..self.len()).contains(&index) && self.slices[index - 1].stack == self.slices[index].stack
    }

    /// Whether the slices are too low to be a character.
    pub(super) fn is_small(&self, span: Range<usize>) -> bool {
        (self.bounds(span).height() as f32) < LOWEST_CHARACTER * self.height
    }

    pub(super) fn glyph(&self, span: Range<usize>) -> Glyph {
        let stacks = self.slices[span.start].stack..=self.slices[span.end - 1].stack;
        let bounds = self.bounds(span.clone());
        // The grey edge lies a pixel outside the bounds, except along a cut.
        let [left, right] = [span.start, span.end].map(|index| i32::from(!self.is_cut(index)));
        let area = Rect::from_edges(
            bounds.x() - left,
            bounds.y() - 1,
            bounds.right() + right,
            bounds.bottom() + 1,
        );
        Glyph::from_ink(
            self.marks
                .ink_of(area, |mark| stacks.contains(&self.stack_of_mark[mark.index()]))
                .view(),
        )
    }

    /// The spans to read first: each stack that could be a character.
    pub(super) fn whole_stacks(&self, _read: &[Character]) -> Vec<Range<usize>> {
        self.stacks().filter(|span| self.fits(span.clone())).collect()
    }

    /// The spans to read next: those that cut or join stacks which didn't read as characters.
    pub(super) fn other_cuts(&self, read: &[Character]) -> Vec<Range<usize>> {
        let mut settled = vec![false; self.len()];
        for Character { guess, bounds, slices, .. } in read {
            let is_wide = 4 * bounds.width() > 5 * bounds.height();
            settled[slices.clone()].fill(!is_wide && guess.no_character() < WHOLE);
        }
        let may_part = |index: usize| !(self.is_cut(index) && settled[index]);
        let spans = (0..self.len()).flat_map(|start| {
            (start + 1..=self.len().min(start + MAX_RUN)).map(move |end| start..end)
        });
        spans
            .filter(|span| may_part(span.start) && may_part(span.end))
            .filter(|span| settled[span.clone()].contains(&false))
            .filter(|span| self.fits(span.clone()) && self.may_be_one(span.clone()))
            .collect()
    }

    pub(super) fn stacks(&self) -> impl Iterator<Item = Range<usize>> {
        self.slices.chunk_by(|a, b| a.stack == b.stack).scan(0, |end, stack| {
            *end += stack.len();
            Some(*end - stack.len()..*end)
        })
    }

    fn fits(&self, span: Range<usize>) -> bool {
        self.bounds(span.clone()).width() as f32 <= WIDEST * self.height && !self.is_small(span)
    }

    /// Whether the span is a part of one stack, or several whole stacks close together.
    fn may_be_one(&self, span: Range<usize>) -> bool {
        let is_cut = self.is_cut(span.start) || self.is_cut(span.end);
        let slices = &self.slices[span];
        let is_close = |pair: &[Slice]| {
            (pair[1].bounds.x() - pair[0].bounds.right()) as f32
                <= (WIDEST_BREAK * self.height).max(1.0)
        };
        let is_one_stack = slices[0].stack == slices[slices.len() - 1].stack;
        if is_one_stack { is_cut } else { !is_cut && slices.windows(2).all(is_close) }
    }

    fn slice(&self, stack: usize, bounds: Rect) -> Vec<Slice> {
        if (bounds.width() as f32) < NARROWEST_PAIR * self.height {
            return vec![Slice { stack, bounds }];
        }
        let ink = self.marks.ink_of(bounds, |mark| self.stack_of_mark[mark.index()] == stack);
        let thickness = ink.fold_axis(Axis(0), 0, |sum, &ink| sum + u32::from(ink)).to_vec();
        let pixels = |share: f32| ((share * self.height).round() as usize).max(2);
        let edges = halved(&cuts(&thickness, pixels(NARROWEST_SLICE)), pixels(WIDEST_SLICE).max(3));
        let slice = |columns: Range<usize>| {
            let part = ink.slice_axis(Axis(1), columns.clone().into());
            let is_inked = |y: &usize| part.row(*y).iter().any(|&ink| ink >= SOLID);
            let top = (0..part.nrows()).find(is_inked).unwrap_or(0);
            let bottom = (top..part.nrows()).rfind(is_inked).unwrap_or(top) + 1;
            let (x, y) = (bounds.x() + columns.start as i32, bounds.y() + top as i32);
            Slice { stack, bounds: Rect::new(x, y, columns.len() as u32, (bottom - top) as u32) }
        };
        edges.windows(2).map(|pair| slice(pair[0]..pair[1])).collect()
    }
}

/// The stacks' bounds from left to right, and each mark's stack.
fn stack(marks: &Marks) -> (Vec<Rect>, Vec<usize>) {
    let mut order: Vec<_> = marks.iter().map(|mark| mark.bounds()).enumerate().collect();
    sort_by_number(&mut order, |(_, bounds)| bounds.x() + bounds.right());
    let mut stacks: Vec<Rect> = Vec::new();
    let mut stack_of_mark = vec![0; order.len()];
    for (mark, bounds) in order {
        match stacks.last_mut() {
            Some(stack) if is_stacked(*stack, bounds) => *stack = stack.union(bounds),
            _ => stacks.push(bounds),
        }
        stack_of_mark[mark] = stacks.len() - 1;
    }
    (stacks, stack_of_mark)
}

fn is_stacked(a: Rect, b: Rect) -> bool {
    let shared = a.right().min(b.right()) - a.x().max(b.x());
    shared as f32 >= STACKED * a.width().min(b.width()) as f32
}

/// The edges of the slices, both ends included: the thinnest valleys that are `spacing` apart.
fn cuts(thickness: &[u32], spacing: usize) -> Vec<usize> {
    let width = thickness.len();
    // A cut runs between two columns, and is as good as the thinner of them, then the other.
    let cost = |edge: usize| {
        let (left, right) = (thickness[edge - 1], thickness[edge]);
        3 * u64::from(left.min(right)) + u64::from(left.max(right))
    };
    let is_valley = |&edge: &usize| cost(edge) <= cost(edge - 1).min(cost(edge + 1));
    let mut valleys: Vec<usize> =
        (spacing..(width + 1).saturating_sub(spacing)).filter(is_valley).collect();
    valleys.sort_by_key(|&edge| cost(edge));
    let mut is_free = vec![true; width];
    let mut edges = vec![0, width];
    for edge in valleys {
        if is_free[edge] {
            is_free[edge + 1 - spacing..edge + spacing].fill(false);
            edges.push(edge);
        }
    }
    edges.sort_unstable();
    edges
}

/// The edges with one more in the middle of each slice that is too wide. Two stems that have run
/// together, as in ON, leave no valley between them.
fn halved(edges: &[usize], widest: usize) -> Vec<usize> {
    let middles = edges.windows(2).filter(|pair| pair[1] - pair[0] > widest);
    let mut edges: Vec<usize> =
        middles.map(|pair| pair[0].midpoint(pair[1])).chain(edges.iter().copied()).collect();
    edges.sort_unstable();
    edges
}
