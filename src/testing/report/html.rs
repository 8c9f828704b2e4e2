//! One page that holds its own style and pictures.

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::assets::Image;
use crate::assets::markup::escaped;
use crate::testing::outcome::{Outcome, Pictures, Png, Verdict, summary};

const STYLE: &str = include_str!("page.css");

/// What needs attention comes first.
pub(super) fn page(title: &str, outcomes: &[Outcome]) -> String {
    let (title, summary) = (escaped(title), summary(outcomes));
    let (mut bar, mut cases) = (String::new(), String::new());
    for verdict in Verdict::ALL {
        let (word, count) = (verdict.word(), verdict.count(outcomes));
        bar += &format!(r#"<span class="{word}" style="flex-grow: {count}"></span>"#);
        cases.extend(outcomes.iter().filter(|outcome| outcome.verdict == verdict).map(case));
    }
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: {summary}</title>
<style>
{STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p>{summary}</p><div class="bar">{bar}</div></header>
<main>
{cases}</main>
</body>
</html>
"#
    )
}

fn case(outcome: &Outcome) -> String {
    let (word, name) = (outcome.verdict.word(), escaped(&outcome.case.name));
    let warnings = outcome.warnings.iter().map(|warning| format!("\nwarning: {warning}"));
    let text = escaped(outcome.message.clone() + &String::from_iter(warnings));
    let pictures = match outcome.verdict {
        Verdict::Passed => reference(outcome).unwrap_or_default(),
        _ => comparison(&outcome.pictures),
    };
    format!(
        r#"<section class="{word}">
<h2><span class="verdict">{word}</span> <bdi>{name}</bdi></h2>
<pre>{text}</pre>
{pictures}
</section>
"#
    )
}

/// It is read only now, so that a run with no report keeps no picture that passed.
fn reference(outcome: &Outcome) -> Option<String> {
    let png = Png::of(&Image::load(outcome.case.reference()).ok()?).ok()?;
    Some(image("expected", &png, png.size.x))
}

fn comparison(Pictures { expected, actual, difference }: &Pictures) -> String {
    let all = [("expected", expected), ("actual", actual), ("difference", difference)];
    let found = || all.iter().filter_map(|(label, png)| Some((*label, png.as_ref()?)));
    let Some(widest) = found().map(|(_, png)| png.size.x).max() else { return String::new() };
    let figures = String::from_iter(found().map(|(label, png)| {
        let image = image(label, png, widest);
        format!("<figure><figcaption>{label}</figcaption>{image}</figure>\n")
    }));
    let wipe = expected.as_ref().zip(actual.as_ref()).map(|(old, new)| wipe(old, new));
    format!("<div class=\"pictures\">\n{}{figures}</div>", wipe.unwrap_or_default())
}

/// The slider lies over the whole of both pictures, unseen, so it takes drags and the arrow keys.
fn wipe(expected: &Png, actual: &Png) -> String {
    let widest = expected.size.x.max(actual.size.x);
    let (under, over) = (image("actual", actual, widest), image("expected", expected, widest));
    format!(
        r#"<figure class="wipe">
<figcaption><span>expected</span><span>drag to wipe</span><span>actual</span></figcaption>
<div class="layers"><div>{under}</div><div class="over">{over}</div>
<input type="range" step="0.5" aria-label="Wipe between expected and actual" autocomplete="off"
 oninput="this.parentNode.style.setProperty('--at', this.value + '%')"></div>
</figure>
"#
    )
}

/// Pictures of different sizes are shown at one scale, at which `widest` fills its place.
fn image(label: &str, png: &Png, widest: u32) -> String {
    let share = 100.0 * f64::from(png.size.x) / f64::from(widest);
    let data = BASE64_STANDARD.encode(&png.bytes);
    format!(r#"<img alt="{label}" style="width: {share:.3}%" src="data:image/png;base64,{data}">"#)
}
