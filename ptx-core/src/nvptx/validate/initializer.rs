//! Initial values against the type that they are for.

use alloc::format;
use alloc::string::String;

use super::{FindingKind, Validator};
use crate::nvptx::module::{Field, FieldName, Initializer, MAX_INITIALIZER_DEPTH, SymbolAddress};
use crate::nvptx::rules::{Callees, Declaration, Needs, Shape, ptx};
use crate::nvptx::{Constant, Name, Space, Type, VectorSize};
use crate::rules::Requirement;

/// The first fault of an initialiser: a table that is wrong is mostly wrong throughout.
type Verdict = Result<(), (FindingKind, String)>;

fn ensure(holds: bool, message: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err((FindingKind::Directive, message())) }
}

fn mismatch(ty: Type) -> String {
    let expected = match ty {
        _ if ty.is_opaque() => "fields, as in `{width = 64}`",
        Type::F16 | Type::F16x2 => "no value; declare it untyped and give its bits",
        _ if ty.is_float() => "a floating-point number, as in `1.0`",
        Type::U32 | Type::U64 => "an integer or an address",
        _ if ty.is_untyped() => "a number; an address needs `.u32` or `.u64`",
        _ => "an integer; an address needs `.u32` or `.u64`",
    };
    format!("a `{ty}` takes {expected}")
}

fn takes_field(ty: Type, field: FieldName) -> bool {
    use FieldName::*;
    match field {
        Width | Height | Depth | ChannelDataType | ChannelOrder | ArraySize => {
            ty != Type::Samplerref
        }
        FilterMode | AddrMode0 | AddrMode1 | AddrMode2 => ty != Type::Surfref,
        NormalizedCoords | NumMipmapLevels | NumSamples => ty == Type::Texref,
        ForceUnnormalizedCoords => ty == Type::Samplerref,
        MemoryLayout => ty == Type::Surfref,
    }
}

impl Validator<'_> {
    pub(super) fn initializer(
        &mut self,
        name: &Name,
        shape: Shape,
        lengths: &[u64],
        value: &Initializer,
    ) {
        let limit = || format!("nested too deeply: the limit is {MAX_INITIALIZER_DEPTH} levels");
        let verdict = ensure(lengths.len() <= MAX_INITIALIZER_DEPTH, limit)
            .and_then(|()| self.aggregate(shape, lengths, value));
        if let Err((kind, message)) = verdict {
            self.report(kind, format_args!("initial value of `{name}`: {message}"));
        }
    }

    /// The functions of a table, if it holds nothing else.
    pub(super) fn table_of_functions(&self, initializer: &Initializer) -> Option<Callees> {
        let Initializer::List(elements) = initializer else { return None };
        let names = elements.iter().map(|element| match element {
            Initializer::Address(address) => Some(&address.name),
            Initializer::MaskedAddress(_, address) => Some(&address.name),
            _ => None,
        });
        let is_function = |name: Option<&Name>| name.and_then(|it| self.signature_of(it)).is_some();
        (!elements.is_empty() && names.clone().all(is_function))
            .then(|| self.callees(names.flatten()))
    }

    fn aggregate(&mut self, shape: Shape, lengths: &[u64], value: &Initializer) -> Verdict {
        let (fewest, most, inner_shape, inner_lengths) =
            match (lengths, shape.vector.lanes() as u64) {
                ([], 1) => return self.scalar(shape.ty, value),
                ([], lanes) => {
                    (lanes, lanes, Shape { vector: VectorSize::Scalar, ..shape }, lengths)
                }
                ([len, inner @ ..], _) => (0, *len, shape, inner),
            };
        let any_byte = [Initializer::from(0_i64)];
        let (count, elements) = match value {
            Initializer::List(elements) => (elements.len(), &elements[..]),
            Initializer::Bytes(bytes) => (bytes.len(), &any_byte[..bytes.len().min(1)]),
            _ => return ensure(false, || format!("expected a list of {most} in braces")),
        };
        let bound = if fewest == most { "exactly" } else { "at most" };
        ensure((fewest..=most).contains(&(count as u64)), || {
            format!("a list of {count}; expected {bound} {most}")
        })?;
        elements.iter().try_for_each(|element| self.aggregate(inner_shape, inner_lengths, element))
    }

    fn scalar(&mut self, ty: Type, value: &Initializer) -> Verdict {
        let takes_integer = ty.is_integer() || ty.is_untyped();
        let fits = match value {
            Initializer::Constant(Constant::Int(_)) => takes_integer,
            Initializer::Constant(_) => matches!(ty, Type::F32 | Type::F64) || ty.is_untyped(),
            Initializer::Address(address) => {
                self.symbol_address(address)?;
                matches!(ty, Type::U32 | Type::U64)
            }
            Initializer::MaskedAddress(mask, address) => {
                self.mask(*mask, ptx(7, 1))?;
                self.symbol_address(address)?;
                matches!(ty, Type::U8 | Type::U32 | Type::U64)
            }
            Initializer::MaskedInt(mask, _) => {
                self.mask(*mask, ptx(7, 2))?;
                takes_integer
            }
            Initializer::Fields(fields) if ty.is_opaque() => {
                return fields.iter().try_for_each(|&Field { name, .. }| {
                    ensure(takes_field(ty, name), || format!("a `{ty}` has no field `{name}`"))
                });
            }
            Initializer::List(elements) => ty.is_opaque() && elements.is_empty(),
            Initializer::Bytes(_) | Initializer::Fields(_) => false,
        };
        ensure(fits, || mismatch(ty))
    }

    fn needs(&mut self, feature: &str, needs: Needs) -> Verdict {
        needs
            .check(&mut self.scope)
            .map_err(|lack| (FindingKind::Target, format!("{feature} needs {lack}")))
    }

    fn mask(&mut self, mask: u64, needs: Needs) -> Verdict {
        self.needs("this mask", needs)?;
        let is_byte = (0..8).any(|byte| mask == 0xFF << (8 * byte));
        ensure(is_byte, || format!("the mask {mask:#X} must select one byte, as 0xFF00 does"))
    }

    fn symbol_address(
        &mut self,
        SymbolAddress { name, generic, offset }: &SymbolAddress,
    ) -> Verdict {
        if *generic {
            self.needs("`generic()`", ptx(3, 1))?;
        }
        let (feature, needs) = match self.scope.lookup(name) {
            Some(Declaration::Variable(variable))
                if matches!(variable.space, Space::Global | Space::Const) =>
            {
                return self.needs("an address", ptx(2, 1));
            }
            Some(Declaration::Function(_)) => ("a function's address", ptx(2, 1).sm(20)),
            Some(Declaration::Kernel(_)) => ("a kernel's address", ptx(3, 1).sm(35)),
            _ => {
                let legal =
                    "a function, or a `.global` or `.const` variable, that is declared before this";
                return Err((FindingKind::Name, format!("`{name}` must be {legal}")));
            }
        };
        self.needs(feature, needs)?;
        ensure(!generic && *offset == 0, || format!("{feature} takes no `generic()` and no offset"))
    }
}
