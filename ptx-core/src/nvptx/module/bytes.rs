//! The portable bytes of the parts of a module that have no template.
//!
//! Fields and variants are only ever appended.

use alloc::vec::Vec;

use super::comment::is_line_marker;
use super::repeats::{Read, Repeats, Written};
use super::{
    AddressSize, CallPrototype, CodeBlock, Comment, CommentStyle, DebugLabel, Declarator, Extent,
    Function, FunctionHead, Guard, Guarded, Initializer, Item, Language, Metadata, Module, Node,
    Opaque, Param, Quoted, Section, SectionLine, Statement, Variables, Verbatim,
};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::nvptx::{Reg, Target, TargetSuffix};
use crate::print::Version;

/// A struct as a record of its fields.
macro_rules! record {
    ($ty:ident $(<$set:ident>)? { $($field:ident),* }) => {
        impl$(<$set: Encode>)? Encode for $ty$(<$set>)? {
            fn encode(&self, encoder: &mut Encoder<'_>) {
                let mut record = encoder.record();
                $(record.field(&self.$field);)*
                record.finish();
            }
        }

        impl$(<$set: Decode>)? Decode for $ty$(<$set>)? {
            fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                let mut record = decoder.record([$(stringify!($field)),*].len() as u32)?;
                Ok(Self { $($field: record.field()?),* })
            }
        }
    };
}

/// An enum as the number of its variant, then that variant's fields. After `or` stands a variant
/// whose value starts with a number of its own.
macro_rules! variants {
    ($ty:ident $(<$set:ident>)?, $what:literal {
        $($number:literal => $variant:ident $(($($field:ident),*))?),*
    } $(or $inner:ident: $numbers:pat)?) => {
        impl$(<$set: Encode>)? Encode for $ty$(<$set>)? {
            fn encode(&self, encoder: &mut Encoder<'_>) {
                match self {
                    $(Self::$inner(inner) => inner.encode(encoder),)?
                    $(Self::$variant $(($($field),*))? => {
                        encoder.unsigned($number);
                        $($($field.encode(encoder);)*)?
                    })*
                }
            }
        }

        impl$(<$set: Decode>)? Decode for $ty$(<$set>)? {
            #[inline]
            fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                $(if let [$numbers, ..] = decoder.rest() {
                    return Decode::decode(decoder).map(Self::$inner);
                })?
                let start = decoder.offset();
                match decoder.unsigned()? {
                    $($number => {
                        $($(let $field = Decode::decode(decoder)?;)*)?
                        Ok(Self::$variant $(($($field),*))?)
                    })*
                    _ => Err(DecodeError::invalid(start, $what)),
                }
            }
        }
    };
}

/// A type that holds text, which is checked again when it is read.
macro_rules! text {
    ($ty:ident, $what:literal, $check:expr) => {
        impl Encode for $ty {
            fn encode(&self, encoder: &mut Encoder<'_>) {
                self.as_str().encode(encoder);
            }
        }

        impl Decode for $ty {
            fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
                let start = decoder.offset();
                $check(decoder.text()?).ok_or_else(|| DecodeError::invalid(start, $what))
            }
        }
    };
}

record!(Function<I> { head, body });
record!(FunctionHead { linkage, kind, unified, results, name, params, directives });
record!(Param { storage, align, vector, ty, pointee, pointee_align, name, len });
record!(CallPrototype { name, results, params, directives });
record!(Variables { storage, ty, declarators, align, linkage, vector, managed, unified, bank });
record!(Declarator { name, extent, initializer });
record!(Section { name, lines });
record!(CodeBlock { language, file, lines });
record!(Metadata { domain, entries });

variants!(Item<I>, "item" {
    0 => Function(function), 1 => Declaration(head), 2 => Variables(variables), 3 => Alias(alias),
    4 => Pragma(pragma), 5 => File(file), 6 => Section(section), 7 => Dwarf(line),
    8 => IntermediateSource(blocks), 9 => Metadata(metadata), 10 => Empty
});
// An instruction is 0, or 1 or 2 with a guard.
variants!(Statement<I>, "statement" {
    3 => Opaque(text), 4 => Label(name), 5 => Open, 6 => Close, 7 => Variables(variables),
    8 => Loc(loc), 9 => IntermediateLoc(position), 10 => Pragma(pragma), 11 => BranchTargets(table),
    12 => CallTargets(list), 13 => CallPrototype(prototype), 14 => Declaration(head),
    15 => Alias(alias), 16 => Target(target), 17 => Empty
} or Instruction: 0..=2);
variants!(Initializer, "initialiser" {
    0 => Constant(constant), 1 => Address(address), 2 => MaskedAddress(mask, address),
    3 => MaskedInt(mask, value), 4 => List(elements), 5 => Bytes(bytes), 6 => Fields(fields)
});
variants!(Extent, "extent" { 0 => Single, 1 => Range(count), 2 => Array(lengths) });
variants!(DebugLabel, "label" { 0 => Name(name), 1 => Section(name) });
variants!(AddressSize, "address size" { 32 => Bits32, 64 => Bits64 });
variants!(TargetSuffix, "target" { 0 => Plain, 1 => Family, 2 => Arch });

text!(Quoted, "string", Quoted::written);
text!(Verbatim, "line", |text| Some(Verbatim::new(text)));
text!(Opaque, "instruction", |text: &str| text.parse().ok());

impl<I: Encode> Encode for Module<I> {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        encoder.with_state(Written::default(), |encoder| {
            let mut record = encoder.record();
            record.field(&self.version.clone().map(|version| [version.major, version.minor]));
            record.field(&self.target);
            record.field(&self.address_size);
            record.field(&self.items);
            record.finish();
        });
    }
}

