//! Walks the scene's schema: a live edit of each parameter changes the picture or a measurement.

mod stages;
mod walk;

use crate::support::{World, document, strewn};
use spindrift::bodies::TouchKind;
use stages::{Stage, WITHOUT_EFFECT};
use std::cell::LazyCell;
use std::collections::BTreeSet;
use walk::Case;

/// Levels of 255 by which some pixel has to change.
const LEAST_VISIBLE: u8 = 3;

/// Starts the scene over, makes the edit as the panel would, lets a moment pass, and gives all that can be measured.
fn measure(world: &World, stage: &Stage, case: Option<&Case>) -> String {
    world.reload(stage.scene.clone());
    if let Some(Case { pointer, value, .. }) = case {
        let edited = document(stage.scene.clone()).with(pointer, Some(value.clone()));
        let edited =
            document(edited.unwrap_or_else(|refusal| panic!("setting {pointer} to {value}: {refusal}")).json());
        let pointer = pointer.clone();
        world.with(move |engine| {
            engine.edit_at(&pointer, edited, false);
            engine.finish_bakes();
        });
    }
    world.with(|engine| engine.listen(&[TouchKind::Begin, TouchKind::GoingOn]));
    world.step(stage.seconds);
    let touches = world.with(|engine| {
        let touches = engine.take_touches().map(|touches| pollster::block_on(touches).unwrap());
        engine.listen(&[]);
        touches
    });
    let water = world.water(&strewn(256, stage.side));
    format!("{water:.3?} {:.3?} {touches:.3?}", world.objects())
}

fn assert_each_has_an_effect(stage: Stage) {
    let world = World::load(stage.scene.clone());
    let look = || world.picture(96, 54);
    let is_visible = |before: &[[u8; 4]], after: &[[u8; 4]]| {
        before.as_flattened().iter().zip(after.as_flattened()).any(|(a, b)| a.abs_diff(*b) >= LEAST_VISIBLE)
    };
    let measured = measure(&world, &stage, None);
    // Only a stage that needs pictures pays for their shaders.
    let picture = LazyCell::new(|| {
        measure(&world, &stage, None);
        look()
    });
    let mut was_drawn = false;
    let mut has_effect = |case: &Case| {
        measure(&world, &stage, Some(case)) != measured || {
            was_drawn = true;
            let after = look();
            is_visible(&picture, &after)
        }
    };
    let idle: Vec<Case> = walk::cases(&stage).into_iter().filter(|case| !has_effect(case)).collect();

    // Or every edit would seem to have an effect.
    assert!(measure(&world, &stage, None) == measured, "the unedited scene measures differently each time");
    assert!(!was_drawn || !is_visible(&picture, &look()), "the unedited scene looks different each time");
    let idle: Vec<String> = idle.iter().map(|case| format!("{} = {}", case.pointer, case.value)).collect();
    assert!(idle.is_empty(), "these edits change nothing:\n{}", idle.join("\n"));
}

macro_rules! stage_tests {
    ($( $stage:ident ),+) => {
        fn all_stages() -> Vec<Stage> {
            vec![$( stages::$stage() ),+]
        }
        mod each_has_an_effect_in {
            $(
                #[test]
                fn $stage() {
                    super::assert_each_has_an_effect(super::stages::$stage());
                }
            )+
        }
    };
}

stage_tests!(
    sea_and_sky,
    other_waves,
    graph_waves,
    keyframes,
    objects,
    rigging,
    hero,
    river,
    coast,
    solitary_wave,
    heightmap,
    ground,
    rocky_shore,
    graph_land,
    live_water
);

#[test]
fn every_parameter_has_a_case_or_a_reason_not_to() {
    let edited: BTreeSet<String> = all_stages().iter().flat_map(walk::cases).flat_map(|case| case.through).collect();
    let all = walk::parameters();
    let is_excused = |parameter: &str| WITHOUT_EFFECT.iter().any(|(names, _)| walk::is_among(parameter, names));
    let missing: Vec<_> = all.iter().filter(|name| !edited.contains(*name) && !is_excused(name)).collect();
    assert!(missing.is_empty(), "add a case to stages.rs for {missing:?}");
    for name in WITHOUT_EFFECT.iter().flat_map(|(names, _)| names.split(' ')) {
        assert!(all.iter().any(|parameter| walk::is_among(parameter, name)), "{name} is no longer in the schema");
    }
}
