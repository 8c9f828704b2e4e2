//! The keys at the top of a level, and the player.

use super::{Reader, fields::Fields, node::Node, value};
use crate::{
    assets::Diagnostic,
    level::{
        Level, Player, Spanned, WARNING_KINDS,
        keys::{self, Range},
    },
};

/// A newer file may have any keys at all, so this is the only thing to say about it.
pub(super) fn newer_format(root: &Node) -> Option<Diagnostic> {
    let node = root.entries().find(|entry| entry.key == "format")?.node;
    let format = node.as_number().filter(|&n| n.is_finite() && n > keys::FORMAT)?;
    let message = format!("this level has format {format}, and needs a newer unflat");
    let help = format!("this version reads format {}", keys::FORMAT);
    Some(Diagnostic::error(node.span, message).help(help))
}

impl Reader<'_> {
    pub(super) fn level(&mut self, root: &Node) -> Level {
        let mut fields = self.fields(root, &keys::LEVEL);
        let plain = Level::default();
        let room_nodes: Option<Vec<Node>> = fields.take("room");
        if room_nodes.as_ref().is_some_and(Vec::is_empty) {
            let help = "add one, starting with `[[room]]`";
            self.error(fields.span_of("room"), "this level has no room", help);
            self.names.some_lost = true;
        }
        let mut rooms = self.rooms(&room_nodes.unwrap_or_default());
        self.check_doors(&mut rooms);
        Level {
            title: fields.take("title"),
            description: fields.take("description"),
            view: fields.take("view").unwrap_or(plain.view),
            shadow: fields.take("shadow").unwrap_or(plain.shadow),
            ambient: fields.take("ambient"),
            look: fields.take_spanned("look"),
            params: fields.take("params").map_or(Vec::new(), |node| self.params(&node)),
            allow: self.allow(&mut fields),
            player: fields
                .take("player")
                .and_then(|node| self.player(&node))
                .unwrap_or(plain.player),
            links: self
                .each(&mut fields, "link", &keys::LINK, |reader, link| reader.link(link, &rooms)),
            rooms,
        }
    }

    fn player(&mut self, node: &Node) -> Option<Player> {
        let mut fields = self.fields(node, &keys::PLAYER);
        let room =
            fields.take("room").and_then(|name| self.room_named(name, &fields.span_of("room")));
        let lamp = fields.take("light").map(|node| self.fields(&node, &keys::LAMP));
        Some(Player {
            span: fields.span_of("at"),
            room: room.unwrap_or(0),
            at: fields.take("at")?,
            frame: fields.take("frame")?,
            radius: fields.take("radius")?,
            speed: fields.take("speed")?,
            color: fields.take("color")?,
            light: lamp.and_then(|mut lamp| lamp.glow()),
        })
    }

    fn allow(&mut self, fields: &mut Fields) -> Vec<String> {
        let kinds: Vec<Node> = fields.take("allow").unwrap_or_default();
        let kinds = kinds.iter().map_while(|node| {
            let kind = value::choice(node, &WARNING_KINDS).map_err(|fault| self.report(fault));
            (!self.has_given_up()).then_some(kind)
        });
        kinds.flatten().map(str::to_owned).collect()
    }

    pub(super) fn params(&mut self, node: &Node) -> Vec<(Spanned<String>, Vec<f64>)> {
        let params = node.entries().map_while(|entry| {
            let name = Spanned { value: entry.key.to_owned(), span: entry.key_span };
            let numbers = param(&entry.node).map_err(|fault| self.report(fault));
            (!self.has_given_up()).then(|| numbers.map(|numbers| (name, numbers)))
        });
        params.flatten().collect()
    }
}

fn param(node: &Node) -> Result<Vec<f64>, Diagnostic> {
    if node.as_str().is_some() {
        let channels = value::color(node)?.to_rgba();
        return Ok(channels[..3].iter().map(|&byte| f64::from(byte) / 255.0).collect());
    }
    let parts = node.as_list().unwrap_or_else(|| vec![node.clone()]);
    if !(1..=4).contains(&parts.len()) {
        let message = format!("expected one to four numbers, found {}", parts.len());
        let help = "a parameter is a number, a list of up to four, or a colour";
        return Err(Diagnostic::error(node.span.clone(), message).help(help));
    }
    parts.iter().map(|part| value::number(part, Range::WIDE)).collect()
}
