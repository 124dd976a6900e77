//! Views of a register file, and the registers that an instruction does not name.

use crate::errors::Errors;
use crate::model::{Item, Variant};
use crate::syntax::options::Kind;
use crate::syntax::rules::name_of;
use crate::syntax::view::View;

pub fn item(item: &Item, errors: &mut Errors) {
    let mut implicit =
        item.variants.iter().flat_map(|each| each.options.defs.iter().chain(&each.options.uses));
    if let Some(first) =
        implicit.next().filter(|_| item.options.register.is_none() && item.options.isa.is_none())
    {
        let message =
            format!("say which type of register this is: add `register = ..` to `{}`", item.name);
        errors.push(syn::Error::new_spanned(&first.register, message));
    }
    // One that the enum hands down is reported once.
    let mut views =
        item.variants.iter().filter_map(|each| Some((each, each.options.view.as_ref()?)));
    if let Some((view, message)) =
        views.find_map(|(variant, view)| Some((view, misuse(item, variant, view)?)))
    {
        errors.push(syn::Error::new_spanned(&view.file, message));
    }
}

fn misuse(item: &Item, variant: &Variant, view: &View) -> Option<String> {
    let fields = &variant.form()?.fields;
    let members =
        view.names.iter().enumerate().map(|(at, name)| name_of(&variant.member_for(name, at)));
    let members: Vec<_> = members.collect();
    let names_all =
        members.len() == fields.len() && fields.iter().all(|field| members.contains(&field.name));
    match &view.names[..] {
        _ if item.options.kind != Some(Kind::Register) => {
            Some("only a `register` is a view of another: add that option".into())
        }
        [only] if only == "self" => None,
        _ if names_all => None,
        _ => Some(format!(
            "name `self`, or each field of `{}` once, as in `Reg::X(n)`",
            variant.name
        )),
    }
}
