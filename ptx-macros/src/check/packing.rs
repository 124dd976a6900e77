//! Checks the fields that lie side by side in a `u64`: flags, and the parts of a packed modifier.

use syn::Member;

use crate::errors::Errors;
use crate::model::{Form, Item, pack, types};

/// The methods of every layout of flags.
pub const FLAGS_METHODS: [&str; 2] = ["bits", "from_bits"];

pub fn flags(item: &Item, errors: &mut Errors) {
    let fields = || item.forms().flat_map(|(_, form)| &form.fields);
    let is_tuple = fields().any(|field| matches!(field.member, Member::Unnamed(_)));
    if item.is_enum || is_tuple || !item.generics.params.is_empty() {
        let message = "`flags` goes on a struct with named fields and no generic parameters";
        return errors.at(item.name.span(), message);
    }
    for field in fields().filter(|field| FLAGS_METHODS.contains(&field.name.as_str())) {
        let message =
            format!("the layout has a method `{}` of its own: rename this flag", field.name);
        errors.at(field.span, message);
    }
    item.forms().for_each(|(_, form)| drop(pack(&form.fields, errors)));
}

pub fn parts(form: &Form, errors: &mut Errors) {
    let before = errors.count();
    let places = pack(&form.fields, errors);
    if errors.count() > before {
        return;
    }
    for (field, place) in form.fields.iter().zip(places) {
        if let Some(width) = types::unsigned_width(&field.ty).filter(|&width| width > place.width) {
            let message = format!(
                "`to_bits` would cut `{}`: give it all {width} bits of its type, or make it an enum",
                field.name
            );
            errors.at(field.span, message);
        }
    }
}
