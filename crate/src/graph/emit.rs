//! Writes the steps that reach an output as one WGSL function. Beside each value that varies goes `name_d`, its
//! derivative: a gradient for a scalar, and a matrix with a gradient in each column for a vector.

use super::Comparison;
use super::formula::{Marks, Term};
use super::kind::Rule;
use super::library::library_for;
use super::names::Names;
use super::plan::Plan;
use super::settings::Settings;
use super::step::{Arg, Source, Step};
use super::types::Type;
use super::{Program, ResultArray, Role};

struct Writer {
    role: Role,
    body: String,
    /// The role's `return`, which comes last.
    ending: String,
    names: Names,
    settings: Settings,
    arrays: Vec<ResultArray>,
    /// The outputs of each step so far.
    outputs: Vec<Vec<Term>>,
}

pub fn program(plan: &Plan) -> Program {
    let (role, is_kernel) = (plan.role, plan.role == Role::Kernel);
    let settings = if is_kernel { Settings::with_threads() } else { Settings::default() };
    let (body, ending) = Default::default();
    let mut writer = Writer { role, body, ending, names: Names::default(), settings, arrays: vec![], outputs: vec![] };
    for (index, step) in plan.steps.iter().enumerate() {
        let outputs = if plan.is_used[index] { writer.write_step(step, plan.derived[index]) } else { Vec::new() };
        writer.outputs.push(outputs);
    }
    let Writer { body, ending, settings, arrays, .. } = writer;
    let opening = match role {
        Role::Terrain => {
            "// The height, then its gradient. A name that ends in _d is a derivative by x, y and z.\n\
             fn terrain_at(position: vec3f) -> vec4f {\n"
        }
        Role::Waves => {
            "// The displacement, then its derivatives. A name that ends in _d is a derivative by x, time and z.\n\
             fn waves_at(position: vec3f, time: f32) -> mat4x3f {\n"
        }
        Role::Kernel => {
            "@compute @workgroup_size(64)\nfn run_graph(@builtin(global_invocation_id) invocation: vec3u) {\n    \
             let thread = settings.first_thread + i32(invocation.x);\n    if thread >= settings.threads {\n        return;\n    }\n"
        }
    };
    let function = format!("{opening}{body}{ending}}}\n");
    let library = library_for(&function);
    let mut wgsl = settings.declaration();
    wgsl += &format!("\n@group({}) @binding(0) var<storage> settings: Settings;\n", if is_kernel { 0 } else { 2 });
    if is_kernel {
        wgsl += "@group(0) @binding(1) var<storage, read_write> results: array<f32>;\n";
    }
    if !is_kernel || library.contains("finest_wavelength") {
        wgsl += "// Noise shorter than this is left out; 0 keeps it all.\nvar<private> finest_wavelength: f32;\n";
    }
    wgsl += &format!("\n{function}\n{}\n", library.trim_end());
    let (used, contents) = (plan.used_ids(None), settings.contents());
    Program { wgsl, settings: contents, used, function, members: settings.members, arrays, work: plan.work }
}

impl Writer {
    fn line(&mut self, statement: &str) {
        self.body += &format!("    {statement}\n");
    }

    fn declare(&mut self, name: &str, code: &str) {
        self.line(&format!("let {name} = {code};"));
    }

    /// Declares the sum of `terms` as the derivative of `name`, if there are any.
    fn declare_derivative(&mut self, name: &str, terms: &[String]) -> Option<String> {
        let (name, mut sum) = (format!("{name}_d"), terms.first()?.clone());
        for term in &terms[1..] {
            sum += &term.strip_suffix(" * -1.0").map_or_else(|| format!(" + {term}"), |term| format!(" - {term}"));
        }
        self.declare(&name, &sum);
        Some(name)
    }

    fn read(&mut self, step: &Step, arg: &Arg) -> Term {
        let numbers = match arg.source {
            Source::Port(source, port) => return self.outputs[source][port].converted(arg.wanted),
            Source::Numbers(numbers) | Source::List(numbers) => numbers,
        };
        // Every use of a subgraph shares the numbers inside it.
        let site = step.site;
        let owner = Step::new(site, &site.subgraph.map(|name| format!("{name}_")).unwrap_or_default(), step.rule).label;
        let own_key = format!("{:p}{}", site.node, arg.name);
        let (key, label) = match step.rule {
            Rule::Parameter | Rule::Parameters => (format!("parameter {}", arg.name), arg.name.into()),
            Rule::Alias => (own_key, owner),
            _ => (own_key, format!("{owner}_{}", arg.name)),
        };
        let name = &self.settings.member(key, &label, arg.wanted, numbers).name;
        let code = if arg.wanted == Type::Bool { format!("bool(settings.{name})") } else { format!("settings.{name}") };
        Term::fixed(code, arg.wanted)
    }

