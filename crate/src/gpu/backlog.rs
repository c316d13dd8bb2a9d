//! Keeps an engine's work in order while some of it waits for a pipeline.
//!
//! A submission that cannot be left out, such as a bake or a question, waits here, and so does all that follows it.

use super::Gpu;
use super::pipeline_cache::Pipeline;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub(super) type Job = Box<dyn FnOnce()>;
type Upload = Box<dyn FnOnce(&wgpu::Queue, &[u8])>;

/// Each job with the pipelines that it needs.
#[derive(Default)]
pub(super) struct Backlog(RefCell<VecDeque<(Vec<Rc<Pipeline>>, Job)>>);

impl Backlog {
    /// Runs what need wait no longer, and returns whether any is left.
    pub fn catch_up(&self) -> bool {
        loop {
            let next =
                self.0.borrow_mut().pop_front_if(|(needs, _)| needs.iter().all(|pipeline| pipeline.is_compiled()));
            let Some((_, job)) = next else { return !self.0.borrow().is_empty() };
            job();
        }
    }
}

impl super::device::Context {
    /// Whether work is waiting, so that a frame could not follow at once.
    pub fn is_stalled(&self) -> bool {
        !self.backlog.0.borrow().is_empty()
    }

    pub(super) fn in_turn(&self, needs: Vec<Rc<Pipeline>>, job: Job) {
        if !self.is_stalled() {
            if needs.is_empty() {
                return job();
            }
            self.shared.pipelines.stalled.borrow_mut().push(self.backlog.clone());
        }
        self.backlog.0.borrow_mut().push_back((needs, job));
    }

    /// Lets go of a resource of so many bytes, which `destroy` frees once no waiting work can use it.
    pub(super) fn release(&self, id: u32, bytes: u64, destroy: Job) {
        self.live_bytes.update(|live| live - bytes);
        self.shared.bind_groups.forget(id);
        self.in_turn(Vec::new(), destroy);
    }
}

impl Gpu {
    pub(super) fn upload(&self, bytes: &[u8], write: Upload) {
        if !self.is_stalled() {
            return write(&self.queue, bytes);
        }
        let (queue, bytes) = (self.queue.clone(), bytes.to_vec());
        self.in_turn(Vec::new(), Box::new(move || write(&queue, &bytes)));
    }

    /// Resolves when all that was submitted is done.
    pub fn finished(&self) -> impl Future<Output = ()> + use<> {
        let ((sender, receiver), queue) = (futures_channel::oneshot::channel(), self.queue.clone());
        self.in_turn(Vec::new(), Box::new(move || queue.on_submitted_work_done(move || _ = sender.send(()))));
        self.drive_callbacks();
        async { _ = receiver.await }
    }
}
