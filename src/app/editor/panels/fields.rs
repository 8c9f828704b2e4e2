//! A row for each key of a table, made from the format's own description of it.

use egui::text::CCursorRange;
use egui::{Align, Button, Checkbox, Color32, Label, Layout, RichText, TextEdit, Ui, vec2};

use super::{numbers, plain, widgets};
use crate::app::editor::document::{Subject, schema};
use crate::app::editor::text::{Address, Node};
use crate::app::editor::typing::{Form, Typing};
use crate::app::editor::{commands::Command, state::State};
use crate::app::{FileKind, theme};
use crate::assets::Color;
use crate::level::keys::{Key, PATTERNS, Presence, Range, Table, Type};
use crate::level::{MOST_SCRIPTS, WallKind, write::Value};

const LABEL_WIDTH: f32 = 84.0;
const FIELD_WIDTH: f32 = 160.0;

pub(super) struct Inspector<'a> {
    pub state: &'a mut State,
    pub asked: &'a mut Vec<Command>,
}

impl Inspector<'_> {
    pub fn table(&mut self, ui: &mut Ui, address: &Address, table: &Table) {
        let now = self.state.now();
        let node = now.tree.get(address);
        for key in table.keys.iter().filter(|key| is_shown(key, table, node)) {
            self.key(ui, &address.key(key.name), key, schema::is_needed(table, node, key));
        }
        let entries = node.filter(|node| node.is_table()).map_or(&[][..], |node| &node.children);
        for stray in entries.iter().filter(|entry| table.key(&entry.key).is_none()) {
            self.entry(ui, address, stray, theme::FAULT, "The format has no such key.");
        }
    }

    /// A key that the format does not describe, as TOML.
    fn entry(&mut self, ui: &mut Ui, table: &Address, entry: &Node, color: Color32, doc: &str) {
        let (address, label) = (table.key(&entry.key), RichText::new(plain(&entry.key)));
        self.row(ui, &address, label.color(color), doc, true, |inspector, ui| {
            inspector.field(ui, &address, Some(&entry.value()), Form::Toml, false);
        });
    }

    fn key(&mut self, ui: &mut Ui, address: &Address, key: &Key, is_needed: bool) {
        let now = self.state.now();
        let written = now.tree.value(address);
        let can_clear = written.is_some() && !is_needed;
        let color = if written.is_some() { theme::TEXT } else { theme::QUIET };
        let value = written.or_else(|| self.unwritten(address, key));
        let label = RichText::new(key.name).color(color);
        self.row(ui, address, label, key.doc, can_clear, |inspector, ui| {
            if let Some(new) = inspector.value(ui, address, key, value.as_ref()) {
                inspector.state.set(address, Some(new));
            }
        });
        let Some(node) = now.tree.get(address).filter(|node| node.is_table()) else { return };
        if let Some(inner) = schema::inner_table(key) {
            ui.indent(address, |ui| self.table(ui, address, inner));
        } else if let Type::State = key.ty {
            ui.indent(address, |ui| {
                node.children
                    .iter()
                    .for_each(|it| self.entry(ui, address, it, theme::TEXT, key.doc));
            });
        }
    }

    /// The value that holds while the key is left out.
    fn unwritten(&self, address: &Address, key: &Key) -> Option<Value> {
        let copied = match Subject::holding(address) {
            room @ Subject::Room(index) if *address == room.address().key(key.name) => {
                self.state.now().room_value(index, key.name).filter(|_| key.name != "name")
            }
            _ => None,
        };
        copied.or_else(|| key.default().cloned())
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        address: &Address,
        label: RichText,
        doc: &str,
        can_clear: bool,
        widget: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let name = label.text().to_owned();
        let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(vec2(width, 20.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                contents(ui);
            });
        };
        let mut widget = Some(widget);
        let builder = egui::UiBuilder::new().scope_id(egui::Id::unique(address));
        ui.scope_builder(builder, |ui| {
            ui.horizontal_top(|ui| {
                let width = (ui.available_width() - FIELD_WIDTH - 32.0).clamp(40.0, LABEL_WIDTH);
                column(ui, width, &mut |ui| {
                    ui.add_space(2.0);
                    ui.add(Label::new(label.clone()).truncate()).on_hover_text(doc);
                });
                column(ui, FIELD_WIDTH, &mut |ui| {
                    ui.name_inputs(&name, |ui| widget.take().map(|widget| widget(self, ui)));
                });
                if can_clear && leave_out(ui, &name) {
                    self.state.set(address, None);
                }
            })
        });
    }

    /// A value that is not of its key's kind is shown as TOML, so that it can be mended.
    fn value(
        &mut self,
        ui: &mut Ui,
        at: &Address,
        key: &Key,
        value: Option<&Value>,
    ) -> Option<Value> {
        let is_required = key.presence == Presence::Required;
        let text = value.map_or(Some(""), Value::as_str);
        let now = self.state.now();
        match (key.ty, value) {
            (Type::Scripts, Some(scripts @ (Value::Text(_) | Value::List(_)))) => {
                self.scripts(ui, at, scripts);
                None
            }
            (Type::Sounds, _) => self.field(ui, at, value, Form::Toml, false),
            _ if let Some(kind) = FileKind::of(key).filter(|_| text.is_some()) => {
                self.path(ui, at, (kind, key.name), value, is_required);
                None
            }
            // It is whole numbers, and must be free to change between one and two of them.
            (Type::Size, _) if key.name == "frames" => self.field(ui, at, value, Form::Toml, false),
            (Type::Text, _) if text.is_some() => {
                self.field(ui, at, value, Form::Lines, is_required);
                // Words mean nothing to the rest of the level, so they can show as they are typed.
                self.state.apply_typing(at);
                None
            }
            (Type::Name(_) | Type::Path | Type::Portal, _) if text.is_some() => {
                self.field(ui, at, value, Form::Line, is_required)
            }
            (Type::Room, _) if let Some(text) = text => {
                let rooms = now.names().rooms.iter().map(|room| room.name.as_str());
                let earlier = if key.name == "like" { self.state.room } else { usize::MAX };
                widgets::choice(ui, text, rooms.take(earlier)).map(Into::into)
            }
            (Type::Choice(choices), _) if let Some(text) = text => {
                widgets::choice(ui, text, choices.iter().copied()).map(Into::into)
            }
            (Type::Pattern, Some(Value::Table(_))) if now.tree.get(at).is_none() => {
                ui.button("Change").clicked().then(|| value.cloned())?
            }
            (Type::Pattern | Type::Table(_) | Type::SoundOr(_), Some(Value::Table(_))) => None,
            (Type::Pattern, _) if let Some(text) = text => pattern(ui, text),
            (Type::Choices(choices), None) => widgets::choices(ui, &[], choices),
            (Type::Choices(choices), Some(Value::List(old))) => widgets::choices(ui, old, choices),
            (Type::Bool, Some(&Value::Bool(mut is_on))) => {
                ui.add(Checkbox::without_text(&mut is_on)).changed().then(|| is_on.into())
            }
            (ty, Some(value)) if let Some(range) = range_of(ty, value) => {
                numbers::show(ui, self.state, at, value, range);
                None
            }
            (Type::Color, Some(Value::Text(name))) => {
                let row = ui.horizontal(|ui| {
                    let picked = widgets::swatch(ui, Color::parse(name).unwrap_or(Color::BLACK));
                    self.field(ui, at, value, Form::Line, is_required);
                    picked
                });
                row.inner
            }
            (ty, None) if let Some(first) = first_value(ty) => {
                let button = ui.button("Set").accessible_name(format!("Set {}", key.name));
                button.clicked().then_some(first)
            }
            _ => self.field(ui, at, value, Form::Toml, is_required),
        }
    }

    /// A field, and a button that chooses a file for it.
    fn path(
        &mut self,
        ui: &mut Ui,
        at: &Address,
        (kind, name): (FileKind, &str),
        value: Option<&Value>,
        is_required: bool,
    ) {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let button = ui.button("…").accessible_name(format!("Choose {name}"));
            if button.on_hover_text("Choose a file").clicked() {
                self.asked.push(Command::Choose(kind, Some(at.clone())));
            }
            self.field(ui, at, value, Form::Line, is_required)
        });
    }

    /// A row for a lone script or for each of a list, and a button for one more.
    fn scripts(&mut self, ui: &mut Ui, at: &Address, scripts: &Value) {
        let count = if let Value::List(list) = scripts {
            for (index, script) in list.iter().enumerate() {
                let (at, name) = (at.index(index), format!("script {}", index + 1));
                ui.scope_builder(egui::UiBuilder::new().scope_id(egui::Id::unique(&at)), |ui| {
                    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                        if leave_out(ui, &name) {
                            self.state.set(&at, None);
                        }
                        ui.name_inputs(&name, |ui| {
                            self.path(ui, &at, (FileKind::Script, &name), Some(script), false);
                        });
                    })
                });
            }
            list.len()
        } else {
            self.path(ui, at, (FileKind::Script, "script"), Some(scripts), false);
            1
        };
        if count < MOST_SCRIPTS && ui.small_button("Add a script").clicked() {
            self.asked.push(Command::Choose(FileKind::Script, Some(at.index(count))));
        }
    }

    /// It gives no value, since the change is made when the user leaves the field.
    fn field(
        &mut self,
        ui: &mut Ui,
        address: &Address,
        value: Option<&Value>,
        form: Form,
        is_required: bool,
    ) -> Option<Value> {
        let field = ui.make_persistent_id("field");
        let mut text = match (self.state.typing.as_ref().filter(|it| it.field == field), value) {
            (Some(typing), _) => typing.text.clone(),
            (_, Some(Value::Text(text))) if form != Form::Toml => text.clone(),
            (_, value) => value.map(Value::to_string).unwrap_or_default(),
        };
        let is_wanted = self.state.wanted_field.as_ref() == Some(address);
        if is_wanted && self.state.typing.is_none() {
            let mut kept = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
            kept.cursor.set_char_range(Some(CCursorRange::select_all_str(&text)));
            kept.store(ui.ctx(), field);
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        let edit = match form {
            Form::Lines => TextEdit::multiline(&mut text).desired_rows(2),
            _ => TextEdit::singleline(&mut text),
        };
        let response = ui.add(edit.id(field).desired_width(f32::INFINITY));
        if is_wanted {
            response.scroll_to_me(None);
        }
        let is_mine = |state: &State| state.typing.as_ref().is_some_and(|it| it.field == field);
        if response.changed() && (is_mine(self.state) || self.state.finish_typing()) {
            let (rect, address, refusal) = (response.rect, address.clone(), None);
            let typing = Typing { field, rect, address, text, form, is_required, refusal };
            (self.state.typing, self.state.wanted_field) = (Some(typing), None);
        }
        if response.lost_focus() && is_mine(self.state) {
            self.state.finish_typing();
        }
        None
    }
}

