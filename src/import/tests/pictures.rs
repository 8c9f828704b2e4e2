//! Which pictures come, and what they hide. `tests/all/tiled.rs` compares them with Tiled's own.

use super::formats::packed;
use super::*;
use crate::assets::Image;

pub(super) fn png(width: u32, height: u32) -> Vec<u8> {
    let rgba = vec![255; (4 * width * height) as usize];
    Image::from_rgba(width, height, rgba).unwrap().encode_png().unwrap()
}

fn painted(xml: &str) -> (level::Scenery, String) {
    let (mut level, left_out) = level_of(&[("map.tmx", xml.as_bytes()), ("set.png", &png(30, 10))]);
    (level.rooms.remove(0).scenery, left_out)
}

fn layer(attributes: &str, first: u32) -> String {
    format!(
        "<layer name='l' {attributes}><data encoding='csv'>{first}{}</data></layer>",
        ",0".repeat(15)
    )
}

#[test]
fn solids_are_hidden_only_where_pictures_stand_for_them() {
    let plain = r#"<object x="20" width="5" height="5"/>"#;
    let red = r#"<object x="30" width="5" height="5"><properties><property name="color" value="red"/></properties></object>"#;
    let things = format!("<objectgroup>{plain}{red}</objectgroup>");
    let hidden = |content: &str| {
        Vec::from_iter(painted(&map(content)).0.shapes.iter().map(|it| (it.hidden, it.layer)))
    };
    assert_eq!(hidden(&(layer("", 1) + &things)), [(true, 1), (false, 1), (true, 0)]);
    assert_eq!(hidden(&things), [(false, 0); 2]);
    let ornament = r#"<objectgroup><object gid="3"/></objectgroup>"#;
    assert_eq!(hidden(&(things + ornament)), [(false, 0); 2]);
    // The wall's image is missing, so it must not vanish under the ground.
    let lost = r#"<tileset firstgid="9" tilewidth="10" tileheight="10"><image source="lost.png"/></tileset>"#;
    let walls = [lost, &layer("", 3), &layer("class='solid'", 9)].concat();
    assert_eq!(hidden(&walls), [(false, 2)]);
    assert_eq!(hidden(&walls.replace("class=", "visible='0' class=")), [(true, 0)]);
    // Nor may a wall that was drawn over a picture which is missing.
    let backdrop = r#"<imagelayer><image source="lost.png"/></imagelayer>"#;
    assert_eq!(
        hidden(&[&layer("", 3), backdrop, "<objectgroup>", plain, "</objectgroup>"].concat()),
        [(false, 3)]
    );
}

#[test]
fn what_is_hidden_or_will_move_leaves_no_picture() {
    let things = r#"<objectgroup><object id="1" gid="3" type="pickup"/><object id="2" gid="3" visible="0"/>
        <object id="3" gid="3" type="goal"/></objectgroup>"#;
    let (scenery, left_out) = painted(&map(&(layer("visible='0'", 3) + things)));
    assert_eq!((scenery.tiles.len(), scenery.sprites.len()), (0, 1));
    for words in ["as it is hidden", "hidden objects (object 2)", "and actors (object 1)"] {
        assert!(left_out.contains(words), "{left_out}");
    }
}

#[test]
fn an_image_that_cannot_be_had_is_listed_and_the_walls_still_come() {
    let map = map(&layer("", 1));
    for (bytes, words) in [(&b"GIF89a"[..], "a GIF image"), (&png(30, 10)[..50], "damaged")] {
        let (level, left_out) = level_of(&[("map.tmx", map.as_bytes()), ("set.png", bytes)]);
        assert!(
            left_out.contains("the image `set.png`: ") && left_out.contains(words),
            "{left_out}"
        );
        assert!(!level.rooms[0].scenery.shapes[0].hidden);
    }
}

