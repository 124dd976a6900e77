//! The code that reads one template: it lends the matcher a slot for each field, and builds the
//! value from them.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::pieces::{Pieces, Slot};
use crate::expand::instruction::flags_of;
use crate::expand::limits::{self, Way};
use crate::expand::subjects::one_of_choices;
use crate::expand::{aliases, binding, construct, index, shown_at};
use crate::model::{Alias, Field, Form, Item, Place, Variant};

/// The body of a function that gives `Option<Self>`. It has the parser in `__p`; for an
/// instruction also the `Search` in `__s` and `__opcode`, and for an operand the `Trial` in `__t`.
pub fn reader(item: &Item, position: usize, variant: &Variant, form: &Form) -> TokenStream {
    matched(item, position, form, variant.has_limits(), |values| {
        ensured(item, position, variant, Way::Text, &construct(variant, form, values))
    })
}

/// The same for an alias of the variant at `position`.
pub fn alias_reader(item: &Item, position: usize, variant: &Variant, alias: &Alias) -> TokenStream {
    matched(item, position, &alias.form, true, |values| {
        let value = aliases::read(variant, alias, &values);
        let result = ensured(item, position, variant, Way::Alias, &quote!(__value));
        quote!(#value #result)
    })
}

/// Matches `form`, and ends in what `finish` makes of the values of its fields.
fn matched(
    item: &Item,
    position: usize,
    form: &Form,
    mut needs_start: bool,
    finish: impl FnOnce(Vec<TokenStream>) -> TokenStream,
) -> TokenStream {
    let pieces = Pieces::new(item, position, form);
    let mut reader = Reader {
        form,
        pieces: &pieces,
        locals: TokenStream::new(),
        fixes: TokenStream::new(),
        checks: Vec::new(),
        required: Vec::new(),
    };
    let slots: Vec<_> = (0..pieces.slots.len()).map(|slot| reader.slot(slot)).collect();
    let mut values: Vec<_> = (0..form.fields.len()).map(|field| reader.value(field)).collect();
    for (at, value) in values.iter_mut().enumerate() {
        let Some(verdict) = unseen_limits(position, form, at) else { continue };
        needs_start = true;
        *value = quote!({
            let __whole = #value;
            if !__p.__ensure(__start, #verdict) { return __ptx::None; }
            __whole
        });
    }
    let Reader { locals, fixes, checks, required, .. } = reader;
    let list = &pieces.pieces;
    let matched = match item.is_instruction() {
        true => quote!(__p.__syntax(&[#(#list),*], __s, __opcode, &mut [#(#slots),*])),
        false => quote!(__p.__operand(&[#(#list),*], __t, &mut [#(#slots),*])),
    };
    let start = (needs_start || !checks.is_empty()).then(|| quote!(let __start = __p.position();));
    let checks = checks
        .iter()
        .map(|(name, test)| quote!(if !__p.__same(__start, #name, #test) { return __ptx::None; }));
    let result = finish(values);
    let flags = form.fields.iter().any(|field| field.options.fits.is_some());
    let flags = flags.then(|| flags_of(item, &quote!(__opcode.flag_bits()))).into_iter();
    // One match for all slots compiles much faster than an early return for each.
    let (names, reads): (Vec<_>, Vec<_>) = required.into_iter().unzip();
    quote! {
        #start
        #(let __flags = #flags;)*
        #locals
        let __ptx::Some(__groups) = #matched else { return __ptx::None };
        #(#checks)*
        #fixes
        match (#(#reads,)*) { (#(__ptx::Some(#names),)*) => { #result } _ => __ptx::None }
    }
}

/// A verdict on `__whole`, if the matcher does not judge the field `at` as a whole: it is read part
/// by part, or is its default where its group is absent.
fn unseen_limits(position: usize, form: &Form, at: usize) -> Option<TokenStream> {
    let field = &form.fields[at];
    if field.usage.has_parts {
        return Some(match field.is_option() {
            true => {
                quote!(__ptx::Option::as_ref(&__whole).map_or(__ptx::Ok(()), __ptx::Parts::ensure))
            }
            false => quote!(__ptx::Parts::ensure(&__whole)),
        });
    }
    let may_be_default = field.usage.is_condition && !field.is_option();
    field.options.one_of.as_ref().filter(|_| may_be_default).map(|_| {
        let (choices, why) =
            (one_of_choices(position, form, at), format!("`{}` cannot be left out", field.name));
        quote!(if __ptx::is_one_of(&__whole, #choices) { __ptx::Ok(()) } else { __ptx::Err(__ptx::Into::into(#why)) })
    })
}

/// `Some(value)`, unless the variant's limits refuse what was read since `__start`.
pub fn ensured(
    item: &Item,
    position: usize,
    variant: &Variant,
    way: Way,
    value: &TokenStream,
) -> TokenStream {
    let flags = match variant.nested() {
        Some(_) => quote!(__ptx::Instruction::info(&__value).flag_bits()),
        None => quote!(__opcode.flag_bits()),
    };
    let flags = flags_of(item, &flags);
    match limits::verdict(position, variant, way, &quote!(&__value), &flags) {
        None => quote!(__ptx::Some(#value)),
        Some(verdict) => quote! {
            let __value = #value;
            if __p.__ensure(__start, #verdict) { __ptx::Some(__value) } else { __ptx::None }
        },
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
    /// For each field that a match always fills, its local and the `Option` that holds it.
    required: Vec<(syn::Ident, TokenStream)>,
}

impl Reader<'_> {
    fn slots_of<'p>(&'p self, place: &'p Place) -> impl Iterator<Item = (usize, &'p Slot<'p>)> {
        self.pieces.slots.iter().enumerate().filter(|(_, slot)| slot.place.is(place))
    }

    /// An empty slot, or struct of slots, for the field of `place`.
    fn empty(&self, place: &Place) -> TokenStream {
        let ty = self.form.type_read(place);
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
        let Field { name, options, .. } = &self.form.fields[place.field];
        match options.fits.as_ref().filter(|_| place.part.is_none()) {
            _ if is_list => quote_spanned!(local.span()=> &mut __ptx::ListSlot::new(&mut #slot)),
            Some(fit) => quote!(&mut __ptx::FitSlot(&mut #slot, #name, #fit, __flags)),
            None => quote_spanned!(local.span()=> &mut #slot),
        }
    }

    fn has(&self, place: &Place) -> Option<TokenStream> {
        self.pieces.condition(place).map(index).map(|bit| quote!(__groups.has(#bit)))
    }

    /// Declares the field's slot, and returns its value after the match.
    fn value(&mut self, position: usize) -> TokenStream {
        let (field, local) = (&self.form.fields[position], binding(self.form, position));
        let whole = Place { field: position, part: None, at: 0..0 };
        let conditions = self.pieces.conditions.iter().copied().flatten();
        let places = self.pieces.slots.iter().map(|slot| slot.place).chain(conditions.clone());
        let first =
            places.filter(|place| place.field == position).min_by_key(|place| place.part.is_none());
        let has = self.has(&whole);
        let Some(first) = first.filter(|_| field.usage.is_printed || field.usage.has_parts) else {
            // With no group either, it is `implied`.
            return has.unwrap_or_else(|| quote!(false));
        };
        let empty = self.empty(first);
        self.locals.extend(quote!(let mut #local = #empty;));
        conditions.filter(|place| place.field == position).for_each(|place| self.fix_part(place));

        let read = if field.usage.has_parts {
            quote!(__ptx::Parts::assemble(#local))
        } else {
            quote!(#local)
        };
        let left_out = self.slots_of(&whole).map(|(_, slot)| slot.optional).min().flatten();
        let has = has.or_else(|| left_out.map(index).map(|bit| quote!(__groups.has(#bit))));
        match has {
            None => {}
            Some(has) if self.form.is_always_printed(&whole) => {
                let is_set = if field.is_option() {
                    quote!(__ptx::Option::is_some)
                } else {
                    quote!(__ptx::is_set)
                };
                self.checks
                    .push((&field.name, quote!(#has == #local.as_ref().is_some_and(#is_set))));
            }
            Some(has) if field.is_option() => {
                return quote!(if #has { #read } else { __ptx::None });
            }
            Some(has) => {
                let default = quote_spanned!(local.span()=> __ptx::Default::default());
                return quote!(match #read { __ptx::Some(__value) if #has => __value, _ => #default });
            }
        }
        self.required.push((local.clone(), read));
        quote!(#local)
    }

    /// Gives a part that is the condition of a group the value that the group's presence implies.
    fn fix_part(&mut self, place: &Place) {
        let (Some(part), Some(has)) = (&place.part, self.has(place)) else { return };
        let local = binding(self.form, place.field);
        if self.slots_of(place).next().is_none() {
            self.fixes.extend(quote_spanned!(shown_at(part)=> #local.#part = __ptx::Some(#has);));
        } else if !self.form.is_always_printed(place) {
            self.fixes.extend(
                quote!(if !#has { #local.#part = __ptx::Some(__ptx::Default::default()); }),
            );
        }
    }
}
