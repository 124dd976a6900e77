//! Constants that find the mistakes which need types or a dialect, and so are rustc's to find.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{edges, parts};
use crate::expand::{dialect, shown_at};
use crate::model::{Item, Node, types};
use crate::word::word_len;

pub fn assertions(item: &Item) -> TokenStream {
    let all = [parts::parts_are_printed, edges::fields_stay_apart, are_operands, are_no_comments];
    all.iter().map(|assert| assert(item)).collect()
}

/// Asserts that no instruction starts as a comment does, which `lines` would pass over.
fn are_no_comments(item: &Item) -> TokenStream {
    let assertions = item.forms().filter(|_| item.is_instruction()).filter_map(|(_, form)| {
        let text: String = form.nodes.iter().map_while(Node::text).collect();
        let template = form.template.as_ref().filter(|_| !text.is_empty() && word_len(text.as_bytes()) == 0)?;
        let dialect = dialect::declared(item).unwrap_or_else(|| quote!(&__ptx::Dialect::DEFAULT));
        Some(quote_spanned!(shown_at(&template.literal)=> const _: () = __ptx::is_no_comment(#text, #dialect);))
    });
    assertions.collect()
}

/// Asserts that no field is an instruction, which reads to the end of the statement. The last
/// field of an instruction may be one, as in `rep <0>`.
fn are_operands(item: &Item) -> TokenStream {
    let mut seen = HashSet::new();
    let mut assertions = TokenStream::new();
    for (_, form) in item.forms() {
        let last = match form.nodes.last() {
            Some(Node::Field(place, _)) if item.is_instruction() => Some(place.field),
            _ => None,
        };
        for (position, field) in form.fields.iter().enumerate() {
            let ty = types::innermost(&field.ty);
            let name = quote!(#ty).to_string();
            let is_known =
                types::is_integer(ty) || types::is_bool(ty) || field.options.one_of.is_some();
            let is_open =
                types::is_generic(ty, &item.generics) || types::is_recursive(ty, &item.name);
            let is_last = last == Some(position) && !field.usage.is_list;
            if !(is_known || is_open || is_last) && seen.insert(name.clone()) {
                assertions.extend(
                    quote_spanned!(shown_at(ty)=> __ptx::IsInstruction::<#ty>::IS.deny(#name);),
                );
            }
        }
    }
    if assertions.is_empty() {
        return assertions;
    }
    quote!(const _: () = { use __ptx::NoInstruction as _; #assertions };)
}
