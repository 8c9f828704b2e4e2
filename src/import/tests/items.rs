//! What tiles and objects become.

use super::*;
use crate::assets::Color;
use crate::level::{Gluing, Side, WallKind};

#[test]
fn tiles_merge_into_one_outline_with_a_hole() {
    let xml = tiles("", "1,1,1,1, 1,3,0,1, 1,1,1,1, 0,0,0,0");
    let ring = only_shape(&xml);
    assert!(ring.solid);
    assert_eq!(corners(&ring.outline), [[0.0, 1.0], [0.0, 4.0], [4.0, 1.0], [4.0, 4.0]]);
    assert_eq!(corners(&ring.holes[0]), [[1.0, 2.0], [1.0, 3.0], [3.0, 2.0], [3.0, 3.0]]);
    let (level, left_out) = level(&xml);
    assert_eq!(level.player.at, dvec2(1.5, 2.5), "the free place nearest the middle");
    assert_eq!(level.rooms[0].scenery.floor.color, Color::rgb(16, 32, 48));
    assert!(left_out.contains("the image `set.png`, which is not there"), "{left_out}");
}

#[test]
fn tiles_that_meet_at_a_corner_make_sound_solids() {
    let (level, _) = level(&tiles("", "1,1,0,1, 1,0,1,0, 1,1,1,1, 0,1,0,1"));
    let rings = level.rooms[0].scenery.shapes.iter().map(|shape| 1 + shape.holes.len());
    assert_eq!(rings.sum::<usize>(), 3, "the main part, its hole, and the tile at the top right");
}

#[test]
fn flipped_tiles_flip_their_shapes() {
    let shape = |flips: u32| {
        corners(&only_shape(&tiles("", &format!("{}{}", 2 | flips, ",0".repeat(15)))).outline)
    };
    assert_eq!(shape(0), [[0.0, 3.6], [0.0, 4.0], [0.8, 4.0]]);
    assert_eq!(shape(FLIP_ACROSS), [[0.2, 4.0], [1.0, 3.6], [1.0, 4.0]]);
    assert_eq!(shape(FLIP_DIAGONAL), [[0.0, 3.2], [0.0, 4.0], [0.4, 4.0]]);
    assert_eq!(shape(FLIP_DIAGONAL | FLIP_ACROSS), [[0.6, 4.0], [1.0, 3.2], [1.0, 4.0]]);
}

