//! Records named passes and submits them.

use super::backlog::Job;
use super::commands::{Call, Command, Count, Pass, Transfer};
use super::device::UNIFORM_BYTES;
use super::pipeline::Descriptor;
use super::{Attachments, Bind, Buffer, Entry, Gpu, RenderPipeline, Slot, Texture, Timer, Variant};
use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;

/// What WebGPU asks of a buffer's offset by default.
const ALIGNMENT: usize = 256;

pub struct Recorder {
    pub gpu: Gpu,
    /// What the next calls' pipelines are specialised for.
    pub variant: Variant,
    pub timer: Option<Rc<Timer>>,
    /// Whether `drop_optional` may leave the next calls out.
    pub is_optional: bool,
    /// What `Attachment::output` stands for.
    pub output: Option<wgpu::TextureView>,
    commands: Vec<Command>,
    uniforms: Vec<u8>,
    afterwards: Vec<Job>,
    /// Arithmetic operations that room has been made for.
    work: f64,
}

impl Gpu {
    pub fn record(&self, variant: impl Into<Variant>) -> Recorder {
        let (timer, is_optional, output, commands, uniforms, afterwards, work) = Default::default();
        Recorder {
            gpu: self.clone(),
            variant: variant.into(),
            timer,
            is_optional,
            output,
            commands,
            uniforms,
            afterwards,
            work,
        }
    }
}

