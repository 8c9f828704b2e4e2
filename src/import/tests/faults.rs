//! What is listed, and the little that is refused.

use super::formats::packed;
use super::*;

#[test]
fn all_that_is_left_out_is_listed() {
    let Imported { toml, left_out } = import(map(
        r#"<properties><property name="music" value="x"/><property name="view" value="top-down"/></properties>
        <tileset firstgid="20" source="C:/old/gone.tsx"/><tileset firstgid="30" source="block.tx"/>
        <imagelayer name="sky&#10;view = 1" mode="add"/>
        <objectgroup name="far" parallaxx="0.5"><object width="1" height="1"/></objectgroup>
        <objectgroup name="things">
          <object id="1" type="slime" gid="3"><properties><property name="hp" value="3"/></properties></object>
          <object id="2"><point/></object>
          <object id="3" type="portal" width="5" height="5"/>
          <object id="4" type="start"/><object id="5" type="start"/>
          <object id="6" gid="9"/><object id="7" gid="20"/>
          <object id="8" type="door"><polyline points="0,0 0,9"/></object>
          <object id="9" template="gone.tx"/>
          <object id="10" x="1e30" width="1e30" height="10"/><object id="11" type="ball" x="NaN"/>
          <object id="12" x="20" width="5" height="5"><properties><property name="color" value="gren"/>
            <property name="layer" value="foreground"/><property name="tint" type="color" value=""/></properties></object>
        </objectgroup>"#,
    ))
    .unwrap();
    let expected = [
        "the map: a tileset: FOLDER/block.tx is not a tileset of Tiled's, in XML or JSON",
        "the map: the image `set.png`, which is not there",
        "the map: the property `music`",
        "the map: the property `view`: expected a number, found text",
        "the map: the template `gone.tx`, which is not there",
        "the map: the tileset `C:/old/gone.tsx`, which is not there",
        "layer `sky\\nview = 1`: its blend mode",
        "layer `far`: its parallax, and all that is in it but pictures",
        "layer `things`: each `door` with a fault: this door has no `key` or `plate` (object 8)",
        "layer `things`: each `portal` that is not a polyline of two points (object 3)",
        "layer `things`: each start but the first (object 5)",
        "layer `things`: objects whose template could not be read (object 9)",
        "layer `things`: points with no class to say what they mark (object 2)",
        "layer `things`: the class `slime`, but not its objects (object 1)",
        "layer `things`: the property `color`: `gren` is not a colour (object 12)",
        "layer `things`: the property `hp` (object 1)",
        "layer `things`: the property `layer`: expected a number, found text (object 12)",
        "layer `things`: the property `tint` (object 12)",
        "layer `things`: tiles that no tileset has (objects 6, 7)",
        "layer `things`: what lies beyond the coordinate limit of ±1,000,000 (objects 10, 11)",
    ];
    let folder = regex_lite::Regex::new(r"\S*[/\\]block").unwrap();
    assert_eq!(
        Vec::from_iter(left_out.iter().map(|it| folder.replace(it, "FOLDER/block"))),
        expected
    );
    assert!(left_out.iter().all(|line| toml.contains(&format!("#   {line}\n"))));
    assert_eq!(toml.matches("[[room.").count(), 1, "only object 12 is left:\n{toml}");

    let isometric = tiles("", &["1"; 16].join(",")).replace("orthogonal", "isometric");
    assert!(level(&isometric).1.contains("all of it, as the map is not orthogonal"));
}

