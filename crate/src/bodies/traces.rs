//! What bodies leave behind: touches to report, and splashes for the picture.

use super::descriptors::BodyDescriptors;
use crate::constants::SPLASHES;
use crate::gpu::{Buffer, Gpu, Place, Reading, Staging};
use crate::scene::{Code, OceanError};
use crate::sorting::sort_by;
use glam::{DVec3, IVec2, Vec3};
use std::rc::Rc;

/// The list has room for the most that this many steps could report.
const LISTED_STEPS: usize = 30;
const MAX_LISTED: usize = 1 << 18;
/// The splashes, and the place of the next.
const MARKS_BYTES: usize = SPLASHES as usize * size_of::<Splash>() + size_of::<u32>();

records! {
    in "bodies/splashes";
    TouchRecord {
        center_of_buoyancy: Vec3,
        submerged_volume: f32,
        velocity: Vec3,
        step: u32,
        cell: IVec2,
        body: u32,
        part: u32,
        kind: u32,
        water: u32,
        padding: [u32; 2],
    }

    Splash {
        position: Vec3,
        radius: f32,
        velocity: Vec3,
        step: u32,
        cell: IVec2,
        vigour: f32,
        padding: u32,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchKind {
    Begin,
    GoingOn,
    End,
}

impl TouchKind {
    pub const ALL: [Self; 3] = [Self::Begin, Self::GoingOn, Self::End];
}

/// A part of a body meeting the water, lying in it or having left it.
#[derive(Clone, Debug, PartialEq)]
pub struct Touch {
    pub kind: TouchKind,
    pub time: f64,
    pub object: String,
    /// The id of a compound's part or of a pontoon; for any other shape, the object's.
    pub part: String,
    pub water: Option<String>,
    pub submerged_volume: f64,
    /// `None` once it is dry.
    pub center_of_buoyancy: Option<DVec3>,
    /// Relative to the water.
    pub velocity: DVec3,
}

pub struct Traces {
    pub marks: Buffer,
    /// A head the size of a record, then the records.
    pub(super) touches: Buffer,
    /// The most records that the list may hold by now.
    max_listed: usize,
}

/// A part may begin and go on in one step.
fn max_per_step(descriptors: &BodyDescriptors) -> usize {
    2 * descriptors.part_total
}

impl Traces {
    pub(super) fn new(gpu: &Gpu, descriptors: &BodyDescriptors) -> Self {
        let listed = (LISTED_STEPS * max_per_step(descriptors)).min(MAX_LISTED).max(max_per_step(descriptors));
        Self {
            marks: gpu.storage("marks", MARKS_BYTES),
            touches: gpu.storage("touches", (1 + listed) * size_of::<TouchRecord>()),
            max_listed: 0,
        }
    }

    /// Counts a step that reports. Returns whether the list must be emptied before another.
    pub(super) fn count_step(&mut self, descriptors: &BodyDescriptors) -> bool {
        self.max_listed += max_per_step(descriptors);
        (1 + self.max_listed + max_per_step(descriptors)) * size_of::<TouchRecord>() > self.touches.bytes()
    }

    /// Empties the list. `time_of` gives the time at which a step ended.
    pub(super) fn take(
        &mut self,
        staging: &Staging,
        descriptors: Rc<BodyDescriptors>,
        waters: Vec<String>,
        time_of: impl Fn(u32) -> f64 + 'static,
    ) -> Option<Reading<Vec<Touch>>> {
        let limit = Some(std::mem::take(&mut self.max_listed)).filter(|&limit| limit > 0)?;
        let records = staging.read::<TouchRecord>(&self.touches, 0, 1 + limit);
        self.touches.write(&[0_u32]);
        Some(Box::pin(async move {
            let mut records = records.await?;
            let count = bytemuck::cast_slice::<_, u32>(&records)[0] as usize;
            let lost = || OceanError::new(Code::Limit, format!("{} touch events were lost.", count - limit));
            let records = records.get_mut(1..=count).ok_or_else(lost)?;
            let key = |record: &TouchRecord| [record.step, record.body, record.part, record.kind];
            sort_by(records, |a, b| key(a).cmp(&key(b)));
            Ok(records.iter().map(|record| touch(record, &descriptors, &waters, time_of(record.step))).collect())
        }))
    }
}

fn touch(record: &TouchRecord, descriptors: &BodyDescriptors, waters: &[String], time: f64) -> Touch {
    let center = Place::point_in(record.cell, record.center_of_buoyancy);
    Touch {
        kind: TouchKind::ALL[record.kind as usize],
        time,
        object: descriptors.ids[record.body as usize].clone(),
        part: descriptors.part_id(record.body as usize, record.part as usize),
        water: waters.get(record.water as usize).cloned(),
        submerged_volume: f64::from(record.submerged_volume),
        center_of_buoyancy: (record.submerged_volume > 0.0).then_some(center),
        velocity: record.velocity.as_dvec3(),
    }
}
