use super::*;
use crate::app::{self, licenses};

#[test]
fn every_font_of_the_window_has_a_notice() {
    let mut fonts = egui::FontDefinitions::default().font_data;
    let context = Rig::new(app::gallery()).shell.host.context;
    fonts.extend(context.fonts(|fonts| fonts.definitions().font_data.clone()));
    let notices = licenses::all().unwrap();
    assert!(fonts.len() >= 2);
    for (key, data) in fonts {
        // A font holds its own name, in UTF-16.
        let bytes = (*data.font).as_ref().iter().copied();
        let letters: String = bytes.filter(|&byte| byte != 0).map(char::from).collect();
        assert!(notices.iter().any(|notice| letters.contains(&notice.name)), "{key}");
    }
}

#[test]
fn the_help_and_the_menu_lead_to_every_notice_and_back() {
    let folder = Folder::new();
    let mut rig = Rig::playing(folder.save("game/two.toml", TWO_ROOMS).parent().unwrap());
    rig.tap(Key::H);
    for title in ["Two rooms - unflat", "Game"] {
        rig.click_on("Licences");
        licenses::all().unwrap().iter().for_each(|license| rig.assert_says(&license.text));
        rig.tap(Key::Escape);
        assert_eq!(rig.title, title);
        if title != "Game" {
            (0..2).for_each(|_| rig.tap(Key::Escape));
        }
    }
}
