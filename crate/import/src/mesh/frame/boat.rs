//! Whether a body is a boat's, and which ways its deck and its bow face.
//!
//! A boat is longer than it is wide, and alike to port and starboard. Its hull widens toward the deck and narrows
//! toward the bow, and a mast, a hollow or a deckhouse is on top.

use glam::Vec3;

use super::Axis;
use super::body::{Body, end_means, greatest, is_pointed};
use super::voxels::across;

const LEAST_SLENDERNESS: f32 = 1.4;
/// In lengths of the hull. A fin keel or a bowsprit is shorter.
const LEAST_MAST: f32 = 0.35;
const LEAST_HOLLOW: f32 = 0.2;
/// Shares that have a twin in a mirror: the least from side to side, and the most from keel to deck.
const SYMMETRIC: f32 = 0.82;
const ROUND: f32 = 0.95;
const BOAT_WORDS: [&str; 10] = ["boat", "ship", "hull", "barge", "yacht", "sloop", "skiff", "ferry", "tug", "vessel"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// A block with a deckhouse, or with a boat's name.
    Perhaps,
    Surely,
}

pub struct Form {
    pub boat: Option<Likeness>,
    /// Whether it is drawn as only large things are, which tells metres from millimetres.
    pub is_shiplike: bool,
    pub bow: Axis,
}

/// What each clue says of one axis as the vertical: above 0 if its high end is up, and below if its low end is.
struct Clues {
    mast: f32,
    hollow: f32,
    deckhouse: f32,
    /// The logarithm of how much wider the hull's high end is.
    flare: f32,
}

/// 1 or -1 if the value at the high or at the low end is large enough, and twice the other.
fn leaning([low, high]: [f32; 2], least: f32) -> f32 {
    f32::from(high > least.max(2.0 * low)) - f32::from(low > least.max(2.0 * high))
}

impl Clues {
    fn of(body: &Body, along: usize, vertical: usize) -> Self {
        let (areas, lengths) = (body.voxels.areas(vertical), &body.outline(vertical, 3 - along - vertical));
        let areas = body.within(vertical, &areas);
        let is_hull = |length: &f32| *length >= 0.8 * greatest(lengths);
        let (first, last) =
            (lengths.iter().position(is_hull).unwrap_or(0), lengths.iter().rposition(is_hull).unwrap_or(0));
        let hull = &areas[first..=last];
        let [low, high] = end_means(hull, 1.0 / 3.0);
        // A deckhouse stands back from the deck's edge at once, where a bottom tapers.
        let step = hull.len().div_ceil(8);
        let stands_back = |beyond: Option<&f32>, edge: f32| {
            f32::from(edge > 0.6 * greatest(hull) && beyond.is_some_and(|&area| area < 0.65 * edge))
        };
        let under = first.checked_sub(step).map(|layer| &areas[layer]);
        Self {
            mast: leaning(body.reaches(vertical), LEAST_MAST * body.extent(along)),
            hollow: leaning(body.hollows[vertical], LEAST_HOLLOW),
            deckhouse: stands_back(areas.get(last + step), areas[last]) - stands_back(under, areas[first]),
            flare: (high.max(1.0) / low.max(1.0)).ln().clamp(-1.0, 1.0),
        }
    }
}

fn longest(body: &Body, axes: &[usize]) -> usize {
    axes.iter().copied().max_by(|&a, &b| body.extent(a).total_cmp(&body.extent(b))).unwrap_or(0)
}

