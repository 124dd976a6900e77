//! The code and the symbols of an ELF file.

use std::borrow::Cow;
use std::collections::HashMap;
use std::error::Error;
use std::ops::Range;

use object::elf::Machine;
use object::read::elf::{ElfFile64, FileHeader};
use object::{
    FileKind, Object, ObjectSection, ObjectSymbol, SectionIndex, SectionKind, SymbolKind,
};

/// Sections that are further apart than this are put side by side.
const WIDEST_GAP: u64 = 4096;

/// The sections of code, one after the other. Those of a linked file keep their distances.
#[derive(Default)]
pub struct Image<'a> {
    pub code: Vec<u8>,
    pub origin: u64,
    /// Each name, and its offset in `code`.
    pub symbols: Vec<(Cow<'a, str>, u64)>,
    /// The offsets in `code` that hold no instructions.
    pub data: Vec<Range<u64>>,
    pub flags: u32,
}

/// Where a section lies in an image.
struct Placed {
    /// What takes an address in it to an offset.
    shift: u64,
    end: u64,
}

type Sections = HashMap<SectionIndex, Placed>;

impl<'a> Image<'a> {
    /// Reads a file for the 64-bit machine that has this number.
    pub fn read(bytes: &'a [u8], machine: Machine) -> Result<Self, Box<dyn Error>> {
        // RV32 has the number of RV64, but gives some of its words another meaning.
        if FileKind::parse(bytes)? == FileKind::Elf32 {
            return Err("its code is for another machine, one of 32 bits".into());
        }
        let file = ElfFile64::parse(bytes)?;
        let (header, endian) = (file.elf_header(), file.endian());
        if header.e_machine(endian) != machine {
            let found = file.architecture();
            return Err(format!("its code is for another machine: {found:?}").into());
        }
        let mut image = Self { flags: header.e_flags(endian).0, ..Self::default() };
        let sections = image.add_sections(&file)?;
        image.add_symbols(&file, &sections)?;
        Ok(image)
    }

    fn add_sections(&mut self, file: &ElfFile64<'a>) -> Result<Sections, Box<dyn Error>> {
        let texts = || file.sections().filter(|section| section.kind() == SectionKind::Text);
        self.origin = texts().next().ok_or("it has no section of code")?.address();
        let mut sections = Sections::new();
        for section in texts() {
            let last = self.code.len() as u64;
            let gap = section.address().wrapping_sub(self.origin).wrapping_sub(last);
            let start = last + if gap <= WIDEST_GAP { gap } else { 0 };
            self.data.push(last..start);
            self.code.resize(start as usize, 0);
            self.code.extend(section.data()?);
            if self.code.len() > 2 * file.data().len() + WIDEST_GAP as usize {
                return Err("its sections overlap".into());
            }
            let (shift, end) = (start.wrapping_sub(section.address()), self.code.len() as u64);
            sections.insert(section.index(), Placed { shift, end });
        }
        Ok(sections)
    }

    fn add_symbols(&mut self, file: &ElfFile64<'a>, sections: &Sections) -> object::Result<()> {
        let table =
            if file.symbols().next().is_some() { file.symbols() } else { file.dynamic_symbols() };
        // An assembler puts `$d` where data starts, and `$x` where instructions do.
        let (mut data, mut instructions) = (Vec::new(), Vec::new());
        for symbol in table.filter(|symbol| symbol.kind() != SymbolKind::Section) {
            let Some(section) = symbol.section_index().and_then(|at| sections.get(&at)) else {
                continue;
            };
            let offset = section.shift.wrapping_add(symbol.address());
            match symbol.name_bytes()? {
                b"$d" | [b'$', b'd', b'.', ..] => data.push(offset..section.end),
                [b'$', b'x', ..] => instructions.push(offset),
                b"" | b".L0 " => {}
                name => self.symbols.push((String::from_utf8_lossy(name), offset)),
            }
        }
        instructions.sort_unstable();
        self.data.extend(data.into_iter().map(|Range { start, end }| {
            let next = instructions.get(instructions.partition_point(|&offset| offset < start));
            start..next.map_or(end, |&next| next.min(end))
        }));
        Ok(())
    }
}
