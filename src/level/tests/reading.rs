//! What sound files mean.

use std::sync::Arc;

use glam::{DMat2, DVec2, dvec2};

use super::*;
use crate::assets::{Color, Filter};

fn rows(rows: [[f64; 2]; 2]) -> DMat2 {
    DMat2::from_cols_array_2d(&rows).transpose()
}

#[test]
fn the_top_and_the_player_are_read() {
    let level = sound(EVERY_KEY);
    assert_eq!(level.settings.about.title.as_deref(), Some("Tout près"));
    assert_eq!(level.settings.about.description.as_deref(), Some("Every key"));
    assert_eq!(
        (level.settings.style.view, level.settings.style.shadow),
        (20.0, Color::rgb(16, 32, 48))
    );
    assert_eq!(level.settings.style.ambient, Some(Color::rgb(128, 128, 128)));
    assert_eq!(&EVERY_KEY[level.settings.style.look.unwrap().span], "\"xray\"");
    assert_eq!(level.settings.allow, ["gap", "cone-point"]);
    let params: Vec<_> =
        level.settings.style.params.iter().map(|(key, all)| (&*key.value, &all[..])).collect();
    assert_eq!(params, [("glow", &[0.5][..]), ("drift", &[1.0, 2.0]), ("tint", &[1.0, 0.0, 0.2])]);

    let player = level.player;
    assert_eq!(
        (player.room, player.at, player.radius, player.speed),
        (1, dvec2(1.0, -3.0), 0.5, 6.0)
    );
    assert_eq!(player.frame * DVec2::Y, dvec2(2.0, 3.0), "a matrix is written in rows");
    assert_eq!(player.color, Color::rgb(255, 0, 0));
    assert_eq!(
        player.light,
        Some(Glow { color: Color::rgb(255, 255, 170), range: 3.0, strength: 2.0, radius: 0.25 })
    );
}

#[test]
fn the_scenery_of_a_room_is_read() {
    let yard = sound(EVERY_KEY).rooms.remove(0);
    let (matrix, shift) = (rows([[0.0, -1.0], [4.0, 0.0]]), dvec2(5.0, 6.0));
    let floor = yard.scenery.floor.pattern.as_ref().unwrap();
    assert_eq!((&floor.kind, floor.matrix, floor.shift), (&PatternKind::Planks, matrix, shift));

    let wall = &yard.walls[0];
    assert!(EVERY_KEY[..yard.portals[0].span.start].ends_with("points = "));
    assert_eq!((wall.points[2], wall.closed, wall.kind), (dvec2(8.0, 6.5), true, WallKind::Glass));
    assert_eq!(yard.portals[0].color, Some(Color::rgb(0, 128, 128)));

    let (shape, sprite, sign) =
        (&yard.scenery.shapes[0], &yard.scenery.sprites[0], &yard.scenery.signs[0]);
    assert_eq!((shape.solid, shape.layer, shape.holes.len()), (true, -2, 2));
    assert_eq!(shape.holes[1], Outline::Circle { at: dvec2(3.0, 3.0), radius: 0.5 });
    let Some(Pattern { kind: PatternKind::Image(image, Filter::Smooth), matrix, .. }) =
        &shape.paint.pattern
    else {
        panic!("no image in {shape:?}");
    };
    assert!(Arc::ptr_eq(image, &sprite.image), "a file is read once");
    assert_eq!(*matrix, rows([[2.0, 0.0], [0.0, 1.0]]), "the image keeps its proportions");
    assert_eq!(
        (sprite.size.of(Some(image)), sprite.angle, sprite.layer),
        (dvec2(3.0, 1.5), 45.0, 1)
    );
    assert_eq!((&*sign.text, sign.size, sign.angle, sign.layer), ("Größe\ntwo", 2.0, -90.0, 2));
    let light = &yard.scenery.lights[0];
    assert_eq!((light.glow.range, light.glow.strength, light.frame.x_axis.x), (7.0, 0.5, 2.0));
    assert_eq!(light.glow.radius, 1.5);
}

#[test]
fn the_rules_of_a_game_are_read() {
    let rooms = sound(EVERY_KEY).rooms;
    let (yard, plate) = (&rooms[0], &rooms[1].objects.plates[0]);
    let (pickup, door, goal) =
        (&yard.objects.pickups[0], &yard.objects.doors[0], &yard.objects.goals[0]);
    assert_eq!((yard.objects.balls[0].at, yard.objects.balls[0].radius), (dvec2(7.0, 8.0), 0.6));
    assert_eq!((pickup.name.as_deref(), pickup.key.as_deref()), (Some("prize"), Some("brass")));
    assert_eq!(pickup.demand, Demand { mirrored: Some(true), size: Some([0.5, 2.0]) });
    assert_eq!((door.key.as_deref(), door.plate.as_deref()), (Some("brass"), Some("slab")));
    assert_eq!((&*plate.name, plate.demand.size), ("slab", Some([1.0, 1.0])));
    assert_eq!(yard.objects.messages[0].text, "Hello");
    assert_eq!((goal.next.as_deref().unwrap(), goal.pickups), ("second.toml", 3));
    assert_eq!(goal.demand, Demand { mirrored: Some(false), size: Some([0.0, 1.0]) });
}