impl Recorder {
    /// A record for the calls of this submission alone.
    pub fn push<T: bytemuck::Pod>(&mut self, record: T) -> Slot<'static> {
        self.gpu.load.check_upload(&[record]);
        self.push_bytes(bytemuck::bytes_of(&record))
    }

    fn push_bytes(&mut self, bytes: &[u8]) -> Slot<'static> {
        let offset = self.uniforms.len() as u32;
        self.uniforms.extend(bytes);
        self.uniforms.resize(self.uniforms.len().next_multiple_of(ALIGNMENT), 0);
        Slot { buffer: None, offset }
    }

    /// Flushes, unless this submission can take so many more arithmetic operations and the records of a step.
    pub fn make_room(&mut self, work: f64) {
        if self.work + work > self.gpu.load.max_work.get() || self.uniforms.len() > UNIFORM_BYTES * 3 / 4 {
            self.flush();
        }
        self.work += work;
    }

    pub fn compute(&mut self, name: &'static str) -> ComputePass<'_> {
        ComputePass { recorder: self, name }
    }

    pub fn render(&mut self, name: &'static str, attachments: Attachments) -> RenderPass<'_> {
        // A tiled GPU stores and reloads its targets between passes, so those that can be one are apart only to be timed.
        let carries_on = matches!(self.commands.last(), Some(Command::Pass(Pass { attachments: Some(before), .. }))
            if self.timer.is_none() && attachments.carry_on(before));
        let formats = attachments.formats();
        if !carries_on {
            self.commands.push(Command::Pass(Pass {
                name,
                attachments: Some(Box::new(attachments)),
                calls: Vec::new(),
                timestamps: None,
            }));
        }
        RenderPass { recorder: self, formats }
    }

    fn call(&mut self, descriptor: Descriptor, bindings: &dyn Bind, mesh: Option<[&Buffer; 2]>, count: Count) {
        let pipeline = self.gpu.pipeline(descriptor, &self.variant);
        let groups =
            pipeline.groups.iter().map(|group| group.bind(&self.gpu, bindings, descriptor.entry().name)).collect();
        let mesh = mesh.map(|buffers| buffers.map(|buffer| buffer.raw.clone()));
        if let Some(Command::Pass(pass)) = self.commands.last_mut() {
            pass.calls.push(Call { pipeline, groups, mesh, count, is_optional: self.is_optional });
        }
    }

    pub(super) fn transfer(&mut self, transfer: Transfer) {
        self.commands.push(Command::Transfer(transfer));
    }

    /// All the layers of `from`, to those of `to` from `first_layer` on.
    pub fn copy_texture(&mut self, from: &Texture, to: &Texture, first_layer: u32) {
        let (from, to, origin) = (from.raw.clone(), to.raw.clone(), wgpu::Origin3d { x: 0, y: 0, z: first_layer });
        self.transfer(Box::new(move |encoder| {
            let place = wgpu::TexelCopyTextureInfo { origin, ..to.as_image_copy() };
            encoder.copy_texture_to_texture(from.as_image_copy(), place, from.size());
        }));
    }

    pub fn copy_buffer(&mut self, from: (&Buffer, usize), to: (&Buffer, usize), bytes: usize) {
        let [from, to] = [from, to].map(|(buffer, at)| (buffer.raw.clone(), at as u64));
        self.transfer(Box::new(move |encoder| {
            encoder.copy_buffer_to_buffer(&from.0, from.1, &to.0, to.1, bytes as u64)
        }));
    }

    /// Maps a staging buffer once this submission is done, and tells whether it could.
    pub fn map(&mut self, staging: &Buffer, tell: Box<dyn FnOnce(bool) + Send>) {
        let raw = staging.raw.clone();
        self.afterwards.push(Box::new(move || raw.map_async(wgpu::MapMode::Read, .., |mapped| tell(mapped.is_ok()))));
    }

    fn passes(&mut self) -> impl Iterator<Item = &mut Pass> {
        self.commands.iter_mut().filter_map(|command| if let Command::Pass(pass) = command { Some(pass) } else { None })
    }

    fn calls(&self) -> impl Iterator<Item = &Call> {
        self.commands.iter().flat_map(|command| if let Command::Pass(pass) = command { &pass.calls[..] } else { &[] })
    }

    /// Whether a submission would go to the GPU at once.
    pub fn is_ready(&self) -> bool {
        !self.gpu.is_stalled() && self.calls().all(|call| call.pipeline.is_compiled())
    }

    /// Asks for a kernel's pipeline without recording anything.
    pub fn is_compiled(&self, kernel: &'static Entry) -> bool {
        self.gpu.pipeline(Descriptor::Compute(kernel), &self.variant).is_compiled()
    }

    /// Leaves out the optional calls whose pipelines are pending.
    pub fn drop_optional(&mut self) {
        self.passes().for_each(|pass| pass.calls.retain(|call| !call.is_optional || call.pipeline.is_compiled()));
    }

    /// If a pipeline is pending, this waits in the backlog.
    pub fn submit(mut self) {
        self.flush();
    }

    /// Submits what has been recorded, and carries on. The records that were pushed are then gone.
    pub fn flush(&mut self) {
        self.commands.retain(|command| match command {
            Command::Pass(Pass { calls, attachments, .. }) => {
                !calls.is_empty() || attachments.as_deref().is_some_and(Attachments::clear_any)
            }
            Command::Transfer(_) => true,
        });
        let uniforms = std::mem::take(&mut self.uniforms);
        self.work = 0.0;
        if self.commands.is_empty() {
            return;
        }
        if let Some(timer) = self.timer.clone() {
            self.passes().for_each(|pass| pass.timestamps = timer.claim(pass.name));
        }
        let workgroups = |call: &Call| if let Count::Workgroups([x, y, z]) = call.count { x * y * z } else { 0 };
        self.gpu.load.count_submission(self.calls().map(workgroups).fold(0, u32::saturating_add));

        let needs =
            self.calls().filter(|call| !call.pipeline.is_compiled()).map(|call| call.pipeline.clone()).collect();
        let (device, queue, buffer) = (self.gpu.device.clone(), self.gpu.queue.clone(), self.gpu.uniforms().1.clone());
        let (commands, afterwards) = (std::mem::take(&mut self.commands), std::mem::take(&mut self.afterwards));
        let output = self.output.clone();
        let submit = move || {
            if !uniforms.is_empty() {
                queue.write_buffer(&buffer, 0, &uniforms);
            }
            let mut encoder = device.create_command_encoder(&Default::default());
            for command in commands {
                match command {
                    Command::Pass(pass) => pass.encode(&device, &mut encoder, output.as_ref()),
                    Command::Transfer(transfer) => transfer(&mut encoder),
                }
            }
            queue.submit([encoder.finish()]);
            afterwards.into_iter().for_each(|job| job());
        };
        self.gpu.in_turn(needs, Box::new(submit));
    }
}

/// Dispatches under one name. Neighbours of the same name share a pass.
pub struct ComputePass<'a> {
    recorder: &'a mut Recorder,
    name: &'static str,
}

