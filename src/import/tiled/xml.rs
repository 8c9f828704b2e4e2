//! XML as elements.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::element::{Element, Elements, MAY_END_EARLY};
use crate::assets::Diagnostic;

pub(super) fn parse(text: &str) -> Result<Element, Diagnostic> {
    let (mut reader, mut elements) = (Reader::from_str(text), Elements::default());
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let at = text.floor_char_boundary(reader.buffer_position() as usize);
        let damaged = |why: &dyn Display| {
            Diagnostic::error(at..at, format!("the XML is damaged: {why}"))
                .help("mend this line, or save the file again from Tiled")
        };
        let content = match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(tag) => {
                let name = String::from_utf8_lossy(tag.local_name().into_inner());
                // Tiles that are written one to an element become a list of numbers.
                let is_cell = open.last().is_some_and(|it| matches!(&*it.tag, "data" | "chunk"))
                    && name == "tile";
                let counter = if is_cell { &mut Elements::default() } else { &mut elements };
                let mut element = counter.make(&name, at, open.len())?;
                attributes(&tag, &mut element).map_err(|error| damaged(&error))?;
                open.push(element);
                continue;
            }
            Event::End(_) => {
                let mut element = open.pop().ok_or_else(|| damaged(&"nothing is open here"))?;
                element.children.shrink_to_fit();
                match open.last_mut() {
                    None => return Ok(element),
                    Some(data)
                        if matches!((&*data.tag, &*element.tag), ("data" | "chunk", "tile")) =>
                    {
                        if data.text.is_empty() {
                            data.set(MAY_END_EARLY, "1");
                        }
                        data.text.extend([element.word("gid").unwrap_or("0"), ","]);
                    }
                    Some(parent) => parent.children.push(element),
                }
                continue;
            }
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", String::from_utf8_lossy(&name));
                Ok(escape::unescape(&reference).map_err(|it| damaged(&it))?.into_owned().into())
            }
            Event::Eof => return Err(damaged(&"it ends too soon")),
            _ => continue,
        };
        let content = content.map_err(|error| damaged(&error))?;
        // The space between elements is most of a file's texts, and says nothing.
        let keeps = |it: &&mut Element| {
            matches!(&*it.tag, "text" | "property") || !content.trim_start().is_empty()
        };
        if let Some(element) = open.last_mut().filter(keeps) {
            element.text += &content;
        }
    }
}

fn attributes(tag: &BytesStart, element: &mut Element) -> quick_xml::Result<()> {
    // Checking for a name that is given twice takes the square of their number.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let name = String::from_utf8_lossy(attribute.key.into_inner());
        element.set(&name, &attribute.normalized_value(XmlVersion::Implicit1_0)?);
    }
    Ok(())
}

/// The encoding that a file's first line declares.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event() else { return None };
    encoding_rs::Encoding::for_label(&declaration.encoding()?.ok()?)
}
