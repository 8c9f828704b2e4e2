use std::fs;

use glam::{DVec2, dvec2};

use super::*;
use crate::assets::Color;
use crate::level::{Gluing, Level, Outline, Shape, Side, WallKind};
use crate::world::World;

/// Tile 1 is solid, 2 has a triangle in its top left corner, and 3 is only a picture.
const TILESET: &str = r#"<tileset name="set" tilewidth="10" tileheight="10" tilecount="3" columns="3">
  <image source="set.png" width="30" height="10"/>
  <tile id="0"><objectgroup><object id="1" template="block.tx" x="0" y="10" rotation="270"/></objectgroup></tile>
  <tile id="1"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>
</tileset>"#;
const BLOCK: &str = r#"<template><object width="10" height="10"/></template>"#;
const FLIP_ACROSS: u32 = 1 << 31;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// A map of 4 by 4 tiles, each 10 pixels a side.
fn map(content: &str) -> String {
    format!(
        r##"<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="10"
        tileheight="10" backgroundcolor="#102030"><tileset firstgid="1" source="set.tsx"/>{content}</map>"##
    )
}

fn objects(content: &str) -> String {
    map(&format!(r#"<objectgroup name="things">{content}</objectgroup>"#))
}

fn tiles(attributes: &str, csv: &str) -> String {
    let data = format!(r#"<data encoding="csv">{csv}</data>"#);
    map(&format!(r#"<layer name="ground" width="4" height="4" {attributes}>{data}</layer>"#))
}

fn import(xml: &str) -> Result<Imported, Error> {
    let folder = tempfile::tempdir().unwrap();
    let circular = r#"<template><object template="loop.tx"/></template>"#;
    for (name, text) in
        [("map.tmx", xml), ("set.tsx", TILESET), ("block.tx", BLOCK), ("loop.tx", circular)]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    tiled(folder.path().join("map.tmx"))
}

fn level(xml: &str) -> (Level, String) {
    let Imported { toml, left_out } = import(xml).unwrap();
    World::parse(&toml).unwrap();
    (level::read(&Source::new("", toml), None).level, left_out.join("\n"))
}

fn corners(outline: &Outline) -> Vec<[f64; 2]> {
    let Outline::Polygon(points) = outline else { panic!("{outline:?}") };
    let mut corners: Vec<_> = points.iter().map(DVec2::to_array).collect();
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    corners
}

fn only_shape(xml: &str) -> Shape {
    let [shape] = level(xml).0.rooms.remove(0).scenery.shapes.try_into().unwrap();
    shape
}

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
    assert!(left_out.contains("layer `ground`: tiles that are only pictures"), "{left_out}");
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
    assert!(left_out.contains("not just one portal (objects 4, 5)"), "{left_out}");
}

#[test]
fn all_that_is_left_out_is_listed() {
    let Imported { toml, left_out } = import(&map(
        r#"<properties><property name="music" value="x"/></properties>
        <imagelayer name="sky&#10;view = 1"/>
        <objectgroup name="far" parallaxx="0.5"><object width="1" height="1"/></objectgroup>
        <objectgroup name="things">
          <object id="1" type="slime" gid="3"><properties><property name="hp" value="3"/></properties></object>
          <object id="2"><point/></object>
          <object id="3" type="portal" width="5" height="5"/>
          <object id="4" type="start"/><object id="5" type="start"/>
          <object id="6" gid="9"/>
        </objectgroup>"#,
    ))
    .unwrap();
    let expected = [
        "layer `sky\\nview = 1`: its image",
        "layer `far`: all of it, as it has parallax",
        "layer `things`: each `portal` that is not a polyline of two points (object 3)",
        "layer `things`: each start but the first (object 5)",
        "layer `things`: points with no class to say what they mark (object 2)",
        "layer `things`: the class `slime` (object 1)",
        "layer `things`: the property `hp` (object 1)",
        "layer `things`: tiles that are only pictures (object 1)",
        "layer `things`: tiles that their tileset does not have (object 6)",
        "the map: the property `music`",
    ];
    assert_eq!(left_out, expected);
    assert!(expected.iter().all(|line| toml.contains(&format!("#   {line}\n"))));

    let isometric = tiles("", &["1"; 16].join(",")).replace("orthogonal", "isometric");
    assert!(level(&isometric).1.contains("its tiles, as the map is not orthogonal"));
}

#[test]
fn a_faulty_map_is_an_error() {
    let property = r#"<properties><property name="color" value="gren"/></properties>"#;
    for (xml, words) in [
        ("".into(), "not a sound Tiled map"),
        ("{ \"width\": 4 }".into(), "is JSON"),
        (map("").replace("set.tsx", "gone.tsx"), "gone.tsx: there is no such file"),
        (map("").replace("tileheight=\"10\"", "tileheight=\"0\""), "above 0"),
        (tiles("", "1,1"), "do not agree"),
        (tiles("", "").replace("\"csv\"", "\"base64\" compression=\"zstd\""), "Tile Layer Format"),
        (objects(r#"<object template="loop.tx"/>"#), "leads back to itself"),
        (map(&"<group>".repeat(100_000)), "nested"),
        (
            map(&TILESET.replace("tilecount=\"3\"", "firstgid=\"9\" tilecount=\"4000000000\"")),
            "1,000,000 tiles",
        ),
        (objects(r#"<object x="1e30"><polyline points="0,0 0,1"/></object>"#), "coordinate limit"),
        (objects(r#"<object x="1e30" width="1e30" height="10"/>"#), "coordinate limit"),
        (objects(r#"<object gid="1" x="NaN"/>"#), "coordinate limit"),
        (objects(&format!(r#"<object width="1" height="1">{property}</object>"#)), "`green`"),
    ] {
        let error = import(&xml).expect_err(words).to_string();
        assert!(error.contains(words), "no {words} in {error}");
    }
}

#[test]
fn compressed_layers_are_read_up_to_a_limit() {
    use std::io::Read;

    use base64::{Engine, engine::general_purpose::STANDARD};
    use flate2::{
        Compression,
        read::{GzEncoder, ZlibEncoder},
    };

    for method in ["zlib", "gzip"] {
        // One solid tile, and then empty ones.
        let layer = |tiles: u64| {
            let (data, mut packed) = ([1].chain(std::io::repeat(0)).take(4 * tiles), Vec::new());
            match method {
                "zlib" => ZlibEncoder::new(data, Compression::fast()).read_to_end(&mut packed),
                _ => GzEncoder::new(data, Compression::fast()).read_to_end(&mut packed),
            }
            .unwrap();
            let data = format!(r#"<data encoding="base64" compression="{method}">"#);
            let packed = STANDARD.encode(packed);
            format!(r#"<layer name="ground" width="4" height="4">{data}{packed}</data></layer>"#)
        };
        assert_eq!(level(&map(&layer(16))).0.rooms[0].scenery.shapes.len(), 1);
        let error = import(&map(&layer(1 << 20).repeat(17))).expect_err(method).to_string();
        assert!(error.contains("limit of 16,777,216 tiles"), "{error}");
    }
    let thin = r#"<chunk x="0" y="0" width="1" height="2000000">1</chunk>"#;
    assert!(import(&tiles("", thin)).expect_err(thin).to_string().contains("limit of 16,777,216"));
}
