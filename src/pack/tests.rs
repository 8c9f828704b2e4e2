use std::fs;

use glam::{DMat2, dvec2};

use super::archive::{self, Files, MOST_BYTES, MOST_FILES};
use super::runtime::{Form, Runtime, VERSION};
use super::{Launch, Pack};
use crate::assets::{Image, Location};
use crate::level::{GameFile, Target};
use crate::render::Look;
use crate::shot::Start;
use crate::world::Loaded;

const ROOM: &str = "[[room]]\nname = 'a'\n";
const SHADER: &str = "fn surface(s: Surface) -> vec4f { return vec4f(1.0); }";

/// A `.png` is a picture, whatever its text.
fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let png = Image::from_rgba(1, 1, vec![255; 4]).unwrap().encode_png().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, if name.ends_with(".png") { &png } else { text.as_bytes() }).unwrap();
    }
    folder
}

fn showing(image: &str) -> String {
    format!("{ROOM}sprite = [{{ image = '{image}', at = [0, 0], size = [1, 1] }}]\n")
}

fn paths(pack: &Pack) -> Vec<&str> {
    pack.files.keys().map(|path| &**path).collect()
}

/// Every level of it opens from its files alone.
fn assert_whole(pack: &Pack) {
    let files = pack.files.iter().map(|(path, bytes)| (path.clone(), bytes.clone().into()));
    let entry = Location::memory("pack", files.collect()).join(pack.launch.level.as_ref().unwrap());
    for level in Target::at(entry).levels().unwrap() {
        Look::of(&Loaded::open(&level).unwrap().sound().unwrap()).unwrap();
    }
}

#[test]
fn a_pack_has_what_the_level_uses_and_leads_to_and_nothing_else() {
    let first = format!(
        "look = 'look'\nscript = 'a.rhai'\n{}goal = [{{ circle = {{ at = [3, 0], radius = 1 }}, next = 'more/b.toml' }}]",
        showing("../art/a.png")
    );
    let second = format!(
        "{}goal = [{{ circle = {{ at = [3, 0], radius = 1 }}, next = '../../g/a.toml' }}]",
        showing("b.png")
    );
    let home = folder(&[
        ("g/a.toml", &first),
        ("g/a.rhai", "fn press(button) { leave(\"secret.toml\"); }"),
        ("g/secret.toml", ROOM),
        ("g/more/b.toml", &second),
        ("g/more/b.png", ""),
        ("g/look/surface.wgsl", SHADER),
        ("art/a.png", ""),
        ("art/unused.png", ""),
        ("g/unused.toml", ROOM),
        ("g/look/notes.txt", "private"),
    ]);
    let pack = Pack::gather(&Location::disk(home.path().join("g/a.toml")), None).unwrap();
    let own = ["g/a.rhai", "g/a.toml", "g/look/surface.wgsl", "g/more/b.png", "g/more/b.toml"];
    assert_eq!(paths(&pack), [&["art/a.png"][..], &own, &["g/secret.toml"]].concat());
    assert!(pack.outside.iter().eq([&home.path().canonicalize().unwrap().join("art/a.png")]));
    assert!(pack.warnings.is_empty());
    assert_whole(&pack);
}

#[test]
#[cfg(unix)]
fn a_full_path_lies_under_the_root_and_a_link_out_of_the_folder_is_listed() {
    let home = folder(&[("g/in.png", ""), ("out.png", "")]);
    let (full, level) = (home.path().join("g/in.png"), home.path().join("g/a.toml"));
    let full = full.to_str().unwrap();
    std::os::unix::fs::symlink("../out.png", home.path().join("g/link.png")).unwrap();
    fs::write(&level, showing(full) + &showing("link.png").replace("'a'", "'b'")).unwrap();
    let pack = Pack::gather(&Location::disk(level), None).unwrap();
    let mut expected = ["a.toml", "link.png", &full[1..]];
    expected.sort_unstable();
    assert_eq!(paths(&pack), expected);
    assert!(pack.outside.iter().map(|it| it.file_name().unwrap()).eq(["out.png"]));
}