#[test]
fn a_flipped_tile_adds_to_one_under_it() {
    let both =
        objects(&format!(r#"<object gid="1" y="10"/><object gid="{}" y="10"/>"#, 1 | FLIP_ACROSS));
    assert_eq!(
        corners(&only_shape(&both).outline),
        [[0.0, 3.0], [0.0, 4.0], [1.0, 3.0], [1.0, 4.0]]
    );
}

#[test]
fn a_solid_layer_makes_whole_tiles_solid_at_its_offset() {
    let shape =
        only_shape(&tiles(r#"class="Solid" offsetx="5""#, &format!("3,3{}", ",0".repeat(14))));
    assert_eq!(corners(&shape.outline), [[0.5, 3.0], [0.5, 4.0], [2.5, 3.0], [2.5, 4.0]]);
}

#[test]
fn an_infinite_map_has_tiles_at_negative_places() {
    let chunk = r#"<chunk x="-1" y="-1" width="2" height="1">1,1</chunk>"#;
    let shape = only_shape(&tiles("", chunk).replace("<map ", r#"<map infinite="1" "#));
    assert_eq!(corners(&shape.outline), [[-1.0, 4.0], [-1.0, 5.0], [1.0, 4.0], [1.0, 5.0]]);
}

#[test]
fn objects_turn_clockwise_about_their_position() {
    let plain =
        only_shape(&objects(r#"<object x="10" y="10" width="20" height="5" rotation="90"/>"#));
    assert_eq!(corners(&plain.outline), [[0.5, 1.0], [0.5, 3.0], [1.0, 1.0], [1.0, 3.0]]);
    // A tile object's position is its bottom left corner.
    let tile = r#"<object gid="2" x="10" y="10" width="20" height="10" rotation="90"/>"#;
    assert_eq!(corners(&only_shape(&objects(tile)).outline), [[1.6, 3.0], [2.0, 1.4], [2.0, 3.0]]);
}

#[test]
fn shapes_and_classes_become_their_items() {
    let (level, _) = level(&objects(
        r##"<object x="0" y="0" width="20" height="20"><ellipse/></object>
        <object type="shape" template="block.tx">
          <properties><property name="color" type="color" value="#ffff0000"/></properties></object>
        <object x="1" y="0"><polyline points="0,0 10,0 10,10.1"/></object>
        <object type="glass" width="10" height="10"/>
        <object x="10" y="10" width="20" height="10" rotation="90"><text pixelsize="5">a "b"</text></object>
        <object type="ball" x="10" y="10" width="6" height="6"><ellipse/></object>
        <object type="pickup" name="old key"><properties><property name="key" value="brass"/></properties></object>
        <object type="door"><properties><property name="key" value="brass"/></properties>
          <polyline points="0,0 10,0"/></object>
        <object type="start" x="30" y="10">
          <properties><property name="speed" type="float" value="0.1"/></properties><point/></object>"##,
    ));
    let room = &level.rooms[0];
    assert_eq!(
        room.scenery.shapes[0].outline,
        Outline::Circle { at: dvec2(1.0, 3.0), radius: 1.0 }
    );
    assert_eq!((room.scenery.shapes[0].solid, room.scenery.shapes[1].solid), (true, false));
    assert_eq!(room.scenery.shapes[1].paint.color, Color::rgb(255, 0, 0));
    assert_eq!(room.walls[0].points, [dvec2(0.1, 4.0), dvec2(1.1, 4.0), dvec2(1.1, 2.99)]);
    assert_eq!((room.walls[1].kind, room.walls[1].closed), (WallKind::Glass, true));
    let sign = &room.scenery.signs[0];
    assert_eq!(
        (&*sign.text, sign.at, sign.size, sign.angle),
        ("a \"b\"", dvec2(0.5, 2.0), 0.5, -90.0)
    );
    assert_eq!((room.objects.balls[0].at, room.objects.balls[0].radius), (dvec2(1.3, 2.7), 0.3));
    assert_eq!(
        (room.objects.pickups[0].name.as_deref(), room.objects.doors.len()),
        (Some("old-key"), 1)
    );
    assert_eq!((level.player.at, level.player.speed), (dvec2(3.0, 3.0), 0.1));
}

#[test]
fn an_actor_takes_its_motion_and_a_built_in_behaviour_from_properties() {
    let (level, left_out) = level(&objects(
        r#"<object type="actor" name="bat" x="10" y="10" width="6" height="6"><ellipse/><properties>
          <property name="velocity" value="3, -1"/><property name="solid" type="bool" value="false"/>
          <property name="script" value="chase"/></properties></object>
        <object type="actor"><properties><property name="script" value="own.rhai"/>
          <property name="fps" type="int" value="5"/></properties></object>"#,
    ));
    let [bat, plain] = &level.rooms[0].objects.actors[..] else { panic!("{left_out}") };
    assert_eq!((bat.name.as_deref(), bat.at, bat.radius), (Some("bat"), dvec2(1.3, 2.7), 0.3));
    assert_eq!((bat.velocity, bat.solid), (dvec2(3.0, -1.0), false));
    assert_eq!([bat, plain].map(|it| it.behaviour.script.len()), [1, 0]);
    assert!(left_out.contains("no built-in behaviour") && left_out.contains("`fps`"), "{left_out}");
}

#[test]
fn a_solid_that_crosses_itself_is_cut_in_pieces() {
    let (level, _) = level(&objects(r#"<object><polygon points="0,0 20,20 20,0 0,20"/></object>"#));
    let sides: Vec<_> =
        level.rooms[0].scenery.shapes.iter().map(|shape| corners(&shape.outline).len()).collect();
    assert_eq!(sides, [3, 3]);
}

fn portal(id: u32, name: &str, properties: &[(&str, &str, &str)]) -> String {
    let property = |(name, kind, value): &(_, _, _)| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    let properties: String = properties.iter().map(property).collect();
    format!(
        r#"<object id="{id}" name="{name}" type="portal" x="{id}0"><properties>{properties}</properties>
        <polyline points="0,10 0,0"/></object>"#
    )
}

#[test]
fn portals_link_rooms() {
    let near = portal(
        1,
        "west gate",
        &[("to", "object", "2"), ("side", "string", "left"), ("stretch", "int", "2")],
    );
    let far = portal(2, "", &[]);
    let (level, _) = level(&map(&format!(
        r#"<properties><property name="pixels_per_unit" value="5"/><property name="title" value="T"/></properties>
        <objectgroup name="things">{near}</objectgroup>
        <group name="Great hall" class="room" offsety="5"><properties><property name="floor" value="red"/></properties>
          <objectgroup name="inner">{far}<object type="start"/></objectgroup></group>"#
    )));
    let [main, hall] = &level.rooms[..] else { panic!("{level:?}") };
    assert_eq!((&*main.name, &*main.portals[0].name), ("main", "west-gate"));
    assert_eq!((&*hall.name, hall.scenery.floor.color), ("Great-hall", Color::rgb(255, 0, 0)));
    assert_eq!(hall.portals[0].points, [dvec2(4.0, 5.0), dvec2(4.0, 7.0)]);
    assert_eq!((level.settings.about.title.as_deref(), level.player.room), (Some("T"), 1));
    let Gluing::Sides(to, by) = &level.links[0].gluing else { panic!("{level:?}") };
    assert_eq!(
        (level.links[0].from.side, to.side, to.room, by.stretch),
        (Some(Side::Left), Some(Side::Right), 1, 2.0)
    );
}

#[test]
fn portals_that_point_at_each_other_are_one_link() {
    let to = |id, name, far| portal(id, name, &[("to", "string", far)]);
    let portals =
        [to(1, "a", "b"), to(2, "b", "a"), to(3, "c", "a"), to(4, "c", "c"), to(5, "c-5", "x")];
    let (level, left_out) = level(&objects(&portals.concat()));
    assert_eq!((level.rooms[0].portals.len(), level.links.len()), (5, 1));
    assert!(left_out.contains("linked already (object 3)"), "{left_out}");
    assert!(left_out.contains("`c`, as several portals have that name (object 4)"), "{left_out}");
    assert!(left_out.contains("`x`, as no portal has that name (object 5)"), "{left_out}");
}

#[test]
fn a_slip_in_a_class_or_a_property_is_listed_with_its_mend() {
    let coin = r#"<object id="2" type="pick-up"/>"#;
    let (_, left_out) = level(&objects(&(portal(1, "a", &[("too", "string", "a")]) + coin)));
    assert!(left_out.contains("`too`; did you mean `to`? (object 1)"), "{left_out}");
    assert!(left_out.contains("`pick-up`; did you mean `pickup`? (object 2)"), "{left_out}");

    let tile =
        r#"<tile id="2"><properties><property name="Solid" value="true"/></properties></tile>"#;
    let set = TILESET.replace("</tileset>", &format!("{tile}</tileset>"));
    let xml = tiles("", "3,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0");
    let (_, left_out) = level_of(&[("map.tmx", xml.as_bytes()), ("set.tsx", set.as_bytes())]);
    assert!(left_out.contains("`Solid`; did you mean `solid`? (tile 2)"), "{left_out}");
}

#[test]
fn merged_tiles_cover_just_what_their_shapes_do() {
    // Two layers, half a cell apart, of squares and of triangles in every turn.
    crate::property::run(40, |random| {
        let mut layer = |offset| {
            let gid = |_| (random.u32(0..3) | random.u32(0..8) << 29).to_string();
            let csv = Vec::from_iter((0..16).map(gid)).join(",");
            format!(r#"<layer offsetx="{offset}"><data encoding="csv">{csv}</data></layer>"#)
        };
        let layers = [layer(0), layer(5)];
        let solids = |content: &str| level(&map(content)).0.rooms.remove(0).scenery.shapes;
        let both = solids(&layers.concat());
        let cells = layers.iter().flat_map(|layer| {
            let (head, rest) = layer.split_once("csv\">").unwrap();
            let gids = rest.split('<').next().unwrap().split(',').enumerate();
            gids.map(move |(i, gid)| {
                let csv = format!("{}{gid}{}", "0,".repeat(i), ",0".repeat(15 - i));
                format!("{head}csv\">{csv}</data></layer>")
            })
        });
        let each = Vec::from_iter(cells.flat_map(|cell| solids(&cell)));
        for _ in 0..500 {
            let at = dvec2(random.f64() * 4.5, random.f64() * 4.0);
            let count = |shapes: &[Shape]| shapes.iter().filter(|shape| shape.holds(at)).count();
            assert_eq!(count(&both), count(&each).min(1), "at {at} of {layers:?}");
        }
    });
}

#[test]
fn an_object_of_an_unknown_class_is_left_out_and_the_start_is_inside() {
    let ring = r#"<layer><data encoding="csv">1,1,1,1, 1,0,0,1, 1,0,0,1, 1,1,1,1</data></layer>"#;
    let object =
        |more| format!(r#"<object id="1" x="10" y="10" width="20" height="20" {more}</object>"#);
    let with = |more| level(&map(&format!("{ring}<objectgroup>{}</objectgroup>", object(more))));
    let (level, left_out) = with(r#"type="trigger">"#);
    assert_eq!((level.rooms[0].scenery.shapes.len(), level.player.at), (1, dvec2(1.5, 1.5)));
    assert!(left_out.contains("objects of the class `trigger` (object 1)"), "{left_out}");
    let solid = r#"type="rock"><properties><property name="solid" value="true"/></properties>"#;
    for more in [solid, r#"type="BoxCollider">"#] {
        let (level, left_out) = with(more);
        assert_eq!(level.rooms[0].scenery.shapes.len(), 2);
        assert!(left_out.contains("but not its objects"), "{left_out}");
    }
}

#[test]
fn a_start_that_is_chosen_is_inside_walls_that_lie_off_the_middle() {
    let wall = r#"<object type="wall" x="10" y="10" width="30" height="20"/>"#;
    let at = level(&objects(wall).replace(r#"width="4""#, r#"width="400""#)).0.player.at;
    assert_eq!(at, dvec2(3.5, 1.5));
}

#[test]
fn a_start_that_is_chosen_is_inside_a_wall_of_several_pieces() {
    let lines = ["0,0 60,0 60,20", "60,20 20,20 20,60", "20,60 0,60 0,0"];
    let walls = lines.map(|line| format!("<object><polyline points='{line}'/></object>"));
    let at = level(&objects(&walls.concat()).replace(r#"width="4""#, r#"width="400""#)).0.player.at;
    assert_eq!(at, dvec2(5.5, 2.5));
}

#[test]
fn a_layers_class_holds_for_all_that_is_in_it() {
    let grass = r#"<tileset firstgid="9" tilewidth="10" tileheight="10"><tile id="0" type="grass"/>
        </tileset><tileset firstgid="20" source="gone.tsx"/>"#;
    let cells = |gid| {
        let data = format!("<data encoding='csv'>{gid}{}</data>", ",0".repeat(15));
        format!("<layer class='wall'>{data}</layer>")
    };
    let boxed = |layer: &str, object: &str| {
        let object = format!("<object id='1' class='{object}' width='5' height='5'/>");
        format!("<objectgroup class='{layer}'>{object}</objectgroup>")
    };
    for (content, solids, listed) in [
        (cells(9), 1, "the class `grass`, but not its tiles"),
        (cells(20), 1, "tiles that no tileset has"),
        (boxed("solid", "rock"), 1, "the class `rock`, but not its objects"),
        (boxed("solid", "shape"), 0, ""),
        (boxed("Trigger", ""), 0, "objects of the class `Trigger` (object 1)"),
        (boxed("Collisions", ""), 1, "the class `Collisions`, but not its objects"),
        (boxed("", "no_collision"), 0, "objects of the class `no_collision`"),
        (format!("<group class='zone'>{}</group>", boxed("", "")), 1, "the layer's class `zone`"),
    ] {
        let (level, left_out) = level(&map(&format!("{grass}{content}")));
        let found = level.rooms[0].scenery.shapes.iter().filter(|shape| shape.solid).count();
        assert!(found == solids && left_out.contains(listed), "{content}: {found}\n{left_out}");
    }
}

#[test]
fn a_collision_shape_can_say_that_it_is_not_solid() {
    let (level, left_out) = level(&map(
        r#"<tileset firstgid="9" tilewidth="10" tileheight="10"><tile id="0"><objectgroup>
          <object width="2" height="2" class="trunk"/>
          <object x="5" width="2" height="2"><properties><property name="solid" value="false"/></properties></object>
        </objectgroup></tile></tileset><objectgroup><object gid="9" y="10"/></objectgroup>"#,
    ));
    let outlines =
        Vec::from_iter(level.rooms[0].scenery.shapes.iter().map(|it| corners(&it.outline)));
    assert_eq!(outlines, [[[0.0, 3.8], [0.0, 4.0], [0.2, 3.8], [0.2, 4.0]]]);
    assert!(left_out.contains("the class `trunk`, but not its collision shapes"), "{left_out}");
}

#[test]
fn a_door_with_only_a_name_is_left_out() {
    let (level, left_out) = level(&objects(
        r#"<object type="door" name="front"><polyline points="0,0 0,9"/></object>"#,
    ));
    assert!(level.rooms.iter().all(|room| room.objects.doors.is_empty()));
    assert!(left_out.contains("no `key` or `plate`"), "{left_out}");
}
