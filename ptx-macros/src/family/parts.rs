//! Parts: structs that are never types, and lend their options and fields to whatever `has` them.

use syn::{Attribute, Data, DeriveInput, Field, Fields, Ident, Type, Visibility, parse_quote};

use super::base::Base;
use crate::errors::{Errors, hint};
use crate::syntax::options::{self, Given, Reader, Written, is_ours};

#[derive(Default)]
pub struct Parts(Vec<Part>);

/// With the parts that it has itself already merged in.
struct Part {
    name: Ident,
    options: Given,
    fields: Vec<Field>,
    is_used: bool,
}

impl Parts {
    /// The parts that a family starts with. It need not have them all.
    pub fn of_bases(bases: &[Base]) -> Self {
        let mut parts = Self::default();
        for part in bases.iter().flat_map(|base| &base.parts) {
            parts.add(part, &mut Errors::default());
        }
        parts.0.iter_mut().for_each(|part| part.is_used = true);
        parts
    }

    /// A part can have only those that stand before it.
    pub fn add(&mut self, item: &DeriveInput, errors: &mut Errors) {
        let mut item = item.clone();
        let name = item.ident.clone();
        if self.0.iter().any(|part| part.name == name) {
            errors.at(name.span(), format!("this family has a part `{name}` already: rename one"));
        }
        self.lend_to(&mut item, errors);
        let fields = match item.data {
            Data::Struct(data)
                if !matches!(data.fields, Fields::Unnamed(_))
                    && item.generics.params.is_empty() =>
            {
                data.fields.into_iter().collect()
            }
            _ => {
                let message = "a part is a struct with named fields and no generic parameters";
                errors.at(name.span(), message);
                Vec::new()
            }
        };
        let mut options = options::split(&item.attrs, errors).2;
        options.options.retain(|written| written.row.key != "part");
        self.0.push(Part { name, options, fields, is_used: false });
    }

    pub fn lend_to(&mut self, item: &mut DeriveInput, errors: &mut Errors) {
        match &mut item.data {
            Data::Struct(data) => {
                self.lend(&item.ident, &mut item.attrs, &mut data.fields, errors);
            }
            Data::Enum(data) => {
                for variant in &mut data.variants {
                    self.lend(&variant.ident, &mut variant.attrs, &mut variant.fields, errors);
                    // Rust allows no `pub` on the fields of a variant.
                    variant.fields.iter_mut().for_each(|field| field.vis = Visibility::Inherited);
                }
                // An enum has no fields of its own, so it takes only options.
                let mut fields = Fields::Unit;
                self.lend(&item.ident, &mut item.attrs, &mut fields, errors);
                if !fields.is_empty() {
                    let message = "an enum cannot have a part with fields: move `has` to a variant";
                    errors.at(item.ident.span(), message);
                }
            }
            Data::Union(_) => {}
        }
    }

    fn lend(
        &mut self,
        name: &Ident,
        attrs: &mut Vec<Attribute>,
        fields: &mut Fields,
        errors: &mut Errors,
    ) {
        let mut mistakes = Errors::default();
        let (_, family, mut given) = options::split(attrs, &mut mistakes);
        let placed: Vec<_> = fields.iter().map(|field| placeholder(field, errors)).collect();
        if family.parts.is_empty() && placed.iter().all(Option::is_none) {
            return;
        }
        errors.append(mistakes);
        given.options.retain(|written| written.row.name() != "has");

        let (mut lent, mut merged) = (Given::default(), Vec::new());
        let own = fields.iter().zip(placed).map(|(field, part)| part.ok_or(field));
        let mut first = family.parts;
        let last = first.split_off(family.parts_before_fields.unwrap_or(first.len()));
        let mut own_fields = Vec::new();
        for next in first.into_iter().map(Ok).chain(own).chain(last.into_iter().map(Ok)) {
            match next.map(|name| self.find(&name, errors)) {
                Ok(None) => {}
                Ok(Some(part)) => {
                    add_options(&mut lent, &part.options);
                    for field in &part.fields {
                        // An own field that stands before the part moves to the part's place for it.
                        if own_fields.iter().any(|own: &&Field| own.ident == field.ident) {
                            merged.retain(|earlier: &Field| earlier.ident != field.ident);
                        }
                        add_field(&mut merged, field);
                    }
                }
                Err(field) => {
                    own_fields.extend(field.ident.is_some().then_some(field));
                    add_field(&mut merged, field);
                }
            }
        }
        own_fields.into_iter().for_each(|field| add_field(&mut merged, field));
        add_options(&mut lent, &given);
        let first = attrs.iter().position(is_ours).unwrap_or(attrs.len());
        attrs.retain(|attribute| !is_ours(attribute));
        attrs.insert(first, super::attribute(&lent, name.span()));
        match fields {
            Fields::Unnamed(_) if merged.iter().any(|field| field.ident.is_some()) => {
                errors.at(name.span(), "a tuple cannot take a part's fields: give its own names");
            }
            Fields::Unnamed(_) => {}
            Fields::Unit if merged.is_empty() => {}
            Fields::Unit => *fields = Fields::Named(parse_quote!({ #(#merged),* })),
            Fields::Named(named) => named.named = merged.into_iter().collect(),
        }
    }

    fn find(&mut self, name: &Ident, errors: &mut Errors) -> Option<&Part> {
        let Some(index) = self.0.iter().position(|part| part.name == *name) else {
            let names: Vec<_> = self.0.iter().map(|part| part.name.to_string()).collect();
            let hint = hint(&name.to_string(), "parts", names.iter().map(String::as_str));
            errors.at(name.span(), format!("this family has no part `{name}`; {hint}"));
            // The one that was meant is not reported as unused too.
            self.0.iter_mut().for_each(|part| part.is_used = true);
            return None;
        };
        self.0[index].is_used = true;
        Some(&self.0[index])
    }

    pub fn report_unused(&self, errors: &mut Errors) {
        for Part { name, .. } in self.0.iter().filter(|part| !part.is_used) {
            errors.at(
                name.span(),
                format!("nothing has this part: add `has = {name}`, or remove it"),
            );
        }
    }
}

/// The part that a field marked `has` stands for.
fn placeholder(field: &Field, errors: &mut Errors) -> Option<Ident> {
    let (_, family, given) = options::split(&field.attrs, &mut Errors::default());
    let span = family.placeholder?;
    let is_other = |written: &&Written| !matches!(written.row.reader, Reader::Family(_));
    if let Some(other) = given.options.iter().find(is_other) {
        errors.at(other.span, "this field only marks a place: move the option into the part");
    }
    let name = match &field.ty {
        Type::Path(path) => path.path.get_ident().cloned(),
        _ => None,
    };
    if name.is_none() {
        errors.at(span, "the type of a field marked `has` is the name of a part");
    }
    name
}

/// Where an option can be given only once, the later one replaces the earlier.
fn add_options(to: &mut Given, later: &Given) {
    to.options.retain(|earlier| later.clash(earlier.row).is_none());
    to.options.extend(later.options.iter().cloned());
}

/// A later field takes the place of an earlier one of its name.
fn add_field(to: &mut Vec<Field>, later: &Field) {
    match to.iter_mut().find(|earlier| earlier.ident.is_some() && earlier.ident == later.ident) {
        Some(earlier) => *earlier = later.clone(),
        None => to.push(later.clone()),
    }
}