impl<I: Decode> Decode for Module<I> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        decoder.with_state(Read::default(), |decoder| {
            let mut record = decoder.record(4)?;
            let version: Node<[u8; 2]> = record.field()?;
            let version = version.map(|[major, minor]| Version::new(major, minor));
            let (target, address_size) = (record.field()?, record.field()?);
            Ok(Self { version, target, address_size, items: record.field()? })
        })
    }
}

/// Stands before each comment of a node. It is a needlessly long 0, so no value starts with it.
const COMMENT: &[u8] = &[0x80, 0];

impl<T: Encode> Encode for Node<T> {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        for comment in self.comments() {
            encoder.raw(COMMENT);
            comment.encode(encoder);
        }
        self.value.encode(encoder);
    }
}

impl<T: Decode> Decode for Node<T> {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        if !decoder.rest().starts_with(COMMENT) {
            return T::decode(decoder).map(Self::new);
        }
        let notes = comments(decoder)?;
        T::decode(decoder).map(|value| notes.map(|()| value))
    }
}

fn comments(decoder: &mut Decoder<'_>) -> Result<Node<()>, DecodeError> {
    let mut notes = Node::new(());
    while decoder.rest().starts_with(COMMENT) {
        decoder.advance(COMMENT.len());
        notes.add_comment(Comment::decode(decoder)?);
    }
    Ok(notes)
}

/// A comment starts with twice its style, plus 1 if it trails; or with this plus its position.
const FIRST_REPEATED: u64 = 16;

impl Encode for Comment {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match self.repetition(encoder) {
            Some(position) => encoder.unsigned(FIRST_REPEATED + position),
            None => {
                encoder.unsigned(2 * self.style() as u64 + u64::from(self.is_trailing()));
                self.text().encode(encoder);
            }
        }
    }
}

impl Decode for Comment {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let (start, head) = (decoder.offset(), decoder.unsigned()?);
        let invalid = || DecodeError::invalid(start, "comment");
        if let Some(position) = head.checked_sub(FIRST_REPEATED) {
            return Self::repeated(position, decoder).ok_or_else(invalid);
        }
        let text = decoder.text()?;
        let style = match head / 2 {
            0 => CommentStyle::Line,
            1 => CommentStyle::Block,
            2 if !text.contains('\n') && is_line_marker(text) => CommentStyle::LineMarker,
            _ => return Err(invalid()),
        };
        let comment = Self::new(style, text);
        Ok(if head % 2 == 1 { comment.trailing() } else { comment }.remember(decoder))
    }
}

impl<I: Encode> Encode for Guarded<I> {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match &self.guard {
            None => encoder.unsigned(0),
            Some(guard) => {
                encoder.unsigned(1 + u64::from(guard.is_negated()));
                guard.predicate().encode(encoder);
            }
        }
        self.instruction.encode(encoder);
    }
}

impl<I: Decode> Decode for Guarded<I> {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        let guard = match decoder.unsigned()? {
            0 => None,
            1 => Some(Guard::when(Reg::decode(decoder)?)),
            2 => Some(Guard::unless(Reg::decode(decoder)?)),
            _ => return Err(DecodeError::invalid(start, "guard")),
        };
        Ok(Self { guard, instruction: I::decode(decoder)? })
    }
}

impl Encode for Target {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        self.suffix().encode(encoder);
        self.number().encode(encoder);
    }
}

impl Decode for Target {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let with_number = match TargetSuffix::decode(decoder)? {
            TargetSuffix::Plain => Self::sm,
            TargetSuffix::Family => Self::family,
            TargetSuffix::Arch => Self::arch,
        };
        u16::decode(decoder).map(with_number)
    }
}

impl Encode for Language {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        self.0.encode(encoder);
    }
}

impl Decode for Language {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        u32::decode(decoder).map(Self)
    }
}

impl Encode for SectionLine {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        let mut line = |number, fields: &[&dyn Encode]| {
            encoder.unsigned(number);
            fields.iter().for_each(|field| field.encode(encoder));
        };
        match self {
            Self::Label(name) => line(0, &[name]),
            Self::Bytes(bytes) => line(1, &[bytes]),
            Self::Numbers(ty, numbers) => {
                line(2, &[ty, &numbers.iter().copied().map(Wide).collect::<Vec<_>>()]);
            }
            Self::Address(ty, address) => line(3, &[ty, address]),
            Self::Difference(ty, end, start) => line(4, &[ty, end, start]),
            Self::Empty => line(5, &[]),
        }
    }
}

impl Decode for SectionLine {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let start = decoder.offset();
        Ok(match decoder.unsigned()? {
            0 => Self::Label(Decode::decode(decoder)?),
            1 => Self::Bytes(Decode::decode(decoder)?),
            2 => {
                let (ty, numbers) = (Decode::decode(decoder)?, Vec::<Wide>::decode(decoder)?);
                Self::Numbers(ty, numbers.into_iter().map(|number| number.0).collect())
            }
            3 => Self::Address(Decode::decode(decoder)?, Decode::decode(decoder)?),
            4 => {
                let (ty, end) = (Decode::decode(decoder)?, Decode::decode(decoder)?);
                Self::Difference(ty, end, Decode::decode(decoder)?)
            }
            5 => Self::Empty,
            _ => return Err(DecodeError::invalid(start, "line of a section")),
        })
    }
}

/// A number of a section, as its upper and its lower half.
struct Wide(i128);

impl Encode for Wide {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        encoder.signed((self.0 >> 64) as i64);
        encoder.unsigned(self.0 as u64);
    }
}

impl Decode for Wide {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(Self(i128::from(decoder.signed()?) << 64 | i128::from(decoder.unsigned()?)))
    }
}
