use unflat::Image;

use super::*;

/// `a.png` is grey. `b.png` has one pixel that is off by 3 and one that is off by 10.
fn pictures() -> Scratch {
    let scratch = Scratch::new();
    let save = |name, width, reds: [u8; 4]| {
        let rgba = reds.into_iter().flat_map(|red| [red, 100, 100, 255]).collect();
        Image::from_rgba(width, 4 / width, rgba).unwrap().save(scratch.path(name)).unwrap();
    };
    save("a.png", 4, [100; 4]);
    save("b.png", 4, [100, 103, 90, 100]);
    save("square.png", 2, [100; 4]);
    scratch
}

#[test]
fn the_status_says_whether_the_pictures_match() {
    let scratch = pictures();
    for (arguments, status, words) in [
        ("a.png a.png", 0, "match: 0 of 4 pixels"),
        ("a.png b.png", 1, "no match: 2 of 4 pixels"),
        ("a.png b.png --tolerance 9", 1, "no match: 1 of 4 pixels"),
        ("a.png b.png --tolerance 10", 0, "match: 0 of 4 pixels"),
        ("a.png b.png --max-pixels 1", 1, "no match: 2 of 4 pixels"),
        ("a.png b.png --max-pixels 1 --tolerance 3", 0, "match: 1 of 4 pixels"),
        ("a.png square.png --max-pixels 99 --tolerance 255", 1, "no match: the sizes differ"),
    ] {
        let outcome = run(&scratch, &format!("compare {arguments}"));
        assert_eq!(outcome.status, Some(status), "{arguments}");
        assert!(outcome.stdout.starts_with(words), "{arguments}: {}", outcome.stdout);
    }
}

#[test]
fn the_difference_marks_the_pixels_and_never_replaces_an_input() {
    let scratch = pictures();
    run(&scratch, "compare a.png b.png --tolerance 3 -o d.png").fails(1, "");
    let difference = Image::load(scratch.path("d.png")).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| difference.pixel(x, 0)[1] == 0), [false, false, true, false]);

    let before = fs::read(scratch.path("b.png")).unwrap();
    run(&scratch, "compare a.png b.png -o ./b.png").fails(1, "would replace");
    assert_eq!(fs::read(scratch.path("b.png")).unwrap(), before);
}

#[test]
fn a_file_that_is_not_a_whole_png_is_named() {
    let scratch = pictures();
    scratch.write("text.png", "no picture");
    scratch.write("cut.png", &fs::read(scratch.path("a.png")).unwrap()[..40]);
    for name in ["text.png", "cut.png", "missing.png"] {
        assert_eq!(run(&scratch, &format!("compare a.png {name}")).fails(1, name).stdout, "");
    }
}

#[test]
fn a_clear_pixel_has_no_colour() {
    let scratch = Scratch::new();
    for (name, pixel) in [("a", [255, 0, 0, 0]), ("b", [0, 0, 9, 0]), ("faint", [0, 0, 9, 1])] {
        let image = Image::from_rgba(1, 1, pixel.into()).unwrap();
        image.save(scratch.path(&format!("{name}.png"))).unwrap();
    }
    run(&scratch, "compare a.png b.png").succeeds();
    run(&scratch, "compare a.png faint.png").fails(1, "");
    run(&scratch, "compare a.png faint.png --tolerance 1").succeeds();
}

#[test]
fn edges_forgives_a_shift_of_one_pixel_and_nothing_that_is_new_or_missing() {
    let scratch = Scratch::new();
    let save = |name: &str, pixel: &dyn Fn(u32, u32) -> [u8; 4]| {
        let rgba = (0..36).flat_map(|i| pixel(i % 6, i / 6)).collect();
        Image::from_rgba(6, 6, rgba).unwrap().save(scratch.path(name)).unwrap();
    };
    let corner = |side, inside| move |x, y| if x < side && y < side { inside } else { BLUE };
    save("corner", &corner(2, RED));
    save("shifted", &corner(3, RED));
    save("far", &corner(4, RED));
    save("darker", &corner(2, [250, 0, 0, 255]));
    save("dot", &|x, y| if (x, y) == (5, 5) { RED } else { corner(2, RED)(x, y) });
    save("hole", &corner(2, [255, 0, 0, 0]));
    save("wider-hole", &corner(3, [0, 255, 0, 0]));
    for (first, second, flags, differing) in [
        ("corner", "shifted", "", 5),
        ("corner", "shifted", "--edges", 0),
        ("corner", "far", "--edges", 12),
        ("corner", "darker", "--edges --tolerance 4", 4),
        ("corner", "darker", "--edges --tolerance 5", 0),
        ("corner", "dot", "--edges", 1),
        ("corner", "hole", "--edges", 4),
        ("hole", "wider-hole", "--edges", 0),
    ] {
        for line in [format!("{first} {second} {flags}"), format!("{second} {first} {flags}")] {
            let outcome = run(&scratch, &format!("compare {line}"));
            assert_eq!(outcome.status, Some((differing > 0).into()), "{line}");
            assert!(outcome.stdout.contains(&format!(" {differing} of 36")), "{line}: {outcome:?}");
        }
    }
}
