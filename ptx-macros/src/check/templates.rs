//! Holds a template to printing all of its instruction, so that the text can be read back.

use crate::errors::Errors;
use crate::model::{Field, Form, Item, Mention, Node, Place, Variant, types};
use crate::syntax::template::Style;

/// Portable bytes and the parser each keep one bit of a `u64` for a field or a condition.
const MOST_FIELDS: usize = 64;
/// The parser counts a template's pieces in a byte.
const MOST_PIECES: usize = 250;

pub fn form(item: &Item, variant: &Variant, form: &Form, errors: &mut Errors) {
    let Some(template) = &form.template else { return };
    let mentions = form.mentions();
    if mentions.len() > MOST_FIELDS || piece_count(&form.nodes) > MOST_PIECES {
        let message = format!(
            "a template has at most {MOST_FIELDS} placeholders and {MOST_PIECES} tokens: move some into a composite operand"
        );
        return errors.at(template.literal.span(), message);
    }
    if item.is_instruction() && form.nodes.is_empty() {
        errors.at(template.literal.span(), "an instruction's template cannot be empty");
    }
    for mention in &mentions {
        if let Some(message) = misuse(form, mention, &mentions) {
            template.report(mention.place.at.clone(), message, errors);
        }
    }
    for place in form.nodes.iter().filter_map(|node| absent_after_text(form, node)) {
        let name = &form.fields[place.field].name;
        let message =
            format!("this text is printed even if `{name}` is `None`: write `<{name}?..>`");
        template.report(place.at.clone(), message, errors);
    }
    for field @ Field { name, usage, .. } in &form.fields {
        if usage.is_printed
            || usage.has_parts
            || usage.is_condition && (field.is_bool() || field.owner.is_some())
            || field.options.implied.is_some()
            || field.given.is_incomplete
        {
            continue;
        }
        let message = match () {
            () if usage.is_condition => format!(
                "the template tests `{name}` but never prints its value: add `<{name}>` inside the group"
            ),
            () if field.is_bool() => format!(
                "the template of `{}` never prints `{name}`: add `<{name}?.{name}>`, or mark the field `skip`",
                variant.name
            ),
            () => format!(
                "the template of `{}` never prints `{name}`: add `<{name}>`, or mark the field `skip`",
                variant.name
            ),
        };
        errors.at(field.span, message);
    }
}

/// The `Option` in a `<?, <x>>`, whose comma would stand alone.
fn absent_after_text<'a>(form: &Form, node: &'a Node) -> Option<&'a Place> {
    let Node::Optional(true, inner) = node else { return None };
    inner.iter().filter(|_| inner.len() > 1).find_map(|node| match node {
        Node::Field(place, _) => form.fields[place.field].is_option().then_some(place),
        _ => None,
    })
}

/// An upper bound on the parser's pieces: a field can have three qualifiers.
fn piece_count(nodes: &[Node]) -> usize {
    let count = |node: &Node| match node {
        Node::Group(_, nodes) | Node::Optional(_, nodes) => 1 + piece_count(nodes),
        Node::Field(..) => 3,
        _ => 1,
    };
    nodes.iter().map(count).sum()
}

fn misuse(
    form: &Form,
    Mention { place, style, under, .. }: &Mention<'_>,
    all: &[Mention<'_>],
) -> Option<String> {
    let field = &form.fields[place.field];
    let name = &field.name;
    let is_own = |condition: &&&Place| {
        condition.is(place) || condition.field == place.field && condition.part.is_none()
    };
    let prints_whole = |other: &Mention<'_>| {
        other.place.field == place.field && other.place.part.is_none() && other.style.is_some()
    };
    let needs_value = place.part.is_some() || matches!(style, Some(Style::List | Style::Format(_)));
    let is_list = types::list_item(types::without_option(&field.ty)).is_some();
    Some(match (under.iter().find(|condition| !is_own(condition)), style) {
        (Some(other), _) => format!(
            "`{name}` would be lost when `{}` is not set: move it out of that group, or make both the parts of one `Option`",
            form.fields[other.field].name
        ),
        _ if place.part.is_some() && all.iter().any(prints_whole) => {
            format!("`{name}` is also printed whole: print it whole or part by part")
        }
        _ if field.is_option()
            && needs_value
            && !under.iter().any(|condition| condition.part.is_none()) =>
        {
            format!("`{name}` may be `None`: put this inside `<{name}?..>`")
        }
        (_, Some(Style::Format(format))) if format.is_sign_apart && place.part.is_some() => {
            "`+_` goes with a whole field: move it into the operand's own template".into()
        }
        (_, Some(_)) if field.is_bool() => {
            format!("a `bool` has no text of its own: write `<{name}?.{name}>`")
        }
        (_, Some(Style::Plain | Style::Dotted)) if is_list && place.part.is_none() => {
            format!("`{name}` is a list: write `<{name}*>`")
        }
        _ => return None,
    })
}