    fn write_step(&mut self, step: &Step, derived: [bool; 2]) -> Vec<Term> {
        let mut inputs: Vec<Term> = step.args.iter().map(|arg| self.read(step, arg)).collect();
        if step.is_sink() {
            self.write_sink(step, &inputs);
            return Vec::new();
        }
        if derived == [false; 2] {
            inputs.iter_mut().for_each(|input| input.derivative = None);
        }
        let (node, r#type) = (step.site.node, step.output.unwrap_or(Type::F32));
        let template = match step.rule {
            Rule::Field(function) => return self.write_field(step, function, &inputs, derived),
            Rule::Warp => return vec![self.write_warp(step, inputs)],
            Rule::Each(template) | Rule::Formula(_, template) => template.into(),
            Rule::Swizzle => swizzle_template(&node.mask),
            Rule::Item => format!("node_item($a, $b, {}u).{}", r#type.width(), &"xyzw"[..r#type.width()]),
            rule => {
                if let Rule::Given(_, code, _) = rule {
                    inputs.push(self.given(code, r#type, derived[0]));
                }
                // What only hands a value on needs no variable, unless the user has named it.
                let has_one_value = matches!(rule, Rule::Given(..) | Rule::Alias | Rule::Parameter);
                let is_result = rule == Rule::Subgraph && step.port.is_some();
                if node.name.is_empty() || node.name == inputs[0].code || !(has_one_value || is_result) {
                    return inputs;
                }
                "$a;$A".into()
            }
        };
        vec![self.write_formula(step, &template, &inputs, r#type)]
    }

    fn given(&mut self, code: &str, r#type: Type, is_derived: bool) -> Term {
        let seed = match (r#type, self.role) {
            (Type::Vec3, Role::Terrain) => "mat3x3f(1, 0, 0, 0, 1, 0, 0, 0, 1)",
            (Type::Vec3, _) => "mat3x3f(1, 0, 0, 0, 0, 0, 0, 0, 1)",
            _ => "vec3f(0, 1, 0)",
        };
        let derivative = (is_derived && r#type.is_float()).then(|| format!("{code}_d"));
        if let Some(name) = derivative.as_ref().filter(|name| !self.body.contains(&format!("let {name} ="))) {
            self.declare(name, seed);
        }
        Term { code: code.into(), derivative, r#type }
    }

    fn write_formula(&mut self, step: &Step, template: &str, inputs: &[Term], r#type: Type) -> Term {
        let name = self.names.claim(&step.label);
        let width = inputs.iter().filter(|input| input.r#type.is_float()).map(|input| input.r#type.width()).max();
        let operator = Comparison::NAMES[step.site.node.operator as usize];
        let spread = Type::floats(width.unwrap_or(1));
        let mut marks = Marks { inputs, spread, temporary: "", result: &name, operator };
        let (mut template, mut temporary) = (template, String::new());
        if let Some((first, rest)) = template.split_once('|').filter(|_| r#type != Type::Bool) {
            temporary += &self.names.claim(&format!("{name}_t"));
            self.declare(&temporary, &marks.fill(first));
            (template, marks.temporary) = (rest, &temporary);
        }
        let mut parts = template.split(';');
        let value = parts.next().unwrap_or_default();
        // An operator spreads a scalar by itself.
        let is_operator = matches!(value, "$a + $b" | "$a - $b" | "$a * $b" | "$a / $b");
        self.declare(&name, &Marks { spread: if is_operator { Type::F32 } else { spread }, ..marks }.fill(value));
        let terms: Vec<String> = match step.rule {
            Rule::Each(_) => parts.zip(inputs).filter_map(|(partial, input)| marks.chained(input, partial)).collect(),
            _ => parts.filter_map(|term| marks.term(term)).collect(),
        };
        Term { derivative: self.declare_derivative(&name, &terms), code: name, r#type }
    }

    fn write_field(&mut self, step: &Step, function: &str, inputs: &[Term], derived: [bool; 2]) -> Vec<Term> {
        let name = self.names.claim(&step.label);
        self.declare(&name, &call(function, inputs, ""));
        let terms = if derived[0] { field_terms(step, &name, inputs) } else { Vec::new() };
        let derivative = self.declare_derivative(&name, &terms);
        let mut gradient = Term::fixed(format!("{name}.gradient"), Type::Vec3);
        if derived[1] && inputs.iter().any(|input| input.derivative.is_some()) {
            // The library has no second derivatives, so these are central differences of its exact gradient.
            let bend = self.names.claim(&format!("{name}_bend"));
            let [ahead, behind] = ["+", "-"].map(|sign| call(function, inputs, sign));
            self.line(&format!(
                "var {bend} = mat3x3f();\n    for (var axis = 0; axis < 3; axis++) {{\n        \
                 let nudge = node_nudge(position);\n        \
                 {bend}[axis] = ({ahead}.gradient\n            - {behind}.gradient) / (2.0 * nudge);\n    }}"
            ));
            gradient.derivative = Some(format!("transpose({bend})"));
        }
        vec![Term { code: format!("{name}.value"), derivative, r#type: Type::F32 }, gradient]
    }

    fn write_warp(&mut self, step: &Step, mut inputs: Vec<Term>) -> Term {
        let (name, last) = (self.names.claim(&step.label), inputs.len() - 1);
        let seed = inputs[last].code.clone();
        let (mut values, mut gradients) = (Vec::new(), Vec::new());
        for (offset, axis) in ["x", "y", "z"].iter().enumerate() {
            let push = self.names.claim(&format!("{name}_{axis}"));
            inputs[last].code = format!("{seed} + {}", 1000 * (offset + 1));
            self.declare(&push, &call("node_fbm", &inputs, ""));
            values.push(format!("{push}.value"));
            gradients.push(field_terms(step, &push, &inputs).join(" + "));
        }
        self.declare(&name, &format!("{} + vec3f({})", inputs[0].code, values.join(", ")));
        let mut terms: Vec<String> = inputs[0].derivative.iter().cloned().collect();
        if !gradients[0].is_empty() {
            terms.push(format!("mat3x3f({})", gradients.join(", ")));
        }
        Term { derivative: self.declare_derivative(&name, &terms), code: name, r#type: Type::Vec3 }
    }

    fn write_sink(&mut self, step: &Step, inputs: &[Term]) {
        let terms =
            step.args.iter().zip(inputs).map(|(arg, input)| (arg.name, &input.code, input.derivative_or_zero()));
        let results: Vec<String> = match self.role {
            Role::Kernel => return self.write_arrays(step, inputs),
            Role::Terrain => {
                terms.map(|(_, code, gradient)| format!("node_finite(vec4f({code}, {gradient}))")).collect()
            }
            Role::Waves => terms.map(|(name, code, derivative)| format!("node_{name}({code}, {derivative})")).collect(),
        };
        self.ending = format!("    return {};\n", results.join(" + "));
    }

    fn write_arrays(&mut self, step: &Step, inputs: &[Term]) {
        let (index, values) =
            if step.rule == Rule::Assign { (&*inputs[0].code, &inputs[1..]) } else { ("thread", inputs) };
        for ((name, _), value) in step.written_arrays().zip(values) {
            let span = self.settings.member(format!("array {name}"), name, Type::F32Array, &[]).clone();
            let width = value.r#type.width();
            if self.arrays.iter().all(|array| array.name != name) {
                let length = step.site.node.length;
                self.arrays.push(ResultArray { name: name.into(), width: width as u32, length, span_word: span.word });
            }
            self.line(&format!("node_assign{width}(settings.{}, {index}, {});", span.name, value.code));
        }
    }
}

fn swizzle_template(mask: &str) -> String {
    let columns: Vec<String> =
        mask.chars().filter_map(|letter| "xyzw".find(letter)).map(|at| format!("$A[{at}]")).collect();
    match &columns[..] {
        [only] => format!("$a.{mask};{only}"),
        _ => format!("$a.{mask};mat{}x3f({})", columns.len(), columns.join(", ")),
    }
}

/// With a `sign`, the inputs that vary are moved a `nudge` along `axis`.
fn call(function: &str, inputs: &[Term], sign: &str) -> String {
    let argument = |Term { code, derivative, r#type }: &Term| match derivative {
        Some(gradient) if !sign.is_empty() && *r#type == Type::F32 => format!("{code} {sign} nudge * {gradient}[axis]"),
        Some(columns) if !sign.is_empty() => format!("{code} {sign} nudge * transpose({columns})[axis]"),
        _ => code.clone(),
    };
    let arguments: Vec<String> = inputs.iter().map(argument).collect();
    let lines: Vec<String> = arguments.chunks(4).map(|line| line.join(", ")).collect();
    format!("{function}({})", lines.join(",\n        "))
}

/// The chain rule over the partials in a `NodeField`.
fn field_terms(step: &Step, field: &str, inputs: &[Term]) -> Vec<String> {
    let term = |(arg, input): (&Arg, &Term)| {
        let partial = if arg.name == "position" { "gradient".into() } else { format!("by_{}", arg.name) };
        Some(format!("{} * {field}.{partial}", input.derivative.as_ref()?))
    };
    step.args.iter().zip(inputs).filter_map(term).collect()
}
