//! The player's ears.

use super::blend::Blend;
use crate::assets::Clip;
use crate::game::{BodyId, Game};
use crate::space::Space;
use crate::space::hearing::{Emitter, Heard, listen};
use crate::space::sight::Sight;
use crate::world::{Pose, WorldId};

/// Tells a game's loops apart, from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    /// By its place among all the level's sounds.
    Room(usize),
    Body(BodyId),
}

/// A sound that loops somewhere in a game.
pub(super) struct Looping<'a> {
    pub owner: Owner,
    pub clip: &'a Clip,
    pub volume: f64,
    pub emitter: Emitter,
}

/// All that are not turned off, in earshot or not.
pub(super) fn loops(game: &Game) -> impl Iterator<Item = Looping<'_>> {
    let rooms = game.world().objects.iter().enumerate();
    let placed = rooms.flat_map(|(room, it)| it.sounds.iter().map(move |sound| (room, sound)));
    let placed = placed.enumerate().map(|(number, (room, it))| Looping {
        owner: Owner::Room(number),
        clip: &it.source.sound.file,
        volume: game.volumes.get(number).copied().unwrap_or(it.source.sound.volume),
        emitter: Emitter { room, at: it.at, range: it.source.range },
    });
    let carried = game.bodies.actors().filter_map(|id| {
        let (body, source) = (&game.bodies[id], game.bodies[id].sound.as_ref()?);
        let emitter = Emitter { room: body.pose.room, at: body.pose.at, range: source.range };
        Some(Looping {
            owner: Owner::Body(id),
            clip: &source.sound.file,
            volume: body.volume,
            emitter,
        })
    });
    placed.chain(carried).filter(|it| it.volume > 0.0)
}

/// Whether there is anything but its music to hear, near or far.
pub(crate) fn has_sound(game: &Game) -> bool {
    !game.effects.cues.is_empty() || loops(game).next().is_some()
}

/// It works again only when something has moved or changed.
#[derive(Default)]
pub(super) struct Listener {
    sight: Sight,
    /// The ear with its radius, and the revision of the world with its doors.
    known: Option<(Pose, f64, WorldId, Vec<bool>)>,
    emitters: Vec<Emitter>,
    blends: Vec<Blend>,
}

impl Listener {
    /// How each emitter is heard at full volume.
    pub fn hear(&mut self, game: &Game, emitters: Vec<Emitter>) -> &[Blend] {
        let (space, player) = (Space::from(game), &game.bodies[BodyId::PLAYER]);
        let now = Some((player.pose, player.radius, space.world.revision, space.doors.to_vec()));
        if now != self.known || emitters != self.emitters {
            let Heard { ways, horizon, .. } =
                listen(space, player.pose, &emitters, &mut self.sight);
            let blend = |(ways, it): (&Vec<_>, &Emitter)| {
                Blend::of(ways, it.range, horizon, 2.0 * player.radius)
            };
            self.blends = ways.iter().zip(&emitters).map(blend).collect();
            (self.known, self.emitters) = (now, emitters);
        }
        &self.blends
    }
}
