//! Imports run one way: down the table in `docs/architecture.md`, and never round among files.
//!
//! A name that is imported through a `pub use` counts as coming from the file that defines it.
//! Unit tests may use anything.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use regex_lite::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// From the crate's root.
type Route = Vec<String>;

struct Module {
    defines: BTreeSet<String>,
    /// As written, and relative to the module.
    imports: Vec<Route>,
}

fn read(folder: &Path, route: &[String], modules: &mut BTreeMap<Route, Module>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut route = route.to_vec();
        route.extend((!["mod", "lib"].contains(&name)).then(|| name.to_owned()));
        if ["tests", "property", "main"].contains(&name) {
            continue;
        } else if path.is_dir() {
            read(&path, &route, modules);
        } else if path.extension().is_some_and(|it| it == "rs") {
            modules.insert(route, parse(&fs::read_to_string(&path).unwrap()));
        }
    }
}

fn parse(text: &str) -> Module {
    let found = |pattern: &str, text: &str| -> Vec<String> {
        Regex::new(pattern).unwrap().captures_iter(text).map(|it| it[1].to_owned()).collect()
    };
    let text = text.split("mod tests {").next().unwrap();
    let code = Regex::new(r"(?m)^\s*//.*|\(in [\w:]+\)").unwrap().replace_all(text, "");
    let mut imports = Vec::new();
    let statement = Regex::new(r"(?m)^\s*(?:pub\S* )?use ([^;]+);").unwrap();
    let trees = statement.captures_iter(&code).map(|it| it[1].to_owned());
    for tree in
        trees.chain(found(r"[^(]\b((?:crate|super)(?:::\w+)+)", &statement.replace_all(&code, "")))
    {
        let (mut route, mut open) = (Route::new(), vec![0]);
        for token in found(r"(\w+(?: as \w+)?|[{},*])", &(tree + ",")) {
            match &token[..] {
                "{" => open.push(route.len()),
                "," | "}" => {
                    let depth = *open.last().unwrap();
                    imports.extend((route.len() > depth).then(|| route.clone()));
                    open.truncate(open.len() - usize::from(token == "}"));
                    route.truncate(*open.last().unwrap());
                }
                name => route.extend(name.split(' ').next().map(str::to_owned)),
            }
        }
    }
    // The second form is a struct in `table!`.
    let items = r"(?m)(?:\b(?:fn|struct|enum|trait|type|const|static) |^    )(\w+)";
    let defines = found(items, &statement.replace_all(&code, "")).into_iter().collect();
    Module { defines, imports }
}

/// The module in which a path ends up, unless that is in another crate.
fn resolve(modules: &BTreeMap<Route, Module>, from: &[String], path: &[String]) -> Option<Route> {
    let (mut here, mut rest) = (from.to_vec(), path);
    while let [name, after @ ..] = rest {
        match &name[..] {
            "crate" => here.clear(),
            "super" => drop(here.pop()),
            "self" | "*" => {}
            _ if modules.contains_key(&[&here[..], &rest[..1]].concat()) => here.push(name.clone()),
            _ if rest.len() == path.len() => return None,
            _ => {
                let passed_on = modules[&here].imports.iter().find_map(|import| {
                    let (last, above) = import.split_last()?;
                    let home = || resolve(modules, &here, &[above, &rest[..1]].concat());
                    match last == "*" {
                        true => home().filter(|it| modules[it].defines.contains(name)),
                        false => (last == name).then(home)?,
                    }
                });
                return passed_on.or(Some(here));
            }
        }
        rest = after;
    }
    Some(here)
}

/// For each file, those that it imports from.
fn graph() -> BTreeMap<Route, BTreeSet<Route>> {
    let mut modules = BTreeMap::new();
    read(&Path::new(ROOT).join("src"), &[], &mut modules);
    let uses = |(route, module): (&Route, &Module)| {
        let homes = module.imports.iter().filter_map(|import| resolve(&modules, route, import));
        (route.clone(), homes.filter(|home| home != route).collect())
    };
    modules.iter().map(uses).collect()
}

#[test]
fn the_architecture_lists_each_layer_after_all_that_it_imports_from() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let layers: Vec<_> =
        page.lines().filter_map(|it| it.strip_prefix("| `")?.split('`').next()).collect();
    let place = |route: &Route| {
        let place = layers.iter().position(|layer| Some(*layer) == route.first().map(|it| &it[..]));
        place.unwrap_or_else(|| panic!("{route:?} is in no layer of {layers:?}"))
    };
    let graph = graph();
    assert!(layers.iter().all(|layer| graph.contains_key(&vec![layer.to_string()])), "{layers:?}");
    for (file, imports) in graph.iter().filter(|(file, _)| !file.is_empty()) {
        assert!(imports.iter().all(|it| place(it) <= place(file)), "{file:?} uses {imports:?}");
    }
}

#[test]
fn no_files_import_from_each_other_in_a_circle() {
    let mut graph = graph();
    assert!(
        graph.values().map(BTreeSet::len).sum::<usize>() > 3 * graph.len(),
        "imports were missed"
    );
    // What is left, once files at either end of a chain have gone, lies on circles.
    loop {
        let before = graph.clone();
        graph.values_mut().for_each(|imports| imports.retain(|it| before.contains_key(it)));
        graph.retain(|file, imports| {
            !imports.is_empty() && before.values().any(|it| it.contains(file))
        });
        if graph == before {
            break;
        }
    }
    let line = |(file, imports): (&Route, &BTreeSet<Route>)| {
        format!(
            "{} uses {:?}\n",
            file.join("::"),
            Vec::from_iter(imports.iter().map(|it| it.join("::")))
        )
    };
    assert!(graph.is_empty(), "{}", graph.iter().map(line).collect::<String>());
}
