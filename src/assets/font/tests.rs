use std::sync::Arc;

use glam::DAffine2;
use read_fonts::{FontRef, types::Tag};

use super::{fallback::empty_box, *};
use crate::{geometry::Bounds, property};

fn serif() -> Font {
    Font::parse(dejavu::serif::regular().into()).unwrap()
}

/// What tells each glyph from the others, from left to right.
fn glyphs_in(text: &str, own: &[Font]) -> Vec<*const Outline> {
    lay_out(text, own).iter().map(|glyph| Arc::as_ptr(&glyph.outline)).collect()
}

fn glyphs(text: &str) -> Vec<*const Outline> {
    glyphs_in(text, &[])
}

/// Each character's own glyph, with no shaping and no change of order.
fn one_by_one(text: &str) -> Vec<*const Outline> {
    text.chars().flat_map(|character| glyphs(&character.to_string())).collect()
}

fn ink(glyph: &Glyph) -> Bounds {
    Bounds::of(glyph.outline.bounds().corners().map(|it| glyph.place(it)))
}

/// Where a table of a font file starts.
fn table(file: &[u8], tag: &[u8; 4]) -> usize {
    let records = FontRef::new(file).unwrap().table_directory().table_records();
    records.iter().find(|record| record.tag() == Tag::new(tag)).unwrap().offset() as usize
}

#[test]
fn right_to_left_text_is_reversed_but_not_the_numbers_and_latin_in_it() {
    assert_eq!(glyphs("שלום"), one_by_one("םולש"));
    assert_eq!(glyphs("ab אב 12 גד cd"), one_by_one("abדג12באcd"));
    assert_eq!(glyphs("אב cd!"), one_by_one("!cdבא"), "the first letter sets the direction");
    assert_eq!(glyphs("א (ב"), one_by_one("ב)א"), "a bracket is mirrored");
    assert_eq!(glyphs("אב\nab!"), one_by_one("באab!"), "each line has its own");
}

#[test]
fn arabic_letters_take_their_joined_forms() {
    // Unicode has a character for each form: here the final, the medial and the initial.
    assert_eq!(glyphs("ببب"), one_by_one("\u{fe90}\u{fe92}\u{fe91}"));
    assert!(!glyphs("ببب").contains(&glyphs("ب")[0]));
    assert_eq!(glyphs("لا"), one_by_one("\u{fefb}"));
    assert_eq!(glyphs("ب\u{200c}ب"), one_by_one("بب"), "a non-joiner parts them");
    assert_eq!(glyphs("ب\u{200d}"), one_by_one("\u{fe91}"));
    assert_eq!(glyphs("אב بب"), one_by_one("\u{fe90}\u{fe91}בא"), "after another script too");
}

#[test]
fn pairs_are_kerned_and_ligatures_made() {
    let step = |text| {
        let pair = lay_out(text, &[]);
        pair[1].at.x - pair[0].at.x
    };
    assert!(step("AV") < step("AH") - 0.03);
    assert_eq!(glyphs("fi"), one_by_one("\u{fb01}"));
}

#[test]
fn a_mark_joins_its_letter_or_stands_over_it() {
    assert_eq!(glyphs("e\u{302}\u{301}"), one_by_one("ế"));
    let [letter, mark] = &lay_out("X\u{302}", &[])[..] else { panic!("not two glyphs") };
    let (letter, mark) = (ink(letter), ink(mark));
    assert!(mark.min.y > letter.max.y && (mark.centre().x - letter.centre().x).abs() < 0.03);
}

#[test]
fn invisible_characters_draw_nothing_and_take_no_room() {
    let places = |text: &str| Vec::from_iter(lay_out(text, &[]).iter().map(ink));
    for invisible in "\u{ad}\u{200b}\u{200c}\u{200d}\u{2060}\u{fe0f}\u{feff}\u{e0100}".chars() {
        let text = format!("{invisible}n{invisible}n");
        assert_eq!((places(&text), missing(&text, &[])), (places("nn"), vec![]), "{invisible:?}");
    }
    assert_eq!(places("n\tn"), places("n n"));
    assert_eq!(missing("\0 \u{3000}\u{2028}", &[]), []);
}

#[test]
fn lines_are_centred_and_one_apart() {
    let [top, bottom] = &lay_out("H\n\nH", &[])[..] else { panic!("not two glyphs") };
    assert!((top.at - bottom.at).abs_diff_eq([0.0, 2.0].into(), 1e-9));
    let alone = ink(&lay_out("H", &[])[0]);
    assert!(alone.centre().length() < 0.02 && (alone.size().y - 0.65).abs() < 0.01, "{alone:?}");
}

