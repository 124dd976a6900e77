//! How a template starts, for the index of a set, and how specific it is.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::model::{Form, Item, Node};
use crate::word::{hash_with, sketch, word_len};

/// The most that the runtime tells apart.
const HIGHEST_RANK: usize = 63;

/// How much fixed text `nodes` always print. Commas and blanks say nothing: a list reads them too.
pub fn rank(nodes: &[Node]) -> u8 {
    let texts = nodes.iter().filter(|node| !matches!(node, Node::Space(_))).filter_map(Node::text);
    capped(texts.filter(|&text| text != ",").map(str::len).sum())
}

fn capped(rank: usize) -> u8 {
    rank.min(HIGHEST_RANK) as u8
}

/// The `Start` of a struct or a `format` enum, for the set that wraps it.
pub fn of_item(item: &Item) -> TokenStream {
    match item.forms().next() {
        Some((variant, form)) if !item.is_enum && variant.aliases.is_empty() => of_form(form),
        _ if item.is_format() => quote!(__ptx::Start::of_format(0)),
        // Its aliases start with other words, so it has an index of its own.
        _ => quote!(__ptx::Start::NESTED),
    }
}

/// The `Start` of an instruction's template.
pub fn of_form(form: &Form) -> TokenStream {
    let is_word = |node: &&Node| matches!(node, Node::Word(_) | Node::Dotted(_));
    let fixed: Vec<_> = form.nodes.iter().take_while(is_word).filter_map(Node::text).collect();
    // Fixed modifiers among the others do not count: they would put `add<rnd>.f32.<ty>` before
    // `add<rnd>.<ty>`, which it cannot be taken for.
    let operands = rank(&form.nodes[form.head.end.max(fixed.len())..])
        + rank(&form.nodes[fixed.len().min(form.head.start)..form.head.start]);
    if let [Node::Mnemonic, ..] = form.nodes[..] {
        let rank = capped(operands.into());
        return quote!(__ptx::Start::of_format(#rank));
    }
    let arguments = arguments(&fixed.concat(), operands);
    quote!(__ptx::Start::new(#arguments))
}

/// The arguments of `Start::new` for a syntax that starts with `fixed`, and has operands of `rank`.
pub fn arguments(fixed: &str, rank: u8) -> TokenStream {
    let (word, then) = fixed.split_at(word_len(fixed.as_bytes()));
    // A mnemonic may have blanks in it, which the text need not have in the same way.
    let then = then.split(|c: char| c != '.' && c.is_ascii() && word_len(&[c as u8]) == 0).next();
    let then = then.unwrap_or_default();
    let hash = Literal::u32_unsuffixed(word.bytes().fold(0, hash_with));
    let sketch = Literal::u64_unsuffixed(sketch(word.as_bytes()));
    let rank = Literal::u8_unsuffixed(capped(usize::from(rank) + then.len()));
    quote!(#word, #then, #hash, #sketch, #rank)
}
