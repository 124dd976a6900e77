//! `Instruction`, and the descriptions and flags that it returns.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::bounds::Bounds;
use super::limits::{self, Way};
use super::subjects::{one_of_choices, spelled_as};
use super::{dialect, flag_values, from_isa, opcodes, parse, print, registers, shown_at, space};
use crate::docs::rule_doc;
use crate::model::{Field, Item, Node, Variant, Wrapped, types};
use crate::syntax::options::Role;

pub fn expand(item: &Item) -> TokenStream {
    let bounds = Bounds::of_print(item);
    let mut constants = members(item);
    let described = item.variants.iter().take(if item.is_set() { usize::MAX } else { 1 });
    let infos: Vec<_> = described
        .enumerate()
        .map(|(at, variant)| info(item, at, variant, &mut constants))
        .collect();
    let (flags, dialect) = (flags_type(item), dialect::declared(item).into_iter());
    let flag_bits = flag_values::added(item);
    let (tables, info, flag_bits) = if item.is_set() {
        let (count, opcodes) = (infos.len(), opcodes::expand(item, &bounds));
        let table = quote!(static __OPCODES: [__ptx::OpcodeInfo; #count] = [#(#infos),*]; #opcodes);
        (table, quote!(__ptx::InstructionSet::opcode(self).info()), flag_bits)
    } else {
        let form = form(item, &bounds, &quote!(#(#infos)*), flag_bits.as_ref());
        (form, own_info(item), flag_bits.map(|_| quote!(__ptx::Form::flag_bits(self, __bits))))
    };
    let header = bounds.implement(quote!(__ptx::Instruction));
    let (value, space) = (flag_bits.iter().map(|bits| flags_of(item, bits)), space::method(item));
    let reads_volatile = registers::reads_volatile(item);
    quote! {
        type __Flags = #flags;
        #constants
        #tables

        #header {
            type Flags = __Flags;
            #(const DIALECT: &'static __ptx::Dialect = #dialect;)*

            #[inline]
            fn info(&self) -> &'static __ptx::OpcodeInfo { #info }

            #(fn flags(&self) -> __Flags {
                let mut __bits = __ptx::Instruction::info(self).flag_bits();
                #value
            })*

            #space
            #reads_volatile
        }
    }
}

/// `Form`, for a struct or a `format` enum.
fn form(
    item: &Item,
    bounds: &Bounds<'_>,
    info: &TokenStream,
    flag_bits: Option<&TokenStream>,
) -> TokenStream {
    let (header, start) = (bounds.implement(quote!(__ptx::Form)), parse::start_of_item(item));
    let (name, mnemonic, flag_bits) =
        (item.name.to_string(), item.mnemonic(), flag_bits.into_iter());
    let print_as = item.is_format().then(|| print::body(item)).into_iter();
    let limited = item.variants.iter().filter(|variant| !item.is_enum && variant.has_limits());
    let flags = flags_of(item, &quote!(__bits));
    let verdict =
        limited.filter_map(|own| limits::verdict(0, own, Way::Alias, &quote!(self), &flags));
    quote! {
        const __INFO: &__ptx::OpcodeInfo = &#info;
        static __ALONE: __ptx::OpcodeInfo = __INFO.__wrapped(#name, #mnemonic, "", __INFO.flag_bits());

        #header {
            type Nested = __ptx::NoOpcode;
            const INFO: &'static __ptx::OpcodeInfo = __INFO;
            const START: __ptx::Start = #start;

            #(fn print_as(&self, __mnemonic: &__ptx::str, __p: &mut __ptx::Printer<'_>) { #print_as })*
            #(#[inline] fn flag_bits(&self, mut __bits: __ptx::u64) -> __ptx::u64 { #flag_bits })*
            #(#[inline] fn verdict(&self, __bits: __ptx::u64) -> __ptx::Result<(), __ptx::String> { #verdict })*
        }
    }
}

/// Asserts that each type suits the variants that wrap or nest it.
fn members(item: &Item) -> TokenStream {
    let mut seen = HashSet::new();
    let assertions = item.wrapped_variants().filter_map(|(variant, Wrapped { instance, .. })| {
        let (is_nested, is_renamed) = (variant.nested().is_some(), variant.options.mnemonic.is_some() || !variant.options.mnemonics.is_empty());
        let is_form = !item.is_set();
        seen.insert((instance.to_string(), is_nested, is_renamed)).then(|| quote_spanned! {shown_at(instance)=>
            const _: () = __ptx::same_flags::<<#instance as __ptx::Instruction>::Flags, __Flags>();
            const _: () = __ptx::suits_variant(<#instance as __ptx::Form>::INFO, #is_nested, #is_renamed, #is_form);
        })
    });
    assertions.collect()
}

/// The description that a struct has when no variant wraps it. A set has none.
pub fn own_info(item: &Item) -> TokenStream {
    if item.is_set() { quote!(&__ptx::OpcodeInfo::__NONE) } else { quote!(&__ALONE) }
}

/// The item's flags, typed, from their `bits`.
pub fn flags_of(item: &Item, bits: &TokenStream) -> TokenStream {
    if item.is_instruction() {
        quote!(<__Flags as __ptx::Flags>::from_trusted_bits(#bits))
    } else {
        quote!(())
    }
}

/// An item of `Instruction` that a set takes from its first wrapped type, unless it says otherwise.
fn of_first_wrapped(item: &Item, name: &TokenStream) -> Option<TokenStream> {
    let instance = &item.wrapped_variants().next()?.1.instance;
    Some(quote_spanned!(shown_at(instance)=> <#instance as __ptx::Instruction>::#name))
}

pub fn flags_type(item: &Item) -> TokenStream {
    let own = from_isa(item, item.options.flags.as_ref(), "Flags");
    own.or_else(|| of_first_wrapped(item, &quote!(Flags))).unwrap_or_else(|| quote!(()))
}

fn info(
    item: &Item,
    position: usize,
    variant: &Variant,
    constants: &mut TokenStream,
) -> TokenStream {
    let Variant { mnemonic, summary, options, .. } = variant;
    let name = syn::ext::IdentExt::unraw(&variant.name).to_string();
    if variant.nested().is_some() {
        return quote!(__ptx::OpcodeInfo::__NONE);
    }
    let wrapped_info = (variant.wrapped())
        .map(|Wrapped { instance, .. }| quote_spanned!(shown_at(instance)=> <#instance as __ptx::Form>::INFO));
    let mut flags = match &wrapped_info {
        _ if !item.is_set() => flag_values::constant(quote!(0), &item.defaults.flags),
        Some(info) => flag_values::constant(quote!(#info.flag_bits()), &options.flags),
        None => flag_values::constant(quote!(0), &options.flags),
    };
    if options.flags.iter().any(|flag| flag.value.is_some()) {
        // A constant of its own, so that every value that is too wide is reported.
        let constant = format_ident!("__FLAGS_{position}");
        constants.extend(quote!(const #constant: __ptx::u64 = #flags;));
        flags = quote!(#constant);
    }
    let Some(form) = variant.form() else {
        let mnemonic = if item.is_set() { mnemonic } else { "" };
        return quote!(#wrapped_info.__wrapped(#name, #mnemonic, #summary, #flags));
    };
    let template =
        form.template.as_ref().map(|template| template.literal.value()).unwrap_or_default();
    let mnemonic = match form.nodes[form.head.clone()].first() {
        _ if item.is_format() => "",
        Some(Node::Word(word))
            if options.mnemonic.is_none() && !template.trim_start().starts_with("<self>") =>
        {
            word
        }
        _ => mnemonic,
    };
    let fields = form
        .fields
        .iter()
        .enumerate()
        .map(|(index, field)| field_info(item, field, &one_of_choices(position, form, index)));
    let rules = form.rules.iter().map(rule_doc);
    quote! {
        __ptx::OpcodeInfo {
            __name: #name, __mnemonic: #mnemonic, __template: #template, __summary: #summary, __flags: #flags,
            __fields: &[#(#fields),*], __rules: &[#(#rules),*],
        }
    }
}

fn field_info(item: &Item, field: &Field, one_of: &TokenStream) -> TokenStream {
    let role = match field.options.role {
        Some(Role::Def) => quote!(Def),
        Some(Role::DefUse) => quote!(DefUse),
        Some(Role::Address) => quote!(Use),
        Some(Role::Target) => quote!(Target),
        Some(Role::Space) => quote!(Space),
        None if field.usage.is_operand => quote!(Use),
        None => quote!(Modifier),
    };
    let (name, spellings) = (&field.name, spelled_as(item, field));
    quote!(__ptx::FieldInfo { __name: #name, __role: __ptx::Role::#role, __spellings: #spellings, __one_of: #one_of })
}

/// `From` for each type that exactly one variant wraps, through any box.
pub fn conversions(item: &Item) -> TokenStream {
    let unboxed = |ty| types::inside("Box", ty).unwrap_or(ty);
    let sources: Vec<_> = item
        .wrapped_variants()
        .map(|(_, wrapped)| unboxed(&wrapped.ty))
        .map(|ty| quote!(#ty).to_string())
        .collect();
    let is_unique = |source: &String| sources.iter().filter(|other| *other == source).count() == 1;
    let is_parameter =
        |source: &String| item.generics.type_params().any(|parameter| parameter.ident == source);
    let (bounds, convertible) = (Bounds::new(item), item.wrapped_variants().zip(&sources));
    let convertible = convertible.filter(|(_, source)| is_unique(source) && !is_parameter(source));
    convertible
        .map(|((variant, wrapped), _)| {
            let (path, member, ty) = (&variant.path, &wrapped.member, unboxed(&wrapped.ty));
            let value = if types::inside("Box", &wrapped.ty).is_some() {
                quote!(__ptx::Box::new(value))
            } else {
                quote!(value)
            };
            let header = bounds.implement(quote!(__ptx::From<#ty>));
            quote!(#header { #[inline] fn from(value: #ty) -> Self { #path { #member: #value } } })
        })
        .collect()
}
