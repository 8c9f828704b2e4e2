//! The ways in which one map can be saved.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;
use crate::assets::Color;

const GIDS: [u32; 16] = [1, 1, 0, 0, 0, 2 | FLIP_ACROSS, 0, 0, 0, 0, 0, 0, 3, 0, 0, 2];

pub(super) fn packed(gids: &[u32], compression: &str) -> String {
    let bytes = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => out = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

fn csv() -> String {
    GIDS.map(|gid| gid.to_string()).join(",")
}

fn json(layer: &str) -> String {
    format!(
        r##"{{"backgroundcolor": "#102030", "height": 4, "width": 4, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{{"firstgid": 1, "source": "set.tsx"}}], "layers": [{layer}]}}"##
    )
}

#[test]
fn every_encoding_gives_the_same_level() {
    let wanted = import(tiles("", &csv())).unwrap().toml;
    assert_eq!(wanted.matches("[[room.shape]]").count(), 2, "one triangle joins the squares");
    let xml =
        |data: String| map(&format!(r#"<layer name="ground" width="4" height="4">{data}</layer>"#));
    let json =
        |data: String| json(&format!(r#"{{"type": "tilelayer", "name": "ground", {data}}}"#));
    let elements =
        GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>\n") });
    let mut maps = vec![
        xml(format!("<data>{}</data>", elements.concat())),
        xml(format!("<data encoding='csv'><![CDATA[{},\r\n]]></data>", csv())),
        xml(format!("<data><chunk width='4' height='4'>{}</chunk></data>", elements.concat())),
        json(format!(r#""data": [{}]"#, csv())),
        json(format!(r#""data": {:?}"#, GIDS.map(f64::from))),
        json(format!(r#""data": {:?}"#, GIDS.map(|gid| gid.to_string()))),
        json(format!(
            r#""chunks": [{{"x": 0, "y": 0, "width": 4, "height": 4, "data": [{}]}}]"#,
            csv()
        )),
    ];
    for method in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&GIDS, method);
        let (first, rest) = data.split_at(8);
        maps.push(xml(format!(
            "<data encoding='base64' compression='{method}'>\n {first}\n {rest}</data>"
        )));
        let data = data.replace('/', "\\/");
        maps.push(json(format!(
            r#""encoding": "base64", "compression": "{method}", "data": "{data}""#
        )));
    }
    for map in maps {
        assert_eq!(import(&map).expect(&map).toml, wanted, "{map}");
    }
}

#[test]
fn text_is_the_same_in_any_declared_encoding() {
    let text =
        map(r#"<properties><property name="title">Café &amp;&#10;  bar</property></properties>"#);
    let declared = |name| {
        format!("<?xml version='1.0' encoding='{name}'?>\n<!DOCTYPE map SYSTEM 'm.dtd'>{text}")
    };
    let utf16 = format!("\u{feff}{}", declared("UTF-16"));
    for bytes in [
        format!("\u{feff}{}", declared("UTF-8").replace('\n', "\r\n")).into_bytes(),
        declared("ISO-8859-1").chars().map(|c| c as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        let title = level_of(&[("map.tmx", &bytes)]).0.settings.about.title;
        assert_eq!(title.as_deref(), Some("Café &\n  bar"));
    }
    let japanese = declared("Shift_JIS").replace("Café", "迷路");
    let (level, _) = level_of(&[("map.tmx", &encoding_rs::SHIFT_JIS.encode(&japanese).0)]);
    assert_eq!(level.settings.about.title.as_deref(), Some("迷路 &\n  bar"));
}

#[test]
fn json_objects_are_those_of_xml() {
    let xml = objects(
        r##"<object id="1" x="1" y="2" width="20" height="20"><ellipse/></object>
        <object id="2" template="block.tx" x="30" rotation="45"/>
        <object id="3" type="glass"><polygon points="0,0 10,0 10,1e1"/></object>
        <object id="4" width="9" height="9"><text color="#ff0000">hi</text></object>
        <object id="5" type="light"><properties><property name="range" type="float" value="2.5"/></properties><point/></object>
        <object id="6" gid="2147483650" y="40" width="20" height="20"/>"##,
    );
    let json = json(
        r##"{"type": "group", "layers": [{"type": "objectgroup", "name": "things", "objects": [
        {"id": 1, "x": 1, "y": 2, "width": 20, "height": 20, "ellipse": true, "name": "", "type": ""},
        {"id": 2, "template": "block.tx", "x": 30, "rotation": 45},
        {"id": 3, "class": "glass", "polygon": [{"x": 0, "y": 0}, {"x": 10, "y": 0}, {"x": 10, "y": 1e1}]},
        {"id": 4, "width": 9, "height": 9, "text": {"text": "hi", "color": "#ff0000"}},
        {"id": 5, "type": "light", "point": true, "properties": [{"name": "range", "type": "float", "value": 2.5}]},
        {"id": 6, "gid": 2147483650, "y": 40, "width": 20, "height": 20, "ellipse": false}]}]}"##,
    );
    assert_eq!(import(json).unwrap().toml, import(&xml).unwrap().toml);
    assert_eq!(level(&xml).0.rooms[0].scenery.shapes.len(), 3);
}

#[test]
fn old_tilesets_have_no_count_and_old_json_has_tiles_by_id() {
    let layer = tiles("", &format!("2{}", ",0".repeat(15)));
    let xml = r#"<tileset tilewidth="10" tileheight="10"><image source="a.png"/>
        <tile id="1"><properties><property name="solid" value="true"/></properties></tile></tileset>"#;
    let json = r#"{"tilewidth": 10, "tileheight": 10, "image": "a.png",
        "tileproperties": {"1": {"solid": true}}, "tiles": {"1": {"type": "x"}}}"#;
    for set in [xml, json] {
        let (level, _) = level_of(&[("map.tmx", layer.as_bytes()), ("set.tsx", set.as_bytes())]);
        let wanted = [[0.0, 3.0], [0.0, 4.0], [1.0, 3.0], [1.0, 4.0]];
        assert_eq!(corners(&level.rooms[0].scenery.shapes[0].outline), wanted);
    }
    let titled = self::json("").replacen('{', r#"{"properties": {"title": "Old"},"#, 1);
    assert_eq!(level(&titled).0.settings.about.title.as_deref(), Some("Old"));
}

#[test]
fn an_instance_overrides_its_template_whose_tile_is_of_its_own_tileset() {
    let coin = r#"<template><tileset firstgid="7" source="../set.tsx"/>
        <object class="pickup" name="coin" gid="9" width="4" height="4">
        <properties><property name="color" value="red"/><property name="radius" value="1"/></properties></object></template>"#;
    let json = r#"{"type": "template", "object": {"class": "ball", "width": 6, "height": 6, "ellipse": true}}"#;
    let map = objects(
        r#"<object template="t/coin.tx" x="10" y="10"><properties><property name="radius" value="2"/></properties></object>
        <object template="block.tx" class="pickup"/><object template="t/ball.tj"/>"#,
    );
    let files = [
        ("map.tmx", map.as_bytes()),
        ("t/coin.tx", coin.as_bytes()),
        ("t/ball.tj", json.as_bytes()),
    ];
    let room = level_of(&files).0.rooms.remove(0);
    let [coin, block] = &room.objects.pickups[..] else { panic!("{room:?}") };
    assert_eq!((coin.name.as_deref(), coin.at, coin.radius), (Some("coin"), dvec2(1.2, 3.2), 2.0));
    assert_eq!((coin.color, block.at), (Color::rgb(255, 0, 0), dvec2(0.5, 3.5)));
    assert_eq!((room.objects.balls[0].radius, room.scenery.shapes.len()), (0.3, 0));
}

#[test]
fn classes_have_the_defaults_of_the_project_or_of_the_old_object_types() {
    let project = r##"{"folders": ["."], "propertyTypes": [
        {"name": "Rock", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true}]},
        {"name": "light", "type": "class", "members": [{"name": "range", "type": "float", "value": 3},
          {"name": "strength", "type": "float", "value": 5}, {"name": "color", "type": "color", "value": "#ffff0000"},
          {"name": "unset", "type": "string", "value": ""}]}]}"##;
    let types = r##"<objecttypes><objecttype name="Rock"><property name="solid" type="bool" default="true"/></objecttype>
        <objecttype name="light"><property name="range" default="3"/><property name="color" default="#ffff0000"/></objecttype></objecttypes>"##;
    let map = map(&format!(
        r#"<tileset firstgid="9" tilewidth="10" tileheight="10"><tile id="0" type="Rock"/></tileset>
        <layer><data encoding="csv">9{}</data></layer><objectgroup><object type="start" x="30"/>
        <object type="light"><properties><property name="strength" value="2"/></properties></object></objectgroup>"#,
        ",0".repeat(15)
    ));
    let naming = r#"{"objectTypesFile": "data/types.xml"}"#;
    for files in [
        &[("game.tiled-project", project)][..],
        &[("maps/objecttypes.xml", types)],
        &[("game.tiled-project", naming), ("data/types.xml", types)],
    ] {
        let map = map.replace("set.tsx", "../set.tsx");
        let files = [("maps/map.tmx", &*map)].into_iter().chain(files.iter().copied());
        let (level, left_out) = level_of(&Vec::from_iter(files.map(|it| (it.0, it.1.as_bytes()))));
        let (scenery, red) = (&level.rooms[0].scenery, Color::rgb(255, 0, 0));
        let glow = scenery.lights[0].glow;
        assert_eq!(
            (scenery.shapes.len(), glow.range, glow.strength, glow.color),
            (1, 3.0, 2.0, red)
        );
        assert_eq!(left_out, "");
    }
}

#[test]
fn paths_from_windows_are_found() {
    let set = TILESET.replace("block.tx", "..\\Block.TX");
    for path in
        ["Sets\\MINE.tsx", "C:\\Users\\a\\game\\sets\\mine.tsx", "file:///D:/game/sets/mine.tsx"]
    {
        let map = tiles("", &csv()).replace("set.tsx", path);
        let (level, _) =
            level_of(&[("map.tmx", map.as_bytes()), ("sets/mine.tsx", set.as_bytes())]);
        assert_eq!(level.rooms[0].scenery.shapes.len(), 2, "{path}");
    }
}

#[test]
fn cells_that_are_elements_may_end_early() {
    let short = map(r#"<layer name="ground"><data><tile/><tile gid="1"/></data></layer>"#);
    let whole = tiles("", &format!("0,1{}", ",0".repeat(14)));
    assert_eq!(import(short).unwrap().toml, import(whole).unwrap().toml);
}
