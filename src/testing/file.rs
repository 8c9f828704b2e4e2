//! A test file: its cases, and above them the keys that they share.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::case::Case;
use super::keys;
use super::name::Name;
use crate::assets::{Diagnostic, Error, Location, MOST_SHOWN, Source, quoted};
use crate::level::{Node, parse_toml};

/// Each case has a copy of what is shared, so both are bounded.
const FILE_BYTES: u64 = 1 << 20;
const MOST_CASES: usize = 10_000;

/// The error has every fault of the file. Those of the files that it names are the cases' own.
pub(super) fn read(path: &Path) -> Result<Vec<Case>, Error> {
    let file = Location::disk(path);
    let source = Source::decode(file.to_string(), file.read(FILE_BYTES)?)?;
    let parsed = parse_toml(&source.text);
    let Some(root) = parsed.root().filter(|_| parsed.errors.is_empty()) else {
        return Err(Error::from_diagnostics(&source, &parsed.errors));
    };
    let mut reader = Reader::default();
    let cases = reader.cases(&root, path.parent().unwrap_or(path));
    reader.faults.sort_by_key(|fault| fault.span.start);
    if reader.faults.is_empty() {
        Ok(cases)
    } else {
        Err(Error::from_diagnostics(&source, &reader.faults))
    }
}

#[derive(Default)]
struct Reader {
    faults: Vec<Diagnostic>,
    /// By their files' names in lower case, as Windows and macOS tell files apart.
    names: HashMap<String, Name>,
}

impl Reader {
    fn cases(&mut self, root: &Node, folder: &Path) -> Vec<Case> {
        let mut shared = Case::default();
        shared.shot.folder = folder.into();
        let shared_keys = self.keys(&mut shared, root, "case");
        let mut cases = Vec::new();
        for table in self.tables(root) {
            if self.faults.len() > MOST_SHOWN {
                break;
            }
            let mut case = shared.clone();
            let own_keys = self.keys(&mut case, &table, "name");
            for key in ["name", "level"] {
                if !own_keys.contains(key) && !shared_keys.contains(key) {
                    self.fault(
                        &table,
                        format!("this case has no `{key}`"),
                        format!("add `{key} = \"...\"`"),
                    );
                }
            }
            case.name = table.get("name").and_then(|node| self.name(&node)).unwrap_or_default();
            cases.push(case);
        }
        cases
    }

    fn tables<'a>(&mut self, root: &Node<'a>) -> Vec<Node<'a>> {
        let help = "start each case with `[[case]]`, in double brackets";
        let tables = Vec::from_iter(root.list("case"));
        if let Some(other) = tables.iter().find(|node| !node.is_table()) {
            self.fault(other, format!("expected a case, found {}", other.description()), help);
        } else if let Some(extra) = tables.get(MOST_CASES) {
            self.fault(extra, "the file passes the limit of 10,000 cases here", "split it");
        } else if tables.is_empty() {
            self.fault(root.get("case").as_ref().unwrap_or(root), "this file has no cases", help);
        } else {
            return tables;
        }
        Vec::new()
    }

    /// Sets a table's keys but `own`, which the caller reads. Gives all that were written or meant.
    fn keys(&mut self, case: &mut Case, table: &Node, own: &'static str) -> HashSet<&'static str> {
        let (mut written, mut meant) = (HashSet::new(), HashSet::new());
        for entry in table.entries() {
            if self.faults.len() > MOST_SHOWN {
                break;
            }
            let fault = |message: String| Diagnostic::error(entry.key_span.clone(), message);
            match keys::find(entry.key, own) {
                Ok(key) if !written.insert(key) => {
                    let message = format!("`{key}` is given twice, in two spellings");
                    self.faults.push(fault(message).help("remove one of them"));
                }
                Ok(key) if key == own => {}
                Ok(key) => self.faults.extend(keys::set(case, key, &entry.node).err()),
                Err((guess, help)) => {
                    meant.extend(guess);
                    self.faults
                        .push(fault(format!("unknown key {}", quoted(entry.key))).help(help));
                }
            }
        }
        &written | &meant
    }

    fn name(&mut self, node: &Node) -> Option<Name> {
        let text = keys::text(node).map_err(|fault| self.faults.push(fault)).ok()?;
        let refusal = format!("{} cannot be a case's name", quoted(text));
        let name = Name::new(text).map_err(|help| self.fault(node, &refusal, help)).ok()?;
        if let Some(earlier) = self.names.insert(name.stem().to_lowercase(), name.clone()) {
            let message = format!("an earlier case is named `{earlier}`");
            self.fault(
                node,
                message,
                "each names a file, so they must differ by more than capitals",
            );
        }
        Some(name)
    }

    fn fault(&mut self, node: &Node, message: impl Into<String>, help: impl Into<String>) {
        self.faults.push(Diagnostic::error(node.span.clone(), message).help(help));
    }
}
