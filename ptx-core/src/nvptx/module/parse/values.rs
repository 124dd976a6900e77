//! The parts of directives that no template can say.

use alloc::string::String;

use super::words::{Words, after_word};
use crate::nvptx::Target;
use crate::nvptx::module::{
    AddressSize, DebugLabel, Language, Quoted, TargetDirective, TextureMode,
};
use crate::parse::{Mismatch, Parse, Parser};

impl Parse for Quoted {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        if !parser.eat("\"") {
            return Err(parser.expected("a string"));
        }
        let text = parser.take_while(|byte| byte != b'"' && byte != 0);
        let string = Self::written(&String::from_utf8_lossy(text)).filter(|_| parser.eat("\""));
        string.ok_or_else(|| {
            parser.invalid(start..start + 1, format_args!("this string is never closed"))
        })
    }
}

/// Its name in quotes, or its number.
impl Parse for Language {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let start = parser.position();
        if parser.peek() != Some(b'"') {
            return parser.number().map(Self);
        }
        Self::named(Quoted::parse(parser)?.as_str()).ok_or_else(|| {
            parser.seek(start + 1);
            parser.expected_one_of(Self::NAMES.into_iter().flatten())
        })
    }
}

impl Parse for DebugLabel {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        let label = if parser.eat(".") { Self::Section } else { Self::Name };
        parser.value().map(label)
    }
}

pub(super) fn address_size(parser: &mut Parser<'_>) -> Result<AddressSize, Mismatch> {
    parser.keyword(".address_size")?;
    parser.skip_blanks();
    let start = parser.position();
    match parser.number::<u64>()? {
        32 => Ok(AddressSize::Bits32),
        64 => Ok(AddressSize::Bits64),
        _ => {
            let span = start..parser.position();
            Err(parser.invalid(span, format_args!("the address size must be 32 or 64")))
        }
    }
}

/// `.target` and its list, in any order. Several in a row become one, but in a body each that names
/// an architecture is a statement of its own.
pub(super) fn target(
    parser: &mut Parser<'_>,
    is_in_body: bool,
) -> Result<TargetDirective, Mismatch> {
    let starts_architecture =
        |text: &[u8]| text.starts_with(b"sm_") || text.starts_with(b"compute_");
    parser.keyword(".target")?;
    let mut target = TargetDirective::new(parser.value::<Target>()?);
    while parser.follows(b',')
        || !(is_in_body && starts_architecture(after_word(parser.ahead())))
            && parser.follows_word(".target")
    {
        parser.skip_blanks();
        let start = parser.position();
        if parser.follows_word("debug") {
            target.debug = true;
        } else if parser.follows_word("map_f64_to_f32") {
            target.map_f64_to_f32 = true;
        } else if starts_architecture(parser.rest()) {
            target.earlier.push(core::mem::replace(&mut target.arch, parser.value()?));
        } else {
            parser.wanted(&["debug", "map_f64_to_f32"]);
            let mode = TextureMode::parse(parser)?;
            if let Some(other) = target.textures.replace(mode).filter(|&other| other != mode) {
                let span = start..parser.position();
                return Err(parser.invalid(span, format_args!("`{mode}` conflicts with `{other}`")));
            }
        }
    }
    Ok(target)
}
