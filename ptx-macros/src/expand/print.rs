//! `Print` and `Display`: one infallible call for each piece of the template.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::bounds::Bounds;
use super::{aliases, around_inner, binding, dialect, guards, match_self, members, shown_at};
use crate::model::{Body, Form, Item, Node, Place, Variant};
use crate::syntax::options::Kind;
use crate::syntax::template::{Format, Style};

pub fn expand(item: &Item) -> TokenStream {
    let bounds = Bounds::of_print(item);
    if item.options.own_text.is_some() {
        return display(item, &bounds);
    }
    let body = match item.options.kind {
        Some(Kind::Register) => {
            let body = body(item);
            quote!(__p.joined(__ptx::TokenKind::Register, |__p| #body);)
        }
        None if item.is_format() => {
            let mnemonic = item.mnemonic();
            quote!(__ptx::Form::print_as(self, #mnemonic, __p))
        }
        _ => body(item),
    };
    let brings_dot = brings_dot(item);
    let (header, display) = (bounds.implement(quote!(__ptx::Print)), display(item, &bounds));
    // The variants of a set are printed in its dialect, whatever their own.
    let has_dialect = item.options.dialect.is_some() || item.options.isa.is_some();
    let dialect = dialect::of_self(item).filter(|_| has_dialect).into_iter();
    quote! {
        #header {
            fn print(&self, __p: &mut __ptx::Printer<'_>) { #(__p.__adopt(#dialect);)* #body }
            #brings_dot
        }
        #display
    }
}

pub fn display(item: &Item, bounds: &Bounds<'_>) -> TokenStream {
    let body = match item.is_instruction() {
        true => quote!(__ptx::display_in(<Self as __ptx::Instruction>::DIALECT, self, __f)),
        false => quote!(__ptx::display(self, __f)),
    };
    let header = bounds.implement(quote!(__ptx::fmt::Display));
    quote! {
        #header {
            #[inline]
            fn fmt(&self, __f: &mut __ptx::fmt::Formatter<'_>) -> __ptx::fmt::Result {
                #body
            }
        }
    }
}

/// Prints `self` to `__p`. A format also needs `__mnemonic`.
pub fn body(item: &Item) -> TokenStream {
    let arm = |(variant, is_shared): (&Variant, bool)| {
        let own = match &variant.body {
            Body::Form(own) => form(item, own),
            Body::Wrapped(wrapped) => {
                let (inner, mnemonic) = (around_inner(variant, wrapped).1, &variant.mnemonic);
                match variant.nested() {
                    Some(_) => quote!(__ptx::Print::print(#inner, __p);),
                    None if variant.printed_mnemonics().next().is_some() => {
                        let (names, fields): (Vec<_>, Vec<_>) = variant.printed_mnemonics().unzip();
                        let name = quote!(#(if #inner.#fields { #names } else)* { #mnemonic });
                        quote!(__ptx::Form::print_as(#inner, #name, __p);)
                    }
                    None if is_shared => {
                        quote!(__ptx::Form::print_as(#inner, __ptx::Instruction::info(self).mnemonic(), __p);)
                    }
                    None if item.is_set() => quote!(__ptx::Form::print_as(#inner, #mnemonic, __p);),
                    None => quote!(__ptx::Form::print_as(#inner, __mnemonic, __p);),
                }
            }
        };
        let (pattern, aliases) = (guards::bind(variant), aliases::print(item, variant));
        quote!(#pattern => { #aliases #own })
    };
    match_self(item, item.variants.iter().zip(members::are_shared(item)).map(arm))
}

/// Prints the bound fields of `form`.
pub fn form(item: &Item, form: &Form) -> TokenStream {
    Writer { item, form, unwrapped: Vec::new() }.nodes(&form.nodes, None)
}

/// The fields that decide whether a struct's text starts with a dot, or `None` if it does not.
pub fn leading_fields<'a>(nodes: &'a [Node], fields: &mut Vec<&'a Place>) -> Option<()> {
    for node in nodes {
        match node {
            Node::Dotted(_) => break,
            Node::Field(_, Style::Dotted) => {}
            Node::Field(place, Style::Plain) if place.part.is_none() => fields.push(place),
            Node::Group(_, nodes) => leading_fields(nodes, fields)?,
            _ => return None,
        }
    }
    Some(())
}

fn brings_dot(item: &Item) -> Option<TokenStream> {
    let (_, form) = item
        .forms()
        .next()
        .filter(|(variant, _)| !item.is_enum && variant.aliases.is_empty())
        .filter(|_| item.options.kind == Some(Kind::Modifier))?;
    let mut fields = Vec::new();
    leading_fields(&form.nodes, &mut fields)?;
    let tests = fields.iter().map(|place| {
        let (field, member) = (&form.fields[place.field], &form.fields[place.field].member);
        quote_spanned!(shown_at(&field.ty)=> && __ptx::Print::brings_dot(&self.#member))
    });
    Some(quote!(#[inline] fn brings_dot(&self) -> __ptx::bool { true #(#tests)* }))
}

/// A text as the printer copies it: 16 bytes with the length last, or 255 there if it is too long.
pub fn padded(text: &str) -> Literal {
    let mut bytes = [0; 16];
    bytes[15] = u8::try_from(text.len()).ok().filter(|&len| len < 16).unwrap_or(u8::MAX);
    if let Some(start) = bytes[..15].get_mut(..text.len()) {
        start.copy_from_slice(text.as_bytes());
    }
    Literal::byte_string(&bytes)
}

struct Writer<'a> {
    item: &'a Item,
    form: &'a Form,
    /// The `Option` fields whose bindings are their contents, inside their groups.
    unwrapped: Vec<usize>,
}

impl Writer<'_> {
    /// `in_head` is that of the group around `nodes`, or `None` at the top.
    fn nodes(&mut self, nodes: &[Node], in_head: Option<bool>) -> TokenStream {
        let (mut steps, mut at) = (TokenStream::new(), 0);
        while let Some(node) = nodes.get(at) {
            let texts: Vec<_> = nodes[at..].iter().map_while(Node::text).collect();
            let is_in_head = in_head.unwrap_or(self.form.head.contains(&at));
            let follows_word = at > 0 && matches!(nodes[at - 1], Node::Word(_) | Node::Dotted(_));
            // In `<0>x<1>`, 4 must not become `0x4`.
            let is_in_word = follows_word || starts_with_word(&nodes[at + 1..]);
            steps.extend(match node {
                Node::Mnemonic => quote!(__p.__mnemonic(__mnemonic);),
                Node::Field(place, style) => self.field(place, style, is_in_head, is_in_word),
                Node::Optional(true, nodes) => self.nodes(nodes, Some(is_in_head)),
                Node::Optional(false, _) => TokenStream::new(),
                Node::Group(place, nodes) => self.group(place, nodes, is_in_head),
                _ => {
                    let has_mnemonic = in_head.is_none()
                        && self.item.is_instruction()
                        && (at..at + texts.len()).contains(&self.form.head.start);
                    literal(&texts.concat(), has_mnemonic)
                }
            });
            at += texts.len().max(1);
        }
        steps
    }

    fn value(&self, place: &Place) -> TokenStream {
        let binding = binding(self.form, place.field);
        match &place.part {
            Some(part) => quote_spanned!(binding.span()=> &#binding.#part),
            None => quote!(#binding),
        }
    }

    fn field(
        &self,
        place: &Place,
        style: &Style,
        is_in_head: bool,
        is_in_word: bool,
    ) -> TokenStream {
        let (value, span) = (self.value(place), shown_at(&self.form.fields[place.field].ty));
        match style {
            Style::Plain if is_in_head => quote!(__p.modifier(#value);),
            Style::Plain if is_in_word => quote!(__p.__glued(#value);),
            Style::Plain => quote!(__p.operand(#value);),
            Style::Dotted => quote!(__p.__dotted(#value);),
            Style::List => quote_spanned!(span=> __p.list(&(#value)[..]);),
            Style::Format(format) if format.is_sign_apart => {
                let spec = format.spec.trim_start_matches(['+', '_']).to_string();
                let magnitude = match spec.is_empty() {
                    true => Style::Plain,
                    false => Style::Format(Format {
                        spec,
                        has_sign: false,
                        is_sign_apart: false,
                        ..format.clone()
                    }),
                };
                let magnitude = self.field(place, &magnitude, is_in_head, is_in_word);
                let local = binding(self.form, place.field);
                quote_spanned!(span=> { let #local = &__p.__sign_apart(*#value as __ptx::i128); #magnitude })
            }
            Style::Format(format) => {
                let kind =
                    if is_in_head || is_in_word { quote!(Modifier) } else { quote!(Immediate) };
                if format.has_prefix {
                    let Format { radix, has_sign, .. } = format;
                    let digits = format!("{{:{}}}", format.digits_spec());
                    return quote_spanned!(span=> __p.__in_radix(__ptx::TokenKind::#kind, #radix, #has_sign, __ptx::format_args!(#digits, #value), #value););
                }
                let format = format!("{{:{}}}", format.spec);
                quote_spanned!(span=> __p.formatted(__ptx::TokenKind::#kind, __ptx::format_args!(#format, #value));)
            }
        }
    }

    fn group(&mut self, place: &Place, nodes: &[Node], is_in_head: bool) -> TokenStream {
        let (field, value) = (&self.form.fields[place.field], self.value(place));
        let is_option = place.part.is_none() && field.is_option();
        let is_unwrapped = self.unwrapped.contains(&place.field);
        self.unwrapped.extend(is_option.then_some(place.field));
        let steps = self.nodes(nodes, Some(is_in_head));
        self.unwrapped.truncate(self.unwrapped.len() - usize::from(is_option));
        match () {
            () if is_option && is_unwrapped => steps,
            () if is_option => quote!(if let __ptx::Some(#value) = #value { #steps }),
            () if field.is_bool() => quote!(if *#value { #steps }),
            () => quote!(if __ptx::is_set(#value) { #steps }),
        }
    }
}

/// Whether the first that `nodes` print can be a word of the template.
fn starts_with_word(nodes: &[Node]) -> bool {
    match nodes {
        [Node::Word(_), ..] => true,
        [Node::Group(_, inner) | Node::Optional(_, inner), rest @ ..] => {
            starts_with_word(inner) || starts_with_word(rest)
        }
        _ => false,
    }
}

fn literal(text: &str, has_mnemonic: bool) -> TokenStream {
    let padded = padded(text);
    match (text.len() < 16, has_mnemonic) {
        (true, false) => quote!(__p.__short(#padded);),
        (true, true) => quote!(__p.__short_mnemonic(#padded);),
        (false, false) => quote!(__p.text(#text);),
        (false, true) => quote!(__p.__mnemonic(#text);),
    }
}
