//! XML as a tree, with a limit on its depth.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::maps::error::{Fault, Parsed, bail, fault, quoted};

const MAX_DEPTH: usize = 128;

pub struct Element<'a> {
    tag: BytesStart<'a>,
    /// The document up to here, for working out the line when there is a fault.
    before: &'a [u8],
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    /// The root of a document, which must be called `name`.
    pub fn parse(document: &'a str, name: &str) -> Parsed<Self> {
        let mut reader = Reader::from_str(document);
        let root = Self::root(&mut reader, document)
            .map_err(|fault| on_line(fault, up_to(document, reader.buffer_position())))?;
        if root.name() != name {
            bail!("expected Tiled's <{name}>, but the file holds {}", quoted(root.name()));
        }
        Ok(root)
    }

    pub fn name(&self) -> &str {
        self.tag.name().into_inner()
    }

    pub fn child(&self, name: &str) -> Option<&Element<'a>> {
        self.children.iter().find(|child| child.name() == name)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Element<'a>> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    pub fn optional<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Parsed<Option<T>> {
        let read = || {
            let Some(attribute) = self.tag.try_get_attribute(name)? else { return Ok(None) };
            let text = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            text.parse().map(Some).map_err(|error| fault!("{name}={}: {error}", quoted(&text)))
        };
        read().map_err(|fault| self.blame(fault))
    }

    /// An attribute, or zero or nothing if it is left out.
    pub fn get<T: FromStr<Err: std::fmt::Display> + Default>(&self, name: &str) -> Parsed<T> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    pub fn blame(&self, fault: Fault) -> Fault {
        on_line(fault.at(format!("<{}>", self.name())), self.before)
    }

    fn root(reader: &mut Reader<&'a [u8]>, document: &'a str) -> Parsed<Self> {
        let mut open: Vec<Element> = Vec::new();
        loop {
            let before = up_to(document, reader.buffer_position());
            let new = |tag| Element { tag, before, text: Cow::default(), children: Vec::new() };
            let mut closed = None;
            match (reader.read_event()?, open.last_mut()) {
                (Event::Start(tag), _) => open.push(new(tag)),
                (Event::Empty(tag), _) => closed = Some(new(tag)),
                (Event::End(_), _) => closed = open.pop(),
                (Event::Text(text), Some(parent)) => parent.append(text.into_inner()),
                (Event::CData(text), Some(parent)) => parent.append(text.into_inner()),
                (Event::Eof, Some(parent)) => bail!("the file is cut short inside <{}>", parent.name()),
                (Event::Eof, None) => bail!("the file has no XML element"),
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                bail!("nested deeper than the limit of {MAX_DEPTH}");
            }
            match (closed, open.last_mut()) {
                (Some(root), None) => return Ok(root),
                (Some(child), Some(parent)) => parent.adopt(child)?,
                (None, _) => {}
            }
        }
    }

    fn append(&mut self, text: Cow<'a, str>) {
        if !text.trim_ascii().is_empty() {
            self.text += text;
        }
    }

    /// A layer may have an element for every cell. Those become CSV, at a fiftieth of the memory.
    fn adopt(&mut self, child: Self) -> Parsed<()> {
        if child.name() == "tile" && matches!(self.name(), "data" | "chunk") {
            let gid = child.tag.try_get_attribute("gid")?;
            self.text.to_mut().extend([gid.as_ref().map_or("0", |gid| &gid.value), ","]);
        } else {
            self.children.push(child);
        }
        Ok(())
    }
}

fn up_to(document: &str, position: u64) -> &[u8] {
    &document.as_bytes()[..document.len().min(position as usize)]
}

fn on_line(fault: Fault, before: &[u8]) -> Fault {
    fault.at(format!("line {}", 1 + before.iter().filter(|&&byte| byte == b'\n').count()))
}
