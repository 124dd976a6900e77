//! `Parse` and `FromStr`: a function for each variant that lends the matcher its slots.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::bounds::Bounds;
use super::instruction::{flags_of, own_info};
use super::pieces::{Pieces, Slot};
use super::print::leading_fields;
use super::{around_inner, binding, construct, index, shown_at};
use crate::model::{Body, Form, Item, Place, Variant, types};

pub fn expand(item: &Item) -> TokenStream {
    if !item.parses() {
        return TokenStream::new();
    }
    let bounds = bounds(item);
    let readers = item.variants.iter().enumerate().filter_map(|(position, variant)| {
        let (name, body) = (format_ident!("__read_{position}"), reader(item, position, variant, variant.form()?));
        Some(quote!(fn #name(__p: &mut __ptx::Parser<'_>, __opcode: &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> { #body }))
    });
    let arms =
        item.variants.iter().enumerate().map(|(position, variant)| arm(item, position, variant));
    let read_variant = quote!(|__variant, __p| match __variant { #(#arms)* _ => __ptx::None });
    let (count, inherent) = (item.variants.len(), bounds.inherent());

    let (overloads, body, comment);
    if item.is_instruction() {
        let header = bounds.implement(quote!(__ptx::Overloads));
        let read = match item.is_enum {
            false => quote!(Self::__read_0(__p, __opcode)),
            true => quote! {
                static __INDEX: __ptx::MnemonicIndex<#count> = __ptx::MnemonicIndex::new(&__OPCODES);
                __INDEX.first(__p, #read_variant)
            },
        };
        overloads = quote! {
            #header {
                fn read(__p: &mut __ptx::Parser<'_>, __opcode: &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> { #read }
            }
        };
        let info = own_info(item);
        body = quote!(__p.__instruction(#info));
        comment = quote!(__ptx::Some(<Self as __ptx::Instruction>::COMMENT));
    } else {
        overloads = parts(item);
        body = quote!(__p.__longest(#count, #read_variant));
        comment = quote!(__ptx::None);
    }
    let (header, brings_dot) = (bounds.implement(quote!(__ptx::Parse)), brings_dot(item));
    // A set reads its structs through `Overloads`, so few programs need this one compiled.
    let on_demand = (item.is_instruction() && !item.is_enum).then(|| quote!(#[inline]));
    let (from_str, complete_parts) = (from_str(&bounds, &comment), parts_are_printed(item));
    quote! {
        use __ptx::Piece as __P;
        #inherent { #(#readers)* }
        #overloads
        #header {
            #brings_dot
            #on_demand
            fn parse(__p: &mut __ptx::Parser<'_>) -> __ptx::Result<Self, __ptx::Mismatch> { #body }
        }
        #from_str
        #complete_parts
    }
}

pub fn from_str(bounds: &Bounds<'_>, comment: &TokenStream) -> TokenStream {
    let header = bounds.implement(quote!(__ptx::FromStr));
    quote! {
        #header {
            type Err = __ptx::ParseError;

            #[inline]
            fn from_str(__text: &__ptx::str) -> __ptx::Result<Self, __ptx::ParseError> {
                __ptx::from_str(__text, #comment)
            }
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

fn arm(item: &Item, position: usize, variant: &Variant) -> TokenStream {
    let (name, position) = (format_ident!("__read_{position}"), index(position));
    let info = if item.is_instruction() {
        quote!(&__OPCODES[#position])
    } else {
        quote!(&__ptx::OpcodeInfo::__NONE)
    };
    match &variant.body {
        Body::Form(_) => quote!(#position => Self::#name(__p, #info),),
        Body::Wrapped(wrapped) => {
            let ((value, inner), ty) = (around_inner(variant, wrapped), &wrapped.ty);
            let read = quote_spanned!(inner.span()=> <#ty as __ptx::Overloads>::read(__p, #info));
            quote!(#position => match #read { __ptx::Some(#inner) => __ptx::Some(#value), __ptx::None => __ptx::None },)
        }
    }
}

/// The body of the function that reads one variant.
fn reader(item: &Item, position: usize, variant: &Variant, form: &Form) -> TokenStream {
    let pieces = Pieces::new(item, position, form);
    let mut reader = Reader {
        form,
        pieces: &pieces,
        locals: TokenStream::new(),
        fixes: TokenStream::new(),
        checks: Vec::new(),
    };
    let slots: Vec<_> = (0..pieces.slots.len()).map(|slot| reader.slot(slot)).collect();
    let values: Vec<_> = (0..form.fields.len()).map(|field| reader.value(field)).collect();
    let Reader { locals, fixes, checks, .. } = reader;
    let (value, list) = (construct(variant, form, values), &pieces.pieces);
    let ensure = variant.options.ensure.as_ref().map(|ensure| {
        let flags = flags_of(item, &quote!(__opcode.flag_bits()));
        quote_spanned!(shown_at(ensure)=> if !__p.__ensure(__start, #ensure(&__value, #flags)) { return __ptx::None; })
    });
    let start =
        (ensure.is_some() || !checks.is_empty()).then(|| quote!(let __start = __p.position();));
    let checks = checks
        .iter()
        .map(|(name, test)| quote!(if !__p.__same(__start, #name, #test) { return __ptx::None; }));
    let result = match ensure {
        Some(ensure) => quote!(let __value = #value; #ensure __ptx::Some(__value)),
        None => quote!(__ptx::Some(#value)),
    };
    quote! {
        #start
        #locals
        let __ptx::Some(__groups) = __p.__match(&[#(#list),*], __opcode, &mut [#(#slots),*]) else { return __ptx::None };
        #(#checks)*
        #fixes
        #result
    }
}

struct Reader<'a> {
    form: &'a Form,
    pieces: &'a Pieces<'a>,
    /// The declarations of the slots.
    locals: TokenStream,
    /// Statements that fill the parts whose groups were absent.
    fixes: TokenStream,
    /// For each field that is printed twice, its name and the test that both agree.
    checks: Vec<(&'a str, TokenStream)>,
}

impl Reader<'_> {
    fn slots_of<'p>(&'p self, place: &'p Place) -> impl Iterator<Item = (usize, &'p Slot<'p>)> {
        self.pieces.slots.iter().enumerate().filter(|(_, slot)| slot.place.is(place))
    }

    /// Whether `place` is printed even when its groups are absent.
    fn is_always_printed(&self, place: &Place) -> bool {
        self.slots_of(place).any(|(_, slot)| !slot.is_conditional)
    }

    /// An empty slot, or struct of slots, for the field of `place`.
    fn empty(&self, place: &Place) -> TokenStream {
        let field = &self.form.fields[place.field];
        let ty = if self.is_always_printed(place) && place.part.is_none() {
            &field.ty
        } else {
            types::without_option(&field.ty)
        };
        match place.part {
            Some(_) => quote_spanned!(shown_at(ty)=> <#ty as __ptx::Parts>::EMPTY),
            None => quote!(__ptx::None::<#ty>),
        }
    }

    fn slot(&mut self, position: usize) -> TokenStream {
        let Slot { place, is_list, .. } = self.pieces.slots[position];
        let (local, part) = (binding(self.form, place.field), place.part.iter());
        let part = quote!(#(.#part)*);
        let is_primary = self
            .slots_of(place)
            .min_by_key(|(_, slot)| slot.is_conditional)
            .is_some_and(|(first, _)| first == position);
        let slot = if is_primary {
            quote!(#local #part)
        } else {
            let (again, empty) =
                (format_ident!("__again{position}", span = local.span()), self.empty(place));
            self.locals.extend(quote!(let mut #again = #empty;));
            let test = quote_spanned!(local.span()=> #again #part.is_none() || #again #part == #local #part);
            self.checks.push((&self.form.fields[place.field].name, test));
            quote!(#again #part)
        };
        match is_list {
            true => quote_spanned!(local.span()=> &mut __ptx::ListSlot(&mut #slot)),
            false => quote_spanned!(local.span()=> &mut #slot),
        }
    }

    fn has(&self, place: &Place) -> Option<TokenStream> {
        self.pieces.condition(place).map(index).map(|bit| quote!(__groups.has(#bit)))
    }

    /// Declares the field's slot, and returns its value after the match.
    fn value(&mut self, position: usize) -> TokenStream {
        let (field, local) = (&self.form.fields[position], binding(self.form, position));
        let whole = Place { field: position, part: None, at: 0..0 };
        let conditions = self.pieces.conditions.iter().copied();
        let places = self.pieces.slots.iter().map(|slot| slot.place).chain(conditions.clone());
        let first =
            places.filter(|place| place.field == position).min_by_key(|place| place.part.is_none());
        let has = self.has(&whole);
        let Some(first) = first.filter(|_| field.usage.is_printed || field.usage.has_parts) else {
            return has.unwrap_or_default();
        };
        let empty = self.empty(first);
        self.locals.extend(quote!(let mut #local = #empty;));
        conditions.filter(|place| place.field == position).for_each(|place| self.fix_part(place));

        let read = if field.usage.has_parts {
            quote!(__ptx::Parts::assemble(#local))
        } else {
            quote!(#local)
        };
        let read = quote!(match #read { __ptx::Some(__value) => __value, __ptx::None => return __ptx::None });
        match has {
            None => read,
            Some(has) if self.is_always_printed(&whole) => {
                let is_set = if field.is_option() {
                    quote!(__ptx::Option::is_some)
                } else {
                    quote!(__ptx::is_set)
                };
                self.checks
                    .push((&field.name, quote!(#has == #local.as_ref().is_some_and(#is_set))));
                read
            }
            Some(has) if field.is_option() => {
                quote!(if #has { __ptx::Some(#read) } else { __ptx::None })
            }
            Some(has) => {
                quote_spanned!(local.span()=> if #has { #read } else { __ptx::Default::default() })
            }
        }
    }

    /// Gives a part that is the condition of a group the value that the group's presence implies.
    fn fix_part(&mut self, place: &Place) {
        let (Some(part), Some(has)) = (&place.part, self.has(place)) else { return };
        let local = binding(self.form, place.field);
        if self.slots_of(place).next().is_none() {
            self.fixes.extend(quote_spanned!(shown_at(part)=> #local.#part = __ptx::Some(#has);));
        } else if !self.is_always_printed(place) {
            self.fixes.extend(
                quote!(if !#has { #local.#part = __ptx::Some(__ptx::Default::default()); }),
            );
        }
    }
}

fn brings_dot(item: &Item) -> Option<TokenStream> {
    let mut tests = Vec::new();
    for (_, form) in item.forms() {
        let mut fields = Vec::new();
        leading_fields(&form.nodes, &mut fields).filter(|()| !item.is_instruction())?;
        let types = fields.iter().map(|place| &form.fields[place.field].ty);
        tests.extend(types.map(|ty| match types::is_recursive(ty, &item.name) {
            true => quote!(&&false),
            false => quote_spanned!(shown_at(ty)=> && <#ty as __ptx::Parse>::BRINGS_DOT),
        }));
    }
    (!item.is_instruction()).then(|| quote!(const BRINGS_DOT: __ptx::bool = true #(#tests)*;))
}

/// Lets another template read this struct part by part.
pub fn parts(item: &Item) -> TokenStream {
    let Some((variant, form)) = item.forms().next().filter(|_| !item.is_enum) else {
        return TokenStream::new();
    };
    let (name, visibility, generics) = (&item.name, &item.visibility, &item.generics);
    let (_, arguments, clause) = generics.split_for_impl();
    let fields = &form.fields;
    let declared = fields.iter().map(|field| (&field.visibility, &field.ty));
    let (visibilities, types): (Vec<_>, Vec<_>) = declared.unzip();
    let members: Vec<_> = fields.iter().map(|field| &field.member).collect();
    let whole = quote!(__ptx::marker::PhantomData<#name #arguments>);
    let (declaration, empty) = match members.first() {
        // A skipped field would shift the positions after it.
        Some(syn::Member::Unnamed(_)) if !form.skipped.is_empty() => {
            return TokenStream::new();
        }
        Some(syn::Member::Unnamed(_)) => {
            let nones = members.iter().map(|_| quote!(__ptx::None));
            (
                quote!((#(#visibilities __ptx::Option<#types>,)* #whole) #clause;),
                quote!((#(#nones,)* __ptx::marker::PhantomData)),
            )
        }
        _ => (
            quote!(#clause { #(#visibilities #members: __ptx::Option<#types>,)* __whole: #whole }),
            quote!({ #(#members: __ptx::None,)* __whole: __ptx::marker::PhantomData }),
        ),
    };
    let mut bounds = Bounds::new(item);
    bounds.add_for_construction();
    let (header, names) =
        (bounds.implement(quote!(__ptx::Parts)), form.fields.iter().map(|field| &field.name));
    let value = construct(variant, form, members.iter().map(|member| quote!(__slots.#member?)));
    quote! {
        #[doc(hidden)]
        #[allow(missing_debug_implementations, unnameable_types, non_snake_case)]
        #visibility struct __Parts #generics #declaration

        #header {
            type Slots = __Parts #arguments;
            const EMPTY: __Parts #arguments = __Parts #empty;
            const NAMES: &'static [&'static __ptx::str] = &[#(#names),*];

            fn assemble(__slots: __Parts #arguments) -> __ptx::Option<Self> { __ptx::Some(#value) }
        }
    }
}

/// Asserts that a field that is printed part by part has no part left out.
fn parts_are_printed(item: &Item) -> TokenStream {
    let mut assertions = TokenStream::new();
    for (_, form) in item.forms() {
        let with_parts = form.fields.iter().enumerate().filter(|(_, field)| field.usage.has_parts);
        for (position, field) in
            with_parts.filter(|(_, field)| !types::is_generic(&field.ty, &item.generics))
        {
            let mentions = form.mentions();
            let printed = mentions
                .iter()
                .filter(|mention| mention.place.field == position)
                .filter_map(|mention| mention.place.part_name());
            let (name, ty) = (&field.name, types::without_option(&field.ty));
            let span =
                form.template.as_ref().map_or(shown_at(ty), |template| shown_at(&template.literal));
            let parts = quote_spanned!(shown_at(ty)=> <#ty as __ptx::Parts>::NAMES);
            assertions.extend(quote_spanned!(span=> const _: () = __ptx::parts_are_printed(#name, #parts, &[#(#printed),*]);));
        }
    }
    assertions
}
