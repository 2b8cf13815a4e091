//! Our side of `benches/compare`.

mod serve;

use std::sync::OnceLock;

use gamevision_benches::primitives::{Pictures, Workload};
use gamevision_core::ndarray::{Array, Dimension, IntoDimension};

static PICTURES: OnceLock<Pictures> = OnceLock::new();

fn main() -> Result<(), Box<dyn std::error::Error>> {
    serve::serve(|_, request, raw| {
        let pictures = PICTURES.get_or_init(|| Pictures {
            rgb: array((raw.height, raw.width, 3), &raw.rgb),
            gray: array((raw.height, raw.width), &raw.gray),
            mask: array((raw.height, raw.width), &raw.mask),
            edges: array((raw.height, raw.width), &raw.edges),
        });
        let (operation, form) = request.split_once(' ')?;
        let workload = Workload::all().into_iter().find(|workload| workload.name == operation)?;
        let calls = workload.calls(pictures).expect("the workload suits the picture");
        let (_, mut call) = calls.into_iter().find(|&(name, _)| name == form)?;
        Some(Box::new(move || call().expect("the workload suits the picture")))
    })
}

fn array<D: Dimension>(shape: impl IntoDimension<Dim = D>, bytes: &[u8]) -> Array<u8, D> {
    Array::from_shape_vec(shape.into_dimension(), bytes.to_vec()).expect("the file has that shape")
}
