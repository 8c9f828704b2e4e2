//! Builds a world, and asks it questions, with no window and no GPU.
//!
//! `cargo run --example headless --no-default-features`

use unflat::{Error, Game, Mover, Obstacles, Space, Vision, World, WorldBuilder, glam::dvec2};

/// A Möbius strip, with a goal for whoever comes back mirrored.
fn strip() -> Result<World, Error> {
    let mut level = WorldBuilder::new();
    level.player("strip", [0.0, 0.5]).room("strip");
    level.wall([[-3.0, 1.0], [3.0, 1.0]]).wall([[-3.0, -1.0], [3.0, -1.0]]);
    level.portal("east", [3.0, -1.0], [3.0, 1.0]).portal("west", [-3.0, -1.0], [-3.0, 1.0]);
    level.item("goal").with("circle.at", [-1, 0]).with("circle.radius", 0.8).with("mirrored", true);
    level.link("east.left", "west.right").with("mirror", true);
    level.build()
}

fn main() -> Result<(), Error> {
    let world = strip()?;
    let start = world.start();

    let cast = Space::from(&world).cast(start, dvec2(100.0, -5.0), Obstacles::Opaque)?;
    println!("a ray meets a wall after {:.2} units and {} links", cast.distance, cast.crossings);

    let moved = Mover::new().slide(&world, start, 0.25, dvec2(6.0, 2.0))?;
    let (at, mirrored) = (moved.pose.at(), moved.pose.is_mirrored());
    println!("a body slides round to {at:.2}; mirrored: {mirrored}");

    let mut vision = Vision::new();
    for point in vision.look(&world, start, dvec2(7.0, 4.0))?.find(start) {
        println!("the player shows at {point:.2}");
    }

    let mut game = Game::new(world);
    for by in [dvec2(-1.0, 0.0), dvec2(6.0, 0.0)] {
        game.step(by)?;
        for event in game.events() {
            println!("{}: {}", event.kind.as_str(), event.text.as_deref().unwrap_or("done"));
        }
    }
    Ok(())
}
