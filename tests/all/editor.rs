//! `unflat edit` in a real window.

use std::fs;

use unflat::Image;

use crate::{
    display::{Display, Window},
    support::Scratch,
};

/// The flat look keeps the live view cheap.
const LEVEL: &str = r#"look = "flat"
[[room]]
name = "yard"
floor = "green"
wall = [{ points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true }]
shape = [{ points = [[2, 1], [4, 1], [4, 3], [2, 3]], color = "red" }]
"#;

/// The middle of what is red on the plan.
fn red_spot(screen: &Image) -> Option<[u32; 2]> {
    let pixels = screen.rgba().chunks(4).zip(0..).filter(|(rgb, _)| rgb[0] > 150 && rgb[1] < 30);
    let places = pixels.map(|(_, index)| [index % screen.width(), index / screen.width()]);
    let red: Vec<_> = places.filter(|[x, _]| (210..700).contains(x)).collect();
    let mean = |axis: usize| red.iter().map(|it| it[axis]).sum::<u32>() / red.len() as u32;
    (red.len() > 1000).then(|| [mean(0), mean(1)])
}

fn edit<'a>(display: &'a Display, folder: &Scratch) -> Window<'a> {
    let mut command = folder.command(&["edit", "my.toml", "--size", "1000x700"]);
    display.open(command.env("XDG_STATE_HOME", folder.path("state")))
}

#[test]
fn work_in_a_process_that_is_killed_is_restored_by_the_next() {
    let (display, folder) = (Display::new(1000, 700), Scratch::new());
    folder.write("my.toml", LEVEL);
    let mut window = edit(&display, &folder);
    let [x, y] = window.wait("the plan", |_| red_spot(&display.screenshot()));
    window.send(&format!("mousemove {x} {y} click 1"));
    let is_handle = |rgb: &[u8]| rgb[..3] == [0xff, 0xc0, 0x5c];
    let row = |screen: &Image| screen.rgba()[4000 * y as usize..][4 * 220..4 * 690].to_vec();
    window.shows("the selection", |screen| row(screen).chunks(4).any(is_handle));
    window.send("key Delete");
    window.is_titled("*my.toml - unflat editor");
    // Dropping it sends the signal that cannot be caught.
    drop(window);
    assert_eq!(folder.read("my.toml"), LEVEL);

    let mut window = edit(&display, &folder);
    window.is_titled("my.toml - unflat editor");
    window.send("key Return");
    window.is_titled("*my.toml - unflat editor");
    window.send("key ctrl+s");
    window.is_titled("my.toml - unflat editor");
    window.send("key ctrl+q");
    assert_eq!(window.ends(), Some(0));
    assert_eq!(
        folder.read("my.toml"),
        format!("{}shape = []\n", LEVEL.split("shape").next().unwrap())
    );
    assert_eq!(
        fs::read_dir(folder.path(""))
            .unwrap()
            .filter(|it| format!("{it:?}").contains(".my.toml."))
            .count(),
        0
    );
}

#[test]
fn an_unfinished_wall_is_in_the_file_after_a_save_and_a_quit() {
    let (display, folder) = (Display::new(1000, 700), Scratch::new());
    folder.write("my.toml", LEVEL);
    let mut window = edit(&display, &folder);
    window.wait("the plan", |_| red_spot(&display.screenshot()));
    let clicks =
        (0..6).map(|n| format!(" mousemove {} {} click 1", 300 + 40 * n, 330 + n % 2 * 50));
    window.send(&format!("mousemove 300 330 key w{} key ctrl+s ctrl+q", String::from_iter(clicks)));
    assert_eq!(window.ends(), Some(0));
    let saved = folder.read("my.toml");
    let walls = saved.split("shape").next().unwrap();
    assert_eq!(walls.matches("], [").count(), 3 + 5, "{saved}");
}

#[test]
fn a_level_whose_folder_is_renamed_and_made_again_is_saved_where_it_was_opened() {
    let (display, folder) = (Display::new(1000, 700), Scratch::new());
    fs::create_dir(folder.path("work")).unwrap();
    folder.write("work/my.toml", LEVEL);
    let mut command = folder.command(&["edit", "my.toml", "--size", "1000x700"]);
    command.current_dir(folder.path("work")).env("XDG_STATE_HOME", folder.path("state"));
    let mut window = display.open(&mut command);
    window.wait("the plan", |_| red_spot(&display.screenshot()));
    fs::rename(folder.path("work"), folder.path("old")).unwrap();
    fs::create_dir(folder.path("work")).unwrap();
    window.is_titled("*my.toml - unflat editor");
    window.send("mousemove 300 330 key ctrl+s ctrl+q");
    assert_eq!(window.ends(), Some(0));
    assert_eq!(folder.read("work/my.toml"), LEVEL);
}

#[test]
fn what_cannot_be_edited_is_refused_before_a_window_opens() {
    let folder = Scratch::new();
    folder.write("latin.toml", b"title = 'caf\xe9'\n");
    folder.run(&["edit", "latin.toml"]).fails(1, "Latin-1");
    folder.run(&["edit", "nowhere/my.toml"]).fails(1, "there is no folder nowhere");
    folder.run(&["edit", "latin"]).fails(1, "did you mean `latin.toml`");
    folder.run(&["edit", "new.toml"]).fails(1, "no display");
    assert!(!folder.path("new.toml").exists());
}