#[test]
fn another_look_takes_the_place_of_the_levels_own() {
    let level = format!("look = 'own'\n{ROOM}");
    let home =
        folder(&[("a.toml", &level), ("own/surface.wgsl", SHADER), ("b/surface.wgsl", SHADER)]);
    let level = Location::disk(home.path().join("a.toml"));
    let pack = Pack::gather(&level, Some(&home.path().join("b"))).unwrap();
    assert_eq!(paths(&pack), ["a.toml", "look-1/surface.wgsl"]);
    assert_eq!(pack.launch.look.unwrap(), "look-1/");
    let pack = Pack::gather(&level, Some("ink".as_ref())).unwrap();
    assert_eq!((paths(&pack), pack.launch.look.as_deref()), (vec!["a.toml"], Some("ink")));
}

#[test]
fn a_next_level_that_is_worked_out_brings_its_whole_folder_and_a_warning() {
    let (level, script) =
        (format!("script = 'a.rhai'\n{ROOM}"), "fn start() { leave(\"b\" + \".toml\"); }");
    let home = folder(&[("a.toml", &level), ("a.rhai", script), ("b.toml", ROOM), ("c.toml", "?")]);
    let pack = Pack::gather(&Location::disk(home.path().join("a.toml")), None).unwrap();
    assert_eq!((paths(&pack), pack.warnings.len()), (vec!["a.rhai", "a.toml", "b.toml"], 1));
}

#[test]
fn every_built_in_level_and_game_packs_whole() {
    for (name, place) in Location::built_in_levels() {
        let pack = Pack::gather(&place, None).unwrap();
        assert!(pack.outside.is_empty() && pack.warnings.is_empty(), "{name}");
        assert!(!paths(&pack).iter().any(|path| path.ends_with(".moves")), "{name}");
        assert_whole(&pack);
    }
}

#[test]
fn a_level_of_a_game_keeps_its_buttons_and_no_other_level() {
    let game = GameFile::open(&Location::built_in("levels/low-tide/game.toml")).unwrap();
    let pack = Pack::gather(&game.levels().last().unwrap(), None).unwrap();
    let levels = paths(&pack).into_iter().filter(|path| path.ends_with(".toml"));
    assert_eq!(Vec::from_iter(levels), ["10-the-king.toml", "game.toml"]);
    let files = pack.files.into_iter().map(|(path, bytes)| (path, bytes.into()));
    let own = GameFile::open(&Location::memory("", files.collect()).join("game.toml")).unwrap();
    let buttons = |game: GameFile| {
        let keys = |it: &crate::level::Button| Vec::from_iter(it.keys.iter().map(|key| key.value));
        Vec::from_iter(game.buttons.into_iter().map(|it| (keys(&it), it.name.value, it.label)))
    };
    assert_eq!(buttons(own), buttons(game));
}

#[test]
fn a_launch_reads_back_exactly_and_needs_no_escaping() {
    let launch = Launch {
        level: Some("</script> &=#\u{732b}/a.toml".into()),
        look: Some("./a+b".into()),
        params: vec![("glow".into(), vec![0.1, 1e-300])],
        start: Start {
            room: Some("a b".into()),
            at: Some(dvec2(0.1 + 0.2, -1e-17)),
            frame: Some(DMat2::from_cols_array(&[1.0, 2.0, 3.0, 1.0 / 3.0])),
        },
        is_edit: true,
    };
    let files = Files::from([("\u{732b}/a.toml".into(), b"<!--".into()), ("b".into(), vec![])]);
    let text = launch.write(Some(&files)).unwrap();
    assert!(text.chars().all(|it| it.is_ascii_alphanumeric() || "%&*+,-./=_".contains(it)));
    assert_eq!(Launch::read(&text, MOST_BYTES).unwrap(), (launch, Some(files)));
}

#[test]
fn a_released_link_reads_and_none_of_its_damaged_forms_gives_other_files() {
    let link = include_str!("first-link.txt").trim();
    let (launch, files) = Launch::read(link, MOST_BYTES).unwrap();
    assert_eq!(launch.level.unwrap(), "my level.toml");
    assert_eq!(launch.start.frame.unwrap() * dvec2(1.0, 0.0), dvec2(0.0, 2.0));
    let contents = |files: Option<Files>| Vec::from_iter(files.unwrap().into_values());
    let right = contents(files);
    assert!(right[0].starts_with(b"room = "));
    for place in link.find("files=").unwrap() + "files=".len()..link.len() {
        let error = Launch::read(&link[..place], MOST_BYTES).unwrap_err();
        assert_eq!(error.to_string(), "the link is damaged or cut short", "{place}");
        let changed = format!("{}x{}", &link[..place], &link[place + 1..]);
        // A zip has bytes that say nothing of its contents, such as the date.
        if let Ok((_, files)) = Launch::read(&changed, MOST_BYTES) {
            let found = contents(files);
            assert!(found == right || found.is_empty(), "{place}");
        }
    }
}

