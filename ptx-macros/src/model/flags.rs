//! A layout of TSFlags.

use syn::{Attribute, Data, DeriveInput, Fields};

use super::{Field, Form, Packed, pack};
use crate::check::placement;
use crate::errors::Errors;
use crate::syntax::options::Options;

pub struct FlagLayout {
    pub options: Options,
    pub flags: Vec<Flag>,
    /// Whether it had mistakes, so that checks by rustc would only repeat them.
    pub is_stub: bool,
}

pub struct Flag {
    pub field: Field,
    pub place: Packed,
    pub docs: Vec<Attribute>,
    pub cfgs: Vec<Attribute>,
}

impl FlagLayout {
    pub fn new(input: &DeriveInput, errors: &mut Errors) -> Self {
        let options = Options::read(&input.attrs, errors);
        placement::flag_layout(&options, errors);
        let fields = match &input.data {
            Data::Struct(data)
                if !matches!(data.fields, Fields::Unnamed(_))
                    && input.generics.params.is_empty() =>
            {
                &data.fields
            }
            _ => {
                errors.at(
                    input.ident.span(),
                    "`flags` goes on a struct with named fields and no generic parameters",
                );
                &Fields::Unit
            }
        };
        let form = Form::new(options.kind, &input.ident, None, fields, None, &options, errors);
        for field in form.fields.iter().chain(&form.skipped) {
            placement::flag(&field.options, errors);
            if ["bits", "from_bits"].contains(&field.name.as_str()) {
                errors.at(
                    field.span,
                    format!(
                        "the layout has a method `{}` of its own: rename this flag",
                        field.name
                    ),
                );
            }
        }
        let places = pack(&form.fields, errors);
        let flag = |(field, place): (Field, Packed)| {
            let written =
                fields.iter().zip(fields.members()).find(|(_, member)| *member == field.member);
            let attrs = |name| {
                let all = written.iter().flat_map(|(field, _)| &field.attrs);
                all.filter(|attribute| attribute.path().is_ident(name)).cloned().collect()
            };
            Flag { docs: attrs("doc"), cfgs: attrs("cfg"), field, place }
        };
        let usable =
            |(field, _): &(Field, Packed)| !["bits", "from_bits"].contains(&field.name.as_str());
        let flags = form.fields.into_iter().zip(places).filter(usable).map(flag).collect();
        Self { options, flags, is_stub: !errors.is_empty() }
    }
}