#[test]
fn files_that_name_each_other_are_read_once() {
    let block = r#"<template><tileset firstgid="1" source="set.tsx"/>
        <object template="block.tx" width="10" height="10"/></template>"#;
    let map = objects(r#"<object template="block.tx"/>"#);
    let (level, _) = level_of(&[("map.tmx", map.as_bytes()), ("block.tx", block.as_bytes())]);
    assert_eq!(level.rooms[0].scenery.shapes.len(), 1);
}

#[test]
fn an_error_names_the_map_and_the_element() {
    let cut = tiles("", "1");
    let json = |layer| {
        format!(
            "{{\"orientation\": \"orthogonal\", \"tilewidth\": 1, \"tileheight\": 1,\n\"layers\": [{layer}]}}"
        )
    };
    let base64 = |method, data: &str| {
        tiles("", data).replace("\"csv\"", &format!("'base64' compression='{method}'"))
    };
    for (text, words) in [
        ("".into(), &["not a map"][..]),
        (cut[..cut.len() - 20].into(), &["XML is damaged", "map.tmx:2:"]),
        (json("{]"), &["JSON is damaged", "map.tmx:2:13"]),
        (
            json(r#"{"name": "a", "width": 2, "height": 1, "data": [1]}"#),
            &["layer `a` has 1 of", "map.tmx:2:12"],
        ),
        (map("").replace("tileheight=\"10\"", "tileheight=\"0\""), &["above 0", "map.tmx:1:1"]),
        (tiles("", "1,1"), &["the layer `ground` has 2 of its 4 × 4 cells"]),
        (tiles("", "1,x"), &["the layer `ground` has `x` for a tile"]),
        (base64("zlib", "AAAA"), &["`ground`", "cannot be unpacked"]),
        (base64("lz4", "AAAA"), &["unknown compression `lz4`"]),
        (base64("gzip", &packed(&[0; 1 << 16], "gzip")), &["more than its 4 × 4"]),
        (objects(r#"<object id="7" x="1,5"/>"#), &["the object with id `7` has `1,5` in `x`"]),
        (map(&"<group>".repeat(100_000)), &["64 levels"]),
        (json(&("{\"layers\": [".repeat(10_000) + &"]}".repeat(10_000))), &["64 levels"]),
        (tiles("", "<chunk width='9000' height='9000'>1</chunk>"), &["`ground`", "33,554,432"]),
        (TILESET.into(), &["is a tileset"]),
        (r#"{"__header__": {}, "defs": {"tilesets": []}}"#.into(), &["LDtk", ".tmx"]),
    ] {
        let error = import(&text).expect_err(words[0]).to_string();
        assert!(
            ["map.tmx"].iter().chain(words).all(|it| error.contains(it)),
            "no {words:?} in {error}"
        );
    }
}

#[test]
fn a_large_map_is_refused_only_if_its_outlines_pass_the_limit() {
    let large = |gid: fn(u32, u32) -> u32| {
        let gids = Vec::from_iter((0..1000 * 1000).map(|i| gid(i % 1000, i / 1000)));
        let data =
            format!("<data encoding='base64' compression='zlib'>{}</data>", packed(&gids, "zlib"));
        map(&format!("<layer name='ground' width='1000' height='1000'>{data}</layer>"))
    };
    let (stripes, _) = level(&large(|_, y| y % 2));
    assert_eq!(stripes.rooms[0].scenery.shapes.len(), 500);
    let error = import(large(|x, y| 2 * ((x + y) % 2))).unwrap_err().to_string();
    assert!(error.contains("layer `ground`: the level passes the limit of 1,000,000"), "{error}");
}

#[test]
fn a_damaged_map_gives_a_level_or_an_error() {
    let sound = map(&format!(
        r#"<group offsetx="1"><layer width="4" height="4"><data encoding="csv">{}</data></layer></group>
        <imagelayer repeatx="1" offsety="2"><image source="set.png"/></imagelayer>
        <objectgroup><object id="1" gid="2" x="3" y="4" width="5" height="6" rotation="7"/>
        <object type="portal" x="8"><properties><property name="to" type="object" value="0"/></properties>
        <polyline points="0,0 9,9"/></object><object width="3" height="3"><ellipse/></object></objectgroup>"#,
        ["1,2,3,0"; 4].join(",")
    ));
    let (number, sheet) = (regex_lite::Regex::new("[0-9]+").unwrap(), pictures::png(30, 10));
    crate::property::run(300, |random| {
        let words = ["0", "-1", "1e-30", "1e9", "1e300", "NaN", "inf", "4294967295", "0.5", ""];
        let mut damage = |text| {
            let damaged = |found: &regex_lite::Captures| match random.usize(..12 * words.len()) {
                pick if pick < words.len() / 2 => words[random.usize(..words.len())].to_owned(),
                _ => found[0].to_owned(),
            };
            number.replace_all(text, damaged).into_owned()
        };
        let (map, set) = (damage(&sound), damage(TILESET));
        let folder = folder(&[
            ("map.tmx", map.as_bytes()),
            ("set.tsx", set.as_bytes()),
            ("set.png", &sheet),
        ]);
        match tiled(&folder.path().join("map.tmx"), folder.path()) {
            Ok(Imported { toml, .. }) => {
                Loaded::new(Source::new("", toml), Some(Location::disk(folder.path())))
                    .sound()
                    .expect(&map);
            }
            Err(error) => assert!(error.to_string().contains("map.tmx:"), "{error}\n{map}\n{set}"),
        }
    });
}

#[test]
fn objects_past_the_limit_are_refused_before_they_are_built() {
    let polygon =
        |points: &str| objects(&format!("<object id='1'><polygon points='{points}'/></object>"));
    let mut random = fastrand::Rng::with_seed(1);
    let scribble =
        String::from_iter((0..6000).map(|_| format!("{},{} ", random.u16(..), random.u16(..))));
    for (points, words) in [
        (scribble, "1,000,000 pieces of outlines that cross here (object 1)"),
        ("1,1 ".repeat(1_000_002), "with id `1` takes the map past the limit of 1,000,000 objects"),
    ] {
        let error = import(polygon(&points)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
