//! Any run of edits, on a level that is spelt in any way.

mod mishaps;
mod user;

use std::fs;

use fastrand::Rng;
use glam::DVec2;

use super::{Folder, edit};
use crate::app::editor::document::{Snapshot, Subject};
use crate::app::editor::text::{self, Address, Change, Step};
use crate::assets::Location;
use crate::level::{self, ItemKind, Level, PortalName, Side, write::Value};
use crate::property;

/// One level, three times. Each has the comments `first` and `kept`.
const SPELLINGS: [&str; 3] = [
    r##"# first
view = 10 # kept

[player]
room = "a"
at = [1, 1]

[[room]]
name = "a"

# A wall
[[room.wall]]
points = [[-5, -5], [5, -5], [5, 5], [-5, 5]]
closed = true

[[room.portal]]
name = "p"
points = [[5, -1], [5, 1]]

[[room.shape]]
[room.shape.circle]
at = [2, 2]
radius = 1

[[room.wall]]
points = [[0, 0], [0, 2]]

[[link]]
from = "p.left"
to = "b/q.right"

[[room]]
name = "b"

[[room.portal]]
name = "q"
points = [[0, 0], [0, 2]]
"##,
    r##"# first
view=10.0 # kept
player={room='a',at=[1,1]}
link=[{from='p.left',to='b/q.right'}]
room=[{name='a',wall=[{points=[[-5,-5],[5,-5],[5,5],[-5,5]],closed=true},{points=[[0,0],[0,2]]}],portal=[{name='p',points=[[5,-1],[5,1]]}],shape=[{circle.at=[2,2],circle.radius=1}]},
  {name='b',portal=[{name='q',points=[[0,0],[0,2]]},]}]"##,
    r##"# first
player.room = "a"
"view" = 1e1 # kept
player.at = [ 1 , 1 ]
[[room]]
	name = """a"""
	wall = [ # é
		{ points = [
			[-5, -5], # a comma, and a ] too
			[5, -5]
			, [5, 5],
			[-5, 5]
		], closed = true },
		{ points = [[0, 0], [0, 2]] } # last
	]
	portal = [
		{
			name = "p", # 界
			points = [[5, -1], [5, 1]],
		},
	]
	[[ room . shape ]]
	circle.at = [2, 2]
	circle.radius = 1
[[room]]
	name = "b"
	portal = [{ name = "q", points = [[0, 0], [0, 2]] }]
[[link]]
	from = "p.left"
	to = "b/q.right" # no line end"##,
];

#[test]
fn any_run_of_edits_saved_and_reopened_is_the_same_level() {
    property::run(25, |rng| {
        let seed = rng.u64(..);
        let levels = SPELLINGS.map(|spelling| {
            let text = spelling.replace('\n', if rng.bool() { "\r\n" } else { "\n" });
            let units = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
            let bytes = match rng.u8(..3) {
                0 => text.clone().into_bytes(),
                1 => format!("\u{feff}{text}").into_bytes(),
                _ => units().flat_map(u16::to_le_bytes).collect(),
            };
            run_of_edits(&bytes, &mut Rng::with_seed(seed))
        });
        assert!(
            levels.iter().all(|level| *level == levels[0]),
            "the spelling mattered: {levels:#?}"
        );
    });
}

/// Gives the level that the saved file holds.
fn run_of_edits(bytes: &[u8], rng: &mut Rng) -> String {
    let folder = Folder::with(bytes);
    let mut document = folder.open();
    let is_crlf = document.text().contains('\r');
    for _ in 0..rng.usize(1..50) {
        let now = document.now();
        match rng.u8(..10) {
            0 => drop(document.undo()),
            1 => drop(document.redo()),
            _ => {
                let changes = some_edit(&now, rng).unwrap_or_default();
                let mut expected = now.tree.root.value();
                changes.iter().for_each(|change| imitate(&mut expected, change));
                let made = text::apply(&now.tree, changes.clone());
                let made = made.unwrap_or_else(|_| panic!("{changes:?} in\n{}", now.tree.text));
                assert_eq!(
                    sorted(made.root.value()),
                    sorted(expected),
                    "{changes:?}\n{}",
                    made.text
                );
                edit(&mut document, changes);
            }
        }
        let lost = |words: &&String| words.starts_with("there is no ") && !words.contains(" key ");
        let now = document.now();
        let mut messages = now.findings.iter().map(|finding| &finding.diagnostic.message);
        assert_eq!(messages.find(lost), None, "{}", document.text());
    }
    document.save().unwrap();
    let reopened = Location::disk(folder.level()).source().unwrap();
    let text = &reopened.text;
    assert_eq!(text, document.text());
    assert!(text.starts_with("# first") && text.contains(" # kept"), "{text}");
    assert_eq!(text.matches("\r\n").count(), if is_crlf { text.matches('\n').count() } else { 0 });

    while document.undo().is_some() {}
    document.save().unwrap();
    assert_eq!(fs::read(folder.level()).unwrap(), bytes);
    without_spans(&level::read(&reopened, None).level)
}

fn without_spans(level: &Level) -> String {
    regex_lite::Regex::new(r"span: \d+\.\.\d+")
        .unwrap()
        .replace_all(&format!("{level:?}"), "")
        .into()
}

