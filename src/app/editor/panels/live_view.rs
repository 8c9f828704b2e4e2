//! What the player would see from a point of the plan.

use egui::{Color32, Rect, Role, Sense, TextureHandle, Ui, WidgetInfo, pos2, vec2};

use super::{caption, note};
use crate::app::Host;
use crate::app::editor::document::Snapshot;
use crate::assets::Error;
use crate::render::Look;
use crate::scene::Scene;
use crate::world::{Pose, World, WorldId};

/// The picture's height over its width.
const SHAPE: f32 = 0.68;

#[derive(Default)]
pub(crate) struct LiveView {
    /// Loading a look is slow, so it is kept until it changes or the level asks for another.
    look: Option<(LookAskedFor, Result<Look, Error>)>,
    picture: Option<(Shot, Result<TextureHandle, Error>)>,
}

type LookAskedFor = (Option<String>, Vec<(String, Vec<f64>)>);

/// All that decides the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    world: WorldId,
    pub eye: Pose,
    size: [u32; 2],
}

impl LiveView {
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host, level: &Snapshot, eye: Option<Pose>) {
        caption(ui, "What the player sees");
        let size = vec2(1.0, SHAPE) * ui.available_width();
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Live view"));
        let Some(eye) = eye else { return };
        let pixels = (size * ui.pixels_per_point()).round();
        let size = [pixels.x, pixels.y].map(|side| (side as u32).max(1));
        let shot = Shot { world: level.world().id, eye, size };
        if self.last_shot() != Some(shot) {
            let view = level.world().style.view.clamp(1e-6, 1e6);
            let scene = Scene { eye, view, ..level.game.scene() };
            let picture = self.look(level.world()).and_then(|look| host.still(&scene, &look, size));
            self.picture = Some((shot, picture));
        }
        match &self.picture {
            Some((_, Ok(picture))) => {
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                ui.painter().image(picture.id(), rect, whole, Color32::WHITE);
                let rim = (1.0, crate::app::theme::EDGE);
                ui.painter().rect_stroke(rect, 0.0, rim, egui::StrokeKind::Outside);
            }
            Some((_, Err(error))) => {
                let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect));
                inside.shrink_clip_rect(rect);
                note(&mut inside, &error.report());
            }
            None => {}
        }
    }

    /// Its files may have changed.
    pub fn forget_look(&mut self) {
        self.look = None;
    }

    pub fn last_shot(&self) -> Option<Shot> {
        self.picture.as_ref().map(|(shot, _)| *shot)
    }

    fn look(&mut self, world: &World) -> Result<Look, Error> {
        let name = world.style.look.as_ref().map(|name| name.value.clone());
        let params = world.style.params.iter().map(|(name, it)| (name.value.clone(), it.clone()));
        let asked = (name, params.collect());
        self.look.take_if(|(old, _)| *old != asked);
        self.look.get_or_insert_with(|| (asked, Look::of(world))).1.clone()
    }
}
