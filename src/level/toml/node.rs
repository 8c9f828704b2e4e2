//! One view of TOML's several ways to write the same value, so that inline tables and `[tables]`
//! read alike.

use super::tree::{Content, Form, Id, ROOT, Tree};
use crate::assets::Span;
use crate::level::names::Names;

/// A value and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) struct Node<'a> {
    tree: &'a Tree,
    id: Id,
    pub span: Span,
}

pub(crate) struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub node: Node<'a>,
}

/// The values of a list or a table, in order.
#[derive(Clone)]
pub(crate) struct Children<'a> {
    tree: &'a Tree,
    next: Option<Id>,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let id = self.next?;
        self.next = self.tree.next_sibling(id);
        Some(Node::new(self.tree, id))
    }
}

impl<'a> Children<'a> {
    /// `None` if there are more or fewer.
    pub fn exactly<const N: usize>(&self) -> Option<[Node<'a>; N]> {
        let mut rest = self.clone();
        let nodes: [_; N] = std::array::from_fn(|_| rest.next());
        let fits = rest.next.is_none() && nodes.iter().all(Option::is_some);
        fits.then(|| nodes.map(Option::unwrap))
    }
}

impl<'a> Node<'a> {
    pub fn root(tree: &'a Tree) -> Self {
        Self::new(tree, ROOT)
    }

    pub(super) fn new(tree: &'a Tree, id: Id) -> Self {
        Self { tree, id, span: tree.value(id).span.span() }
    }

    fn content(&self) -> Content {
        self.tree.value(self.id).content
    }

    fn children(&self) -> Children<'a> {
        Children { tree: self.tree, next: self.tree.first_child(self.id) }
    }

    pub fn as_str(&self) -> Option<&'a str> {
        if let Content::Text(text) = self.content() { Some(self.tree.word(text)) } else { None }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Content::Bool(flag) = self.content() { Some(flag) } else { None }
    }

    /// An integer or a float, which may not be finite.
    pub fn as_number(&self) -> Option<f64> {
        if let Content::Number(it) = self.content() { Some(f64::from_ne_bytes(it)) } else { None }
    }

    /// `None` for what is neither a table nor a list.
    pub fn form(&self) -> Option<Form> {
        self.tree.form(self.id)
    }

    pub fn is_table(&self) -> bool {
        self.form().is_some() && !self.is_list()
    }

    pub fn is_list(&self) -> bool {
        matches!(self.form(), Some(Form::Brackets | Form::Sections))
    }

    /// Those of an array or of an array of tables.
    pub fn elements(&self) -> Option<Children<'a>> {
        self.is_list().then(|| self.children())
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(Self::new(self.tree, self.tree.find(self.id, key).ok()?))
    }

    /// The elements of the list with this key, if there is one.
    pub fn list(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).and_then(|list| list.elements()).into_iter().flatten()
    }

    /// The names in some rooms.
    pub fn names(rooms: &[Self]) -> Names {
        let text = |node: &Self, key| node.get(key)?.as_str();
        Names::new(rooms.iter().map(|room| {
            let portals = room.list("portal").filter_map(|portal| text(&portal, "name")).collect();
            (text(room, "name"), text(room, "like"), portals)
        }))
    }

    /// Empty for anything but a table.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.children().map_while(|node| {
            let key = node.tree.key(node.id)?;
            Some(Entry { key: node.tree.word(key.name), key_span: key.span.span(), node })
        })
    }

    /// What it is, for "expected this, found that".
    pub fn description(&self) -> &'static str {
        match self.content() {
            Content::Text(_) => "text",
            Content::Number(_) => "a number",
            Content::Bool(_) => "a boolean",
            Content::Date => "a date or time",
            Content::Broken => "a faulty value",
            Content::Group { form: Form::Brackets, .. } => "a list",
            Content::Group { form: Form::Sections, .. } => "a list of tables",
            Content::Group { .. } => "a table",
        }
    }
}
