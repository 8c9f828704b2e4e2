mod locked;

use std::fmt::Write;

use glam::{DAffine2, DVec2};

use super::warnings;
use crate::property::{self, toml_matrix, toml_points};
use crate::world::{Reach, World};

/// Each warning as `kind: message`.
fn found(level: &str) -> Vec<String> {
    World::parse(level).unwrap().warnings()
}

/// Asserts one warning for each pair, of that kind and with those words.
#[track_caller]
fn assert_warns(level: &str, expected: &[(&str, &str)]) {
    let found = found(level);
    let fits = |(found, (kind, words)): (&String, &(&str, &str))| {
        found.starts_with(kind) && found.contains(words)
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(fits), "{found:#?}");
    let kinds: Vec<_> = expected.iter().map(|(kind, _)| kind).collect();
    assert_eq!(self::found(&format!("allow = {kinds:?}\n{level}")), [""; 0]);
}

/// One room, bounded by a portal named `p0`, `p1` and so on along each side of a polygon.
fn polygon(corners: &[DVec2], links: &str) -> String {
    let middle = corners.iter().sum::<DVec2>() / corners.len() as f64;
    let mut text =
        format!("player.at = {:?}\nlink = [{links}]\n[[room]]\nname = 'a'\n", middle.to_array());
    for (i, side) in crate::geometry::edges(corners).enumerate() {
        writeln!(text, "[[room.portal]]\nname = 'p{i}'\npoints = {}", toml_points(&side)).unwrap();
    }
    text
}

fn regular(sides: u32) -> Vec<DVec2> {
    let turn = |i| std::f64::consts::TAU * f64::from(i) / f64::from(sides);
    (0..sides).map(|i| DVec2::from_angle(turn(i)) * 3.0).collect()
}

fn glue(pairs: &[(u32, u32, bool)]) -> String {
    let link = |(a, b, mirror): &(u32, u32, bool)| {
        format!("{{ from = 'p{a}.left', to = 'p{b}.left', mirror = {mirror} }},")
    };
    pairs.iter().map(link).collect()
}

/// Two closed rooms with a doorway between them. `near` and `far` are more keys for each.
fn doorway(near: &str, far: &str, link: &str) -> String {
    format!(
        "player.at = [-2, 0]
         link = [{{ from = 'a/p.left', to = 'b/p.right', {link} }}]
         [[room]]
         name = 'a'
         wall = [{{ points = [[-4, -4], [0, -4], [0, 4], [-4, 4]], closed = true }}]
         portal = [{{ name = 'p', points = [[0, -1], [0, 1]] }}]
         {near}
         [[room]]
         name = 'b'
         wall = [{{ points = [[5, -4], [9, -4], [9, 4], [5, 4]], closed = true }}]
         portal = [{{ name = 'p', points = [[5, -1], [5, 1]] }}]
         {far}"
    )
}

/// A portal from [0, -1] to [0, 1] in each of two rooms, and more in the first.
fn free_standing(link: &str, more: &str) -> String {
    format!(
        "player.at = [-2, 0]
         link = [{{ {link} }}]
         room = [
             {{ name = 'a', portal = [{{ name = 'p', points = [[0, -1], [0, 1]] }}], {more} }},
             {{ name = 'b', portal = [{{ name = 'q', points = [[0, -1], [0, 1]] }}] }},
         ]"
    )
}

#[test]
fn flat_surfaces_close_up_however_they_are_sheared() {
    let torus = glue(&[(0, 2, false), (1, 3, false)]);
    assert_warns(&polygon(&regular(4), &torus), &[]);
    assert_warns(&polygon(&regular(4), &glue(&[(0, 2, true), (1, 3, false)])), &[]);
    assert_warns(&polygon(&regular(6), &glue(&[(0, 3, false), (1, 4, false), (2, 5, false)])), &[]);
    property::run(30, |rng| {
        let mut matrix = property::matrix(rng);
        matrix.y_axis *= matrix.determinant().signum();
        let map = DAffine2::from_mat2_translation(matrix, property::point(rng, 1e3));
        let corners: Vec<_> = regular(4).into_iter().map(|p| map.transform_point2(p)).collect();
        let link = |i: usize| {
            let shift = (corners[i] - corners[(i + 3) % 4]).to_array();
            format!("{{ from = 'p{i}', shift = {shift:?} }}")
        };
        assert_warns(&polygon(&corners, &format!("{}, {}", link(0), link(1))), &[]);
    });
}

