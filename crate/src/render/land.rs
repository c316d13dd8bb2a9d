//! Draws the land, flat and as a globe. Both are meshes over one pool of chunks.

use super::chunk_tiles::attach_chunks;
use super::drawable::{Counts, Drawable, Identify};
use super::frame::{Frame, FrameContext};
use super::mesh::{LAND_ATTRIBUTES, Mesh};
use super::passes::Pass;
use super::planting::{self, Plants};
use super::targets::Target;
use super::{globe, ground};
use crate::constants::{HAS_ENDLESS_LAND, HAS_SOLIDS, PICKED_GROUND};
use crate::gpu::shaders::render as shaders;
use crate::gpu::*;
use crate::terrain::Chunks;
use crate::world::World;
use glam::DVec2;

/// The ground map's texture, and the revisions of the land, the shores and the light.
type MapKey = (u32, [u64; 3]);

pub struct LandMeshes {
    ground: Mesh,
    globe: Mesh,
    globe_record: Buffer,
    chunks: Chunks,
    plants: Option<Plants>,
    /// The revision of the land that the chunks are of.
    chunked: Option<u64>,
    mapped: Option<MapKey>,
}

fn map_key(Frame { world, targets, daylight, .. }: &Frame) -> MapKey {
    (targets[Target::GroundMap].id, [world.terrain.revision, world.water.shores_revision, daylight.revision])
}

impl LandMeshes {
    pub fn new(gpu: &Gpu) -> Self {
        let (ground, globe, chunks) = (Mesh::new(gpu, 0), Mesh::new(gpu, 0), Chunks::new(gpu));
        Self { ground, globe, globe_record: gpu.slots("globe", 1), chunks, plants: None, chunked: None, mapped: None }
    }

    fn bindings<'a>(&'a self, frame: &'a Frame) -> impl Bind<'a> {
        let [chunk_heights, chunk_normals] = self.chunks.textures();
        let globe = shaders::globe_record::Bindings { globe: self.globe_record.slot(0) };
        ((shaders::chunk::Bindings { chunk_heights, chunk_normals }, globe), frame)
    }
}

impl Drawable for LandMeshes {
    fn features(&self, context: &FrameContext) -> u32 {
        let land = &context.world.terrain;
        (u32::from(land.exists()) * HAS_SOLIDS)
            | (u32::from(land.graph.is_some()) * HAS_ENDLESS_LAND)
            | planting::features(context)
    }

    fn is_essential(&self, _: Pass) -> bool {
        true
    }

    fn prepare(&mut self, frame: &Frame) {
        let (gpu, land) = (frame.gpu, &frame.world.terrain);
        if self.chunked.replace(land.revision) != Some(land.revision) {
            self.chunks.restart(gpu, land);
        }
        self.ground.selection.clear();
        self.globe.selection.clear();
        if frame.shows_flat_world() {
            ground::choose_tiles(&mut self.ground, frame);
        }
        if frame.shows_flat_world() && planting::is_planted(frame.context) {
            self.plants.get_or_insert_with(|| Plants::new(gpu)).prepare(frame);
        } else {
            self.plants = None;
        }
        if frame.globe_share > 0.0 {
            let record = globe::choose_tiles(&mut self.globe, frame, (1.5 * frame.detail()).min(ground::MAX_DETAIL));
            self.globe_record.write(record.as_slice());
        }
        let meshes = &mut [(&mut self.ground, frame.view.place.origin()), (&mut self.globe, DVec2::ZERO)];
        attach_chunks(gpu, &mut self.chunks, meshes);
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        let land = &frame.world.terrain;
        if pass != Pass::Maps || !land.exists() {
            return;
        }
        self.chunks.fill(recorder, land);
        if frame.shows_flat_world() && self.mapped != Some(map_key(frame)) {
            let map = &frame.targets[Target::GroundMap];
            let (own, size) =
                (shaders::ground_map::Bindings { ground_map_out: map }, [map.setup.width, map.setup.height, 1]);
            recorder.compute("ground mesh").run(&shaders::ground_map::MAP_GROUND, &(own, frame), size);
        }
        let Self { ground, globe, .. } = self;
        let own =
            (shaders::ground_mesh::Bindings { tiles: &ground.tiles, vertices: &ground.vertices }, self.bindings(frame));
        recorder.compute("ground mesh").dispatch(&shaders::ground_mesh::PLACE_GROUND, &own, [ground.count(), 1, 1]);
        let own = (shaders::globe::Bindings { tiles: &globe.tiles, vertices: &globe.vertices }, self.bindings(frame));
        recorder.compute("globe mesh").dispatch(&shaders::globe::PLACE_GLOBE, &own, [globe.count(), 1, 1]);
        if let Some(plants) = &self.plants {
            plants.plant(recorder, ground, self.bindings(frame));
        }
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        use shaders::{globe::*, ground::*, pick};
        let (bindings, solid) =
            (self.bindings(frame), |vertex, fragment| RenderPipeline::solid(vertex, fragment, LAND_ATTRIBUTES));
        match pass {
            Pass::Opaque => self.ground.draw(draws, solid(&GROUND_VERTEX, &GROUND_FRAGMENT), &bindings),
            Pass::Globe => {
                self.globe.draw(
                    draws,
                    RenderPipeline { blend: Blend::Over, ..solid(&GLOBE_VERTEX, &GLOBE_FRAGMENT) },
                    &bindings,
                );
                let space = RenderPipeline::flat(&SPACE_VERTEX, &SPACE_FRAGMENT);
                draws.draw(RenderPipeline { blend: Blend::Over, depth: Depth::Test, ..space }, &bindings, 0..3, 0..1);
            }
            Pass::Pick if frame.is_mostly_flat() => {
                self.ground.draw(draws, solid(&pick::PICK_VERTEX, &pick::PICK_GROUND), &bindings)
            }
            Pass::Pick => self.globe.draw(draws, solid(&GLOBE_VERTEX, &PICK_GLOBE), &bindings),
            _ => {}
        }
        self.plants.iter().for_each(|plants| plants.draw(pass, draws, frame));
    }

    fn finish(&mut self, recorder: &mut Recorder, frame: &Frame) {
        self.chunks.mark_filled();
        self.plants.iter_mut().for_each(|plants| plants.finish(recorder));
        self.mapped = frame.shows_flat_world().then(|| map_key(frame));
    }

    fn identify(&self, world: &World) -> Option<Identify> {
        let waters = world.water.ids();
        Some(Box::new(move |index| match index.checked_sub(PICKED_GROUND as usize + 1) {
            Some(sea) => ("water", waters.get(sea).cloned()),
            None => ("terrain", None),
        }))
    }

    fn count(&mut self, counts: &mut Counts) {
        counts.chunks = self.chunks.counts();
    }
}
