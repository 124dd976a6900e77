//! The values of `flags(..)`: a constant for each opcode, and what an instruction's fields add.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::subjects::Subjects;
use super::{around_inner, guards, match_self, shown_at};
use crate::model::{Item, Variant};
use crate::syntax::options::FlagSetting;
use crate::syntax::rules::Test;

/// `base` with those of `flags` that have no condition.
pub fn constant(base: TokenStream, flags: &[FlagSetting]) -> TokenStream {
    let always = flags.iter().filter(|flag| flag.condition.is_none());
    always.fold(base, |bits, flag| with_flag(&bits, flag))
}

/// `__bits`, the flags of the opcode, with those that the value of `self` adds. `None` if it can
/// add none, so that the traits' defaults do.
pub fn added(item: &Item) -> Option<TokenStream> {
    let arms = item.variants.iter().enumerate();
    let arms: Vec<_> = arms.filter_map(|(position, each)| arm(item, position, each)).collect();
    (!arms.is_empty()).then(|| match_self(item, arms.into_iter().chain([quote!(_ => __bits,)])))
}

fn arm(item: &Item, position: usize, variant: &Variant) -> Option<TokenStream> {
    // The flags of one form of a `format` enum are not those of its opcode.
    let is_form = item.is_enum && item.is_format();
    let mut steps = Vec::new();
    if let Some(wrapped) = variant.wrapped() {
        let (inner, ty) = (around_inner(variant, wrapped).1, &wrapped.instance);
        let own = is_form
            .then(|| quote_spanned!(shown_at(ty)=> | <#ty as __ptx::Form>::INFO.flag_bits()));
        steps.push(quote!(__bits = __ptx::Form::flag_bits(#inner, __bits #own);));
    }
    let mut subjects = variant.form().map(|form| Subjects::new(item, position, form));
    for (at, flag) in variant.options.flags.iter().enumerate() {
        let holds = match (&flag.condition, &mut subjects) {
            (None, _) if is_form && at >= item.defaults.flags.len() => quote!(true),
            (None, _) => continue,
            (Some(condition), Some(subjects)) => {
                guards::joined(condition, |test| holds(variant, subjects, test))
            }
            (Some(condition), None) => guards::holds(variant, condition),
        };
        let (kept, added) =
            (with_flag(&quote!(__ptx::u64::MAX), flag), with_flag(&quote!(0), flag));
        steps.push(quote!(if #holds { __bits = __bits & const { #kept } | const { #added }; }));
    }
    let (pattern, choices) =
        (guards::bind(variant), subjects.map(|subjects| subjects.choices()).into_iter());
    (!steps.is_empty()).then(
        || quote!(#pattern => { #(let __choices: [__ptx::u16; _] = #choices;)* #(#steps)* __bits }),
    )
}

/// A `match` tests any type. But a table of choices needs no `PartialEq` for a list of spellings, no
/// `Default` for a bare field, and sees through an `Option` to a part.
fn holds<'a>(variant: &Variant, subjects: &mut Subjects<'a>, test: &'a Test) -> TokenStream {
    let needs_table = test.values.as_ref().is_none_or(|values| {
        values.are_variants() && (test.path.part.is_some() || !values.lists.is_empty())
    });
    if !needs_table {
        return guards::test(variant, test);
    }
    let test = subjects.test(test);
    quote!((const { __ptx::Condition(&[&[#test]]) }).holds(&__choices))
}

/// `bits` with one flag set.
fn with_flag(bits: &TokenStream, FlagSetting { name, value, .. }: &FlagSetting) -> TokenStream {
    let field = quote_spanned!(shown_at(name)=> <__Flags as __ptx::FlagFields>::FIELDS.#name);
    match value {
        Some(value) => {
            quote_spanned!(shown_at(value)=> #field.set(#bits, &(#value), (#value) as __ptx::u64))
        }
        None => {
            let set = quote_spanned!(shown_at(name)=> set(#bits, &true, 1));
            quote!(#field.#set)
        }
    }
}
