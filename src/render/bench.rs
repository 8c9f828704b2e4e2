//! Times the parts of a frame.

use glam::UVec2;
use web_time::{Duration, Instant};

use super::{Renderer, Stats, Work, gpu, textures};
use crate::assets::Error;
use crate::scene::Scene;

pub(crate) struct Timing {
    /// Finding the eye's place, and the portal recursion.
    pub sight: Duration,
    /// From the start of the frame to the submit, and to when the GPU is done.
    pub cpu: Duration,
    pub frame: Duration,
    /// Clearing the same targets and drawing one plain quad.
    pub fill: Duration,
    pub stats: Stats,
}

impl Renderer {
    pub(crate) fn adapter_name(&self) -> String {
        let adapter = self.device.adapter_info();
        format!("{} ({:?})", adapter.name, adapter.backend)
    }

    /// Draws a frame that began at `start` off screen, and then a plain fill.
    pub(crate) fn time(
        &mut self,
        scene: &Scene<'_>,
        size: UVec2,
        start: Instant,
    ) -> Result<Timing, Error> {
        let canvas = self.canvas(size)?;
        super::check(scene, &canvas)?;
        let plan = self.plan(&canvas)?;
        let before_sight = Instant::now();
        self.composer.unfold(scene, plan.1);
        let sight = before_sight.elapsed();
        let commands = self.record_seen(scene, &canvas, plan)?;
        let cpu = start.elapsed();
        self.submit(commands)?;
        self.check_loops(scene, size)?;
        gpu::wait(&self.device)?;
        if cfg!(page) {
            // Only reading a picture waits for WebGL.
            pollster::block_on(self.read_back(self.bindings.verdict.texture()))?;
        }
        let (frame, stats) = (start.elapsed(), self.stats);

        let before_fill = Instant::now();
        let commands = self.record(scene, Work::Fill(&textures::view(&canvas)))?;
        self.submit(commands)?;
        gpu::wait(&self.device)?;
        Ok(Timing { sight, cpu, frame, fill: before_fill.elapsed(), stats })
    }
}
