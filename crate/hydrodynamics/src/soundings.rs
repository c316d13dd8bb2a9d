//! The few places at which a hull must know the waves.
//!
//! By the Haskind relation (Newman 1962), the force of diffraction is the radiation potential times the waves' flow
//! through the hull, were it not there. That flow is taken to be even over each of a few groups of panels.

use crate::Matrix;
use crate::fit::{Basis, TERMS};
use crate::influence::Potentials;
use crate::panels::Panel;
use glam::DVec3;

pub const SOUNDINGS: usize = 48;

pub struct Sounding {
    pub position: DVec3,
    /// Of a level disc that is as spread out as its panels.
    pub radius: f64,
    /// For each term and each mode, the impulse is this times the water's velocity.
    pub weights: [[DVec3; 6]; TERMS],
}

/// The area of some panels, their centroid, and their variance along each axis.
fn spread(panels: &[Panel], group: &[usize]) -> (f64, DVec3, DVec3) {
    let area: f64 = group.iter().map(|&index| panels[index].area).sum();
    let mean = |of: &dyn Fn(&Panel) -> DVec3| {
        group.iter().map(|&index| of(&panels[index]) * panels[index].area).sum::<DVec3>() / area
    };
    let center = mean(&|panel| panel.center);
    (area, center, mean(&|panel| (panel.center - center) * (panel.center - center)))
}

/// Starts from the ways that they face, and halves the widest group until there are enough.
fn groups(panels: &[Panel]) -> Vec<Vec<usize>> {
    let facing = |way: usize| (0..panels.len()).filter(|&index| panels[index].facing == way).collect::<Vec<_>>();
    let mut groups: Vec<_> = (0..6).map(facing).filter(|group| !group.is_empty()).collect();
    while groups.len() < SOUNDINGS {
        let spreads = groups.iter().map(|group| spread(panels, group)).enumerate();
        let width = |(area, _, variance): &(f64, DVec3, DVec3)| area * variance.element_sum();
        let Some((widest, (_, center, variance))) = spreads.max_by(|a, b| width(&a.1).total_cmp(&width(&b.1))) else {
            break;
        };
        let axis = variance.max_position();
        let (under, over): (Vec<usize>, Vec<usize>) =
            groups[widest].iter().partition(|&&index| panels[index].center[axis] < center[axis]);
        if under.is_empty() || over.is_empty() {
            break;
        }
        groups[widest] = under;
        groups.push(over);
    }
    groups
}

fn sounding(panels: &[Panel], group: &[usize], potentials: &[Potentials], basis: &Basis) -> Sounding {
    let (_, position, variance) = spread(panels, group);
    let fitted = |mode: usize, axis: usize| {
        basis.fit(&|at| group.iter().map(|&index| -potentials[at][index][mode] * panels[index].flows[axis]).sum())
    };
    let fits: [[_; 3]; 6] = std::array::from_fn(|mode| [0, 1, 2].map(|axis| fitted(mode, axis)));
    let weights = std::array::from_fn(|term| fits.map(|axes| axes.map(|terms| terms[term]).into()));
    Sounding { position, radius: (2.0 * (variance.x + variance.z)).sqrt(), weights }
}

pub fn soundings(
    panels: &[Panel],
    potentials: &[Potentials],
    basis: &Basis,
    radiation: &[Matrix; TERMS],
) -> Vec<Sounding> {
    let mut soundings: Vec<_> = groups(panels).iter().map(|group| sounding(panels, group, potentials, basis)).collect();
    // A hull that moves with the water must feel nothing, so what the two fits differ by is shared out.
    for (term, mode) in (0..TERMS).flat_map(|term| (0..6).map(move |mode| (term, mode))) {
        let weights = || soundings.iter().map(|sounding| sounding.weights[term][mode]);
        let missing = DVec3::from_slice(&radiation[term][mode]) - weights().sum::<DVec3>();
        let share = missing / (weights().map(DVec3::abs).sum::<DVec3>() + 1e-30);
        for weight in soundings.iter_mut().map(|sounding| &mut sounding.weights[term][mode]) {
            *weight += weight.abs() * share;
        }
    }
    soundings
}
