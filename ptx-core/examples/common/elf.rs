//! The code and the symbols of an ELF file.

use std::borrow::Cow;
use std::collections::HashMap;
use std::error::Error;

use object::elf::{FileHeader32, FileHeader64, Machine};
use object::read::elf::{ElfFile, FileHeader};
use object::{Endianness, FileKind, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

/// Sections that are further apart than this are put side by side.
const WIDEST_GAP: u64 = 4096;

/// The sections of code, one after the other. Those of a linked file keep their distances.
pub struct Image<'a> {
    pub code: Vec<u8>,
    pub origin: u64,
    /// Each name, and its offset in `code`.
    pub symbols: Vec<(Cow<'a, str>, u64)>,
    pub flags: u32,
}

impl<'a> Image<'a> {
    /// Reads a file for the machine that has this number.
    pub fn read(bytes: &'a [u8], machine: Machine) -> Result<Self, Box<dyn Error>> {
        match FileKind::parse(bytes)? {
            FileKind::Elf32 => {
                Self::of(&ElfFile::<FileHeader32<Endianness>>::parse(bytes)?, machine)
            }
            _ => Self::of(&ElfFile::<FileHeader64<Endianness>>::parse(bytes)?, machine),
        }
    }

    fn of(file: &ElfFile<'a, impl FileHeader>, machine: Machine) -> Result<Self, Box<dyn Error>> {
        let (found, flags) = (
            file.elf_header().e_machine(file.endian()),
            file.elf_header().e_flags(file.endian()).0,
        );
        if found != machine {
            return Err(
                format!("its code is for another machine: {:?}", file.architecture()).into()
            );
        }
        let sections: Vec<_> =
            file.sections().filter(|section| section.kind() == SectionKind::Text).collect();
        let origin = sections.first().ok_or("it has no section of code")?.address();
        let (mut code, mut shifts) = (Vec::new(), HashMap::new());
        for section in sections {
            let gap = section.address().wrapping_sub(origin).wrapping_sub(code.len() as u64);
            code.resize(code.len() + if gap <= WIDEST_GAP { gap as usize } else { 0 }, 0);
            shifts.insert(section.index(), (code.len() as u64).wrapping_sub(section.address()));
            code.extend(section.data()?);
            if code.len() > 2 * file.data().len() + WIDEST_GAP as usize {
                return Err("its sections overlap".into());
            }
        }
        let table =
            if file.symbols().next().is_some() { file.symbols() } else { file.dynamic_symbols() };
        let mut symbols = Vec::new();
        for symbol in table.filter(|symbol| symbol.kind() != SymbolKind::Section) {
            let Some(shift) = symbol.section_index().and_then(|index| shifts.get(&index)) else {
                continue;
            };
            // `$x` and `.L0 ` are an assembler's own marks.
            let name = symbol.name_bytes()?;
            if !matches!(name, [] | [b'$', ..] | b".L0 ") {
                symbols.push((String::from_utf8_lossy(name), shift.wrapping_add(symbol.address())));
            }
        }
        Ok(Self { code, origin, symbols, flags })
    }
}