#[test]
fn a_cone_point_is_reported_once_with_its_angle() {
    let octagon = glue(&[(0, 4, false), (1, 5, false), (2, 6, false), (3, 7, false)]);
    assert_warns(&polygon(&regular(8), &octagon), &[("cone-point", "is 1080°")]);
    let projective = polygon(&regular(4), &glue(&[(0, 2, true), (1, 3, true)]));
    assert_warns(&projective, &[("cone-point", "is 180°"); 2]);
    assert_warns(&polygon(&regular(5), &glue(&[(0, 1, false)])), &[("cone-point", "is 108°")]);

    let points = Reach::new(&World::parse(&polygon(&regular(8), &octagon)).unwrap()).cone_points();
    assert_eq!(points.len(), 1);
    assert!(points.iter().all(|point| (point.degrees - 1080.0).abs() < 1e-9));
    assert!(regular(8).iter().all(|&corner| points[0].places.contains(&(0, corner))));
}

#[test]
fn a_side_linked_to_itself_by_a_half_turn_has_a_cone_point_in_its_middle() {
    let level = polygon(&regular(4), &glue(&[(0, 0, false)]));
    assert_warns(&level, &[("cone-point", "[1.5, 1.5] on `a/p0`: the angle round it is 180°")]);
}

#[test]
fn mirrors_close_up_only_at_the_angles_of_a_kaleidoscope() {
    let mirrors = |sides| glue(&(0..sides).map(|i| (i, i, true)).collect::<Vec<_>>());
    assert_warns(&polygon(&regular(3), &mirrors(3)), &[]);
    assert_warns(&polygon(&regular(4), &mirrors(4)), &[]);
    assert_warns(&polygon(&regular(6), &mirrors(6)), &[("cone-point", "meet there at 120°"); 6]);
}

#[test]
fn a_portal_that_stands_free_has_two_ends_in_the_open() {
    assert_warns(&free_standing("from = 'p', to = 'q'", ""), &[("cone-point", "is 720°"); 2]);
    let one_side = free_standing("from = 'p.left', to = 'q.right'", "");
    assert_warns(&one_side, &[("cone-point", "wall to wall, is 720°"); 2]);
    let one_way = free_standing("from = 'p', to = 'q', one_way = true", "");
    assert_warns(&one_way, &[("cone-point", "one-way link"); 2]);
}

#[test]
fn a_lap_of_360_degrees_that_scales_is_a_cone_point() {
    let level = "player.at = [1, 1]
        link = [{ from = 'p.left', to = 'q.right' }, { from = 'r.left', to = 's.right' }]
        [[room]]
        name = 'upper'
        wall = [{ points = [[4, 0], [4, 4], [-4, 4], [-4, 0]] }]
        portal = [{ name = 'p', points = [[0, 0], [4, 0]] }, { name = 'r', points = [[-4, 0], [0, 0]] }]
        [[room]]
        name = 'lower'
        wall = [{ points = [[4, 0], [4, -4], [-2, -4], [-2, 0]] }]
        portal = [{ name = 'q', points = [[0, 0], [4, 0]] }, { name = 's', points = [[-2, 0], [0, 0]] }]";
    assert_warns(level, &[("cone-point", "360° round it scales")]);
    assert_warns(&level.replace("[-2, ", "[-4, "), &[]);
}

#[test]
fn ends_in_walls_in_solids_and_out_of_reach_are_no_fault() {
    for link in ["", "stretch = 3", "shear = 1, mirror = true", "one_way = true"] {
        assert_warns(&doorway("", "", link), &[]);
    }
    assert_warns(&doorway("", "", "").replace(".left", "").replace(".right", ""), &[]);
    let pillar = "shape = [{ circle = { at = [0, 0], radius = 0.1 }, solid = true }]
        wall = [{ points = [[-4, -4], [4, -4], [4, 4], [-4, 4]], closed = true }]
        portal = [{ name = 'p', points = [[0, 0], [0, -4.01]] }]";
    let level = format!(
        "player.at = [2, 2]\nlink = [{{ from = 'a/p', to = 'b/p' }}]
         [[room]]\nname = 'a'\n{pillar}\n[[room]]\nname = 'b'\nlike = 'a'"
    );
    assert_warns(&level, &[]);
    assert_warns(&level.replace("solid = true", "solid = false"), &[("cone-point", "720°")]);
}

