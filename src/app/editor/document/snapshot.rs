//! All that is read from one version of a level's text.

use std::cell::OnceCell;
use std::sync::Arc;

use web_time::{Duration, Instant};

use glam::DVec2;

use super::things::{Geometry, Subject, Thing, own_things};
use super::{links, references::Files};
use crate::app::editor::text::{self, Address, Change, Step, Tree};
use crate::assets::{Diagnostic, Error, Location, Source};
use crate::check;
use crate::game::Game;
use crate::geometry::Bounds;
use crate::level::{ItemKind, Names, write::Value};
use crate::world::{Loaded, World};

/// More findings than this are of no use in a list, and slow to place.
const MOST_FINDINGS: usize = 200;

pub(crate) struct Snapshot {
    pub tree: Tree,
    /// In as much of the level as is sound. No script has run, since one could change what the text says.
    pub game: Game,
    /// Errors, or else warnings, in the order of the text.
    pub findings: Vec<Finding>,
    /// Where its paths start from.
    pub folder: Location,
    files: OnceCell<Files>,
    /// How long it took to read.
    pub cost: Duration,
    /// By room, without what the room has by `like`.
    things: Vec<Vec<Thing>>,
}

/// An error or a warning, and where to show it.
pub(crate) struct Finding {
    pub diagnostic: Diagnostic,
    pub line: usize,
    pub subject: Subject,
    /// A room and a point of it.
    pub place: Option<(usize, DVec2)>,
}

impl Finding {
    pub fn room(&self) -> Option<usize> {
        match (self.place, self.subject) {
            (Some((room, _)), _) | (_, Subject::Room(room) | Subject::Item { room, .. }) => {
                Some(room)
            }
            _ => None,
        }
    }
}

impl Snapshot {
    pub fn new(tree: Tree, folder: Location) -> Self {
        let started = Instant::now();
        let Loaded { source, world, mut diagnostics, .. } =
            Loaded::new(Source::new("level", tree.text.clone()), Some(folder.clone()));
        // What is left of a faulty level would raise false alarms.
        if diagnostics.is_empty() {
            diagnostics = check::warnings(&world);
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);

        let rooms = tree.root.list("room").iter().enumerate();
        let mut things: Vec<_> = rooms.map(|(index, room)| own_things(index, room)).collect();
        let player = &world.player;
        if let Some(things) = things.get_mut(player.room) {
            let reach = DVec2::splat(player.radius * world.start().size());
            let geometry = Geometry::Spot { at: player.at, reach, angle: 0.0 };
            things.push(Thing { subject: Subject::Start, name: None, geometry });
        }
        let (game, findings, cost) = (Game::unstarted(world), Vec::new(), Duration::ZERO);
        let files = OnceCell::new();
        let mut snapshot = Self { tree, game, findings, folder, files, cost, things };
        let shown = diagnostics.into_iter().take(MOST_FINDINGS);
        snapshot.findings = shown.map(|diagnostic| snapshot.locate(diagnostic, &source)).collect();
        snapshot.cost = started.elapsed();
        snapshot
    }

    /// The level as it would be after these changes.
    pub fn after(&self, changes: Vec<Change>) -> Result<Self, Error> {
        Ok(Self::new(self.tree_after(changes)?, self.folder.clone()))
    }

    /// The text as it would be after these changes, with its links seen to.
    pub fn tree_after(&self, changes: Vec<Change>) -> Result<Tree, Error> {
        let tree = text::apply(&self.tree, changes)?;
        let repairs = links::repairs(self.names(), &tree);
        if repairs.is_empty() { Ok(tree) } else { text::apply(&tree, repairs) }
    }

    pub fn files(&self) -> &Files {
        self.files.get_or_init(|| Files::new(&self.tree, &self.folder))
    }

    pub fn names(&self) -> &Names {
        &self.tree.names
    }

    pub fn world(&self) -> &Arc<World> {
        self.game.world()
    }

    /// What a room holds: its own things first, and then those that it has by `like`.
    pub fn things_in(&self, room: usize) -> Vec<&Thing> {
        let shows = |home, thing: &Thing| match (thing.subject, &thing.name) {
            (Subject::Start, _) => home == room,
            (subject, Some(name)) if subject.is(ItemKind::Portal) => {
                self.names().rooms[room].portals.get(name).is_none_or(|&written| written == home)
            }
            _ => true,
        };
        let homes = self.names().lineage(room);
        homes.flat_map(|home| self.things[home].iter().filter(move |it| shows(home, it))).collect()
    }

    /// A box round all that a room holds, which has an area even if the room is empty.
    pub fn bounds(&self, room: usize) -> Bounds {
        let things = self.things_in(room).into_iter().map(|thing| thing.geometry.bounds());
        let made = self.glue_in(room).into_iter().map(|glue| Bounds::of(glue.ends));
        let all = things.chain(made).reduce(Bounds::union).unwrap_or(Bounds::of([DVec2::ZERO]));
        let is_bare = self.things_in(room).iter().all(|it| it.geometry.points().len() == 1);
        if is_bare || all.size() == DVec2::ZERO { all.grown(4.0) } else { all }
    }

    /// One of a room's keys, as its own or by `like`.
    pub fn room_value(&self, room: usize, key: &str) -> Option<Value> {
        let written = |room| self.tree.value(&Subject::Room(room).address().key(key));
        self.names().lineage(room).find_map(written)
    }

    /// A thing, and the room that it is written in.
    pub fn thing(&self, subject: Subject) -> Option<(usize, &Thing)> {
        let room = match subject {
            Subject::Item { room, .. } => room,
            Subject::Start => self.world().player.room,
            _ => return None,
        };
        Some((room, self.things.get(room)?.iter().find(|thing| thing.subject == subject)?))
    }

    /// The place in the text's links of one of the world's, which lacks those that are faulty.
    pub fn written_link(&self, link: usize) -> Subject {
        Subject::holding(&self.tree.address_at(self.world().links[link].span.start))
    }

    fn locate(&self, diagnostic: Diagnostic, source: &Source) -> Finding {
        let address = self.tree.address_at(diagnostic.span.start);
        let (line, _) = source.line_and_column(diagnostic.span.start);
        let subject = Subject::holding(&address);
        let place = diagnostic.place().or_else(|| self.place(subject, &address));
        Finding { line, subject, place, diagnostic }
    }

    fn place(&self, subject: Subject, address: &Address) -> Option<(usize, DVec2)> {
        let Subject::Link(_) = subject else {
            return self.thing(subject).map(|(room, thing)| (room, thing.geometry.middle()));
        };
        let link = self.tree.get(&subject.address())?;
        let is_to = address.0.last() == Some(&Step::Key("to".into()));
        let keys = if is_to { ["to", "from"] } else { ["from", "to"] };
        let end = keys.into_iter().find_map(|key| self.names().resolve(link.text(key)?).ok())?;
        let portal = self.things_in(end.room).into_iter().find(|thing| {
            thing.subject.is(ItemKind::Portal) && thing.name.as_ref() == Some(&end.portal)
        })?;
        Some((end.room, portal.geometry.middle()))
    }
}
