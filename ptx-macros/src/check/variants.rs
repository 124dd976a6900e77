//! Holds the variants of an enum apart: in their numbers and in their text.

use std::collections::HashMap;
use std::fmt::Write;

use quote::ToTokens;

use crate::errors::Errors;
use crate::model::{Body, Form, Item, Node, Variant};
use crate::syntax::options::{Kind, Site};

/// The parser's index counts variants in 16 bits.
const MOST_VARIANTS: usize = 30_000;

pub fn item(item: &Item, errors: &mut Errors) {
    if item.variants.len() > MOST_VARIANTS {
        errors.at(
            item.name.span(),
            format!("an enum has at most {MOST_VARIANTS} variants: split it with `nest`"),
        );
    }
    let is_too_wide = |(_, form): (_, &Form)| form.fields.len() > 64;
    if item.site == Site::Data && !item.is_enum && item.forms().any(is_too_wide) {
        errors.at(item.name.span(), "a record has at most 64 fields: move some into a struct");
    }
    if let Some(comment) =
        item.options.comment.as_ref().filter(|comment| comment.value().trim().is_empty())
    {
        errors.at(comment.span(), "give the characters that start a comment, such as `\";\"`");
    }
    let (mut numbers, mut texts) = (HashMap::new(), HashMap::new());
    for variant @ Variant { name, number, options, .. } in &item.variants {
        if let Some(earlier) = numbers.insert(number, name) {
            let span = options.number.map_or(name.span(), |(_, span)| span);
            errors.at(span, format!("`{name}` and `{earlier}` both have the number {number}: give one another `number = ..`"));
        }
        if let Some(earlier) = signature(item, variant).and_then(|text| texts.insert(text, name)) {
            let span = options
                .template
                .as_ref()
                .or(options.mnemonic.as_ref())
                .map_or(name.span(), syn::LitStr::span);
            let remedy = if item.is_spelled() {
                "change one"
            } else {
                "change one, or add `no_parse` to the enum"
            };
            errors.at(
                span,
                format!(
                    "`{name}` is spelt like `{earlier}`, so no parser can tell them apart: {remedy}"
                ),
            );
        }
        if let Some(span) = variant.discriminant.filter(|_| item.options.kind == Some(Kind::Cpu)) {
            errors.at(span, "processors are numbered by their position: remove this value");
        }
    }
    if item.is_spelled() {
        spellings(item, errors);
    } else if item.is_enum && item.is_format() {
        forms(item, errors);
    }
}

fn forms(item: &Item, errors: &mut Errors) {
    if item.variants.is_empty() {
        errors.at(item.name.span(), "a `format` has at least one form");
    }
    for (_, form) in
        item.forms().filter(|(_, form)| !matches!(form.nodes[..], [Node::Mnemonic, ..]))
    {
        if let Some(template) = &form.template {
            errors.at(template.literal.span(), "each form of a `format` starts with `<self>`");
        }
    }
}

/// Equal for two variants whose texts are the same.
fn signature(item: &Item, variant: &Variant) -> Option<String> {
    let can_collide = item.is_spelled() || item.parses() && !variant.has_limits();
    match &variant.body {
        _ if !can_collide => None,
        Body::Wrapped(wrapped) => {
            let mnemonic = if item.is_set() { &variant.mnemonic } else { "" };
            Some(format!("{mnemonic} {}", wrapped.ty.to_token_stream()))
        }
        Body::Form(form) => form.template.is_some().then(|| shape(form, &form.nodes)),
    }
}

/// A template with each field's type in place of its name.
fn shape(form: &Form, nodes: &[Node]) -> String {
    let mut shape_so_far = String::new();
    for node in nodes {
        // Writing to a `String` cannot fail.
        let _ = match node {
            Node::Space(_) => write!(shape_so_far, " "),
            Node::Group(_, nodes) | Node::Optional(_, nodes) => {
                write!(shape_so_far, "<?{}>", shape(form, nodes))
            }
            Node::Field(place, style) => {
                let field = &form.fields[place.field];
                let values = field.options.one_of.iter().flat_map(|values| {
                    values.variants.iter().chain(values.lists.iter().map(|list| &list.path))
                });
                let values: Vec<_> =
                    values.map(|path| path.to_token_stream().to_string()).collect();
                write!(
                    shape_so_far,
                    "<{} {:?} {style:?} {values:?}>",
                    field.ty.to_token_stream(),
                    place.part_name()
                )
            }
            _ => write!(shape_so_far, "{}", node.text().unwrap_or("<self>")),
        };
    }
    shape_so_far
}

/// `.<f>` adds a dot to all of an enum's spellings or to none.
fn spellings(item: &Item, errors: &mut Errors) {
    if !item.generics.params.is_empty() {
        errors.at(item.name.span(), "an enum of spellings has no generic parameters");
    }
    let mut texts: HashMap<_, _> =
        item.variants.iter().flat_map(|each| each.texts().next().zip(Some(&each.name))).collect();
    for variant in &item.variants {
        for (text, alias) in variant.texts().skip(1).zip(&variant.options.aliases) {
            if let Some(other) = texts.insert(text, &variant.name) {
                errors.at(
                    alias.template.span(),
                    format!("this text reads as `{other}` already: remove one"),
                );
            }
        }
    }
    let others = item.aliases().map(|(_, variant, alias)| (variant, &alias.form));
    let mut spelt = item.forms().chain(others).filter_map(|(variant, form)| {
        Some((variant, matches!(form.nodes.first()?, Node::Dotted(_))))
    });
    let Some((first, has_dot)) = spelt.next() else { return };
    if let Some((other, _)) = spelt.find(|&(_, other_has_dot)| other_has_dot != has_dot) {
        let (with, without) = if has_dot { (first, other) } else { (other, first) };
        let span = other.options.template.as_ref().map_or(other.name.span(), syn::LitStr::span);
        errors.at(
            span,
            format!(
                "`{}` is spelt with a dot and `{}` without: give all of them one, or none",
                with.name, without.name
            ),
        );
    }
}