/// The up axis of a boat. `None` for anything else, which keeps `by_bounds`.
pub fn find_up(body: &Body, by_bounds: Axis) -> Option<Axis> {
    let along = longest(body, &[0, 1, 2]);
    let rate = |vertical: usize| {
        let (beam, clues) = (3 - along - vertical, Clues::of(body, along, vertical));
        let is_lopsided = body.symmetry[vertical] < body.symmetry[beam] - 0.04;
        let is_flatter = body.extent(vertical) < 0.8 * body.extent(beam);
        let votes = [(is_lopsided, 2.0), (vertical == by_bounds.index(), 1.0), (is_flatter, 0.5)];
        let merit: f32 = votes.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum();
        (merit + 3.0 * clues.mast.abs() + 2.0 * clues.hollow.abs(), vertical, clues)
    };
    let (_, vertical, clues) = across(along).map(rate).into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    // Many a block has no bottom, or a roof, so only a mast or a pointed hull turns a mesh over.
    let is_pointed = is_pointed(&body.outline(along, vertical));
    let of_hull = f32::from(is_pointed) * (2.0 * clues.hollow + 2.0 * clues.flare + 1.5 * clues.deckhouse);
    let up = Axis::along(vertical, 0.5 + 4.0 * clues.mast + of_hull > 0.0);
    // A statue's side is not its deck.
    let least = if along == by_bounds.index() || vertical == 0 { Likeness::Surely } else { Likeness::Perhaps };
    likeness(body, along, up).is_some_and(|found| found == least || found == Likeness::Surely).then_some(up)
}

fn has_proportions(body: &Body, along: usize, vertical: usize) -> bool {
    let beam = 3 - along - vertical;
    body.extent(along) >= LEAST_SLENDERNESS * body.extent(beam)
        && body.extent(along) >= LEAST_SLENDERNESS * body.extent(vertical)
        && body.symmetry[beam] >= SYMMETRIC
}

fn likeness(body: &Body, along: usize, up: Axis) -> Option<Likeness> {
    let (vertical, sign) = (up.index(), up.vector().element_sum());
    let clues = Some(Clues::of(body, along, vertical)).filter(|_| has_proportions(body, along, vertical))?;
    // A rocket or a bottle is pointed from every side.
    let is_round = body.symmetry[vertical] > ROUND && is_pointed(&body.outline(along, 3 - along - vertical));
    let is_hull = is_pointed(&body.outline(along, vertical)) && !is_round;
    // A propeller on its shaft has a mast of sorts, but reaches far out to the sides too.
    let is_rigged = clues.mast == sign
        && body.reaches(3 - along - vertical).iter().any(|&reach| reach < LEAST_MAST * body.extent(along));
    if is_hull || is_rigged || clues.hollow == sign {
        Some(Likeness::Surely)
    } else {
        (clues.deckhouse == sign).then_some(Likeness::Perhaps)
    }
}

impl Form {
    /// `name` is the file's, in lower case.
    pub fn of(body: &Body, up: Axis, [least, most]: [Vec3; 2], name: &str) -> Self {
        let vertical = up.index();
        let along = longest(body, &across(vertical));
        let is_named = BOAT_WORDS.iter().any(|word| name.contains(word)) && has_proportions(body, along, vertical);
        let boat = likeness(body, along, up).or(is_named.then_some(Likeness::Perhaps));

        let is_slender =
            |[length, beam, height]: [f32; 3]| length >= 2.5 * beam && (length >= 4.0 * height || boat.is_some());
        let axes = [along, 3 - along - vertical, vertical];
        let is_slender =
            is_slender(axes.map(|axis| body.extent(axis))) || is_slender(axes.map(|axis| (most - least)[axis]));
        // Hydrodynamic meshes are centred in plan, with the origin on the waterline. Prints stand on zero.
        let middle = (least + most) / (most - least);
        let is_centred = across(vertical).iter().any(|&axis| middle[axis].abs() < 0.01);
        let is_afloat = is_centred && (-1.01..0.95).contains(&middle[vertical]) && middle[vertical].abs() > 0.02;

        let [low, high] = end_means(&body.outline(along, vertical), 0.15);
        // Ends that are alike leave a boat along z as it is.
        let is_forward = if (high - low).abs() > 0.05 * high.max(low) { high < low } else { along != 2 };
        Self { boat, is_shiplike: is_slender || is_afloat, bow: Axis::along(along, is_forward) }
    }
}
