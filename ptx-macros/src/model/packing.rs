//! Fields side by side in a `u64`: the parts of a packed modifier, or TSFlags.

use syn::Type;

use super::{Field, types};
use crate::errors::Errors;
use crate::syntax::bits::{PerCpu, Range};

/// Where one field lies.
#[derive(Clone, Copy)]
pub struct Packed {
    pub mask: u64,
    pub shift: u32,
    pub width: u32,
}

/// Places each field. A `bool` with no `bits` takes the bit above the field before it.
pub fn pack(fields: &[Field], errors: &mut Errors) -> Vec<Packed> {
    let (mut packed, mut next) = (Vec::<Packed>::new(), 0);
    let mut placed: Vec<(&str, u64)> = Vec::new();
    for Field { name, ty, options, given, span, .. } in fields {
        let span = options.bits.first().map_or(*span, |bits| bits.span);
        let range = match &options.bits[..] {
            [] if types::is_bool(ty) => Ok(Range { high: next, low: next }),
            [] => Err(format!(
                "say where `{name}` lies: add `#[ptx_instr(bits({}:{next}))]`, say",
                next + 1
            )),
            [PerCpu { cpu: None, value, .. }] if value.len() == 1 => Ok(value[0]),
            _ => Err("a packed field is one range, such as `bits(3:0)`".into()),
        };
        let range = range.and_then(|range| suits(range, ty, name)).unwrap_or_else(|message| {
            if !given.is_incomplete {
                errors.at(span, message);
            }
            Range { high: 64, low: 64 }
        });
        let mask = range.mask() as u64;
        if let Some((other, _)) = placed.iter().find(|(_, other)| other & mask != 0) {
            errors.at(span, format!("`{name}` overlaps `{other}`: move one of them"));
        }
        placed.push((name, mask));
        packed.push(match mask {
            0 => Packed { mask: 1, shift: 0, width: 1 },
            _ => Packed { mask, shift: range.low, width: range.width() },
        });
        next = if mask == 0 { next } else { range.high + 1 };
    }
    packed
}

fn suits(range: Range, ty: &Type, name: &str) -> Result<Range, String> {
    let most = if types::is_bool(ty) { Some(1) } else { types::unsigned_width(ty) };
    match most {
        _ if range.high > 63 => Err(format!("`{name}` lies past bit 63, the last of a `u64`")),
        Some(most) if range.width() > most => Err(format!(
            "`{name}` has {} bits, but its type holds {most}: narrow the range or widen the type",
            range.width()
        )),
        None if types::is_integer(ty) || types::inside("Option", ty).is_some() => Err(format!(
            "`{name}` must be a `bool`, `u8` to `u64`, or a modifier; for \"none\", give an enum the spelling `\"\"`"
        )),
        _ => Ok(range),
    }
}
