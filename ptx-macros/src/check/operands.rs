//! Holds an operand that places its own bits to giving each value one number.

use crate::errors::Errors;
use crate::model::{Form, Item, Variant};
use crate::syntax::options::VariantOptions;

pub fn item(item: &Item, errors: &mut Errors) {
    if let Some(span) = item.options.no_bits {
        return errors.at(span, "this type says where its bits lie: remove that, or `no_bits`");
    }
    let before = errors.count();
    item.forms().for_each(|(variant, form)| alternative(variant, form, errors));
    for (position, variant) in item.variants.iter().enumerate() {
        let VariantOptions { codes, format, .. } = &variant.options;
        if item.variants.len() > 1 && codes.is_none() && format.fixed.is_empty() {
            let message = format!("give `{}` a `code`, `codes` or `fixed(..)` bits", variant.name);
            errors.at(variant.name.span(), message);
        }
        let earlier = item.variants[..position].iter().find(|other| can_be_equal(variant, other));
        match (earlier, variant.options.otherwise) {
            _ if errors.count() > before => {}
            (Some(earlier), None) => {
                let message = format!(
                    "no bit tells `{}` from `{}`: give each its own `code`, `codes` or `fixed(..)` bits, or the later `otherwise`",
                    earlier.name, variant.name
                );
                errors.at(variant.name.span(), message);
            }
            (None, Some(span)) => {
                errors
                    .at(span, "no earlier alternative has any of these codes: remove `otherwise`");
            }
            _ => {}
        }
    }
}

fn alternative(variant: &Variant, form: &Form, errors: &mut Errors) {
    let Some(codes) = variant.options.codes else { return };
    let in_word = || form.fields.iter().filter(|field| !field.is_trailing);
    let has_bits = in_word().any(|field| !field.options.bits.is_empty());
    let message = match in_word().count() {
        _ if variant.runs().iter().any(|run| run.least < 0) || codes.most == i128::MAX => {
            "codes start at 0 or above, and end"
        }
        _ if has_bits || !variant.options.format.fixed.is_empty() => {
            "a code is the whole number: beside fields with `bits`, tell variants apart by `fixed(..)`"
        }
        0 if codes.least != codes.most => "no field tells these codes apart: write `code = ..`",
        0 | 1 => return,
        _ => "`codes` numbers the values of one field: give several their `bits(..)` instead",
    };
    errors.at(codes.span, message);
}

fn can_be_equal(a: &Variant, b: &Variant) -> bool {
    // A bit that an alternative does not use is 0.
    let known = |variant: &Variant| {
        let (mask, bits) = variant.fixed_bits();
        (mask | !variant.used_bits(), bits)
    };
    match (a.options.codes, b.options.codes) {
        (Some(_), Some(_)) => a.runs().iter().any(|a| b.runs().iter().any(|&b| a.meets(b))),
        (Some(codes), None) | (None, Some(codes)) => {
            let placed = if a.options.codes.is_some() { b } else { a };
            let (bits, free) = (placed.fixed_bits().1, !known(placed).0);
            codes.least as u128 <= bits | free && bits <= codes.most as u128
        }
        (None, None) => (known(a).1 ^ known(b).1) & known(a).0 & known(b).0 == 0,
    }
}
