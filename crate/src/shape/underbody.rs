//! What a floating hull has under water to grip it and to plane on. All is in the frame of `Rest::skin`.

use super::Build;
use super::polyhedron::{Face, Polyhedron};
use super::rest::{Rest, under_water};
use glam::{DMat3, DVec3};
use spindrift_hydrodynamics::{Sections, Triangle, bounds_of, vector_area};
use std::f64::consts::PI;

/// The after share of the hull that is its planing bottom.
const RUN: f64 = 0.4;

pub struct Underbody {
    pub length: f64,
    /// The side force over the dynamic pressure and the leeway, where that acts, and its spread fore and aft.
    pub keel_area: f64,
    pub keel: DVec3,
    pub keel_spread: f64,
    pub bottom: Bottom,
}

/// The prism that is most like the after part of the bottom.
#[derive(Default)]
pub struct Bottom {
    /// The keel's after end, and its direction from there.
    pub transom: DVec3,
    pub forward: DVec3,
    pub beam: f64,
    /// A tangent.
    pub deadrise: f64,
    /// How much of a planing hull it is, from 0 to 1.
    pub share: f64,
}

fn share_between([none, all]: [f64; 2], value: f64) -> f64 {
    ((value - none) / (all - none)).clamp(0.0, 1.0)
}

fn wetted_of(skin: &[Triangle]) -> Vec<Triangle> {
    let mut wetted = Vec::new();
    skin.iter().for_each(|&triangle| under_water(triangle, &mut |part| wetted.push(part)));
    wetted
}

/// The areas of its first and its last section, over that of its largest.
fn ends_of(sections: &Sections) -> [f64; 2] {
    [sections.areas[0], sections.areas[sections.areas.len() - 1]].map(|area| area / sections.midship())
}

impl Bottom {
    fn of(skin: &[Triangle], sections: &Sections, stern: f64) -> Self {
        let faces = skin.iter().filter(|corners| vector_area(**corners).normalize_or_zero().y < -0.6);
        let faces = Polyhedron { faces: faces.map(|corners| Face::outer(corners.to_vec())).collect() };
        let run = faces.clipped(DVec3::NEG_Z, RUN * sections.length - stern).clipped(DVec3::Z, stern);
        let (mut slopes, mut moment) = (DVec3::ZERO, DVec3::ZERO);
        for [a, b, c] in run.clipped(DVec3::Y, sections.draft).skin() {
            let area = vector_area([a, b, c]);
            slopes += DVec3::new(area.x.abs(), -area.y, area.z);
            moment -= (a + b + c) * (area.y / 3.0);
        }
        if slopes.y < 1e-6 * sections.length.powi(2) {
            return Self::default();
        }
        let (middle, beam) = (moment / slopes.y, slopes.y / (RUN * sections.length));
        let (deadrise, rise) = ((slopes.x / slopes.y).max(0.01), slopes.z / slopes.y);
        Self {
            transom: DVec3::new(middle.x, middle.y - 0.25 * beam * deadrise + rise * (stern - middle.z), stern),
            forward: DVec3::new(0.0, -rise, -1.0).normalize(),
            beam,
            deadrise,
            share: share_between([0.25, 0.6], ends_of(sections)[1]) * share_between([1.2, 1.8], sections.length / beam),
        }
    }
}

impl Underbody {
    /// With its wetted triangles. It turns `rest` about if the hull's transom is at its forward end.
    pub fn of(rest: &mut Rest, build: &Build, center: DVec3) -> Option<(Self, Vec<Triangle>)> {
        let mut skin = rest.skin(build, center);
        let [fore, aft] = ends_of(&Sections::of(&Some(wetted_of(&skin)).filter(|wetted| !wetted.is_empty())?));
        if fore > aft + 0.3 {
            rest.axes *= DMat3::from_diagonal(DVec3::new(-1.0, 1.0, -1.0));
            skin = rest.skin(build, center);
        }
        let wetted = wetted_of(&skin);
        let ([low, high], sections) = (bounds_of(&wetted), Sections::of(&wetted));

        // The deepest parts bear the side force, as they do in slender-body theory.
        let (mut lateral, mut moments) = (0.0, [0.0; 3]);
        for &[a, b, c] in &wetted {
            let side = 0.5 * vector_area([a, b, c]).x.abs();
            lateral += side;
            for at in [a + b, b + c, c + a].map(|sum| 0.5 * sum) {
                let terms = [1.0, at.z, at.z * at.z];
                moments.iter_mut().zip(terms).for_each(|(moment, term)| *moment += side * at.y * at.y * term);
            }
        }
        let [_, along, squared] = moments.map(|moment| moment / moments[0].max(1e-300));
        // Jones's (1946) lift of a slender wing and its image in the surface, with Helmbold's factor for a deep fin.
        let aspect = 2.0 * sections.draft.powi(2) / lateral.max(1e-300);
        let lift = PI * sections.draft.powi(2) * 2.0 / (1.0 + (0.5 * aspect).hypot(1.0));
        let underbody = Self {
            length: sections.length,
            keel_area: lift * share_between([1.5, 2.5], sections.length / sections.beam()),
            keel: DVec3::new(0.5 * (low.x + high.x), -0.42 * sections.draft, along),
            keel_spread: (squared - along * along).max(0.0).sqrt(),
            bottom: Bottom::of(&skin, &sections, high.z),
        };
        Some((underbody, wetted))
    }
}
