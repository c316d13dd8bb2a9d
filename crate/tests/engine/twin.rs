//! A plain f64 interpreter of graphs. It works out values only, so that differences of them check the derivatives.

mod noise;

use glam::DVec3;
use serde_json::Value;
use std::collections::HashMap;

pub struct Twin<'a> {
    nodes: HashMap<&'a str, &'a Value>,
}

impl<'a> Twin<'a> {
    pub fn new(graph: &'a Value) -> Self {
        let nodes = graph["nodes"].as_array().unwrap().iter();
        Self { nodes: nodes.map(|node| (node["id"].as_str().unwrap(), node)).collect() }
    }

    pub fn gradient(&self, id: &str, position: DVec3, nudge: f64) -> DVec3 {
        let rise =
            |axis: DVec3| self.value(id, position + axis * nudge)[0] - self.value(id, position - axis * nudge)[0];
        DVec3::from_array(DVec3::AXES.map(rise)) / (2.0 * nudge)
    }

    fn input(&self, input: &Value, position: DVec3) -> Vec<f64> {
        match (input, input["from"].as_str()) {
            (_, Some(id)) if input["port"] == "gradient" => {
                // That is the gradient by the node's own position, with its other inputs held.
                let node = self.nodes[id];
                let (kind, inputs) = (node["type"].as_str().unwrap(), self.inputs(node, position));
                let at = |shift: DVec3| noise::field(kind, DVec3::from_slice(&inputs["position"]) + shift, &inputs);
                DVec3::AXES.map(|axis| (at(axis * 1e-4) - at(axis * -1e-4)) / 2e-4).to_vec()
            }
            (_, Some(id)) => self.value(id, position),
            (Value::Array(items), _) => items.iter().map(|item| item.as_f64().unwrap()).collect(),
            (number, _) => vec![number.as_f64().unwrap()],
        }
    }

    fn inputs(&self, node: &'a Value, position: DVec3) -> HashMap<&'a str, Vec<f64>> {
        let inputs = node["inputs"].as_object().unwrap().iter();
        inputs.map(|(name, input)| (name.as_str(), self.input(input, position))).collect()
    }

    pub fn value(&self, id: &str, position: DVec3) -> Vec<f64> {
        let node = self.nodes[id];
        let (kind, inputs) = (node["type"].as_str().unwrap(), self.inputs(node, position));
        let width = inputs.values().map(Vec::len).max().unwrap_or(1);
        let part = |name: &str, at: usize| inputs[name][at % inputs[name].len()];
        let sum = |term: &dyn Fn(usize) -> f64| (0..width).map(term).sum::<f64>();
        let length = || sum(&|at| part("value", at).powi(2)).sqrt();
        let vector = |name: &str| DVec3::from_slice(&inputs[name]);
        match kind {
            "position" => position.to_array().into(),
            "vec2" | "vec3" | "vec4" => ["x", "y", "z", "w"][..inputs.len()].iter().map(|name| part(name, 0)).collect(),
            "swizzle" => {
                node["mask"].as_str().unwrap().chars().map(|lane| part("value", "xyzw".find(lane).unwrap())).collect()
            }
            "dot" => vec![sum(&|at| part("a", at) * part("b", at))],
            "distance" => vec![sum(&|at| (part("a", at) - part("b", at)).powi(2)).sqrt()],
            "length" => vec![length()],
            "normalize" => inputs["value"].iter().map(|part| part / length()).collect(),
            "cross" => vector("a").cross(vector("b")).to_array().into(),
            "arrayLength" => vec![width as f64],
            "arrayRead" => vec![part("array", (part("index", 0).floor() as usize).min(width - 1))],
            "domainWarp" => noise::warped(vector("position"), &inputs).to_array().into(),
            _ if inputs.contains_key("position") => vec![noise::field(kind, vector("position"), &inputs)],
            "compare" => vec![holds(node["operator"].as_str().unwrap_or("<"), part("a", 0), part("b", 0)).into()],
            _ => (0..width).map(|at| component(kind, &|name| part(name, at))).collect(),
        }
    }
}

fn holds(operator: &str, a: f64, b: f64) -> bool {
    match operator {
        "<" => a < b,
        "<=" => a <= b,
        "==" => a == b,
        "!=" => a != b,
        ">=" => a >= b,
        _ => a > b,
    }
}

fn eased(along: f64) -> f64 {
    let t = along.clamp(0.0, 1.0);
    3.0 * t.powi(2) - 2.0 * t.powi(3)
}

fn component(kind: &str, input: &dyn Fn(&str) -> f64) -> f64 {
    let (a, b, value) = (|| input("a"), || input("b"), || input("value"));
    // The quadratic smooth minimum, in the form that takes a correction off the plain one.
    let rounding = || (input("width") - (a() - b()).abs()).max(0.0).powi(2) / (4.0 * input("width"));
    match kind {
        "pi" => std::f64::consts::PI,
        "constant" => value(),
        "add" => a() + b(),
        "subtract" => a() - b(),
        "multiply" => a() * b(),
        "divide" => a() / b(),
        "modulo" => (a() % b() + b()) % b(),
        "power" => a().max(1e-30).powf(b()),
        "min" => a().min(b()),
        "max" => a().max(b()),
        "negate" => -value(),
        "abs" => value().abs(),
        "sign" => value().signum(),
        "floor" => value().floor(),
        "ceil" => value().ceil(),
        "round" => value().round_ties_even(),
        "fract" => value().rem_euclid(1.0),
        "quotient" => (a().floor() / b().floor()).trunc(),
        "remainder" => a().floor() % b().floor(),
        "sqrt" => value().max(0.0).sqrt(),
        "exp" => value().exp(),
        "log" => value().max(1e-30).ln(),
        "sin" => value().sin(),
        "cos" => value().cos(),
        "tan" => value().tan(),
        "asin" => value().clamp(-1.0, 1.0).asin(),
        "acos" => value().clamp(-1.0, 1.0).acos(),
        "atan" => value().atan(),
        "atan2" => a().atan2(b()),
        "tanh" => value().tanh(),
        "clamp" => value().max(input("low")).min(input("high")),
        "saturate" => value().clamp(0.0, 1.0),
        "mix" => a() + (b() - a()) * input("amount"),
        "step" => (value() >= input("edge")).into(),
        "smoothstep" => eased((value() - input("low")) / (input("high") - input("low"))),
        "remap" => {
            let gain = (input("toHigh") - input("toLow")) / (input("fromHigh") - input("fromLow"));
            input("toLow") + (value() - input("fromLow")) * gain
        }
        "smoothMin" => a().min(b()) - rounding(),
        "smoothMax" => a().max(b()) + rounding(),
        "layer" => input("base") + (input("top") - input("base")) * input("mask").clamp(0.0, 1.0),
        "select" => [b(), a()][input("condition") as usize],
        "and" => a() * b(),
        "or" => a().max(b()),
        "not" => 1.0 - value(),
        "terraces" => {
            let steps = value() / input("step");
            let riser = (steps.rem_euclid(1.0) - input("flatness") / 2.0) / (1.0 - input("flatness"));
            input("step") * (steps.floor() + eased(riser))
        }
        _ => panic!("the twin has no {kind}"),
    }
}
