//! Connects to the desktop and makes a window there, as each system wants it done.

use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::monitor::MonitorHandle;
use winit::window::Window;

use crate::assets::{Error, panics};

/// In points.
const USUAL_SIZE: [f64; 2] = [1280.0, 720.0];
/// Of each side of the screen. The rest is for the title bar and the desktop's own panels.
const LARGEST_SHARE: f64 = 0.85;

pub(super) fn connect<T>() -> Result<EventLoop<T>, Error> {
    const WITHOUT: &str = "`unflat render`, `record`, `map`, `walk` and `check` need no display";
    let mut builder = EventLoop::with_user_event();
    // The default menu takes Cmd+Q, and ends the program with no question about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    // winit panics when a library that it loads is missing.
    let built = panics::catch(|| builder.build());
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    let why = match built {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        _ if cfg!(target_os = "linux") && !has_display => {
            return Err(Error::new(format!("there is no display to open a window on; {WITHOUT}")));
        }
        Ok(Err(error)) => error.to_string(),
        Err(panic) => panic,
    };
    // winit starts its messages with a place in its own source.
    let why =
        why.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*why, |p| p.1);
    Err(Error::new(format!(
        "cannot open a window on the display: {why}\n\
         X11 needs these packages, on Debian or Ubuntu: \
         libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1\n{WITHOUT}"
    )))
}

/// `size` is in pixels.
pub(super) fn create_window(
    event_loop: &ActiveEventLoop,
    title: &str,
    size: Option<[u32; 2]>,
) -> Result<Window, Error> {
    let size: Size = match size {
        Some(pixels) => PhysicalSize::<u32>::from(pixels).into(),
        None => {
            // Wayland names no primary screen, so the window must fit any.
            let primary = event_loop.primary_monitor().map(|screen| vec![screen]);
            let screens = primary.unwrap_or_else(|| event_loop.available_monitors().collect());
            let points = |it: &MonitorHandle| it.size().to_logical::<f64>(it.scale_factor()).into();
            LogicalSize::<f64>::from(fitting(screens.iter().map(points))).into()
        }
    };
    let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
    // This is Wayland's `app_id` and X11's class alike.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
        attributes, "unflat", "unflat",
    );
    let window = event_loop.create_window(attributes);
    window.map_err(|error| Error::new(format!("cannot open a window: {error}")))
}

/// The seconds between two refreshes of the window's screen, or zero if it does not say.
pub(super) fn refresh(window: &Window) -> f64 {
    let rate = window.current_monitor().and_then(|screen| screen.refresh_rate_millihertz());
    // Virtual screens report 0 or 1 Hz.
    rate.filter(|&rate| rate > 10_000).map_or(0.0, |rate| 1e3 / f64::from(rate))
}

/// The usual size, or as much of it as fits each of these screens. One with no size is passed over.
fn fitting(screens: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let shares = screens.flat_map(|screen| [0, 1].map(|axis| screen[axis] / USUAL_SIZE[axis]));
    let share = shares.filter(|&it| it > 0.0).map(|it| it * LARGEST_SHARE).fold(1.0, f64::min);
    USUAL_SIZE.map(|side| (side * share).round())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_window_fits_every_screen() {
        for (screens, size) in [
            (&[[1920.0, 1080.0]][..], [1280.0, 720.0]),
            (&[[1920.0, 1080.0], [1280.0, 720.0]], [1088.0, 612.0]),
            (&[[640.0, 1200.0]], [544.0, 306.0]),
            (&[[0.0, 0.0]], [1280.0, 720.0]),
            (&[], [1280.0, 720.0]),
        ] {
            assert_eq!(super::fitting(screens.iter().copied()), size, "{screens:?}");
        }
    }
}
