//! Assembling and disassembling one instruction.

use alloc::boxed::Box;

use super::bits::first_bytes;
use super::cursor::{Reader, TargetNamer, Writer};
use super::distance::counts_alike;
use super::encoding::{Encoding, Forms, Needs};
use super::tree::{Key, Tree};
use super::{AssembleError, Cpu, DisassembleError, Place, Target, Word};

/// An instruction set with a hardware encoding.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no hardware encoding",
    note = "give it a `width`, and its variants an `op = ..` or `fixed(..)` bits"
)]
pub trait MachineCode: Sized {
    /// The processors whose encodings differ, or `()` if there is one encoding.
    type Cpu: Cpu;

    #[doc(hidden)]
    fn __assemble(&self, cpu: Self::Cpu, place: Option<&Place<'_>>) -> Result<Word, AssembleError>;

    /// The same, compiled into its caller. That is a second copy of the whole encoder.
    #[doc(hidden)]
    #[inline]
    fn __assemble_inline(
        &self,
        cpu: Self::Cpu,
        place: Option<&Place<'_>>,
    ) -> Result<Word, AssembleError> {
        self.__assemble(cpu, place)
    }

    #[doc(hidden)]
    fn __disassemble(
        cpu: Self::Cpu,
        bytes: &[u8],
        namer: Option<&mut TargetNamer<'_>>,
    ) -> Result<(Self, usize), DisassembleError>;

    /// Its row in the set's table.
    #[doc(hidden)]
    fn __encoding(&self, cpu: Self::Cpu) -> &'static Encoding;

    /// See [`Encoded::next_twin`].
    #[doc(hidden)]
    fn __next_twin(&mut self, from: usize) -> Option<usize>;

    /// The instruction's bytes on `cpu`.
    ///
    /// # Errors
    /// If a value does not fit its field, or `cpu` lacks the instruction.
    #[inline]
    fn assemble_for(&self, cpu: Self::Cpu) -> Result<Word, AssembleError> {
        self.__assemble(cpu, None)
    }

    /// The instruction that `bytes` start with on `cpu`, and how many bytes it takes.
    ///
    /// # Errors
    /// For an unknown opcode, a reserved value, a stray bit or too few bytes.
    #[inline]
    fn disassemble_for(cpu: Self::Cpu, bytes: &[u8]) -> Result<(Self, usize), DisassembleError> {
        Self::__disassemble(cpu, bytes, None)
    }

    /// [`assemble_for`](Self::assemble_for) in a set with one encoding.
    ///
    /// # Errors
    /// If a value does not fit its field.
    #[inline]
    fn assemble(&self) -> Result<Word, AssembleError>
    where
        Self: MachineCode<Cpu = ()>,
    {
        self.assemble_for(())
    }

    /// [`disassemble_for`](Self::disassemble_for) in a set with one encoding.
    ///
    /// # Errors
    /// For an unknown opcode, a reserved value, a stray bit or too few bytes.
    #[inline]
    fn disassemble(bytes: &[u8]) -> Result<(Self, usize), DisassembleError>
    where
        Self: MachineCode<Cpu = ()>,
    {
        Self::disassemble_for((), bytes)
    }

    /// [`assemble_for`](Self::assemble_for) at a place, from which each [`Target`] gets its number.
    ///
    /// # Errors
    /// Also if a target is out of reach or misaligned, or is a label that has no address.
    #[inline]
    fn assemble_at(&self, cpu: Self::Cpu, place: &Place<'_>) -> Result<Word, AssembleError> {
        self.__assemble(cpu, Some(place))
    }

    /// The shortest of this instruction and those that are `short_for` it. Of two that are as
    /// short, the one that is declared first wins. Twins under `at_least` bytes are left out.
    ///
    /// # Errors
    /// Those of the instruction itself, if no twin assembles either.
    #[inline]
    fn assemble_shortest_at(
        &self,
        cpu: Self::Cpu,
        place: &Place<'_>,
        at_least: usize,
    ) -> Result<Word, AssembleError>
    where
        Self: Clone,
    {
        match self.__encoding(cpu).twin_len {
            Some(_) => shortest(self, cpu, place, at_least),
            None => self.assemble_at(cpu, place),
        }
    }

    /// [`disassemble_for`](Self::disassemble_for) at `address`. `name` gets the address of each
    /// [`Target`], and gives what should stand there, or `None` to keep the field's number.
    ///
    /// # Errors
    /// For an unknown opcode, a reserved value, a stray bit or too few bytes.
    #[inline]
    fn disassemble_at(
        cpu: Self::Cpu,
        bytes: &[u8],
        address: u64,
        name: &mut dyn FnMut(u64) -> Option<Target>,
    ) -> Result<(Self, usize), DisassembleError> {
        Self::__disassemble(cpu, bytes, Some(&mut (address, name)))
    }
}

fn shortest<T: MachineCode + Clone>(
    long: &T,
    cpu: T::Cpu,
    place: &Place<'_>,
    at_least: usize,
) -> Result<Word, AssembleError> {
    let &Encoding { len, twin_len, .. } = long.__encoding(cpu);
    let (mut best, mut from, mut twin) = (None::<Word>, 0, long.clone());
    while let Some(next) = twin.__next_twin(from) {
        if let Ok(word) = &twin.assemble_at(cpu, place)
            && usize::from(word.len) >= at_least
            && best.is_none_or(|best| word.len < best.len)
            // The 5 of an absolute `jp 5` is another place than that of a relative `jr 5`.
            && (!place.has_number.take() || counts_alike(long.__encoding(cpu), twin.__encoding(cpu)))
        {
            best = Some(*word);
            if twin_len.is_some_and(|least| word.len == least.get()) {
                break;
            }
        }
        (from, twin) = (next, long.clone());
    }
    match best {
        None => long.assemble_at(cpu, place),
        Some(best) if best.len < len => Ok(best),
        // Trailing bytes decide.
        Some(best) => Ok(long
            .assemble_at(cpu, place)
            .ok()
            .filter(|word| word.len <= best.len)
            .unwrap_or(best)),
    }
}

/// A struct, a `format` enum or a set whose fields have bits: what a variant with machine code holds.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no bit layout",
    note = "give it a `width = ..`, or a `like = ..` that has one"
)]
pub trait Encoded: Sized {
    /// The processors that it knows.
    type Cpu: Cpu;
    /// Its forms.
    const FORMS: Forms;
    /// Whether one of them is short for another.
    const HAS_TWINS: bool = false;

