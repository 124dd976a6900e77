//! The documentation that the attribute adds: each instruction's syntax, flags and rules.

mod constants;
mod encoding;
mod line;
mod rules;

use quote::ToTokens;
use syn::{Attribute, Data, DeriveInput, Fields, parse_quote};

pub use constants::constant;
use line::{Line, code};
pub use rules::{alias_demand, demand, rule_doc};

use crate::model::{Body, Field, Form, Item, Node, Variant};
use crate::syntax::options::{FlagSetting, Role};

pub fn add(input: &mut DeriveInput, item: &Item) {
    let written: Vec<_> = match &mut input.data {
        Data::Struct(data) => vec![(&mut input.attrs, &mut data.fields)],
        Data::Enum(data) => {
            data.variants.iter_mut().map(|each| (&mut each.attrs, &mut each.fields)).collect()
        }
        Data::Union(_) => Vec::new(),
    };
    for ((attrs, fields), variant) in written.into_iter().zip(&item.variants) {
        match &variant.body {
            Body::Form(form) => describe(item, variant, form, attrs, fields),
            Body::Wrapped(_) if is_documented(attrs) => {}
            // After a blank line, so that the summary stays that of the wrapped type.
            Body::Wrapped(_) => attrs.extend(["", "The wrapped type has the syntax."].map(doc)),
        }
        let aliases = encoding::aliases_doc(item, variant);
        attrs.extend((!aliases.is_empty()).then(|| doc("")));
        attrs.extend(aliases.into_iter().map(doc));
        attrs.extend(
            encoding::encoding_doc(item, variant).into_iter().flat_map(|text| [doc(""), doc(text)]),
        );
    }
}

fn describe(
    item: &Item,
    variant: &Variant,
    form: &Form,
    attrs: &mut Vec<Attribute>,
    fields: &mut Fields,
) {
    let is_worth_showing = !form.has_default_template || item.is_enum && form.is_unit;
    let Some(template) = form.template.as_ref().filter(|_| is_worth_showing) else { return };
    let mut template = template.literal.value();
    if item.is_enum && !item.is_format() {
        template = template.replace("<self>", &variant.mnemonic);
    }
    for written in fields.iter_mut().filter(|written| !is_documented(&written.attrs)) {
        let Some(name) = written.ident.clone().map(syn::Member::Named) else { continue };
        let text = match form.fields.iter().position(|field| field.member == name) {
            Some(index) => field_doc(form, index),
            None => "Not part of the syntax.".into(),
        };
        written.attrs.push(doc(text));
    }
    // The blank line also tells the model where the user's own summary ends.
    attrs.push(doc(""));
    attrs.push(doc(match template.as_str() {
        _ if item.is_instruction() => {
            let fence = "`".repeat(template.matches('`').count().max(2) + 1);
            format!("{fence}text\n{template}\n{fence}")
        }
        "" => "Prints nothing.".into(),
        _ => format!("Prints as {}.", code(&template)),
    }));
    if !variant.options.flags.is_empty() {
        attrs.extend([doc(""), doc(flags_doc(&variant.options.flags))]);
    }
    let limits = variant.options.limits.iter().map(|rule| demand(rule) + ".");
    let ranges = form.fields.iter().filter_map(rules::range_doc);
    let rules: Vec<_> = form.rules.iter().map(rule_doc).chain(ranges).chain(limits).collect();
    attrs.extend((!rules.is_empty()).then(|| doc("")));
    attrs.extend(rules.into_iter().map(|rule| doc(Line::from("- ") + rule)));
    if item.is_instruction() {
        attrs.extend(search_aliases(variant, &template));
    }
}

/// Lets rustdoc's search find `CpAsync` under `cp` and `cp.async`.
fn search_aliases(variant: &Variant, template: &str) -> Vec<Attribute> {
    let in_stem = |c: char| c.is_ascii_alphanumeric() || "_.:".contains(c);
    let stem = template.trim_start().split(|c| !in_stem(c)).next().unwrap_or_default();
    let mut aliases = vec![stem.split('.').next().unwrap_or_default(), stem.trim_end_matches('.')];
    aliases.dedup();
    aliases.retain(|alias| !alias.is_empty() && variant.name != alias);
    aliases.into_iter().map(|alias| parse_quote!(#[doc(alias = #alias)])).collect()
}

fn doc(text: impl Into<Line>) -> Attribute {
    let text = text.into().indented().into_token_stream();
    let value = syn::Expr::Verbatim(text);
    let path = syn::Ident::new("doc", proc_macro2::Span::call_site()).into();
    Attribute {
        pound_token: Default::default(),
        style: syn::AttrStyle::Outer,
        bracket_token: Default::default(),
        meta: syn::MetaNameValue { path, eq_token: Default::default(), value }.into(),
    }
}

fn is_documented(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attribute| attribute.path().is_ident("doc"))
}

fn field_doc(form: &Form, index: usize) -> String {
    let Field { name, options, .. } = &form.fields[index];
    let selected = form.nodes.iter().find_map(|node| match node {
        Node::Group(place, nodes) if place.field == index && place.part.is_none() => {
            nodes.iter().map(Node::text).collect::<Option<String>>()
        }
        _ => None,
    });
    let role = match (selected, options.role) {
        (Some(text), None) => return format!("Selects {}.", code(text.trim())),
        (_, None) => "",
        (_, Some(Role::Def)) => ": it is written",
        (_, Some(Role::DefUse)) => ": it is read and written",
        (_, Some(Role::Address)) => ": it is always read",
        (_, Some(Role::Target)) => ": where the branch goes",
        (_, Some(Role::Space)) => ": the address space",
    };
    format!("`<{name}>` in the syntax{role}.")
}

fn flags_doc(flags: &[FlagSetting]) -> Line {
    let flag_doc = |FlagSetting { name, value, condition }: &FlagSetting| {
        let value = value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        let flag = Line::from(code(&format!("{name}{value}")));
        match condition {
            Some(condition) => flag + " if " + rules::condition_doc(condition),
            None => flag,
        }
    };
    Line::from("Flags: ") + Line::join(flags.iter().map(flag_doc), "; ") + "."
}
