//! Seeded scenes and graphs, and the cases that the fuzzer starts from or has found.

use crate::made_up::Dice;
use crate::sound;
use crate::targets::TARGETS;
use serde_json::Value;
use spindrift::graph::{self, Graph, Role};
use spindrift::scene::{Document, schema};
use std::collections::HashSet;
use std::fs;

fn gather_keys(json: &Value, keys: &mut HashSet<String>) {
    keys.extend(json.as_object().into_iter().flatten().map(|(key, _)| key.clone()));
    let inner = json.as_array().into_iter().flatten().chain(json.as_object().into_iter().flat_map(|map| map.values()));
    inner.for_each(|value| gather_keys(value, keys));
}

#[test]
fn every_case_that_was_kept_holds() {
    for (name, target) in TARGETS {
        let folder = format!("{}/tests/strength/cases/{name}", env!("CARGO_MANIFEST_DIR"));
        for case in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            println!("{}", case.display());
            target(&fs::read(case).unwrap());
        }
    }
}

#[test]
fn made_up_scenes_come_back_exactly_and_give_finite_numbers() {
    let mut keys = HashSet::new();
    for seed in 0..400 {
        let document = Dice::seeded(seed).scene();
        println!("seed {seed}");
        sound::document(&document);
        gather_keys(document.outline(), &mut keys);
    }
    // Those of a wave field stand for the rest: they are the deepest, and under the most rules.
    let fields = schema()["$defs"]["SeaField"]["properties"].take();
    assert!(fields.as_object().unwrap().keys().all(|field| keys.contains(field)));
    assert!(keys.len() > 150, "only {} fields were tried", keys.len());
}

#[test]
fn setting_a_scene_s_parts_one_by_one_gives_that_scene() {
    for seed in 150..180 {
        let mut json = Dice::seeded(seed).scene().json();
        // Zones go before the water that names them, and tracks last.
        json.as_object_mut().unwrap().shift_remove("keyframes");
        let set = |document: Document, (key, value): (&String, &Value)| {
            document.with(&format!("/{key}"), Some(value.clone())).unwrap()
        };
        let built = json.as_object().unwrap().iter().fold(Document::parse("{}").unwrap(), set);
        assert_eq!(built.json().to_string(), json.to_string());
        assert_eq!(built.scene(), Document::from_json(json).unwrap().scene());
    }
}

#[test]
fn made_up_graphs_compile_to_valid_wgsl_that_saving_does_not_change() {
    for (seed, role) in (0..90).zip(Role::ALL.into_iter().cycle()) {
        let json = Dice::seeded(seed).graph(role);
        let compile = |text: String| graph::compile(&Graph::parse(&text)?, role);
        let program = compile(json.to_string()).unwrap_or_else(|refusal| panic!("{refusal}\n{json}"));
        assert_eq!(compile(format!("{json:#}")).as_ref(), Ok(&program));
        sound::program(&program);
        let wgsl = &program.wgsl;
        let module =
            naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    }
}
