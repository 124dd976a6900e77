//! The portable bytes that no derive gives: those that use a module's tables, and the few that are
//! packed more tightly than a record.
//!
//! Decoding refuses a module whose text the reader would refuse.

use alloc::vec::Vec;

use super::comment::is_line_marker;
use super::repeats::{Read, Repeats, Scoped, Written, change_scope};
use super::{
    Comment, CommentStyle, Declarator, Extent, Function, FunctionHead, Guard, Guarded, Item,
    MAX_SCOPE_DEPTH, Module, Node, Opaque, Param, Quoted, Statement, Storage, Variables, Verbatim,
};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::nvptx::{Name, Names, Reg, Target, TargetSuffix};
use crate::print::Version;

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
        let mut again = decoder.fork();
        let (module, tables) = decoder.with_state(Read::default(), |decoder| {
            (module_fields(decoder), decoder.state::<Read>().map(core::mem::take))
        });
        match (module?, tables) {
            (module, Some(tables))
                if !tables.has_element && !may_hide_register(&module, &tables) =>
            {
                Ok(module)
            }
            _ => again.with_state(Scoped::default(), module_fields),
        }
    }
}

fn module_fields<I: Decode>(decoder: &mut Decoder<'_>) -> Result<Module<I>, DecodeError> {
    let mut record = decoder.record(4)?;
    let version: Node<[u8; 2]> = record.field()?;
    let version = version.map(|[major, minor]| Version::new(major, minor));
    let (target, address_size) = (record.field()?, record.field()?);
    Ok(Module { version, target, address_size, items: record.field()? })
}

/// Whether some symbol, in whatever scope, has a name that a register of the module may have.
fn may_hide_register<I>(module: &Module<I>, tables: &Read) -> bool {
    let named = |name: &Name| Reg::is_implied_by(name) || tables.named_registers.contains(name);
    let declarator = |it: &Declarator| matches!(it.extent, Extent::Range(_)) || named(&it.name);
    let variables =
        |it: &Variables| it.storage != Storage::Reg && it.declarators.iter().any(declarator);
    let param =
        |it: &Node<Param>| it.storage != Storage::Reg && it.name.as_ref().is_some_and(named);
    let head =
        |it: &FunctionHead| named(&it.name) || it.results.iter().chain(&it.params).any(param);
    let statement = |it: &Node<Statement<I>>| match &it.value {
        Statement::Variables(declared) => variables(declared),
        Statement::Declaration(declared) => head(declared),
        _ => false,
    };
    module.items.iter().any(|item| match &item.value {
        Item::Variables(declared) => variables(declared),
        Item::Declaration(declared) => head(declared),
        Item::Function(function) => head(&function.head) || function.body.iter().any(statement),
        _ => false,
    })
}

impl<I: Encode> Encode for Function<I> {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        let mut record = encoder.record();
        record.field(&self.head);
        record.field(&self.body);
        record.finish();
    }
}

impl<I: Decode> Decode for Function<I> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let mut record = decoder.record(2)?;
        let head: FunctionHead = record.field()?;
        change_scope(record.decoder(), |names| head.enter(names));
        let Body(body) = record.field()?;
        change_scope(decoder, Names::leave);
        Ok(Self { head, body })
    }
}

/// A list of statements whose braces pair up.
struct Body<I>(Vec<Node<Statement<I>>>);

impl<I: Decode> Decode for Body<I> {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let (start, length) = (decoder.offset(), decoder.length()?);
        let unpaired = || DecodeError::invalid(start, "nesting of scopes");
        let mut body = Vec::with_capacity(decoder.reserve(length, size_of::<Node<Statement<I>>>()));
        let mut depth = 0_usize;
        for _ in 0..length {
            // Most are instructions with no comment. Each level that returned one would copy it.
            if let [0..=2, ..] = decoder.rest() {
                let guard = guard(decoder)?;
                let instruction = I::decode(decoder)?;
                body.push(Node::new(Statement::Instruction(Guarded { guard, instruction })));
                continue;
            }
            let node = Node::decode(decoder)?;
            match node.value {
                Statement::Open if depth == MAX_SCOPE_DEPTH => return Err(unpaired()),
                Statement::Open => depth += 1,
                Statement::Close => depth = depth.checked_sub(1).ok_or_else(unpaired)?,
                _ => {}
            }
            body.push(node);
        }
        if depth == 0 { Ok(Self(body)) } else { Err(unpaired()) }
    }

    fn omitted() -> Option<Self> {
        Some(Self(Vec::new()))
    }
}

