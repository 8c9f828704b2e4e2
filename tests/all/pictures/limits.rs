//! Pictures that could go on for ever end, by the scale limit or at the horizon.

use unflat::{Image, Scene, World};

use super::{count, picture, renderer};
use crate::support::Scratch;

const BLUE: [u8; 3] = [0x35, 0x60, 0x8a];

fn torus(view: f64) -> String {
    format!(
        "view = {view}\nplayer = {{ at = [0.37, 0.58], color = '#35608a' }}
        link = [{{ from = 'w.right', to = 'e.left' }}, {{ from = 's.left', to = 'n.right' }}]
        [[room]]\nname = 'cell'\nfloor = '#35608a'
        portal = [
            {{ name = 'w', points = [[0, 0], [0, 1]] }}, {{ name = 'e', points = [[1, 0], [1, 1]] }},
            {{ name = 's', points = [[0, 0], [1, 0]] }}, {{ name = 'n', points = [[0, 1], [1, 1]] }},
        ]"
    )
}

/// Asserts floor within a distance in pixels from the middle, and shadow beyond it.
fn assert_disc(image: &Image, radius: f64) {
    for (x, y) in (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y))) {
        let from_middle = |at: u32, side: u32| f64::from(at) + 0.5 - f64::from(side) / 2.0;
        let distance = from_middle(x, image.width()).hypot(from_middle(y, image.height()));
        if (distance - radius).abs() > 1.0 / 3.0 {
            assert_eq!(
                image.pixel(x, y)[..3],
                if distance < radius { BLUE } else { [0; 3] },
                "({x}, {y})"
            );
        }
    }
}

#[test]
fn thousands_of_views_fill_the_picture_in_a_few_draws() {
    let mut renderer = renderer("flat", 1);
    let image = picture(&mut renderer, &torus(100.0), [640, 360]);
    let stats = renderer.last_stats();
    assert_eq!(count(&image, BLUE), 640 * 360);
    assert!(stats.views > 17_000 && stats.horizon.is_none(), "{stats:?}");
    assert!(stats.draw_calls <= 32, "{stats:?}");
}

#[test]
fn a_picture_over_the_budget_ends_at_one_distance() {
    let mut renderer = renderer("flat", 1);
    let image = picture(&mut renderer, &torus(500.0), [400, 300]);
    let stats = renderer.last_stats();
    assert_disc(&image, stats.horizon.unwrap() * 300.0 / 500.0);
    assert!(stats.views > 30_000, "{stats:?}");

    picture(&mut renderer, &torus(3.0), [400, 300]);
    assert!(
        picture(&mut renderer, &torus(500.0), [400, 300]) == image,
        "an earlier frame changed it"
    );
}

#[test]
fn render_warns_of_a_horizon() {
    let scratch = Scratch::new();
    scratch.write("torus.toml", torus(1e6));
    let outcome = scratch
        .run(&["render", "torus.toml", "-o", "out.png", "--size", "64x48", "--samples", "1"])
        .succeeds();
    assert!(
        outcome.stderr.contains("warning") && outcome.stderr.contains("budget"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn too_many_shapes_also_end_at_one_distance() {
    let dots = (0..900).map(|i| {
        format!(
            "{{ circle = {{ at = [{}, {}], radius = 0.01 }}, color = '#35608a' }},",
            f64::from(i % 30) / 30.0,
            f64::from(i / 30) / 30.0
        )
    });
    let level = format!("{}\nshape = [{}]", torus(60.0), dots.collect::<String>());
    let mut renderer = renderer("flat", 1);
    let image = picture(&mut renderer, &level, [200, 150]);
    assert_disc(&image, renderer.last_stats().horizon.unwrap() * 150.0 / 60.0);
}

#[test]
fn a_room_inside_itself_ends_at_the_scale_limit() {
    let side = |name: &str, size: f64, i: usize| {
        let corners = [[-size, -size], [size, -size], [size, size], [-size, size]];
        format!(
            "[[room.portal]]\nname = '{name}{i}'\npoints = {:?}\n",
            [corners[i], corners[(i + 1) % 4]]
        )
    };
    let portals: String = (0..4).map(|i| side("outer", 4.0, i) + &side("inner", 2.0, i)).collect();
    let links: String = (0..4)
        .map(|i| format!("[[link]]\nfrom = 'inner{i}.right'\nto = 'outer{i}.left'\n"))
        .collect();
    let world = World::parse(&format!(
        "player.at = [3, 0]\n[[room]]\nname = 'ring'\nfloor = '#35608a'\n{portals}{links}"
    ))
    .unwrap();
    let mut scene = Scene::new(&world, world.start());
    scene.show_player = false;
    let mut renderer = renderer("flat", 1);
    let image = renderer.capture(&scene, 400, 300).unwrap();
    // Halving is within the limit 19 times, and two doublings fill the picture.
    assert_eq!((renderer.last_stats().views, renderer.last_stats().horizon), (1 + 19 + 2, None));
    assert_eq!(count(&image, BLUE), 400 * 300);
}

#[test]
fn an_open_room_is_endless_at_the_smallest_scale() {
    let level = "view = 1e6\nplayer = { frame = [[1e-6, 0], [0, 1e-6]], color = '#35608a' }
        [[room]]\nname = 'plain'\nfloor = '#35608a'\nshape = [{ points = [[0, 0], [1, 0], [0, 1]] }]";
    assert_eq!(count(&picture(&mut renderer("flat", 1), level, [400, 20]), BLUE), 400 * 20);
}
