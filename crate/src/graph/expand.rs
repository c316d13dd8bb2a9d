//! Flattens a graph and the subgraphs it uses into a list of typed steps. A fault does not stop it, so that an editor
//! learns all it can about a graph that is half built.

use super::catalogue::{KINDS, kind_named};
use super::kind::{Accepts, Kind, Port, Rule};
use super::order::order;
use super::problem::{Problem, Site, nearest};
use super::step::{Arg, Step};
use super::{Graph, GraphNode, GraphParameter, MAX_GRAPH_NODES, NodeInput};
use crate::parameter::Code;
use std::collections::HashMap;

const MAX_NESTING: usize = 32;
/// A node takes a step for each parameter that it gives or is given.
const MAX_STEPS: usize = 50_000;

/// One output of a node: its name, and the step and the port that give it. A broken node has one with no name, which
/// answers to any.
type Outlet<'a> = (Option<&'a str>, usize, usize);

pub struct Expansion<'a> {
    graph: &'a Graph,
    pub steps: Vec<Step<'a>>,
    /// Those that block wherever they are. The rest are on their steps.
    pub problems: Vec<Problem<'a>>,
    /// The subgraphs that have been entered, and those that are open now.
    pub entered: Vec<&'a str>,
    open: Vec<&'a str>,
    node_count: usize,
}

/// One use of a graph or a subgraph.
struct Scope<'a> {
    /// Begins the names of its variables.
    prefix: String,
    parameters: Vec<Arg<'a>>,
    index_of: HashMap<String, usize>,
    /// `None` for a node that has not been added, which only a loop can ask about.
    outlets: Vec<Option<Vec<Outlet<'a>>>>,
}