    /// Which of them this value has.
    #[inline]
    fn form(&self) -> usize {
        0
    }

    /// The bits of its fields in the word.
    fn pack(&self, cpu: Self::Cpu, writer: &mut Writer<'_>) -> Result<u128, AssembleError>;

    /// Reads the fields of one form.
    fn unpack(
        form: usize,
        word: u128,
        cpu: Self::Cpu,
        reader: &mut Reader<'_, '_>,
    ) -> Result<Self, DisassembleError>;

    /// Assembles a set by its own table.
    fn assemble_alone(&self, _: Self::Cpu, _: Option<&Place<'_>>) -> Result<Word, AssembleError> {
        unreachable!("only a set can be nested")
    }

    /// Becomes the first of its twins, counting `from` one, whose condition holds. Gives the number
    /// of the twin after that.
    #[inline]
    fn next_twin(&mut self, from: usize) -> Option<usize> {
        let _ = from;
        None
    }
}

impl<T: Encoded> Encoded for Box<T> {
    type Cpu = T::Cpu;
    const FORMS: Forms = T::FORMS;
    const HAS_TWINS: bool = T::HAS_TWINS;

    fn form(&self) -> usize {
        T::form(self)
    }

    fn pack(&self, cpu: T::Cpu, writer: &mut Writer<'_>) -> Result<u128, AssembleError> {
        T::pack(self, cpu, writer)
    }

    fn unpack(
        form: usize,
        word: u128,
        cpu: T::Cpu,
        reader: &mut Reader<'_, '_>,
    ) -> Result<Self, DisassembleError> {
        T::unpack(form, word, cpu, reader).map(Self::new)
    }

    fn assemble_alone(
        &self,
        cpu: T::Cpu,
        place: Option<&Place<'_>>,
    ) -> Result<Word, AssembleError> {
        T::assemble_alone(self, cpu, place)
    }

