use unflat::Image;

use super::*;

/// At ten pixels to the view unit.
fn render(scratch: &Scratch, flags: &str) -> Image {
    scratch.render(&words(&format!("two.toml --size 100x60 {flags}")))
}

/// The first column that is blue, in the top row.
fn border(image: &Image) -> Option<u32> {
    (0..image.width()).find(|&x| image.pixel(x, 0) == BLUE)
}

#[test]
fn with_no_flags_it_writes_720p_in_silence() {
    let scratch = two_rooms();
    for back_end in if cfg!(target_os = "linux") { &["vulkan", "gl"][..] } else { &[] } {
        let mut command = scratch.command(&words("render two.toml -o a.png"));
        command.env_remove("XDG_RUNTIME_DIR").env("WGPU_BACKEND", back_end);
        let outcome = Outcome::of(&mut command, "").succeeds();
        assert_eq!(outcome.stdout + &outcome.stderr, "", "{back_end}");
    }
    let image = scratch.render(&["two.toml"]);
    assert_eq!((image.width(), image.height(), border(&image)), (1280, 720, Some(880)));
}

#[test]
fn each_flag_changes_its_own_part_of_the_picture() {
    let scratch = two_rooms();
    scratch.write("moves", "# to the blue room\n1 0\n\n2 0\n");
    for (flags, first_blue) in [
        ("", Some(70)),
        ("--view 12", Some(60)),
        ("--at -1,-7", Some(80)),
        ("--frame -1,0,0,1", Some(0)),
        ("--frame 1,0.5,0,1 --samples 1", Some(85)),
        ("--room blue --at 1,0", Some(40)),
        ("--moves moves", Some(40)),
        ("--at -9,0", None),
    ] {
        let image = render(&scratch, flags);
        assert_eq!((border(&image), image.pixel(50, 30)), (first_blue, WHITE), "{flags}");
    }
    assert_eq!(render(&scratch, "--hide-player").pixel(50, 30), RED);
}

#[test]
fn four_samples_blend_an_edge_and_one_does_not() {
    let scratch = two_rooms();
    for (flags, blends) in [("", true), ("--samples 4", true), ("--samples 1", false)] {
        let image = render(&scratch, flags);
        let is_blend = |pixel: &[u8; 4]| ![RED, BLUE, WHITE].contains(pixel);
        assert_eq!(image.rgba().as_chunks().0.iter().any(is_blend), blends, "{flags}");
    }
}

#[test]
fn a_failure_leaves_the_old_picture() {
    let scratch = two_rooms();
    scratch.write("a.png", "the old one");
    scratch.write("moves", "1 0\n1,5 2\n");
    for (flags, words) in [
        ("--moves moves", "moves:2:1"),
        ("--moves missing", "missing"),
        ("--look flta", "`flat`"),
        ("--param glow=1", "glow"),
        ("--size 16385x1", "16384"),
    ] {
        run(&scratch, &format!("render two.toml -o a.png {flags}")).fails(1, words);
    }
    assert_eq!(scratch.read("a.png"), "the old one");
    run(&scratch, "render two.toml -o a.png/b.png --size 8x8").fails(1, "b.png");
}