impl ComputePass<'_> {
    pub fn dispatch(&mut self, kernel: &'static Entry, bindings: &dyn Bind, workgroups: [u32; 3]) {
        if !workgroups.contains(&0) {
            self.call(kernel, bindings, Count::Workgroups(workgroups));
        }
    }

    /// With as many workgroups as the GPU has written at a byte of a buffer.
    pub fn dispatch_indirect(&mut self, kernel: &'static Entry, bindings: &dyn Bind, (counts, at): (&Buffer, usize)) {
        self.call(kernel, bindings, Count::Indirect(counts.raw.clone(), at as u64));
    }

    /// With at least so many threads along each axis.
    pub fn run(&mut self, kernel: &'static Entry, bindings: &dyn Bind, threads: [u32; 3]) {
        self.dispatch(kernel, bindings, std::array::from_fn(|axis| threads[axis].div_ceil(kernel.workgroup[axis])));
    }

    /// One thread an item.
    pub fn run_list(&mut self, kernel: &'static Entry, bindings: &dyn Bind, items: usize) {
        self.run(kernel, bindings, [items as u32, 1, 1]);
    }

    fn call(&mut self, kernel: &'static Entry, bindings: &dyn Bind, count: Count) {
        let (name, commands) = (self.name, &mut self.recorder.commands);
        if !matches!(commands.last(), Some(Command::Pass(pass)) if pass.name == name && pass.attachments.is_none()) {
            commands.push(Command::Pass(Pass { name, attachments: None, calls: Vec::new(), timestamps: None }));
        }
        self.recorder.call(Descriptor::Compute(kernel), bindings, None, count);
    }
}

impl Deref for ComputePass<'_> {
    type Target = Recorder;

    fn deref(&self) -> &Recorder {
        self.recorder
    }
}

impl DerefMut for ComputePass<'_> {
    fn deref_mut(&mut self) -> &mut Recorder {
        self.recorder
    }
}

pub struct RenderPass<'a> {
    recorder: &'a mut Recorder,
    formats: super::pipeline::Formats,
}

impl RenderPass<'_> {
    /// See `Recorder::is_optional`.
    pub fn set_optional(&mut self, is_optional: bool) {
        self.recorder.is_optional = is_optional;
    }

    /// See `Recorder::push`.
    pub fn push<T: bytemuck::Pod>(&mut self, record: T) -> Slot<'static> {
        self.recorder.push(record)
    }

    /// With no buffer.
    pub fn draw(&mut self, pipeline: RenderPipeline, bindings: &dyn Bind, vertices: Range<u32>, instances: Range<u32>) {
        if !vertices.is_empty() && !instances.is_empty() {
            self.recorder.call(
                Descriptor::Render(pipeline, self.formats),
                bindings,
                None,
                Count::Ranges(vertices, instances),
            );
        }
    }

    /// `mesh` is the vertices and their 32-bit indices.
    pub fn draw_mesh(
        &mut self,
        pipeline: RenderPipeline,
        bindings: &dyn Bind,
        mesh: [&Buffer; 2],
        indices: Range<u32>,
        instances: Range<u32>,
    ) {
        if !indices.is_empty() && !instances.is_empty() {
            let count = Count::Ranges(indices, instances);
            self.recorder.call(Descriptor::Render(pipeline, self.formats), bindings, Some(mesh), count);
        }
    }

    /// With the arguments that the GPU has written at a byte of a buffer.
    pub fn draw_indirect(
        &mut self,
        pipeline: RenderPipeline,
        bindings: &dyn Bind,
        mesh: Option<[&Buffer; 2]>,
        (arguments, at): (&Buffer, usize),
    ) {
        let count = Count::Indirect(arguments.raw.clone(), at as u64);
        self.recorder.call(Descriptor::Render(pipeline, self.formats), bindings, mesh, count);
    }
}
