//! The `#[ptx_instr]` attribute. Use it through `ptx-core`, which re-exports it.
//!
//! An item goes through four stages: `syntax` reads its attributes and templates, `model` resolves
//! them against its fields, `check` finds the mistakes that are left, and `expand` has one
//! generator for each derived trait. A `family` comes before all that: it only rewrites its members.

mod attribute;
mod check;
mod docs;
mod errors;
mod expand;
mod family;
mod manual;
mod model;
mod syntax;
#[allow(dead_code, reason = "the runtime uses the rest")]
mod word;

use proc_macro::TokenStream;

/// Declares instructions, or the modifiers, operands, registers and flags that they are made of.
///
/// | on | with | declares |
/// |---|---|---|
/// | an enum | options, and perhaps a default template | an instruction set |
/// | a struct or a variant | a template | one instruction |
/// | a variant | `wrap` or `nest` | an instruction struct, or another set, as a member |
/// | an enum or a struct | `modifier`, `operand` or `register` | a type for fields |
/// | a struct | `flags` | a layout of TSFlags |
/// | an enum | `format` | the forms of one opcode |
/// | an enum | `cpu` | the processors whose encodings differ |
/// | an enum or a struct | `data` | a type that only has portable bytes |
/// | a field | a role, bits or rules | what it is to its instruction |
/// | an inline `mod` | `family` | options, derives and parts that its items share |
///
/// | in a template | prints |
/// |---|---|
/// | `<f>` | the field; in `.<f>` the dot is not doubled |
/// | `<f.part>` | one part of it |
/// | `<f:#x>` | the field in a format |
/// | `<f?pieces>` | the pieces, if the field is true, `Some` or not its default |
/// | `<f*>` | a list, with commas |
/// | `<self>` | the variant's mnemonic |
/// | `<lt>`, `<gt>` | `<` and `>` |
///
/// The manual's glossary, `ptx_core::manual::attribute`, has every option with an example.
#[proc_macro_attribute]
pub fn ptx_instr(options: TokenStream, item: TokenStream) -> TokenStream {
    attribute::expand(options.into(), item.into()).into()
}

/// Finishes the attribute's work on an item that has `cfg` inside, which only a derive sees resolved.
#[doc(hidden)]
#[proc_macro_derive(PtxInstr, attributes(ptx_instr))]
pub fn derive(item: TokenStream) -> TokenStream {
    attribute::derive(&syn::parse_macro_input!(item as syn::DeriveInput)).into()
}

/// Expands to the file `word.rs`, so that the runtime has the macro's own definition of a word.
#[doc(hidden)]
#[proc_macro]
pub fn word_definitions(_: TokenStream) -> TokenStream {
    include_str!("word.rs").parse().expect("it is also a module of this crate")
}

/// The page of the manual that has this name, as a string for `#[doc]`.
#[doc(hidden)]
#[proc_macro]
pub fn manual_page(name: TokenStream) -> TokenStream {
    let name = syn::parse_macro_input!(name as syn::LitStr);
    match manual::page(&name.value()) {
        Ok(text) => quote::quote!(#text).into(),
        Err(error) => syn::Error::new(name.span(), error).into_compile_error().into(),
    }
}
