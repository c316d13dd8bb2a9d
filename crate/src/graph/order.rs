//! Sorts nodes so that each comes after those it reads.

use super::{GraphNode, NodeInput};
use std::collections::HashMap;

pub struct Order {
    pub sorted: Vec<usize>,
    /// The nodes of the first loop found, each feeding the next.
    pub cycle: Vec<usize>,
}

/// Depth first from the outputs, so that the code keeps each branch together. It keeps its own stack, as a chain may
/// be 2,000 nodes long.
pub fn order(nodes: &[GraphNode], index_of: &HashMap<String, usize>) -> Order {
    let mut order = Order { sorted: Vec::new(), cycle: Vec::new() };
    let (mut is_met, mut is_open) = (vec![false; nodes.len()], vec![false; nodes.len()]);
    let outputs = (0..nodes.len()).filter(|&index| matches!(&*nodes[index].r#type, "output" | "arrayAssign"));
    for start in outputs.chain(0..nodes.len()) {
        // Each entry is a node and the number of its inputs that have been followed.
        let mut stack = if is_met[start] { Vec::new() } else { vec![(start, 0)] };
        while let Some((index, followed)) = stack.pop() {
            (is_met[index], is_open[index]) = (true, true);
            let Some((_, input)) = nodes[index].inputs.0.get(followed) else {
                is_open[index] = false;
                order.sorted.push(index);
                continue;
            };
            stack.push((index, followed + 1));
            let NodeInput::Wire(wire) = input else { continue };
            let Some(&source) = index_of.get(&wire.from) else { continue };
            if !is_met[source] {
                stack.push((source, 0));
            } else if is_open[source] && order.cycle.is_empty() {
                let between = stack.iter().rev().map(|(index, _)| *index).take_while(|index| *index != source);
                order.cycle = [source].into_iter().chain(between).collect();
            }
        }
    }
    order
}
