//! Finding a loop that does not end before it has cost a whole picture.
//!
//! Each such loop has a guard that stops it, but only after many turns for each pixel. So a stage
//! with a guard is first drawn with few pixels, each of which gives the number of the loop that was
//! stopped, or 0. The highest is the *verdict*, and with one the stage itself leaves its loops at once.

use glam::UVec2;

use super::probe;
use super::targets::Backing;
use super::textures::{self, PLAIN_FORMAT};

/// Odd, so that one pixel is on the player.
pub(super) const SPARSE: UVec2 = UVec2::new(33, 19);

/// Where a trial is drawn.
pub(super) struct Trial {
    pub view: wgpu::TextureView,
    pub backing: Backing,
}

impl Trial {
    pub fn new(device: &wgpu::Device, size: UVec2) -> Self {
        let view = textures::target(device, size, PLAIN_FORMAT);
        Self { view, backing: Backing::new(device, size, PLAIN_FORMAT, 1) }
    }
}

/// A sparse trial, and the means to make a verdict of it.
pub(super) struct Judge {
    pub trial: Trial,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl Judge {
    pub fn new(device: &wgpu::Device) -> Self {
        let trial = Trial::new(device, SPARSE);
        let source = wgpu::include_wgsl!("../../shaders/engine/verdict.wgsl");
        let pipeline = probe::pipeline(device, source);
        let entry = (wgpu::BindingResource::TextureView(&trial.view), 0);
        let group = super::bindings::group(device, &pipeline.get_bind_group_layout(0), [entry]);
        Self { trial, pipeline, group }
    }

    pub fn give(&self, encoder: &mut wgpu::CommandEncoder, verdict: &wgpu::TextureView) {
        probe::run(encoder, &self.pipeline, Some(&self.group), verdict);
    }
}
