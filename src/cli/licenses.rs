//! `unflat licenses`

use super::{EarlyEnd, output};
use crate::app::licenses::{self, License};

pub(super) fn run() -> Result<(), EarlyEnd> {
    let section = |License { name, text }| format!("\n==== {name} ====\n\n{text}\n");
    let sections: String = licenses::all()?.into_iter().map(section).collect();
    output::print(format!("{}\n{sections}", licenses::PREFACE))
}
