//! Variants that wrap the same type, and so share their code.
//!
//! A machine has thousands of opcodes and a few dozen formats. The time that rustc takes for a
//! `match` grows faster than its arms, so generated code has an arm for each format.

use std::collections::HashMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::around_inner;
use crate::model::{Item, Variant};

/// Variants with their positions.
pub type Group<'a> = Vec<(usize, &'a Variant)>;

fn wrapped_type(variant: &Variant) -> Option<String> {
    Some(variant.wrapped()?.ty.to_token_stream().to_string())
}

/// Puts together the variants that wrap the same type and add no limits of their own. Any other
/// is a group by itself.
pub fn groups(item: &Item) -> Vec<Group<'_>> {
    let (mut groups, mut known) = (Vec::new(), HashMap::new());
    for (position, variant) in item.variants.iter().enumerate() {
        let ty = wrapped_type(variant).filter(|_| variant.options.limits.is_empty());
        let group = ty.map_or(groups.len(), |ty| *known.entry(ty).or_insert(groups.len()));
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push((position, variant));
    }
    groups
}

/// For each variant, whether it is an opcode of a set that should share its code with others: by
/// asking the opcode for its mnemonic or number, and not having them in an arm of its own.
pub fn are_shared(item: &Item) -> Vec<bool> {
    let mut are_shared = vec![false; item.variants.len()];
    if item.is_set() && item.generics.params.is_empty() {
        for (position, variant) in
            groups(item).into_iter().filter(|group| group.len() > 1).flatten()
        {
            are_shared[position] = variant.nested().is_none();
        }
    }
    are_shared
}

/// The variant of `group` around `__inner` that `selector` picks. `key` gives a variant's value.
pub fn wrap(
    group: &Group<'_>,
    selector: &TokenStream,
    key: impl Fn(usize, &Variant) -> TokenStream,
) -> TokenStream {
    let value = |variant: &Variant| variant.wrapped().map(|inner| around_inner(variant, inner).0);
    let Some(((_, last), others)) = group.split_last() else { return TokenStream::new() };
    let arms = others.iter().map(|&(position, variant)| {
        let (key, value) = (key(position, variant), value(variant));
        quote!(#key => #value,)
    });
    match (others, value(last)) {
        ([], last) => quote!(#last),
        (_, last) => quote!(match #selector { #(#arms)* _ => #last }),
    }
}

/// The arms of a `match self`, with those joined by `|` that do the same to the same wrapped type.
pub fn joined(item: &Item, arms: impl Iterator<Item = TokenStream>) -> TokenStream {
    let shared = groups(item).into_iter().filter(|group| group.len() > 1).enumerate();
    let group_of: HashMap<_, _> = shared
        .flat_map(|(group, all)| all.into_iter().map(move |(_, one)| (one.name.to_string(), group)))
        .collect();
    if group_of.is_empty() {
        return arms.collect();
    }
    // An arm joins the last of its kind, so that it passes no earlier arm with a guard.
    let (mut joined, mut known) = (Vec::<(Vec<TokenStream>, TokenStream)>::new(), HashMap::new());
    for arm in arms {
        let Some((name, pattern, body)) =
            split(&arm).filter(|(name, ..)| group_of.contains_key(name))
        else {
            joined.push((Vec::new(), arm));
            continue;
        };
        let earlier = known.insert((group_of[&name], body.to_string()), joined.len());
        let mut patterns = earlier.map_or_else(Vec::new, |at| std::mem::take(&mut joined[at]).0);
        patterns.push(pattern);
        joined.push((patterns, body));
    }
    joined.into_iter().map(|(patterns, rest)| quote!(#(#patterns)|* #rest)).collect()
}

/// Cuts `Self::Name { 0: __inner } => ..` into the name, the pattern and the rest.
fn split(arm: &TokenStream) -> Option<(String, TokenStream, TokenStream)> {
    let mut tokens = arm.clone().into_iter();
    let pattern: Vec<_> = tokens.by_ref().take(5).collect();
    let [.., TokenTree::Ident(name), TokenTree::Group(fields)] = &pattern[..] else { return None };
    let binds_inner = fields.delimiter() == Delimiter::Brace
        && matches!(fields.stream().into_iter().last(), Some(TokenTree::Ident(last)) if last == "__inner");
    let has_no_guard =
        matches!(tokens.clone().next(), Some(TokenTree::Punct(arrow)) if arrow.as_char() == '=');
    let name = (binds_inner && has_no_guard).then(|| name.to_string())?;
    Some((name, pattern.into_iter().collect(), tokens.collect()))
}
