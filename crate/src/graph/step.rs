//! One use of one node, and the types of what it reads and gives.

use super::Literal;
use super::kind::{Accepts, Port, Rule};
use super::problem::Site;
use super::types::Type;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// A step, and one of its outputs.
    Port(usize, usize),
    /// One number stands for every component, and none for zero.
    Numbers(&'a [f64]),
    List(&'a [f64]),
}

/// What one input of a step reads.
#[derive(Clone)]
pub struct Arg<'a> {
    pub name: &'a str,
    pub source: Source<'a>,
    /// `None` where a fault, here or upstream, hides it.
    pub given: Option<Type>,
    pub wanted: Type,
    pub fault: Option<String>,
}

impl<'a> Arg<'a> {
    pub fn port(name: &'a str, step: usize, port: usize, given: Option<Type>) -> Self {
        Self { name, source: Source::Port(step, port), given, wanted: given.unwrap_or(Type::F32), fault: None }
    }

    pub fn numbers(name: &'a str, numbers: &'a [f64], given: Type) -> Self {
        Self { source: Source::Numbers(numbers), ..Self::port(name, 0, 0, Some(given)) }
    }

    pub fn literal(name: &'a str, literal: &'a Literal) -> Self {
        match literal {
            Literal::Number(number) => Self::numbers(name, std::slice::from_ref(number), Type::F32),
            Literal::Flag(flag) => Self::numbers(name, if *flag { &[1.0] } else { &[] }, Type::Bool),
            Literal::List(list) => {
                let given = if (2..=4).contains(&list.len()) { Type::floats(list.len()) } else { Type::F32Array };
                Self { source: Source::List(list), ..Self::numbers(name, &[], given) }
            }
        }
    }

    pub fn unknown(name: &'a str) -> Self {
        Self { given: None, ..Self::numbers(name, &[], Type::F32) }
    }

    pub fn faulty(name: &'a str, fault: String) -> Self {
        Self { fault: Some(fault), ..Self::unknown(name) }
    }

    /// Its fault, said of its node.
    pub fn fault(&self) -> Option<String> {
        self.fault.as_ref().map(|fault| format!("has an input \"{}\" that {fault}", self.name))
    }

    /// Has it read as `wanted`, if it can be.
    pub fn settle(&mut self, wanted: Type) -> Result<(), String> {
        self.wanted = wanted;
        match (self.source, self.given) {
            (Source::List(list), _) if wanted.is_array() => match list.len() % wanted.width() {
                0 => Ok(()),
                _ => Err(format!("must have {} numbers for each item", wanted.width())),
            },
            (Source::Numbers(&[number]), _) if wanted == Type::I32 && f64::from(number as i32) != number => {
                Err("must be a whole number that fits an i32".into())
            }
            (_, Some(given)) if !given.converts_to(wanted) => Err(mismatch(wanted.name(), given)),
            _ => Ok(()),
        }
    }
}

fn mismatch(wanted: &str, given: Type) -> String {
    format!("must be {wanted}, not {}", given.name())
}

pub struct Step<'a> {
    pub site: Site<'a>,
    pub rule: Rule,
    /// What its variable is named after.
    pub label: String,
    pub args: Vec<Arg<'a>>,
    /// The type of its first output; `None` where a fault hides it.
    pub output: Option<Type>,
    /// The output of its node that it relays, where a node takes a step for each.
    pub port: Option<&'a str>,
    pub fault: Option<String>,
}

impl<'a> Step<'a> {
    pub fn new(site: Site<'a>, prefix: &str, rule: Rule) -> Self {
        let name = if site.node.name.is_empty() { &site.node.id } else { &site.node.name };
        let label = prefix.chars().chain(name.chars()).take(80).collect();
        Self { site, rule, label, args: Vec::new(), output: None, port: None, fault: None }
    }

    pub fn type_of(&self, port: usize) -> Option<Type> {
        if port == 0 { self.output } else { Some(Type::Vec3) }
    }

    /// Whether it is a result of the whole graph.
    pub fn is_sink(&self) -> bool {
        self.rule == Rule::Assign || (self.rule == Rule::Output && self.site.subgraph.is_none())
    }

    /// The arrays that a kernel's sink writes to, each with its value.
    pub fn written_arrays(&self) -> impl Iterator<Item = (&'a str, &Arg<'a>)> {
        let (is_assignment, array) = (self.rule == Rule::Assign, self.site.node.array.as_str());
        self.args.iter().skip(is_assignment.into()).map(move |arg| (if is_assignment { array } else { arg.name }, arg))
    }

    /// Holds its arguments to `ports`, and works out its output.
    pub fn settle(&mut self, ports: &[Port]) {
        let is_shared = |port: &Port| matches!(port.accepts, Accepts::Number | Accepts::Vector);
        let shared = || self.args.iter().zip(ports).filter(|(_, port)| is_shared(port)).map(|(arg, _)| arg.given);
        let width = shared().flatten().filter(|given| given.is_number()).map(Type::width).max().unwrap_or(1);
        let is_known = shared().all(|given| given.is_some());
        for (index, arg) in self.args.iter_mut().enumerate() {
            let Some(given) = arg.given else { continue };
            let outcome = match ports.get(index).map(|port| port.accepts) {
                Some(Accepts::Only(only)) => arg.settle(only),
                Some(Accepts::Array) if given.is_array() => Ok(()),
                Some(Accepts::Array) => arg.settle(Type::F32Array).map_err(|_| mismatch("an array", given)),
                _ if !given.is_number() => Err(mismatch("a number or a vector", given)),
                Some(Accepts::Vector) if width == 1 && is_known => Err(mismatch("a vector", given)),
                Some(_) if given.width() > 1 => arg.settle(Type::floats(width)),
                _ => arg.settle(Type::floats(given.width())),
            };
            arg.fault = outcome.err();
        }
        self.fault = self.args.iter().find_map(Arg::fault);
        let is_sound = self.fault.is_none() && self.args.iter().all(|arg| arg.given.is_some());
        self.output = match self.rule {
            Rule::Given(only, ..) | Rule::Formula(Some(only), _) => Some(only),
            Rule::Field(_) => Some(Type::F32),
            Rule::Warp => Some(Type::Vec3),
            _ if !is_sound => None,
            Rule::Swizzle => self.settle_mask(width),
            Rule::Item => Some(Type::floats(self.args[0].wanted.width())),
            _ => Some(Type::floats(width)),
        };
    }

    fn settle_mask(&mut self, width: usize) -> Option<Type> {
        let (mask, letters) = (&self.site.node.mask, &"xyzw"[..width]);
        if (1..=4).contains(&mask.len()) && mask.chars().all(|letter| letters.contains(letter)) {
            return Some(Type::floats(mask.len()));
        }
        self.fault = Some(format!("needs a mask of one to four of the letters {letters}"));
        None
    }
}
