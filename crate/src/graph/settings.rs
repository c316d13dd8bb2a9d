//! Lays a graph's numbers out as a WGSL struct.

use super::names::Names;
use super::types::Type;
use std::collections::HashMap;

/// One member of the struct.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub name: String,
    pub r#type: Type,
    /// Its place in the buffer.
    pub word: usize,
}

#[derive(Default)]
pub struct Settings {
    pub members: Vec<Setting>,
    words: Vec<u32>,
    /// The items of all arrays.
    numbers: Vec<u32>,
    names: Names,
    /// The places of members, and of lists among the numbers.
    by_key: HashMap<String, usize>,
}

impl Settings {
    /// A kernel's begin with the number of its threads, and the first of them in this dispatch.
    pub fn with_threads() -> Self {
        let count = |name: &str, word| Setting { name: name.into(), r#type: Type::I32, word };
        Self { members: vec![count("threads", 0), count("first_thread", 1)], words: vec![0; 2], ..Self::default() }
    }

    /// The member for `key`, which is added if it is new.
    pub fn member(&mut self, key: String, label: &str, r#type: Type, numbers: &[f64]) -> &Setting {
        if let Some(&index) = self.by_key.get(&key) {
            return &self.members[index];
        }
        let word = self.words.len().next_multiple_of(r#type.words().next_power_of_two());
        self.words.resize(word, 0);
        let bits = |number: &f64| match r#type {
            Type::I32 | Type::Bool => *number as i32 as u32,
            _ => (*number as f32).to_bits(),
        };
        if r#type.is_array() {
            // A subgraph's default is stored once, however many uses it has.
            let stored = self.numbers.len();
            let first = *self.by_key.entry(format!("list {:p}", numbers.as_ptr())).or_insert(stored);
            if first == stored {
                self.numbers.extend(numbers.iter().map(bits));
            }
            self.words.extend([first as u32, (numbers.len() / r#type.width()) as u32]);
        } else {
            self.words.extend((0..r#type.width()).map(|at| numbers.get(at).or(numbers.first()).map_or(0, bits)));
        }
        self.by_key.insert(key, self.members.len());
        self.members.push(Setting { name: self.names.claim(label), r#type, word });
        &self.members[self.members.len() - 1]
    }

    pub fn declaration(&self) -> String {
        let mut text = "struct Settings {\n".to_string();
        for member in &self.members {
            text += &format!("    {}: {},\n", member.name, member.r#type.wgsl());
        }
        text + "    numbers: array<f32>,\n}\n"
    }

    /// Padded, as a binding must hold the struct with at least one of its numbers.
    pub fn contents(&self) -> Vec<u32> {
        let mut words = [&self.words[..], &self.numbers].concat();
        words.resize((words.len() + 1).next_multiple_of(4), 0);
        words
    }
}
