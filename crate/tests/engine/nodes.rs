//! Each node's value and derivative on the GPU, against the f64 twin.

use crate::graphs::{Case, maths_cases, node, noise_cases, picking, wire};
use crate::support::{mean, strewn};
use crate::twin::Twin;
use glam::{DVec3, DVec4, Vec4};
use serde_json::{Value, json};
use spindrift::gpu::shaders::engine::graph_stand_in::{Bindings, RUN_GRAPH};
use spindrift::gpu::{Gpu, Variant};
use spindrift::graph::{self, Graph, Program, Role};

const PROBE: &str = "@group(0) @binding(1) var<storage, read_write> points: array<vec4f>;
        @compute @workgroup_size(64) fn run_graph(@builtin(global_invocation_id) id: vec3u) {
            finest_wavelength = points[id.x].w;
            points[id.x] = terrain_at(points[id.x].xyz);
        }";

/// One pipeline for a terrain graph, whose settings can then be changed.
struct Probe {
    gpu: Gpu,
    program: Program,
    variant: Variant,
}

impl Probe {
    fn new(graph: &Value) -> Self {
        let program = graph::compile(&Graph::parse(&graph.to_string()).unwrap(), Role::Terrain).unwrap();
        let code = Some((program.wgsl.replace("@group(2)", "@group(0)") + PROBE).into());
        let variant = Variant { features: 0, code };
        Self { gpu: pollster::block_on(Gpu::request()).unwrap(), program, variant }
    }

    fn set(&mut self, name: &str, bits: u32) {
        let member = self.program.members.iter().find(|member| member.name == name).unwrap();
        self.program.settings[member.word] = bits;
    }

    /// Height and gradient at a multiple of 64 points.
    fn at(&self, points: &[DVec3], finest: f64) -> Vec<DVec4> {
        let (gpu, usage) = (&self.gpu, wgpu::BufferUsages::STORAGE);
        let asked: Vec<Vec4> = points.iter().map(|point| point.extend(finest).as_vec4()).collect();
        let (settings, answers) = (gpu.buffer_of("", &self.program.settings, usage), gpu.buffer_of("", &asked, usage));
        let bindings = Bindings { settings: &settings, results: &answers };
        let mut recorder = gpu.record(self.variant.clone());
        recorder.compute("probe").run_list(&RUN_GRAPH, &bindings, points.len());
        recorder.submit();
        pollster::block_on(gpu.read::<Vec4>(&answers, points.len())).unwrap().into_iter().map(Vec4::as_dvec4).collect()
    }
}

fn match_their_twins(cases: &[Case]) {
    let graph = picking(cases, 0);
    let (mut probe, twin) = (Probe::new(&graph), Twin::new(&graph));
    let points = strewn(64, 2.0).into_iter().map(|point| DVec3::new(point.x, (40.0 * point.x).sin(), point.y));
    let points: Vec<DVec3> = points.map(|point| point.as_vec3().as_dvec3()).collect();
    let mut misses = Vec::new();
    for (index, Case { id, .. }) in cases.iter().enumerate() {
        probe.set("pick", index as u32);
        for (&point, answer) in points.iter().zip(probe.at(&points, 0.0)) {
            let (value, gradient) = (twin.value(id, point)[0], twin.gradient(id, point, 1e-6));
            let found = DVec3::new(answer.y, answer.z, answer.w);
            // WGSL lets a sine be wrong by 2^-11. Near a pole, the inputs' own rounding grows with the slope.
            let is_near = (answer.x - value).abs() <= 5e-4 * (1.0 + value.abs()) + 1e-6 * gradient.length()
                && found.distance(gradient) <= 2e-3 * (1.0 + gradient.length());
            if !is_near {
                misses.push(format!("{id} at {point}: {answer}, not {value} and {gradient}"));
                break;
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn maths_nodes_match_their_twins() {
    match_their_twins(&maths_cases());
}

#[test]
fn noises_and_landforms_match_their_twins() {
    match_their_twins(&noise_cases());
}

fn noise_graph(kind: &str, mut inputs: Value) -> Value {
    inputs["position"] = wire("p");
    let output = node("out", "output", json!({ "height": wire("n") }));
    json!({ "nodes": [node("p", "position", json!({})), node("n", kind, inputs), output] })
}

fn spread(answers: &[DVec4]) -> f64 {
    mean(&answers.iter().map(|answer| answer.x.powi(2)).collect::<Vec<_>>()).sqrt()
}

#[test]
fn noise_is_as_strong_at_whole_coordinates_as_anywhere() {
    let whole: Vec<DVec3> =
        (0..4096).map(|at| DVec3::new(f64::from(at % 64 - 32), 0.0, f64::from(at / 64 - 32))).collect();
    let anywhere: Vec<DVec3> = strewn(4096, 64.0).iter().map(|point| DVec3::new(point.x, 0.37, point.y)).collect();
    for kind in ["gradientNoise", "simplexNoise", "cellularNoise"] {
        let probe = Probe::new(&noise_graph(kind, json!({ "frequency": 1 })));
        let ratio = spread(&probe.at(&whole, 0.0)) / spread(&probe.at(&anywhere, 0.0));
        assert!((ratio - 1.0).abs() < 0.08, "{kind}: {ratio}");
    }
}

#[test]
fn fine_octaves_fade_out_and_far_ones_keep_their_precision() {
    let graph = noise_graph("fbm", json!({ "octaves": 8, "frequency": 0.001, "amplitude": 100 }));
    let mut probe = Probe::new(&graph);
    let far = strewn(64, 1e5).into_iter().map(|point| DVec3::new(6e6 + point.x, -6e6, point.y).round());
    let points: Vec<DVec3> = far.collect();
    // An f32 there is good to half a metre. Allowing each of 8 octaves, of slope 0.1, twice that gives 0.28 m of jitter.
    let beside: Vec<DVec3> = points.iter().map(|point| point + DVec3::X).collect();
    let jitter = |(here, there): (DVec4, DVec4)| DVec4::X * (there.x - here.x - 0.5 * (here.y + there.y));
    let jitters: Vec<DVec4> = probe.at(&points, 0.0).into_iter().zip(probe.at(&beside, 0.0)).map(jitter).collect();
    assert!(spread(&jitters) < 0.28, "{}", spread(&jitters));
    // Octaves are 1000, 500, 250 and 125 m long, so a limit of 125 m keeps three whole.
    let limited = probe.at(&points, 125.0);
    probe.set("n_octaves", 3);
    assert!(limited.iter().zip(probe.at(&points, 0.0)).all(|(a, b)| a.abs_diff_eq(b, 1e-4)));
}
