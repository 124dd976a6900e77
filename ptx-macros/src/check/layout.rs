//! Checks a bit layout as far as one item shows it. What `like` brings is checked in constants.

use proc_macro2::Span;
use syn::Ident;

use crate::errors::Errors;
use crate::model::{Field, Form, Item, Variant, types};
use crate::syntax::bits::{self, PerCpu};
use crate::syntax::options::VariantOptions;

fn labels<T>(entries: &[PerCpu<T>]) -> impl Iterator<Item = &Ident> {
    entries.iter().filter_map(|entry| entry.cpu.as_ref())
}

fn named_cpus(variant: &Variant) -> Vec<&Ident> {
    let VariantOptions { format, op, .. } = &variant.options;
    let fields = variant.form().into_iter().flat_map(|form| &form.fields);
    let in_fields = fields.flat_map(|field| labels(&field.options.bits));
    let mut cpus: Vec<_> = labels(&format.fixed)
        .chain(labels(&format.ignored))
        .chain(labels(&format.op_bits))
        .chain(labels(op))
        .chain(in_fields)
        .collect();
    cpus.sort();
    cpus.dedup();
    cpus
}

/// A processor's name needs an enum to be found in.
pub fn cpus(item: &Item, errors: &mut Errors) {
    let has_source =
        |variant: &Variant| variant.wrapped().is_some() || variant.options.format.like.is_some();
    let is_known = item.options.cpu.is_some()
        || item.variants.iter().any(has_source)
        || item.given.is_incomplete;
    if let Some(cpu) = item
        .variants
        .iter()
        .flat_map(named_cpus)
        .next()
        .filter(|_| !is_known && (item.has_machine_code() || item.places_bits()))
    {
        errors.at(
            cpu.span(),
            format!("say which enum `{cpu}` belongs to: add `cpu = ..` to `{}`", item.name),
        );
    }
}

pub fn form(item: &Item, variant: &Variant, form: &Form, errors: &mut Errors) {
    let format = &variant.options.format;
    if variant.given.is_incomplete {
        return;
    }
    match format.width {
        Some((width, span)) if !(8..=128).contains(&width) || width % 8 != 0 => {
            return errors.at(span, "a width is a multiple of 8, from 8 to 128");
        }
        None if format.like.is_none() && item.is_set() => {
            let message =
                format!("`{}` has no bit layout: add `width = ..` or `like = ..`", variant.name);
            return errors.at(variant.name.span(), message);
        }
        _ => {}
    }
    let is_layout = item.is_layout();
    let places_none = form.fields.iter().all(|field| field.given.options.is_empty());
    if is_layout && places_none && !form.fields.is_empty() {
        let message = format!("`{}` has fields but no template: add one in quotes", variant.name);
        return errors.at(variant.name.span(), message);
    }
    for field in form.fields.iter().filter(|field| !field.given.is_incomplete) {
        match field.places.is_empty() {
            true if field.options.implied.is_some() => {}
            true => unplaced(field, format.like.is_some(), errors),
            false => placed(field, errors),
        }
    }
    let fixed = format.fixed.iter().filter(|_| !item.is_instruction());
    if let Some(entry) = fixed.into_iter().find(|entry| entry.cpu.is_some()) {
        errors.at(entry.span, "the fixed bits of an operand are the same on all processors");
    }
    let before = errors.count();
    for cpu in [None].into_iter().chain(named_cpus(variant).into_iter().map(Some)) {
        // A mistake in what all processors share is reported once.
        if errors.count() == before {
            on_cpu(variant, form, cpu, is_layout, errors);
        }
    }
}

/// The options that say how a number is stored.
pub const OF_PLACED: [&str; 9] =
    ["signed", "either_sign", "scale", "bias", "none", "shared", "relative", "modular", "unit"];

/// A field with no `bits` takes all of its placement from the format in `like`, or from its type.
fn unplaced(field @ Field { name, ty, span, .. }: &Field, has_like: bool, errors: &mut Errors) {
    if !has_like && (types::is_integer(ty) || types::is_bool(ty)) {
        errors
            .at(*span, format!("`{name}` has no place in the word: add `#[ptx_instr(bits(..))]`"));
    } else if let Some(span) = field.given.span_of_any(&OF_PLACED) {
        errors.at(span, format!("this goes with `bits(..)`: give `{name}` its own, or remove it"));
    }
}

