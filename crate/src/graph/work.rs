//! The arithmetic that a graph takes for one sample, in operations as counted from `shaders/graph`, to about a half.

use super::Role;
use super::kind::Rule;
use super::step::{Source, Step};

/// For each component of a maths node's value, with its derivative.
const MATHS: f64 = 10.0;
/// `node_goes_on` stops there.
const MAX_OCTAVES: f64 = 24.0;

impl Role {
    /// The most that a sample may take. Land and kernels are worked out in batches, as small as one chunk. A frame
    /// samples waves up to four million times at once.
    pub fn most_work(self) -> f64 {
        if self == Self::Waves { 1e5 } else { 2e7 }
    }
}

/// `derived` says of each output whether its derivative is wanted.
pub fn work_of(step: &Step, steps: &[Step], derived: [bool; 2]) -> f64 {
    let octave = match step.rule {
        Rule::Field("node_cellular_noise") => 1000.0,
        Rule::Warp => 750.0,
        Rule::Field("node_craters" | "node_dunes" | "node_eroded_fbm" | "node_simplex_noise") => 500.0,
        Rule::Field("node_terraces" | "node_island_falloff") => 40.0,
        Rule::Field(_) => 250.0,
        _ => return MATHS * step.output.map_or(1, |output| output.width()) as f64,
    };
    let octaves = step.args.iter().find(|arg| arg.name == "octaves").map_or(1.0, |arg| count(arg.source, steps));
    // The derivative of a gradient is a central difference along each axis.
    octave * octaves * if derived[1] { 7.0 } else { 1.0 }
}

/// A number that is worked out may come to anything.
fn count<'a>(mut source: Source<'a>, steps: &[Step<'a>]) -> f64 {
    while let Source::Port(step, _) = source {
        let Step { rule, args, .. } = &steps[step];
        let hands_on = matches!(rule, Rule::Alias | Rule::Parameter | Rule::Parameters | Rule::Subgraph | Rule::Output);
        let Some(arg) = args.first().filter(|_| hands_on) else { return MAX_OCTAVES };
        source = arg.source;
    }
    if let Source::Numbers(&[number]) = source { number.clamp(1.0, MAX_OCTAVES) } else { 1.0 }
}
