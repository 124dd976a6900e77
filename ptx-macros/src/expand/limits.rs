//! What a value must meet wherever it comes from or goes: `range`, `one_of`, `fits`, `verify` and
//! `ensure`.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::rules::{free_names, with_fields};
use super::subjects::one_of_choices;
use super::{binding, guards, shown_at};
use crate::docs::demand;
use crate::model::{Field, Form, Variant};
use crate::syntax::interval::Interval;
use crate::syntax::rules::Consequence;

/// Most ways have a check of their own for `range` or `one_of`, with a better message.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// Parsing and portable bytes, which know `one_of`.
    Text,
    /// Assembling and disassembling, where a placed field knows its `range`.
    Machine,
    /// Parsing by another template, an alias or one of parts, which knows neither.
    Alias,
}

/// A `Result<(), String>` for `value`, a reference to the variant at `position`. `None` if it has no limits.
pub fn verdict(
    position: usize,
    variant: &Variant,
    way: Way,
    value: &TokenStream,
    flags: &TokenStream,
) -> Option<TokenStream> {
    let mut steps = Vec::new();
    for form in variant.form().iter() {
        for (index, field) in form.fields.iter().enumerate() {
            let (name, value) = (&field.name, binding(form, index));
            if way != Way::Machine && !field.options.range.is_empty() {
                steps.push(range(field, &value));
            }
            if way != Way::Text && field.options.one_of.is_some() {
                let choices = one_of_choices(position, form, index);
                let message = format!("`{name}` has a value that `{}` does not take", variant.name);
                steps.push(unless(&quote!(__ptx::is_one_of(#value, #choices)), &message));
            }
            steps.extend(field.options.fits.as_ref().map(|fit| fits(field, fit, &value, flags)));
        }
        let verified = variant.options.verified.iter();
        steps.extend(verified.filter_map(|expression| verify(form, expression, way, flags)));
    }
    for rule in &variant.options.limits {
        let Consequence::Holds(then) = &rule.then else { continue };
        let when = rule.when.iter().map(|when| guards::holds(variant, when));
        let then = guards::holds(variant, then);
        steps.push(unless(&quote!(#(!#when ||)* #then), &demand(rule)));
    }
    let function = variant.options.ensure.as_ref();
    let function =
        function.map(|ensure| quote_spanned!(shown_at(ensure)=> #ensure(#value, #flags)));
    if steps.is_empty() {
        return function;
    }
    let pattern = guards::bind(variant);
    let function = function.unwrap_or_else(|| quote!(__ptx::Ok::<(), __ptx::String>(())));
    Some(quote!(('__verdict: { match #value { #pattern => { #(#steps)* } _ => {} } #function })))
}

fn unless(test: &TokenStream, message: &impl quote::ToTokens) -> TokenStream {
    quote!(if !(#test) { break '__verdict __ptx::Err(__ptx::Into::into(#message)); })
}

fn range(field: &Field, value: &syn::Ident) -> TokenStream {
    let (name, range) = (&field.name, intervals(&field.options.range));
    let verdict = quote_spanned!(value.span()=> __ptx::in_range(#name, #value, #range));
    let step = quote!(if let __ptx::Err(__why) = #verdict { break '__verdict __ptx::Err(__why); });
    if_present(field, value, step)
}

/// `step`, for what an `Option` holds if the field is one.
pub fn if_present(field: &Field, value: &syn::Ident, step: TokenStream) -> TokenStream {
    if field.is_option() { quote!(if let __ptx::Some(#value) = #value { #step }) } else { step }
}

fn fits(field: &Field, fit: &TokenStream, value: &syn::Ident, flags: &TokenStream) -> TokenStream {
    let name = &field.name;
    let verdict = quote_spanned!(shown_at(fit)=> __ptx::Fit::ensure(#fit, #value, #flags));
    let refusal = quote!(break '__verdict __ptx::Err(__ptx::misfit(#name, __why)));
    if_present(field, value, quote!(if let __ptx::Err(__why) = #verdict { #refusal; }))
}

/// `None` if it names the processor, and this way has none.
fn verify(
    form: &Form,
    expression: &TokenStream,
    way: Way,
    flags: &TokenStream,
) -> Option<TokenStream> {
    let names_cpu = || unbound(Some(form), expression).iter().any(|name| name == "cpu");
    if way != Way::Machine && names_cpu() {
        return None;
    }
    let lets = cpu_and_flags(Some(form), expression, flags);
    let verdict = with_fields(form, expression);
    Some(quote_spanned! {shown_at(expression)=>
        if let __ptx::Err::<(), __ptx::String>(__why) = { #lets #verdict } { break '__verdict __ptx::Err(__why); }
    })
}

/// The names in `expression` that are no fields of `form`.
fn unbound(form: Option<&Form>, expression: &TokenStream) -> Vec<syn::Ident> {
    let mut names = Vec::new();
    free_names(expression.clone(), &mut names);
    names.retain(|name| form.is_none_or(|form| form.field_named(&name.to_string()).is_none()));
    names
}

/// Binds `cpu` and `flags`, if `expression` names them and no field of `form` is called so.
pub fn cpu_and_flags(
    form: Option<&Form>,
    expression: &TokenStream,
    flags: &TokenStream,
) -> TokenStream {
    let bind = |name: syn::Ident| match name.to_string().as_str() {
        "cpu" => Some(quote!(let #name = __cpu;)),
        "flags" => Some(quote!(let #name = #flags;)),
        _ => None,
    };
    unbound(form, expression).into_iter().filter_map(bind).collect()
}

/// A slice of ranges of `i128`.
pub fn intervals(range: &[Interval]) -> TokenStream {
    let ends = range.iter().map(|each| [each.least, each.most].map(Literal::i128_unsuffixed));
    let intervals = ends.map(|[least, most]| quote!(#least..=#most));
    quote!(const { &[#(#intervals),*] })
}
