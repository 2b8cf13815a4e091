//! The rows of one layer's result that are still needed, inside the padding that the next wants.
//!
//! Values lie by row, column and channel, so that one row of a window is one run of bytes.

use ndarray::ArrayView3;

/// A run is read four bytes at a time, and so may overshoot the last row by this many.
const SLACK: usize = 3;

pub(super) struct Plane {
    /// Rows and columns, without the padding.
    size: [usize; 2],
    channels: usize,
    padding: [usize; 2],
    /// What the padding holds.
    fill: u8,
    /// The rows in `values`, counted from the top of the padding.
    first: usize,
    end: usize,
    values: Vec<u8>,
}

impl Plane {
    pub(super) fn new(size: [usize; 2], channels: usize, padding: [usize; 2], fill: u8) -> Self {
        Self { size, channels, padding, fill, first: 0, end: padding[0], values: Vec::new() }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.size
    }

    pub(super) fn channels(&self) -> usize {
        self.channels
    }

    /// The bytes from one row to the next.
    pub(super) fn stride(&self) -> usize {
        (self.size[1] + 2 * self.padding[1]) * self.channels
    }

    /// How many rows have been written.
    pub(super) fn rows_done(&self) -> usize {
        (self.end - self.padding[0]).min(self.size[0])
    }

    /// How many rows can be read, with those of the padding.
    pub(super) fn padded_rows_done(&self) -> usize {
        if self.values.is_empty() { 0 } else { self.end }
    }

    /// A row's number, counted from the top of the padding.
    pub(super) fn padded_row(&self, row: usize) -> usize {
        row + self.padding[0]
    }

    /// All that is there from the start of a padded row on.
    pub(super) fn padded_from(&self, row: usize) -> &[u8] {
        &self.values[(row - self.first) * self.stride()..]
    }

    /// A row without its padding.
    pub(super) fn row(&self, row: usize) -> &[u8] {
        let padded = self.padded_from(self.padded_row(row));
        &padded[self.padding[1] * self.channels..][..self.size[1] * self.channels]
    }

    /// Adds so many rows, to be written. After the last comes the padding.
    pub(super) fn extend(&mut self, count: usize) -> impl Iterator<Item = &mut [u8]> {
        let (stride, start) = (self.stride(), self.end - self.first);
        self.end += count;
        if count > 0 && self.end == self.padded_row(self.size[0]) {
            self.end += self.padding[0];
        }
        self.values.resize((self.end - self.first) * stride + SLACK, self.fill);
        let inner = self.padding[1] * self.channels..stride - self.padding[1] * self.channels;
        let rows = self.values[start * stride..].chunks_exact_mut(stride).take(count);
        rows.map(move |row| &mut row[inner.clone()])
    }

    /// Adds rows of the network's input, which loses its lowest bit.
    pub(super) fn take_input(&mut self, band: ArrayView3<'_, u8>) {
        for (out, row) in self.extend(band.dim().0).zip(band.outer_iter()) {
            let halve = |(out, value): (&mut u8, &u8)| *out = value >> 1;
            match row.as_slice() {
                Some(row) => out.iter_mut().zip(row).for_each(halve),
                None => out.iter_mut().zip(row).for_each(halve),
            }
        }
    }

    /// Forgets the padded rows before this one.
    pub(super) fn discard_before(&mut self, row: usize) {
        let row = row.min(self.padded_rows_done()).max(self.first);
        self.values.drain(..(row - self.first) * self.stride());
        self.first = row;
    }
}
