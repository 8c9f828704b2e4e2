//! Draws a scene with wgpu. The window, the commands and the tests all come through [`Renderer::draw`].

#[cfg(feature = "app")]
pub(crate) mod bench;
mod bindings;
mod capture;
mod compose;
mod gpu;
mod images;
mod look;
mod passes;
mod pipelines;
mod probe;
mod targets;
#[cfg(test)]
mod tests;
mod textures;

use bindings::{Bindings, Frame};
use glam::{DVec2, UVec2};
pub(crate) use gpu::Gpu;
use images::Images;
pub use look::Look;
use passes::{Buffers, Recorder};
use pipelines::{PipelineKey, Pipelines};
use targets::{TargetSpec, Targets};

use crate::assets::{Error, limits};
use crate::scene::Scene;
use compose::list::{Draw, Job, Source};
use compose::{Composer, Needs};

/// wgpu does not pass on OpenGL's want of memory, and Mesa's drivers make no larger texture.
const OPENGL_TEXTURE_BYTES: u64 = 2 << 30;

/// What went into a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The copies of rooms that show.
    pub views: usize,
    /// The draw calls that the GPU was given.
    pub draw_calls: usize,
    /// If the picture needed more work than the budget: the distance from the middle, in view
    /// units, at which it ends.
    pub horizon: Option<f64>,
}

/// Draws scenes. It keeps its pipelines and memory from frame to frame, so make one and keep it.
///
/// It starts with the default look and four samples a pixel.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Made when it is first needed, so that a look which is replaced at once costs nothing.
    look: Option<(Look, Pipelines)>,
    samples: u32,
    /// False only to test what the stencil keeps out.
    masked: bool,
    composer: Composer,
    bindings: Bindings,
    buffers: Buffers,
    images: Images,
    targets: Option<Targets>,
    canvas: Option<wgpu::Texture>,
    stats: Stats,
}

