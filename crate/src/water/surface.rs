//! The surface function at one time: all that `shaders/water/surface.wesl` reads.

use super::records::{Clock, epoch_of};
use super::{Reader, Waters};
use crate::constants::{OUTPUT_DISPLACEMENT, OUTPUT_SLOPES, OUTPUT_VELOCITY};
use crate::gpu::shaders::terrain::sectors;
use crate::gpu::shaders::water::{records, scattering::sampling, shore};
use crate::gpu::{Bind, ComputePass, Recorder, Resource, Sampler, Slot, Variant};
use crate::terrain::Land;

/// Arithmetic operations in `Surface::transform`, for four seas.
pub const TRANSFORM_WORK: f64 = 1e9;

/// Its time is a slot of the recorder that it was made for, so one submission can have the water at many times.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub land: &'a Land,
    pub waters: &'a Waters,
    time: f64,
    reader: Reader,
    clock: Slot<'static>,
}

impl Waters {
    /// Also specialises the recorder's next pipelines for it. The water must have been uploaded for `time`.
    pub fn surface<'a>(&'a self, land: &'a Land, recorder: &mut Recorder, time: f64) -> Surface<'a> {
        self.surface_for(Reader::Zones, land, recorder, time)
    }

    /// The same with a reader's sectors, which must have been provided.
    pub fn surface_for<'a>(
        &'a self,
        reader: Reader,
        land: &'a Land,
        recorder: &mut Recorder,
        time: f64,
    ) -> Surface<'a> {
        debug_assert_eq!(self.uploaded, Some(epoch_of(time)));
        recorder.variant = Variant { features: self.features(land), code: self.code.clone() };
        let (fields, (patch_slots, patches_ahead)) = (self.fields.windows(), self.patches.at(time));
        let clock = Clock {
            fields,
            shore_flow: self.shore_flow_record(time),
            patch_slots,
            patches_ahead,
            has_wind: self.wind.is_some().into(),
            wind: self.wind.unwrap_or_default().as_vec2(),
            ..Clock::at(time, self.gravity, self.bodies.len(), self.repeat)
        };
        let (focus, focus_reach) = self.sectors.focus(reader);
        Surface { land, waters: self, time, reader, clock: recorder.push(Clock { focus, focus_reach, ..clock }) }
    }
}

impl Surface<'_> {
    /// The same, for after the recorder has been flushed.
    pub fn again(self, recorder: &mut Recorder) -> Self {
        self.waters.surface_for(self.reader, self.land, recorder, self.time)
    }

    /// Brings the cascades that move the surface to its time.
    pub fn transform(&self, pass: &mut ComputePass) {
        self.waters.cascades.transform(pass, self.clock, OUTPUT_DISPLACEMENT);
    }

    pub fn transform_velocities(&self, pass: &mut ComputePass) {
        self.waters.cascades.transform(pass, self.clock, OUTPUT_VELOCITY);
    }

    pub fn transform_slopes(&self, pass: &mut ComputePass) {
        self.waters.cascades.transform(pass, self.clock, OUTPUT_SLOPES);
    }
}

impl<'a> Bind<'a> for Surface<'a> {
    fn resource(&self, variable: u16) -> Option<Resource<'a>> {
        let waters = self.waters;
        let own = records::Bindings {
            clock: self.clock,
            records: waters.records.slot(0),
            table: &waters.table,
            coast: &waters.coast.texture,
            motion_cascades: &waters.cascades.storage.motion,
            repeating: Sampler::Repeating(1),
            baked_profiles: &waters.profiles.texture,
            fields: &waters.fields.texture,
            bilinear: Sampler::Bilinear,
        };
        let pool = waters.sectors.pool(self.reader);
        let heights = sectors::Bindings { sector_heights: &pool.sectors.heights };
        let own = (own, (heights, shore::Bindings { sector_coasts: &pool.layers }));
        let live = (waters.patches.pool.for_sampling(), sampling::Bindings { scattering: &waters.scattering.texture });
        ((own, live), (self.land, &waters.obstacles)).resource(variable)
    }
}
