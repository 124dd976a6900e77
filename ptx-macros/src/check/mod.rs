//! Finds the mistakes that only show in a resolved item.

mod aliases;
mod ambiguity;
mod branches;
mod layout;
mod operands;
pub mod packing;
pub mod placement;
mod registers;
mod rules;
mod templates;
mod twins;
mod variants;

use crate::errors::Errors;
use crate::model::Item;
use crate::syntax::options::Site;

pub fn item(item: &Item, errors: &mut Errors) {
    placement::item(item, errors);
    if item.site == Site::Flags {
        return packing::flags(item, errors);
    }
    for variant in &item.variants {
        rules::variant(variant, errors);
        aliases::variant(item, variant, errors);
    }
    for (variant, form) in item.forms() {
        let before = errors.count();
        templates::form(item, variant, form, errors);
        if errors.count() == before {
            ambiguity::form(item, variant, form, errors);
        }
        if item.has_machine_code() || item.places_bits() {
            layout::form(item, variant, form, errors);
        }
        if item.is_packed() {
            packing::parts(form, errors);
        }
    }
    if item.places_bits() {
        operands::item(item, errors);
    }
    registers::item(item, errors);
    twins::item(item, errors);
    branches::item(item, errors);
    layout::cpus(item, errors);
    variants::item(item, errors);
}
