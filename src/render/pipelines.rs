//! A look's shader modules, and the pipelines made from them as they are needed.

use std::{collections::HashMap, sync::Arc};

use wgpu::{CompareFunction, StencilOperation, vertex_attr_array};

use super::compose::list::{Corner, Draw, Job, LitCorner, Paint, Source, WedgeInstance};
use super::look::{Constants, Program};
use super::textures::STENCIL_FORMAT;

/// What draws put into a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Output {
    Color,
    Kinds,
    /// The number of a loop that had to be stopped.
    Trial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    job: Job,
    source: Source,
    paint: Paint,
    target: Target,
    /// Whether there is a light's picture to read, and whether the stencil test is on.
    lit: bool,
    masked: bool,
}

impl PipelineKey {
    pub fn new(
        &Draw { job, source, paint, .. }: &Draw,
        target: Target,
        lit: bool,
        masked: bool,
    ) -> Self {
        // Only what a job depends on, so that few pipelines are made.
        let lit = lit && (Job::Ground..=Job::Overlay).contains(&job) && job != Job::Mask;
        Self { job, source, paint, target, lit, masked }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Module {
    Surface,
    Shadow,
    Light,
    Pass(u8),
}

pub(super) struct Pipelines {
    device: wgpu::Device,
    program: Arc<Program>,
    /// By stage.
    layouts: Vec<wgpu::PipelineLayout>,
    modules: HashMap<(Module, Constants), wgpu::ShaderModule>,
    made: HashMap<PipelineKey, wgpu::RenderPipeline>,
}

const WEDGES: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<WedgeInstance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Unorm8x4, 6 => Uint16x2, 7 => Uint32x3
    ],
};
const CORNERS: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &vertex_attr_array![
        0 => Float32x4, 1 => Float32, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Unorm8x4, 6 => Uint16x2, 7 => Uint32x3
    ],
};
const LIT_CORNERS: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<LitCorner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4,
        4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x4
    ],
};

impl Pipelines {
    pub fn new(
        device: &wgpu::Device,
        program: &Arc<Program>,
        layouts: Vec<wgpu::PipelineLayout>,
    ) -> Self {
        let (modules, made) = Default::default();
        Self { device: device.clone(), program: program.clone(), layouts, modules, made }
    }

