//! A world takes no pose or room of another, even of the same level.

use unflat::{
    Color, Drawable, Game, Look, Renderer, Scene, Vision, World,
    glam::{DMat2, DVec2},
};

fn twins() -> [World; 2] {
    [(); 2].map(|()| World::parse("[[room]]\nname = 'a'\nball = [{ at = [2, 0] }]").unwrap())
}

#[test]
fn a_foreign_room_is_refused_and_a_foreign_pose_is_found_nowhere() {
    let [own, other] = twins();
    let room = other.start().room();
    assert!(own.pose(room, DVec2::ZERO, DMat2::IDENTITY).is_err());
    assert_eq!((own.room_name(room), other.room_name(room)), ("", "a"));
    let mut vision = Vision::new();
    let seen = vision.look(&own, own.start(), DVec2::ONE).unwrap();
    assert_eq!((seen.find(own.start()).len(), seen.find(other.start()).len()), (1, 0));
    assert_eq!((own.start(), own.start().room()), (other.start(), room), "runs can be compared");
}

#[test]
fn a_foreign_eye_is_refused_and_foreign_things_are_not_drawn() {
    let [own, other] = twins();
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_look(&Look::load("flat").unwrap()).unwrap();
    let mut draw = |scene: Scene<'_>| renderer.capture(&scene, 48, 36);
    let error = draw(Scene::new(&own, other.start())).unwrap_err();
    assert!(error.to_string().contains("another world"), "{error}");

    let plain = Scene::new(&own, own.start());
    let bare = draw(plain).unwrap();
    for (pose, shows) in [(own.start(), true), (other.start(), false)] {
        let (discs, mut scene) = ([Drawable::disc(pose, 2.0, Color::BLACK)], plain);
        scene.drawables = &discs;
        assert_eq!(draw(scene).unwrap() != bare, shows);
    }
    let game = Game::new(other);
    let mut scene = game.scene();
    assert_ne!(draw(scene).unwrap(), bare);
    (scene.world, scene.eye) = (&own, own.start());
    assert_eq!(draw(scene).unwrap(), bare);
}