#[test]
fn the_built_in_font_has_the_usual_letters_and_signs() {
    let text = "Tiếng Việt Łódź Ελλάδα Қазақ πθᵢ x₀ⁿ ℝℤℍ ∑√∞∠⊂≅⟂ →↻➡\u{fe0f} ♥★✓";
    assert_eq!(missing(text, &[]), []);
}

#[test]
fn the_bar_of_pi_reaches_past_its_legs() {
    let width_of_row = |text, row: usize| {
        let outline = &lay_out(text, &[])[0].outline;
        let Bounds { min, max } = outline.bounds();
        let scale = 98.0 / (max - min);
        let to_pixels = DAffine2::from_scale_angle_translation(scale, 0.0, 1.0 - min * scale);
        let coverage = outline.coverage([100, 100].into(), to_pixels);
        let row = &coverage[100 * row..][..100];
        row.iter().rposition(|&it| it > 0).unwrap() - row.iter().position(|&it| it > 0).unwrap()
    };
    assert!(width_of_row("π", 90) > width_of_row("π", 50) + 15);
    assert!(width_of_row("п", 90) < width_of_row("п", 50) + 3);
}

#[test]
fn what_no_font_has_is_a_box_and_is_listed_once() {
    let stand_in = Arc::as_ptr(&empty_box().unwrap());
    assert_eq!(glyphs("日a🔑"), [stand_in, glyphs("a")[0], stand_in]);
    let [first, second] = &lay_out("日本", &[serif()])[..] else { panic!("not two glyphs") };
    assert!(ink(first).max.x < ink(second).min.x && ink(first).size().min_element() > 0.3);
    assert_eq!(missing("日本 日\n🔑\u{fe0f} a\u{1ab0}", &[]), ['日', '本', '🔑', '\u{1ab0}']);
}

#[test]
fn an_own_font_comes_first_and_the_built_in_one_fills_its_gaps() {
    let own = [serif()];
    let mixed = glyphs_in("a بب", &own);
    assert_ne!(mixed[0], glyphs("a")[0]);
    assert_eq!(mixed[1..], glyphs("بب"));
    assert_eq!((missing("𝐴", &[]), missing("𝐴", &own)), (vec!['𝐴'], vec![]));
}

#[test]
fn a_file_that_is_no_whole_font_is_refused_with_the_reason() {
    let file = dejavu::serif::regular();
    let without = |tag: &[u8]| {
        let mut bytes = file.to_vec();
        bytes[file.windows(4).position(|it| it == tag).unwrap() + 3] += 1;
        bytes
    };
    for (bytes, words) in [
        (Vec::new(), "not a TTF or OTF"),
        (b"<html>".to_vec(), "not a TTF or OTF"),
        (b"wOF2\0\x01\0\0".to_vec(), "WOFF"),
        (file[..5].to_vec(), "damaged"),
        (file[..file.len() - 9].to_vec(), "cut short"),
        (without(b"head"), "damaged"),
        (without(b"glyf"), "no outlines"),
        (without(b"cmap"), "Unicode"),
    ] {
        let why = Font::parse(bytes.into()).unwrap_err();
        assert!(why.contains(words), "{why} has no {words}");
    }
}

#[test]
fn any_text_in_a_damaged_font_has_its_glyphs_at_finite_places() {
    let file = dejavu::sans::regular();
    let tables = [b"head", b"hhea", b"maxp", b"cmap", b"loca", b"glyf", b"GSUB", b"GPOS", b"GDEF"];
    let characters =
        Vec::from_iter("AVfi (1.\n\u{301}\u{200d}\u{202e}\u{2067}\u{2029}שָبلا्َक日".chars());
    property::run(60, |rng| {
        let mut bytes = file.to_vec();
        for _ in 0..rng.usize(..200) {
            let reach = 1 << rng.usize(4..14);
            bytes[table(file, tables[rng.usize(..tables.len())]) + rng.usize(..reach)] = rng.u8(..);
        }
        let own = Vec::from_iter(Font::parse(bytes.into()));
        let mut text: String = (0..40).filter_map(|_| rng.choice(&characters)).collect();
        text.push(rng.char(..));
        assert!(lay_out(&text, &own).iter().all(|glyph| ink(glyph).size().is_finite()));
        assert!(missing(&text, &own).iter().all(|&character| text.contains(character)));
    });
}
