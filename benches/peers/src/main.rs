//! The Rust peers' side of `benches/compare`. Each gets its nearest equivalent of our workload,
//! with its output made beforehand wherever its API allows.

mod imageproc_calls;
mod kornia_calls;
#[path = "../../src/bin/stopwatch/serve.rs"]
mod serve;

use std::hint::black_box;

use serve::Raw;

type Call = Box<dyn FnMut()>;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    serve::serve(|library, request, raw| {
        let (operation, _form) = request.split_once(' ')?;
        match library {
            "imageproc" => imageproc_calls::prepare(operation, raw),
            _ => kornia_calls::prepare(operation, raw),
        }
    })
}

fn calling<R>(mut work: impl FnMut() -> R + 'static) -> Option<Call> {
    Some(Box::new(move || drop(black_box(work()))))
}

fn perspective(raw: &Raw) -> [f32; 9] {
    [1.05, 0.03, -20.0, -0.02, 1.05, 10.0, 0.05 / raw.width as f32, 0.05 / raw.height as f32, 1.0]
}
