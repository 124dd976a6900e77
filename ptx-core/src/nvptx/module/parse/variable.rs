//! Declarations of variables and parameters, and initialisers.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::room::append;
use super::words::{Expressions, Literals, Words, after_word, evaluated, leading_word};
use crate::Spelled;
use crate::nvptx::module::{
    Declarator, Extent, Initializer, Linkage, MAX_INITIALIZER_DEPTH, Param, Storage, SymbolAddress,
    Uuid, Variables,
};
use crate::nvptx::operand::{explain_minus, leading_name, starts_warp_size};
use crate::nvptx::scope::names::change_names;
use crate::nvptx::{Constant, Imm, Type, VectorSize};
use crate::parse::{Mismatch, Parse, Parser};

/// The usual types of declarations, for messages.
#[rustfmt::skip]
const TYPES: &[&str] = &[
    ".pred", ".b8", ".b16", ".b32", ".b64", ".u32", ".u64", ".s32", ".s64", ".f16", ".f32", ".f64",
    ".b128", ".u8", ".u16", ".s8", ".s16", ".f16x2", ".texref", ".samplerref", ".surfref",
];

fn storage(word: &[u8]) -> Option<Storage> {
    Some(match word {
        b".reg" => Storage::Reg,
        b".param" => Storage::Param,
        b".global" => Storage::Global,
        b".const" => Storage::Const,
        b".shared" => Storage::Shared,
        b".local" => Storage::Local,
        b".tex" => Storage::Tex,
        _ => return None,
    })
}

pub(super) fn is_linkage(word: &[u8]) -> bool {
    matches!(word, b".extern" | b".visible" | b".weak" | b".common")
}

/// Whether a declaration of variables can start with `word`.
pub(super) fn starts_variables(word: &[u8]) -> bool {
    storage(word).is_some() || is_linkage(word) || word == b".align" || word == b".attribute"
}

/// Reads a declaration, and puts its names in scope.
pub(super) fn variables(parser: &mut Parser<'_>) -> Result<Variables, Mismatch> {
    let mut variables = shared_part(parser)?;
    variables.declarators = parser.list(declarator)?;
    change_names(parser, |names| variables.declare(names));
    if parser.follows(b';') { Ok(variables) } else { Err(parser.wanted(&[";", ","])) }
}

/// All of a declaration up to its first name. Between the linkage and the type, any order will do.
fn shared_part(parser: &mut Parser<'_>) -> Result<Variables, Mismatch> {
    let (mut linkage, mut space, mut bank, mut align) = (None, None, None, None);
    let (mut managed, mut unified, start) = (false, None, parser.position());
    // Most types show in their first letter.
    while !matches!(parser.rest(), [b'.', b'b' | b'u' | b'f', ..]) {
        let word = leading_word(parser.rest());
        if let Some(storage) = storage(word).filter(|_| space.is_none()) {
            parser.advance(word.len());
            space = Some(storage);
            if storage == Storage::Const && parser.follows(b'[') {
                bank = Some(parser.number()?);
                parser.punct("]")?;
            }
        } else if word == b".align" {
            parser.advance(word.len());
            align = align.max(Some(parser.number()?));
        } else if word == b".attribute" {
            parser.advance(word.len());
            attributes(parser, &mut managed, &mut unified)?;
        } else if is_linkage(word) && parser.position() == start {
            linkage = Some(Linkage::parse(parser)?);
        } else {
            break;
        }
        parser.skip_blanks();
    }
    let Some(storage) = space else {
        parser.wanted(&[".reg", ".param", ".global", ".const", ".shared", ".local"]);
        return Err(parser.wanted(if linkage.is_some() { &[".entry", ".func"] } else { &[] }));
    };
    let is_vector = parser.rest().starts_with(b".v");
    let vector = if is_vector { parser.value()? } else { VectorSize::Scalar };
    parser.skip_blanks();
    let ty = declared_type(parser)?;
    let declarators = Vec::new();
    Ok(Variables { linkage, storage, bank, managed, unified, align, vector, ty, declarators })
}

/// `Type::parse` alone would also list and suggest the types that only instructions have.
fn declared_type(parser: &mut Parser<'_>) -> Result<Type, Mismatch> {
    let word = parser.next_word();
    let ty = Type::SPELLINGS.position(word).ok_or_else(|| parser.wanted(TYPES))?;
    parser.advance(word.len());
    Ok(Type::ALL[ty])
}

fn attributes(
    parser: &mut Parser<'_>,
    managed: &mut bool,
    unified: &mut Option<Uuid>,
) -> Result<(), Mismatch> {
    parser.punct("(")?;
    parser.list(|parser| {
        if parser.follows_word(".managed") {
            *managed = true;
        } else {
            parser.wanted(&[".managed"]);
            *unified = Some(evaluated(parser, Literals)?);
        }
        Ok(())
    })?;
    parser.punct(")")
}

