//! What is promised of anything that was accepted: it comes back as it was, and gives the GPU only finite numbers.

use glam::DVec3;
use spindrift::graph::{self, Program, Role};
use spindrift::scene::{Document, Object, Scene, Shape, Terrain, Waves, link};
use spindrift::sea::dispersion::Medium;
use spindrift::sea::{SeaState, components};
use spindrift::shape::{Build, MassProperties, model_of};
use spindrift_import::heightmap::Heightmap;
use spindrift_model::{Model, Panorama};

/// In single precision, which is how the GPU gets them.
#[track_caller]
fn finite(what: &str, numbers: impl IntoIterator<Item = f64>) {
    for number in numbers {
        assert!((number as f32).is_finite(), "{what} has {number}");
    }
}

pub fn document(document: &Document) {
    codecs(document);
    let scene = document.scene();
    seas(scene);
    if let Some(Terrain::Graph(land)) = &scene.terrain {
        program(&graph::compile(&land.graph, Role::Terrain).unwrap());
    }
    for object in scene.objects.iter().take(4) {
        solid(object, &Build::of(&object.shape, model_of(&object.shape, document).as_deref()));
    }
    for curve in scene.keyframes.curves() {
        finite("a track", [scene.time, 0.3, -4e9, 4e9].map(|time| curve.value_at(time)));
    }
}

/// Saved, linked, and put aside for undo.
pub fn codecs(document: &Document) {
    let text = document.json().to_string();
    for again in [Document::parse(&text), link::decode(&link::encode(document)), document.pack().unpack()] {
        let again = again.unwrap_or_else(|refusal| panic!("{refusal}\n{text}"));
        assert_eq!(again.json().to_string(), text);
        assert_eq!(again.scene(), document.scene());
    }
}

pub fn seas(scene: &Scene) {
    for water in scene.water.iter().take(4) {
        let medium = Medium { gravity: scene.gravity, depth: water.depth() };
        let sea = match &water.waves {
            Waves::Spectral(waves) => SeaState::new(&waves.sea, medium),
            Waves::Fft(waves) => SeaState::new(&waves.sea, medium),
            Waves::Custom(waves) => {
                program(&graph::compile(&waves.graph, Role::Waves).unwrap());
                continue;
            }
            _ => continue,
        };
        finite("a sea", [sea.height(), sea.wind().0, sea.wind().1.length()]);
        for swell in sea.swells() {
            finite("a swell", [swell.height, swell.frequency, 1.0 / swell.frequency, swell.heading.length()]);
            finite("a swell's sets", swell.irregularity.iter().flat_map(|sets| [sets.bandwidth, sets.spread]));
        }
        let Waves::Spectral(waves) = &water.waves else { continue };
        for wave in components::draw(&sea, waves, scene.seed.into()) {
            finite("a wave", [wave.wavenumber(), wave.frequency, wave.phase, wave.amplitude, wave.sideways]);
        }
    }
}

pub fn program(program: &Program) {
    let floats = program.members.iter().filter(|member| member.r#type.is_float());
    let words = floats.flat_map(|member| &program.settings[member.word..][..member.r#type.words()]);
    finite("a graph", words.map(|word| f32::from_bits(*word).into()));
}

fn solid(object: &Object, build: &Build) {
    let MassProperties { mass, center, inertia, solidity } = MassProperties::of(object, build);
    finite("a mass", [mass, 1.0 / mass, center.length(), solidity]);
    finite("an inertia", inertia.to_cols_array());
    assert!(mass > 0.0 && solidity > 0.0, "a solid has a mass of {mass} and a solidity of {solidity}");
    finite("a solid's bounds", build.bounds().map(DVec3::length));
    for collider in &build.colliders {
        finite("a collider", collider.planes.iter().map(|plane| plane.length()));
    }
    for hold in &build.holds {
        finite("a hold", [hold.fullness, hold.air.moments().volume]);
    }
}

pub fn heights(Heightmap { heights, water_level, bounds, .. }: &Heightmap) {
    assert!([heights.columns, heights.rows()].iter().all(|side| (2..=8192).contains(side)));
    finite("a heightmap", [heights.cell, 1.0 / heights.cell, *water_level].into_iter().chain(bounds.concat()));
    finite("the land", heights.values.iter().map(|&height| height.into()));
}

pub fn panorama(Panorama { sun_direction, sunlight, sky_light, low_sky, .. }: &Panorama) {
    finite("a sky", [*sun_direction, *sunlight, *sky_light, [*low_sky; 3]].concat().into_iter().map(f64::from));
}

pub fn model(model: &Model) {
    finite("a mesh", bytemuck::cast_slice::<_, f32>(&model.vertices).iter().map(|&number| number.into()));
    assert!(model.indices.iter().all(|&index| (index as usize) < model.vertices.len()));
    let clips: Vec<_> =
        model.rig.playing(None).into_iter().map(|clip| (clip, 0.3 * model.rig.duration(clip))).collect();
    let pose = model.rig.pose(&clips);
    assert!(
        model.rig.vertices.iter().flat_map(|vertex| vertex.joints).all(|joint| usize::from(joint) < pose.joints.len())
    );
    assert!(model.rig.morphs.iter().all(|morph| (morph.weight as usize) < pose.weights.len()));
    let object = Object { shape: Shape::Mesh(Default::default()), ..Object::default() };
    solid(&object, &Build::of(&object.shape, Some(model)));
}
