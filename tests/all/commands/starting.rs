//! `list`, `new`, `import`, `schema`, `completions` and `licenses`: what a newcomer starts with.

use serde_json::Value;

use super::*;

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="10" tileheight="10">
  <objectgroup name="things">
    <object id="1" type="start" x="20" y="40"><point/></object>
    <object id="2" x="50" y="0" width="10" height="80"/>
  </objectgroup>
  <imagelayer name="sky"><image source="sky.png" width="8" height="8"/></imagelayer>
</map>"#;

#[test]
fn list_gives_each_built_in_name_first_and_a_line_about_it() {
    let scratch = Scratch::new();
    let listed = run(&scratch, "list").succeeds().stdout;
    let lines: Vec<_> = listed.lines().map(words).collect();
    assert!(lines.iter().all(|line| line.len() > 3), "{listed}");
    let names: Vec<_> = lines.iter().map(|line| line[0]).collect();
    for entry in fs::read_dir(project_file("levels")).unwrap() {
        let file = entry.unwrap().file_name().display().to_string();
        assert!(file.strip_suffix(".toml").is_none_or(|name| names.contains(&name)), "{file}");
    }
    run(&scratch, &format!("check {}", names.join(" "))).succeeds();
}

#[test]
fn a_new_level_and_a_new_look_are_clean_and_draw() {
    let scratch = Scratch::new();
    run(&scratch, "new level deep/my.toml").succeeds();
    run(&scratch, "new look deep/mine").succeeds();
    assert_eq!(run(&scratch, "check --strict deep/my.toml deep/mine").succeeds().stderr, "");
    let [plain, own] = ["default", "deep/mine"]
        .map(|look| scratch.render(&["deep/my.toml", "--size", "64x36", "--look", look]));
    assert!(!plain.compare(&own, 8).matches());
}

#[test]
fn nothing_is_replaced_unless_forced() {
    let scratch = Scratch::new();
    scratch.write("map.tmx", MAP);
    for (line, file) in [
        ("new level a.toml", "a.toml"),
        ("new look mine", "mine/surface.wgsl"),
        ("import map.tmx -o b.toml", "b.toml"),
    ] {
        scratch.write(file, "my work");
        let folder = if file.contains('/') { "mine" } else { "" };
        let before = names(&scratch, folder);
        run(&scratch, line).fails(1, "--force");
        assert_eq!((scratch.read(file), names(&scratch, folder)), ("my work".into(), before));
        run(&scratch, &format!("{line} --force")).succeeds();
        run(&scratch, &format!("check {file}")).succeeds();
    }
}

#[test]
fn an_imported_map_walks_as_it_was_drawn_and_what_is_left_out_is_named() {
    let scratch = Scratch::new();
    scratch.write("map.tmx", MAP);
    let told = run(&scratch, "import map.tmx -o level.toml").succeeds().stderr;
    assert!(told.contains("left out: ") && told.contains("sky"), "{told}");
    assert_eq!(run(&scratch, "import map.tmx").succeeds().stdout, scratch.read("level.toml"));
    let walk = scratch.run_with_input(&words("walk level.toml --moves -"), "9 0").succeeds();
    let at = &walk.json_lines()[0]["at"];
    assert!((at[0].as_f64().unwrap() - 4.75).abs() < 1e-3 && at[1] == 4.0, "{at}");
}

#[test]
fn a_broken_map_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("cut.tmx", &MAP[..150]);
    for name in ["cut.tmx", "missing.tmx"] {
        run(&scratch, &format!("import {name} -o level.toml")).fails(1, name);
    }
    assert_eq!(names(&scratch, ""), ["cut.tmx"]);
}

#[test]
fn the_schema_is_json_that_names_the_keys_and_refuses_others() {
    let schema = run(&Scratch::new(), "schema").succeeds().stdout;
    let schema: Value = serde_json::from_str(&schema).unwrap();
    assert!(schema["$schema"].as_str().unwrap().contains("json-schema.org"));
    assert!(
        ["view", "player", "room", "link"].iter().all(|key| schema["properties"][key].is_object())
    );
    assert_eq!(schema["additionalProperties"], false);
}

#[test]
fn completions_know_the_commands_and_flags_in_every_shell() {
    let scratch = Scratch::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&scratch, &format!("completions {shell}")).succeeds().stdout;
        assert!(script.contains("record") && script.contains("hide-player"), "{shell}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_a_flag() {
    let script = run(&Scratch::new(), "completions bash").stdout
        + "\nCOMP_WORDS=(unflat render --hi); COMP_CWORD=2\n\
           _unflat unflat --hi render; echo $COMPREPLY";
    let outcome = Outcome::of(&mut std::process::Command::new("bash"), &script).succeeds();
    assert_eq!(outcome.stdout, "--hide-player\n");
}

#[test]
fn licenses_prints_every_notice_from_the_program_itself() {
    let printed = run(&Scratch::new(), "licenses").succeeds().stdout;
    for entry in fs::read_dir(project_file("licenses")).unwrap() {
        let notice = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(notice.lines().all(|line| printed.contains(line)), "{notice}");
    }
    assert!(printed.contains("UBUNTU FONT LICENCE") && printed.contains("Source Foundry"));
}