pub(super) fn param(parser: &mut Parser<'_>) -> Result<Param, Mismatch> {
    let start = parser.position();
    let Variables { storage, align, vector, ty, linkage, managed, unified, bank, .. } =
        shared_part(parser)?;
    if linkage.is_some() || managed || unified.is_some() || bank.is_some() {
        let message = format_args!("a parameter takes no linkage, attribute or bank");
        return Err(parser.invalid(start..parser.position(), message));
    }
    let mut param = Param { storage, align, vector, ..Param::unnamed(ty) };
    if parser.follows_word(".ptr") {
        param.pointee = Some(parser.value()?);
    }
    if parser.follows_word(".align") {
        param.pointee_align = Some(parser.number()?);
    }
    if !parser.follows_word("_") {
        param.name = Some(parser.value()?);
    }
    param.len = length(parser)?;
    Ok(param)
}

fn declarator(parser: &mut Parser<'_>) -> Result<Declarator, Mismatch> {
    let name = parser.value()?;
    if parser.follows(b'<') {
        let count = parser.number()?;
        return parser.punct(">").map(|()| Declarator::range(name, count));
    }
    let mut lengths = Vec::new();
    while let Some(len) = length(parser)? {
        lengths.push(len);
    }
    let extent = if lengths.is_empty() { Extent::Single } else { Extent::Array(lengths) };
    let initializer = parser.follows(b'=').then(|| initializer(parser, 0)).transpose()?;
    Ok(Declarator { name, extent, initializer })
}

/// `[len]` or `[]`, if it comes next.
fn length(parser: &mut Parser<'_>) -> Result<Option<u64>, Mismatch> {
    if !parser.follows(b'[') {
        return Ok(None);
    }
    let len = if parser.ahead().starts_with(b"]") { 0 } else { parser.number()? };
    parser.punct("]").map(|()| Some(len))
}

/// An initial value that stands in `depth` pairs of braces.
fn initializer(parser: &mut Parser<'_>, depth: usize) -> Result<Initializer, Mismatch> {
    if parser.follows(b'{') {
        return braced(parser, depth + 1);
    }
    if starts_symbol(parser.ahead()) {
        return symbol_address(parser).map(Initializer::Address);
    }
    let mask = match parser.value()? {
        Constant::Int(mask) if parser.follows(b'(') => mask.cast_unsigned(),
        constant => return Ok(Initializer::Constant(constant)),
    };
    let masked = if starts_symbol(parser.ahead()) {
        Initializer::MaskedAddress(mask, Box::new(symbol_address(parser)?))
    } else {
        Initializer::MaskedInt(mask, parser.value::<Imm>()?.0)
    };
    parser.punct(")").map(|()| masked)
}

fn braced(parser: &mut Parser<'_>, depth: usize) -> Result<Initializer, Mismatch> {
    if depth > MAX_INITIALIZER_DEPTH {
        let message =
            format_args!("nested too deeply: the limit is {MAX_INITIALIZER_DEPTH} levels");
        return Err(parser.invalid(parser.position() - 1..parser.position(), message));
    }
    let initializer = match parser.ahead() {
        [b'}', ..] => Initializer::List(Vec::new()),
        ahead if starts_symbol(ahead) && after_word(ahead).starts_with(b"=") => {
            Initializer::Fields(parser.list(Parser::value)?)
        }
        _ => elements(parser, depth)?,
    };
    if parser.follows(b'}') { Ok(initializer) } else { Err(parser.wanted(&[",", "}"])) }
}

fn elements(parser: &mut Parser<'_>, depth: usize) -> Result<Initializer, Mismatch> {
    let (mut bytes, mut others) = (Vec::new(), Vec::new());
    loop {
        match initializer(parser, depth)? {
            Initializer::Constant(Constant::Int(byte @ 0..=255)) if others.is_empty() => {
                bytes.push(byte as u8);
            }
            other => {
                others.extend(bytes.drain(..).map(|byte| Initializer::from(i64::from(byte))));
                append(&mut others, other);
            }
        }
        if !parser.follows(b',') {
            break;
        }
    }
    bytes.shrink_to_fit();
    others.shrink_to_fit();
    Ok(if others.is_empty() { Initializer::Bytes(bytes) } else { Initializer::List(others) })
}

fn starts_symbol(text: &[u8]) -> bool {
    leading_name(text).is_some() && !starts_warp_size(text)
}

fn symbol_address(parser: &mut Parser<'_>) -> Result<SymbolAddress, Mismatch> {
    evaluated(parser, Expressions).inspect(|_| explain_minus(parser))
}
