use unflat::Image;

use super::*;

fn record(scratch: &Scratch, flags: &str, moves: &str) -> Outcome {
    let line = format!("record two.toml --size 100x60 --samples 1 --moves - {flags}");
    scratch.run_with_input(&words(&line), moves)
}

/// Each frame's delay in hundredths of a second, and its picture.
fn read_gif(scratch: &Scratch, name: &str) -> Vec<(u16, Image)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(fs::File::open(scratch.path(name)).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames = decoder.into_iter().map(Result::unwrap);
    frames
        .map(|gif::Frame { delay, width, height, buffer, .. }| {
            (delay, Image::from_rgba(width.into(), height.into(), buffer.into()).unwrap())
        })
        .collect()
}

#[test]
fn each_frame_is_what_render_gives_after_that_move() {
    let (scratch, moves) = (two_rooms(), ["1 0\n", "0.5 1\n", "1.5 0\n"]);
    let outcome = record(&scratch, "-o film/frames", &moves.concat()).succeeds();
    assert_eq!((&*outcome.stdout, &*outcome.stderr), ("", "wrote 3 frames to film/frames\n"));
    assert_eq!(names(&scratch, "film/frames"), ["000001.png", "000002.png", "000003.png"]);
    record(&scratch, "-o a.GIF --fps 30", &moves.concat()).succeeds();
    let frames = read_gif(&scratch, "a.GIF");
    assert_eq!(frames.iter().map(|frame| frame.0).collect::<Vec<_>>(), [3, 4, 3]);

    for (number, (_, of_gif)) in (1..).zip(frames) {
        scratch.write("moves", moves[..number].concat());
        let wanted = scratch.render(&words("two.toml --size 100x60 --samples 1 --moves moves"));
        let of_folder = Image::load(scratch.path(&format!("film/frames/{number:06}.png"))).unwrap();
        assert!(of_folder.compare(&wanted, 0).matches() && of_gif.compare(&wanted, 0).matches());
    }
}

#[test]
fn a_speed_deals_the_moves_out_evenly() {
    let scratch = two_rooms();
    record(&scratch, "-o a.gif --speed 5 --fps 10", "1.2 0\n0 0\n0.1 0\n0.2 0\n0.7 0").succeeds();
    let border = |(_, image): &(u16, Image)| (0..100).find(|&x| image.pixel(x, 0) == BLUE).unwrap();
    let borders: Vec<_> = read_gif(&scratch, "a.gif").iter().map(border).collect();
    assert_eq!(borders, [65, 60, 55, 50, 48]);
}

#[test]
fn the_clock_runs_from_time_at_the_frame_rate() {
    let scratch = two_rooms();
    let look = "fn surface(s: Surface) -> vec4f { return vec4f(frame.time / 255.0, 0, 0, 1); }";
    scratch.write("clock/surface.wgsl", look);
    record(&scratch, "-o a.gif --look clock --time 100 --fps 0.1", "0 0\n0 0\n0 0").succeeds();
    let reds: Vec<_> = read_gif(&scratch, "a.gif").iter().map(|f| f.1.pixel(0, 0)[0]).collect();
    assert_eq!(reds, [100, 110, 120]);
}

#[test]
fn frames_left_from_a_longer_run_are_kept_and_pointed_out() {
    let scratch = two_rooms();
    record(&scratch, "-o film", "1 0\n1 0").succeeds();
    assert!(record(&scratch, "-o film", "").succeeds().stderr.contains("000002.png on are from"));
    assert_eq!(names(&scratch, "film").len(), 2);
}

#[test]
fn a_failure_leaves_the_old_film_and_no_litter() {
    let scratch = two_rooms();
    scratch.write("a.gif", "the old one");
    record(&scratch, "-o a.gif", "1 0\nleft").fails(1, "<stdin>:2:1");
    record(&scratch, "-o a.gif --fps 60", "1 0").fails(1, "limited to 50");
    record(&scratch, "-o a.gif --speed 0.000001", "1 0").fails(1, "over the limit");
    record(&scratch, "-o two.toml", "1 0").fails(1, "cannot write two.toml");
    assert_eq!(names(&scratch, ""), ["a.gif", "two.toml"]);
    assert_eq!([scratch.read("a.gif"), scratch.read("two.toml")], ["the old one", TWO_ROOMS]);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_length() {
    const FRAME_KIB: u64 = 320 * 240 * 4 / 1024;
    let scratch = two_rooms();
    let peak_kib = |output: &str, frames: usize| {
        scratch.write("moves", "0.001 0\n".repeat(frames));
        let line = format!("record two.toml --size 320x240 --samples 1 --moves moves -o {output}");
        let mut child = scratch.command(&words(&line)).stderr(Stdio::null()).spawn().unwrap();
        let mut peak = 0;
        while child.try_wait().unwrap().is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let line = status.lines().find(|line| line.starts_with("VmHWM:"));
            peak = line.map_or(peak, |line| words(line)[1].parse::<u64>().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success());
        peak
    };
    // The driver takes more while it compiles shaders, which it then keeps on disk.
    peak_kib("a.gif", 1);
    for output in ["a.gif", "folder"] {
        let [short, long] = [40, 440].map(|frames| peak_kib(output, frames));
        // Keeping the frames, even at a byte a pixel, would take 100 frames' worth.
        assert!(long < short + 40 * FRAME_KIB, "{output}: {short} KiB, then {long} KiB");
    }
}

#[test]
fn a_gif_keeps_small_bright_things_and_no_colour_flickers() {
    let scratch = Scratch::new();
    let level = r##"[[room]]
        name = "r"
        floor = "#b09070"
        wall = [{ points = [[-8, -4], [8, -4], [8, 4], [-8, 4]], closed = true }]
        light = [{ at = [3, 1], color = "orange" }, { at = [-4, -1], color = "#4080ff" }]
        pickup = [{ at = [2, 2], color = "#00ff40" }, { at = [-2, 2], color = "#ff00ff" }]"##;
    scratch.write("lit.toml", level);
    scratch.write("moves", "0.7 0\n".repeat(4));
    for output in ["a.gif", "film"] {
        run(&scratch, &format!("record lit.toml --size 640x360 --moves moves -o {output}"))
            .succeeds();
    }
    let mut shown_as = std::collections::HashMap::new();
    for (number, (_, frame)) in (1..).zip(read_gif(&scratch, "a.gif")) {
        let exact = Image::load(scratch.path(&format!("film/{number:06}.png"))).unwrap();
        let (all, most) = (frame.compare(&exact, 20), frame.compare(&exact, 6));
        assert!(all.matches() && most.differing_pixels() < 640 * 360 / 20, "{all}\n{most}");
        for (own, shown) in exact.rgba().chunks(4).zip(frame.rgba().chunks(4)) {
            assert_eq!(shown_as.entry(own.to_vec()).or_insert(shown.to_vec()), shown);
        }
    }
    assert!(shown_as.len() > 2000, "there are far more colours than a GIF has");
}
