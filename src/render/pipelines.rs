//! A look's shader modules, and the pipelines made from them as they are needed.

use std::collections::HashMap;

use wgpu::{CompareFunction, StencilOperation, vertex_attr_array};

use super::compose::list::{Corner, LitCorner, WedgeInstance};
use super::look::Program;

pub(super) const STENCIL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;
/// Of the light's picture, and of the picture before its finish.
pub(super) const PLAIN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Job {
    /// Portal wedges: they write their stencil value and their floor at once.
    Floors,
    /// Wall wedges: they write the shadow's stencil value and its colour.
    Shadows,
    /// What lies in the rooms, confined by the stencil.
    Shapes,
    /// Wedges and shapes that lie over everything.
    Cover,
    Overlay,
    /// As `Floors` with `Shadows`, and as `Shapes`, for the light's picture.
    Visible,
    Lit,
    Finish,
    Fill,
}

/// Which tests keep a room inside its wedges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Masking {
    pub stencil: bool,
    pub depth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub job: Job,
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub masking: Masking,
    pub lit: bool,
    pub shaded: bool,
    pub textures: u32,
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
        5 => Unorm8x4, 6 => Uint16x4, 7 => Float32
    ],
};
const CORNERS: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint16x4, 5 => Float32
    ],
};
const LIT_CORNERS: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<LitCorner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Float32],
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

    fn make(&self, key: PipelineKey) -> wgpu::RenderPipeline {
        let (module, name, buffer) = match key.job {
            Job::Floors => (&self.surface, "floor", Some(WEDGES)),
            Job::Shadows | Job::Cover => (&self.shadow, "shadow", Some(WEDGES)),
            Job::Shapes | Job::Overlay => (&self.surface, "shape", Some(CORNERS)),
            Job::Visible => (&self.light, "visible", Some(WEDGES)),
            Job::Lit => (&self.light, "lit", Some(LIT_CORNERS)),
            Job::Finish => (self.finish.as_ref().unwrap_or(&self.light), "finish", None),
            Job::Fill => (&self.light, "fill", None),
        };
        let topology = match key.job {
            Job::Shapes | Job::Overlay | Job::Lit => wgpu::PrimitiveTopology::TriangleList,
            _ => wgpu::PrimitiveTopology::TriangleStrip,
        };
        let constants = [
            ("unflat_srgb_target", f64::from(key.format.is_srgb())),
            ("unflat_lit", f64::from(key.lit)),
            ("unflat_shaded", f64::from(key.shaded)),
            ("unflat_textures", f64::from(key.textures)),
        ];
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let target = wgpu::ColorTargetState { blend: blend(key.job), ..key.format.into() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&format!("unflat_{name}_vertex")),
                compilation_options: options.clone(),
                buffers: if buffer.is_some() { std::slice::from_ref(&buffer) } else { &[] },
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: (key.job != Job::Finish).then(|| mask(key)),
            multisample: wgpu::MultisampleState { count: key.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(&format!("unflat_{name}_fragment")),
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
    let sum = |src_factor, dst_factor| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let color = match job {
        Job::Shapes | Job::Overlay => sum(SrcAlpha, OneMinusSrcAlpha),
        Job::Lit => sum(One, One),
        _ => return None,
    };
    Some(wgpu::BlendState { color, alpha: sum(Zero, One) })
}

fn mask(PipelineKey { job, masking, .. }: PipelineKey) -> wgpu::DepthStencilState {
    let writes = matches!(job, Job::Floors | Job::Visible | Job::Shadows);
    let tests = matches!(job, Job::Shapes | Job::Lit);
    let compare = |on| if tests && on { CompareFunction::Equal } else { CompareFunction::Always };
    let face = wgpu::StencilFaceState {
        compare: compare(masking.stencil),
        pass_op: if writes { StencilOperation::Replace } else { StencilOperation::Keep },
        ..wgpu::StencilFaceState::IGNORE
    };
    wgpu::DepthStencilState {
        format: STENCIL_FORMAT,
        depth_write_enabled: Some(writes && masking.depth),
        depth_compare: Some(compare(masking.depth)),
        stencil: wgpu::StencilState {
            front: face,
            back: face,
            read_mask: 0xff,
            write_mask: if writes { 0xff } else { 0 },
        },
        bias: wgpu::DepthBiasState::default(),
    }
}
