//! What is wrong with a graph, and where.

use super::GraphNode;
use crate::parameter::{Code, OceanError, Path, edits};

/// A node, in the graph itself or in one of its subgraphs.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub subgraph: Option<&'a str>,
    pub index: usize,
    pub node: &'a GraphNode,
}

#[derive(Clone)]
pub struct Problem<'a> {
    pub code: Code,
    /// `None` for the graph as a whole.
    pub site: Option<Site<'a>>,
    /// What follows the node's name in a sentence.
    pub cause: String,
    /// Whether it stops the graph from compiling. An unfinished node that reaches no output does not.
    pub blocks: bool,
}

impl<'a> Problem<'a> {
    pub fn blocking(site: Option<Site<'a>>, cause: String) -> Self {
        Self { code: Code::InvalidScene, site, cause, blocks: true }
    }

    /// `pointer` is the graph's place in its scene.
    pub fn error(&self, pointer: &str) -> OceanError {
        let (mut path, mut subject) = (pointer.to_string(), "The graph".to_string());
        if let Some(Site { subgraph, index, node }) = self.site {
            subject = format!("Node \"{}\"", node.id);
            if !node.name.is_empty() {
                subject += &format!(" ({})", node.name);
            }
            if let Some(name) = subgraph {
                path += &Path::Root.key("subgraphs").key(name).pointer();
                subject += &format!(" in subgraph \"{name}\"");
            }
            path += &format!("/nodes/{index}");
        }
        let message = format!("{subject} {}.", self.cause);
        OceanError::at(self.code, path, message)
    }
}

/// The end of a sentence about a name that is not among `known`.
pub fn nearest(typed: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    let nearest = known.min_by_key(|name| edits(typed, name));
    nearest.map(|name| format!("; the nearest is \"{name}\"")).unwrap_or_default()
}
