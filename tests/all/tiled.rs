//! Imported maps against Tiled's own programs, which `scripts/test` installs.

use std::process::Command;

use fastrand::Rng;
use unflat::Image;

use crate::support::{Outcome, Scratch, keep_for_inspection};

const CELL: u32 = 8;
/// The first global id of each tileset, and how many tiles it has.
const SETS: [(u32, u32); 4] = [(1, 6), (11, 4), (21, 2), (31, 4)];
const TILESETS: &str = r#"
<tileset firstgid="1" name="spaced" tilewidth="8" tileheight="8" margin="1" spacing="2">
  <image source="art/spaced.png" trans="ff00ff" width="31" height="21"/>
  <tile id="5"><animation><frame tileid="2" duration="99"/><frame tileid="5" duration="99"/></animation></tile>
</tileset>
<tileset firstgid="11" name="large" tilewidth="12" tileheight="16">
  <tileoffset x="-3" y="2"/><image source="art/large.png" width="24" height="32"/>
</tileset>
<tileset firstgid="21" name="collection" tilewidth="8" tileheight="8" objectalignment="center">
  <tile id="0"><image source="art/one.png" width="8" height="8"/></tile>
  <tile id="1"><image source="art/other.png" width="4" height="6"/></tile>
</tileset>
<tileset firstgid="31" name="packed" tilewidth="8" tileheight="8">
  <image source="art/packed.png" width="16" height="16"/>
</tileset>"#;

fn run_tiled(scratch: &Scratch, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(scratch.path("")).env("QT_QPA_PLATFORM", "offscreen");
    for folder in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
        command.env(folder, scratch.path(""));
    }
    Outcome::of(&mut command, "").succeeds();
}