impl Renderer {
    /// A renderer on a device of your own. WebGL2's limits are enough.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            look: None,
            samples: 4,
            masked: true,
            composer: Composer::default(),
            bindings: Bindings::new(device, queue),
            buffers: Buffers::default(),
            images: Images::default(),
            targets: None,
            canvas: None,
            stats: Stats::default(),
        }
    }

    /// A renderer on an adapter that it finds by itself, for [`Renderer::capture`]. It needs no
    /// display, and obeys the `WGPU_BACKEND` environment variable.
    ///
    /// # Errors
    /// If there is no adapter. The error says what to install.
    pub fn headless() -> Result<Self, Error> {
        Gpu::headless().map(|gpu| Self::new(&gpu.device, &gpu.queue))
    }

    /// Uses this look from now on. Giving the same one again, with other parameters, is cheap.
    ///
    /// # Errors
    /// If the driver refuses its shaders. The look before it then stays.
    pub fn set_look(&mut self, look: &Look) -> Result<(), Error> {
        match &mut self.look {
            Some((old, _)) if old.program == look.program => old.clone_from(look),
            _ => {
                let pipelines = gpu::guarded(&self.device, || self.try_out(look))?;
                self.bindings.set_look_texture(look.program.texture.as_ref());
                self.look = Some((look.clone(), pipelines));
            }
        }
        self.queue.write_buffer(
            &self.bindings.params,
            0,
            bytemuck::cast_slice(&look.param_values()),
        );
        Ok(())
    }

    /// Makes one pipeline with each of the look's functions in it.
    fn try_out(&self, look: &Look) -> Pipelines {
        let mut pipelines = Pipelines::new(&self.device, &self.bindings.layout, &look.program);
        let finish = look.program.finish.as_ref().map(|_| (Job::Finish, Source::Screen));
        for (job, source) in [(Job::Floors, Source::Corners), (Job::Shadows, Source::Wedges)]
            .into_iter()
            .chain(finish)
        {
            let draw = Draw::plain(job, source, 0..0);
            pipelines.get(PipelineKey::new(&draw, (textures::PLAIN_FORMAT, 1), false, true));
        }
        pipelines
    }

    /// Sets the samples a pixel. Four smooth the edges, and cost a software driver dearly.
    ///
    /// # Errors
    /// For any number but 1 and 4.
    pub fn set_samples(&mut self, samples: u32) -> Result<(), Error> {
        if !matches!(samples, 1 | 4) {
            return Err(Error::new(format!("a pixel has 1 or 4 samples, not {samples}")));
        }
        self.samples = samples;
        Ok(())
    }

    /// Draws a scene over the whole of a texture, and submits the work to the queue.
    ///
    /// The texture needs `RENDER_ATTACHMENT` usage, one sample, one layer and one mip level, and an
    /// RGBA or BGRA format of 8 bits. Plain and sRGB formats both end up holding the level's bytes,
    /// but in an sRGB one what is translucent or smoothed is blended in linear light.
    ///
    /// # Errors
    /// If the texture is not of that kind, the scene's `view` is out of range, its eye is of another
    /// world, or the driver fails.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &wgpu::Texture) -> Result<Stats, Error> {
        check(scene, target)?;
        let plan = self.plan(target)?;
        self.composer.unfold(scene, plan.1);
        let commands = self.record_seen(scene, target, plan)?;
        self.submit(commands)?;
        Ok(self.stats)
    }

    /// Of the last picture drawn or captured.
    pub fn last_stats(&self) -> Stats {
        self.stats
    }

    /// What a picture of the current look needs.
    fn plan(&mut self, target: &wgpu::Texture) -> Result<(TargetSpec, Needs), Error> {
        let program = match &self.look {
            Some((look, _)) => look.program.clone(),
            None => {
                let look = Look::load("default")?;
                self.set_look(&look)?;
                look.program
            }
        };
        let (size, finished) =
            (UVec2::new(target.width(), target.height()), program.finish.is_some());
        let bytes = 4 * size.as_u64vec2().element_product() * u64::from(self.samples);
        if bytes > OPENGL_TEXTURE_BYTES && self.device.adapter_info().backend == wgpu::Backend::Gl {
            return Err(gpu::out_of_memory());
        }
        let spec = TargetSpec { size, format: target.format(), samples: self.samples, finished };
        Ok((spec, Needs { size, samples: spec.samples, look: program.habits }))
    }

    /// All of a frame that comes after sight and before the submit.
    fn record_seen(
        &mut self,
        scene: &Scene<'_>,
        target: &wgpu::Texture,
        (spec, needs): (TargetSpec, Needs),
    ) -> Result<wgpu::CommandBuffer, Error> {
        self.composer.compose(scene, needs);
        let (list, size) = (&self.composer.list, spec.size);
        let light_size = size.map(|side| side.div_ceil(list.light_pixel));
        let pixel = scene.view / f64::from(size.y);
        let half = size.as_dvec2() / 2.0 * pixel;
        let frame = Frame {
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
            light_scale: (size.as_vec2() / light_size.as_vec2()).into(),
        };
        let uploaded = gpu::guarded(&self.device, || {
            self.targets.take_if(|targets| targets.spec != spec);
            let (device, queue, bindings) = (&self.device, &self.queue, &self.bindings);
            let targets = self.targets.get_or_insert_with(|| Targets::new(device, bindings, spec));
            if !list.light_draws.is_empty() {
                targets.prepare_light(device, bindings, light_size, list.needs_headroom);
            }
            queue.write_buffer(&bindings.frame, 0, bytemuck::bytes_of(&frame));
            self.buffers.upload(device, queue, list);
            self.images.upload(device, queue, bindings, &list.draws);
            if !list.shade.is_empty() {
                textures::write(queue, &bindings.shade, 0, &list.shade);
            }
        });
        uploaded.inspect_err(|_| self.forget())?;
        self.record(scene, target, |recorder, encoder, output| recorder.frame(encoder, output))
    }

    fn record(
        &mut self,
        scene: &Scene<'_>,
        target: &wgpu::Texture,
        passes: fn(&mut Recorder<'_>, &mut wgpu::CommandEncoder, &wgpu::TextureView),
    ) -> Result<wgpu::CommandBuffer, Error> {
        let (Some((_, pipelines)), Some(targets)) = (&mut self.look, &self.targets) else {
            return Err(Error::new("there is no frame to draw"));
        };
        let list = &self.composer.list;
        let recorded = gpu::guarded(&self.device, || {
            let mut recorder = Recorder {
                list,
                buffers: &self.buffers,
                targets,
                pipelines,
                images: &self.images,
                groups: self.bindings.groups(),
                masked: self.masked,
                backdrop: backdrop(scene, targets.spec.drawn_format()),
                draw_calls: 0,
            };
            let mut encoder = self.device.create_command_encoder(&Default::default());
            passes(&mut recorder, &mut encoder, &textures::view(target));
            self.stats =
                Stats { views: list.views, draw_calls: recorder.draw_calls, horizon: list.horizon };
            encoder.finish()
        });
        recorded.inspect_err(|_| self.forget())
    }

    fn submit(&self, commands: wgpu::CommandBuffer) -> Result<(), Error> {
        gpu::guarded(&self.device, || _ = self.queue.submit([commands]))
    }

    /// Drops what a failed frame may have left invalid.
    fn forget(&mut self) {
        (self.targets, self.buffers, self.images) = Default::default();
        self.look.iter_mut().for_each(|(_, pipelines)| pipelines.forget());
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("samples", &self.samples).finish_non_exhaustive()
    }
}

fn check(scene: &Scene<'_>, target: &wgpu::Texture) -> Result<(), Error> {
    use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
    let fault = if !(limits::SCALE.recip()..=limits::SCALE).contains(&scene.view) {
        format!("a view of {} is outside the limit, from 0.000001 to 1000000", scene.view)
    } else if scene.eye.world != scene.world.id {
        "the scene's eye is a pose of another world".to_owned()
    } else if !matches!(target.format().remove_srgb_suffix(), Rgba8Unorm | Bgra8Unorm) {
        format!(
            "cannot draw into a texture of format {:?}: use RGBA or BGRA with 8 bits",
            target.format()
        )
    } else {
        return Ok(());
    };
    Err(Error::new(fault))
}

/// The level's shadow colour, as a target of this format must be cleared to hold it.
fn backdrop(scene: &Scene<'_>, format: wgpu::TextureFormat) -> wgpu::Color {
    let decode = |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    let color = scene.world.style.shadow.to_unit().as_dvec3();
    let [r, g, b] = if format.is_srgb() { color.map(decode) } else { color }.into();
    wgpu::Color { r, g, b, a: 1.0 }
}
