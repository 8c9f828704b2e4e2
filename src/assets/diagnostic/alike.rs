//! Warnings that say the same thing of different places.

use std::collections::HashMap;

use super::Diagnostic;

/// So many lines, or runs of lines, are named.
const MOST_RUNS: usize = 20;
/// So many gists of one kind are told apart. Each cone point of a mesh may have its own angle.
const MOST_GISTS: usize = 5;

/// The places in the list of each set of like warnings, in the order of their first. An error is
/// always alone.
pub(super) fn groups(diagnostics: &[Diagnostic]) -> Vec<Vec<usize>> {
    let (mut groups, mut known) = (Vec::<Vec<usize>>::new(), HashMap::new());
    let mut kinds = HashMap::<_, Vec<&Box<str>>>::new();
    for (index, it) in diagnostics.iter().enumerate() {
        let gists = kinds.entry(it.kind).or_default();
        let gist = it.gist.as_ref().map(|gist| {
            gists.iter().position(|known| *known == gist).unwrap_or_else(|| {
                gists.extend((gists.len() < MOST_GISTS).then_some(gist));
                gists.len() - 1
            })
        });
        let (likeness, fresh) = ((it.kind, gist.ok_or((&it.message, &it.help))), groups.len());
        let group = if it.is_error() { fresh } else { *known.entry(likeness).or_insert(fresh) };
        groups.extend((group == fresh).then(Vec::new));
        groups[group].push(index);
    }
    groups
}

/// Says how many others there are, from the line of each. Past [`MOST_GISTS`] they may differ.
pub(super) fn others(mut lines: Vec<usize>, are_alike: bool) -> String {
    let count = lines.len();
    lines.sort_unstable();
    lines.dedup();
    let run = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => Vec::from_iter(run.iter().map(usize::to_string)).join(", "),
    };
    let mut runs = lines.chunk_by(|a, b| a + 1 == *b);
    let named = Vec::from_iter(runs.by_ref().take(MOST_RUNS).map(run)).join(", ");
    let plural = if lines.len() > 1 { "s" } else { "" };
    let rest = if runs.next().is_some() { " and later ones" } else { "" };
    let likeness = if are_alike { "like this" } else { "of this kind, not all the same" };
    format!("{count} more {likeness}, on line{plural} {named}{rest}")
}