    fn next_twin(&mut self, from: usize) -> Option<usize> {
        T::next_twin(self, from)
    }
}

/// The encodings of a set, and the tree that finds them.
pub type Table<const N: usize, const NODES: usize, const ENTRIES: usize> =
    (&'static [Encoding; N], &'static Tree<N, NODES, ENTRIES>, Key, Needs);

/// The bytes of `value`, whose set has this table.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn assemble<T: Encoded, const N: usize, const NODES: usize, const ENTRIES: usize>(
    (all, tree, key, needs): Table<N, NODES, ENTRIES>,
    value: &T,
    cpu: T::Cpu,
    place: Option<&Place<'_>>,
) -> Result<Word, AssembleError> {
    let encoding = &all[value.form() * T::Cpu::NAMES.len() + cpu.index()];
    if encoding.len == 0 {
        let (what, cpu) = (encoding.info.mnemonic(), T::Cpu::NAMES[cpu.index()]);
        return Err(AssembleError::Unavailable { what, cpu });
    }
    let mut writer = Writer::new(encoding, place);
    let fields = value.pack(cpu, &mut writer)?;
    let word = writer.finish(if needs.has_big_endian { encoding.reorder(fields) } else { fields });
    if needs.has_outer && encoding.is_outer {
        let memory = u128::from_le_bytes(word.bytes);
        refuse_inner(
            encoding,
            memory,
            &mut tree.candidates(key, cpu.index(), memory).map(|at| &all[at]),
        )?;
    }
    Ok(word)
}

/// Refuses the bytes of `outer` if they are those of an instruction `inside` it.
#[cold]
fn refuse_inner(
    outer: &Encoding,
    memory: u128,
    candidates: &mut dyn Iterator<Item = &Encoding>,
) -> Result<(), AssembleError> {
    let mut before = candidates.take_while(|&other| !core::ptr::eq(other, outer));
    match before.find(|other| other.is_inner && (memory ^ other.bits) & other.mask == 0) {
        Some(inner) => Err(AssembleError::Taken { by: inner.info.mnemonic() }),
        None => Ok(()),
    }
}

/// The instruction that `bytes` start with, in the set that has this table.
#[inline]
pub fn disassemble<T: Encoded, const N: usize, const NODES: usize, const ENTRIES: usize>(
    (all, tree, key, _): Table<N, NODES, ENTRIES>,
    cpu: T::Cpu,
    bytes: &[u8],
    mut namer: Option<&mut TargetNamer<'_>>,
) -> Result<(T, usize), DisassembleError> {
    let memory = u128::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(|| pad(bytes)));
    let mut first_error = None;
    for index in tree.candidates(key, cpu.index(), memory) {
        let encoding = &all[index];
        if (memory ^ encoding.bits) & encoding.mask != 0 || usize::from(encoding.len) > bytes.len()
        {
            continue;
        }
        let mut reader = Reader::new(encoding, memory, namer.as_deref_mut());
        // Asked of the encoding even in a little-endian set. With one word for every turn, the
        // optimiser reads the fields of all forms ahead of the loop, which takes twice as long.
        let (form, word) = (index / T::Cpu::NAMES.len(), encoding.word_in(memory));
        let error = match memory & encoding.stray {
            0 => match T::unpack(form, word, cpu, &mut reader) {
                _ if reader.len() > bytes.len().min(16) => too_long(reader.len(), bytes.len()),
                Ok(value) => return Ok((value, reader.len())),
                Err(error) => error,
            },
            stray => DisassembleError::StrayBits {
                mnemonic: encoding.info.mnemonic(),
                bits: encoding.reorder(stray),
            },
        };
        first_error.get_or_insert(error);
        if encoding.is_inner {
            break;
        }
    }
    Err(explain(first_error, all, cpu.index(), memory, bytes.len()))
}

#[cold]
fn pad(bytes: &[u8]) -> [u8; 16] {
    let mut padded = [0; 16];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

#[cold]
fn too_long(needed: usize, found: usize) -> DisassembleError {
    match needed {
        ..=16 => DisassembleError::Truncated { needed, found },
        _ => DisassembleError::Malformed("the instruction is longer than 16 bytes".into()),
    }
}

/// Why no encoding reads `memory`. `error` is that of the first whose fixed bits it has.
#[cold]
fn explain(
    error: Option<DisassembleError>,
    all: &[Encoding],
    cpu: usize,
    memory: u128,
    found: usize,
) -> DisassembleError {
    let starts_alike = |encoding: &&Encoding| {
        usize::from(encoding.cpu) == cpu
            && usize::from(encoding.len) > found
            && (memory ^ encoding.bits) & encoding.mask & first_bytes(found as u8) == 0
    };
    // Only the end of the bytes can cut an instruction, which keeps this search out of long runs.
    let longer = all.iter().filter(starts_alike);
    let needed =
        || if found < 16 { longer.map(|encoding| encoding.len.into()).min() } else { None };
    error.unwrap_or_else(|| match needed() {
        Some(needed) => DisassembleError::Truncated { needed, found },
        None => DisassembleError::UnknownOpcode,
    })
}
