//! The game file.

use crate::assets::{Color, Error, Filter, Image, Location};
use crate::level::{GameFile, Target};

const FORMAT_1: &str = include_str!("game-format-1.toml");

fn folder(game: &[u8]) -> Location {
    let (level, dot) = (b"[[room]]\nname = 'a'", Image::from_rgba(1, 1, vec![9; 4]).unwrap());
    let files = [
        ("game.toml", game.to_vec()),
        ("yard.toml", level.into()),
        ("a.toml", level.into()),
        ("more/lane.toml", level.into()),
        ("more/game.toml", "[game]".into()),
        ("wide.png", Image::from_rgba(2049, 1, vec![9; 4 * 2049]).unwrap().encode_png().unwrap()),
        ("dot.png", dot.encode_png().unwrap()),
    ];
    Location::memory("<game>", files.map(|(path, bytes)| (path.into(), bytes.into())).into())
}

fn read(game: impl AsRef<[u8]>) -> Result<GameFile, Error> {
    let Target::Game(file) = Target::at(folder(game.as_ref())) else { panic!("it is no game") };
    GameFile::open(&file)
}

#[test]
fn format_1_is_read_as_it_was_meant_however_it_is_saved() {
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [FORMAT_1.as_bytes(), windows.as_bytes(), &utf16] {
        let GameFile { game, title, ending, buttons, .. } = read(bytes).unwrap();
        assert_eq!([game.name, game.id], ["Errands", "errands-7c41"]);
        assert_eq!(game.tagline.unwrap(), "Two short walks.");
        assert_eq!(game.levels, ["yard.toml", "more/lane.toml"]);
        assert_eq!((game.color, game.tools.len()), (Color::rgb(0x7f, 0xd0, 0xff), 21));
        assert_eq!(title.image.0, Some((game.icon.unwrap(), Filter::Smooth)));
        assert_eq!([title.music, ending.music].map(|it| it.unwrap().volume), [1.0, 0.5]);
        assert_eq!(ending.text.unwrap(), "Every errand is run.\nThank you.");
        assert!(ending.hide_player && ending.level.unwrap() == "yard.toml");
        let keys = buttons.iter().flat_map(|button| &button.keys).map(|key| key.value);
        assert_eq!(Vec::from_iter(keys), ["Space", "MouseLeft", "R"]);
        assert_eq!(buttons[0].label.as_deref(), Some("throw a stone"));
    }
}

#[test]
fn a_folder_and_its_game_file_stand_for_the_first_level_in_its_order() {
    let folder = folder(FORMAT_1.as_bytes());
    for place in [folder.clone(), folder.join("game.toml")] {
        assert_eq!(Target::at(place).first_level(), Ok(folder.join("yard.toml")));
    }
}

#[test]
fn a_level_a_file_of_tests_or_a_programs_settings_with_that_name_is_no_game_file() {
    let levels =
        ["title = 'The game'\n[[room]]\nname = 'a'", "[[room]]\nnam = 3", "[[rom]]", "[[room]"];
    let others = ["[[case]]", "", "difficulty = 3", "name = 'Mine'\nlevels = 3", "speed = = 1"];
    let foreign = ["[game]\ntitle = 'Mine'\nlives = 3", "game = 'chess'", "[[game]]\ntitle = 'x'"];
    for text in levels.into_iter().chain(others).chain(foreign) {
        let folder = folder(text.as_bytes());
        assert_eq!(Target::at(folder.clone()).first_level(), Ok(folder.join("a.toml")));
        assert!(matches!(Target::at(folder.join("game.toml")), Target::Level(_)));
    }
}

