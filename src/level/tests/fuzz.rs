//! Mutated levels and moves never panic, and what is kept of them is sound.

use fastrand::Rng;
use glam::DVec2;

use super::*;
use crate::assets::{limits, moves};
use crate::property;

/// Apart by spaces.
const PIECES: &str = "[ ] [[ ]] { } , . = \" ' \"\"\" # \n \r \\ - / 0 1e308 1e-320 nan -inf \
    9223372036854775807 é 東 \u{feff} \u{1b}[2J \u{202e} \0 \t true [] {} .left \"\" \u{301} \
    \n[[room]]\n \nlike=\"yard\"\n 1979-05-27";

pub(super) fn mutated(rng: &mut Rng, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..6) {
        let at = rng.usize(..=bytes.len());
        let line_start = |at| bytes[..at].iter().rposition(|&b| b == b'\n').map_or(0, |i| i + 1);
        let line_end = |at| (at..bytes.len()).find(|&i| bytes[i] == b'\n').unwrap_or(bytes.len());
        let value = |at| (line_start(at)..line_end(at)).skip_while(|&i| bytes[i] != b'=').nth(1);
        let value = |at| value(at).unwrap_or(at)..line_end(at);
        let other = rng.usize(..=bytes.len());
        let piece = rng.choice(Vec::from_iter(PIECES.split(' '))).unwrap().as_bytes().to_vec();
        let (range, new) = match rng.u8(..40) {
            0 => (at..at, vec![rng.u8(..)]),
            1 => (at..bytes.len(), Vec::new()),
            2..8 => (at..bytes.len().min(at + rng.usize(..12)), Vec::new()),
            8..16 => (at..bytes.len().min(at + rng.usize(..3)), piece),
            16..22 => (value(at), piece),
            22..30 => (value(at), bytes[value(other)].to_vec()),
            30..34 => (line_start(at)..line_end(at), Vec::new()),
            _ => (line_start(at)..line_end(at), bytes[line_start(other)..line_end(other)].to_vec()),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Calls `check` on each mutation that is still text, and shows it if that panics.
fn fuzz(samples: &[&str], check: impl Fn(&Source) + std::panic::RefUnwindSafe) {
    property::run(2000, |rng| {
        let sample = samples[rng.usize(..samples.len())];
        let bytes = mutated(rng, sample);
        let outcome = std::panic::catch_unwind(|| match Source::decode("fuzz", bytes.clone()) {
            Ok(source) => check(&source),
            Err(error) => assert_printable(&error.to_string()),
        });
        assert!(outcome.is_ok(), "{:?}", String::from_utf8_lossy(&bytes));
    });
}

fn assert_printable(report: &str) {
    assert!(
        !report.contains(|c: char| c != '\n' && (c.is_control() || c == '\u{202e}')),
        "{report:?}"
    );
}

fn assert_sound(level: &Level) {
    let within = |point: &DVec2| point.abs().cmple(DVec2::splat(limits::COORDINATE)).all();
    assert!(
        level.settings.style.view > 0.0
            && level.player.radius > 0.0
            && level.player.frame.inverse().is_finite()
    );
    assert!(level.player.room < level.rooms.len().max(1));
    for room in &level.rooms {
        for Wall { points, .. } in &room.walls {
            assert!(points.len() > 1 && points.iter().all(within));
            assert!(points.windows(2).all(|pair| pair[0] != pair[1]));
        }
        assert!(room.portals.iter().all(|portal| portal.points[0] != portal.points[1]));
        for Door { key, plate, name, .. } in &room.objects.doors {
            assert!(key.is_some() || plate.is_some() || name.is_some());
        }
        for actor in &room.objects.actors {
            assert!(within(&actor.at) && actor.radius > 0.0 && (0.0..=1.0).contains(&actor.bounce));
            let mut sizes = actor.picture.0.iter().map(|picture| picture.size(actor.radius));
            assert!(sizes.all(|size| size.is_finite() && size.min_element() > 0.0));
        }
    }
    let exists = |end: &PortalRef| end.portal < level.rooms[end.room].portals.len();
    for Link { from, gluing, .. } in &level.links {
        assert!(match gluing {
            Gluing::Sides(to, by) => {
                exists(to) && to.side.is_some() == from.side.is_some() && by.stretch > 0.0
            }
            Gluing::Matrix(room, by) => {
                *room < level.rooms.len() && by.matrix.inverse().is_finite()
            }
        });
        assert!(exists(from));
    }
}

#[test]
fn levels() {
    with_files(|folder| {
        fuzz(&[EVERY_KEY, STARTER], |source| {
            let Reading { level, diagnostics, .. } = read(source, Some(folder));
            assert_sound(&level);
            assert_printable(&source.report(&diagnostics));
            assert!(
                diagnostics.iter().all(|d| d.help.is_some() && d.span.start <= source.text.len())
            );
            if diagnostics.is_empty() {
                // Nothing may be dropped in silence.
                let document: toml_edit::DocumentMut = source.text.parse().unwrap();
                let written = |key| document.get(key).and_then(|item| item.as_array_of_tables());
                assert!(!level.rooms.is_empty());
                assert!(written("room").is_none_or(|rooms| rooms.len() == level.rooms.len()));
                assert!(written("link").is_none_or(|links| links.len() == level.links.len()));
            }
        });
    });
}

#[test]
fn moves() {
    fuzz(
        &[
            "# there\n1.5 -2\n\n0 1e-9 # and back\r\n-9999 +3\nwait 20\npress fire\naim 1 2\nrelease fire\n",
        ],
        |source| match moves::read_moves(source) {
            Ok(steps) => {
                let is_long = |it: &moves::Input| matches!(it, moves::Input::Move { by, .. } if by.length() > limits::MOVE_LENGTH);
                assert!(!steps.iter().any(is_long));
                let again = Source::new("", moves::write_moves(&steps));
                assert_eq!(moves::read_moves(&again), Ok(steps));
            }
            Err(error) => assert_printable(&error.to_string()),
        },
    );
}
