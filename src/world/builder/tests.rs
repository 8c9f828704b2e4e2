use glam::{DMat2, DVec2};

use crate::assets::{Color, Source};
use crate::level::{self, Outline};
use crate::world::WorldBuilder;

#[test]
fn every_kind_of_value_arrives_exactly() {
    let (at, frame) =
        (DVec2::new(0.1 + 0.2, -1e-30), DMat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0 / 3.0]));
    let text = "\"\"\" ''' \\ é\n[[room]]\nname = 'smuggled'";
    let mut builder = WorldBuilder::new();
    builder.with("allow", ["gap", "start"]).room("a").with("floor", Color::rgb(1, 2, 3));
    builder.item("shape").with("circle.at", at).with("circle.radius", 2).with("solid", true);
    builder.player("a", at).with("frame", frame);
    builder.item("sign").with("at", [0, 0]).with("text", text);
    builder.shape([DVec2::ZERO, DVec2::X, DVec2::Y]);
    builder.build().unwrap();
    let level = level::read(&Source::new("", builder.to_toml()), None).level;

    assert_eq!((level.player.at, level.player.frame), (at, frame));
    assert_eq!(level.settings.allow, ["gap", "start"]);
    let [room] = &level.rooms[..] else { panic!("{:?}", level.rooms) };
    assert_eq!(
        (room.scenery.floor.color, &room.scenery.signs[0].text[..]),
        (Color::rgb(1, 2, 3), text)
    );
    assert_eq!(room.scenery.shapes[0].outline, Outline::Circle { at, radius: 2.0 });
    assert_eq!(
        room.scenery.shapes[1].outline,
        Outline::Polygon(vec![DVec2::ZERO, DVec2::X, DVec2::Y])
    );
}

#[test]
fn faults_are_errors_that_name_them() {
    let fault = |key: &str, value: f64| {
        let built =
            WorldBuilder::new().room("a").item("ball").with("at", [0, 0]).with(key, value).build();
        built.unwrap_err().to_string()
    };
    assert!(fault("radiu", 1.0).contains("did you mean `radius`"));
    assert!(fault("radius", f64::NAN).contains("nan"));
    assert!(fault("radius = 1\nx", 1.0).contains("unknown key"));
    let unlinked = WorldBuilder::new().room("a").link("p", "q").build();
    assert!(unlinked.unwrap_err().to_string().contains("no portal named `p`"));
}
