//! Builds graphs for tests, and holds a use of every node that computes.

use serde_json::{Value, json};

pub fn wire(from: &str) -> Value {
    json!({ "from": from })
}

pub fn node(id: &str, kind: &str, inputs: Value) -> Value {
    json!({ "id": id, "type": kind, "inputs": inputs })
}

pub fn with(mut node: Value, field: &str, value: impl Into<Value>) -> Value {
    node[field] = value.into();
    node
}

/// Nodes, and the id of the one among them whose value is a scalar to test.
pub struct Case {
    pub id: String,
    pub nodes: Vec<Value>,
}

/// For cases to read: `p`; scalars `s0` to `s12` and vectors `v0` to `v4`, each linear in it; and `w0` to `w4` and
/// `u0` to `u4`, with two and four components. Within 1 of the origin all lie between -1.4 and 1.4.
pub fn sources() -> Vec<Value> {
    let mut nodes = vec![node("p", "position", json!({}))];
    for index in 0..13 {
        let slope = [0.0, 1.0, 2.0].map(|axis: f64| 0.4 * (1.7 * f64::from(index) * (axis + 1.0) + 2.3 * axis).cos());
        nodes.push(node(&format!("d{index}"), "dot", json!({ "a": wire("p"), "b": slope })));
        let shifted = json!({ "a": wire(&format!("d{index}")), "b": 0.025 * f64::from(index) - 0.15 });
        nodes.push(node(&format!("s{index}"), "add", shifted));
    }
    for index in 0..5 {
        for (stem, width) in [("w", 2), ("v", 3), ("u", 4)] {
            let parts = (0..width).map(|at| (&"xyzw"[at..=at], wire(&format!("s{}", 5 + index + at))));
            nodes.push(node(&format!("{stem}{index}"), &format!("vec{width}"), parts.collect()));
        }
    }
    nodes
}

fn case(id: String, nodes: Vec<Value>, width: usize) -> Case {
    let mut nodes = nodes;
    if width == 1 {
        return Case { id, nodes };
    }
    let weights = &[0.7, -0.4, 0.9, 0.3][..width];
    nodes.push(node(&format!("{id} summed"), "dot", json!({ "a": wire(&id), "b": weights })));
    Case { id: format!("{id} summed"), nodes }
}

const BY_COMPONENT: &[(&str, &str)] = &[
    ("constant negate abs sign floor ceil round fract sqrt exp log sin cos tan asin acos atan tanh saturate", "value"),
    ("add subtract multiply divide power min max atan2", "a b"),
    ("clamp smoothstep", "value low high"),
    ("mix", "a b amount"),
    ("step", "value edge"),
    ("remap", "value fromLow fromHigh toLow toHigh"),
    ("layer", "base top mask"),
];

/// Each maths node on scalars, on vectors, and on a vector beside scalars.
pub fn maths_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |kind: &str, inputs: Value, width: usize, fields: Value| {
        let id = format!("{kind} {}", cases.len());
        let mut made = node(&id, kind, inputs);
        made.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap_or_default());
        cases.push(case(id, vec![made], width));
    };
    let wires = |ports: &str, stems: &str| -> Value {
        let stems = stems.chars().cycle();
        ports.split(' ').zip(stems).enumerate().map(|(at, (port, stem))| (port, wire(&format!("{stem}{at}")))).collect()
    };
    for (kinds, ports) in BY_COMPONENT {
        let forms = [("s", 1), ("v", 3), ("ws", 2), ("su", 4)];
        for kind in kinds.split(' ') {
            for (stems, width) in &forms[..if ports.contains(' ') { 4 } else { 2 }] {
                add(kind, wires(ports, stems), *width, Value::Null);
            }
        }
    }
    for (stems, width) in [("s", 1), ("vs", 3)] {
        for kind in ["smoothMin", "smoothMax"] {
            add(kind, with(wires("a b", stems), "width", wire("positive")), width, Value::Null);
        }
    }
    for (stems, width) in [("w", 2), ("v", 3), ("u", 4), ("vs", 3)] {
        add("dot", wires("a b", stems), 1, Value::Null);
        add("distance", wires("a b", stems), 1, Value::Null);
        add("length", wires("value", stems), 1, Value::Null);
        add("normalize", wires("value", stems), width, Value::Null);
        add("select", with(wires("a b", stems), "condition", wire("test <")), width, Value::Null);
    }
    // Near a divisor of zero its jumps crowd together, and no difference can find the slope between them.
    for divisor in [wire("positive"), json!([-0.3, 0.4, -0.5])] {
        add("modulo", json!({ "a": wire("v0"), "b": divisor }), 3, Value::Null);
    }
    add("cross", wires("a b", "v"), 3, Value::Null);
    add("pi", json!({}), 1, Value::Null);
    for mask in ["z", "wx", "yyx", "wzyx"] {
        add("swizzle", wires("value", "u"), mask.len(), json!({ "mask": mask }));
    }
    for kind in ["quotient", "remainder"] {
        add(kind, json!({ "a": wire("tenfold"), "b": 3 }), 1, Value::Null);
    }
    add("arrayRead", json!({ "array": [3, 1, 4, 1, 5], "index": wire("tenfold") }), 1, Value::Null);
    add("arrayLength", json!({ "array": [3, 1, 4, 1, 5] }), 1, Value::Null);
    let tests = ["<", "<=", "==", "!=", ">=", ">"].map(|operator| (format!("test {operator}"), operator));
    for condition in tests.iter().map(|(id, _)| id.as_str()).chain(["and", "or", "not"]) {
        add("select", with(wires("a b", "s"), "condition", wire(condition)), 1, Value::Null);
    }
    let shared = &mut cases[0].nodes;
    for (id, operator) in &tests {
        shared.push(with(node(id, "compare", json!({ "a": wire("s2"), "b": wire("s5") })), "operator", *operator));
    }
    shared.extend([
        node("positive", "exp", json!({ "value": wire("s4") })),
        node("tenfold", "multiply", json!({ "a": wire("s1"), "b": 10 })),
        node("rising", "compare", json!({ "a": wire("s0"), "b": 0 })),
        node("and", "and", json!({ "a": wire("test <"), "b": wire("rising") })),
        node("or", "or", json!({ "a": wire("test <"), "b": wire("rising") })),
        node("not", "not", json!({ "value": wire("rising") })),
    ]);
    cases
}

