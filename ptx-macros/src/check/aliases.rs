//! Holds an alias to saying all of its instruction, so that its text reads back as that.

use super::{ambiguity, templates};
use crate::errors::Errors;
use crate::model::{Alias, Item, Node, Variant};

pub fn variant(item: &Item, variant: &Variant, errors: &mut Errors) {
    for (alias, written) in variant.aliases.iter().zip(&variant.options.aliases) {
        let before = errors.count();
        if alias.form.template.is_none() {
            continue;
        } else if let Some(message) = misuse(item, variant, alias) {
            errors.at(written.template.span(), message);
            continue;
        }
        for (name, _) in &written.operands {
            if alias.read.is_none() || !alias.knows(&name.to_string()) {
                let message = format!(
                    "an operand of its own needs `read = ..`, and `<{name}>` in the template"
                );
                errors.at(name.span(), message);
            }
        }
        templates::form(item, variant, &alias.form, errors);
        if errors.count() == before {
            ambiguity::form(item, variant, &alias.form, errors);
        }
    }
}

fn misuse(item: &Item, variant: &Variant, alias: &Alias) -> Option<String> {
    let starts_with_self = matches!(alias.form.nodes[..], [Node::Mnemonic, ..]);
    let mut own_fields = variant.form().into_iter().flat_map(|form| &form.fields);
    let is_computed = alias.read.is_some();
    Some(match () {
        () if !item.parses() && !alias.prints => "with `no_parse`, nothing reads this: remove it".into(),
        () if item.is_spelled() && (alias.condition.is_some() || is_computed) => {
            "another spelling is only its text".into()
        }
        () if item.is_format() && !starts_with_self => {
            "many opcodes share a format, so its aliases start with `<self>`: move this one to its variant".into()
        }
        () if !item.is_format() && starts_with_self => {
            "this struct is no format, so there is no `<self>`: write the mnemonic".into()
        }
        () if alias.form.fields.iter().any(|field| field.usage.has_parts) => {
            "an alias prints whole fields: give the operand's type an alias of its own".into()
        }
        () if alias.prints && is_computed != alias.print.is_some() => {
            "an alias that computes has both `read = ..` and `print = ..`; with only `read`, write `reads`".into()
        }
        () if is_computed && alias.condition.is_some() => {
            "the functions decide when this alias holds: remove its condition".into()
        }
        () if is_computed => return None,
        () if alias.condition.as_ref().is_some_and(|all| all.len() > 1) && !alias.fills.is_empty() => {
            "the text could not say which side of `||` holds: write an alias for each".into()
        }
        () => {
            let name = &own_fields.find(|field| !alias.knows(&field.name))?.name;
            format!("this alias says nothing of `{name}`: print it, or add `if {name} == ..`")
        }
    })
}
