//! What `unflat bench` prints. No test judges a time.

use crate::support::{Scratch, project_file};

fn bench(flags: &[&str], input: &str) -> crate::support::Outcome {
    let level = project_file("tests/conformance/levels/torus.toml");
    let fixed = ["bench", level.to_str().unwrap(), "--json", "--size", "160x90", "--look", "flat"];
    Scratch::new().run_with_input(&[&fixed, flags].concat(), input)
}

#[test]
fn it_prints_one_object_of_medians() {
    let [report] = &bench(&[], "").succeeds().json_lines()[..] else { panic!("not one line") };
    assert!(!report["adapter"].as_str().unwrap().is_empty());
    assert_eq!(report["frames"], 120);
    let figure = |name: &str| report[name].as_f64().expect(name);
    // Each of these is a part of the next.
    assert!(
        0.0 < figure("sight_us")
            && figure("sight_us") / 1e3 < figure("cpu_ms")
            && figure("cpu_ms") < figure("frame_ms")
    );
    assert!(figure("fill_ms") > 0.0 && figure("draw_calls") >= 2.0);
}

#[test]
fn it_draws_a_frame_for_each_move_or_point() {
    // From the middle of a cell 11 by 7 copies show, and from its corner 10 by 6.
    let report =
        bench(&["--points", "-"], "0.5 0.5\n0.5 0.5\n0.001 0.001\n").succeeds().json_lines();
    assert_eq!([&report[0]["frames"], &report[0]["views"]], [3, 77]);
    let report = bench(&["--moves", "-"], "-0.369 -0.58\n").succeeds().json_lines();
    assert_eq!([&report[0]["frames"], &report[0]["views"]], [1, 60]);
}

#[test]
fn it_refuses_nothing_to_time_and_two_walks() {
    bench(&["--moves", "-"], "# none\n").fails(1, "nothing to time");
    bench(&["--moves", "-", "--points", "-"], "").fails(2, "--points");
}