/// A button that takes a value out of the file. True if it was clicked.
fn leave_out(ui: &mut Ui, name: &str) -> bool {
    let button = Button::new(RichText::new("×").weak()).frame_when_inactive(false);
    let button = ui.add(button).accessible_name(format!("Leave out {name}"));
    button.on_hover_text("Leave it out").clicked()
}

/// Lists of tables, and the start, have panels of their own.
fn is_shown(key: &Key, table: &Table, node: Option<&Node>) -> bool {
    !matches!(key.ty, Type::Tables(_))
        && !matches!((table.name, key.name), ("level", "format" | "player"))
        && schema::is_offered(table, node, key)
}

fn pattern(ui: &mut Ui, old: &str) -> Option<Value> {
    const OTHER: &str = "image, size, turn…";
    let old = if old.is_empty() { "none" } else { old };
    Some(match widgets::choice(ui, old, PATTERNS.into_iter().chain([OTHER]))? {
        OTHER => Value::table([("kind", if old == "none" { "tiles" } else { old }.into())]),
        name => name.into(),
    })
}

/// `None` unless the value is numbers in the shape that its type takes.
fn range_of(ty: Type, value: &Value) -> Option<Range> {
    let (is_number, is_point) = (value.as_number().is_some(), value.as_point().is_some());
    let is_points = value.as_points().is_some_and(|points| !points.is_empty());
    Some(match ty {
        Type::Number(range) if is_number => range,
        Type::Size if is_number => Range::LENGTH,
        Type::Size | Type::Interval if is_point => Range::LENGTH,
        Type::Point if is_point => Range::COORDINATE,
        Type::Shift if is_point => Range::WIDE,
        Type::Segment | Type::Line | Type::Polygon if is_points => Range::COORDINATE,
        Type::Matrix | Type::Frame if is_points => Range::WIDE,
        _ => return None,
    })
}

/// What a key with no default starts from.
fn first_value(ty: Type) -> Option<Value> {
    Some(match ty {
        Type::Bool => true.into(),
        Type::Color => WallKind::Plain.color().into(),
        Type::Interval => glam::DVec2::new(0.4, 0.6).into(),
        Type::Part => Value::list([0, 0, 1, 1]),
        Type::Table(_) | Type::State => Value::table([]),
        _ => return None,
    })
}
