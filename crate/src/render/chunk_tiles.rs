//! Gives each tile of land the chunk that holds its samples, and the parent chunk that it morphs into.

use super::mesh::Mesh;
use super::quadtree::Tile;
use crate::gpu::Gpu;
use crate::terrain::{Chunk, Chunks};
use glam::{DVec2, IVec2};

/// Counted in its own sides.
fn index_of(tile: &Tile, origin: DVec2) -> IVec2 {
    ((tile.corner.as_dvec2() + origin) / f64::from(tile.side)).round().as_ivec2()
}

/// Takes all of a frame's meshes of land, each with the point that its tiles are measured from. A tile's `body` is
/// its face. Tiles that the pool has no room for, the last to be picked, are left out. It uploads the rest.
pub fn attach_chunks(gpu: &Gpu, chunks: &mut Chunks, meshes: &mut [(&mut Mesh, DVec2)]) {
    let mut wanted = Vec::new();
    // For each tile, its pair of the wanted. Siblings follow each other, and share one.
    let mut pairs = Vec::new();
    for (mesh, origin) in meshes.iter() {
        for tile in &mesh.selection.tiles {
            let (index, level) = (index_of(tile, *origin), tile.side.log2().round() as i32);
            let pair = [1, 2].map(|up: i32| Chunk { face: tile.body, level: level + up, index: (index >> up).into() });
            if wanted.last() != Some(&pair) {
                wanted.push(pair);
            }
            pairs.push(wanted.len() - 1);
        }
    }
    let slots = chunks.claim(gpu, wanted.as_flattened());
    let mut slots = pairs.into_iter().map(|pair| [slots[2 * pair], slots[2 * pair + 1]]);
    for (mesh, origin) in meshes {
        mesh.selection.tiles.retain_mut(|tile| {
            let Some([Some(own), Some(parent)]) = slots.next() else { return false };
            let in_parent = (index_of(tile, *origin) & 3i32).as_uvec2();
            tile.packed = own | parent << 12 | in_parent.x << 24 | in_parent.y << 26;
            true
        });
        mesh.tiles.write(&mesh.selection.tiles);
    }
}
