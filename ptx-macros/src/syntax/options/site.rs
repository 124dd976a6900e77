//! The places where `#[ptx_instr(..)]` can stand.

#[derive(Clone, Copy, PartialEq)]
pub enum Site {
    Family,
    Part,
    Constant,

    Set,
    /// An instruction struct.
    Struct,
    Layout,
    /// An enum in which each variant is one fixed text.
    Spellings,
    /// Any other modifier, operand or register type.
    Operand,
    Flags,
    /// A type that only has portable bytes.
    Data,

    /// An instruction that is a variant with a template.
    Variant,
    Wrap,
    Nest,
    Spelling,
    /// A variant of an [`Operand`](Self::Operand).
    Alternative,
    DataVariant,

    /// A field of an instruction.
    Field,
    OperandField,
    LayoutField,
    Flag,
    DataField,
}

impl Site {
    /// Its name in error messages.
    pub fn description(self) -> &'static str {
        match self {
            Self::Family => "a family's `mod`",
            Self::Part => "a part in a family",
            Self::Constant => "a constant",
            Self::Set => "an instruction set",
            Self::Struct => "an instruction struct",
            Self::Layout => "a layout",
            Self::Spellings => "an enum of spellings",
            Self::Operand => "an operand type",
            Self::Flags => "a layout of flags",
            Self::Data => "a type with `data`",
            Self::Variant => "a set's variant that has a template",
            Self::Wrap => "a variant with `wrap`",
            Self::Nest => "a variant with `nest`",
            Self::Spelling => "a spelling",
            Self::Alternative => "a variant of an operand",
            Self::DataVariant => "a variant of `data`",
            Self::Field => "a field of an instruction",
            Self::OperandField => "a field of an operand",
            Self::LayoutField => "a field of a layout",
            Self::Flag => "a flag",
            Self::DataField => "a field of `data`",
        }
    }
}