#[test]
fn a_large_image_is_cut_into_sprites() {
    let map = map(r#"<imagelayer><image source="wide.png"/></imagelayer>"#);
    let (level, _) = level_of(&[("map.tmx", map.as_bytes()), ("wide.png", &png(2500, 10))]);
    let sprites = level.rooms[0].scenery.sprites.iter();
    let found = Vec::from_iter(sprites.map(|it| (it.image.width(), it.at)));
    assert_eq!(found, [(2048, dvec2(102.4, 3.5)), (452, dvec2(227.4, 3.5))]);
}

#[test]
fn tiles_far_apart_are_separate_grids() {
    let chunk = |x| format!("<chunk x='{x}' y='{x}' width='2' height='1'>3,3</chunk>");
    let (scenery, _) = painted(&tiles("", &[-90_000, 500, 90_000].map(chunk).concat()));
    let grids = Vec::from_iter(scenery.tiles.iter().map(|it| (it.at.x, it.count())));
    assert_eq!(grids, [(-90_000.0, 2), (500.0, 2), (90_000.0, 2)]);
}

#[test]
fn pictures_past_the_limit_are_listed_and_the_walls_still_come() {
    let data = packed(&vec![1; 1001 * 1000], "zlib");
    let (scenery, left_out) = painted(&map(&format!(
        "<layer name='l' width='1001' height='1000'><data encoding='base64' compression='zlib'>{data}</data></layer>"
    )));
    assert!(left_out.contains("layer `l`: its pictures, as they would pass"), "{left_out}");
    assert_eq!(
        (scenery.tiles.len(), scenery.shapes.len(), scenery.shapes[0].hidden),
        (0, 1, false)
    );
}

#[test]
fn hidden_text_and_shapes_are_listed_and_not_drawn() {
    let things = r#"<objectgroup visible="0"><object id="1" width="9" height="9"><text>a</text></object></objectgroup>
        <objectgroup><object id="2" class="shape" visible="0" width="9" height="9"/></objectgroup>"#;
    let (scenery, left_out) = painted(&map(things));
    assert_eq!((scenery.signs.len(), scenery.shapes.len()), (0, 0));
    assert!(
        left_out.contains("text (object 1)") && left_out.contains("solid (object 2)"),
        "{left_out}"
    );
}

#[test]
fn a_part_of_an_image_is_drawn_at_the_size_that_its_tileset_asks() {
    let drawn = |attributes: &str, x: u32| {
        let tile = format!(
            "<tile id='0' x='{x}' y='2' width='20' height='5'><image source='set.png'/></tile>"
        );
        let set = format!("<tileset firstgid='9' {attributes}>{tile}</tileset>");
        let (scenery, left_out) = painted(&map(&(set + &layer("", 9))));
        let sprites = scenery.sprites.iter();
        (
            Vec::from_iter(
                sprites.map(|it| (it.image.width(), it.at, it.size.of(Some(&it.image)))),
            ),
            left_out,
        )
    };
    let fitted = "tilerendersize='grid' fillmode='preserve-aspect-fit'";
    assert_eq!(drawn("", 4).0, [(20, dvec2(1.0, 3.25), dvec2(2.0, 0.5))]);
    assert_eq!(drawn("tilerendersize='grid'", 4).0, [(20, dvec2(0.5, 3.5), dvec2(1.0, 1.0))]);
    assert_eq!(drawn(fitted, 4).0, [(20, dvec2(0.5, 3.5), dvec2(1.0, 0.25))]);
    let (sprites, left_out) = drawn("", 11);
    assert!(sprites.is_empty() && left_out.contains("outside their image"), "{left_out}");
}

#[test]
fn an_images_path_is_right_from_a_folder_that_is_not_there_yet() {
    let folder = folder(&[("map.tmx", map(&layer("", 3)).as_bytes()), ("set.png", &png(30, 10))]);
    for (to, path) in [("a/b", "../../set.png"), ("a/..", "set.png"), ("a/../b", "../set.png")] {
        let toml = tiled(&folder.path().join("map.tmx"), &folder.path().join(to)).unwrap().toml;
        assert!(toml.contains(&format!("image = \"{path}\"")), "{to}: {toml}");
    }
}

#[test]
fn an_opacity_may_have_a_decimal_comma() {
    let (scenery, _) = painted(&map(&layer("opacity='0,5'", 3)));
    assert_eq!(scenery.tiles[0].coloring.opacity, 0.5);
}
