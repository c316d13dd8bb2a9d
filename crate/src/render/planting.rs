//! Plants the land's tiles with trees, shrubs, grass and boulders, and draws them. They are picture only.

use super::frame::{Frame, FrameContext};
use super::mesh::Mesh;
use super::passes::Pass;
use super::quality::Quality;
use crate::constants::*;
use crate::gpu::shaders::gpu::mips;
use crate::gpu::shaders::render::{boulders, leaves, plant_list, planting, planting_record, plants};
use crate::gpu::*;
use glam::{DVec2, IVec2, Vec2, Vec4};
use wgpu::BufferUsages;

/// The size of the shaders' `Plant`, which only they read and write.
const PLANT_BYTES: usize = 48;
const LEAF_TEXELS: u32 = 128;
const LEAF_KINDS: u32 = 4;
/// The beat of a tree in the wind, in hertz.
const SWAY_RATE: f64 = 0.25;
/// For each level of detail, of plants and then of boulders: its triangles, the least radius in pixels that gets it, and
/// the room for it at `ultra`.
const LISTS: [(u32, f32, u32); PLANT_LISTS as usize] = [
    (2, 0.25, 196_608),
    (10, 1.37, 147_456),
    (46, 4.1, 98_304),
    (190, 12.5, 24_576),
    (820, 44.0, 4_096),
    (8, 0.37, 65_536),
    (72, 1.55, 49_152),
    (512, 8.7, 16_384),
];
/// For trees, shrubs, boulders, grass and stones at `ultra`: the metres at which they begin to thin out, and at which they end.
const REACHES: [[f32; 2]; 5] = [[700.0, 3000.0], [220.0, 800.0], [260.0, 800.0], [22.0, 90.0], [30.0, 90.0]];
/// Under `ultra` there is no grass, and there are no stones.
const PLAINER_KINDS: u32 = 3;

records! {
    in "render/planting";
    PlantList {
        first: u32,
        capacity: u32,
        triangles: u32,
        least_pixels: f32,
    }

    Planting {
        lists: [PlantList; PLANT_LISTS as usize],
        reaches: [Vec4; 5],
        origin: IVec2,
        lean: Vec2,
        trees: f32,
        tree_height: f32,
        conifers: f32,
        palms: f32,
        boulders: f32,
        sway: f32,
        previous_sway: f32,
        pixel: f32,
    }
}

pub struct Plants {
    record: Buffer,
    draws: Buffer,
    found: Buffer,
    leaves: Texture,
    has_leaves: bool,
    sway: f32,
}

/// How far, and how finely, against `ultra`.
fn richness(context: &FrameContext) -> f32 {
    context.quality.budget().planting
}

pub fn is_planted(context: &FrameContext) -> bool {
    let ground = &context.scene().ground;
    context.world.terrain.exists() && richness(context) > 0.0 && ground.growth.max(ground.boulders) > 0.0
}

pub fn features(context: &FrameContext) -> u32 {
    u32::from(is_planted(context) && context.quality == Quality::Ultra) * HAS_PLANT_SHADOWS
}

/// Land this many metres out of view may have a crown or a shadow in it.
pub fn margin(context: &FrameContext) -> f64 {
    if is_planted(context) {
        context.scene().ground.tree_height * f64::from(0.5 + 1.5 * richness(context))
    } else {
        0.0
    }
}

fn lists(richness: f32) -> [PlantList; PLANT_LISTS as usize] {
    let mut next = 0;
    LISTS.map(|(triangles, least_pixels, room)| {
        let (first, capacity) = (next, (room as f32 * richness.powf(2.5)) as u32 + 256);
        next += capacity;
        PlantList { first, capacity, triangles, least_pixels: least_pixels / richness.powf(1.35) }
    })
}

impl Plants {
    pub fn new(gpu: &Gpu) -> Self {
        let leaves = TextureSetup {
            layers: Some(LEAF_KINDS),
            mips: LEAF_TEXELS.ilog2() - 1,
            format: wgpu::TextureFormat::Rgba8Unorm,
            ..TextureSetup::computed(LEAF_TEXELS, LEAF_TEXELS)
        };
        Self {
            record: gpu.slots("planting", 1),
            draws: gpu.buffer("plant draws", 16 * LISTS.len(), BufferUsages::STORAGE | BufferUsages::INDIRECT),
            found: gpu.storage("plants", PLANT_BYTES),
            leaves: gpu.texture("leaves", leaves),
            has_leaves: false,
            sway: 0.0,
        }
    }

