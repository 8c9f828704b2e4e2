//! A game as one line of JSON.

use glam::DVec2;
use serde_json::{Value, json};

use crate::game::{Event, Game};
use crate::world::Pose;

/// `in_order` gives the level that a win leads to if it names none.
pub(super) fn state<'a>(game: &'a Game, in_order: impl FnOnce() -> Option<&'a str>) -> Value {
    let actors = game.actors().filter_map(|id| {
        let actor = game.actor(id).ok()?;
        let mut fields = place(game, actor.pose);
        fields["name"] = json!(game.actor_name(id));
        fields["velocity"] = pair(actor.velocity);
        Some(fields)
    });
    let mut fields = place(game, game.pose());
    fields["crossings"] = game.crossings().into();
    fields["events"] = game.events().iter().map(|it| event(game, it)).collect();
    fields["goal"] = game.goal_reached().into();
    fields["tick"] = game.ticks().into();
    fields["actors"] = actors.collect();
    if game.counters().next().is_some() {
        fields["counters"] = game.counters().collect();
    }
    if game.is_left() {
        fields["left"] = true.into();
    }
    let next = game.next_level().or_else(|| game.goal_reached().then(in_order)?);
    with_texts(fields, [("message", game.message()), ("next", next)])
}

fn place(game: &Game, pose: Pose) -> Value {
    json!({
        "room": game.world().room_name(pose.room()),
        "at": pair(pose.at()),
        "frame": [pair(pose.frame().row(0)), pair(pose.frame().row(1))],
    })
}

fn event(game: &Game, event: &Event) -> Value {
    let fields = json!({ "kind": event.kind.as_str(), "room": game.world().room_name(event.room) });
    with_texts(fields, [("name", event.name.as_deref()), ("text", event.text.as_deref())])
}

/// Adds those that there are.
fn with_texts(mut fields: Value, texts: [(&str, Option<&str>); 2]) -> Value {
    for (key, text) in texts {
        if let Some(text) = text {
            fields[key] = text.into();
        }
    }
    fields
}

fn pair(vector: DVec2) -> Value {
    // Adding zero turns -0.0 into 0.0.
    json!((vector + DVec2::ZERO).to_array())
}
