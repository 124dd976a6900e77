//! From an instruction to the operands of its aliases, and back.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Member;

use super::machine::long_form;
use super::{around_inner, binding, guards, print, shown_at};
use crate::docs::alias_demand;
use crate::model::{Alias, Fill, Item, Variant};
use crate::syntax::rules::{Constant, name_of};

/// Prints the bound variant as the first alias that holds, and returns. Or else does nothing.
pub fn print(item: &Item, variant: &Variant) -> Option<TokenStream> {
    let printed = variant.aliases.iter().filter(|alias| alias.prints).map(|alias| {
        let steps = print::form(item, &alias.form);
        let locals: Vec<_> = (0..alias.form.fields.len()).map(|at| binding(&alias.form, at)).collect();
        let Some(function) = &alias.print else {
            let holds = alias.condition.iter().map(|condition| guards::holds(variant, condition));
            let places = alias.form.fields.iter().map(|field| guards::place(variant, &field.member).0);
            return quote!(if true #(&& #holds)* { let (#(#locals,)*) = (#(&#places,)*); #steps return; });
        };
        let operands = quote_spanned!(shown_at(function)=> #function(self));
        quote!(if let __ptx::Some((#(#locals),*)) = &#operands { #steps return; })
    });
    // What lies `inside` its long form has taken those bits, and so keeps its own name.
    let twin =
        variant.options.twins.first().filter(|it| !variant.options.inside.contains(&it.long));
    let as_long = variant.options.prints_long.and(twin).map(|twin| {
        let print = match item.is_format() {
            true => quote!(__ptx::Form::print_as(&__long, __mnemonic, __p)),
            false => quote!(__ptx::Print::print(&__long, __p)),
        };
        long_form(item, variant, twin, &quote!(return #print;))
    });
    let steps: TokenStream = printed.chain(as_long).collect();
    (!steps.is_empty()).then(|| quote!(if !__p.current_options().no_aliases { #steps }))
}

/// Statements that bind `__value` to what `alias` stands for, given the `values` of its operands.
/// They return `None` if there is no such value.
pub fn read(variant: &Variant, alias: &Alias, values: &[TokenStream]) -> TokenStream {
    if let Some(function) = &alias.read {
        let computed = quote_spanned!(shown_at(function)=> #function(#(#values),*));
        return quote! {
            let __value: Self = match #computed {
                __ptx::Ok(__value) => __value,
                __ptx::Err(__why) => { __p.__ensure(__start, __ptx::Err(__why)); return __ptx::None }
            };
        };
    }
    let local = |member: &Member| format_ident!("__of_{}", name_of(member));
    let printed = alias.form.fields.iter().map(|field| &field.member).zip(values.iter().cloned());
    let filled = alias.fills.iter().map(|(member, fill)| {
        (
            member,
            match fill {
                Fill::Set => quote!(true),
                Fill::Unset => quote!(__ptx::Default::default()),
                Fill::Equal(Constant::Field(other)) => {
                    let other = local(&other.clone().into());
                    quote!(__ptx::copy_of(&#other))
                }
                Fill::Equal(constant) => {
                    guards::expression(guards::place(variant, member).1, constant)
                }
            },
        )
    });
    let (members, values): (Vec<_>, Vec<_>) = printed.chain(filled).unzip();
    let locals: Vec<_> = members.iter().map(|member| local(member)).collect();
    let fields: Vec<_> = members
        .iter()
        .zip(&locals)
        .map(|(&member, local)| (member.clone(), quote!(#local)))
        .collect();
    let template = alias.form.template.as_ref().map(|template| &template.literal);
    let value = guards::literal(variant, &fields, &template);
    let tests = alias.condition.iter().filter(|_| alias.has_tests).map(|condition| {
        let (holds, message) = (guards::matches(variant, &quote!(&__value), Some(condition)), alias_demand(alias));
        quote!(if !#holds { __p.__ensure(__start, __ptx::Err(__ptx::Into::into(#message))); return __ptx::None; })
    });
    // The struct was not read by its own template, which would have held it to its limits.
    let limits = variant.wrapped().map(|wrapped| {
        let (pattern, inner) = around_inner(variant, wrapped);
        let verdict = quote!(__ptx::Form::verdict(#inner, __opcode.flag_bits()));
        quote!(match &__value { #pattern if !__p.__ensure(__start, #verdict) => return __ptx::None, _ => {} })
    });
    quote!(#(let #locals = #values;)* let __value = #value; #(#tests)* #limits)
}
