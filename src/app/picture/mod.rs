//! Draws the scene behind the widgets, as finely as there is time for.

mod filter;
mod governor;

use std::time::Duration;

use filter::{Filter, Kind};
use governor::Governor;
pub(super) use governor::Pacing;

use super::Host;
use crate::assets::Error;
use crate::scene::Scene;

/// Four samples cost a software driver several frames' time, so it uses them only after this long
/// with no frame, and for no more pixels than this.
const PAUSE: Duration = Duration::from_millis(200);
const MOST_SAMPLED_PIXELS: u32 = 2_500_000;

/// What is going on in a frame.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// In seconds.
    pub time: f64,
    pub has_input: bool,
    pub is_moving: bool,
    /// Whether the next frame is wanted at once.
    pub is_followed: bool,
}

pub(super) struct Picture {
    pub pacing: Pacing,
    /// `None` before the first frame of a screen.
    history: Option<History>,
    filter: Option<Filter>,
}

/// The frames so far at one size of the window.
struct History {
    size: [u32; 2],
    governor: Governor,
    /// The last frame, and its scale.
    last: Option<(Moment, f64)>,
}

struct Quality {
    scale: f64,
    samples: u32,
    softens: bool,
}

impl Picture {
    pub fn new(pacing: Pacing) -> Self {
        Self { pacing, history: None, filter: None }
    }

    /// What one screen could afford says nothing of the next.
    pub fn forget_times(&mut self) {
        self.history = None;
    }

    pub fn draw(
        &mut self,
        host: &mut Host,
        scene: &Scene<'_>,
        now: Moment,
        target: &wgpu::Texture,
    ) -> Result<(), Error> {
        let Quality { scale, samples, softens } = self.choose(host, now);
        host.scale = scale;
        host.renderer.set_samples(samples)?;
        let drawn = match (scale < 1.0, softens) {
            (true, _) => self.draw_through(Kind::Stretch, host, scene, target),
            (false, true) => self.draw_through(Kind::Soften, host, scene, target),
            (false, false) => host.renderer.draw(scene, target).map(drop),
        };
        // For a screenshot.
        host.renderer.set_samples(4)?;
        drawn
    }

    /// Asks for one more frame if a pause would allow a better one.
    fn choose(&mut self, host: &Host, now: Moment) -> Quality {
        let (size, is_software) = (host.size, host.gpu.is_software());
        self.history.take_if(|history| history.size != size);
        let History { governor, last, .. } = self.history.get_or_insert_with(|| History {
            size,
            governor: Governor::new(self.pacing, size, is_software),
            last: None,
        });
        let mut has_paused = false;
        if let Some((last, scale)) = *last {
            let gap = now.time - last.time;
            if last.is_followed && scale == governor.scale() {
                governor.record(gap);
            }
            // egui's timers ring a little early.
            has_paused = !last.is_followed && gap > PAUSE.as_secs_f64() / 2.0;
        }
        let scale = if now.is_moving { governor.scale() } else { 1.0 };
        *last = Some((now, scale));

        if !is_software {
            Quality { scale, samples: 4, softens: false }
        } else if has_paused && !now.has_input && !now.is_followed {
            let is_small = size[0] * size[1] <= MOST_SAMPLED_PIXELS;
            Quality { scale, samples: if is_small { 4 } else { 1 }, softens: !is_small }
        } else {
            host.context.request_repaint_after(PAUSE);
            Quality { scale, samples: 1, softens: governor.softens() }
        }
    }

    fn draw_through(
        &mut self,
        kind: Kind,
        host: &mut Host,
        scene: &Scene<'_>,
        target: &wgpu::Texture,
    ) -> Result<(), Error> {
        let Host { gpu, renderer, scale, .. } = host;
        let size = host.size.map(|side| (f64::from(side) * *scale).round() as u32);
        let filter = match self.filter.take().filter(|old| (old.kind, old.size()) == (kind, size)) {
            Some(kept) => kept,
            None => gpu.attempt(|| Filter::new(&gpu.device, kind, size, target.format()))?,
        };
        let filter = self.filter.insert(filter);
        renderer.draw(scene, &filter.scene)?;
        gpu.attempt(|| filter.apply(&gpu.device, &gpu.queue, target))
    }
}
