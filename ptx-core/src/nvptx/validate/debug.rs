//! Line information, sections and metadata.

use hashbrown::HashSet;

use super::{FindingKind, Validator};
use crate::nvptx::Type;
use crate::nvptx::module::{
    CodeBlock, DebugLabel, File, Inlined, Loc, Metadata, MetadataValue, Section, SectionLine,
};
use crate::nvptx::rules::ptx;

impl<'m> Validator<'m> {
    pub(super) fn file(&mut self, file: &File) {
        self.string(&file.path);
        if file.modified.is_some() {
            self.require("a time in `.file`", ptx(3, 2));
        }
        self.ensure(
            file.size.is_none() || file.modified.is_some(),
            "a size in `.file` needs a time before it",
        );
        if !self.files.insert(file.index) {
            self.report(
                FindingKind::Name,
                format_args!("another `.file` has the index {}", file.index),
            );
        }
    }

    pub(super) fn loc(&mut self, loc: &Loc) {
        if let Some(Inlined { function_name, at }) = &loc.inlined {
            self.require("`inlined_at`", ptx(7, 0));
            if !self.positions.contains(at) {
                self.report(
                    FindingKind::Name,
                    format_args!("`inlined_at {at}` needs a `.loc {at}` before it"),
                );
            }
            if let DebugLabel::Name(label) = &function_name.label
                && !self.section_labels.contains(label)
            {
                self.report(
                    FindingKind::Name,
                    format_args!("`{label}` must be a label in `.debug_str`"),
                );
            }
        }
        self.positions.insert(loc.position);
    }

    pub(super) fn section(&mut self, section: &'m Section) {
        self.require("`.section`", ptx(2, 0));
        for (index, line) in section.lines.iter().enumerate() {
            (self.site.place, self.site.statement) = (line.place(), Some(index));
            match &line.value {
                SectionLine::Label(name) => {
                    self.require("a label in a section", ptx(7, 0));
                    if !self.section_labels.insert(name) {
                        self.report(
                            FindingKind::Name,
                            format_args!("a section already has the label `{name}`"),
                        );
                    }
                }
                SectionLine::Bytes(bytes) => self.ensure(!bytes.is_empty(), "`.b8` needs a number"),
                SectionLine::Numbers(ty, numbers) => self.numbers(*ty, numbers),
                SectionLine::Address(ty, address) => {
                    self.label_type(*ty);
                    if address.offset != 0 {
                        self.require("an offset from a label", ptx(3, 2));
                    }
                }
                SectionLine::Difference(ty, ..) => {
                    self.label_type(*ty);
                    self.require("a difference of labels", ptx(7, 5));
                }
                SectionLine::Empty => {}
            }
        }
    }

    fn label_type(&mut self, ty: Type) {
        self.ensure(
            matches!(ty, Type::B32 | Type::B64),
            "a label's address needs `.b32` or `.b64`",
        );
    }

    fn numbers(&mut self, ty: Type, numbers: &[i128]) {
        let bits = match ty {
            Type::B8 | Type::B16 => ty.bits(),
            // The assembler does not hold `.b32` to its width.
            Type::B32 | Type::B64 => 64,
            _ => return self.ensure(false, "a section's data is `.b8`, `.b16`, `.b32` or `.b64`"),
        };
        let (min, max) = (-1 << (bits - 1), (1 << bits) - 1);
        let fit = !numbers.is_empty() && numbers.iter().all(|number| (min..=max).contains(number));
        self.ensure(fit, format_args!("`{ty}` takes numbers from {min} to {max}"));
        if numbers.iter().any(|&number| number < 0) {
            self.require("a negative number in a section", ptx(7, 5));
        }
    }

    pub(super) fn intermediate_source(&mut self, blocks: &[CodeBlock]) {
        self.require("`.nv_intermediate_source_section`", ptx(9, 4));
        for CodeBlock { language, file, .. } in blocks {
            self.string(language);
            if !self.files.contains(file) {
                self.report(
                    FindingKind::Name,
                    format_args!("this needs a `.file {file}` before it"),
                );
            }
        }
    }

    pub(super) fn metadata(&mut self, metadata: &Metadata) {
        let is_second = core::mem::replace(&mut self.has_metadata, true);
        self.ensure(!is_second, "a module has at most one `.metadata_section`");
        if let Some(domain) = metadata.domain {
            self.require("`.metadata_domain`", ptx(9, 5).family(&[107]));
            self.ensure(domain == 1, "`.metadata_domain` must be 1");
        }
        let mut indexes = HashSet::new();
        for entry in &metadata.entries {
            self.string(&entry.name);
            self.ensure(!entry.values.is_empty(), "`.metadata` needs a value after its name");
            for value in &entry.values {
                match value {
                    MetadataValue::Text(text) => self.string(text),
                    MetadataValue::Entry(index) if !indexes.contains(index) => {
                        self.report(
                            FindingKind::Name,
                            format_args!("this needs a `.metadata {index}` before it"),
                        );
                    }
                    _ => {}
                }
            }
            if !indexes.insert(entry.index) {
                self.report(
                    FindingKind::Name,
                    format_args!("another `.metadata` has the index {}", entry.index),
                );
            }
        }
    }
}