#[test]
fn a_hairline_gap_is_one_warning_that_says_where_to_move_the_end() {
    let corridor = |top: &str, portal: &str| {
        format!(
            "link = [{{ from = 'p.left', shift = [4, 0] }}]
             [[room]]
             name = 'a'
             wall = [{{ points = [[-9, -1], [9, -1]] }}, {{ points = {top} }}]
             portal = [{{ name = 'p', points = {portal} }}]"
        )
    };
    let (top, portal) = ("[[-9, 1], [9, 1]]", "[[2, -1], [2, 1]]");
    assert_warns(&corridor(top, portal), &[]);
    assert_warns(&corridor(top, "[[2, -1.001], [2, 1.001]]"), &[]);
    let short = corridor(top, "[[2, -1], [2, 0.99]]");
    assert_warns(&short, &[("gap", "0.01 between"); 2]);
    let help = warnings(&World::parse(&short).unwrap()).remove(1).help.unwrap();
    assert!(help.contains("[2, 1]"), "{help}");
    assert_warns(&corridor("[[-2, 1], [1.9999999, 1]]", portal), &[("gap", "0.0000001 between")]);
    // With room to walk through, it is an end in the open.
    assert_warns(&corridor(top, "[[2, -1], [2, 0.3]]"), &[("cone-point", "")]);
}

#[test]
fn a_portal_just_off_the_wall_that_it_should_open_is_a_gap() {
    for x in ["0.01", "-0.01"] {
        let level =
            doorway("", "", "").replace("[[0, -1], [0, 1]]", &format!("[[{x}, -1], [{x}, 1]]"));
        assert_eq!(found(&level).iter().filter(|found| found.starts_with("gap")).count(), 2, "{x}");
    }
}

#[test]
fn a_start_in_a_wall_or_a_solid_is_reported() {
    let level = |at: &str| {
        format!(
            "player.at = {at}
             [[room]]
             name = 'a'
             wall = [{{ points = [[0, 0], [0, 5]] }}]
             [[room.shape]]
             circle = {{ at = [9, 0], radius = 3 }}
             holes = [{{ at = [9, 0], radius = 1 }}]
             solid = true"
        )
    };
    for at in ["[0, 1]", "[0.2, 1]", "[0, -0.1]"] {
        assert_warns(&level(at), &[("start", "inside a wall")]);
    }
    assert_warns(&level("[7, 0]"), &[("start", "starts inside a solid")]);
    assert_warns(&level("[5.9, 0]"), &[("start", "partly inside a solid")]);
    for at in ["[0.25, 1]", "[0.2, -0.2]", "[9, 0]"] {
        assert_warns(&level(at), &[]);
    }
    // The wall is in the far room, and the link makes it near.
    let beyond = "[[room.shape]]\npoints = [[6, -2], [7, 0], [6, 2]]\nsolid = true";
    let level = |link| doorway("", beyond, link).replace("[-2, 0]", "[-0.1, 0]");
    assert_warns(&level("stretch = 0.1"), &[("start", "solid")]);
    assert_warns(&level(""), &[]);
}

#[test]
fn a_room_is_unreachable_unless_it_can_be_walked_to_or_seen() {
    assert_warns(&doorway("", "[[room]]\nname = 'c'", ""), &[("unreachable", "`c`")]);
    let wrong_side = doorway("", "", "").replace("a/p.left", "a/p.right");
    assert_warns(&wrong_side, &[("unreachable", "`b`")]);
    let backward = doorway("", "", "one_way = true")
        .replace("player.at = [-2, 0]", "player = { room = 'b', at = [7, 0] }");
    assert_warns(&backward, &[("unreachable", "`a`")]);

    let locked = "door = [{ points = [[0, -1], [0, 1]], key = 'k' }]\npickup = [{ at = [-3, 0], key = 'k' }]";
    assert_warns(&doorway(locked, "", ""), &[]);
    let glazed = "closed = true }, { points = [[0, -1], [0, 1]], kind = 'glass' }";
    assert_warns(&doorway("", "", "").replacen("closed = true }", glazed, 1), &[]);
}

