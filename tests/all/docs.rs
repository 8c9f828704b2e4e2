//! The levels and commands that the docs show work, and their links lead somewhere.

use std::{env, fs, path::Path, path::PathBuf, process::Command};

use crate::support::{Outcome, Scratch, project_file};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    pages.chain([project_file("README.md")]).map(read).collect()
}

struct Block<'a> {
    language: &'a str,
    /// From a line `<!-- file: NAME -->` before it.
    file: Option<&'a str>,
    text: String,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut lines, mut blocks, mut file) = (page.lines(), Vec::new(), None);
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("<!-- file: ") {
            file = name.strip_suffix(" -->");
        } else if let Some(language) = line.strip_prefix("```") {
            let inside = lines.by_ref().take_while(|line| *line != "```");
            let text = inside.flat_map(|line| [line, "\n"]).collect();
            blocks.push(Block { language, file: file.take(), text });
        }
    }
    blocks
}

/// Each page starts in an empty folder, and is followed from the top as a reader would.
#[cfg(unix)]
#[test]
fn the_levels_and_commands_of_every_page_work() {
    let program = Path::new(env!("CARGO_BIN_EXE_unflat")).parent().unwrap();
    let search_path = format!("{}:{}", program.display(), env::var("PATH").unwrap());
    let (mut levels, mut scripts) = (0, 0);
    for (path, page) in pages() {
        let scratch = Scratch::new();
        let expect_success = |outcome: Outcome, text: &str| {
            assert_eq!(outcome.status, Some(0), "{}:\n{text}\n{}", path.display(), outcome.stderr);
        };
        for Block { language, file, text } in blocks(&page) {
            let is_level = language == "toml" && text.starts_with("format = 1");
            if language == "rhai" {
                let name = file.expect("a script in the docs needs a file's name");
                assert!(page.matches(name).count() > 1, "nothing in its page uses {name}");
            }
            if let Some(name) = file.or(is_level.then_some("shown.toml")) {
                scratch.write(name, &text);
                if is_level {
                    expect_success(scratch.run(&["check", name]), &text);
                    levels += 1;
                }
            } else if language == "sh" {
                let mut shell = Command::new("sh");
                shell.args(["-euc", &text]).current_dir(scratch.path(""));
                shell.env("PATH", &search_path).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
                expect_success(Outcome::of(&mut shell, ""), &text);
                scripts += 1;
            }
        }
    }
    assert!(levels >= 4 && scripts >= 3, "found only {levels} levels and {scripts} scripts");
}

fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars();
    let kept = kept.filter(|&c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = regex_lite::Regex::new(r#"\]\(([^)\s]+)\)|src="([^"]+)""#).unwrap();
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let targets = link.captures_iter(&page).map(|found| found.extract::<1>().1[0]);
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&file).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !(file.exists() && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {target}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(project_file("README.md")).unwrap();
    for (path, _) in pages().into_iter().filter(|(path, _)| !path.ends_with("README.md")) {
        let link = format!("(docs/{})", path.file_name().unwrap().display());
        assert!(readme.contains(&link), "the README has no link {link}");
    }
}

#[test]
fn the_page_on_shaders_names_the_whole_interface() {
    let read = |name| fs::read_to_string(project_file(&format!("shaders/engine/{name}.wgsl")));
    let prelude = ["prelude", "picture", "interface2"].map(|name| read(name).unwrap()).concat();
    let page = fs::read_to_string(project_file("docs/shaders.md")).unwrap();
    let name = regex_lite::Regex::new(r"(?m)^(?:    (\w+):|const (\w+)|fn (\w+))").unwrap();
    let names: Vec<_> =
        name.captures_iter(&prelude).map(|found| found.extract::<1>().1[0]).collect();
    assert!(names.len() > 40);
    for name in names.into_iter().filter(|name| !name.starts_with("unflat_")) {
        let is_named = [format!("`{name}`"), format!("`{name}(")].iter().any(|n| page.contains(n));
        assert!(is_named, "docs/shaders.md does not name `{name}`");
    }
}
