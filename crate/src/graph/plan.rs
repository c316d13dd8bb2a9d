//! Finds the steps that reach an output, and holds the graph to its role.

use super::Graph;
use super::Role;
use super::expand::Expansion;
use super::kind::Rule;
use super::problem::Problem;
use super::step::{Source, Step};
use super::types::Type;
use super::work::work_of;
use crate::parameter::{Code, OceanError};

/// Bounds the work of checking subgraphs that nothing uses.
const MAX_SPARE_STEPS: usize = 100_000;
const MAX_ARRAYS: usize = 256;
/// Each takes a member of the settings, and Chromium allows a struct 16,383.
const MAX_LITERALS: usize = 16_000;

pub struct Plan<'a> {
    pub role: Role,
    pub steps: Vec<Step<'a>>,
    pub is_used: Vec<bool>,
    /// For each step, whether a derivative is wanted of its first and of its second output.
    pub derived: Vec<[bool; 2]>,
    pub work: f64,
    /// Of subgraphs that nothing uses.
    pub spare_steps: Vec<Step<'a>>,
    pub problems: Vec<Problem<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(graph: &'a Graph, role: Role) -> Self {
        let Expansion { mut steps, mut problems, mut entered, .. } = Expansion::new(graph, None);
        let over_limit = |cause| Problem { code: Code::Limit, ..Problem::blocking(None, cause) };
        let mut spare_steps = Vec::new();
        for (index, (name, _)) in graph.subgraphs.0.iter().enumerate() {
            if spare_steps.len() > MAX_SPARE_STEPS {
                problems
                    .push(over_limit(format!("has more than {MAX_SPARE_STEPS} nodes and ports in unused subgraphs")));
                break;
            }
            if !entered.contains(&name.as_str()) {
                let mut spare = Expansion::new(graph, Some(index));
                problems.append(&mut spare.problems);
                entered.append(&mut spare.entered);
                spare_steps.append(&mut spare.steps);
            }
        }
        hold_to_role(&mut steps, role);
        let mut is_used: Vec<bool> = steps.iter().map(Step::is_sink).collect();
        if !is_used.contains(&true) {
            problems.push(Problem::blocking(None, "has no output node".into()));
        }
        let (derived, mut literals, mut work) = (derived_ports(&steps, role), 0, 0.0);
        for (index, step) in steps.iter().enumerate().rev() {
            work += if is_used[index] { work_of(step, &steps, derived[index]) } else { 0.0 };
            for arg in if is_used[index] { &step.args[..] } else { &[] } {
                match arg.source {
                    Source::Port(source, _) => is_used[source] = true,
                    _ => literals += 1,
                }
            }
        }
        if literals > MAX_LITERALS {
            problems.push(over_limit(format!("has more than {MAX_LITERALS} inputs that are not wired")));
        }
        for (index, step) in steps.iter().chain(&spare_steps).enumerate() {
            if let Some(fault) = &step.fault {
                let blocks = is_used.get(index) == Some(&true);
                problems.push(Problem { blocks, ..Problem::blocking(Some(step.site), fault.clone()) });
            }
        }
        if work > role.most_work() {
            let share = (100.0 * work / role.most_work()).ceil() as u32;
            let cause =
                format!("takes {share}% of the work that a GPU can be given for it; use less noise or fewer octaves");
            problems.push(over_limit(cause));
        }
        Self { role, steps, is_used, derived, work, spare_steps, problems }
    }

    pub fn verdict(&self, pointer: &str) -> Result<(), OceanError> {
        self.problems.iter().find(|problem| problem.blocks).map_or(Ok(()), |problem| Err(problem.error(pointer)))
    }

    pub fn used_steps(&self) -> impl Iterator<Item = &Step<'a>> {
        self.steps.iter().zip(&self.is_used).filter(|(_, is_used)| **is_used).map(|(step, _)| step)
    }

    /// Ids of the nodes that reach an output, in the graph itself or in one subgraph, as they are listed there.
    pub fn used_ids(&self, subgraph: Option<&str>) -> Vec<String> {
        let mut ids = Vec::new();
        for site in self.used_steps().map(|step| step.site).filter(|site| site.subgraph == subgraph) {
            ids.resize(ids.len().max(site.index + 1), String::new());
            ids[site.index].clone_from(&site.node.id);
        }
        ids.retain(|id| !id.is_empty());
        ids
    }
}

fn derived_ports(steps: &[Step], role: Role) -> Vec<[bool; 2]> {
    let mut derived = vec![[false; 2]; steps.len()];
    for (index, step) in steps.iter().enumerate().rev() {
        let is_level = matches!(step.rule, Rule::Each(template) if !template.contains(';'));
        if (step.is_sink() && role != Role::Kernel) || (derived[index] != [false; 2] && !is_level) {
            for arg in &step.args {
                if let (Source::Port(source, port), true) = (arg.source, arg.wanted.is_float()) {
                    derived[source][port] = true;
                }
            }
        }
    }
    derived
}

fn hold_to_role(steps: &mut [Step], role: Role) {
    let mut has_output = false;
    let mut arrays = Vec::new();
    for step in steps.iter_mut().filter(|step| step.fault.is_none()) {
        let misplaced = || format!("has no meaning in a graph for {}", ["terrain", "waves", "a kernel"][role as usize]);
        step.fault = match step.rule {
            Rule::Given(_, _, roles) if roles >> role as u8 & 1 == 0 => Some(misplaced()),
            _ if !step.is_sink() => None,
            _ if role == Role::Kernel => hold_arrays(step, &mut arrays).err(),
            Rule::Assign => Some(misplaced()),
            _ if std::mem::replace(&mut has_output, true) => Some("is a second output; keep one".into()),
            _ => hold_surface(step, role).err(),
        };
    }
}

fn hold_surface(output: &mut Step, role: Role) -> Result<(), String> {
    let wanted = if role == Role::Terrain { "\"height\"" } else { "\"displacement\" or \"height\"" };
    for arg in &mut output.args {
        let only = match arg.name {
            "height" => Type::F32,
            "displacement" if role == Role::Waves => Type::Vec3,
            name => return Err(format!("has the input \"{name}\", where it needs {wanted}")),
        };
        arg.fault = arg.settle(only).err();
        arg.fault().map_or(Ok(()), Err)?;
    }
    if output.args.is_empty() { Err(format!("is missing its input {wanted}")) } else { Ok(()) }
}

/// Nodes that write to the same array must agree about it.
fn hold_arrays<'a>(sink: &Step<'a>, arrays: &mut Vec<(&'a str, Type, Option<u32>)>) -> Result<(), String> {
    if sink.args.is_empty() {
        return Err("has no inputs".into());
    }
    for (name, arg) in sink.written_arrays().filter(|(_, arg)| arg.given.is_some()) {
        let array = (name, arg.wanted, sink.site.node.length);
        match arrays.iter().find(|(known, ..)| *known == name) {
            _ if name.is_empty() => return Err("needs the name of an array".into()),
            Some(known) if *known != array => {
                return Err(format!("gives the array \"{name}\" another type or length than it has"));
            }
            Some(_) => {}
            None if arrays.len() == MAX_ARRAYS => return Err(format!("writes more than {MAX_ARRAYS} arrays")),
            None => arrays.push(array),
        }
    }
    Ok(())
}
