//! The traits of instructions, sets and opcodes.

use core::fmt::Debug;
use core::hash::Hash;

use crate::Flags;
use crate::dialect::Dialect;
use crate::modifier::Spellings;
use crate::passes::AddressSpace;
use crate::print::{Print, Printer};
use crate::reflect::OpcodeInfo;

/// An instruction: a struct with a template, or a value of an instruction set.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an instruction",
    note = "put `#[ptx_instr(\"template\")]` on a struct, or `#[ptx_instr]` on an enum"
)]
pub trait Instruction: Print {
    /// The layout of its TSFlags, or `()`.
    type Flags: Flags;

    /// The lexical rules of its assembly language.
    const DIALECT: &'static Dialect = &Dialect::DEFAULT;

    /// What starts a line comment there.
    const COMMENT: &'static str = Self::DIALECT.comment();

    /// The description of its opcode.
    fn info(&self) -> &'static OpcodeInfo;

    /// The flags of its opcode, and those that its modifiers add.
    fn flags(&self) -> Self::Flags {
        Flags::from_trusted_bits(self.info().flag_bits())
    }

    /// Its field with the role `space`.
    #[doc(hidden)]
    fn __space(&self) -> Option<&dyn AddressSpace> {
        None
    }

    /// Whether an operand reads a register that changes by itself.
    #[doc(hidden)]
    fn __reads_volatile(&self) -> bool {
        false
    }
}

impl Printer<'_> {
    /// Prints an instruction, through [`Hooks::instruction`](crate::print::Hooks::instruction).
    #[inline]
    pub fn instruction<I: Instruction>(&mut self, instruction: &I) -> &mut Self {
        self.instruction_of(I::DIALECT, instruction);
        self
    }
}

/// An enum of instructions.
///
/// Only the attribute implements it, so it may gain items.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an instruction set",
    note = "put `#[ptx_instr]` on an enum of instructions"
)]
pub trait InstructionSet: Instruction {
    /// The generated enum that has this set's variants without their operands.
    type Opcode: Opcode;

    /// Which instruction this is.
    fn opcode(&self) -> Self::Opcode;
}

/// An instruction without its operands.
///
/// Only the attribute implements it, so it may gain items.
///
/// Generated opcode enums have the same items as inherent `const` ones, and `flags` and `from_number`.
pub trait Opcode: Copy + Debug + Ord + Hash + Send + Sync + 'static {
    /// Every opcode in the order of declaration, those of nested sets included.
    const ALL: &'static [Self];

    /// Its description. For an opcode of a nested set, that set's.
    fn info(self) -> &'static OpcodeInfo;

    /// The first word of its text.
    fn mnemonic(self) -> &'static str {
        self.info().mnemonic()
    }

    /// Its number in this enum. All opcodes of a nested set share one.
    fn number(self) -> u32;
}

/// Options that the instructions of one architecture share: `#[ptx_instr(isa = Type)]`.
pub trait Isa {
    /// Stands for the option `flags`.
    type Flags: Flags;
    /// Stands for the option `context`.
    type Context;
    /// Stands for the option `register`.
    type Register;

    /// Stands for the option `ordered`: the [`SPELLINGS`](crate::Spelled::SPELLINGS) of each type.
    const ORDERED: &'static [&'static Spellings] = &[];
    /// Stands for the option `dialect`.
    const DIALECT: Dialect = Dialect::DEFAULT;
    /// Stands for the option `comment`.
    const COMMENT: &'static str = Self::DIALECT.comment();

    /// The two above together.
    #[doc(hidden)]
    const __DIALECT: &'static Dialect = &Self::DIALECT.with_comment(Self::COMMENT);
}

impl<T: Instruction> Instruction for alloc::boxed::Box<T> {
    type Flags = T::Flags;
    const DIALECT: &'static Dialect = T::DIALECT;

    fn info(&self) -> &'static OpcodeInfo {
        T::info(self)
    }

    fn flags(&self) -> T::Flags {
        T::flags(self)
    }

    fn __space(&self) -> Option<&dyn AddressSpace> {
        T::__space(self)
    }

    fn __reads_volatile(&self) -> bool {
        T::__reads_volatile(self)
    }
}
