//! The shallow-water kernels against exact flows along a row of cells. `manning_channel` counts the friction of
//! walls, which a depth-averaged solver does not have.

use crate::reference::{Case, assert_near, cases};
use crate::support::{GRAVITY, World};
use glam::{UVec4, Vec2, Vec4};
use serde_json::{Value, json};
use spindrift::constants::{SIDE_INLET, SIDE_LEVEL, SIDE_NORMAL, SIDE_WALL};
use spindrift::water::flow::solver::{FlowCell, FlowLinks, Physics, Solver};

type End = (u32, Vec4);
const WALL: End = (SIDE_WALL, Vec4::ZERO);

/// Cells whose middles run from 0 to `length`.
#[derive(Clone)]
struct Flume {
    physics: Physics,
    cells: Vec<FlowCell>,
    ends: [End; 2],
}

impl Flume {
    /// `still` gives the bed and the level at each x.
    fn new(length: f64, spans: u32, still: impl Fn(f64) -> [f64; 2]) -> Self {
        let cell = length / f64::from(spans);
        let water = |[bed, level]: [f64; 2]| FlowCell {
            velocity: Vec2::ZERO,
            depth: (level - bed).max(0.0) as f32,
            bed: bed as f32,
        };
        let cells = (0..=spans).map(|index| water(still(f64::from(index) * cell))).collect();
        Self {
            physics: Physics { cell: Vec2::splat(cell as f32), gravity: GRAVITY as f32, manning: 0.0 },
            cells,
            ends: [WALL; 2],
        }
    }

    fn after(self, seconds: f64, steps_at_once: u32) -> Vec<FlowCell> {
        let last = self.cells.len() as u32 - 1;
        let link = |index: u32| {
            let before = if index == 0 { self.ends[0].0 } else { index - 1 };
            let after = if index == last { self.ends[1].0 } else { index + 1 };
            let opening = self.ends[usize::from(index > 0)].1;
            FlowLinks { sides: UVec4::new(before, after, SIDE_WALL, SIDE_WALL), opening }
        };
        let links: Vec<_> = (0..=last).map(link).collect();
        World::load(json!({})).with(move |engine| {
            // The engine's own handle has only the shaders of its scene.
            let gpu = engine.gpu().for_another_user();
            let mut solver = Solver::new(&gpu, self.physics, &self.cells, &links, seconds as f32);
            for _ in 0..20_000 / steps_at_once {
                solver.run(steps_at_once);
                let outcome = pollster::block_on(solver.outcome()).unwrap();
                if outcome.seconds >= seconds as f32 {
                    return outcome.cells;
                }
            }
            panic!("the time step collapsed");
        })
    }
}

/// The cells at the table's points, which are evenly spaced from end to end.
fn at_points(case: &Case, cells: &[FlowCell]) -> Vec<FlowCell> {
    let spans = case.0["input"]["x"].as_array().unwrap().len() - 1;
    assert_eq!((cells.len() - 1) % spans, 0);
    cells.iter().copied().step_by((cells.len() - 1) / spans).collect()
}

fn check_depths(case: &Case, cells: &[FlowCell]) {
    let (mut error, mut total) = (0.0, 0.0);
    for (index, cell) in at_points(case, cells).iter().enumerate() {
        let expected = case.expected(&format!("depth/{index}"));
        error += (f64::from(cell.depth) - expected).abs();
        total += expected;
    }
    assert_near(error / total, 0.0, case.0["solver_l1_tolerance"].as_f64().unwrap(), &case.0["id"]);
}

fn over_bump(case: &Case, level: f64) -> Flume {
    let [centre, half_width, height] = ["centre", "half_width", "height"].map(|key| case.input(&format!("bump/{key}")));
    Flume::new(case.input("length"), 100, |x| [(height * (1.0 - ((x - centre) / half_width).powi(2))).max(0.0), level])
}

/// `depth` is the least at which the water enters.
fn inlet(discharge: f64, depth: f64) -> End {
    (SIDE_INLET, Vec4::new(discharge as f32, 0.0, depth as f32, 0.0))
}

fn critical_depth(discharge: f64) -> f64 {
    (discharge * discharge / GRAVITY).cbrt()
}

fn dam(case: &Case) -> Flume {
    let (dam, left, right) = (case.input("dam_x"), case.input("left_depth"), case.input("right_depth"));
    let cell = case.input("length") / 400.0;
    Flume::new(case.input("length"), 400, |x| [0.0, right + (left - right) * ((dam - x) / cell + 0.5).clamp(0.0, 1.0)])
}

#[test]
fn a_lake_stays_at_rest_also_about_an_island() {
    for case in cases("shallow_water", "lake_at_rest") {
        let cells = over_bump(&case, case.input("level")).after(case.input("time"), 500);
        for (index, cell) in at_points(&case, &cells).iter().enumerate() {
            case.check(&format!("depth/{index}"), cell.depth.into());
            case.check(&format!("velocity/{index}"), cell.velocity.length().into());
        }
    }
}

#[test]
fn dams_break_onto_dry_and_wet_beds_and_lose_no_water() {
    for case in ["ritter", "stoker"].iter().flat_map(|kind| cases("shallow_water", kind)) {
        let volume = |cells: &[FlowCell]| cells.iter().map(|cell| f64::from(cell.depth)).sum::<f64>();
        let cells = dam(&case).after(case.input("time"), 100);
        check_depths(&case, &cells);
        assert_near(volume(&cells) / volume(&dam(&case).cells), 1.0, 1e-5, "volume");
    }
}

#[test]
fn a_run_repeats_to_the_bit_however_it_is_divided() {
    let flume = dam(&cases("shallow_water", "ritter")[0]);
    assert!(flume.clone().after(2.0, 100) == flume.after(2.0, 7));
}

#[test]
fn flow_over_a_bump_settles_in_each_regime() {
    for case in cases("shallow_water", "bump") {
        let (discharge, outlet) = (case.input("discharge_per_width"), &case.0["input"]["outlet_depth"]);
        let mut flume = over_bump(&case, outlet.as_f64().unwrap_or(0.5));
        let level = Value::as_f64(outlet).unwrap_or(-1.0) as f32;
        flume.ends = [inlet(discharge, critical_depth(discharge)), (SIDE_LEVEL, Vec4::Z * level)];
        // Time for a wave to run the flume's length eight times.
        let seconds = 8.0 * case.input("length") / (GRAVITY * f64::from(flume.cells[0].depth)).sqrt();
        check_depths(&case, &flume.after(seconds, 500));
    }
}

#[test]
fn a_dry_slope_fills_to_mannings_depth() {
    for case in cases("shallow_water", "manning_wide") {
        let [discharge, slope, manning] = ["discharge_per_width", "slope", "manning_n"].map(|key| case.input(key));
        let mut flume = Flume::new(400.0, 100, |x| [-slope * x, f64::MIN]);
        flume.physics.manning = manning as f32;
        let outlet = (SIDE_NORMAL, Vec4::X * (slope.sqrt() / manning) as f32);
        flume.ends = [inlet(discharge, critical_depth(discharge)), outlet];
        let cells = flume.after(1.5 / slope + 200.0, 500);
        for cell in [cells[50], cells[90]] {
            case.check("normal_depth", cell.depth.into());
            case.check("velocity", cell.velocity.x.into());
        }
    }
}