#[test]
fn floors_must_match_in_colour_and_pattern_where_they_show() {
    let warns = |near: &str, far: &str, link: &str, words: Option<&str>| {
        let expected = Vec::from_iter(words.map(|words| ("floor-mismatch", words)));
        assert_warns(&doorway(near, far, link), &expected);
    };
    warns("floor = 'red'", "floor = 'blue'", "", Some("colour"));
    warns("pattern = 'grid'", "", "", Some("differ in pattern"));
    let rug = |color| {
        format!("shape = [{{ points = [[-1, -1], [0, -1], [0, 1], [-1, 1]], color = '{color}' }}]")
    };
    warns(&format!("floor = 'red'\n{}", rug("blue")), "floor = 'blue'", "", None);
    warns(&format!("floor = 'red'\n{}", rug("green")), "floor = 'blue'", "", Some("colour"));
    warns(&rug("green"), "", "", None);

    // The link shifts by five: two and a half repeats.
    let pattern = |kind, more| format!("pattern = {{ kind = '{kind}', {more} }}");
    for (kind, far, link, lines_up) in [
        ("tiles", "", "", false),
        ("tiles", "shift = [1, 0]", "", true),
        ("tiles", "shift = [0, 1]", "", true),
        ("tiles", "shift = [1, 0]", "mirror = true", false),
        ("grid", "shift = [1, 0]", "mirror = true", true),
        ("grid", "shift = [0, 1]", "", false),
        ("grid", "shift = [5, 0]", "stretch = 2", false),
        ("grid", "shift = [5, 0], size = [1, 2]", "stretch = 2", true),
        ("planks", "shift = [1, 0]", "", true),
        ("planks", "shift = [1, 0], matrix = [[0, 1], [1, 0]]", "", false),
    ] {
        warns(&pattern(kind, ""), &pattern(kind, far), link, (!lines_up).then_some("line up"));
    }
}

#[test]
fn a_pattern_that_is_mapped_with_its_room_lines_up() {
    property::run(30, |rng| {
        let map =
            DAffine2::from_mat2_translation(property::matrix(rng), property::point(rng, 50.0));
        let back = map.inverse();
        let level = format!(
            "player.at = [-2, 0]
             link = [{{ from = 'p', room = 'b', matrix = {}, shift = {:?} }}]
             allow = ['cone-point']
             room = [
                 {{ name = 'a', pattern = 'planks', portal = [{{ name = 'p', points = [[0, -1], [0, 1]] }}] }},
                 {{ name = 'b', pattern = {{ kind = 'planks', matrix = {}, shift = {:?} }} }},
             ]",
            toml_matrix(map.matrix2),
            map.translation.to_array(),
            toml_matrix(back.matrix2),
            back.translation.to_array(),
        );
        assert_eq!(found(&level), [""; 0]);
    });
}

#[test]
fn thousands_of_rooms_round_one_point_are_one_warning() {
    let rooms = 5000;
    let mut level = "player.at = [1, 1]
        [[room]]
        name = 'r0'
        wall = [{ points = [[4, 0], [4, 4], [0, 4]] }]
        portal = [{ name = 'in', points = [[0, 0], [4, 0]] }, { name = 'out', points = [[0, 4], [0, 0]] }]\n"
        .to_owned();
    for room in 1..rooms {
        writeln!(level, "[[room]]\nname = 'r{room}'\nlike = 'r0'").unwrap();
    }
    for room in 0..rooms {
        let next = (room + 1) % rooms;
        writeln!(level, "[[link]]\nfrom = 'r{room}/out.left'\nto = 'r{next}/in.left'").unwrap();
    }
    assert_warns(&level, &[("cone-point", "450000°")]);
}

#[test]
fn a_goal_that_wants_more_pickups_than_there_are_cannot_be_reached() {
    let goal =
        |count| format!("goal = [{{ circle = {{ at = [7, 0], radius = 1 }}, pickups = {count} }}]");
    let pickups = "pickup = [{ at = [-3, 0] }, { at = [-3, 1], key = 'k' }]";
    assert_warns(&doorway(pickups, &goal(1), ""), &[]);
    assert_warns(&doorway(pickups, &goal(2), ""), &[("unreachable", "has only 1")]);
}

#[test]
fn a_sign_warns_once_of_the_characters_that_no_font_has() {
    let level =
        |text: &str| format!("[[room]]\nname = 'a'\nsign = [{{ text = '{text}', at = [0, 0] }}]\n");
    assert_warns(&level("π ℝ² co\u{ad}op שלום"), &[]);
    assert_warns(
        &level("日 a 🔑日"),
        &[("missing-glyph", "for `日` (U+65E5), `🔑` (U+1F511), and")],
    );
    assert_warns(&level("あいうえおかきくけこ"), &[("missing-glyph", "(U+304F) and 2 more")]);
    let copied = level("日") + "[[room]]\nname = 'b'\nlike = 'a'";
    assert_warns(&copied, &[("missing-glyph", "U+65E5"), ("unreachable", "`b`")]);
}