/// A variant's number and its field, as `data` would store them. But an instruction, which most
/// statements are, starts with 0, 1 or 2 for its guard and has no other number.
impl<I: Encode> Encode for Statement<I> {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        let (number, field): (u64, &dyn Encode) = match self {
            Self::Instruction(instruction) => return instruction.encode(encoder),
            Self::Opaque(text) => (3, text),
            Self::Label(name) => (4, name),
            Self::Open => return encoder.unsigned(5),
            Self::Close => return encoder.unsigned(6),
            Self::Variables(variables) => (7, variables),
            Self::Loc(loc) => (8, loc),
            Self::IntermediateLoc(position) => (9, position),
            Self::Pragma(pragma) => (10, pragma),
            Self::BranchTargets(table) => (11, table),
            Self::CallTargets(list) => (12, list),
            Self::CallPrototype(prototype) => (13, prototype),
            Self::Declaration(head) => (14, head),
            Self::Alias(alias) => (15, alias),
            Self::Target(target) => (16, target),
            Self::Empty => return encoder.unsigned(17),
        };
        encoder.unsigned(number);
        field.encode(encoder);
    }
}

impl<I: Decode> Decode for Statement<I> {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        match decoder.rest() {
            [0..=2, ..] => Guarded::decode(decoder).map(Self::Instruction),
            _ => other_statement(decoder),
        }
    }
}

#[inline(never)]
fn other_statement<I>(decoder: &mut Decoder<'_>) -> Result<Statement<I>, DecodeError> {
    let start = decoder.offset();
    let statement = match decoder.unsigned()? {
        3 => Statement::Opaque(Decode::decode(decoder)?),
        4 => Statement::Label(Decode::decode(decoder)?),
        5 => Statement::Open,
        6 => Statement::Close,
        7 => Statement::Variables(Decode::decode(decoder)?),
        8 => Statement::Loc(Decode::decode(decoder)?),
        9 => Statement::IntermediateLoc(Decode::decode(decoder)?),
        10 => Statement::Pragma(Decode::decode(decoder)?),
        11 => Statement::BranchTargets(Decode::decode(decoder)?),
        12 => Statement::CallTargets(Decode::decode(decoder)?),
        13 => Statement::CallPrototype(Decode::decode(decoder)?),
        14 => Statement::Declaration(Decode::decode(decoder)?),
        15 => Statement::Alias(Decode::decode(decoder)?),
        16 => Statement::Target(Decode::decode(decoder)?),
        17 => Statement::Empty,
        _ => return Err(DecodeError::invalid(start, "statement")),
    };
    match &statement {
        Statement::Open => change_scope(decoder, Names::enter),
        Statement::Close => change_scope(decoder, Names::leave),
        Statement::Declaration(head) if head.is_kernel() => {
            return Err(DecodeError::invalid(start, "declaration in a function"));
        }
        _ => {}
    }
    Ok(statement)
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
        Ok(Self { guard: guard(decoder)?, instruction: I::decode(decoder)? })
    }
}

#[inline(always)]
fn guard(decoder: &mut Decoder<'_>) -> Result<Option<Guard>, DecodeError> {
    let start = decoder.offset();
    Ok(match decoder.unsigned()? {
        0 => None,
        1 => Some(Guard::when(Reg::decode(decoder)?)),
        2 => Some(Guard::unless(Reg::decode(decoder)?)),
        _ => return Err(DecodeError::invalid(start, "guard")),
    })
}

/// The suffix and then the number.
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

text!(Quoted, "string", Quoted::written);
text!(Verbatim, "line", |text| Some(Verbatim::new(text)));
text!(Opaque, "instruction", |text: &str| text.parse().ok());
