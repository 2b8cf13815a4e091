//! YUV4MPEG2: a line that describes the frames, and then for each a line `FRAME` and its planes.

use std::io::{BufRead, Read};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gamevision_core::frame::{Format, Frame, Range};

const MAGIC: &str = "YUV4MPEG2";
/// Enough for 8K.
const MAX_SIDE: usize = 8192;
const MAX_LINE: u64 = 1024;
const ADVICE: &str = "convert it with `ffmpeg -i INPUT -pix_fmt yuv420p -f yuv4mpegpipe -`";

/// The frames of a stream.
pub(super) struct Stream<R> {
    source: R,
    header: Header,
    count: u64,
}

#[derive(Clone, Copy)]
struct Header {
    size: [usize; 2],
    /// How many pixels across and down share a colour, if there is any.
    subsampling: Option<[usize; 2]>,
    range: Range,
    interval: Duration,
}

/// One frame.
pub(super) struct Picture {
    /// Counted from zero.
    pub(super) number: u64,
    header: Header,
    i420: Vec<u8>,
}

impl<R: BufRead> Stream<R> {
    pub(super) fn new(mut source: R) -> Result<Self> {
        let line = line(&mut source)?.context("the stream is empty")?;
        Ok(Self { source, header: Header::parse(&line)?, count: 0 })
    }

    /// The time from one frame to the next.
    pub(super) fn interval(&self) -> Duration {
        self.header.interval
    }

    fn read(&mut self) -> Result<Option<Picture>> {
        let (number, [width, height]) = (self.count, self.header.size);
        let cut_off = || format!("the stream is cut off in frame {number}");
        loop {
            let Some(line) = line(&mut self.source)? else { return Ok(None) };
            if line.starts_with(MAGIC) {
                // One stream follows another.
                self.header = Header::parse(&line)?;
                let size @ [wide, high] = self.header.size;
                ensure!(
                    size == [width, height],
                    "the size changes from {width}x{height} to {wide}x{high} at frame {number}: \
                     give ffmpeg one, as in `-s {width}x{height}`"
                );
            } else if line.starts_with("FRAME") || "FRAME".starts_with(&line) {
                break;
            } else {
                bail!("frame {number} is not where it must be for a size of {width}x{height}");
            }
        }
        let mut bytes = Vec::with_capacity(self.header.length());
        self.source.by_ref().take(self.header.length() as u64).read_to_end(&mut bytes)?;
        ensure!(bytes.len() == self.header.length(), cut_off());
        self.count += 1;
        Ok(Some(Picture { number, header: self.header, i420: self.header.to_i420(bytes) }))
    }
}

impl<R: BufRead> Iterator for Stream<R> {
    type Item = Result<Picture>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

fn line(source: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = Vec::new();
    source.take(MAX_LINE).read_until(b'\n', &mut line)?;
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

impl Header {
    fn parse(line: &str) -> Result<Self> {
        let fields = line.strip_prefix(MAGIC).with_context(|| format!("not {MAGIC}: {ADVICE}"))?;
        ensure!(fields.ends_with('\n'), "the header is cut off, or over {MAX_LINE} bytes long");
        let field = |name| fields.split_whitespace().find_map(|field| field.strip_prefix(name));
        let side = |name, what| {
            let text = field(name).with_context(|| format!("the header has no {what}"))?;
            let side = text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
            side.with_context(|| format!("the {what} is {text}, and must be from 1 to {MAX_SIDE}"))
        };
        let subsampling = match field("C").unwrap_or("420") {
            "420" | "420jpeg" | "420mpeg2" | "420paldv" => Some([2, 2]),
            "422" => Some([2, 1]),
            "444" => Some([1, 1]),
            "mono" => None,
            other => bail!("the colour format {other} can't be read: {ADVICE}"),
        };
        let interval = field("F").and_then(|rate| {
            let (frames, seconds) = rate.split_once(':')?;
            Duration::from_secs(seconds.parse().ok()?).checked_div(frames.parse().ok()?)
        });
        Ok(Self {
            size: [side("W", "width")?, side("H", "height")?],
            subsampling,
            range: if field("XCOLORRANGE=") == Some("FULL") { Range::Full } else { Range::Limited },
            // As ffmpeg takes a stream whose rate is unknown.
            interval: interval.unwrap_or(Duration::from_secs(1) / 25),
        })
    }

    /// The width and height of each plane of colour.
    fn chroma(&self, subsampling: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| self.size[axis].div_ceil(subsampling[axis]))
    }

    /// The bytes in a frame.
    fn length(&self) -> usize {
        let [wide, high] = self.subsampling.map_or([0; 2], |it| self.chroma(it));
        self.size[0] * self.size[1] + 2 * wide * high
    }

    fn to_i420(self, mut bytes: Vec<u8>) -> Vec<u8> {
        match self.subsampling {
            Some([2, 2]) => {}
            Some(subsampling @ [across, down]) => {
                let (chroma, [wide, high]) =
                    (bytes.split_off(self.size[0] * self.size[1]), self.chroma(subsampling));
                let rows =
                    chroma.chunks(wide * high).flat_map(|it| it.chunks(wide).step_by(2 / down));
                bytes.extend(rows.flat_map(|row| row.iter().step_by(2 / across)));
            }
            None => bytes.resize(Self { subsampling: Some([2, 2]), ..self }.length(), 128),
        }
        bytes
    }
}

impl Picture {
    pub(super) fn frame(&self) -> Result<Frame<'_>> {
        let Header { size: [width, height], range, .. } = self.header;
        Ok(Frame::new(Format::I420, &self.i420, width, height, width)?.with_range(range))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colors(header: &str, planes: &[u8]) -> Vec<u8> {
        let bytes = [format!("{MAGIC} W3 H3 {header}\nFRAME Ip\n").as_bytes(), planes].concat();
        let pictures: Vec<_> = Stream::new(&bytes[..]).unwrap().map(Result::unwrap).collect();
        assert_eq!(pictures.len(), 1);
        pictures[0].frame().unwrap().rgb().into_iter().collect()
    }

    #[test]
    fn every_subsampling_gives_the_same_colours() {
        let with = |u: &[u8]| [&[90; 9], u, &vec![160; u.len()]].concat();
        let expected = colors("F0:0", &with(&[10, 60, 110, 200]));
        assert_eq!(colors("C422", &with(&[10, 60, 10, 60, 110, 200])), expected);
        assert_eq!(colors("C444", &with(&[10, 10, 60, 10, 10, 60, 110, 110, 200])), expected);
        assert_eq!(colors("Cmono XCOLORRANGE=FULL", &[90; 9]), [90; 27]);
    }
}
