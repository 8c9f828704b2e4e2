//! JUnit XML, which CI services read.

use crate::assets::markup::escaped;
use crate::testing::outcome::{Outcome, Verdict};

pub(super) fn document(title: &str, outcomes: &[Outcome]) -> String {
    let title = escaped(title);
    let totals = format!(
        r#"name="{title}" tests="{}" failures="{}" errors="{}" time="{:.3}""#,
        outcomes.len(),
        Verdict::Failed.count(outcomes),
        Verdict::Broken.count(outcomes),
        outcomes.iter().map(|outcome| outcome.time.as_secs_f64()).sum::<f64>(),
    );
    let cases = String::from_iter(outcomes.iter().map(|outcome| case(&title, outcome)));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {totals}>
  <testsuite {totals}>
{cases}  </testsuite>
</testsuites>
"#
    )
}

fn case(class: &str, outcome: &Outcome) -> String {
    let (name, time) = (escaped(&outcome.case.name), outcome.time.as_secs_f64());
    let gist = escaped(outcome.message.lines().next().unwrap_or_default());
    let details = escaped(outcome.details());
    let verdict = match outcome.verdict {
        Verdict::Broken => format!(r#"<error message="{gist}">{details}</error>"#),
        Verdict::Failed => format!(r#"<failure message="{gist}">{details}</failure>"#),
        good => format!("<system-out>{}: {details}</system-out>", good.word()),
    };
    let warnings = match escaped(outcome.warnings.join("\n")) {
        text if text.is_empty() => text,
        text => format!("<system-err>{text}</system-err>"),
    };
    format!(
        r#"    <testcase name="{name}" classname="{class}" time="{time:.3}">
      {verdict}{warnings}
    </testcase>
"#
    )
}
