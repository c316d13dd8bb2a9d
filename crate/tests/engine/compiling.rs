//! What the engine does while pipelines compile. Here a test says when each is done, as a browser would.

use crate::support::{block, document, ocean};
use glam::{DVec2, UVec2};
use pollster::block_on;
use serde_json::{Value, json};
use spindrift::bodies::Built;
use spindrift::engine::Engine;
use spindrift::gpu::shaders::engine::graph_stand_in::RUN_GRAPH;
use spindrift::gpu::{Gpu, Texture, TextureSetup, Variant};
use spindrift::render::{Canvas, Outcome, Quality};
use std::rc::Rc;
use std::task::{Context, Waker};

const SIZE: UVec2 = UVec2::new(32, 18);

struct Page {
    gpu: Gpu,
    engine: Engine,
    canvas: Texture,
}

impl Page {
    fn open(scene: Value) -> Self {
        let gpu = block_on(Gpu::request()).unwrap();
        gpu.compile_in_background();
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let setup = TextureSetup { format: Engine::SNAPSHOT_FORMAT, usage, ..TextureSetup::computed(SIZE.x, SIZE.y) };
        Self { engine: Engine::new(&gpu, document(scene), setup.format), canvas: gpu.texture("canvas", setup), gpu }
    }

    /// The canvas is asked for if and only if the frame is drawn.
    fn draw(&mut self, wants_whole: bool) -> Outcome {
        let mut is_asked = false;
        let view = &mut || {
            is_asked = true;
            Some(self.canvas.view().clone())
        };
        let outcome = self.engine.draw(SIZE, Some(Canvas { view, wants_whole }));
        assert_eq!(is_asked, outcome != Outcome::Held);
        outcome
    }

    fn pixels(&self) -> Vec<[u8; 4]> {
        block_on(self.gpu.read_texture(&self.canvas, 0)).unwrap()
    }

    /// Last first, since a browser finishes them in any order.
    /// And solving hulls, as a page does meanwhile.
    fn finish_compiling(&mut self) {
        while self.engine.prepare_hulls() {}
        (0..self.gpu.pipeline_count()).rev().for_each(|ticket| self.gpu.compiled(ticket));
    }
}

fn swell() -> Value {
    ocean(json!({ "system": "legacy", "waves": [{ "wavelength": 40, "amplitude": 0.2 }] }))
}

#[test]
fn a_first_frame_waits_and_a_later_one_goes_on_with_the_last_good_variant() {
    let mut page = Page::open(swell());
    // Its frames are not blended, so two of one moment are the same.
    page.engine.set_quality(Quality::Low);
    assert_eq!(page.draw(false), Outcome::Held);
    page.finish_compiling();
    assert_eq!(page.draw(false), Outcome::Whole);
    page.engine.advance(0.05);
    page.draw(false);
    let (sea, time) = (page.pixels(), page.engine.time());

    page.engine.set("/objects", Some(json!([block([6.0; 3], json!({ "position": [0, 9, 0] }))])), true).unwrap();
    assert_eq!(page.draw(false), Outcome::Provisional);
    assert_eq!(page.pixels(), sea);
    assert_eq!(page.draw(true), Outcome::Held);
    page.engine.advance(0.05);
    assert!(page.engine.time() > time && page.engine.bodies().steps == 0, "the sea goes on, and the block waits");

    page.finish_compiling();
    assert_eq!(page.draw(false), Outcome::Whole);
    page.engine.advance(0.05);
    assert_eq!(page.engine.bodies().steps, 3);
}

#[test]
fn a_scene_s_time_waits_for_its_bodies() {
    let mut scene = swell();
    scene["objects"] = json!([{}]);
    let mut page = Page::open(scene);
    page.engine.advance(0.05);
    assert_eq!(page.engine.time(), 0.0);
    page.finish_compiling();
    page.engine.advance(0.05);
    assert_eq!(page.engine.bodies().steps, 3);
}

#[test]
fn questions_wait_in_order_and_are_answered_for_the_water_that_they_were_asked_of() {
    let mut page = Page::open(swell());
    let mut before = page.engine.sample_water(&[DVec2::ZERO]);
    page.engine.set("/water/0/level", Some(3.into()), false).unwrap();
    let after = page.engine.sample_water(&[DVec2::ZERO]);
    assert!(before.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    page.finish_compiling();
    let heights = [before, after].map(|answer| block_on(answer).unwrap()[0].height);
    assert!((heights[0] - 0.2).abs() < 0.01 && (heights[1] - 3.2).abs() < 0.01, "{heights:?}");
}

#[test]
fn a_hull_is_not_solved_again_on_its_return_and_its_solid_is_not_kept_meanwhile() {
    let mut scene = swell();
    scene["objects"] = json!([{ "shape": { "type": "motorboat" } }]);
    let mut page = Page::open(scene.clone());
    assert!(page.engine.awaits_hulls());
    page.finish_compiling();
    let built = Rc::downgrade(&Built::of(page.engine.document(), 0));
    page.engine.load(document(swell()));
    assert!(built.upgrade().is_none());
    page.engine.load(document(scene));
    page.engine.advance(0.05);
    assert!(!page.engine.awaits_hulls());
}

#[test]
fn a_pipeline_is_kept_while_it_is_used_and_let_go_after_many_others() {
    let gpu = block_on(Gpu::request()).unwrap();
    let source = |number: u32| format!("@compute @workgroup_size(1) fn run_graph() {{ let number = {number}; }}");
    let codes: Vec<Rc<str>> = (0..300).map(|number| source(number).into()).collect();
    let is_new = |code: &Rc<str>| {
        let before = gpu.pipeline_count();
        gpu.record(Variant { features: 0, code: Some(code.clone()) }).is_compiled(&RUN_GRAPH);
        gpu.pipeline_count() > before
    };
    assert!(is_new(&codes[0]));
    assert!(codes[1..].iter().all(|code| is_new(code) && !is_new(&codes[0])));
    assert!(is_new(&codes[1]) && !is_new(&codes[299]));
}
