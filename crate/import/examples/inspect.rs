//! Prints what importing some files finds: `cargo run -p spindrift-import --example inspect -- FILE...`

use spindrift_import::{Content, File, import_files};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = Vec::new();
    for path in std::env::args().skip(1) {
        files.push(File::open(&path, std::fs::read(&path)?)?);
    }
    let import = import_files(&files, Default::default())?;
    import.notes.iter().for_each(|note| println!("{note}"));
    if let Content::Heightmap { heightmap, .. } = &import.content {
        println!("its heights sum to {}", heightmap.heights.values.iter().copied().map(f64::from).sum::<f64>());
    }
    if let Content::Mesh(mesh) = import.content {
        let model = &mesh.model;
        println!("{:?}", mesh.frame);
        println!("{} triangles on {} vertices", model.indices.len() / 3, model.vertices.len());
        println!("{} solid triangles, {} convex pieces", model.solid.len(), model.colliders.len());
        println!("{} texels, first colour {:?}", model.textures.texels.len(), model.vertices[0].color);
    }
    Ok(())
}
