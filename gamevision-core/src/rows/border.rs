//! What a window sees where it hangs over the edge of a picture.

/// A rule for positions outside `abcd`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Border {
    /// `cb|abcd|cb`, OpenCV's `BORDER_REFLECT_101`.
    Mirror,
    /// `aa|abcd|dd`, OpenCV's `BORDER_REPLICATE`.
    Repeat,
}

impl Border {
    /// The position within `length`, which is not zero, that stands for `at`.
    #[inline]
    pub(crate) fn resolve(self, at: isize, length: usize) -> usize {
        let last = length as isize - 1;
        match self {
            Self::Mirror if last > 0 && !(0..=last).contains(&at) => {
                let at = if at.abs() <= 2 * last { at.abs() } else { at.rem_euclid(2 * last) };
                at.min(2 * last - at) as usize
            }
            _ => at.clamp(0, last) as usize,
        }
    }

    /// Like [`Self::extend`], for a margin of pixels of one channel or three.
    #[inline(always)]
    pub(crate) fn extend_pixels<T: Copy>(
        self,
        line: &mut [T],
        start: usize,
        length: usize,
        margin: usize,
        channels: usize,
    ) {
        match channels {
            1 => self.extend(line, start, length, margin),
            _ => self.extend(
                line[start - 3 * margin..].as_chunks_mut::<3>().0,
                margin,
                length / 3,
                margin,
            ),
        }
    }

    /// Fills `margin` values on each side of the `length` that start at `start` in `line`.
    #[inline]
    pub(crate) fn extend<T: Copy>(
        self,
        line: &mut [T],
        start: usize,
        length: usize,
        margin: usize,
    ) {
        if matches!(self, Self::Mirror) && margin < length {
            for step in 1..margin + 1 {
                line[start - step] = line[start + step];
                line[start + length - 1 + step] = line[start + length - 1 - step];
            }
            return;
        }
        if matches!(self, Self::Repeat) {
            let (first, last) = (line[start], line[start + length - 1]);
            for step in 1..margin + 1 {
                (line[start - step], line[start + length - 1 + step]) = (first, last);
            }
            return;
        }
        for step in 1..margin + 1 {
            let after = length - 1 + step;
            line[start - step] = line[start + self.resolve(-(step as isize), length)];
            line[start + after] = line[start + self.resolve(after as isize, length)];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_may_be_wider_than_the_row() {
        for (border, expected) in
            [(Border::Mirror, b"babcbabcbabcb"), (Border::Repeat, b"aaaaaabcccccc")]
        {
            let mut line = *b".....abc.....";
            border.extend(&mut line, 5, 3, 5);
            assert_eq!(&line, expected);
        }
    }
}