/// One of the things that a user can do. `None` if it does not apply or is refused.
fn some_edit(now: &Snapshot, rng: &mut Rng) -> Option<Vec<Change>> {
    let room = rng.usize(..now.names().rooms.len());
    let point = |rng: &mut Rng| (property::point(rng, 80.0)).round() / 10.0;
    let points: Vec<_> = (0..4).map(|_| point(rng)).collect();
    let name = |rng: &mut Rng| Some(rng.choice(["a", "b", "p", "q", "é-1", "no good"])?.into());
    let things = now.things_in(room);
    let thing = rng.choice(&things).map(|thing| thing.subject);
    let several: Vec<_> = things.iter().map(|it| it.subject).filter(|_| rng.u8(..3) == 0).collect();
    let end = |rng: &mut Rng| {
        let room = rng.usize(..now.names().rooms.len());
        let mut portals = now.things_in(room);
        portals.retain(|thing| thing.subject.is(ItemKind::Portal));
        let side = rng.choice([Side::Left, Side::Right]);
        Some(PortalName { room, portal: rng.choice(portals)?.name.clone()?, side })
    };
    let link = rng.choice(0..now.tree.root.list("link").len()).map(Subject::Link);
    let set = |subject: Subject, key, value| now.set(&subject.address().key(key), value).ok();
    Some(match rng.u8(..20) {
        0..=3 => {
            use ItemKind::{Door, Goal, Light, Portal, Shape, Sign, Wall};
            let kind = rng.choice([Wall, Shape, Portal, Door, Sign, Light, Goal])?;
            let place = match kind {
                Portal | Door => ("points", points[..2].into()),
                Sign | Light => ("at", points[0].into()),
                _ => ("points", points[..].into()),
            };
            now.add_new(room, kind, Value::table([place]), "").changes
        }
        4 => now.add_room(room),
        5 => now.copy_room(room),
        6 => now.shift(&several, points[0]),
        7 => now.add(room, now.copies(&several, DVec2::ONE)).changes,
        8 => now.delete(&several).ok()?,
        9 => now.delete(&[link.filter(|_| rng.bool()).unwrap_or(Subject::Room(room))]).ok()?,
        10 => now.reshape(thing?, rng.usize(..2), points[0]),
        11 => now.remove_corner(thing?, rng.usize(..3)).ok()?,
        12 => {
            let wall = thing.filter(|thing| thing.is(ItemKind::Wall))?.address();
            vec![Change::InsertAfter(wall.key("points").index(rng.usize(..2)), points[0].into())]
        }
        13 => now.put_start(room, points[0]),
        14 => now.link(&end(rng)?, &end(rng)?),
        15 => set(Subject::Room(room), "name", name(rng))?,
        16 => set(thing.filter(|thing| thing.is(ItemKind::Portal))?, "name", name(rng))?,
        17 => set(thing?, "color", rng.bool().then(|| "tan".into()))?,
        18 => set(link?, "stretch", rng.bool().then(|| property::magnitude(rng, 0.1, 9.0).into()))?,
        _ => match rng.u8(..4) {
            0 => set(Subject::Level, "title", Some("a \"b\"\n# c".into()))?,
            1 => set(Subject::Start, "light", rng.bool().then(|| Value::table([])))?,
            2 => now.allow("gap"),
            _ => now.continue_floor(room, rng.choice(&now.glue_in(room))?),
        },
    })
}

/// Makes a change to plain values, which have no layout to get wrong.
fn imitate(root: &mut Value, change: &Change) {
    let (Change::Set(address, _)
    | Change::Remove(address)
    | Change::Push(address, _)
    | Change::InsertAfter(address, _)) = change;
    let (above, last) = address.split_last().unwrap();
    match (change, reach(root, &above), last) {
        (Change::Set(_, value), ..) => *reach(root, address) = value.clone(),
        (Change::Push(_, value), ..) => match reach(root, address) {
            Value::List(list) => list.push(value.clone()),
            missing => *missing = Value::List(vec![value.clone()]),
        },
        (Change::InsertAfter(_, value), Value::List(list), Step::Index(index)) => {
            list.insert(index + 1, value.clone());
        }
        (Change::Remove(_), Value::List(list), Step::Index(index)) => drop(list.remove(*index)),
        (Change::Remove(_), Value::Table(entries), Step::Key(key)) => {
            entries.retain(|it| it.0 != *key)
        }
        _ => panic!("{change:?} does not fit"),
    }
}

fn reach<'a>(root: &'a mut Value, address: &Address) -> &'a mut Value {
    address.0.iter().fold(root, |value, step| match (value, step) {
        (Value::List(list), Step::Index(index)) => &mut list[*index],
        (Value::Table(entries), Step::Key(key)) => {
            let place = entries.iter().position(|entry| entry.0 == *key).unwrap_or_else(|| {
                entries.push((key.clone(), Value::table([])));
                entries.len() - 1
            });
            &mut entries[place].1
        }
        _ => panic!("{address:?} leads nowhere"),
    })
}

/// With keys in order, and no empty list, which sections cannot spell.
fn sorted(value: Value) -> Value {
    match value {
        Value::List(list) => Value::List(list.into_iter().map(sorted).collect()),
        Value::Table(mut entries) => {
            entries.retain(|entry| entry.1 != Value::List(Vec::new()));
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Value::Table(entries.into_iter().map(|(key, value)| (key, sorted(value))).collect())
        }
        other => other,
    }
}
