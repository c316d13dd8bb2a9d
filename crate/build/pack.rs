//! Stores each declaration once, however many shaders use it. `gpu/shader.rs` puts the shaders together again.

use super::link::Shader;
use super::variants::{constant_of, marked};
use std::collections::BTreeMap;
use wesl::syntax::GlobalDeclaration;

/// The volumes of the library, each with how its shaders' paths start. The first has all the others, and whatever two
/// volumes share. `gpu/library.rs` says which scenes need which.
pub const VOLUMES: [(&str, &[&str]); 4] = [
    ("sea", &[]),
    (
        "land",
        &[
            "terrain/",
            "water/flow_",
            "water/sector_coast",
            "water/shore_distance",
            "water/shore_flow/current_solver",
            "water/shore_flow/surf_force",
            "water/shore_flow/swash",
            "water/travel_time",
            "render/boulders",
            "render/breakers",
            "render/crest_search",
            "render/globe",
            "render/ground",
            "render/leaves",
            "render/plant",
            "render/ribbon",
            "render/surf_pages",
        ],
    ),
    ("bodies", &["bodies/", "render/forces", "render/hold_list", "render/posing", "render/rigging", "render/solids"]),
    ("scattering", &["water/scattering/"]),
];

pub struct Packed {
    /// Each volume's declarations, with a zero byte between them.
    pub volumes: Vec<String>,
    /// For each shader and volume, one bit a declaration, set where the shader has it.
    pub choices: Vec<[Vec<u8>; VOLUMES.len()]>,
}

/// A declaration's text, and whether it is a stand-in.
type Item<'a> = (&'a str, bool);

fn volume_of(shader: &Shader) -> usize {
    VOLUMES.iter().position(|(_, starts)| starts.iter().any(|start| shader.module.starts_with(start))).unwrap_or(0)
}

/// `texts` are the shaders' declarations in the form that is to be stored.
pub fn pack(shaders: &[Shader], texts: &[Vec<String>]) -> Packed {
    let items: Vec<Vec<Item>> = (shaders.iter().zip(texts))
        .map(|(shader, texts)| texts.iter().zip(&shader.declarations).map(|(text, it)| (&**text, it.is_stand_in())))
        .map(Iterator::collect)
        .collect();
    let mut homes: Vec<(Item, usize)> = Vec::new();
    for (shader, items) in shaders.iter().zip(&items) {
        let volume = volume_of(shader);
        for item in items {
            match homes.iter_mut().find(|(known, _)| known == item) {
                Some((_, home)) if *home != volume => *home = 0,
                Some(_) => {}
                None => homes.push((*item, volume)),
            }
        }
    }
    let volumes: [Vec<Item>; VOLUMES.len()] =
        std::array::from_fn(|volume| homes.iter().filter(|(_, home)| *home == volume).map(|(item, _)| *item).collect());

    let tree_of = |(text, _): &Item| text.parse().unwrap_or_else(|error| panic!("{error} in {text}"));
    let trees: BTreeMap<Item, GlobalDeclaration> = homes.iter().map(|(item, _)| (*item, tree_of(item))).collect();
    let constants = homes.iter().filter_map(|(item, _)| constant_of(&trees[item])).collect();
    let stored = |item: &Item| marked(item.0, &trees[item], item.1, &constants);
    Packed {
        volumes: volumes.iter().map(|volume| volume.iter().map(stored).collect::<Vec<_>>().join("\0")).collect(),
        choices: items.iter().map(|items| volumes.each_ref().map(|volume| choice(volume, items))).collect(),
    }
}

/// It ends with its last set bit, so it is empty for a volume that the shader does not need.
fn choice(volume: &[Item], items: &[Item]) -> Vec<u8> {
    let mut bits = Vec::new();
    for (index, _) in volume.iter().enumerate().filter(|(_, item)| items.contains(item)) {
        bits.resize(index / 8 + 1, 0);
        bits[index / 8] |= 1 << (index % 8);
    }
    bits
}
