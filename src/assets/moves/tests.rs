use glam::{DVec2, dvec2};

use super::*;
use crate::assets::{MOST_SHOWN, Source};

fn moves(text: &str) -> Result<Vec<Input>, String> {
    read_moves(&Source::new("walk.txt", text)).map_err(|error| error.to_string())
}

#[test]
fn ordinary_spellings_read_the_same() {
    for text in [
        "1 -0.5\n2 0\n",
        "\u{feff}# there\r\n\r\n  1.0\t-.5  # and\r\n+2. 0e3",
        "1 -5E-1\r2\u{a0}0\r",
    ] {
        assert_eq!(moves(text), Ok([dvec2(1.0, -0.5), dvec2(2.0, 0.0)].map(Input::step).into()));
    }
    assert_eq!(moves("# nothing\n"), Ok(Vec::new()));
}

#[test]
fn waits_buttons_and_aims_are_read_and_written() {
    let read = moves("wait 1000000\n press\tright-click # now\nrelease 1\naim -1 .5\nwait 0.0");
    let button = |name: &str, is_down| Input::Button { name: name.into(), is_down };
    let wanted = vec![
        Input::wait(1_000_000),
        button("right-click", true),
        button("1", false),
        Input::Aim(dvec2(-1.0, 0.5)),
        Input::wait(0),
    ];
    assert_eq!(moves(&write_moves(&wanted)), read);
    assert_eq!(read, Ok(wanted));
}

#[test]
fn a_faulty_line_is_named_with_its_cause() {
    for (line, column, words) in [
        ("1,5 2", 1, "decimal comma"),
        ("1 2,5", 3, "decimal comma"),
        ("1,2", 1, "only spaces separate"),
        ("1, 2", 1, "only spaces"),
        ("1 −2", 3, "minus sign"),
        ("  1", 3, "found 1"),
        ("1-2", 1, "not a number"),
        ("1 2.3.4", 3, "not a number"),
        ("1 -", 3, "not a number"),
        ("9999 999", 1, "limit of 10,000"),
        ("1 2 3", 1, "found 3"),
        ("nan 0", 1, "not a finite number"),
        ("0 1e999", 3, "not a finite number"),
        ("left", 1, "`dx dy`"),
        ("8000 6000.1", 1, "limit of 10,000"),
        ("1e200 1e200", 1, "limit of 10,000"),
        ("wiat 3", 1, "did you mean `wait`?"),
        ("Press fire", 1, "did you mean `press`?"),
        ("wait", 1, "`wait 60`"),
        ("wait 1.5", 6, "whole number"),
        ("wait 1.000", 6, "whole number"),
        ("wait -1", 6, "whole number"),
        ("wait 2 3", 6, "whole number"),
        ("wait 1000001", 6, "limit of 1,000,000"),
        ("wait 99999999999999999999", 6, "limit of 1,000,000"),
        ("release # fire", 1, "`release fire`"),
        ("press fire use", 7, "one name"),
        ("press \"fire\"", 7, "one name"),
        (&format!("press {}", "a".repeat(65)), 7, "limit of 64"),
        ("aim 1", 5, "found 1"),
        ("aim 1 inf", 7, "not a finite number"),
    ] {
        let error = moves(&format!("8000 6000\n{line}\n")).unwrap_err();
        assert!(
            error.contains(&format!("walk.txt:2:{column}\n")) && error.contains(words),
            "{error}"
        );
    }
}

#[test]
fn all_faults_come_at_once_up_to_the_cap() {
    assert_eq!(moves("a\n1 1\nb\n").unwrap_err().matches("error:").count(), 2);
    assert_eq!(moves(&"a\n".repeat(10_000)).unwrap_err().matches("error:").count(), MOST_SHOWN);
}

#[test]
fn a_late_fault_is_found_before_any_move_is_kept() {
    let source = Source::new("a", "0 0\n1e3 0\n".repeat(100_000) + "10001 0");
    let (error, mib) = crate::property::memory::peak(|| read_moves(&source).unwrap_err());
    assert!(error.to_string().contains("a:200001:1") && mib < 0.1, "{mib} MiB for {error}");
}

#[test]
fn points_have_the_coordinate_limit() {
    assert_eq!(read_points(&Source::new("", "1e6 -1e6")), Ok(vec![dvec2(1e6, -1e6)]));
    let error = read_points(&Source::new("", "0 -1000001")).unwrap_err();
    assert!(error.to_string().contains("coordinate limit"));
}

#[test]
fn written_moves_come_back_bit_for_bit() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut number = || (rng.f64() - 0.5) * 10_f64.powi(rng.i32(-300..4));
    let mut steps: Vec<_> = (0..1000).map(|_| dvec2(number(), number())).collect();
    steps.push(dvec2(-0.0, 5e-324));
    let inputs =
        Vec::from_iter(steps.into_iter().flat_map(|it: DVec2| [Input::step(it), Input::Aim(it)]));
    // Unlike `==`, this tells the zeros apart.
    assert_eq!(format!("{:?}", moves(&write_moves(&inputs)).unwrap()), format!("{inputs:?}"));
}
