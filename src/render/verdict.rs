//! Reading back what the trials of a frame found.

use glam::UVec2;

use super::bindings::Frame;
use super::trial::Trial;
use super::{Renderer, Work, gpu};
use crate::assets::Error;
use crate::scene::Scene;

impl Renderer {
    /// Fails if a loop was stopped in the frame just submitted. A sparse trial can miss a small patch.
    pub(super) fn check_loops(&mut self, scene: &Scene<'_>, size: UVec2) -> Result<(), Error> {
        let program = self.loaded_look()?.program.clone();
        // In a browser, only the page's own device is known to answer at once.
        if program.loops.is_empty() || cfg!(all(target_arch = "wasm32", not(page))) {
            return Ok(());
        }
        let highest = |renderer: &Self, view: &wgpu::TextureView| {
            let image = pollster::block_on(renderer.read_back(view.texture()))?;
            Ok::<_, Error>(image.rgba().iter().copied().max().unwrap_or_default())
        };
        let mut stopped = highest(self, &self.bindings.verdict)?;
        if stopped == 0 && std::mem::take(&mut self.wants_whole_trial) {
            let trial = gpu::guarded(&self.device, || Trial::new(&self.device, size))?;
            let at = std::mem::offset_of!(Frame, trial_scale) as u64;
            self.queue.write_buffer(&self.bindings.frame, at, bytemuck::bytes_of(&[1f32; 2]));
            let commands = self.record(scene, Work::WholeTrial(&trial))?;
            self.submit(commands)?;
            stopped = highest(self, &trial.view)?;
        }
        let place = usize::from(stopped).checked_sub(1);
        self.stopped_loop = place.and_then(|place| program.loops.get(place)).cloned();
        let Some(error) = self.stopped_loop.clone() else { return Ok(()) };
        // What its passes hold is not what the look would have drawn.
        self.loaded_look()?.timeline = Default::default();
        Err(error)
    }
}
