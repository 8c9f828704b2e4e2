//! Custom properties, and the defaults that a project gives each class.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::document;
use super::element::Element;
use super::model::{Properties, Property};
use crate::assets::{Location, quoted};
use crate::import::paths;

/// Where Tiled kept the defaults before version 1.9.
const OBJECT_TYPES: &str = "objecttypes.xml";

#[derive(Default)]
pub(super) struct Classes(HashMap<String, Properties>);

impl Classes {
    /// From the nearest folder, at or above the map's, that has a project or object types.
    pub fn near(map: &Path, unread: &mut Vec<String>) -> Self {
        let map = map.canonicalize().unwrap_or_default();
        let in_folder = |folder: &Path| {
            let entries = Location::disk(folder).list();
            let files = entries.iter().filter(|it| it.is_file()).filter_map(Location::disk_path);
            let (mut found, rest): (Vec<_>, Vec<_>) =
                files.map(PathBuf::from).partition(|it| is_project(it));
            let others = found.split_off(found.len().min(1));
            found.extend(rest.into_iter().filter(|it| it.ends_with(OBJECT_TYPES)));
            (!found.is_empty()).then_some((found, others))
        };
        let (files, others) = map.ancestors().skip(1).find_map(in_folder).unwrap_or_default();
        let name = |path: &Path| quoted(&Location::disk(path).name());
        unread.extend(
            others.iter().map(|it| format!("the project {}, as another is first", name(it))),
        );
        let mut classes = Self::default();
        files.iter().for_each(|file| classes.read(file, true, unread));
        classes
    }

    fn read(&mut self, file: &Path, may_name_more: bool, unread: &mut Vec<String>) {
        let more = document::open(file, "objecttypes", |root, folder| {
            for class in root.all("objecttype") {
                let mut defaults = read(class);
                defaults.retain(|_, value| !matches!(value, Property::Other | Property::Object(0)));
                let name = class.get("name").unwrap_or_default().to_owned();
                self.0.entry(name).or_insert(Properties(vec![Rc::new(defaults)]));
            }
            Ok(root.word("objectTypesFile").and_then(|written| paths::find(folder, written)))
        });
        match more {
            Ok(Some(more)) if may_name_more => self.read(&more, false, unread),
            Ok(_) => {}
            Err(error) => {
                unread.push(format!("the classes' defaults: {}", document::briefly(&error)))
            }
        }
    }

    pub fn apply(&self, class: &str, properties: Properties) -> Properties {
        self.0.get(class).into_iter().fold(properties, Properties::over)
    }

    /// The class of a map or a layer, and its properties.
    pub fn of(&self, element: &Element) -> (String, Properties) {
        let class = element.get("class").unwrap_or_default();
        (class.to_owned(), self.apply(class, own(element)))
    }
}

fn is_project(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "tiled-project")
}

/// The class of an object or a tile, which only Tiled 1.9 called by that name.
pub(super) fn class(element: &Element) -> Option<&str> {
    element.word("type").or(element.word("class"))
}

pub(super) fn own(element: &Element) -> Properties {
    Properties(Vec::from_iter(Some(read(element)).filter(|it| !it.is_empty()).map(Rc::new)))
}

fn read(element: &Element) -> BTreeMap<String, Property> {
    let property = |element: &Element| {
        let text = element.get("value").or(element.get("default")).unwrap_or(&element.text);
        let value = match element.get("type") {
            Some("object") => text.parse().map_or(Property::Other, Property::Object),
            Some("file" | "class" | "list") => Property::Other,
            _ if text.is_empty() => Property::Other,
            _ => Property::Plain(text.to_owned()),
        };
        (element.get("name").unwrap_or_default().to_owned(), value)
    };
    element.within("properties").all("property").map(property).collect()
}
