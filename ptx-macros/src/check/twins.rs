//! The options that name another variant of the set: `inside` and `short_for`.

use syn::ext::IdentExt;
use syn::{Ident, Member};

use crate::errors::{Errors, hint};
use crate::model::{Form, Item, Variant};
use crate::syntax::rules::name_of;
use crate::syntax::twin::Twin;

pub fn item(item: &Item, errors: &mut Errors) {
    let own = item.variants.iter().map(|each| (&each.given, !each.options.twins.is_empty()));
    let has_any = item.variants.iter().any(|each| !each.options.twins.is_empty());
    for (given, _) in own.chain([(&item.given, has_any)]).filter(|(_, has_twin)| !has_twin) {
        if let Some(span) = given.span_of_any(&["prints_long"]) {
            errors.at(span, "only a twin has a long form to print: add `short_for(..)`");
        }
    }
    for variant in &item.variants {
        let longs = variant.options.twins.iter().map(|twin| &twin.long);
        for name in variant.options.inside.iter().chain(longs) {
            if !item.has_machine_code() {
                errors.at(
                    name.span(),
                    format!("`{}` has no machine code: add `width = ..`", item.name),
                );
            } else if *name == variant.name {
                errors.at(name.span(), "name another variant than this one");
            } else {
                sibling(item, name, errors);
            }
        }
        variant.options.twins.iter().for_each(|each| twin(item, variant, each, errors));
    }
}

/// The variant called `name`.
pub fn sibling<'a>(item: &'a Item, name: &Ident, errors: &mut Errors) -> Option<&'a Variant> {
    let found = item.position_of(name).map(|position| &item.variants[position]);
    if found.is_none() {
        let names: Vec<_> = item.variants.iter().map(|other| other.name.to_string()).collect();
        let hint = hint(&name.unraw().to_string(), "variants", names.iter().map(String::as_str));
        errors.at(name.span(), format!("`{}` has no variant `{name}`; {hint}", item.name));
    }
    found
}

fn twin(item: &Item, short: &Variant, twin: &Twin, errors: &mut Errors) {
    let Some(long) = item.position_of(&twin.long).map(|at| &item.variants[at]) else { return };
    let names = twin.names();
    let own = names.iter().enumerate().map(|(position, name)| short.member_for(name, position));
    let sides = [
        (long, twin.fields.iter().map(|field| field.0.clone()).collect()),
        (short, own.collect::<Vec<_>>()),
    ];
    for (variant, members) in sides {
        variant.form().iter().for_each(|form| covers(variant, form, &members, twin, errors));
    }
}

/// The twin names each field of `form`, and no other. Of a wrapped struct, rustc checks that.
fn covers(variant: &Variant, form: &Form, members: &[Member], twin: &Twin, errors: &mut Errors) {
    let (name, names) = (&variant.name, form.fields.iter().map(|field| field.name.as_str()));
    let given: Vec<_> = members.iter().map(name_of).collect();
    if let Some(unknown) = given.iter().find(|given| form.field_named(given).is_none()) {
        let hint = hint(unknown, "fields", names);
        errors.at(twin.long.span(), format!("`{name}` has no field `{unknown}`; {hint}"));
    } else if let Some(missing) =
        names.clone().find(|name| !given.iter().any(|given| given == name))
    {
        errors.at(
            twin.long.span(),
            format!("this twin says nothing of `{missing}` of `{name}`: add it"),
        );
    }
}