    pub fn get(&mut self, key: PipelineKey) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&key) {
            let pipeline = self.make(key);
            self.made.insert(key, pipeline);
        }
        &self.made[&key]
    }

    /// Drops the pipelines, of which some may be invalid after an error.
    pub fn forget(&mut self) {
        self.modules.clear();
        self.made.clear();
    }

    fn module(&mut self, which: Module, constants: Constants) -> wgpu::ShaderModule {
        let (text, constants) = match which {
            Module::Surface => (&self.program.surface, constants),
            Module::Shadow => (&self.program.shadow, constants),
            Module::Light => (&self.program.light, Constants::default()),
            Module::Pass(pass) => (&self.program.passes[usize::from(pass)].module, constants),
        };
        let module = self.modules.entry((which, constants)).or_insert_with(|| {
            let source = wgpu::ShaderSource::Wgsl((text.clone() + &constants.declaration()).into());
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        module.clone()
    }

    fn make(&mut self, key: PipelineKey) -> wgpu::RenderPipeline {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        let (buffer, topology) = match key.source {
            Source::Wedges => (Some(WEDGES), TriangleStrip),
            Source::Corners => (Some(CORNERS), TriangleList),
            Source::LitCorners => (Some(LIT_CORNERS), TriangleList),
            Source::Screen => (None, TriangleStrip),
        };
        let Target { format, samples, output } = key.target;
        let pass = if let Job::Pass(pass) = key.job { Some(pass) } else { None };
        let stage = pass.map_or(0, |pass| 1 + usize::from(pass));
        let constants = Constants {
            srgb_target: format.is_srgb(),
            lit: key.lit,
            kind: key.paint.kind as u8,
            texture: key.paint.texture as u8,
            pixelated: key.paint.pixelated,
            blended: blend(key.job).is_some(),
            raised: key.job == Job::Raised,
            pass: pass.unwrap_or_default(),
            shows_kinds: output == Output::Kinds,
            is_guarded: self.program.stages().nth(stage).is_some_and(|it| it.is_guarded),
            is_trial: output == Output::Trial,
        };
        let blend = if output == Output::Trial { Some(HIGHEST) } else { blend(key.job) };
        let write_mask = match key.job {
            Job::Tiles | Job::Mask => wgpu::ColorWrites::empty(),
            _ => wgpu::ColorWrites::ALL,
        };
        let target = wgpu::ColorTargetState { format, blend, write_mask };
        let [vertex, fragment] =
            stages(key).map(|(module, name)| (self.module(module, constants), name));
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment.1),
            layout: Some(&self.layouts[stage]),
            vertex: wgpu::VertexState {
                module: &vertex.0,
                entry_point: Some(&format!("unflat_{}_vertex", vertex.1)),
                compilation_options: Default::default(),
                buffers: if buffer.is_some() { std::slice::from_ref(&buffer) } else { &[] },
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: pass.is_none().then(|| tests(key)),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &fragment.0,
                entry_point: Some(&format!("unflat_{}_fragment", fragment.1)),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The vertex and the fragment stage: each a module, and the middle of an entry point's name.
fn stages(key: PipelineKey) -> [(Module, &'static str); 2] {
    use Module::{Light, Shadow, Surface};
    let outline = (Surface, if key.source == Source::Wedges { "wedge" } else { "corner" });
    match key.job {
        Job::Shade => [(Light, "screen"), (Light, "shade")],
        Job::Tiles => [(Light, "tile"), (Light, "plain")],
        Job::WholeLight => [(Light, "cone"), (Light, "whole")],
        Job::AddLight | Job::TakeLight => [(Light, "cone"); 2],
        Job::Mask => [outline, (Light, "plain")],
        Job::Shadows | Job::Cover => [(Shadow, "shadow"); 2],
        Job::Pass(pass) => [(Module::Pass(pass), "pass"); 2],
        Job::Fill => [(Light, "screen"), (Light, "plain")],
        _ => [outline, (Surface, "surface")],
    }
}

const HIGHEST: wgpu::BlendState = {
    let part = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::One,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Max,
    };
    wgpu::BlendState { color: part, alpha: part }
};

/// The alpha that is already there always stays.
fn blend(job: Job) -> Option<wgpu::BlendState> {
    use wgpu::BlendFactor::{One, OneMinusSrcAlpha, SrcAlpha, Zero};
    use wgpu::BlendOperation::{Add, ReverseSubtract};
    let sum = |src_factor, operation, dst_factor| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation,
    };
    let color = match job {
        Job::Blended | Job::Raised | Job::Overlay => sum(SrcAlpha, Add, OneMinusSrcAlpha),
        Job::WholeLight | Job::AddLight => sum(One, Add, One),
        Job::TakeLight => sum(One, ReverseSubtract, One),
        _ => return None,
    };
    Some(wgpu::BlendState { color, alpha: sum(Zero, Add, One) })
}

fn tests(PipelineKey { job, masked, .. }: PipelineKey) -> wgpu::DepthStencilState {
    use CompareFunction::{Always, Equal, Greater};
    let writes = matches!(job, Job::Floors | Job::Mask | Job::Shadows);
    let confined = masked && matches!(job, Job::Opaque | Job::FloorsBeneath | Job::Blended);
    let (depth_compare, writes_depth) = match job {
        Job::Tiles => (Always, true),
        Job::WholeLight | Job::AddLight | Job::TakeLight | Job::FloorsBeneath => (Equal, false),
        Job::Opaque | Job::Blended | Job::Raised => (Greater, true),
        _ => (Always, false),
    };
    let face = wgpu::StencilFaceState {
        compare: if confined { Equal } else { Always },
        pass_op: if writes { StencilOperation::Replace } else { StencilOperation::Keep },
        ..wgpu::StencilFaceState::IGNORE
    };
    wgpu::DepthStencilState {
        format: STENCIL_FORMAT,
        depth_write_enabled: Some(writes_depth),
        depth_compare: Some(depth_compare),
        stencil: wgpu::StencilState {
            front: face,
            back: face,
            read_mask: 0xff,
            write_mask: if writes { 0xff } else { 0 },
        },
        bias: wgpu::DepthBiasState::default(),
    }
}
