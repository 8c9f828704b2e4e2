use std::collections::VecDeque;

use crate::app::surface::{Acquired, Presenter, Swapchain, Turn};
use crate::assets::Error;

/// Gives its troubles in turn, and then frames. A frame is its size.
#[derive(Default)]
struct Troubled {
    troubles: VecDeque<Acquired<[u32; 2]>>,
    size: Option<[u32; 2]>,
    is_lost: bool,
    times_configured: usize,
    refusals: usize,
    is_refused: bool,
}

impl Swapchain for Troubled {
    type Frame = [u32; 2];

    fn configure(&mut self, size: [u32; 2]) -> Result<(), Error> {
        assert!(!size.contains(&0), "wgpu panics at a size of {size:?}");
        (self.is_refused, self.refusals) = (self.refusals > 0, self.refusals.saturating_sub(1));
        self.size = Some(size);
        self.times_configured += 1;
        if self.is_refused { Err(Error::new("refused")) } else { Ok(()) }
    }

    fn recreate(&mut self) -> Result<(), Error> {
        (self.is_lost, self.size) = (false, None);
        Ok(())
    }

    fn acquire(&mut self) -> Acquired<Self::Frame> {
        assert!(!self.is_refused, "wgpu panics if the surface could not be configured");
        match self.troubles.pop_front() {
            Some(Acquired::Lost) => self.is_lost = true,
            Some(Acquired::Outdated) => self.size = None,
            Some(trouble) => return trouble,
            None => {}
        }
        if self.is_lost {
            Acquired::Lost
        } else {
            self.size.map_or(Acquired::Outdated, Acquired::Frame)
        }
    }
}

fn presenter() -> Presenter<Troubled> {
    let mut presenter = Presenter::new(Troubled::default(), 8192);
    assert_eq!(presenter.next_frame([640, 480]), Ok(Turn::Draw([640, 480])));
    presenter
}

#[test]
fn a_window_with_no_area_waits_and_comes_back() {
    let mut presenter = presenter();
    for size in [[0, 0], [640, 0], [0, 480]] {
        assert_eq!(presenter.next_frame(size), Ok(Turn::Wait));
        assert_eq!(presenter.next_frame([640, 480]), Ok(Turn::Draw([640, 480])));
    }
}

#[test]
fn a_lost_or_outdated_surface_shows_the_next_frame() {
    use Acquired::{Lost, Outdated};
    for troubles in [vec![Lost], vec![Outdated], vec![Outdated, Lost], vec![Lost, Outdated]] {
        let mut presenter = presenter();
        presenter.swapchain.troubles = troubles.into();
        assert_eq!(presenter.next_frame([640, 480]), Ok(Turn::Draw([640, 480])));
    }
}

#[test]
fn lasting_trouble_is_tried_again_later() {
    use Acquired::{Busy, Lost};
    for troubles in [vec![Busy], vec![Lost, Lost, Lost, Lost]] {
        let mut presenter = presenter();
        presenter.swapchain.troubles = troubles.into();
        assert_eq!(presenter.next_frame([640, 480]), Ok(Turn::Retry));
        assert_eq!(presenter.next_frame([640, 480]), Ok(Turn::Draw([640, 480])));
    }
}

#[test]
fn the_surface_is_configured_only_when_it_needs_it() {
    let mut presenter = presenter();
    presenter.swapchain.troubles = [Acquired::Suboptimal([640, 480])].into();
    for (size, times) in [([640, 480], 1), ([640, 480], 2), ([640, 480], 2), ([3840, 2160], 3)] {
        assert_eq!(presenter.next_frame(size), Ok(Turn::Draw(size)));
        assert_eq!(presenter.swapchain.times_configured, times);
    }
}

#[test]
fn a_window_beyond_the_adapters_limit_gets_the_largest_frame() {
    assert_eq!(presenter().next_frame([9000, 500]), Ok(Turn::Draw([8192, 500])));
}

#[test]
fn a_surface_that_is_refused_gives_no_frame_and_in_the_end_an_error() {
    let mut presenter = presenter();
    for size in (700..740).map(|width| [width, 480]) {
        presenter.swapchain.refusals = 1;
        assert_eq!(presenter.next_frame(size), Ok(Turn::Retry));
        assert_eq!(presenter.next_frame(size), Ok(Turn::Draw(size)));
    }
    presenter.swapchain.refusals = 1000;
    let last = (0..100).map(|_| presenter.next_frame([9, 9])).find(|it| *it != Ok(Turn::Retry));
    assert_eq!(last, Some(Err(Error::new("refused"))));
}
