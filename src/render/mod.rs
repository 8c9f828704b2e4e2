//! Draws a scene with wgpu. The window, the commands and the tests all come through [`Renderer::draw`].

#[cfg(feature = "app")]
pub(crate) mod bench;
mod bindings;
mod capture;
mod compose;
mod gpu;
mod images;
mod loaded;
mod look;
mod passes;
mod pipelines;
mod probe;
mod resources;
mod targets;
#[cfg(test)]
mod tests;
mod textures;
mod timeline;
mod trial;
mod verdict;

use bindings::Bindings;
use glam::UVec2;
pub(crate) use gpu::Gpu;
use images::Images;
use loaded::LoadedLook;
pub use look::Look;
use passes::{Buffers, Recorder};
use targets::{TargetSpec, Targets};
use trial::Trial;

use crate::assets::{Error, limits, panics};
use crate::scene::Scene;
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
    look: Option<LoadedLook>,
    /// Whether every pixel of the next frame is tried for loops that do not end.
    wants_whole_trial: bool,
    /// Why the last frame failed, if that was a loop.
    pub(crate) stopped_loop: Option<Error>,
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

/// What is recorded from the draw list.
#[derive(Clone, Copy)]
enum Work<'a> {
    Frame(&'a wgpu::TextureView),
    WholeTrial(&'a Trial),
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    Fill(&'a wgpu::TextureView),
}

impl Renderer {
    /// A renderer on a device of your own. WebGL2's limits are enough.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            look: None,
            wants_whole_trial: true,
            stopped_loop: None,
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

    /// Uses this look from now on. Giving the same one again, with other parameters, is cheap, and
    /// keeps what it remembers of earlier frames.
    ///
    /// # Errors
    /// If the driver refuses its shaders. The look before it then stays.
    pub fn set_look(&mut self, look: &Look) -> Result<(), Error> {
        if self.look.as_ref().is_none_or(|old| old.program != look.program) {
            if let Some(fault) = &look.program.vulkan_fault
                && self.device.adapter_info().backend == wgpu::Backend::Vulkan
            {
                return Err(fault.clone());
            }
            let load = || LoadedLook::new(&self.device, &self.queue, &self.bindings, &look.program);
            let loaded = gpu::guarded(&self.device, || panics::catch(load))?;
            self.look = Some(loaded.map_err(|why| {
                Error::new(format!("the shader compiler failed on {}: {why}", look.folder))
            })?);
            self.bindings.set_look_texture(look.program.texture.as_ref());
        }
        self.wants_whole_trial = true;
        let values = look.params.values();
        self.queue.write_buffer(&self.bindings.params, 0, bytemuck::cast_slice(&values));
        Ok(())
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
    /// A look may read its last frame. That is the last one drawn with an earlier `time` or another
    /// `travel`. A scene of another world or game, of a game begun again, whose player a
    /// script or `change_actor` has moved, or whose clock has gone back, has none.
    ///
    /// # Errors
    /// If the texture is not of that kind, the scene's `view` is out of range, its eye is of another
    /// world, a loop of the look does not end, or the driver fails.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &wgpu::Texture) -> Result<Stats, Error> {
        self.stopped_loop = None;
        check(scene, target)?;
        let plan = self.plan(target)?;
        self.composer.unfold(scene, plan.1);
        let commands = self.record_seen(scene, target, plan)?;
        self.submit(commands)?;
        self.check_loops(scene, plan.0.size)?;
        Ok(self.stats)
    }

    /// Of the last picture drawn or captured.
    pub fn last_stats(&self) -> Stats {
        self.stats
    }

    /// Whether a walk begins with a frame of its start, from which the clock runs. Interface 1 has
    /// no such frame, and its pictures must not change.
    pub(crate) fn shows_start(&self) -> bool {
        self.look.as_ref().is_some_and(|look| look.program.interface > 1)
    }

    /// Lets a frame go by unseen. It is drawn only if the look would remember it.
    pub(crate) fn skip(&mut self, scene: &Scene<'_>, size: UVec2) -> Result<(), Error> {
        let look = self.loaded_look()?;
        if !look.program.remembers() {
            look.timeline.advance(scene);
            return Ok(());
        }
        let canvas = self.canvas(size)?;
        self.draw(scene, &canvas)?;
        gpu::wait(&self.device)
    }

    fn loaded_look(&mut self) -> Result<&mut LoadedLook, Error> {
        if self.look.is_none() {
            self.set_look(&Look::load("default")?)?;
        }
        self.look.as_mut().ok_or_else(no_frame)
    }

    /// What a picture of the current look needs.
    fn plan(&mut self, target: &wgpu::Texture) -> Result<(TargetSpec, Needs), Error> {
        let (size, samples) = (UVec2::new(target.width(), target.height()), self.samples);
        let program = &self.loaded_look()?.program;
        let spec = TargetSpec::new(size, target.format(), samples, program);
        let needs = Needs { size, samples, look: program.habits };
        let pixel_bytes = spec.drawn_format().block_copy_size(None).unwrap_or(4) * samples;
        let bytes = size.as_u64vec2().element_product() * u64::from(pixel_bytes);
        if bytes > OPENGL_TEXTURE_BYTES && self.device.adapter_info().backend == wgpu::Backend::Gl {
            return Err(gpu::out_of_memory());
        }
        Ok((spec, needs))
    }

    /// All of a frame that comes after sight and before the submit.
    fn record_seen(
        &mut self,
        scene: &Scene<'_>,
        target: &wgpu::Texture,
        (spec, needs): (TargetSpec, Needs),
    ) -> Result<wgpu::CommandBuffer, Error> {
        self.composer.compose(scene, needs);
        let (list, look) = (&self.composer.list, self.look.as_mut().ok_or_else(no_frame)?);
        let uploaded = gpu::guarded(&self.device, || {
            self.targets.take_if(|targets| targets.spec != spec);
            let (device, queue, bindings) = (&self.device, &self.queue, &self.bindings);
            let targets = self.targets.get_or_insert_with(|| Targets::new(device, spec));
            if !list.light_draws.is_empty() {
                targets.prepare_light(
                    device,
                    bindings,
                    list.light_size(spec.size),
                    list.needs_headroom,
                );
            }
            let frame = look.begin_frame(scene, needs, list);
            queue.write_buffer(&bindings.frame, 0, bytemuck::bytes_of(&frame));
            self.buffers.upload(device, queue, list);
            self.images.upload(device, queue, bindings, &list.draws);
            if !list.shade.is_empty() {
                textures::write(queue, &bindings.shade, 0, &list.shade);
            }
            if let Some(walls) = &look.resources.walls {
                textures::write(queue, walls, 0, bytemuck::cast_slice(&list.walls));
            }
            if look.judge.is_some() {
                textures::write(queue, bindings.verdict.texture(), 0, &[0; 4]);
            }
        });
        uploaded.inspect_err(|_| self.forget())?;
        self.record(scene, Work::Frame(&textures::view(target)))
    }

    fn record(&mut self, scene: &Scene<'_>, work: Work<'_>) -> Result<wgpu::CommandBuffer, Error> {
        let (Some(look), Some(targets)) = (&mut self.look, &self.targets) else {
            return Err(no_frame());
        };
        let list = &self.composer.list;
        let recorded = gpu::guarded(&self.device, || {
            let mut recorder = Recorder {
                list,
                buffers: &self.buffers,
                targets,
                images: &self.images,
                program: &look.program,
                resources: &look.resources,
                pipelines: &mut look.pipelines,
                groups: self.bindings.groups(),
                inputs: look.resources.groups(targets),
                masked: self.masked,
                backdrop: backdrop(scene, targets.spec.drawn_format()),
                draw_calls: 0,
            };
            let mut encoder = self.device.create_command_encoder(&Default::default());
            match work {
                Work::Frame(output) => {
                    let judge = look.judge.as_ref().map(|judge| (judge, &self.bindings.verdict));
                    recorder.frame(&mut encoder, output, judge);
                    let (views, draw_calls) = (list.views, recorder.draw_calls);
                    self.stats = Stats { views, draw_calls, horizon: list.horizon };
                }
                Work::WholeTrial(trial) => recorder.whole_trial(&mut encoder, trial),
                Work::Fill(output) => recorder.fill(&mut encoder, output),
            }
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
        self.look.iter_mut().for_each(LoadedLook::forget);
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("samples", &self.samples).finish_non_exhaustive()
    }
}

fn no_frame() -> Error {
    Error::new("there is no frame to draw")
}

fn check(scene: &Scene<'_>, target: &wgpu::Texture) -> Result<(), Error> {
    use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
    let fault = if !(limits::SCALE.recip()..=limits::SCALE).contains(&scene.view) {
        format!("a view of {} is outside the limit, from 0.000001 to 1000000", scene.view)
    } else if !scene.travel.is_finite() {
        "the scene's travel is not finite".to_owned()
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
