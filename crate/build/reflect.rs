//! Asks naga what each entry point binds, writes and is specialised by.

use super::link::Shader;
use super::variants::JOINS_CODE;
use naga::{AddressSpace, Expression, Function, ImageClass, Module, Statement, TypeInner};
use std::collections::{BTreeMap, BTreeSet};

/// A variable's module and name.
pub type VariableName = (String, String);

pub struct Variable {
    pub group: u32,
    pub binding: u32,
    pub space: AddressSpace,
    pub kind: TypeInner,
    /// Of a buffer, unless it ends in an array of any length.
    pub bytes: Option<u32>,
    /// Whether any shader reads it through a sampler.
    pub is_sampled: bool,
}

pub struct Entry {
    pub module: String,
    pub name: String,
    pub workgroup: [u32; 3],
    /// A bit for each location that a fragment writes.
    pub outputs: u32,
    pub uses: Uses,
}

/// All that a function reaches.
#[derive(Clone, Default)]
pub struct Uses {
    pub variables: BTreeSet<VariableName>,
    pub features: u32,
}

#[derive(Default)]
pub struct Reflection {
    pub variables: BTreeMap<VariableName, Variable>,
    pub entries: Vec<Entry>,
}

fn each_statement(block: &[Statement], visit: &mut dyn FnMut(&Statement)) {
    for statement in block {
        visit(statement);
        let inner = match statement {
            Statement::Block(body) => vec![body],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            _ => Vec::new(),
        };
        inner.into_iter().for_each(|block| each_statement(block, visit));
    }
}

fn constant(module: &Module, expression: &Expression) -> u32 {
    match *expression {
        Expression::Literal(naga::Literal::U32(value)) => value,
        Expression::Constant(handle) => constant(module, &module.global_expressions[module.constants[handle].init]),
        _ => panic!("`has` takes only constants"),
    }
}

fn outputs_of(module: &Module, function: &Function) -> u32 {
    let bit = |binding: &Option<naga::Binding>| match binding {
        Some(naga::Binding::Location { location, .. }) => 1 << location,
        _ => 0,
    };
    function.result.as_ref().map_or(0, |result| match &module.types[result.ty].inner {
        TypeInner::Struct { members, .. } => members.iter().map(|member| bit(&member.binding)).sum(),
        _ => bit(&result.binding),
    })
}

impl Reflection {
    pub fn add(&mut self, shader: &Shader) {
        let text = shader.text();
        let module = naga::front::wgsl::parse_str(&text)
            .unwrap_or_else(|error| panic!("{}: {}", shader.module, error.emit_to_string(&text)));
        // naga lists each function after those that it calls.
        let mut reached = Vec::new();
        for (_, function) in module.functions.iter() {
            reached.push(self.uses_of(shader, &module, function, &reached));
        }
        for entry in &module.entry_points {
            let uses = self.uses_of(shader, &module, &entry.function, &reached);
            let mut places = BTreeMap::new();
            for name in &uses.variables {
                let Variable { group, binding, .. } = self.variables[name];
                if let Some(other) = places.insert((group, binding), name) {
                    panic!("{} uses both {other:?} and {name:?} at binding {binding} of group {group}", entry.name);
                }
            }
            self.entries.push(Entry {
                module: shader.module.clone(),
                name: entry.name.clone(),
                workgroup: entry.workgroup_size,
                outputs: if entry.stage == naga::ShaderStage::Fragment {
                    outputs_of(&module, &entry.function)
                } else {
                    0
                },
                uses,
            });
        }
    }

    fn uses_of(&mut self, shader: &Shader, module: &Module, function: &Function, reached: &[Uses]) -> Uses {
        let declared = |name: &Option<String>| {
            shader.declarations.iter().find(|item| Some(&item.name) == name.as_ref()).expect("naga keeps names")
        };
        let mut uses =
            Uses { features: u32::from(declared(&function.name).is_stand_in()) * JOINS_CODE, ..Uses::default() };
        let sampled = function.expressions.iter().filter_map(|(_, expression)| match expression {
            Expression::ImageSample { image, .. } => Some(*image),
            _ => None,
        });
        let mut sampled: Vec<_> = sampled.collect();
        each_statement(&function.body, &mut |statement| {
            let Statement::Call { function: called, arguments, .. } = statement else { return };
            uses.variables.extend(reached[called.index()].variables.iter().cloned());
            uses.features |= reached[called.index()].features;
            if module.functions[*called].name.as_deref() == Some("has") {
                uses.features |= constant(module, &function.expressions[arguments[0]]);
            }
            // A texture that is handed on may be sampled there.
            sampled.extend(arguments);
        });
        for (handle, expression) in function.expressions.iter() {
            let Expression::GlobalVariable(global) = expression else { continue };
            let global = &module.global_variables[*global];
            let Some(naga::ResourceBinding { group, binding }) = global.binding else { continue };
            let (item, kind) = (declared(&global.name), &module.types[global.ty].inner);
            let name = (item.module.clone(), item.name.clone());
            let variable = self.variables.entry(name.clone()).or_insert_with(|| Variable {
                group,
                binding,
                space: global.space,
                kind: kind.clone(),
                bytes: (global.space != AddressSpace::Handle && !kind.is_dynamically_sized(&module.types))
                    .then(|| kind.size(module.to_ctx())),
                is_sampled: false,
            });
            variable.is_sampled |=
                sampled.contains(&handle) && matches!(kind, TypeInner::Image { class: ImageClass::Sampled { .. }, .. });
            uses.variables.insert(name);
        }
        uses
    }
}
