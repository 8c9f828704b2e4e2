//! Writing and checking a script by itself.

use super::*;

#[test]
fn a_script_is_checked_alone_or_in_its_folder() {
    let scratch = Scratch::new();
    scratch.write("all/a.rhai", "fn tick() {}");
    scratch.write("all/b.rhai", "fn tick() {\n    sya(\"hi\");\n}");
    assert_eq!(run(&scratch, "check --strict all/a.rhai").succeeds().stdout, "all/a.rhai: ok\n");
    run(&scratch, "check --strict all/b.rhai").fails(1, "b.rhai:2:5").fails(1, "`say`");
    run(&scratch, "check all").succeeds();
    run(&scratch, "check all/c.rhai").fails(1, "no such file");
    scratch.write("all/c.rhai", "\nfn tik() {}");
    scratch.write("all/level.toml", TWO_ROOMS);
    let verdicts = run(&scratch, "check all").fails(1, "c.rhai:2:4").stdout.replace('\\', "/");
    let wanted =
        "all/level.toml: ok\nall/a.rhai: ok\nall/b.rhai: has warnings\nall/c.rhai: has errors\n";
    assert_eq!(verdicts, wanted);
}

#[test]
fn a_new_script_is_a_starter_that_runs_or_a_copy_of_a_behaviour() {
    let scratch = Scratch::new();
    run(&scratch, "new script it.rhai").succeeds();
    scratch.write("a.toml", "[[room]]\nname = 'r'\nactor = [{ at = [2, 0], script = 'it.rhai' }]");
    run(&scratch, "check --strict it.rhai a.toml").succeeds();
    let moves = "wait 60\npress use\n0 0";
    let lines =
        scratch.run_with_input(&words("walk a.toml --moves -"), moves).succeeds().json_lines();
    assert!(
        lines[60]["counters"]["Caught"] == 1.0 && lines[60]["message"] == "Hello",
        "{}",
        lines[60]
    );

    run(&scratch, "new script it.rhai --from chase").fails(1, "--force");
    run(&scratch, "new script it.rhai --from chase --force").succeeds();
    assert_eq!(
        scratch.read("it.rhai"),
        fs::read_to_string(project_file("behaviours/chase.rhai")).unwrap()
    );
    run(&scratch, "new script b.rhai --from chaser").fails(2, "did you mean `chase`");
    run(&scratch, "new script chase").fails(2, ".rhai");
}
