//! A look as a renderer holds it: on the GPU, and part of the way through a run of frames.

use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::bindings::{Bindings, Frame};
use super::compose::Needs;
use super::compose::list::{Draw, DrawList, Job, Source};
use super::look::Program;
use super::pipelines::{Output, PipelineKey, Pipelines, Target};
use super::resources::Resources;
use super::targets::TargetSpec;
use super::textures::{FLOAT_FORMAT, PLAIN_FORMAT};
use super::timeline::Timeline;
use super::trial::{self, Judge};
use crate::scene::Scene;

pub(super) struct LoadedLook {
    pub program: Arc<Program>,
    pub pipelines: Pipelines,
    pub resources: Resources,
    pub timeline: Timeline,
    /// Only for a look with a guard.
    pub judge: Option<Judge>,
}

impl LoadedLook {
    /// Makes one pipeline with each of the look's functions in it, so that a refusal comes now.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        bindings: &Bindings,
        program: &Arc<Program>,
    ) -> Self {
        let resources = Resources::new(device, queue, program);
        let layouts =
            resources.layouts.iter().map(|inputs| bindings.pipeline_layout(inputs.as_ref()));
        let mut pipelines = Pipelines::new(device, program, layouts.collect());
        let mut try_out = |job, source, format| {
            let target = Target { format, samples: 1, output: Output::Color };
            pipelines.get(PipelineKey::new(&Draw::plain(job, source, 0..0), target, false, true));
        };
        let format = TargetSpec::new(UVec2::ONE, PLAIN_FORMAT, 1, program).drawn_format();
        try_out(Job::Floors, Source::Corners, format);
        try_out(Job::Shadows, Source::Wedges, format);
        for pass in 0..program.passes.len() {
            let format = if pass + 1 < program.passes.len() { FLOAT_FORMAT } else { PLAIN_FORMAT };
            try_out(Job::Pass(pass as u8), Source::Screen, format);
        }
        let judge = (!program.loops.is_empty()).then(|| Judge::new(device));
        Self {
            program: program.clone(),
            pipelines,
            resources,
            timeline: Timeline::default(),
            judge,
        }
    }

    /// Goes on to the frame of this scene, and gives what the shaders are told of it.
    pub fn begin_frame(&mut self, scene: &Scene<'_>, needs: Needs, list: &DrawList) -> Frame {
        let (step, size, half) = (self.timeline.advance(scene), needs.size, needs.half(scene));
        self.resources.begin_frame(step, scene.travel, size, 2.0 * half);
        let pixel = needs.pixel(scene);
        Frame {
            size: size.as_vec2().into(),
            pointer: scene.pointer.as_vec2().into(),
            ambient: list.ambient.into(),
            time: scene.time as f32,
            shadow_color: scene.world.style.shadow.to_unit().into(),
            view_height: scene.view as f32,
            pixel: pixel as f32,
            wall_height: needs.look.wall_height as f32,
            light_pixel: pixel as f32 * list.light_pixel as f32,
            per_reach: half.length_recip() as f32,
            to_clip: (DVec2::ONE / half).as_vec2().into(),
            light_scale: (size.as_vec2() / list.light_size(size).as_vec2()).into(),
            trial_scale: (size.as_vec2() / trial::SPARSE.as_vec2()).into(),
            velocity: self.timeline.velocity.as_vec2().into(),
            travel: scene.travel.as_vec2().into(),
            player_at: scene.eye.at.as_vec2().into(),
            player_frame: scene.eye.frame.as_mat2().to_cols_array(),
            delta: self.timeline.delta as f32,
            count: self.timeline.count,
            player_room: scene.eye.room as u32,
            padding: 0,
            pass_maps: self.resources.maps(scene.travel, 2.0 * half),
        }
    }

    /// Drops what a failed frame may have left invalid.
    pub fn forget(&mut self) {
        self.pipelines.forget();
        self.timeline = Timeline::default();
    }
}
