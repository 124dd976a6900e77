//! The marks from which branches are built and reversed, and the role `space`.

use super::twins::sibling;
use crate::errors::Errors;
use crate::model::{Body, Item, Variant, types};
use crate::syntax::options::Role;

pub fn item(item: &Item, errors: &mut Errors) {
    let jumps = item.variants.iter().filter_map(|variant| Some((variant, variant.options.jump?)));
    for (position, (variant, span)) in jumps.filter(|_| item.is_instruction()).enumerate() {
        if position > 0 {
            errors.at(span, "a set inserts one kind of `jump`: remove this mark or the other");
        } else if !has_one_target(variant) {
            errors.at(span, "a `jump` is built from its label: give one field the role `target`");
        }
    }
    item.variants.iter().for_each(|variant| opposite(item, variant, errors));
    for (_, form) in item.forms() {
        let mut spaces = form.fields.iter().filter(|field| field.has_role(Role::Space));
        if let Some(second) = spaces.nth(1) {
            errors.at(second.span, "only one field has the role `space`: remove it here");
        }
    }
}

fn has_one_target(variant: &Variant) -> bool {
    let Some(form) = variant.form() else { return true };
    let targets: Vec<_> = form.fields.iter().filter(|field| field.has_role(Role::Target)).collect();
    matches!(targets[..], [field] if !field.is_option() && types::list_item(&field.ty).is_none())
}

fn opposite(item: &Item, variant: &Variant, errors: &mut Errors) {
    let Some(name) = variant.options.opposite.as_ref().filter(|_| item.is_enum) else { return };
    let Some(other) = sibling(item, name, errors) else { return };
    let message = if other.name == variant.name {
        "a branch is not its own opposite: mark the field that says when with `condition`".into()
    } else if other.options.opposite.as_ref() != Some(&variant.name) {
        format!("opposites name each other: give `{name}` the option `opposite = {}`", variant.name)
    } else if members(variant) != members(other) && variant.number < other.number {
        format!("`{}` becomes `{name}` field by field: give both the same fields", variant.name)
    } else {
        return;
    };
    errors.at(name.span(), message);
}

/// The names of its fields, sorted. `None` if it wraps.
fn members(variant: &Variant) -> Option<Vec<&str>> {
    let Body::Form(form) = &variant.body else { return None };
    let mut names: Vec<_> =
        form.fields.iter().chain(&form.skipped).map(|field| field.name.as_str()).collect();
    names.sort_unstable();
    Some(names)
}
