//! A change touches only its own bytes.

use super::at;
use crate::app::editor::text::{self, Change, Tree};
use crate::level::write::Value;

fn value(text: &str) -> Value {
    Value::parse(text).unwrap()
}

/// With both kinds of line end.
#[track_caller]
fn assert_changes(before: &str, change: Change, after: &str) {
    for newline in ["\n", "\r\n"] {
        let [before, after] = [before, after].map(|text| text.replace('\n', newline));
        assert_eq!(text::apply(&Tree::parse(before), vec![change.clone()]).unwrap().text, after);
    }
}

#[test]
fn a_new_value_keeps_the_spelling_of_what_stays() {
    assert_changes(
        "points   = [ [1.0, 2],   # first\n  [3e0, +4] ] # end\n",
        Change::Set(at("points"), value("[[1, 5], [3, 4]]")),
        "points   = [ [1.0, 5],   # first\n  [3e0, +4] ] # end\n",
    );
}

#[test]
fn a_new_key_goes_after_the_last_of_its_table() {
    let set = || Change::Set(at("player.speed"), value("2"));
    assert_changes(
        "[player]\n  at = [0, 0] # here\n\n# The yard\n[[room]]\n",
        set(),
        "[player]\n  at = [0, 0] # here\n  speed = 2\n\n# The yard\n[[room]]\n",
    );
    assert_changes("player = { radius = 1 }\n", set(), "player = { radius = 1, speed = 2 }\n");
    assert_changes(
        "player.radius = 1\nview = 3\n",
        set(),
        "player.radius = 1\nview = 3\nplayer.speed = 2\n",
    );
    assert_changes(
        "view = 3\n\n# The yard\n[[room]]\n",
        set(),
        "view = 3\n\n[player]\nspeed = 2\n\n# The yard\n[[room]]\n",
    );
}

#[test]
fn a_new_item_is_written_like_its_neighbours() {
    let push = || Change::Push(at("room.0.ball"), value("{ at = [1, 2] }"));
    assert_changes(
        "[[room]]\n[[room.sign]]\nsize = 1\n\n# Next\n[[room]]\n",
        push(),
        "[[room]]\n[[room.sign]]\nsize = 1\n\n[[room.ball]]\nat = [1, 2]\n\n# Next\n[[room]]\n",
    );
    assert_changes(
        "[[room]]\nball = [\n  { at = [0, 0] }, # red\n]\n",
        push(),
        "[[room]]\nball = [\n  { at = [0, 0] }, # red\n  { at = [1, 2] },\n]\n",
    );
    assert_changes(
        "[[room]]\nname = 'a'",
        push(),
        "[[room]]\nname = 'a'\n\n[[room.ball]]\nat = [1, 2]\n",
    );
}

#[test]
fn what_is_removed_takes_its_own_comment_and_no_other() {
    assert_changes(
        "# Top\nview = 3\n\n# One\n[[link]]\nfrom = 'a'\n\n# Two\n[[link]]\nfrom = 'b'\n",
        Change::Remove(at("link.0")),
        "# Top\nview = 3\n\n# Two\n[[link]]\nfrom = 'b'\n",
    );
    assert_changes(
        "a = [\n  1, # one\n  2, # two\n  3,\n]\n",
        Change::Remove(at("a.1")),
        "a = [\n  1, # one\n  3,\n]\n",
    );
    assert_changes("a = { b = 1, c = 2 }\n", Change::Remove(at("a.c")), "a = { b = 1 }\n");
}

#[test]
fn text_stays_text() {
    for text in ["\"]\n[[room]]\n", "back\\slash", "\u{1b}[2J\r\t", "'''", "é # 界", ""] {
        let change = Change::Set(at("title"), text.into());
        let tree = text::apply(&Tree::parse("title = 'old'\n".into()), vec![change]).unwrap();
        assert_eq!(tree.root.value(), Value::table([("title", text.into())]));
    }
}

#[test]
fn a_syntax_error_elsewhere_is_left_alone_and_can_be_replaced() {
    let broken = "view = 1,5\nshadow = 'red'\n";
    assert_changes(
        broken,
        Change::Set(at("shadow"), "tan".into()),
        "view = 1,5\nshadow = \"tan\"\n",
    );
    assert_changes(broken, Change::Set(at("view"), 1.5.into()), "view = 1.5\nshadow = 'red'\n");
}
