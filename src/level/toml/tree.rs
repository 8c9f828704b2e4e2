//! The values of a TOML text in one flat list, and TOML's rules for what may be added to a table.
//!
//! A level has millions of values, so each takes 28 bytes and no allocation of its own.

use std::hash::BuildHasher;

use foldhash::HashMap;

use crate::assets::Span;

/// A place in a tree's list of values.
pub(super) type Id = u32;
pub(super) const ROOT: Id = 0;
const NONE: u32 = u32::MAX;
/// So many of a table's keys are searched in turn, and the rest through an index.
const UNINDEXED: usize = 16;

/// How a table or a list is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `[a, b]`
    Brackets,
    /// `{ a = b }`
    Braces,
    /// A `[header]` and the lines under it, or the lines above the first header.
    Section,
    /// A run of `[[header]]` sections.
    Sections,
    /// A table that is only a part of longer headers, and may yet get one of its own.
    Implied,
    /// A table that is a part of dotted keys.
    Dotted,
}

/// A range of bytes. The limit on a file's size keeps it within 32 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bytes(u32, u32);

impl From<Span> for Bytes {
    fn from(span: Span) -> Self {
        Self(span.start as u32, span.end as u32)
    }
}

impl Bytes {
    pub fn span(self) -> Span {
        self.0 as usize..self.1 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Bool(bool),
    /// The bytes of an `f64`, which need no alignment.
    Number([u8; 8]),
    /// Among the tree's words.
    Text(Bytes),
    Date,
    /// It has a syntax error.
    Broken,
    Group {
        form: Form,
        first: Id,
        last: Id,
    },
}

impl Content {
    pub fn empty(form: Form) -> Self {
        Self::Group { form, first: NONE, last: NONE }
    }
}

/// One part of a dotted key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub span: Bytes,
    /// Among the tree's words.
    pub name: Bytes,
}

#[derive(Debug)]
pub(super) struct Value {
    /// A section has that of its header, and what has no text of its own has that of its key.
    pub span: Bytes,
    pub content: Content,
    /// A place among the tree's keys, if it is in a table.
    key: u32,
    /// In the same table or list.
    next: Id,
}

/// A key that is taken, and the value that has it.
pub(super) struct Clash(pub Key, pub Id);

#[derive(Debug)]
pub(crate) struct Tree {
    pub(super) values: Vec<Value>,
    keys: Vec<Key>,
    /// Every key and string without its quotes and escapes, end to end.
    words: String,
    /// By table and the hash of a key. Where two hashes are equal, the later takes the next free one.
    index: HashMap<(Id, u32), Id>,
}

impl Tree {
    pub(super) fn new() -> Self {
        let (values, keys, words, index) = Default::default();
        let mut tree = Self { values, keys, words, index };
        tree.add(0..0, Content::empty(Form::Section));
        tree
    }

    pub(super) fn value(&self, id: Id) -> &Value {
        &self.values[id as usize]
    }

    pub(super) fn key(&self, id: Id) -> Option<&Key> {
        self.keys.get(self.value(id).key as usize)
    }

    pub(super) fn word(&self, bytes: Bytes) -> &str {
        &self.words[bytes.span()]
    }

    pub(super) fn form(&self, id: Id) -> Option<Form> {
        if let Content::Group { form, .. } = self.value(id).content { Some(form) } else { None }
    }

    pub(super) fn first_child(&self, id: Id) -> Option<Id> {
        let Content::Group { first, .. } = self.value(id).content else { return None };
        (first != NONE).then_some(first)
    }

    pub(super) fn next_sibling(&self, id: Id) -> Option<Id> {
        Some(self.value(id).next).filter(|&next| next != NONE)
    }

