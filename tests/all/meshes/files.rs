//! One mesh, saved in many ways.

use unflat::glam::Vec3;

use super::{CUBE, Made};
use crate::support::Scratch;

#[test]
fn an_obj_imports_the_same_however_it_is_saved() {
    let utf16 = format!("\u{feff}{CUBE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# \xa9 C:\\models\\\n", CUBE.as_bytes()].concat();
    let respelt = [
        format!("\u{feff}{}", CUBE.replace('\n', "\r\n")),
        CUBE.replace('\n', "\r"),
        CUBE.replace(' ', "\t ").replace('\n', " # a note\n\n  "),
        CUBE.replace("f 1 2 6 5", "f -8 -7 -3 -4"),
        CUBE.replace("f 1 2 6 5", "vt 0\nvn nan 0 0\nf 1/1/1 2//1 6/1 5"),
        CUBE.replace("f 1 2 6 5", "f 1 2\\\r\n6 \\\n 5").replace("v 1 1 1", "v \\\n1 1 1"),
        CUBE.replace("v 1 1 1", "v +1. 1e0 1.000 0.5").replace("v 0 0 0", "v -0 0 -0.0"),
        CUBE.replace("v 1 0 0", "v 1 0 0 0.5 0.5 0.5"),
    ];
    let plain = Made::from_obj(CUBE).text;
    for bytes in respelt.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        let made = Made::from("mesh.OBJ", &bytes, &[]);
        assert_eq!(made.text, plain, "{}", String::from_utf8_lossy(&bytes));
    }
}

fn tetrahedron() -> [[Vec3; 3]; 4] {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y * 2.0, Vec3::Z * 0.5];
    [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]].map(|face| face.map(|at| corners[at]))
}

fn binary_stl(header: &str) -> Vec<u8> {
    let mut bytes = [format!("{header:80}").as_bytes(), &4_u32.to_le_bytes()].concat();
    for face in tetrahedron() {
        let numbers = [Vec3::ZERO].into_iter().chain(face).flat_map(|point| point.to_array());
        bytes.extend(numbers.flat_map(f32::to_le_bytes).chain([0, 0]));
    }
    bytes
}

fn text_stl(offset: f64) -> String {
    let facets = tetrahedron().map(|face| {
        let points = face.map(|point| point.as_dvec3() + offset);
        let lines = points.map(|it| format!("   vertex {} {} {}\n", it.x, it.y, it.z)).concat();
        format!(" facet normal 0 0 0\n  outer loop\n{lines}  endloop\n endfacet\n")
    });
    format!("solid one\n{}endsolid one\n", facets.concat())
}

#[test]
fn an_stl_is_welded_and_imports_the_same_however_it_is_saved() {
    let plain = Made::from("mesh.stl", binary_stl("made by a test"), &[]);
    assert_eq!((plain.topology(), plain.rooms().len()), ((true, true, 2), 4));
    let text = text_stl(0.0);
    let texts = [
        text_stl(1e9),
        format!("\u{feff}{}", text.to_uppercase().replace('\n', "\r\n")),
        text.replace("solid one", "solid").replacen("endfacet\n", "endfacet\nendsolid\nsolid\n", 1),
        text.replace("normal 0 0 0", "normal nan nan nan"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([binary_stl("solid one\n")]) {
        let made = Made::from("mesh.stl", &bytes, &[]);
        assert_eq!(made.text, plain.text, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_damaged_stl_is_refused() {
    let (scratch, binary, text) = (Scratch::new(), binary_stl("solid"), text_stl(0.0));
    let cases = [
        (binary[..200].to_vec(), "cut short"),
        ([&binary[..], &binary[84..]].concat(), "longer than the 4 triangles"),
        (text.replace("endsolid one\n", "").into(), "cut short"),
        (text.replacen("   vertex 0 2 0\n", "", 1).into(), "a.stl:6:3"),
        (text.replacen("0.5", "0,5", 1).into(), "decimal point"),
        (Vec::new(), "no faces"),
    ];
    for (bytes, words) in cases {
        scratch.write("a.stl", bytes);
        scratch.run(&["import", "a.stl"]).fails(1, words);
    }
}

#[test]
fn a_damaged_obj_is_imported_or_refused_and_never_a_panic() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let words =
        ["0", "1", "-1", "8", "0.5", "1e-7", "1e-11", "1e5", "1e308", "f", "v", "\\\n", "/", "é"];
    for _ in 0..60 {
        let mut parts = Vec::from_iter(CUBE.split(' '));
        for _ in 0..3 {
            let at = random.usize(1..parts.len());
            if !parts[at].contains('\n') {
                parts[at] = random.choice(words).unwrap();
            }
        }
        scratch.write("a.obj", parts.join(" "));
        let outcome = scratch.run(&["import", "a.obj"]);
        assert!(matches!(outcome.status, Some(0 | 1)), "{}\n{}", parts.join(" "), outcome.stderr);
    }
}
