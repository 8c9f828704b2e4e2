//! Programs that use every public item. The types are written out so that a change cannot compile.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

use unflat::{
    Cast, Color, Comparison, Drawable, Error, Event, EventKind, Game, Image, Look, Moved, Mover,
    Obstacles, Pose, Region, Renderer, RoomId, Scene, Seen, Space, Stats, Stretch, Value, Vision,
    World, WorldBuilder,
    glam::{DAffine2, DMat2, DVec2, dvec2},
    wgpu,
};

use super::{Folder, assert_picture, assert_rows, color_at, data, is_like};

/// Compiles only if each of the types has all of the traits.
macro_rules! have {
    ([$($traits:tt)*]: $($type:ty),*) => {
        const _: () = {
            const fn has<T: $($traits)*>() {}
            $(has::<$type>();)*
        };
    };
}

have!([Debug + Send + Sync + Unpin]: Renderer);
have!([Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]: Cast, Color, Comparison, Drawable,
    Error, Event, EventKind, Game, Image, Look, Moved, Mover, Obstacles, Pose, Region, RoomId,
    Scene<'_>, Seen<'_>, Space<'_>, Stats, Stretch, Value, Vision, World, WorldBuilder);
have!([Clone]: Comparison, Drawable, Look, Value, WorldBuilder);
have!([Clone + PartialEq]: Event);
have!([Clone + Eq]: Error, Image);
have!([Copy]: Scene<'_>, Seen<'_>, Space<'_>);
have!([Copy + PartialEq]: Cast, Moved, Pose, Region, Stats, Stretch);
have!([Copy + Eq]: Obstacles);
have!([Copy + Eq + Hash]: Color, EventKind, RoomId);
have!([Default]: Mover, Stats, Vision, WorldBuilder);
have!([Display]: Color, Comparison, Error);
have!([std::error::Error + 'static]: Error);
have!([for<'a> From<&'a [f64]> + for<'a> From<&'a str>]: Value);

/// A longer borrow serves for a shorter one.
const _: for<'a> fn(&'a (), Borrowers<'static>) -> Borrowers<'a> = |_, all| all;
type Borrowers<'a> = (Scene<'a>, Seen<'a>, Space<'a>);

const RED: Color = Color::rgb(255, 0, 0);

#[track_caller]
fn assert_near(actual: DVec2, [x, y]: [f64; 2], within: f64) {
    assert!(actual.distance(dvec2(x, y)) <= within, "{actual} is not [{x}, {y}]");
}

/// A corridor from x = -2 to 2, whose east end leads to its west end, mirrored.
fn strip() -> Result<World, Error> {
    WorldBuilder::new()
        .player("strip", [0.0, 0.5])
        .room("strip")
        .wall([[-2.0, 1.0], [2.0, 1.0]])
        .wall(vec![dvec2(-2.0, -1.0), dvec2(2.0, -1.0)])
        .portal("east", [2.0, -1.0], dvec2(2.0, 1.0))
        .portal("west", (-2.0, -1.0), [-2.0, 1.0])
        .link("east.left", "west.right")
        .with("mirror", true)
        .build()
}

#[test]
fn a_builder_takes_every_kind_of_value() -> Result<(), Error> {
    let mut builder = WorldBuilder::default();
    builder.with("view", 6).with("title", String::from("Built")).with("allow", vec!["gap"]);
    builder.player("a", dvec2(1.0, 0.0)).with("frame", DMat2::from_cols_array(&[2., 0., 1., 2.]));
    builder.room("a").with("floor", Color::rgb(1, 2, 3));
    builder.shape([[1.5, -0.5], [2.5, -0.5], [2.0, 0.5]]).with("color", "red");
    builder.item("shape").with("circle.at", dvec2(0.0, 0.0)).with("circle.radius", 0.5);
    builder.portal("p", [9.0, -1.0], [9.0, 1.0]).link_from("p").with("shift", &[4.0, 0.0][..]);
    builder.with("matrix", [[1, 0], [0, 1]]).with("one_way", Value::from(false));
    let text: &str = builder.to_toml();
    for world in [builder.build()?, World::parse(text)?] {
        assert_eq!(world.start().frame().row(0), dvec2(2.0, 1.0));
        let mut renderer = Renderer::headless()?;
        renderer.set_look(&Look::load("flat")?)?;
        let picture = renderer.capture(&Scene::new(&world, world.start()), 80, 60)?;
        for (at, color) in [([2., 0.], [255, 0, 0]), ([-2., 0.], [192; 3]), ([0., 2.], [1, 2, 3])] {
            assert!(is_like(&color_at(&picture, 6.0, at), color), "{at:?}");
        }
    }
    assert!(builder.with("shear", "no number").build().unwrap_err().to_string().contains("shear"));
    Ok(())
}

#[test]
fn a_world_gives_rooms_and_poses() -> Result<(), Error> {
    let world = World::load(data("levels/links.toml"))?;
    let names: Vec<&str> = world.rooms().map(|room| world.room_name(room)).collect();
    assert_eq!(names, ["hub", "cell", "turned", "small", "leaning", "field", "pit"]);
    let (room, frame): (RoomId, _) =
        (world.room("pit").unwrap(), DMat2::from_diagonal(dvec2(-8., 2.)));
    let pose: Pose = world.pose(room, dvec2(1.0, 2.0), frame)?;
    assert_eq!((pose.room(), pose.at(), pose.frame()), (room, dvec2(1.0, 2.0), frame));
    assert_eq!((pose.size(), pose.is_mirrored(), world.room("attic")), (0.25_f64, true, None));
    assert!(world.pose(room, DVec2::NAN, frame).is_err());
    assert!(world.pose(room, DVec2::ZERO, DMat2::ZERO).is_err());
    let rooms = world.rooms();
    drop(world);
    assert_eq!(rooms.len(), 7);
    assert!(World::load("torus").is_ok() && World::load(String::from("absent.toml")).is_err());
    Ok(())
}

#[test]
fn rays_and_bodies_cross_links() -> Result<(), Error> {
    let world = strip()?;
    let (space, start, mut parts) = (Space::from(&world), world.start(), Vec::new());
    let cast = space.trace(start, dvec2(5.0, 0.0), Obstacles::Hard, |part| parts.push(part))?;
    let Cast { pose, distance, hit, crossings, cut_short, .. } = cast;
    let (pose, distance, rest): (Pose, f64, (Option<DVec2>, u32, bool)) =
        (pose, distance, (hit, crossings, cut_short));
    assert!(pose.is_mirrored() && (distance - 5.0).abs() < 1e-9 && rest == (None, 1, false));
    assert_near(pose.at(), [1.0, -0.5], 1e-9);
    let [Stretch { from, by, .. }, second] = parts[..] else { panic!("{parts:?}") };
    for (actual, expected) in [
        (from.at(), [0., 0.5]),
        (by, [2., 0.]),
        (second.from.at(), [-2., -0.5]),
        (second.by, [3., 0.]),
    ] {
        assert_near(actual, expected, 1e-9);
    }
    let cast: Cast = space.cast(start, dvec2(0.0, 4.0), Obstacles::Opaque)?;
    assert_near(cast.hit.unwrap() * cast.distance, [0.0, -0.5], 1e-9);
    assert!(space.cast(start, DVec2::NAN, Obstacles::Hard).is_err());

    let mut mover = Mover::new();
    let Moved { pose, by, crossings, cut_short, .. } =
        mover.slide(&world, start, 0.25, dvec2(5., 3.))?;
    assert_near(pose.at(), [1.0, -0.75], 0.001);
    assert_near(by, [5.0, 0.25], 0.001);
    assert_eq!((crossings, cut_short), (1_u32, false));
    assert!(mover.slide(space, start, -1.0, DVec2::X).is_err());

    for (kind, stopped) in [("glass", [false, true]), ("curtain", [true, false])] {
        let mut level = WorldBuilder::new();
        let world = level.room("a").wall([[1.0, -1.0], [1.0, 1.0]]).with("kind", kind).build()?;
        let cast = |by| Space::from(&world).cast(world.start(), dvec2(2.0, 0.0), by).unwrap();
        assert_eq!([Obstacles::Opaque, Obstacles::Hard].map(|by| cast(by).hit.is_some()), stopped);
    }
    Ok(())
}

#[test]
fn an_eye_sees_through_links() -> Result<(), Error> {
    let (world, mut vision) = (Arc::new(strip()?), Vision::new());
    let start = world.start();
    assert!(vision.look(&world, start, DVec2::NAN).is_err());
    let seen: Seen<'_> = vision.look(&world, start, dvec2(5.0, 3.0))?;
    let (far, hidden): (Option<Pose>, _) = (seen.at(dvec2(4.5, 0.0)), seen.at(dvec2(0.0, 2.0)));
    assert_near(far.unwrap().at(), [0.5, -0.5], 1e-9);
    assert_eq!((hidden, seen.horizon()), (None, None::<f64>));
    let found: Vec<DVec2> = seen.find(far.unwrap());
    assert_eq!(found.len(), 3);
    for (actual, expected) in found.into_iter().zip([[0.5, -1.0], [-3.5, 0.0], [4.5, 0.0]]) {
        assert_near(actual, expected, 1e-9);
    }
    assert!(seen.regions().len() >= 3);
    let mut area = 0.0;
    for Region { room, to_view, corners, .. } in seen.regions() {
        let (to_view, [a, b, c, d]): (DAffine2, [DVec2; 4]) = (to_view, corners);
        let middle = to_view.inverse().transform_point2((a + b + c + d) / 4.0);
        assert!(room == start.room() && middle.abs().cmple(dvec2(2.001, 1.001)).all());
        area += (c - a).perp_dot(d - b) / 2.0;
    }
    // The corridor within range is 10 by 2, and a region may reach beyond the range.
    assert!(area > 20.0 - 1e-6, "{area}");
    Ok(())
}

#[test]
fn a_game_is_played_to_its_goal() -> Result<(), Error> {
    use EventKind::{
        DoorClosed, DoorOpened, Goal, Key, Message, Pickup, PlatePressed, PlateReleased, Refused,
    };
    let kinds =
        [Pickup, Key, DoorOpened, DoorClosed, PlatePressed, PlateReleased, Message, Refused, Goal];
    let names: [&'static str; 9] = kinds.map(EventKind::as_str);
    let all =
        "pickup key door-opened door-closed plate-pressed plate-released message refused goal";
    assert_eq!(names.join(" "), all);

    // Poses pass both ways between a world and the games that are made from it.
    let world = Arc::new(World::load(data("game"))?);
    let (mut game, start) = (Game::new(world.clone()), world.start());
    let shared: &Arc<World> = game.world();
    assert!(Arc::ptr_eq(shared, &world) && game.pose() == start);
    let moved: Moved = game.step(dvec2(-1.25, 0.0))?;
    assert_eq!((moved.pose, game.message()), (game.pose(), Some("Go west")));
    let events: &[Event] = game.events();
    let Event { room, name, text, .. } = events.iter().find(|e| e.kind == Message).unwrap().clone();
    assert_eq!(
        (room, name, text),
        (start.room(), None::<Arc<str>>, Some(Arc::<str>::from("Go west")))
    );
    assert_near(game.scene_at(0.4).eye.at(), [-0.5, 0.0], 1e-9);

    game.step(dvec2(-3.0, 0.0))?;
    assert_eq!(game.keys().collect::<Vec<(&str, Color)>>(), [("brass", Color::rgb(255, 165, 0))]);
    assert_eq!([game.pickups_taken(), game.pickups_left()], [1_usize, 1]);
    game.step(dvec2(6.65, 0.0))?;
    assert_eq!(game.balls().len(), 2);
    assert_near(game.balls().next().unwrap().at(), [3.0, 0.0], 0.02);
    let reach = |space: Space<'_>| space.cast(game.pose(), dvec2(4.0, 0.0), Obstacles::Hard);
    assert!(reach(Space::from(&world))?.hit.is_some() && reach(Space::from(&game))?.hit.is_none());

    assert!(game.step(DVec2::NAN).is_err() && !game.goal_reached() && game.next_level().is_none());
    let () = game.teleport(world.pose(start.room(), dvec2(6.5, 0.0), DMat2::IDENTITY)?)?;
    let next: &str = game.next_level().unwrap();
    assert!(game.goal_reached() && next.ends_with("10-vault.toml"));
    game.restart();
    assert_eq!((game.pose(), game.pickups_taken(), game.goal_reached()), (start, 0, false));
    Game::new(world.clone()).teleport(game.pose())?;

    // A world's poses are still good once a game has taken it.
    let world = strip()?;
    let (start, mut game) = (world.start(), Game::new(world));
    game.step(dvec2(9.0, 0.0))?;
    assert_eq!(game.crossings(), 2_u64);
    game.teleport(start)?;
    assert_near(Mover::default().slide(&game, start, 0.1, DVec2::X)?.by, [1.0, 0.0], 1e-9);
    assert!(Vision::default().look(&game, start, DVec2::ONE)?.at(dvec2(0.5, 0.0)).is_some());
    Ok(())
}

#[test]
fn colours_and_images_keep_their_bytes() -> Result<(), Error> {
    const BYTES: [u8; 4] = RED.to_rgba();
    assert_eq!((BYTES, Color::rgb(1, 171, 255).to_string()), ([255, 0, 0, 255], "#01abff".into()));
    assert!(matches!(
        [Color::rgb(0, 0, 0), Color::rgb(255, 255, 255)],
        [Color::BLACK, Color::WHITE]
    ));

    let image: Image = Image::from_rgba(2, 1, vec![1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
    let bytes: &[u8] = image.rgba();
    assert_eq!((image.width(), image.height(), image.pixel(1, 0)), (2_u32, 1_u32, [5_u8, 6, 7, 8]));
    assert_eq!(Image::from_rgba(3, 1, bytes.to_vec()), None);
    let folder = Folder::new();
    let () = image.save(folder.path("two.png"))?;
    assert_eq!(Image::load(folder.path("two.png"))?, image);
    assert!(Image::load("absent.png").is_err());

    let other = Image::from_rgba(2, 1, vec![1, 2, 3, 5, 5, 6, 7, 11]).unwrap();
    let found: Comparison = image.compare(&other, 2_u8);
    let difference: &Image = found.difference_image();
    assert_eq!((found.differing_pixels(), found.largest_difference()), (1_u64, 3_u8));
    assert!(found.same_size() && !found.matches() && image.compare(&other, 3).matches());
    assert!(difference.pixel(0, 0) != difference.pixel(1, 0) && !found.to_string().is_empty());
    Ok(())
}

#[test]
fn a_scene_is_drawn_on_a_programs_own_device() -> Result<(), Error> {
    let world = strip()?;
    let pose = |x, y| world.pose(world.start().room(), dvec2(x, y), DMat2::IDENTITY);
    let mut disc = Drawable::disc(world.start(), 0.4, RED);
    disc.set_pose(pose(1.9, 0.5)?);
    let corners = [dvec2(-0.4, -0.4), dvec2(0.6, -0.4), dvec2(-0.4, 0.4)];
    let drawables = [
        disc,
        Drawable::polygon(pose(-1.2, 0.4)?, &corners, Color::rgb(0, 160, 0))?,
        Drawable::sprite(
            pose(0.5, -0.3)?,
            Image::load(data("art/flag.png"))?.into(),
            dvec2(1.6, 1.2),
        ),
        Drawable::line(pose(0.0, 0.0)?, -DVec2::X, DVec2::X, 0.2, Color::WHITE).with_opacity(0.6),
    ];
    assert!(Drawable::polygon(world.start(), &corners[..2], RED).is_err());
    let mut scene = Scene::new(&world, world.start());
    let Scene { view, time, pointer, show_player, .. } = scene;
    assert_eq!((view, time, pointer, show_player), (12.0_f64, 0.0_f64, DVec2::ZERO, true));
    (scene.world, scene.eye, scene.drawables) = (&world, pose(0.5, 0.2)?, &drawables[..]);
    (scene.view, scene.show_player) = (4.5, false);

    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let request =
        adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
    let (device, queue) = pollster::block_on(request).unwrap();
    let (mut renderer, mut look) = (Renderer::new(&device, &queue), Look::load("flat")?);
    assert!(look.set_param("absent", &[1.0]).is_err() && Look::load("absent").is_err());
    assert!(renderer.set_samples(0).is_err() && renderer.capture(&scene, 0, 1).is_err());
    let ((), ()) = (renderer.set_look(&look)?, renderer.set_samples(1)?);
    assert_picture("drawables", &renderer.capture(&scene, 256, 180)?);

    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb] {
        let size = wgpu::Extent3d { width: 256, height: 180, depth_or_array_layers: 1 };
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let stats: Stats = renderer.draw(&scene, &texture)?;
        let Stats { views, draw_calls, horizon, .. } = stats;
        assert_eq!((views, horizon, stats), (3_usize, None::<f64>, renderer.last_stats()));
        assert!(draw_calls > 0_usize && stats != Stats::default());

        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 1024 * 180,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(1024), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), into, size);
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let mut bytes = buffer.get_mapped_range(..).unwrap().to_vec();
        if matches!(format, Bgra8Unorm | Bgra8UnormSrgb) {
            bytes.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        // An sRGB target blends in linear light, so the rows of the translucent line differ.
        let picture = Image::from_rgba(256, 180, bytes).unwrap();
        assert_rows("drawables", &picture, |row| !(90..106).contains(&row));
    }
    Ok(())
}