#[test]
fn both_kinds_of_link_are_read() {
    let links = sound(EVERY_KEY).links;
    let place = |end: &PortalRef| (end.room, end.portal, end.side);
    let Gluing::Sides(to, BySides { mirror, stretch, shear }) = &links[0].gluing else {
        panic!("{links:?}")
    };
    assert_eq!(
        (place(&links[0].from), place(to)),
        ((0, 0, Some(Side::Left)), (1, 0, Some(Side::Right)))
    );
    assert_eq!((*mirror, *stretch, *shear, links[0].one_way), (true, 2.0, -0.5, true));
    let Gluing::Matrix(room, ByMatrix { matrix, shift }) = &links[1].gluing else {
        panic!("{links:?}")
    };
    assert_eq!((place(&links[1].from), links[1].one_way), ((2, 0, None), false));
    assert_eq!((*room, *matrix, *shift), (0, rows([[1.0, 2.0], [3.0, 4.0]]), dvec2(5.0, 6.0)));
}

#[test]
fn a_link_by_matrix_stays_in_its_room_by_default() {
    let portal = "[[room]]\nname = 'b'\nportal = [{ name = 'p', points = [[0, 0], [0, 1]] }]";
    let level = sound(&in_room(&format!("{portal}\n[[link]]\nfrom = 'p'\nshift = [1, 0]")));
    let Gluing::Matrix(room, ByMatrix { matrix, .. }) = &level.links[0].gluing else {
        panic!("{level:?}")
    };
    assert_eq!((*room, *matrix), (1, DMat2::IDENTITY));
}

#[test]
fn keys_that_are_left_out_have_their_defaults() {
    let level = sound(&in_room("[[room.shape]]\npoints = [[0, 0], [1, 0], [0, 1]]\n[player]"));
    let (Player { at, frame, radius, speed, color, .. }, style) =
        (level.player, level.settings.style);
    assert_eq!((at, frame, radius, speed), (DVec2::ZERO, DMat2::IDENTITY, 0.25, 4.0));
    assert_eq!((color, style.view, style.shadow), (Color::WHITE, 12.0, Color::BLACK));
    assert_eq!(level.rooms[0].scenery.floor.color, Color::rgb(128, 128, 128));
    let shape = &level.rooms[0].scenery.shapes[0];
    assert_eq!(
        (shape.paint.color, shape.solid, shape.layer),
        (Color::rgb(192, 192, 192), false, 0)
    );
}

#[test]
fn the_sample_has_every_key_and_every_default_parses() {
    for key in tables().flat_map(|table| &table.keys) {
        let spellings = [format!("{} = ", key.name), format!("{}]", key.name)];
        assert!(spellings.iter().any(|spelling| EVERY_KEY.contains(spelling)), "{}", key.name);
        let parsed = key.parsed_default().map(|it| read::value::convert(key.ty, &it).is_ok());
        assert_eq!(key.default().map(|_| true), parsed, "{}", key.name);
    }
}

#[test]
fn a_copy_replaces_keys_and_portals_and_adds_items() {
    let level = sound(
        r#"
        [[room]]
        name = "a"
        floor = "red"
        pattern = "grid"
        wall = [{ points = [[0, 0], [1, 0]] }]
        portal = [{ name = "p", points = [[0, 0], [0, 1]] }, { name = "q", points = [[1, 0], [1, 1]] }]

        [[room]]
        name = "b"
        like = "a"
        floor = "blue"
        wall = [{ points = [[0, 0], [2, 0]] }]
        portal = [{ name = "r", points = [[2, 0], [2, 1]] }, { name = "p", points = [[0, 0], [0, 5]] }]

        [[room]]
        name = "c"
        like = "b"
        pattern = "none"

        [[link]]
        from = "c/r"
        to = "b/q"
        "#,
    );
    let [a, b, c] = &level.rooms[..] else { panic!("{level:?}") };
    assert_eq!((a.walls.len(), a.portals[0].points[1].y), (1, 1.0));
    assert_eq!(
        (b.scenery.floor.color, &b.scenery.floor.pattern),
        (Color::rgb(0, 0, 255), &a.scenery.floor.pattern)
    );
    assert_eq!(b.walls.iter().map(|wall| wall.points[1].x).collect::<Vec<_>>(), [1.0, 2.0]);
    assert_eq!(b.portals.iter().map(|portal| &portal.name).collect::<Vec<_>>(), ["p", "q", "r"]);
    assert_eq!(b.portals[0].points[1].y, 5.0);
    assert_eq!(
        (&c.portals, c.scenery.floor.color, &c.scenery.floor.pattern),
        (&b.portals, b.scenery.floor.color, &None)
    );
    assert_eq!((level.links[0].from.room, level.links[0].from.portal), (2, 2));
}

#[test]
fn a_reading_lists_the_images_to_watch_even_if_missing() {
    let sprite = |name| format!("[[room.sprite]]\nimage = '{name}'\nat = [0, 0]\n");
    let files =
        reading(&in_room(&["soon.png", "brick.png", "brick.png"].map(sprite).concat())).files;
    assert_eq!(files.iter().map(Location::name).collect::<Vec<_>>(), ["brick.png", "soon.png"]);
}

#[test]
fn the_starter_has_two_rooms_a_link_and_no_warning() {
    assert_eq!(crate::check::warnings(&crate::world::World::parse(STARTER).unwrap()), []);
    let level = sound(STARTER);
    assert_eq!((level.rooms.len(), level.links.len()), (2, 1));
}
