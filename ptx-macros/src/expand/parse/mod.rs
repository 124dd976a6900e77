//! `Parse` and `FromStr`.
//!
//! Each template compiles to a list of pieces, which the runtime's matcher follows, and a reader
//! that builds the value. An operand tries all its readers; a set has an index of them.

mod edges;
mod mistakes;
mod parts;
mod pieces;
mod reader;
mod set;
mod start;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

pub use edges::of_text as edges_of_text;
pub use parts::parts;
use reader::{alias_reader, reader};
pub use start::of_item as start_of_item;

use super::bounds::Bounds;
use super::instruction::own_info;
use super::limits::{self, Way};
use super::print::leading_fields;
use super::{dialect, index, shown_at};
use crate::model::{Form, Item, Node, types};

pub fn expand(item: &Item) -> TokenStream {
    if !item.parses() {
        return TokenStream::new();
    }
    let bounds = bounds(item);
    let traits =
        if item.is_instruction() { instruction(item, &bounds) } else { operand(item, &bounds) };
    let (from_str, assertions) = (from_str(item, &bounds), mistakes::assertions(item));
    quote!(use __ptx::Piece as __P; #traits #from_str #assertions)
}

fn instruction(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let has_one_syntax = !item.is_enum && item.aliases().next().is_none();
    let (helpers, body) = match item.forms().next().filter(|_| has_one_syntax) {
        Some((variant, form)) => (None, reader(item, 0, variant, form)),
        None => (Some(set::readers(item, bounds)), set::search(item)),
    };
    // A set has one call for each struct. With all of them inlined, it would optimise slowly. And it
    // reads them through `Overloads`, so few programs need a struct's `parse` compiled.
    let (apart, on_demand) = match item.is_set() {
        true => (quote!(#[inline(always)]), quote!()),
        false => (quote!(#[inline(never)]), quote!(#[inline])),
    };
    let (overloads, parse) =
        (bounds.implement(quote!(__ptx::Overloads)), bounds.implement(quote!(__ptx::Parse)));
    let (info, has_index) = (own_info(item), !has_one_syntax && !item.is_format());
    quote! {
        #helpers

        #overloads {
            #apart
            fn read(__p: &mut __ptx::Parser<'_>, __s: &mut __ptx::Search, __opcode: &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> { #body }
        }

        #parse {
            #on_demand
            fn parse(__p: &mut __ptx::Parser<'_>) -> __ptx::Result<Self, __ptx::Mismatch> {
                __p.__instruction(<Self as __ptx::Instruction>::DIALECT, #info, #has_index)
            }
        }
    }
}

fn operand(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let names: Vec<_> =
        (0..item.syntaxes().count()).map(|at| format_ident!("__read_{at}")).collect();
    let own = item.forms().enumerate().map(|(at, (variant, form))| reader(item, at, variant, form));
    let readers = own
        .chain(item.aliases().map(|(at, variant, alias)| alias_reader(item, at, variant, alias)));
    let body = match item.forms().next() {
        Some((_, form)) if names.len() == 1 && !has_choices(form) => {
            quote!(__p.__only(__around, Self::__read_0))
        }
        _ => {
            let ranks: Vec<_> = item.syntaxes().map(|form| start::rank(&form.nodes)).collect();
            let (ranks, positions) = (Literal::byte_string(&ranks), (0..names.len()).map(index));
            quote! {
                __p.__longest(#ranks, __around, |__variant, __p, __t| match __variant {
                    #(#positions => Self::#names(__p, __t),)*
                    _ => __ptx::None,
                })
            }
        }
    };
    let (inherent, header) = (bounds.inherent(), bounds.implement(quote!(__ptx::Parse)));
    let judge = |whole| limits::verdict(0, whole, Way::Alias, &quote!(self), &quote!(()));
    let parts = parts(item, item.variants.first().and_then(judge));
    let (brings_dot, edges) = (brings_dot(item), edges::of_item(item));
    quote! {
        #inherent {
            #(fn #names(__p: &mut __ptx::Parser<'_>, __t: &mut __ptx::Trial<'_>) -> __ptx::Option<Self> { #readers })*
        }

        #header {
            #brings_dot
            const __SHAPE: __ptx::Shape = __ptx::Shape::derived(<Self as __ptx::Parse>::BRINGS_DOT, #edges);

            #[inline]
            fn parse(__p: &mut __ptx::Parser<'_>) -> __ptx::Result<Self, __ptx::Mismatch> {
                <Self as __ptx::Parse>::__parse_in(__p, __ptx::Around::NOTHING)
            }

            #[inline]
            fn __parse_in(__p: &mut __ptx::Parser<'_>, __around: __ptx::Around<'_>) -> __ptx::Result<Self, __ptx::Mismatch> { #body }
        }

        #parts
    }
}

/// Whether the matcher may read the same text twice for this template.
fn has_choices(form: &Form) -> bool {
    form.nodes.iter().any(|node| matches!(node, Node::Group(..) | Node::Optional(..)))
        || form.fields.iter().any(|field| field.is_option() || field.usage.is_list)
}

pub fn from_str(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let header = bounds.implement(quote!(__ptx::FromStr));
    let is_instruction = item.is_instruction();
    let body = match dialect::of_self(item) {
        Some(dialect) => quote!(__ptx::from_str(__text, #dialect, #is_instruction)),
        None => quote!(__ptx::value(__text)),
    };
    quote! {
        #header {
            type Err = __ptx::ParseError;

            #[inline]
            fn from_str(__text: &__ptx::str) -> __ptx::Result<Self, __ptx::ParseError> { #body }
        }
    }
}

fn bounds(item: &Item) -> Bounds<'_> {
    let mut bounds = Bounds::of_print(item);
    bounds.add_for_construction();
    bounds.add_for_wrapped(&quote!(__ptx::Overloads));
    for field in bounds.fields() {
        let ty = types::without_option(&field.ty);
        match field.usage {
            usage if usage.has_parts => bounds.add_for_parts(ty, quote!(__ptx::Parse)),
            usage if usage.is_list => bounds.add(ty, quote!(__ptx::List)),
            _ => bounds.add(ty, quote!(__ptx::Parse)),
        }
    }
    bounds
}

fn brings_dot(item: &Item) -> Option<TokenStream> {
    let mut tests = Vec::new();
    for form in item.syntaxes() {
        let mut fields = Vec::new();
        leading_fields(&form.nodes, &mut fields)?;
        let types = fields.iter().map(|place| &form.fields[place.field].ty);
        tests.extend(types.map(|ty| match types::is_recursive(ty, &item.name) {
            true => quote!(&&false),
            false => quote_spanned!(shown_at(ty)=> && <#ty as __ptx::Parse>::BRINGS_DOT),
        }));
    }
    Some(quote!(const BRINGS_DOT: __ptx::bool = true #(#tests)*;))
}
