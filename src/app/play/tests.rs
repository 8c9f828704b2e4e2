use super::controls::{WALKING, bindings};

#[test]
fn no_key_has_two_meanings() {
    let walking = WALKING.iter().map(|(key, _)| key);
    let mut keys: Vec<_> = bindings().flat_map(|binding| binding.1).chain(walking).collect();
    keys.sort();
    assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{keys:?}");
}

#[test]
fn the_manual_names_every_key() {
    let manual = include_str!("../../../docs/commands.md");
    for key in bindings().flat_map(|binding| binding.1) {
        let name = key.symbol_or_name().replace('−', "-").replace("Escape", "Esc");
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
