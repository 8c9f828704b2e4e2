//! A look's shader modules, and the pipelines made from them as they are needed.

use std::collections::HashMap;

use wgpu::{CompareFunction, StencilOperation, vertex_attr_array};

use super::compose::list::{Corner, Draw, Job, LitCorner, Paint, Source, WedgeInstance};
use super::look::Program;
use super::textures::STENCIL_FORMAT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    job: Job,
    source: Source,
    paint: Paint,
    format: wgpu::TextureFormat,
    samples: u32,
    /// Whether there is a light's picture to read, and whether the stencil test is on.
    lit: bool,
    masked: bool,
}

impl PipelineKey {
    pub fn new(draw: &Draw, target: (wgpu::TextureFormat, u32), lit: bool, masked: bool) -> Self {
        let (&Draw { job, source, paint, .. }, (format, samples)) = (draw, target);
        // Only what a job depends on, so that few pipelines are made.
        let lit = lit && (Job::Ground..=Job::Overlay).contains(&job) && job != Job::Mask;
        Self { job, source, paint, format, samples, lit, masked }
    }
}

pub(super) struct Pipelines {
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    surface: wgpu::ShaderModule,
    shadow: wgpu::ShaderModule,
    light: wgpu::ShaderModule,
    finish: Option<wgpu::ShaderModule>,
    made: HashMap<PipelineKey, wgpu::RenderPipeline>,
}

const WEDGES: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<WedgeInstance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Unorm8x4, 6 => Uint16x2
    ],
};
const CORNERS: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &vertex_attr_array![
        0 => Float32x4, 1 => Float32, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Unorm8x4, 6 => Uint16x2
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
    pub fn new(device: &wgpu::Device, layout: &wgpu::PipelineLayout, program: &Program) -> Self {
        let module = |text: &String| {
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(text.into()),
            })
        };
        Self {
            device: device.clone(),
            layout: layout.clone(),
            surface: module(&program.surface),
            shadow: module(&program.shadow),
            light: module(&program.light),
            finish: program.finish.as_ref().map(module),
            made: HashMap::new(),
        }
    }

    pub fn get(&mut self, key: PipelineKey) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&key) {
            self.made.insert(key, self.make(key));
        }
        &self.made[&key]
    }

    /// Drops the pipelines, of which some may be invalid after an error.
    pub fn forget(&mut self) {
        self.made.clear();
    }

    /// The vertex and the fragment stage: each a module, and the middle of an entry point's name.
    fn stages(&self, key: PipelineKey) -> [(&wgpu::ShaderModule, &'static str); 2] {
        let Self { surface, shadow, light, finish, .. } = self;
        let outline = (surface, if key.source == Source::Wedges { "wedge" } else { "corner" });
        match key.job {
            Job::Shade => [(light, "screen"), (light, "shade")],
            Job::Tiles => [(light, "tile"), (light, "plain")],
            Job::WholeLight => [(light, "cone"), (light, "whole")],
            Job::AddLight | Job::TakeLight => [(light, "cone"); 2],
            Job::Mask => [outline, (light, "plain")],
            Job::Shadows | Job::Cover => [(shadow, "shadow"); 2],
            Job::Finish => [(finish.as_ref().unwrap_or(light), "finish"); 2],
            Job::Fill => [(light, "screen"), (light, "plain")],
            _ => [outline, (surface, "surface")],
        }
    }

    fn make(&self, key: PipelineKey) -> wgpu::RenderPipeline {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        let (buffer, topology) = match key.source {
            Source::Wedges => (Some(WEDGES), TriangleStrip),
            Source::Corners => (Some(CORNERS), TriangleList),
            Source::LitCorners => (Some(LIT_CORNERS), TriangleList),
            Source::Screen => (None, TriangleStrip),
        };
        let blend = blend(key.job);
        let constants = [
            ("unflat_srgb_target", f64::from(key.format.is_srgb())),
            ("unflat_lit", f64::from(key.lit)),
            ("unflat_kind", f64::from(key.paint.kind as u8)),
            ("unflat_texture", f64::from(key.paint.texture as u8)),
            ("unflat_pixelated", f64::from(key.paint.pixelated)),
            ("unflat_blended", f64::from(blend.is_some())),
            ("unflat_raised", f64::from(key.job == Job::Raised)),
        ];
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let write_mask = match key.job {
            Job::Tiles | Job::Mask => wgpu::ColorWrites::empty(),
            _ => wgpu::ColorWrites::ALL,
        };
        let target = wgpu::ColorTargetState { format: key.format, blend, write_mask };
        let [vertex, fragment] = self.stages(key);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment.1),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: vertex.0,
                entry_point: Some(&format!("unflat_{}_vertex", vertex.1)),
                compilation_options: options.clone(),
                buffers: if buffer.is_some() { std::slice::from_ref(&buffer) } else { &[] },
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: (key.job != Job::Finish).then(|| tests(key)),
            multisample: wgpu::MultisampleState { count: key.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: fragment.0,
                entry_point: Some(&format!("unflat_{}_fragment", fragment.1)),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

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
