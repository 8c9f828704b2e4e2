//! The colours and textures of imported meshes.

use unflat::Image;

use super::{CUBE, Made};
use crate::support::Scratch;

/// From the top left, in rows.
const QUARTERS: [[u8; 4]; 4] =
    [[200, 0, 0, 255], [0, 200, 0, 255], [0, 0, 200, 255], [200, 200, 0, 255]];
/// No one affine map takes this trapezium to the square of the texture.
const TRAPEZIUM: &str = "mtllib Art\\my skin.mtl\nusemtl Material #1
v 0 0 5\nv 4 0 5\nv 2 2 5\nv 0 2 5\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

fn with_texture() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("mesh.obj", TRAPEZIUM);
    scratch.write(
        "art/my skin.mtl",
        "newmtl Material #1\nKa 1\nmap_Kd -bm 1 -s 1 1 1 C:\\work\\a b.png\n",
    );
    let image = Image::from_rgba(2, 2, QUARTERS.concat()).unwrap();
    image.save(scratch.path("art/a b.png")).unwrap();
    scratch
}

#[test]
fn a_texture_lies_as_the_mesh_says() {
    for flags in [&[][..], &["--texture", "art/a b.png"]] {
        let made = Made::by(with_texture(), &[&["import", "mesh.obj"], flags].concat());
        assert_eq!(made.rooms(), ["f1"]);
        // The second point would be red if the floor's own map reached it.
        for (at, quarter) in [("0.5,1.5", 0), ("1.25,1.8", 1), ("0.5,0.6", 2), ("3,0.4", 3)] {
            let flags = ["--at", at, "--view", "0.01", "--size", "8x8", "--hide-player"];
            let seen = made.scratch.render(&[&["out/level.toml"], &flags[..]].concat()).pixel(4, 4);
            assert_eq!(
                seen.map(|part| part > 100),
                QUARTERS[quarter].map(|part| part > 100),
                "{at}"
            );
        }
    }
}

#[test]
fn no_file_that_a_mesh_names_is_written_over() {
    let scratch = with_texture();
    for input in ["mesh.obj", "art/my skin.mtl", "art/a b.png"] {
        scratch.run(&["import", "mesh.obj", "-o", input, "--force"]).fails(1, "an input");
    }
}

#[test]
fn a_texture_that_is_asked_for_must_be_there_and_have_a_place() {
    let scratch = with_texture();
    scratch.write("cube.obj", CUBE);
    scratch.run(&["import", "mesh.obj", "--texture", "none.png"]).fails(1, "no such file");
    scratch.run(&["import", "cube.obj", "--texture", "art/a b.png"]).fails(1, "texture vertices");
}

#[test]
fn a_texture_past_the_limit_gives_each_face_one_colour() {
    let scratch = with_texture();
    let wide = Image::from_rgba(2049, 1, [1, 2, 3, 255].repeat(2049)).unwrap();
    wide.save(scratch.path("art/a b.png")).unwrap();
    let made = Made::by(scratch, &["import", "mesh.obj"]);
    assert!(made.notes.contains("2048 pixels") && made.text.contains("floor = \"#010203\""));
}

#[test]
fn faces_take_the_colours_of_their_materials_or_vertices() {
    let scratch = Scratch::new();
    let text = CUBE.replace("f 1 2", "mtllib a.mtl\nmtllib gone.mtl\nusemtl red\nf 1 2");
    scratch.write("mesh.obj", text.replace("f 2 4", "usemtl\tgrey\nf 2 4"));
    scratch.write(
        "a.mtl",
        "\u{feff}newmtl grey\r\nKd 0.2\r\nnewmtl red\r\n\tKd 1 0 0\r\nmap_Kd gone.png",
    );
    let made = Made::by(scratch, &["import", "mesh.obj"]);
    assert!(made.text.contains("\"f1\"\nfloor = \"#ff0000\""), "{}", made.text);
    assert!(made.text.contains("\"f6\"\nfloor = \"#333333\""), "{}", made.text);
    assert!(made.notes.contains("cannot be found: `gone.mtl`, `gone.png`"), "{}", made.notes);

    let made = Made::from_obj("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0.6\nf 1 2 3\n");
    assert!(made.text.contains("floor = \"#ff0033\""), "{}", made.text);
}

#[test]
fn a_material_that_is_faulty_or_missing_is_listed_and_spoils_no_other() {
    let scratch = Scratch::new();
    let text = CUBE.replace("f 1 2", "mtllib a.mtl\nusemtl red\nf 1 2");
    scratch.write(
        "mesh.obj",
        text.replace("f 2 4", "usemtl odd\nf 2 4").replace("f 4 3", "usemtl lost\nf 4 3"),
    );
    scratch.write("a.mtl", "newmtl odd\nKd spectral x.rfl 1\nnewmtl red\nKd 1 0 0\n");
    let made = Made::by(scratch, &["import", "mesh.obj"]);
    assert!(made.text.contains("\"f1\"\nfloor = \"#ff0000\""), "{}", made.text);
    for note in ["1 material that no MTL file has: `lost`", "blue: `Kd spectral x.rfl 1`"] {
        assert!(made.notes.contains(note), "{}", made.notes);
    }
}

#[test]
fn tabs_part_a_textures_options_as_spaces_do() {
    let [plain, spaces, tabs] = ["", "-s 2 2 1 ", "-s\t2\t2 1\t"].map(|options| {
        let scratch = with_texture();
        scratch.write("art/my skin.mtl", format!("newmtl Material #1\nmap_Kd {options}a b.png\n"));
        Made::by(scratch, &["import", "mesh.obj"]).text
    });
    assert_ne!(spaces, plain);
    assert_eq!(tabs, spaces);
}

#[test]
fn a_name_stays_text() {
    let made = Made::from("a = 1 # '.obj", format!("mtllib \"x\u{1b}[2J\u{202e}\n{CUBE}"), &[]);
    assert!(made.text.contains("title = \"a = 1 # '\""));
    assert!(!(made.text + &made.notes).contains(['\u{1b}', '\u{202e}']));
}
