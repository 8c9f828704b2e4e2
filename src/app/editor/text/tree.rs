//! A TOML text, with the place and the form of each value in it.

use super::change::{Address, Step};
use crate::assets::Span;
use crate::level::{self, Form, Names, write::Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Syntax {
    Plain(Value),
    /// `[a, b]`
    Brackets,
    /// `{ a = b }`
    Braces,
    /// A `[header]` and the lines under it, or the lines above the first header.
    Section,
    /// A run of `[[header]]` sections.
    Sections,
    /// A table that is only a part of longer keys or headers.
    Implied,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Empty in a list.
    pub key: String,
    /// Of the value, or the start of the header. Empty for what has neither.
    pub span: Span,
    pub children: Vec<Node>,
    pub(super) syntax: Syntax,
}

impl Node {
    fn new(text: &str, key: &str, parsed: &level::Node) -> Self {
        let span = parsed.span.clone();
        let (syntax, span) = match parsed.form() {
            Some(Form::Brackets) => (Syntax::Brackets, span),
            Some(Form::Braces) => (Syntax::Braces, span),
            Some(Form::Section) => (Syntax::Section, span.start..span.start + 1),
            Some(Form::Sections) => (Syntax::Sections, 0..0),
            Some(Form::Implied | Form::Dotted) => (Syntax::Implied, 0..0),
            None => {
                let value = (parsed.as_number().filter(|it| it.is_finite()).map(Value::Number))
                    .or_else(|| parsed.as_bool().map(Value::Bool))
                    .or_else(|| parsed.as_str().map(|it| Value::Text(it.to_owned())))
                    .unwrap_or_else(|| Value::Unread(text[span.clone()].to_owned()));
                (Syntax::Plain(value), span)
            }
        };
        let children = match parsed.elements() {
            Some(elements) => elements.map(|it| Self::new(text, "", &it)).collect(),
            None => parsed.entries().map(|it| Self::new(text, it.key, &it.node)).collect(),
        };
        Self { key: key.to_owned(), span, children, syntax }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key).filter(|_| self.is_table())
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        if let Syntax::Plain(value) = &self.get(key)?.syntax { value.as_str() } else { None }
    }

    /// The elements of the list with this key, if there is one.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).filter(|list| list.is_list()).map_or(&[], |list| &list.children)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.syntax, Syntax::Braces | Syntax::Section | Syntax::Implied)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.syntax, Syntax::Brackets | Syntax::Sections)
    }

    pub fn value(&self) -> Value {
        let children = self.children.iter();
        match &self.syntax {
            Syntax::Plain(value) => value.clone(),
            Syntax::Brackets | Syntax::Sections => Value::List(children.map(Self::value).collect()),
            _ => Value::Table(children.map(|child| (child.key.clone(), child.value())).collect()),
        }
    }

    /// Whether it is written after an `=` or in a list, and so is all in one place.
    pub(super) fn is_inline(&self) -> bool {
        matches!(self.syntax, Syntax::Plain(_) | Syntax::Brackets | Syntax::Braces)
    }

    /// The values that are written directly in it, with those of dotted keys.
    pub(super) fn own_values(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        for child in &self.children {
            match child.syntax {
                Syntax::Implied => spans.extend(child.own_values()),
                _ if child.is_inline() => spans.push(child.span.clone()),
                _ => {}
            }
        }
        spans.sort_by_key(|span| span.start);
        spans
    }

    /// From its header or its first byte to its last.
    pub fn extent(&self) -> Span {
        let first = self.children.first().filter(|_| self.span.is_empty());
        first.map_or(self.span.start, |child| child.extent().start)..self.end()
    }

    /// Where the last of it ends, the sections under it included.
    pub(super) fn end(&self) -> usize {
        let below = if self.is_inline() { &[][..] } else { &self.children };
        below.iter().map(Self::end).fold(self.span.end, usize::max)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub text: String,
    pub root: Node,
    pub names: Names,
    pub syntax_errors: usize,
    /// False if so much is wrong that nothing could be made of the text.
    pub is_readable: bool,
    /// Each header's start and each key's value, in the order of the text.
    pub(super) statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub span: Span,
    pub is_header: bool,
    pub address: Address,
}

impl Value {
    /// `None` unless the text is one value and nothing more.
    pub fn parse(text: &str) -> Option<Self> {
        let tree = Tree::parse(format!("value = {text}"));
        match &tree.root.children[..] {
            [only] if tree.syntax_errors == 0 => Some(only.value()),
            _ => None,
        }
    }
}

impl Tree {
    /// Goes on past syntax errors, as the level's reader does.
    pub fn parse(text: String) -> Self {
        let parsed = level::parse_toml(&text);
        let children = parsed.root().map(|root| Node::new(&text, "", &root).children);
        let (syntax_errors, is_readable) = (parsed.errors.len(), children.is_some());
        let children = children.unwrap_or_default();
        let root = Node { key: String::new(), span: 0..0, children, syntax: Syntax::Section };
        let mut statements = Vec::new();
        gather_statements(&root, &Address::default(), &mut statements);
        statements.sort_by_key(|statement| statement.span.start);
        let names = parsed.names();
        drop(parsed);
        Self { text, root, names, syntax_errors, is_readable, statements }
    }

    pub fn get(&self, address: &Address) -> Option<&Node> {
        address.0.iter().try_fold(&self.root, |node, step| match step {
            Step::Key(key) => node.get(key),
            Step::Index(index) => node.children.get(*index).filter(|_| node.is_list()),
        })
    }

    pub fn value(&self, address: &Address) -> Option<Value> {
        self.get(address).map(Node::value)
    }

    /// The innermost value at a byte of the text, or else the last one that starts above it.
    pub fn address_at(&self, offset: usize) -> Address {
        let line_end = self.line_end(offset);
        let next = self.statements.partition_point(|it| it.span.start < line_end);
        let Some(statement) = self.statements[..next].last() else { return Address::default() };
        let mut address = statement.address.clone();
        let mut node = self.get(&address).filter(|node| node.is_inline());
        while let Some(outer) = node {
            let inner = outer.children.iter().position(|child| child.span.contains(&offset));
            node = inner.map(|index| {
                let child = &outer.children[index];
                address =
                    if outer.is_list() { address.index(index) } else { address.key(&child.key) };
                child
            });
        }
        address
    }
}

fn gather_statements(node: &Node, address: &Address, statements: &mut Vec<Statement>) {
    for (index, child) in node.children.iter().enumerate() {
        let address = if node.is_list() { address.index(index) } else { address.key(&child.key) };
        if !child.is_inline() {
            gather_statements(child, &address, statements);
        }
        let is_header = child.syntax == Syntax::Section;
        if is_header || child.is_inline() {
            statements.push(Statement { span: child.span.clone(), is_header, address });
        }
    }
}
