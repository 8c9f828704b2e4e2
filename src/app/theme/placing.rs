//! Where floating panels go, so that each keeps clear of those shown before it in the frame.

use egui::{Align, Align2, Area, Context, Id, Order, Rect, Ui, Vec2, vec2};

/// Between a panel and the window's edge, or another panel, in points.
pub(crate) const GAP: f32 = 14.0;
/// The room that a panel gets in the smallest window.
const LEAST: Vec2 = vec2(60.0, 60.0);

/// The window within its margin.
pub(crate) fn window(context: &Context) -> Rect {
    let whole = context.content_rect();
    Rect::from_center_size(whole.center(), (whole.size() - Vec2::splat(2.0 * GAP)).max(LEAST))
}

/// Whether buttons at the bottom of a touch screen stand in for the keys.
pub(crate) fn has_pad(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::unique("pad"))).unwrap_or(false)
}

#[cfg(page)]
pub(crate) fn set_pad(context: &Context, is_shown: bool) {
    context.data_mut(|data| _ = data.insert_temp(Id::unique("pad"), is_shown));
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    /// It has the pointer while that is over it.
    Panel,
    /// It is only read, so clicks go through it to the game.
    Caption,
    /// The same, over everything.
    Notice,
}

/// A place at a corner or at the middle of a side, which takes the size of its contents and steps
/// aside for earlier panels if there is room. One in the middle of the window lies over them.
pub(crate) fn floating(
    context: &Context,
    name: &str,
    place: Align2,
    layer: Layer,
    contents: impl FnOnce(&mut Ui),
) {
    let (id, window) = (Id::unique(name), window(context));
    // Above a pad, it would hide the player.
    let is_moved_up = place.y() == Align::BOTTOM && has_pad(context);
    let place = if is_moved_up { Align2([place.x(), Align::TOP]) } else { place };
    let is_over = place == Align2::CENTER_CENTER;
    let earlier = if is_over { Vec::new() } else { with_taken(context, |taken| taken.clone()) };
    let wanted = |size| place.align_size_within_rect(size, window);
    let step = |size| step_aside(wanted(size), &earlier, window);
    let last = context.memory(|memory| memory.area_rect(id));
    let aside = last.map_or(Vec2::ZERO, |last| step(last.size()));
    let area = Area::new(id).anchor(place, aside - place.to_sign() * GAP).fade_in(false);
    let order = if is_over || layer == Layer::Notice { Order::Foreground } else { Order::Middle };
    let shown = area.order(order).interactable(layer == Layer::Panel).show(context, |ui| {
        ui.set_max_size(window.size());
        contents(ui);
    });
    let size = shown.response.rect.size();
    if (step(size) - aside).length() > 1.0 {
        context.request_repaint();
    }
    if !is_over {
        with_taken(context, |taken| taken.push(wanted(size).translate(step(size))));
    }
}

/// Has the panels that follow in this frame keep clear of a place.
pub(crate) fn keep_clear(context: &Context, place: Rect) {
    with_taken(context, |taken| taken.push(place));
}

/// What the panels so far leave. One at a side takes a whole column, so its height changes nothing.
pub(crate) fn free_part(context: &Context) -> Rect {
    let mut free = window(context);
    let middle = free.center();
    for panel in with_taken(context, |taken| taken.clone()) {
        if panel.max.x < middle.x || panel.min.x <= context.content_rect().left() {
            free.min.x = free.min.x.max(panel.max.x);
        } else if panel.min.x > middle.x {
            free.max.x = free.max.x.min(panel.min.x);
        } else if panel.center().y < middle.y {
            free.min.y = free.min.y.max(panel.max.y);
        } else {
            free.max.y = free.max.y.min(panel.min.y);
        }
    }
    Rect::from_min_size(free.min, free.size().max(LEAST))
}

/// The shortest move that clears the others and stays in the window, or none if there is no room.
fn step_aside(wanted: Rect, others: &[Rect], window: Rect) -> Vec2 {
    let past = |other: &Rect| {
        let other = other.expand(GAP);
        [other.min - wanted.max, other.max - wanted.min]
    };
    let steps = || [Vec2::ZERO].into_iter().chain(others.iter().flat_map(past));
    let is_clear = |step: &Vec2| {
        let moved = wanted.translate(*step).shrink(1.0);
        window.contains_rect(moved) && !others.iter().any(|other| other.intersects(moved))
    };
    let all = steps().flat_map(|across| steps().map(move |down| vec2(across.x, down.y)));
    all.filter(is_clear).min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
}

/// The places of this frame's panels.
fn with_taken<T>(context: &Context, act: impl FnOnce(&mut Vec<Rect>) -> T) -> T {
    let now = context.cumulative_pass_nr();
    context.data_mut(|data| {
        let (pass, taken) = data.get_temp_mut_or_default::<(u64, Vec<Rect>)>(Id::unique("taken"));
        if std::mem::replace(pass, now) != now {
            taken.clear();
        }
        act(taken)
    })
}
