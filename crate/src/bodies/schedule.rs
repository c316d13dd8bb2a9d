//! Decides which bodies a workgroup steps in place of a thread, and what each of its lanes does.
//!
//! A thread for each body is the least work in all, but a step then lasts as long as its most complex body takes on one
//! lane. Costs are in triangles. They depend on the scene alone, so the order of every sum does too.

use crate::constants::BODY_LANES;
use crate::sorting::sort_by;
use std::ops::Range;

/// A body that costs no more stays on one thread: the part of a step that only one lane can do would outweigh the gain.
const MAX_SIMPLE_COST: usize = 256;
/// So many workgroups fill any GPU. Further bodies gain nothing from one, and the cheapest do without.
const MAX_SPREAD_BODIES: usize = 4096;
/// What a piece costs besides its triangles.
const PIECE_COST: usize = 2;

/// As in `geometry.wesl`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LaneShare {
    pub pieces: Range<usize>,
    pub rank: usize,
    pub team_size: usize,
}

/// What one substep of a body costs. A sample of the ground counts as a triangle.
pub fn cost_of(triangles_of_pieces: &[usize], supports: usize) -> usize {
    triangles_of_pieces.iter().map(|triangles| triangles + PIECE_COST).sum::<usize>() + supports
}

pub fn is_complex(cost: usize) -> bool {
    cost > MAX_SIMPLE_COST
}

/// One for each lane, by the least quota with which the lanes are enough.
pub fn lane_shares(triangles_of_pieces: &[usize]) -> Vec<LaneShare> {
    let lanes = BODY_LANES as usize;
    let mut quota = cost_of(triangles_of_pieces, 0).div_ceil(lanes).max(PIECE_COST);
    loop {
        let mut shares = shares_within(triangles_of_pieces, quota);
        if shares.len() <= lanes {
            shares.resize(lanes, LaneShare::default());
            return shares;
        }
        quota += 1;
    }
}

/// A piece that is over the quota gets a team. Others are packed whole, neighbours together.
fn shares_within(triangles_of_pieces: &[usize], quota: usize) -> Vec<LaneShare> {
    let (mut shares, mut room) = (Vec::<LaneShare>::new(), 0);
    for (piece, triangles) in triangles_of_pieces.iter().enumerate() {
        let cost = triangles + PIECE_COST;
        match shares.last_mut() {
            Some(share) if cost <= room => share.pieces.end += 1,
            _ => {
                let team_size = cost.div_ceil(quota);
                shares.extend((0..team_size).map(|rank| LaneShare { pieces: piece..piece + 1, rank, team_size }));
                room = quota;
            }
        }
        room = room.saturating_sub(cost);
    }
    shares
}

#[derive(Default)]
pub struct Schedule {
    /// The bodies that take a thread each, then those that take a workgroup.
    pub order: Vec<u32>,
    pub simple_count: usize,
    /// The greatest cost among the first, and among the second.
    pub max_costs: [usize; 2],
}

impl Schedule {
    /// Takes the cost of each body.
    pub fn new(costs: &[usize]) -> Self {
        let cost = |body: &u32| costs[*body as usize];
        let mut spread: Vec<u32> = (0..costs.len() as u32).filter(|body| is_complex(cost(body))).collect();
        sort_by(&mut spread, |a, b| cost(b).cmp(&cost(a)));
        let left_out = spread.split_off(spread.len().min(MAX_SPREAD_BODIES));
        let simple: Vec<u32> = (0..costs.len() as u32).filter(|body| !is_complex(cost(body))).chain(left_out).collect();
        let max_costs = [&simple, &spread].map(|bodies| bodies.iter().map(cost).max().unwrap_or(0));
        Self { simple_count: simple.len(), max_costs, order: [simple, spread].concat() }
    }

    pub fn spread_count(&self) -> usize {
        self.order.len() - self.simple_count
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn lanes_take_each_triangle_once_and_about_evenly(
            pieces in prop::collection::vec(prop_oneof![0..20_usize, 0..2000_usize], 1..320),
        ) {
            let (shares, mut taken) = (lane_shares(&pieces), vec![0; pieces.len()]);
            assert_eq!(shares.len(), BODY_LANES as usize);
            for (lane, share) in shares.iter().enumerate() {
                let mut load = 0;
                for piece in share.pieces.clone() {
                    assert!(share.team_size == 1 || (share.pieces.len() == 1 && pieces[piece] > 0));
                    assert_eq!(shares[lane - share.rank], LaneShare { rank: 0, ..share.clone() });
                    let triangles = (share.rank..pieces[piece]).step_by(share.team_size).count();
                    (taken[piece], load) = (taken[piece] + triangles, load + triangles);
                }
                // At worst a small piece and one just over the quota take turns, which fills a third of the lanes.
                assert!(load <= 3 * cost_of(&pieces, 0).div_ceil(BODY_LANES as usize - 1));
            }
            assert_eq!(taken, pieces);
        }
    }

    #[test]
    fn the_most_complex_bodies_get_the_workgroups() {
        let costs = [vec![22], vec![300; MAX_SPREAD_BODIES], vec![1500]].concat();
        let schedule = Schedule::new(&costs);
        let last = costs.len() as u32 - 1;
        assert_eq!((schedule.spread_count(), schedule.max_costs), (MAX_SPREAD_BODIES, [300, 1500]));
        assert_eq!(schedule.order[..4], [0, last - 1, last, 1]);
    }
}