    pub fn prepare(&mut self, Frame { gpu, context, world, view, .. }: &Frame) {
        let (ground, richness) = (&context.scene().ground, richness(context));
        let lists = lists(richness);
        let bytes = lists.iter().map(|list| list.capacity as usize).sum::<usize>() * PLANT_BYTES;
        if self.found.bytes() != bytes {
            self.found = gpu.storage("plants", bytes);
        }
        let wind = world.bodies.wind().unwrap_or(DVec2::new(3.0, 1.0));
        let sway = world.water.repeat.phase(SWAY_RATE, context.time) as f32;
        let record = Planting {
            lists,
            reaches: REACHES.map(|[thinning, end]| Vec4::new(thinning, end, 0.0, 0.0) * richness),
            origin: view.place.cell,
            // Drag goes as the square of the speed, until the crown streamlines.
            lean: (wind * wind.length() * 4e-4).clamp_length_max(0.12).as_vec2(),
            trees: ground.trees as f32,
            tree_height: ground.tree_height as f32,
            conifers: ground.conifers as f32,
            palms: ground.palms as f32,
            boulders: ground.boulders as f32,
            sway,
            previous_sway: std::mem::replace(&mut self.sway, sway),
            // A very large picture gets no finer plants, which keeps their lists within their room.
            pixel: view.pixel_angle.max(view.right.length() / 1000.0).max(2e-4) as f32,
        };
        self.record.write_slot(0, record);
    }

    /// `land` binds the chunks of the mesh's tiles. No frame of play waits for plants to compile.
    pub fn plant<'a>(&'a self, recorder: &mut Recorder, mesh: &'a Mesh, land: impl Bind<'a>) {
        recorder.is_optional = true;
        let (land_tiles, land_vertices, count) = (&mesh.tiles, &mesh.vertices, mesh.count());
        let mut pass = recorder.compute("planting");
        if !self.has_leaves {
            let bindings = leaves::Bindings { leaves_out: self.leaves.mip(0) };
            pass.run(&leaves::BAKE_LEAVES, &bindings, [LEAF_TEXELS, LEAF_TEXELS, LEAF_KINDS]);
            reduce_mips(&mut pass, &mips::HALVE_BYTES, &self.leaves, LEAF_KINDS);
        }
        let own = planting::Bindings { land_tiles, land_vertices, plant_draws: &self.draws, plants_out: &self.found };
        let bindings = ((own, planting_record::Bindings { planting: self.record.slot(0) }), land);
        pass.dispatch(&planting::CLEAR_PLANTS, &bindings, [1; 3]);
        let kinds = if pass.variant.features & IS_LAVISH != 0 { REACHES.len() as u32 } else { PLAINER_KINDS };
        pass.dispatch(&planting::PLANT_TILE, &bindings, [count, kinds, 1]);
    }

    pub fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        let solid = |vertex, fragment| RenderPipeline { cull: None, ..RenderPipeline::solid(vertex, fragment, 0) };
        let boulder = solid(&boulders::BOULDER_VERTEX, &boulders::BOULDER_FRAGMENT);
        let [plant, boulder] = match pass {
            Pass::Opaque => [solid(&plants::PLANT_VERTEX, &plants::PLANT_FRAGMENT), boulder],
            Pass::Shadows if frame.has(HAS_PLANT_SHADOWS) => {
                [solid(&plants::PLANT_VERTEX, &plants::PLANT_SHADOW), RenderPipeline { fragment: None, ..boulder }]
            }
            _ => return,
        };
        let lists =
            (planting_record::Bindings { planting: self.record.slot(0) }, plant_list::Bindings { plants: &self.found });
        let bindings = ((lists, plants::Bindings { leaves: &self.leaves }), frame);
        draws.set_optional(true);
        // The nearest first, since they hide the rest.
        for list in (0..LISTS.len()).rev() {
            let pipeline = if list < PLANT_DETAILS as usize { plant } else { boulder };
            draws.draw_indirect(pipeline, &bindings, None, (&self.draws, 16 * list));
        }
    }

    /// Its work is about to be submitted.
    pub fn finish(&mut self, recorder: &Recorder) {
        self.has_leaves = self.has_leaves || recorder.is_compiled(&leaves::BAKE_LEAVES);
    }
}