/// Each noise and landform, with every input that can vary doing so.
pub fn noise_cases() -> Vec<Case> {
    let single = json!({ "frequency": 1.3, "amplitude": 2, "seed": 7 });
    let fractal = json!({
        "octaves": 3, "frequency": 0.9, "scale": [1.0, 1.5, 0.8], "lacunarity": 1.9, "H": 0.8, "amplitude": 2, "seed": -3,
    });
    let uses = [
        ("gradientNoise", single.clone()),
        ("simplexNoise", single.clone()),
        ("cellularNoise", with(single.clone(), "edges", 0.4)),
        ("dunes", with(with(single, "direction", 0.6), "wander", 0.8)),
        ("fbm", fractal.clone()),
        ("ridged", fractal.clone()),
        ("billow", fractal.clone()),
        ("erodedFbm", with(fractal.clone(), "erosion", 0.7)),
        ("craters", fractal.clone()),
        ("domainWarp", fractal),
        ("islandFalloff", json!({ "center": [0.2, 0.1, -0.3], "radius": 1.6, "softness": 0.8 })),
        ("terraces", json!({ "value": 0.4, "step": 0.3, "flatness": 0.4 })),
    ];
    let varied = |(kind, mut inputs): (&str, Value)| {
        let mut nodes = Vec::new();
        for (at, (port, input)) in inputs.as_object_mut().unwrap().iter_mut().enumerate() {
            if !matches!(port.as_str(), "octaves" | "seed") {
                let (id, source) =
                    (format!("{kind} {port}"), if input.is_array() { "v1".into() } else { format!("s{at}") });
                let amount = if port == "value" { 0.9 } else { 0.1 };
                nodes.push(node(&id, "mix", json!({ "a": input.take(), "b": wire(&source), "amount": amount })));
                *input = wire(&id);
            }
        }
        nodes.push(node(kind, kind, if kind == "terraces" { inputs } else { with(inputs, "position", wire("p")) }));
        case(kind.into(), nodes, if kind == "domainWarp" { 3 } else { 1 })
    };
    let mut cases: Vec<Case> = uses.into_iter().map(varied).collect();
    let noise =
        node("sloping", "gradientNoise", json!({ "position": wire("p"), "frequency": 0.2, "amplitude": wire("s0") }));
    let gradient = node("gradient", "constant", json!({ "value": { "from": "sloping", "port": "gradient" } }));
    cases.push(case("gradient".into(), vec![noise, gradient], 3));
    cases
}

/// One graph whose height is that of the case that its parameter `pick` counts to.
pub fn picking(cases: &[Case], pick: usize) -> Value {
    let mut nodes = sources();
    nodes.push(with(node("pick", "parameter", json!({})), "parameter", "pick"));
    let mut chosen = json!(0);
    for (index, case) in cases.iter().enumerate() {
        let (test, choice) = (format!("is {index}"), format!("choice {index}"));
        nodes.extend(case.nodes.iter().cloned());
        nodes.push(with(node(&test, "compare", json!({ "a": wire("pick"), "b": index })), "operator", "=="));
        nodes.push(node(&choice, "select", json!({ "condition": wire(&test), "a": wire(&case.id), "b": chosen })));
        chosen = wire(&choice);
    }
    nodes.push(node("out", "output", json!({ "height": chosen })));
    json!({ "parameters": [{ "name": "pick", "type": "i32", "value": pick }], "nodes": nodes })
}
