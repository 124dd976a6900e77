//! What a program can ask about an opcode.
//!
//! ```
//! use ptx_core::{ptx_instr, reflect::Role};
//!
//! #[ptx_instr]
//! enum Inst {
//!     /// Loads a constant.
//!     #[ptx_instr("li <dst>, <value>")]
//!     LoadImmediate { #[ptx_instr(def)] dst: u8, value: i32 },
//! }
//!
//! let info = InstOpcode::ALL[0].info();
//! assert_eq!((info.mnemonic(), info.summary()), ("li", "Loads a constant."));
//! assert_eq!(info.fields()[0].role(), Role::Def);
//! ```

use core::fmt;

use crate::modifier::Choices;
pub use crate::modifier::Spellings;

/// The description of one opcode.
// The fields are public for generated code alone: a literal compiles faster than a call.
#[derive(Clone, Copy)]
pub struct OpcodeInfo {
    #[doc(hidden)]
    pub __name: &'static str,
    #[doc(hidden)]
    pub __mnemonic: &'static str,
    #[doc(hidden)]
    pub __template: &'static str,
    #[doc(hidden)]
    pub __summary: &'static str,
    #[doc(hidden)]
    pub __flags: u64,
    #[doc(hidden)]
    pub __fields: &'static [FieldInfo],
    #[doc(hidden)]
    pub __rules: &'static [&'static str],
}

impl OpcodeInfo {
    /// Stands where generated code needs a description and there is no single opcode.
    #[doc(hidden)]
    pub const __NONE: Self = Self {
        __name: "",
        __mnemonic: "",
        __template: "",
        __summary: "",
        __flags: 0,
        __fields: &[],
        __rules: &[],
    };

    /// The name of the variant or struct.
    pub const fn name(&self) -> &'static str {
        self.__name
    }

    /// The first word of its text, or what `<self>` stands for.
    pub const fn mnemonic(&self) -> &'static str {
        self.__mnemonic
    }

    /// Its template as declared.
    pub const fn template(&self) -> &'static str {
        self.__template
    }

    /// The first paragraph of its doc comment, on one line.
    pub const fn summary(&self) -> &'static str {
        self.__summary
    }

    /// Its TSFlags. The opcode enum's `flags` gives them typed.
    pub const fn flag_bits(&self) -> u64 {
        self.__flags
    }

    /// Its fields in the order of declaration, without those marked `skip`.
    pub const fn fields(&self) -> &'static [FieldInfo] {
        self.__fields
    }

    /// Its rules, a line of Markdown each, as its rustdoc lists them.
    pub const fn rules(&self) -> &'static [&'static str] {
        self.__rules
    }

    /// The description of a variant that wraps the struct that `self` describes.
    #[doc(hidden)]
    pub const fn __wrapped(
        &self,
        name: &'static str,
        mnemonic: &'static str,
        summary: &'static str,
        flags: u64,
    ) -> Self {
        Self {
            __name: name,
            __mnemonic: if self.__mnemonic.is_empty() { mnemonic } else { self.__mnemonic },
            __summary: if summary.is_empty() { self.__summary } else { summary },
            __flags: flags,
            ..*self
        }
    }

    /// The same opcode under another of its `mnemonics`.
    #[doc(hidden)]
    pub const fn __called(&self, mnemonic: &'static str) -> Self {
        Self { __mnemonic: mnemonic, ..*self }
    }
}

/// The description of one field of an instruction.
#[derive(Clone, Copy)]
pub struct FieldInfo {
    #[doc(hidden)]
    pub __name: &'static str,
    #[doc(hidden)]
    pub __role: Role,
    #[doc(hidden)]
    pub __spellings: Option<&'static Spellings>,
    #[doc(hidden)]
    pub __one_of: Choices,
}

impl FieldInfo {
    /// Its name, or its position in a tuple.
    pub const fn name(&self) -> &'static str {
        self.__name
    }

    /// What it is to the instruction.
    pub const fn role(&self) -> Role {
        self.__role
    }

    /// The texts that the parser takes for it, if it is a modifier and an enum of spellings.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        let one_of = self.__one_of;
        self.__spellings.into_iter().flat_map(move |spellings| spellings.under(one_of))
    }
}

impl fmt::Debug for OpcodeInfo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("OpcodeInfo").field("name", &self.name()))
            .field("template", &self.template())
            .field("fields", &self.fields())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for FieldInfo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("FieldInfo").field("name", &self.name()))
            .field("role", &self.role())
            .finish_non_exhaustive()
    }
}

/// What a field is to its instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It selects the operation: it is attached to the mnemonic, or is a named bit.
    Modifier,
    /// An operand that is read. The role of an operand that states none.
    Use,
    /// An operand that is written: `#[ptx_instr(def)]`.
    Def,
    /// An operand that is read and written: `#[ptx_instr(def_use)]`.
    DefUse,
    /// Where a branch goes: `#[ptx_instr(target)]`.
    Target,
    /// The address space of a memory access: `#[ptx_instr(space)]`.
    Space,
}
