//! The fonts that a level names.

use super::*;

fn signs(top: &str, keys: &[&str]) -> String {
    let sign = |keys| format!("[[room.sign]]\ntext = 'a'\nat = [0, 0]\n{keys}\n");
    format!("{top}\n{}", in_room(&keys.iter().map(sign).collect::<String>()))
}

#[test]
fn a_sign_has_its_own_font_and_then_the_levels_and_each_file_is_read_once() {
    let text = signs("font = 'serif.ttf'", &["", "font = 'light.ttf'", "font = 'light.ttf'"]);
    let Reading { level, files, .. } = reading(&text);
    let [plain, own, same] = &level.rooms[0].scenery.signs[..] else { panic!("{level:?}") };
    assert_eq!((plain.font.len(), own.font.len()), (1, 2));
    assert!(own.font[0] != plain.font[0] && own.font[1] == plain.font[0] && own.font == same.font);
    assert_eq!(files.iter().map(Location::name).collect::<Vec<_>>(), ["light.ttf", "serif.ttf"]);
}

#[test]
fn a_faulty_font_is_one_error_and_its_signs_are_kept() {
    one_error(&signs("font = 'serif'", &[]), "'serif'", &["is not there", "`serif.ttf`"]);
    let text = signs("", &["font = 'brick.png'"; 2]);
    let level = one_error(&text, "'brick.png'", &["brick.png: it is not a TTF or OTF font"]);
    assert_eq!(level.rooms[0].scenery.signs.len(), 2);
}

#[test]
fn a_huge_font_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("a.ttf")).unwrap().set_len(65 << 20).unwrap();
    let source = Source::new("", signs("font = 'a.ttf'", &[]));
    let errors = read(&source, Some(&Location::disk(folder.path()))).diagnostics;
    assert!(errors[0].message.contains("larger than the limit of 64 MiB"), "{errors:?}");
}
