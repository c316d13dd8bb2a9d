//! Runs a graph as a kernel of its own, and reads back the arrays that it wrote.

use super::Engine;
use crate::gpu::shaders::engine::graph_stand_in;
use crate::gpu::{Reading, Variant};
use crate::graph::{self, Graph, Role};
use crate::scene::{Code, OceanError};

/// One dispatch has at most 65,535 workgroups of 64.
const MAX_THREADS: u32 = 4_000_000;
/// In all of a run's arrays: 64 MB.
const MAX_NUMBERS: u64 = 1 << 24;

pub type NamedArrays = Vec<(String, Vec<f32>)>;

impl Engine {
    pub fn run_graph(&mut self, graph: &Graph, threads: u32) -> Result<Reading<NamedArrays>, OceanError> {
        if threads > MAX_THREADS {
            return Err(OceanError::new(Code::Limit, format!("A graph may run on {MAX_THREADS} threads at most.")));
        }
        let mut program = graph::compile(graph, Role::Kernel)?;
        program.settings[0] = threads;
        let (mut total, mut spans) = (0_u64, Vec::new());
        for array in program.arrays {
            let (first, length) = (total, array.length.unwrap_or(threads));
            total += u64::from(length) * u64::from(array.width);
            if total > MAX_NUMBERS {
                let cause = format!("The array \"{}\" takes the results past {MAX_NUMBERS} numbers.", array.name);
                return Err(OceanError::new(Code::Limit, cause));
            }
            program.settings[array.span_word..][..2].copy_from_slice(&[first as u32, length]);
            spans.push((array.name, first as usize..total as usize));
        }
        self.graph_code.take_if(|code| **code != program.wgsl);
        let variant =
            Variant { features: 0, code: Some(self.graph_code.get_or_insert_with(|| program.wgsl.into()).clone()) };
        let settings = self.gpu.buffer_of("graph settings", &program.settings, wgpu::BufferUsages::STORAGE);
        let results = self.gpu.storage("graph results", 4 * total as usize);
        let bindings = graph_stand_in::Bindings { settings: &settings, results: &results };
        for batch in self.gpu.load.batches(threads as usize, program.work, 64) {
            settings.write(&[threads, batch.start as u32]);
            let mut recorder = self.gpu.record(variant.clone());
            recorder.compute("graph").run_list(&graph_stand_in::RUN_GRAPH, &bindings, batch.len());
            recorder.submit();
        }
        let numbers = self.gpu.read::<f32>(&results, total.max(1) as usize);
        Ok(Box::pin(async move {
            let numbers = numbers.await?;
            Ok(spans.into_iter().map(|(name, span)| (name, numbers[span].to_vec())).collect())
        }))
    }
}