#[test]
fn each_slip_is_one_error_that_quotes_its_line() {
    let slips = [
        ("format = 1", "format = 2", "needs a newer unflat"),
        ("[game]", "[gaem]", "did you mean `game`?"),
        ("[game]", "[[game]]", "single brackets"),
        ("tagline", "tag_line", "did you mean `tagline`?"),
        ("\"Errands\"", "\" \"", "this name is empty"),
        ("errands-7c41", "../errands", "try `errands`"),
        ("errands-7c41", "Night Bell", "try `night-bell`"),
        ("[\"yard.toml\",", "[\"more/lane\",", "did you mean `more/lane.toml`?"),
        ("[\"yard.toml\",", "[\"more/game.toml\",", "a game file, not a level"),
        ("icon = \"dot.png\"", "icon = \"a.toml\"", "at most 1024x1024"),
        ("icon = \"dot.png\"", "icon = \"wide.png\"", "the limit is 1024 pixels"),
        ("image = \"dot.png\"", "image = \"wide.png\"", "1920x1080 is plenty"),
        ("errands-7c41", "Errands", "in lower case"),
        ("icon = \"dot.png\"", "icon = \"dit.png\"", "did you mean `dot.png`?"),
        ("[\"yard.toml\",", "[\"yard\",", "did you mean `yard.toml`?"),
        ("[\"yard.toml\",", "[\"more/lane.toml\",", "is listed twice"),
        ("[\"yard.toml\",", "[\"../yard.toml\",", "not in or below"),
        ("[\"yard.toml\",", "[\"/yard.toml\",", "not in or below"),
        ("[\"yard.toml\",", "[\"game.toml\",", "a game file, not a level"),
        ("[\"yard.toml\",", "[1,", "expected text"),
        ("[\"yard.toml\", '.\\more\\lane.toml']", "[]", "from 1 to 1000 levels"),
        ("\"zoom\"", "\"zom\"", "did you mean `zoom`?"),
        ("text = \"Go on.\"", "level = \"yard.toml\"", "not both"),
        ("text = \"Go on.\"", "hide_player = true", "but no `level`"),
        ("\"calm\"", "\"clam\"", "`calm`"),
        ("\"R\"", "\"Space\"", "already a key of the button `throw`"),
        ("\"R\"", "\"w\"", "`w` walks"),
        ("\"R\"", "\"Esc\"", "pause menu"),
        ("\"R\"", "\"Entr\"", "did you mean `Enter`?"),
        ("\"R\"", "[]", "has no key"),
        ("name = \"use\"", "name = 'throw'", "two buttons are named"),
    ];
    for (old, new, words) in slips {
        let error = read(FORMAT_1.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains(new), "{new}: {error}");
        assert_eq!(error.matches("<game>/game.toml:").count(), 1, "{new}: {error}");
    }
    let no_header = read(FORMAT_1.replace("[game]", "")).unwrap_err().to_string();
    assert!(no_header.contains("add a line `[game]`"), "{no_header}");
    let slips = [
        "[game\nname = 'Errands'",
        "game]",
        "[Game]",
        "[game]\n[[room]]",
        "[game]\nName = 'Errands'",
        "id = 'errands'\nlevels = ['a.toml']\n[game]\ncolor = '#fff'",
        "[game]\ntagline = 'Two short walks.'\n[ending]",
    ];
    for text in slips.map(str::as_bytes).into_iter().chain([&b"[game]\nname = 'Caf\xe9'"[..]]) {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains("game.toml:") && !error.contains("this level"), "{error}");
    }
}

#[cfg(feature = "app")]
#[test]
fn the_manual_and_the_schema_have_every_key_and_tool() {
    let page = include_str!("../../../docs/games.md");
    let schema: serde_json::Value = crate::level::game_schema().parse().unwrap();
    let tables = ["game", "title", "ending", "button"].map(|it| &schema["definitions"][it]);
    let keys = tables.iter().flat_map(|table| table["properties"].as_object().unwrap().keys());
    for word in keys.map(String::as_str).chain(crate::level::Tool::NAMES) {
        assert!(page.contains(&format!("`{word}`")), "{word}");
    }
    for reference in schema.to_string().split("#/definitions/").skip(1) {
        assert!(schema["definitions"][reference.split('"').next().unwrap()].is_object());
    }
}
