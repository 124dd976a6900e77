//! Reports options that are misplaced or have no effect.

use super::layout::OF_PLACED;
use crate::errors::Errors;
use crate::model::{Field, Item, Node, Variant};
use crate::syntax::options::{Given, Kind, Reader, Row, Site, Wraps, Written};

/// Where an option does belong, to follow "it goes on".
pub fn home(row: &Row) -> String {
    let mut sites: Vec<_> = row.sites.iter().map(|site| site.description()).collect();
    let last = sites.pop().unwrap_or_default();
    if sites.is_empty() { last.into() } else { format!("{} or {last}", sites.join(", ")) }
}

pub fn only(given: &Given, site: Site, errors: &mut Errors) {
    for Written { row, span, .. } in &given.options {
        let option = row.shown();
        if row.name() == "has" && site != Site::Family {
            errors.at(*span, "`has` names a part of the family: put both in a `mod` with `family`");
        } else if !row.sites.contains(&site) {
            errors.at(*span, format!("{option} does not belong here: it goes on {}", home(row)));
        }
    }
}

pub fn item(item: &Item, errors: &mut Errors) {
    only(&item.given, item.site, errors);
    if let Some(span) = item.options.no_bits.filter(|_| item.is_packed()) {
        errors.at(
            span,
            "the `bits` of its parts give this type an integer form: remove one or the other",
        );
    }
    if let Some(span) = item.options.own_text {
        let has_template = item.forms().any(|(_, form)| !form.has_default_template);
        if item.is_enum || has_template {
            errors.at(span, "`own_text` goes on a struct that wraps one value and has no template");
        }
    }
    if let Some(span) = item
        .given
        .span_of_any(&["code", "codes"])
        .filter(|_| item.is_enum && item.site == Site::Operand)
    {
        errors.at(span, "each variant has codes of its own: move this there");
    }
    if item.is_enum && item.site == Site::Operand {
        refuse(
            &item.given,
            &["alias", "reads"],
            "an alias stands for one variant: move it there",
            errors,
        );
    } else if item.is_enum && item.is_format() {
        let message =
            "a `format` is one opcode's forms: this goes on the variant or the set that wraps it";
        for given in item.variants.iter().map(|variant| &variant.given).chain([&item.given]) {
            refuse(given, &["op", "opcode", "mnemonic", "nest", "inside", "jump"], message, errors);
        }
    }
    refuse_idle_complete(item, &item.given, errors);
    let field_site = match item.site {
        Site::Flags => Site::Flag,
        Site::Layout => Site::LayoutField,
        Site::Data => Site::DataField,
        Site::Set | Site::Struct => Site::Field,
        _ => Site::OperandField,
    };
    for variant in &item.variants {
        let site = match (item.site, variant.options.wraps) {
            (Site::Set, Some(Wraps::Set)) => Site::Nest,
            (Site::Set, Some(Wraps::Struct)) => Site::Wrap,
            (Site::Set, None) => Site::Variant,
            (Site::Spellings, _) => Site::Spelling,
            (Site::Data, _) => Site::DataVariant,
            _ => Site::Alternative,
        };
        only(&variant.given, site, errors);
        handed_down(item, variant, errors);
        refuse_idle_complete(item, &variant.given, errors);
        let Some(form) = variant.form() else { continue };
        mnemonic(item, variant, errors);
        for field in &form.fields {
            only(&field.given, field_site, errors);
            needs_more(item, variant, field, errors);
        }
        for field in &form.skipped {
            only(&field.given, field_site, errors);
            skipped(field, errors);
        }
    }
}

fn refuse(given: &Given, names: &[&str], message: &str, errors: &mut Errors) {
    given.span_of_any(names).iter().for_each(|&span| errors.at(span, message));
}

fn refuse_idle_complete(item: &Item, given: &Given, errors: &mut Errors) {
    if item.is_instruction() && !item.has_machine_code() && !given.is_incomplete {
        let message = "`complete` runs after disassembling: add `width = ..`, or remove it";
        refuse(given, &["complete"], message, errors);
    }
}

/// A nested set has described its opcodes already, so the set around it cannot add to their flags.
fn handed_down(item: &Item, variant: &Variant, errors: &mut Errors) {
    if let Some(flag) = item.defaults.flags.first().filter(|_| variant.nested().is_some()) {
        let message = format!(
            "these flags cannot reach the set in `{}`: move them there, and to the other variants",
            variant.name
        );
        errors.at(flag.name.span(), message);
    }
}

/// `mnemonic` fills in `<self>`, or names an instruction whose text starts with no word.
fn mnemonic(item: &Item, variant: &Variant, errors: &mut Errors) {
    let Some((mnemonic, form)) = variant.options.mnemonic.as_ref().zip(variant.form()) else {
        return;
    };
    let has_word = matches!(form.nodes[form.head.clone()].first(), Some(Node::Word(_)));
    let is_used =
        |template: &String| template.contains("<self>") || item.is_instruction() && !has_word;
    if form.template.as_ref().is_some_and(|template| !is_used(&template.literal.value())) {
        errors.at(mnemonic.span(), "the template has no `<self>` for this to fill in: remove it");
    }
}

/// The options of a field that take effect only together with something around it.
fn needs_more(item: &Item, variant: &Variant, field: &Field, errors: &mut Errors) {
    let options = &field.options;
    let has_word = item.has_machine_code() || item.places_bits() || variant.given.is_incomplete;
    let is_packed = item.is_packed() || item.options.kind == Some(Kind::Flags);
    let of_word = field.given.span_of_any(&OF_PLACED).or(field.given.span_of_any(&["trailing"]));
    let bits = field.given.span_of_any(&["bits"]).filter(|_| !is_packed);
    if let Some(span) = bits.or(of_word).filter(|_| !has_word && item.site != Site::Flags) {
        let message = match item.is_instruction() {
            true => format!("`{}` has no word for these bits: add `width = ..`", variant.name),
            false if is_packed => {
                "a part of a modifier is a plain number: make this an `operand`".into()
            }
            false => {
                format!("this goes with `bits(..)`: give `{}` its own, or remove it", field.name)
            }
        };
        errors.at(span, message);
    }
    if let Some(span) = field.given.span_of_any(&["implied"]) {
        let is_mentioned = field.usage.is_printed || field.usage.is_condition;
        if !field.is_bool() || is_mentioned || !has_word || bits.or(of_word).is_some() {
            let message = "`implied` goes on a `bool` of an instruction with machine code, \
                           which neither its template nor its bits hold";
            errors.at(span, message);
        }
    }
    if let Some(span) = options.default.filter(|_| item.is_enum || !item.is_non_exhaustive) {
        let message = "`default` leaves a field out of `new`, which only a `#[non_exhaustive]` struct has: remove it";
        errors.at(span, message);
    }
    if let Some(span) = options.condition.filter(|_| variant.options.opposite.is_some()) {
        errors.at(span, "a branch is reversed by its `opposite` or by a `condition`: remove one");
    }
}

fn skipped(field: &Field, errors: &mut Errors) {
    let is_other = |written: &&Written| {
        written.row.key != "skip" && matches!(written.row.reader, Reader::Field(_))
    };
    for Written { row, span, .. } in field.given.options.iter().filter(is_other) {
        let message = format!("a field marked `skip` has no other option: remove {}", row.shown());
        errors.at(*span, message);
    }
}
