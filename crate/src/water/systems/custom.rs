//! Selector 255: the displacement that a node graph gives. Its code is joined to the surface shaders, and its
//! numbers go in the wave table.

use super::WaveSet;
use crate::constants::SYSTEM_CUSTOM;
use crate::graph::{self, PortType, Program, Role, library_for};
use crate::scene::CustomWaves;
use crate::sea::components::Component;
use crate::sea::dispersion::Medium;
use crate::sea::{Swell, heading};
use crate::water::WaveStatistics;
use crate::water::records::Table;
use std::f64::consts::{SQRT_2, TAU};
use std::rc::Rc;

pub struct GraphWaves {
    /// Its function, with `#` where its number among the scene's graphs goes.
    code: String,
    settings: Vec<u32>,
    max_displacement: f64,
    repeat: Option<f64>,
    typical: Component,
    /// Arithmetic operations for one sample.
    pub work: f64,
}

pub fn wave_set(waves: &CustomWaves, medium: Medium) -> WaveSet {
    let (height, wavelength) = (waves.typical.height, waves.typical.wavelength);
    let (heading, frequency) = (heading(waves.typical.direction), medium.frequency(TAU / wavelength));
    let amplitude = height / (2.0 * SQRT_2);
    let typical = Component { wave_vector: heading / wavelength, frequency, phase: 0.0, amplitude, sideways: 0.0 };
    let mut statistics = WaveStatistics {
        height,
        peak_wavelength: wavelength,
        wind: (heading * waves.typical.wind).into(),
        foam_threshold: waves.foam_threshold.unwrap_or([0.75, 1.0]),
        graph_gain: 1.0,
        ..WaveStatistics::default()
    };
    statistics.describe_table(std::slice::from_ref(&typical), 0.0);
    let swell = Swell { height: 2.0 * amplitude, frequency, heading, phase: 0.0, irregularity: None };
    // The scene's checks have refused any graph that does not compile.
    let graph = graph::compile(&waves.graph, Role::Waves).ok().map(|program| {
        let (max_displacement, repeat, work) = (waves.max_displacement, waves.repeat, program.work);
        Rc::new(GraphWaves {
            code: code_of(&program),
            settings: program.settings,
            max_displacement,
            repeat,
            typical,
            work,
        })
    });
    WaveSet { selector: SYSTEM_CUSTOM, swells: vec![swell], statistics, graph, ..WaveSet::default() }
}

/// The program's function, made to read its settings from the table from entry `first` on.
fn code_of(program: &Program) -> String {
    let (mut members, mut loads) = (String::new(), String::new());
    let numbers = program.members.last().map_or(0, |last| last.word + last.r#type.words());
    for member in &program.members {
        let (name, r#type, word) = (&member.name, member.r#type, member.word);
        members += &format!("{name}: {},\n", r#type.wgsl());
        let lanes = &"xyzw"[word % 4..][..r#type.words()];
        let stored = format!("table[node_first + {}u].{lanes}", word / 4);
        let value = match r#type {
            PortType::Bool => stored,
            array if array.is_array() => format!("{stored} + vec2u(4u * node_first + {numbers}u, 0u)"),
            _ => format!("bitcast<{}>({stored})", r#type.wgsl()),
        };
        loads += &format!("settings.{name} = {value};\n");
    }
    let body = program.function.split_once('{').map_or("", |(_, body)| body);
    format!(
        "struct NodeSettings# {{\n{members}threads: u32 }}\n\
         fn node_waves_#(node_first: u32, position: vec3f, time: f32) -> mat4x3f {{\n\
         var settings: NodeSettings#;\n{loads}{body}"
    )
}

impl GraphWaves {
    pub fn max_displacement(&self) -> f64 {
        self.max_displacement
    }

    /// Appends what the shader's `graph_motion` reads.
    pub fn write(&self, table: &mut Table, gain: f64, epoch: f64) {
        let time = self.repeat.map_or(epoch, |repeat| epoch - repeat * (epoch / repeat).floor());
        table.push_floats([gain, self.max_displacement, time, self.repeat.unwrap_or(0.0)]);
        table.push_floats([self.typical.wave_vector.length(), self.typical.slope_variance() * gain, 0.0, 0.0]);
        table.0.extend_from_slice(bytemuck::cast_slice(&self.settings));
    }
}

/// The distinct graphs of a scene. Those that differ only in their numbers are one.
#[derive(Default)]
pub struct GraphList<'a>(Vec<&'a str>);

impl<'a> GraphList<'a> {
    pub fn number_of(&mut self, waves: &'a GraphWaves) -> u32 {
        if !self.0.contains(&waves.code.as_str()) {
            self.0.push(&waves.code);
        }
        self.0.iter().position(|code| *code == waves.code).unwrap_or(0) as u32
    }

    /// What takes the place of `shaders/water/systems/graph_stand_in.wesl`.
    pub fn code(&self) -> Option<String> {
        let (mut functions, mut cases) = (String::new(), String::new());
        for (number, code) in self.0.iter().enumerate() {
            functions += &code.replace('#', &number.to_string());
            cases += &format!("if graph == {number}u {{ return node_waves_{number}(first, position, time); }}\n");
        }
        let library = library_for(&functions).replace("settings.numbers[at]", "bitcast<f32>(table[at / 4u][at % 4u])");
        let wgsl = format!(
            "fn graph_waves(graph: u32, first: u32, position: vec3f, time: f32, shortest: f32) -> mat4x3f {{\n\
             finest_wavelength = shortest;\n{cases}return mat4x3f();\n}}\n\
             var<private> finest_wavelength: f32;\n{functions}{library}"
        );
        (!self.0.is_empty()).then_some(wgsl)
    }
}
