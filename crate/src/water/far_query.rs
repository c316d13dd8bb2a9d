//! Answers a question about the water over graph land, whose points may need more sectors than a pool holds.

use super::sectors::Reader;
use super::{Answer, Subject, Waters};
use crate::gpu::Reading;
use crate::scene::{Code, OceanError};
use crate::sorting::sort_by;
use crate::terrain::{Land, sector_of};
use glam::{DVec2, IVec2};

/// The sectors that are at hand together.
const GROUP_SECTORS: usize = 48;
/// Keeps a question to a few seconds of a GPU.
const MAX_SECTORS_ASKED: usize = 16_384;

#[derive(Default)]
struct Group {
    /// Indices of points.
    members: Vec<usize>,
    sectors: Vec<IVec2>,
}

impl Waters {
    fn group_by_sector(&self, points: &[DVec2]) -> Result<Vec<Group>, OceanError> {
        let mut order: Vec<_> = points.iter().map(|&point| sector_of(point).to_array()).zip(0..).collect();
        sort_by(&mut order, |a: &([i32; 2], usize), b| a.0.cmp(&b.0));
        let (mut groups, mut group, sway) = (Vec::new(), Group::default(), self.greatest_sway() + 1.0);
        for (_, index) in order {
            let needed = || self.sectors_needed(points[index], sway);
            if group.sectors.len() + needed().filter(|sector| !group.sectors.contains(sector)).count() > GROUP_SECTORS {
                groups.push(std::mem::take(&mut group));
            }
            if groups.len() * GROUP_SECTORS > MAX_SECTORS_ASKED {
                let cause =
                    format!("A query of graph land may touch {MAX_SECTORS_ASKED} squares of 256 m. Ask in parts.");
                return Err(OceanError::new(Code::Limit, cause));
            }
            for sector in needed() {
                group.sectors.extend((!group.sectors.contains(&sector)).then_some(sector));
            }
            group.members.push(index);
        }
        groups.push(group);
        Ok(groups)
    }

    /// As `ask`, for the water.
    pub fn ask_over_graph(
        &mut self,
        land: &Land,
        points: &[DVec2],
        times: &[f64],
    ) -> Result<Reading<Vec<Answer>>, OceanError> {
        let mut parts = Vec::new();
        for Group { members, sectors } in self.group_by_sector(points)? {
            self.provide_listed(land, &mut self.gpu.record(0), Reader::Questions, sectors);
            let own: Vec<DVec2> = members.iter().map(|&index| points[index]).collect();
            parts.push((members, self.ask(land, Subject::Water, &own, times)));
        }
        let (count, mut answers) = (points.len(), vec![Answer::default(); points.len() * times.len()]);
        Ok(Box::pin(async move {
            for (members, reading) in parts {
                for (number, answer) in reading.await?.into_iter().enumerate() {
                    answers[number / members.len() * count + members[number % members.len()]] = answer;
                }
            }
            Ok(answers)
        }))
    }
}
