//! `export`, with a stand-in for the runtime. The tests in `web/tests` play what it writes.

use super::*;

const RUNTIME: &str = concat!(
    "<title>unflat</title><meta content=\"unflat ",
    env!("CARGO_PKG_VERSION"),
    "\">\n<div id=\"runtime-end\"></div>\n"
);

#[test]
#[cfg(unix)]
fn an_installed_program_names_the_command_until_it_finds_the_runtime() {
    let scratch = Scratch::new();
    let program = scratch.path("bin/unflat");
    fs::create_dir(scratch.path("bin")).unwrap();
    // A copy that is still open for writing cannot be run, so another process makes it.
    let mut copy = std::process::Command::new("cp");
    assert!(copy.arg(env!("CARGO_BIN_EXE_unflat")).arg(&program).status().unwrap().success());
    let export = || {
        let mut command = std::process::Command::new(&program);
        command.args(["export", "torus", "-o", "a.html"]).current_dir(scratch.path(""));
        Outcome::of(command.env("XDG_DATA_HOME", scratch.path("data")), "")
    };
    scratch.write("web/index.html", "<title>Someone's own site</title>");
    export().fails(1, "run `scripts/web`");
    scratch.write(concat!("data/unflat/runtime-", env!("CARGO_PKG_VERSION"), ".html"), RUNTIME);
    export().succeeds();
    assert!(scratch.read("a.html").contains(">level=torus.toml&files="));
}

#[test]
fn it_lists_files_from_outside_and_a_refusal_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("runtime.html", RUNTIME);
    scratch.write("shared/a.rhai", "fn tick() {}");
    scratch.write("g/a.toml", "script = '../shared/a.rhai'\n[[room]]\nname = 'a'");
    scratch.write(
        "g/b.toml",
        "[[room]]\nname = 'a'\ngoal = [{ circle = { at = [2, 0], radius = 1 }, next = 'c.toml' }]",
    );
    scratch.write("g/c.toml", "[[room]]\nname = 1");
    for (line, status, words) in [
        ("g/a.toml -o out.txt", 2, ".html or .zip"),
        ("g/b.toml -o out.html", 1, "c.toml:2"),
        ("g/a.toml -o out.html --look nope", 1, "no look"),
        ("g/a.toml -o out.html --param nope=1", 1, "nope"),
        ("detours -o out.html --param a=1", 1, "for one level"),
        ("g/a.toml -o runtime.html", 1, "an input"),
    ] {
        run(&scratch, &format!("export {line} --runtime runtime.html")).fails(status, words);
    }
    run(&scratch, "export g/a.toml -o out.html --runtime g/a.toml").fails(1, "is not a page of");
    assert!(!scratch.path("out.html").exists());

    let told =
        run(&scratch, "export g/a.toml -o out.html --runtime runtime.html").succeeds().stderr;
    let lines = Vec::from_iter(told.lines());
    assert!(lines[0].contains("outside the level's folder") && lines[0].ends_with("a.rhai"));
    assert!(lines.len() == 2 && lines[1].ends_with("which holds 2 files"), "{told}");
}