#[test]
fn what_a_chat_or_a_mail_adds_to_a_link_changes_nothing() {
    for link in [include_str!("first-link.txt").trim(), "level=torus", "level=torus&at=0.5,1"] {
        let clean = Launch::read_link(link).unwrap();
        for end in [".", ").", "%3E", "%22,", ".%22", "%29", "?utm_source=a&b=c"] {
            assert_eq!(Launch::read_link(&format!("{link}{end}")).unwrap(), clean, "{end}");
        }
        if let Some(middle) = link.find("files=").map(|at| at + 30) {
            let wrapped = format!("{}%0D%0A%20{}", &link[..middle], &link[middle..]);
            assert_eq!(Launch::read_link(&wrapped).unwrap(), clean);
        }
    }
}

#[test]
fn a_link_with_a_wrong_key_says_which() {
    for (link, words) in [
        ("level=a&at=1,2&at=3,4", "`at` twice"),
        ("level=a&frame=1,nan,0,1", "`frame` is damaged"),
        ("levle=a", "`levle`"),
        ("room=a", "no `level`"),
        ("level=a.toml&room=b", "cut short"),
    ] {
        let error = Launch::read_link(link).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_zip_past_a_limit_is_refused() {
    let unzip = |files: Files, most| archive::unzip("it", &archive::zip(&files).unwrap(), most);
    let sized = |bytes| Files::from([("a".into(), vec![0; 1 << 19]), ("b".into(), vec![0; bytes])]);
    assert!(unzip(sized(1 << 19), 1 << 20).is_ok());
    let error = unzip(sized((1 << 19) + 1), 1 << 20).unwrap_err();
    assert_eq!(error.to_string(), "it is over the limit of 1 MiB, unpacked");
    let error = unzip(Files::from([("a/".repeat(512) + "b", Vec::new())]), 0).unwrap_err();
    assert_eq!(error.to_string(), "it has a path of over 1024 bytes");
    let many = (0..=MOST_FILES).map(|number| (number.to_string(), Vec::new())).collect();
    assert_eq!(unzip(many, 0).unwrap_err().to_string(), "it is over the limit of 4000 files");
}

#[test]
fn a_zip_with_another_compression_is_not_called_damaged() {
    let mut zip = archive::zip(&Files::from([("a".into(), vec![0; 9])])).unwrap();
    let listed = zip.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    // This is bzip2, in the file's own header and in the list at the end.
    (zip[8], zip[listed + 10]) = (12, 12);
    assert!(archive::unzip("it", &zip, 9).unwrap_err().to_string().contains("unusual compression"));
}

#[test]
fn an_export_has_the_runtime_and_the_level_but_not_the_gallery() {
    let head = format!("<meta content=\"unflat {VERSION}\">\n<div id=\"runtime-end\"></div>\n");
    let site = format!("<title>unflat</title>{head}gallery");
    let launch = Launch { level: Some("a".into()), ..Launch::default() };
    let pack = Pack { launch, title: Some("</title>\n&".into()), ..Pack::default() };
    let runtime = Runtime::within(&site).unwrap();
    let page = runtime.export(&pack, Form::Html).unwrap();
    let text = str::from_utf8(&page).unwrap();
    assert!(
        text.starts_with("<title>&lt;/title&gt;") && text.contains(&format!("&amp;</title>{head}"))
    );
    assert!(text.contains(">level=a&files=") && !text.contains("gallery"), "{text}");
    let zip = archive::unzip("", &runtime.export(&pack, Form::Zip).unwrap(), MOST_BYTES);
    assert_eq!(zip.unwrap(), Files::from([("index.html".into(), page)]));
    assert!(Runtime::within(&site.replace(VERSION, "0.0.0")).is_none());
    assert!(Runtime::within(&site[..40]).is_none());
}