    /// The value with this key. If there is none: where a new one goes in the index, if it must.
    pub(super) fn find(&self, table: Id, name: &str) -> Result<Id, Option<u32>> {
        let fits = |id| self.key(id).is_some_and(|key| self.word(key.name) == name);
        let mut children =
            std::iter::successors(self.first_child(table), |&it| self.next_sibling(it));
        for _ in 0..UNINDEXED {
            let child = children.next().ok_or(None)?;
            if fits(child) {
                return Ok(child);
            }
        }
        let mut hash = self.index.hasher().hash_one(name) as u32;
        loop {
            match *self.index.get(&(table, hash)).ok_or(Some(hash))? {
                child if fits(child) => return Ok(child),
                _ => hash = hash.wrapping_add(1),
            }
        }
    }

    pub(super) fn add_word(&mut self, word: &str) -> Bytes {
        self.words.push_str(word);
        (self.words.len() - word.len()..self.words.len()).into()
    }

    /// A value that is in no table or list yet.
    pub(super) fn add(&mut self, span: Span, content: Content) -> Id {
        self.values.push(Value { span: span.into(), content, key: NONE, next: NONE });
        self.values.len() as Id - 1
    }

    pub(super) fn append(&mut self, group: Id, child: Id) {
        if let Content::Group { first, last, .. } = &mut self.values[group as usize].content {
            match std::mem::replace(last, child) {
                NONE => *first = child,
                before => self.values[before as usize].next = child,
            }
        }
    }

    /// Gives a table a dotted key with this value.
    pub(super) fn assign(&mut self, mut table: Id, path: &[Key], value: Id) -> Result<(), Clash> {
        let Some((&last, outer)) = path.split_last() else { return Ok(()) };
        for &key in outer {
            table = self.group(table, key, Form::Dotted);
            match self.form(table) {
                Some(Form::Implied | Form::Dotted) => self.set_form(table, Form::Dotted),
                _ => return Err(Clash(key, table)),
            }
        }
        match self.get_or_insert(table, last, |_| value) {
            found if found == value => Ok(()),
            other => Err(Clash(last, other)),
        }
    }

    /// The table that a header starts. Its `form` is `Section` or `Sections`.
    pub(super) fn start_section(
        &mut self,
        path: &[Key],
        form: Form,
        span: Span,
    ) -> Result<Id, Clash> {
        let Some((&last, outer)) = path.split_last() else { return Ok(ROOT) };
        let mut table = ROOT;
        for &key in outer {
            let inner = self.group(table, key, Form::Implied);
            table = match self.value(inner).content {
                Content::Group { form: Form::Sections, last, .. } => last,
                Content::Group { form: Form::Section | Form::Implied | Form::Dotted, .. } => inner,
                _ => return Err(Clash(key, inner)),
            };
        }
        let wanted = if form == Form::Sections { form } else { Form::Implied };
        let mut section = self.group(table, last, wanted);
        if self.form(section) != Some(wanted) {
            return Err(Clash(last, section));
        } else if form == Form::Sections {
            let list =
                std::mem::replace(&mut section, self.add(span, Content::empty(Form::Section)));
            self.append(list, section);
        } else {
            self.set_form(section, Form::Section);
            self.values[section as usize].span = span.into();
        }
        Ok(section)
    }

    /// The value with this key, or else a new empty one of this form.
    fn group(&mut self, table: Id, key: Key, form: Form) -> Id {
        self.get_or_insert(table, key, |tree| tree.add(key.span.span(), Content::empty(form)))
    }

    fn get_or_insert(&mut self, table: Id, key: Key, new: impl FnOnce(&mut Self) -> Id) -> Id {
        self.find(table, self.word(key.name)).unwrap_or_else(|hash| {
            let child = new(self);
            self.values[child as usize].key = self.keys.len() as u32;
            self.keys.push(key);
            self.index.extend(hash.map(|hash| ((table, hash), child)));
            self.append(table, child);
            child
        })
    }

    fn set_form(&mut self, id: Id, new: Form) {
        if let Content::Group { form, .. } = &mut self.values[id as usize].content {
            *form = new;
        }
    }
}