fn placed(field @ Field { options, .. }: &Field, errors: &mut Errors) {
    let mut refuse =
        |span: Option<Span>, message: &str| span.iter().for_each(|&at| errors.at(at, message));
    for (number, span) in options.scale.into_iter().chain(options.unit) {
        refuse((number == 0).then_some(span), "this is a factor of 1 or more");
    }
    for entry in options.bits.iter().filter(|entry| bits::width(&entry.value) > 64) {
        let is_number = types::is_integer(&field.ty);
        refuse(is_number.then_some(entry.span), "a field has at most 64 bits: split it in two");
        refuse(
            (!is_number && bits::width(&entry.value) > 120).then_some(entry.span),
            "an operand has at most 120 bits",
        );
    }
    let trailing = field.given.span_of_any(&["trailing"]);
    refuse(
        trailing.filter(|_| !field.is_trailing),
        "a field lies in the word or after it: remove `bits` or `trailing`",
    );
    refuse(
        options.shared.filter(|_| !field.is_trailing),
        "only trailing bytes are `shared`: add `trailing`",
    );
    refuse(
        field.given.span_of_any(&["none"]).filter(|_| !field.is_option()),
        "`none` is the number of an `Option` that is `None`: remove it",
    );
    match options.trailing_width {
        Some((width, span)) => refuse(
            (!(8..=64).contains(&width) || width % 8 != 0).then_some(span),
            "a trailing field has a multiple of 8 bits, from 8 to 64",
        ),
        None => refuse(
            (field.is_trailing && types::integer_width(&field.ty).is_none()).then_some(field.span),
            "say how many bits follow the word, as in `trailing = 16`",
        ),
    }
    refuse(
        options.modular.filter(|_| options.relative.is_none()),
        "only a distance is `modular`: add `relative = ..`",
    );
}

/// The fields of a layout may overlap each other, since each instruction takes only some.
fn on_cpu(
    variant: &Variant,
    form: &Form,
    cpu: Option<&Ident>,
    is_layout: bool,
    errors: &mut Errors,
) {
    let VariantOptions { format, op, .. } = &variant.options;
    let op_bits = format.op_bits.iter().find(|entry| entry.applies(cpu));
    let fixed = format.fixed.iter().filter(|entry| entry.applies(cpu));
    let mut users: Vec<(String, u128, Span)> =
        fixed.map(|entry| ("the fixed bits".into(), entry.value.0.mask(), entry.span)).collect();
    let ignored = format.ignored.iter().filter(|entry| entry.applies(cpu));
    users
        .extend(ignored.map(|entry| ("the ignored bits".into(), entry.value.0.mask(), entry.span)));
    users.extend(
        op_bits.map(|entry| ("the opcode field".into(), bits::mask(&entry.value), entry.span)),
    );
    let exclusive = if is_layout { users.len() } else { usize::MAX };
    for field in &form.fields {
        let entry = field.options.bits.iter().find(|entry| entry.applies(cpu));
        users.extend(
            entry.map(|entry| (format!("`{}`", field.name), bits::mask(&entry.value), entry.span)),
        );
    }
    let on = cpu.map(|cpu| format!(" on `{cpu}`")).unwrap_or_default();
    let top_bit = |mask: u128| 127 - mask.leading_zeros();
    for (position, (user, mask, span)) in users.iter().enumerate() {
        if let Some((width, _)) = format.width.filter(|&(width, _)| top_bit(*mask) >= width) {
            let message = format!(
                "bit {} of {user} lies past the {width}-bit word{on}: move it, or raise `width`",
                top_bit(*mask)
            );
            errors.at(*span, message);
        } else if let Some((other, shared, _)) =
            users[..position.min(exclusive)].iter().find(|(_, other, _)| other & mask != 0)
        {
            errors.at(
                *span,
                format!("{user} and {other} both use bit {}{on}: move one", top_bit(shared & mask)),
            );
        }
    }
    if let (Some(op), Some(op_bits)) = (op.iter().find(|entry| entry.applies(cpu)), op_bits) {
        let width = bits::width(&op_bits.value);
        if matches!(op.value[..], [whole] if whole.unbounded_shr(width) != 0) {
            let message = format!(
                "this opcode is too wide for its {width} bits{on}: the most is {:#x}",
                u128::MAX >> (128 - width)
            );
            errors.at(op.span, message);
        }
    }
}