/// Every pixel has a colour of its own, so any slip of place shows.
fn write_images(scratch: &Scratch, random: &mut Rng) {
    let sizes = [
        ("spaced", 31, 21),
        ("large", 24, 32),
        ("one", 8, 8),
        ("other", 4, 6),
        ("packed", 16, 16),
        ("sky", 70, 23),
    ];
    for (name, width, height) in sizes {
        let pixel = |_| match random.u8(..8) {
            0 => [9, 9, 9, 0],
            1 => [255, 0, 255, 255],
            _ => [random.u8(..), random.u8(..), random.u8(..), 255],
        };
        let image = Image::from_rgba(width, height, (0..width * height).flat_map(pixel).collect());
        image.unwrap().save(scratch.write(&format!("art/{name}.png"), "")).unwrap();
    }
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// `flips` are the bits that may be set.
fn gid(random: &mut Rng, sets: &[(u32, u32)], flips: u32) -> u32 {
    let (first, count) = pick(random, sets);
    (first + random.u32(..count)) | random.u32(..) & flips << 29
}

fn layer(random: &mut Rng, is_infinite: bool, depth: u32) -> String {
    let common = format!(
        r#"offsetx="{}" offsety="{}" {}"#,
        pick(random, &[0, 0, 3]),
        pick(random, &[0, 0, 5]),
        pick(
            random,
            &["", "", "", r#"opacity="0.6""#, r##"tintcolor="#ff80c0""##, r#"visible="0""#]
        ),
    );
    match random.u32(..5) {
        0 if depth < 2 => {
            let inner = [(); 2].map(|()| layer(random, is_infinite, depth + 1)).concat();
            format!("<group {common}>{inner}</group>")
        }
        1 => {
            let object = |_| {
                let (gid, [x, y]) =
                    (gid(random, &SETS, 0b110), [(); 2].map(|()| random.u32(..100)));
                let rotation = pick(random, &[0, 0, 90, 180, -90]);
                format!(r#"<object gid="{gid}" x="{x}" y="{y}" rotation="{rotation}"/>"#)
            };
            let objects: String = (0..12).map(object).collect();
            let order = pick(random, &["index", "topdown"]);
            format!(r#"<objectgroup draworder="{order}" {common}>{objects}</objectgroup>"#)
        }
        2 => {
            let [x, y] = [(); 2].map(|()| u8::from(!is_infinite && random.bool()));
            format!(
                r#"<imagelayer repeatx="{x}" repeaty="{y}" {common}><image source="art/sky.png"/></imagelayer>"#
            )
        }
        _ => {
            let sets = pick(random, &[&SETS[..1], &SETS[2..], &SETS[..]]);
            let cell = |_| if random.bool() { gid(random, sets, 0b111) } else { 0 }.to_string();
            let mut data = Vec::from_iter((0..256).map(cell)).join(",");
            if is_infinite {
                data = format!(r#"<chunk x="0" y="0" width="16" height="16">{data}</chunk>"#);
            }
            format!(
                r#"<layer width="16" height="16" {common}><data encoding="csv">{data}</data></layer>"#
            )
        }
    }
}

fn map(random: &mut Rng) -> String {
    let order = pick(random, &["right-down", "right-up", "left-down", "left-up"]);
    let is_infinite = random.u32(..4) == 0;
    // An opaque ground makes the two programs' backgrounds alike, and gives an infinite map its size.
    let ground = format!("<data encoding='csv'>{}</data>", ["31"; 256].join(","));
    let ground = match is_infinite {
        true => ground
            .replace("'>", "'><chunk x='0' y='0' width='16' height='16'>")
            .replace("</", "</chunk></"),
        false => ground,
    };
    format!(
        r#"<map orientation="orthogonal" renderorder="{order}" width="16" height="16" tilewidth="{CELL}"
        tileheight="{CELL}" infinite="{}">{TILESETS}<layer width="16" height="16">{ground}</layer>{}</map>"#,
        u8::from(is_infinite),
        [(); 4].map(|()| layer(random, is_infinite, 0)).concat()
    )
}

/// Over the grey of a floor.
fn flattened(image: &Image) -> Image {
    let over = |&[red, green, blue, alpha]: &[u8; 4]| {
        let mix =
            |own: u8| (u32::from(own) * u32::from(alpha) + 128 * u32::from(!alpha) + 127) / 255;
        [mix(red) as u8, mix(green) as u8, mix(blue) as u8, 255]
    };
    let rgba = image.rgba().as_chunks().0.iter().flat_map(over).collect();
    Image::from_rgba(image.width(), image.height(), rgba).unwrap()
}

#[test]
fn an_imported_map_looks_as_tiled_draws_it_from_xml_and_from_json() {
    for seed in 0..std::env::var("UNFLAT_TRIALS").map_or(12, |text| text.parse().unwrap()) {
        let (scratch, random) = (Scratch::new(), &mut Rng::with_seed(seed));
        write_images(&scratch, random);
        scratch.write("map.tmx", map(random));
        run_tiled(&scratch, "tmxrasterizer", &["--no-smoothing", "map.tmx", "tiled.png"]);
        run_tiled(&scratch, "tiled", &["--export-map", "json", "map.tmx", "map.json"]);
        let wanted = Image::load(scratch.path("tiled.png")).unwrap().part(0, 0, 128, 128).unwrap();
        for map in ["map.tmx", "map.json"] {
            scratch.run(&["import", map, "-o", "new/folder/level.toml", "--force"]).succeeds();
            let flags = "new/folder/level.toml --look flat --samples 1 --hide-player --size 128x128 --view 16 --at 8,8";
            let actual = scratch.render(&Vec::from_iter(flags.split(' ')));
            // Each layer that is see-through or tinted may round the other way.
            let comparison = actual.compare(&flattened(&wanted), 3);
            if !comparison.matches() {
                keep_for_inspection("tiled-wanted", &wanted);
                keep_for_inspection("tiled-difference", comparison.difference_image());
                let kept = keep_for_inspection("tiled-actual", &actual);
                panic!(
                    "seed {seed}, {map}: {comparison}\n{}\n{}",
                    kept.display(),
                    scratch.read("map.tmx")
                );
            }
        }
    }
}
