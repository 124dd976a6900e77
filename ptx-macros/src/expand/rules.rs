//! `Validate`: a table for the rules about modifiers, and a call for each other rule.

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;

use super::bounds::Bounds;
use super::subjects::Subjects;
use super::{around_inner, binding, from_isa, index, match_self, pattern, shown_at};
use crate::model::{Body, Field, Form, Item, Variant, Wrapped, types};
use crate::syntax::rules::{Consequence, Path, Requirement, Rule};

pub fn expand(item: &Item) -> TokenStream {
    let has_rules = |variant: &Variant| {
        !variant.form().map_or(&variant.options.rules, |form| &form.rules).is_empty()
    };
    let named = from_isa(item, item.options.context.as_ref(), "Context");
    if named.is_none() && !item.variants.iter().any(has_rules) {
        return TokenStream::new();
    }
    let is_named = named.is_some();
    let (context, mut bounds) = (named.unwrap_or_else(|| quote!(())), Bounds::of_print(item));
    if is_named {
        bounds.add_for_wrapped(&quote!(__ptx::Validate<#context>));
    }
    let arms = item.variants.iter().enumerate().map(|(position, variant)| match &variant.body {
        Body::Form(form) => form_arm(item, position, variant, form),
        Body::Wrapped(wrapped) => wrapped_arm(variant, wrapped, is_named),
    });
    let (header, body) =
        (bounds.implement(quote!(__ptx::Validate<#context>)), match_self(item, arms));
    quote! {
        #header {
            fn check_rules(&self, __c: &mut __ptx::Checker<'_, #context>) {
                use __ptx::{HasNoRules as _, HasRules as _};
                #body
            }
        }
    }
}

/// Validates `value` if its type has rules.
fn probe(value: &Ident) -> TokenStream {
    quote!((&__c.__probe_for(#value)).__probe(__c);)
}

fn wrapped_arm(variant: &Variant, wrapped: &Wrapped, must_have_rules: bool) -> TokenStream {
    let (pattern, inner) = around_inner(variant, wrapped);
    let requirements = variant.options.rules.iter().filter_map(|rule| match &rule.then {
        Consequence::Requires(Requirement { value: requirement, .. }) => {
            Some(quote_spanned!(shown_at(requirement)=> __c.require(__ptx::Instruction::info(self).mnemonic(), #requirement);))
        }
        _ => None,
    });
    let own = if must_have_rules {
        quote!(__ptx::Validate::check_rules(#inner, __c);)
    } else {
        probe(&inner)
    };
    quote!(#pattern => { #(#requirements)* #own })
}

fn form_arm(item: &Item, position: usize, variant: &Variant, form: &Form) -> TokenStream {
    let mut subjects = Subjects::new(item, position, form);
    let name = Some(form.fixed_start())
        .filter(|start| !start.is_empty())
        .unwrap_or_else(|| variant.mnemonic.clone());
    let (mut combinations, mut conditions, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    for Rule { when, then, .. } in &form.rules {
        let (when, number) =
            (when.as_ref().map(|it| subjects.condition(it)), index(conditions.len()));
        let step = match then {
            Consequence::Holds(then) => Err(subjects.condition(then)),
            Consequence::OneOf(path, values) => Err(subjects.one_of(path, values)),
            Consequence::Requires(Requirement { value: requirement, .. }) => {
                let (span, requirement) = (shown_at(requirement), with_fields(form, requirement));
                Ok(match when {
                    Some(_) => {
                        quote_spanned!(span=> __c.__require(__RULES, #number, &__choices, #requirement);)
                    }
                    None => quote_spanned!(span=> __c.require(#name, #requirement);),
                })
            }
            Consequence::Is(path, constraint) => Ok(constrain(form, path, constraint)),
            Consequence::Check(function) => {
                Ok(quote_spanned!(shown_at(function)=> #function(self, __c);))
            }
        };
        match (step, when) {
            (Err(then), when) => {
                let when = when.unwrap_or_else(|| quote!(__ptx::Condition::ALWAYS));
                combinations.push(quote!(__ptx::Rule { when: #when, then: #then }));
            }
            (Ok(step), Some(when)) => {
                conditions.push(when);
                steps.push(quote!(if __RULES.applies(#number, &__choices) { #step }));
            }
            (Ok(step), None) => steps.push(step),
        }
    }
    let is_constrained = |field: &Field| {
        form.rules.iter().any(|rule| matches!(&rule.then, Consequence::Is(path, _) if path.field == field.name && path.part.is_none()))
    };
    let may_have_rules =
        |field: &Field| !field.is_bool() && !types::is_integer(&field.ty) && !is_constrained(field);
    let probes = (0..form.fields.len())
        .filter(|&index| may_have_rules(&form.fields[index]))
        .map(|index| probe(&binding(form, index)));
    let (descriptions, choices) = (subjects.descriptions(), subjects.choices());
    let check_combinations =
        (!combinations.is_empty()).then(|| quote!(__c.__rules(__RULES, &__choices);));
    let tables = (!combinations.is_empty() || !conditions.is_empty()).then(|| quote! {
        const __RULES: &__ptx::Rules = &__ptx::Rules {
            name: #name, subjects: #descriptions, combinations: &[#(#combinations),*], conditions: &[#(#conditions),*],
        };
        let __choices = #choices;
    });
    let pattern = pattern(variant, form, |_| true);
    quote!(#pattern => { #tables #check_combinations #(#probes)* #(#steps)* })
}

fn constrain(form: &Form, path: &Path, constraint: &TokenStream) -> TokenStream {
    let position = form.field_named(&path.field).unwrap_or_default();
    let (value, name) = (binding(form, position), path.to_string());
    let is_option = form.fields[position].is_option();
    let whole = if is_option { quote!(__operand) } else { quote!(#value) };
    let operand = path.part.as_ref().map_or(whole.clone(), |part| quote!(&#whole.#part));
    let (span, constraint) = (shown_at(constraint), with_fields(form, constraint));
    let step = quote_spanned!(span=> __c.operand(#name, #operand, #constraint););
    if is_option { quote!(if let __ptx::Some(__operand) = #value { #step }) } else { step }
}

/// The user's expression with the fields that it names in scope: modifiers by value.
pub fn with_fields(form: &Form, expression: &TokenStream) -> TokenStream {
    let mut names = Vec::new();
    free_names(expression.clone(), &mut names);
    let lets = names.iter().filter_map(|name| {
        let position = form.field_named(&name.unraw().to_string())?;
        let (field, value) = (&form.fields[position], binding(form, position));
        let is_copied = !field.usage.is_operand || types::is_integer(&field.ty);
        Some(if is_copied {
            quote!(let #name = __ptx::clone::Clone::clone(#value);)
        } else {
            quote!(let #name = &*#value;)
        })
    });
    quote_spanned!(shown_at(expression)=> { #(#lets)* #expression })
}

/// The identifiers that could be variables: not methods, fields, functions or parts of a path.
pub fn free_names(tokens: TokenStream, names: &mut Vec<Ident>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_punct = |at: Option<usize>, c: char| matches!(at.and_then(|at| tokens.get(at)), Some(TokenTree::Punct(punct)) if punct.as_char() == c);
    for (at, token) in tokens.iter().enumerate() {
        let before = |distance: usize, c: char| is_punct(at.checked_sub(distance), c);
        let is_member = before(1, '.') && !before(2, '.') || before(1, ':') && before(2, ':');
        let is_called = matches!(tokens.get(at + 1), Some(TokenTree::Group(group)) if group.delimiter() == proc_macro2::Delimiter::Parenthesis);
        // The key of `key: value`, or the start of a path.
        let is_member = is_member || is_punct(Some(at + 1), ':');
        match token {
            TokenTree::Group(group) => free_names(group.stream(), names),
            TokenTree::Ident(name) if !is_member && !is_called && !names.contains(name) => {
                names.push(name.clone())
            }
            _ => {}
        }
    }
}