impl<'a> Expansion<'a> {
    /// Of the graph itself, or of one subgraph standing alone.
    pub fn new(graph: &'a Graph, subgraph: Option<usize>) -> Self {
        let mut expansion =
            Self { graph, steps: vec![], problems: vec![], entered: vec![], open: vec![], node_count: 0 };
        let (mut parameters, mut nodes) = (&graph.parameters, &graph.nodes);
        if let Some((name, subgraph)) = subgraph.map(|index| &graph.subgraphs.0[index]) {
            expansion.open.push(name);
            (parameters, nodes) = (&subgraph.parameters, &subgraph.nodes);
        }
        let mut args: Vec<Arg> = Vec::new();
        for parameter in parameters {
            let mut arg = default_of(parameter);
            let is_repeated = args.iter().any(|earlier| earlier.name == arg.name);
            let fault = if is_repeated { Some("is declared twice".into()) } else { arg.settle(parameter.r#type).err() };
            if let Some(fault) = fault {
                let place = expansion.open.last().map(|name| format!(" of subgraph \"{name}\"")).unwrap_or_default();
                expansion.block(None, format!("has a parameter \"{}\"{place} that {fault}", arg.name));
            }
            args.push(Arg { given: Some(parameter.r#type), ..arg });
        }
        expansion.add_scope(nodes, args, String::new());
        expansion
    }

    fn block(&mut self, site: Option<Site<'a>>, cause: String) {
        self.problems.push(Problem::blocking(site, cause));
    }

    /// Returns what its output node was given.
    fn add_scope(&mut self, nodes: &'a [GraphNode], parameters: Vec<Arg<'a>>, prefix: String) -> Vec<Outlet<'a>> {
        let subgraph = self.open.last().copied();
        let site = |index: usize| Site { subgraph, index, node: &nodes[index] };
        let mut scope = Scope { prefix, parameters, index_of: HashMap::new(), outlets: vec![None; nodes.len()] };
        self.node_count += nodes.len();
        for (index, node) in nodes.iter().enumerate() {
            if node.id.is_empty() || scope.index_of.insert(node.id.clone(), index).is_some() {
                self.block(Some(site(index)), "needs an id of its own".into());
            }
        }
        let order = order(nodes, &scope.index_of);
        if let Some(&first) = order.cycle.first() {
            let ids: String = order.cycle.iter().map(|&index| format!("{} -> ", nodes[index].id)).collect();
            for &index in &order.cycle {
                // A long loop is spelled out once.
                let ids = if index == first || ids.len() < 500 { &ids } else { "... -> " };
                self.block(Some(site(index)), format!("is in a loop: {ids}{}", nodes[first].id));
            }
        }
        let mut results = Vec::new();
        for index in order.sorted {
            if self.steps.len() > MAX_STEPS {
                let cause = format!("takes the graph past the limit of {MAX_STEPS} nodes and ports");
                self.problems.push(Problem { code: Code::Limit, ..Problem::blocking(Some(site(index)), cause) });
                break;
            }
            let mut outlets = self.add_node(site(index), &scope);
            if nodes[index].r#type == "output" {
                results.append(&mut outlets);
            }
            scope.outlets[index] = Some(outlets);
        }
        results
    }

    fn add_node(&mut self, site: Site<'a>, scope: &Scope<'a>) -> Vec<Outlet<'a>> {
        let node = site.node;
        let Some(kind) = kind_named(&node.r#type) else {
            let nearest = nearest(&node.r#type, &mut KINDS.iter().map(|kind| kind.name));
            self.block(Some(site), format!("has the unknown type \"{}\"{nearest}", node.r#type));
            return self.add_broken(site, scope, None);
        };
        if !matches!(kind.rule, Rule::Output | Rule::Subgraph) {
            self.check_input_names(site, &kind.inputs.iter().map(|port| port.name).collect::<Vec<_>>());
        }
        match kind.rule {
            Rule::Parameters => {
                scope.parameters.iter().map(|arg| self.add_relay(site, scope, arg.name, arg.clone())).collect()
            }
            Rule::Parameter => match scope.parameters.iter().find(|arg| arg.name == node.parameter) {
                Some(arg) => vec![self.add_relay(site, scope, "value", arg.clone())],
                None => {
                    let nearest = nearest(&node.parameter, &mut scope.parameters.iter().map(|arg| arg.name));
                    let cause = format!("names the unknown parameter \"{}\"{nearest}", node.parameter);
                    self.add_broken(site, scope, Some(cause))
                }
            },
            Rule::Subgraph => self.add_call(site, scope),
            Rule::Output if site.subgraph.is_some() => {
                let args = self.written_args(node, scope);
                args.into_iter().map(|arg| self.add_relay(site, scope, arg.name, arg)).collect()
            }
            _ => self.add_step(site, scope, kind),
        }
    }

    fn check_input_names(&mut self, site: Site<'a>, known: &[&str]) {
        if let Some((name, _)) = site.node.inputs.0.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            let nearest = nearest(name, &mut known.iter().copied());
            self.block(Some(site), format!("has no input \"{name}\"{nearest}"));
        }
    }

    fn add_step(&mut self, site: Site<'a>, scope: &Scope<'a>, kind: &'static Kind) -> Vec<Outlet<'a>> {
        let mut step = Step::new(site, &scope.prefix, kind.rule);
        let default = |port: &'static Port| match port.accepts {
            Accepts::Only(only) if !port.is_required => {
                Arg::numbers(port.name, std::slice::from_ref(&port.value), only)
            }
            _ => Arg::faulty(port.name, "is missing".into()),
        };
        let arg = |port: &'static Port| self.written_arg(site.node, scope, port.name).unwrap_or_else(|| default(port));
        let is_output = kind.rule == Rule::Output;
        step.args = if is_output { self.written_args(site.node, scope) } else { kind.inputs.iter().map(arg).collect() };
        step.settle(kind.inputs);
        self.steps.push(step);
        kind.outputs().iter().enumerate().map(|(port, name)| (Some(*name), self.steps.len() - 1, port)).collect()
    }

    /// A step that hands `arg` on as the output `name`.
    fn add_relay(&mut self, site: Site<'a>, scope: &Scope<'a>, name: &'a str, arg: Arg<'a>) -> Outlet<'a> {
        let rule = kind_named(&site.node.r#type).map_or(Rule::Alias, |kind| kind.rule);
        let mut step = Step::new(site, &scope.prefix, rule);
        step.fault = arg.fault();
        (step.port, step.output, step.args) = (Some(name), arg.given.map(|_| arg.wanted), vec![arg]);
        self.steps.push(step);
        (Some(name), self.steps.len() - 1, 0)
    }

    fn add_broken(&mut self, site: Site<'a>, scope: &Scope<'a>, fault: Option<String>) -> Vec<Outlet<'a>> {
        let args = self.written_args(site.node, scope);
        self.steps.push(Step { args, fault, ..Step::new(site, &scope.prefix, Rule::Alias) });
        vec![(None, self.steps.len() - 1, 0)]
    }

    fn add_call(&mut self, site: Site<'a>, scope: &Scope<'a>) -> Vec<Outlet<'a>> {
        let (node, subgraphs) = (site.node, &self.graph.subgraphs.0);
        let Some((name, subgraph)) = subgraphs.iter().find(|(name, _)| *name == node.subgraph) else {
            let nearest = nearest(&node.subgraph, &mut subgraphs.iter().map(|(name, _)| name.as_str()));
            return self.add_broken(
                site,
                scope,
                Some(format!("names the unknown subgraph \"{}\"{nearest}", node.subgraph)),
            );
        };
        if let Some(first) = self.open.iter().position(|open| open == name) {
            let names = self.open[first..].join(" -> ");
            self.block(Some(site), format!("is in a loop of subgraphs: {names} -> {name}"));
            return self.add_broken(site, scope, None);
        }
        if self.node_count + subgraph.nodes.len() > MAX_GRAPH_NODES || self.open.len() == MAX_NESTING {
            let cause = format!(
                "takes the graph past the limit of {MAX_GRAPH_NODES} nodes once subgraphs are expanded, or {MAX_NESTING} deep"
            );
            self.problems.push(Problem { code: Code::Limit, ..Problem::blocking(Some(site), cause) });
            return self.add_broken(site, scope, None);
        }
        self.check_input_names(site, &subgraph.parameters.iter().map(|given| given.name.as_str()).collect::<Vec<_>>());
        let mut parameters = Vec::new();
        for parameter in &subgraph.parameters {
            let mut arg = self.written_arg(node, scope, &parameter.name).unwrap_or_else(|| default_of(parameter));
            if let Err(fault) = arg.settle(parameter.r#type) {
                arg = Arg { fault: Some(fault), ..arg };
            }
            let (_, step, _) = self.add_relay(site, scope, &parameter.name, arg);
            self.steps[step].port = None;
            parameters.push(Arg::port(&parameter.name, step, 0, Some(parameter.r#type)));
        }
        self.entered.push(name);
        self.open.push(name);
        let prefix = Step::new(site, &scope.prefix, Rule::Subgraph).label + "_";
        let results = self.add_scope(&subgraph.nodes, parameters, prefix);
        self.open.pop();
        let relay = |(name, step, _): Outlet<'a>| {
            let name = name.unwrap_or_default();
            self.add_relay(site, scope, name, Arg::port(name, step, 0, self.steps[step].output))
        };
        results.into_iter().map(relay).collect()
    }

    fn written_args(&self, node: &'a GraphNode, scope: &Scope<'a>) -> Vec<Arg<'a>> {
        node.inputs.0.iter().map(|(name, input)| self.resolve(name, input, scope)).collect()
    }

    fn written_arg(&self, node: &'a GraphNode, scope: &Scope<'a>, name: &str) -> Option<Arg<'a>> {
        node.inputs.0.iter().find(|(key, _)| key == name).map(|(name, input)| self.resolve(name, input, scope))
    }

    fn resolve(&self, name: &'a str, input: &'a NodeInput, scope: &Scope<'a>) -> Arg<'a> {
        let wire = match input {
            NodeInput::Literal(literal) => return Arg::literal(name, literal),
            NodeInput::Wire(wire) => wire,
        };
        let Some(&source) = scope.index_of.get(&wire.from) else {
            return Arg::faulty(name, format!("comes from \"{}\", which is not the id of a node", wire.from));
        };
        let Some(outlets) = &scope.outlets[source] else { return Arg::unknown(name) };
        let port = wire.port.as_deref();
        match outlets.iter().find(|(given, ..)| given.is_none() || port.is_none() || *given == port) {
            Some(&(_, step, port)) => Arg::port(name, step, port, self.steps[step].type_of(port)),
            None => {
                let port = port.unwrap_or("value");
                Arg::faulty(name, format!("comes from \"{}\", which has no output \"{port}\"", wire.from))
            }
        }
    }
}

fn default_of(parameter: &GraphParameter) -> Arg<'_> {
    let unset = Arg::numbers(&parameter.name, &[], parameter.r#type);
    let arg = parameter.value.as_ref().map_or(unset, |literal| Arg::literal(&parameter.name, literal));
    Arg { wanted: parameter.r#type, ..arg }
}
