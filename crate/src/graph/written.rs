//! A node graph as it is written.

use crate::parameter::{
    ANY, Field, Named, Node, OceanError, Path, Put, Reflect, Rule, mismatch, packed, put_item, range, read_json,
};
use serde_json::Value;

pub use crate::parameter::limits::MAX_GRAPH_NODES;
/// Of one array that a graph writes, in items.
pub const MAX_ARRAY_LENGTH: u32 = 1 << 22;
const NODES: Rule = ANY.at_most(MAX_GRAPH_NODES);
const PARAMETERS: Rule = ANY.at_most(256);
/// Expansion repeats names and ports, so their sizes are limited too.
const NAME: Rule = Rule { max_bytes: 256, ..ANY };
const NAMED: Rule = NAME.at_most(256);
const NUMBER: Rule = range("", -1e18, 1e18);
const NUMBERS: Rule = NUMBER.at_most(MAX_ARRAY_LENGTH as usize);

choices! {
    /// What a port or a parameter holds.
    PortType {
        F32 = "f32", Vec2 = "vec2", Vec3 = "vec3", Vec4 = "vec4",
        F32Array = "f32[]", Vec2Array = "vec2[]", Vec3Array = "vec3[]", Vec4Array = "vec4[]",
        I32 = "i32", Bool = "bool",
    }

    /// How a `compare` node compares.
    Comparison { Less = "<", AtMost = "<=", Equal = "==", Unequal = "!=", AtLeast = ">=", Greater = ">" }
}

parameters! {
    /// Nodes and wires that compile to a shader.
    Graph {
        /// Named values, which `parameter` and `input` nodes give.
        parameters: Vec<GraphParameter> = Vec::new(), PARAMETERS;
        /// The nodes, in any order.
        nodes: Vec<GraphNode> = Vec::new(), NODES;
        /// Graphs that `subgraph` nodes use, here or in one another.
        subgraphs: Named<Subgraph> = Named(Vec::new()), NAMED;
    }

    /// A graph that is used as a node.
    Subgraph {
        /// Its inputs, with their defaults.
        parameters: Vec<GraphParameter> = Vec::new(), PARAMETERS;
        /// Its nodes. The inputs of its `output` node are its outputs.
        nodes: Vec<GraphNode> = Vec::new(), NODES;
    }

    /// A named value of a graph.
    GraphParameter {
        /// Its name.
        name: String = String::new(), NAME;
        /// Its type.
        r#type: PortType = PortType::F32;
        /// Its value; an array's numbers are one flat list. Unset, it is zero, false or empty.
        value: Option<Literal> = None;
        /// Ends of its slider in the editor.
        slider: Option<[f64; 2]> = None, NUMBER;
    }

    /// One node of a graph.
    GraphNode {
        /// What wires call it.
        id: String = String::new(), NAME;
        /// One of the types in the node reference.
        r#type: String = String::new(), NAME;
        /// Its variable's name in the WGSL. Unset, that follows the id.
        name: String = String::new(), NAME;
        /// A literal or a wire for each input.
        inputs: Named<NodeInput> = Named(Vec::new()), NAMED;
        /// Which parameter a `parameter` node gives.
        parameter: String = String::new(), NAME;
        /// Which subgraph a `subgraph` node uses.
        subgraph: String = String::new(), NAME;
        /// The components that a `swizzle` node picks, such as `xz`.
        mask: String = "x".into(), NAME;
        /// The test of a `compare` node.
        operator: Comparison = Comparison::Less;
        /// The array that an `arrayAssign` node writes to.
        array: String = String::new(), NAME;
        /// Items in that array. Unset, there is one for each thread.
        length: Option<u32> = None, Rule { is_limit: true, ..range("", 0.0, MAX_ARRAY_LENGTH as f64) };
        /// Where the editor shows it.
        at: Option<[f64; 2]> = None, range("", -1e9, 1e9);
    }

    /// A connection from another node.
    Wire {
        /// That node's id.
        from: String = String::new(), NAME;
        /// Which of its outputs. Unset, the first.
        port: Option<String> = None, NAME;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Number(f64),
    Flag(bool),
    List(Vec<f64>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum NodeInput {
    Literal(Literal),
    Wire(Wire),
}

impl Graph {
    /// Reads a graph that stands alone, without checking its wiring.
    pub fn parse(text: &str) -> Result<Self, OceanError> {
        Self::read(&read_json(text)?, &ANY, &Path::Root)
    }

    /// A height of zero everywhere.
    pub fn level() -> Self {
        let inputs = Named(vec![("height".into(), NodeInput::Literal(Literal::Number(0.0)))]);
        let output = GraphNode { id: "out".into(), r#type: "output".into(), inputs, ..GraphNode::default() };
        Self { nodes: vec![output], ..Self::default() }
    }
}

impl Field for Literal {
    fn read(value: &Value, _: &Rule, path: &Path) -> Result<Self, OceanError> {
        match value {
            Value::Number(_) => f64::read(value, &NUMBER, path).map(Self::Number),
            Value::Bool(flag) => Ok(Self::Flag(*flag)),
            _ if value.is_array() || packed::items(value).is_some() => Vec::read(value, &NUMBERS, path).map(Self::List),
            _ => Err(mismatch("a number, a list of numbers, true or false", value, path)),
        }
    }

    fn put(&mut self, keys: &[String], _: &'static Rule, value: f64) -> Put {
        match self {
            Self::Number(number) => number.put(keys, &NUMBER, value),
            Self::List(numbers) => put_item(numbers, keys, &NUMBER, value),
            Self::Flag(_) => None,
        }
    }
}

impl Field for NodeInput {
    fn read(value: &Value, _: &Rule, path: &Path) -> Result<Self, OceanError> {
        match value {
            Value::Object(_) => Wire::read(value, &ANY, path).map(Self::Wire),
            _ => Literal::read(value, &ANY, path).map(Self::Literal),
        }
    }

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        if let Self::Literal(literal) = self { literal.put(keys, rule, value) } else { None }
    }
}

impl Reflect for Literal {
    fn node(&self) -> Node<'_> {
        match self {
            Self::Number(number) => number.node(),
            Self::Flag(flag) => flag.node(),
            Self::List(numbers) => numbers.node(),
        }
    }
}

impl Reflect for NodeInput {
    fn node(&self) -> Node<'_> {
        match self {
            Self::Literal(literal) => literal.node(),
            Self::Wire(wire) => wire.node(),
        }
    }
}

#[cfg(feature = "schema")]
mod described {
    use super::*;
    use crate::parameter::describe::{Defs, Describe};
    use serde_json::json;

    fn literals(defs: &mut Defs) -> Vec<Value> {
        vec![f64::describe(&NUMBER, defs), bool::describe(&ANY, defs), Vec::<f64>::describe(&NUMBERS, defs)]
    }

    impl Describe for Literal {
        fn describe(_: &Rule, defs: &mut Defs) -> Value {
            json!({ "anyOf": literals(defs) })
        }
    }

    impl Describe for NodeInput {
        fn describe(_: &Rule, defs: &mut Defs) -> Value {
            let forms = [literals(defs), vec![Wire::describe(&ANY, defs)]].concat();
            json!({ "anyOf": forms })
        }
    }
}
