//! Calls and replies: each is a line of JSON followed by the bytes of its arrays.

use std::io::{BufRead, Write};

use anyhow::{Context, Result, bail};
use gamevision_core::ndarray::{Array, ArrayD, ArrayView, Axis, Dimension, Slice};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

#[derive(Clone, Deserialize)]
struct Header {
    /// As `module::function`.
    name: String,
    arguments: Map<String, Value>,
    shapes: Vec<Vec<usize>>,
}

pub(crate) struct Call {
    header: Header,
    pictures: Vec<ArrayD<u8>>,
}

impl Call {
    pub(crate) fn read(input: &mut impl BufRead) -> Result<Option<Self>> {
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Ok(None);
        }
        let header: Header = serde_json::from_str(&line)?;
        let mut pictures = Vec::new();
        for shape in &header.shapes {
            let mut bytes = vec![0; shape.iter().product()];
            input.read_exact(&mut bytes)?;
            pictures.push(ArrayD::from_shape_vec(&shape[..], bytes)?);
        }
        Ok(Some(Self { header, pictures }))
    }

    /// The same call, with each picture in the middle of a larger array.
    pub(crate) fn cropped(&self) -> Self {
        let crop = |picture: &ArrayD<u8>| {
            let mut shape = picture.raw_dim();
            (shape[0], shape[1]) = (shape[0] + 5, shape[1] + 5);
            let mut framed = ArrayD::from_elem(shape, 0xa5);
            for axis in [Axis(0), Axis(1)] {
                framed.slice_axis_inplace(axis, Slice::new(3, Some(-2), 1));
            }
            framed.assign(picture);
            framed
        };
        Self { header: self.header.clone(), pictures: self.pictures.iter().map(crop).collect() }
    }

    /// The module and the function.
    pub(crate) fn name(&self) -> (&str, &str) {
        self.header.name.split_once("::").unwrap_or_default()
    }

    pub(crate) fn unknown<T>(&self) -> Result<T> {
        bail!("no primitive is called {}", self.header.name)
    }

    pub(crate) fn picture<D: Dimension>(&self, index: usize) -> Result<ArrayView<'_, u8, D>> {
        Ok(self.pictures.get(index).context("too few pictures")?.view().into_dimensionality()?)
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let value = self.header.arguments.get(name).unwrap_or(&Value::Null);
        T::deserialize(value).with_context(|| format!("argument {name}"))
    }

    /// The option at the index that an argument gives.
    pub(crate) fn choose<T: Copy>(&self, name: &str, options: &[T]) -> Result<T> {
        options.get(self.get::<usize>(name)?).copied().with_context(|| format!("argument {name}"))
    }
}

/// An array to send back, row by row.
#[derive(PartialEq)]
pub(crate) struct Output {
    /// The type of its values, as Python names it.
    kind: &'static str,
    bytes: Vec<u8>,
}

impl Output {
    pub(crate) fn numbers<T: Into<f64>>(values: impl IntoIterator<Item = T>) -> Self {
        let bytes = values.into_iter().flat_map(|value| value.into().to_le_bytes()).collect();
        Self { kind: "<f8", bytes }
    }
}

impl<D: Dimension> From<Array<u8, D>> for Output {
    fn from(pixels: Array<u8, D>) -> Self {
        Self { kind: "u1", bytes: pixels.iter().copied().collect() }
    }
}

pub(crate) fn reply(output: &mut impl Write, result: Result<Vec<Output>>) -> Result<()> {
    let error = result.as_ref().err().map(|error| format!("{error:#}"));
    let arrays = result.unwrap_or_default();
    let parts: Vec<_> = arrays.iter().map(|array| (array.kind, array.bytes.len())).collect();
    writeln!(output, "{}", json!({"error": error, "arrays": parts}))?;
    arrays.iter().try_for_each(|array| output.write_all(&array.bytes))?;
    Ok(output.flush()?)
}
