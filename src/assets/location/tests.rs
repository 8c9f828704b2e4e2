use std::fs;

use tempfile::TempDir;

use super::*;

fn folder_with(names: &[&str]) -> (TempDir, Location) {
    let folder = tempfile::tempdir().unwrap();
    names.iter().for_each(|name| fs::write(folder.path().join(name), name).unwrap());
    let location = Location::disk(folder.path());
    (folder, location)
}

fn refusal(location: &Location, limit: u64) -> String {
    location.read(limit).unwrap_err().to_string()
}

#[test]
fn a_file_is_read_up_to_its_limit() {
    let (_keep, folder) = folder_with(&["a.txt"]);
    assert_eq!(folder.join("a.txt").read(5).unwrap(), b"a.txt");
    assert!(
        refusal(&folder.join("a.txt"), 4).ends_with("a.txt is larger than the limit of 4 bytes")
    );
    assert!(refusal(&folder.join("b.txt"), 9).ends_with("b.txt: there is no such file"));
    assert!(refusal(&folder, 9).ends_with("it is a folder"));
}

#[test]
fn a_level_over_64_mib_is_refused() {
    let (folder, location) = folder_with(&[]);
    fs::File::create(folder.path().join("big")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(location.join("big").source().unwrap_err().to_string().contains("limit of 64 MiB"));
}

#[test]
fn an_endless_stream_ends_at_the_limit() {
    let error = read_stream(&"input", io::repeat(b'x'), 1 << 20).unwrap_err();
    assert_eq!(error.to_string(), "input is larger than the limit of 1 MiB");
}

#[cfg(unix)]
#[test]
fn a_pipe_with_no_writer_does_not_hang() {
    let (folder, location) = folder_with(&[]);
    let made = std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status();
    assert!(made.unwrap().success());
    assert!(refusal(&location.join("pipe"), 9).contains("a device or a pipe"));
}

fn first_level(name_or_path: impl AsRef<Path>) -> Result<Location, Error> {
    crate::level::Target::find(name_or_path)?.first_level()
}

#[test]
fn a_folder_gives_its_first_level() {
    let (keep, folder) = folder_with(&["b.toml", "a.toml", "0.png", ".#a.toml"]);
    assert_eq!(first_level(keep.path()), Ok(folder.join("a.toml")));
    assert_eq!(folder.levels(), [folder.join("a.toml"), folder.join("b.toml")]);
    assert_eq!(first_level(keep.path().join("b.toml")), Ok(folder.join("b.toml")));
    let (empty, _) = folder_with(&[]);
    assert!(first_level(empty.path()).unwrap_err().to_string().contains("has no level"));
}

#[test]
fn numbered_levels_are_in_the_order_of_their_numbers() {
    let names = ["1-z.toml", "02.toml", "10-a.toml", "part2.toml", "part10.toml"];
    let (_keep, folder) = folder_with(&names);
    assert_eq!(folder.levels(), names.map(|name| folder.join(name)));
}

#[test]
fn a_missing_level_suggests_its_neighbour() {
    let (folder, _) = folder_with(&["garden.toml"]);
    for name in ["gardn.toml", "garden"] {
        let error = first_level(folder.path().join(name)).unwrap_err().to_string();
        assert!(error.ends_with("did you mean `garden.toml`?"), "{error}");
    }
    assert!(first_level("").is_err());
}

#[test]
fn a_bare_file_name_is_in_the_current_folder() {
    let here = Location::disk("a.toml").parent();
    assert!(here.is_dir() && here.list().contains(&Location::disk("Cargo.toml")));
    assert_eq!(
        (here.to_string(), here.join("art\\b.png")),
        (".".into(), Location::disk("art/b.png"))
    );
}

#[test]
fn built_in_paths_are_kept_plain() {
    let image = Location::built_in("levels/game/1.toml").parent().join("./../art//a.png");
    assert_eq!(image.to_string(), "<built-in>/levels/art/a.png");
    assert_eq!((image.name(), image.disk_path(), image.exists()), ("a.png".into(), None, false));
}

#[test]
fn the_built_in_levels_are_those_of_the_package() {
    let on_disk = Location::disk(env!("CARGO_MANIFEST_DIR")).join("levels");
    let names = |folder: &Location| folder.levels().iter().map(Location::name).collect::<Vec<_>>();
    assert_eq!(names(&Location::built_in("levels")), names(&on_disk));
    for (name, location) in Location::built_in_levels() {
        let level = first_level(&name).unwrap();
        assert!(
            level == location || level.to_string().starts_with(&format!("{location}/")),
            "{name} gave {level}"
        );
        assert!(level.source().is_ok());
        let error = first_level(format!("{name}.toml.x")).unwrap_err().to_string();
        assert!(error.contains("no file or built-in level"), "{error}");
    }
}

#[cfg(feature = "gpu")]
#[test]
fn a_game_loads_wholly_from_memory() {
    use crate::{Image, Look, world::Loaded};
    let first = "look = 'look'\n[[room]]\nname = 'a'\npattern = { image = 'art/a.png' }\n\
        goal = [{ circle = { at = [3, 0], radius = 1 }, next = '2.toml' }]";
    let files = [
        ("1.toml", first.into()),
        ("2.toml", "veiw = 3".into()),
        ("art/a.png", Image::from_rgba(1, 1, vec![9; 4]).unwrap().encode_png().unwrap()),
        ("look/surface.wgsl", "fn surface(s: Surface) -> vec4f { return vec4f(1); }".into()),
    ];
    let files = files.map(|(path, bytes)| (path.into(), bytes.into())).into();
    let root = Location::memory("<game>", files);
    let open = |level| Loaded::open(level).unwrap().sound();
    let levels = root.levels();
    let world = open(&levels[0]).unwrap();
    assert_eq!(Look::folder_of(&world), Ok(root.join("look")));
    Look::of(&world).unwrap();
    assert!(open(&levels[1]).unwrap_err().to_string().contains("<game>/2.toml:1:1"));
}
