//! `Instruction`, and the descriptions and flags that it returns.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::bounds::Bounds;
use super::subjects::{Subjects, one_of_choices, spelled_as};
use super::{
    around_inner, dialect, from_isa, match_self, opcodes, parse, pattern, print, registers,
    shown_at, space,
};
use crate::docs::rule_doc;
use crate::model::{Body, Field, Form, Item, Node, Variant, types};
use crate::syntax::options::{FlagSetting, Role};

pub fn expand(item: &Item) -> TokenStream {
    let bounds = Bounds::of_print(item);
    let mut constants = TokenStream::new();
    let infos: Vec<_> = item
        .variants
        .iter()
        .enumerate()
        .map(|(position, variant)| info(item, position, variant, &mut constants))
        .collect();
    let (flags, count, name) = (flags_type(item), infos.len(), item.name.to_string());
    let (dialect, flag_bits) = (dialect::declared(item).into_iter(), flag_bits(item));
    let (tables, info, flag_bits) = if item.is_enum {
        let table = quote!(static __OPCODES: [__ptx::OpcodeInfo; #count] = [#(#infos),*];);
        let opcodes = opcodes::expand(item, &bounds);
        (quote!(#table #opcodes), quote!(__ptx::InstructionSet::opcode(self).info()), flag_bits)
    } else {
        let (header, mnemonic) = (
            bounds.implement(quote!(__ptx::Form)),
            item.variants.first().map(|variant| &variant.mnemonic),
        );
        let start = item.forms().map(|(_, form)| parse::start_of_form(form));
        let print_as = print::is_format(item).then(|| print::body(item)).into_iter();
        let added = flag_bits.iter();
        let form = quote! {
            const __INFO: &__ptx::OpcodeInfo = &#(#infos)*;
            static __ALONE: __ptx::OpcodeInfo = __INFO.__wrapped(#name, #mnemonic, "", __INFO.flag_bits());

            #header {
                const INFO: &'static __ptx::OpcodeInfo = __INFO;
                #(const START: __ptx::Start = #start;)*

                #(fn print_as(&self, __mnemonic: &__ptx::str, __p: &mut __ptx::Printer<'_>) { #print_as })*

                #(#[inline] fn flag_bits(&self, mut __bits: __ptx::u64) -> __ptx::u64 { #added })*
            }
        };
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

/// The description that a struct has when no variant wraps it. A set has none.
pub fn own_info(item: &Item) -> TokenStream {
    if item.is_enum { quote!(&__ptx::OpcodeInfo::__NONE) } else { quote!(&__ALONE) }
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

/// `bits` with one flag set.
fn with_flag(bits: &TokenStream, FlagSetting { name, value, .. }: &FlagSetting) -> TokenStream {
    let field = quote_spanned!(shown_at(name)=> <__Flags as __ptx::FlagFields>::FIELDS.#name);
    match value {
        Some(value) => {
            quote_spanned!(shown_at(value)=> #field.set(#bits, &(#value), (#value) as __ptx::u64))
        }
        None => {
            let set = quote_spanned!(shown_at(name)=> set(#bits, &true, 1));
            quote!(#field.#set)
        }
    }
}

fn info(
    item: &Item,
    position: usize,
    variant: &Variant,
    constants: &mut TokenStream,
) -> TokenStream {
    let Variant { mnemonic, summary, options, .. } = variant;
    let name = syn::ext::IdentExt::unraw(&variant.name).to_string();
    let wrapped_info = variant.wrapped().map(|wrapped| {
        let (instance, span) = (&wrapped.instance, shown_at(&wrapped.instance));
        constants.extend(quote_spanned! {span=>
            const _: () = __ptx::same_flags::<<#instance as __ptx::Instruction>::Flags, __Flags>();
        });
        quote_spanned!(span=> <#instance as __ptx::Form>::INFO)
    });
    if variant.nested().is_some() {
        return quote!(__ptx::OpcodeInfo::__NONE);
    }
    let base = wrapped_info.as_ref().map_or_else(|| quote!(0), |info| quote!(#info.flag_bits()));
    let mut flags = options
        .flags
        .iter()
        .filter(|flag| flag.condition.is_none())
        .fold(base, |bits, flag| with_flag(&bits, flag));
    if options.flags.iter().any(|flag| flag.value.is_some()) {
        // A constant of its own, so that every value that is too wide is reported.
        let constant = format_ident!("__FLAGS_{position}");
        constants.extend(quote!(const #constant: __ptx::u64 = #flags;));
        flags = quote!(#constant);
    }
    let Some(form) = variant.form() else {
        return quote!(#wrapped_info.__wrapped(#name, #mnemonic, #summary, #flags));
    };
    let template =
        form.template.as_ref().map(|template| template.literal.value()).unwrap_or_default();
    let mnemonic = match form.nodes[form.head.clone()].first() {
        _ if print::is_format(item) => "",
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

/// `__bits`, the flags of the opcode, with those that the value of `self` adds. `None` if it can
/// add none, so that the traits' defaults do.
fn flag_bits(item: &Item) -> Option<TokenStream> {
    let arm = |(position, variant): (usize, &Variant)| match &variant.body {
        Body::Form(form) => conditional_flags(item, position, variant, form),
        Body::Wrapped(wrapped) => {
            let (pattern, inner) = around_inner(variant, wrapped);
            Some(match variant.nested() {
                Some(_) => {
                    quote!(#pattern => __ptx::Flags::bits(__ptx::Instruction::flags(#inner)),)
                }
                None => quote!(#pattern => __ptx::Form::flag_bits(#inner, __bits),),
            })
        }
    };
    let arms: TokenStream = item.variants.iter().enumerate().filter_map(arm).collect();
    (!arms.is_empty()).then(|| match_self(item, [arms, quote!(_ => __bits,)]))
}

fn conditional_flags(
    item: &Item,
    position: usize,
    variant: &Variant,
    form: &Form,
) -> Option<TokenStream> {
    let mut subjects = Subjects::new(item, position, form);
    let steps: Vec<_> = variant.options.flags.iter().filter_map(|flag| {
        let condition = subjects.condition(flag.condition.as_ref()?);
        let (kept, added) = (with_flag(&quote!(__ptx::u64::MAX), flag), with_flag(&quote!(0), flag));
        Some(quote!(if (const { #condition }).holds(&__choices) { __bits = __bits & const { #kept } | const { #added }; }))
    }).collect();
    let (pattern, choices) = (pattern(variant, form, |_| true), subjects.choices());
    (!steps.is_empty()).then(|| quote!(#pattern => { let __choices = #choices; #(#steps)* __bits }))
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
