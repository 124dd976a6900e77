//! Finds the mistakes that only show in a resolved item.

mod branches;
mod layout;
pub mod placement;
mod rules;
mod templates;
mod variants;

use crate::errors::Errors;
use crate::model::{self, Item, types};

pub fn item(item: &Item, errors: &mut Errors) {
    placement::item(item, errors);
    for variant in &item.variants {
        rules::variant(variant, errors);
    }
    for (variant, form) in item.forms() {
        templates::form(item, variant, form, errors);
        if item.has_machine_code() {
            layout::form(variant, form, errors);
        }
        if item.is_packed() {
            packed_parts(form, errors);
        }
    }
    branches::item(item, errors);
    layout::cpus(item, errors);
    variants::item(item, errors);
}

fn packed_parts(form: &model::Form, errors: &mut Errors) {
    let before = errors.count();
    let places = model::pack(&form.fields, errors);
    for (field, place) in
        form.fields.iter().zip(places).filter(|_| errors.count() == before).collect::<Vec<_>>()
    {
        if let Some(width) = types::unsigned_width(&field.ty).filter(|&width| width > place.width) {
            let message = format!(
                "`to_bits` would cut `{}`: give it all {width} bits of its type, or make it an enum",
                field.name
            );
            errors.at(field.span, message);
        }
    }
}
