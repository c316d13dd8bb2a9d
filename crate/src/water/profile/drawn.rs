//! Splits a user's points into the lowest face, which things float on, and the lip that hangs over it.

use super::shapes::PLUNGING;
use super::{CREST, Curve, POINTS, Shape};
use glam::DVec2;
use std::array::from_fn;

/// Each side of the user's polygon is cut into this many pieces.
const PIECES: usize = 16;
/// The least that x rises between two points of a face, in wavelengths. A face that stood upright would fold.
const LEAST_STEP: f32 = 0.007;
/// The lip's first point that leaves the crest, and its tip.
const LIP_ROOT: usize = 3;
const LIP_TIP: usize = 8;

/// The point that lies `share` of the way along a line. Height counts enough for a steep face to get its points.
fn along(line: &[DVec2], share: f64) -> DVec2 {
    let length = |pair: &[DVec2]| ((pair[1] - pair[0]) * DVec2::new(1.0, 0.3)).length();
    let mut left = share * line.windows(2).map(length).sum::<f64>();
    for pair in line.windows(2) {
        if left < length(pair) {
            return pair[0].lerp(pair[1], left / length(pair));
        }
        left -= length(pair);
    }
    line[line.len() - 1]
}

fn index_of_most(line: &[DVec2], measure: impl Fn(DVec2) -> f64) -> usize {
    (0..line.len()).fold(0, |best, index| if measure(line[index]) > measure(line[best]) { index } else { best })
}

/// The whole of one wave in small pieces, from x = 0 to the start of the next at x = 1.
fn outline(points: &[[f64; 2]]) -> Vec<DVec2> {
    let (first, span) = (DVec2::from(points[0]), (points[points.len() - 1][0] - points[0][0]).max(1.0));
    let fitted = |point: &[f64; 2]| DVec2::new(((point[0] - first.x) / span).clamp(0.0, 1.0), point[1]);
    let corners: Vec<DVec2> = points.iter().map(fitted).chain([first.with_x(1.0)]).collect();
    let piece = |index: usize| {
        corners[index / PIECES].lerp(corners[index.div_ceil(PIECES)], (index % PIECES) as f64 / PIECES as f64)
    };
    (0..=PIECES * points.len()).map(piece).collect()
}

fn face(back: &[DVec2], front: &[DVec2]) -> Curve {
    let mut face: Curve = from_fn(|index| {
        let point = match index.checked_sub(CREST) {
            Some(past) => along(front, past as f64 / (POINTS - CREST) as f64),
            None => along(back, index as f64 / CREST as f64),
        };
        point.as_vec2().into()
    });
    for (index, point) in face.iter_mut().enumerate() {
        point[0] = point[0] * (1.0 - POINTS as f32 * LEAST_STEP) + index as f32 * LEAST_STEP;
    }
    face
}

/// `line` runs from the crest round the overhang. The lip is in heights of the whole wave.
fn lip(line: &[DVec2], height: f64) -> Curve {
    let tip = index_of_most(line, |point| point.x);
    from_fn(|index| {
        let point = match index.checked_sub(LIP_TIP) {
            Some(past) => along(&line[tip..], past as f64 / (POINTS - 2 - LIP_TIP) as f64),
            None => along(&line[..=tip], (index + 1).saturating_sub(LIP_ROOT) as f64 / (LIP_TIP + 1 - LIP_ROOT) as f64),
        };
        ((point - line[0]) / DVec2::new(1.0, height.max(0.01))).as_vec2().into()
    })
}

pub fn shape(points: &[[f64; 2]]) -> Shape {
    let outline = outline(points);
    // A point overhangs if the outline later comes back under it.
    let (mut lowest, mut overhang_end) = (Vec::<(usize, DVec2)>::new(), 0);
    for (index, &point) in outline.iter().enumerate().rev() {
        if lowest.last().is_none_or(|(_, later)| point.x <= later.x + 1e-9) {
            lowest.push((index, point));
        } else {
            overhang_end = overhang_end.max(index + 1);
        }
    }
    let (indices, lowest): (Vec<usize>, Vec<DVec2>) = lowest.into_iter().rev().unzip();
    let crest = index_of_most(&lowest, |point| point.y);
    let height = lowest[crest].y - lowest[index_of_most(&lowest, |point| -point.y)].y;
    let landing = lip(&outline[indices[crest]..=overhang_end.max(indices[crest])], height);
    Shape {
        face: [face(&lowest[..=crest], &lowest[crest..]), PLUNGING.face[1]],
        lip: [landing.map(|[x, y]| [0.7 * x, 0.6 * y]), landing],
        is_lip_in_wavelengths: true,
        pitching: f64::from(u8::from(overhang_end > indices[crest])),
        white_water: 1.0,
    }
}

#[test]
fn an_overhang_becomes_a_lip_over_a_face_that_never_turns_back() {
    let shape = shape(&[[0.0, -0.3], [0.5, 0.7], [0.6, 0.5], [0.52, 0.3], [0.56, -0.3], [1.0, -0.3]]);
    assert!(shape.face[0].windows(2).all(|pair| pair[1][0] > pair[0][0]));
    assert_eq!(shape.pitching, 1.0);
    let [x, y] = shape.lip[1][LIP_TIP];
    assert!((x - 0.1).abs() < 1e-4 && (y + 0.2).abs() < 1e-4, "the tip is at {x}, {y}");
    assert_eq!(self::shape(&[[0.0, -0.5], [0.3, 0.5], [0.9, -0.5]]).pitching, 0.0);
}
