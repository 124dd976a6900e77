//! What an item with mistakes expands to: the traits and functions that it would have had, with
//! empty bodies, so that its uses add no errors of their own. None of this ever runs.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{LitStr, Member, parse_quote};

use super::bounds::Bounds;
use super::{
    constructor, flags, instruction, machine, opcodes, packed, parse, print, registers, scoped,
};
use crate::check::packing::FLAGS_METHODS;
use crate::model::{Field, Item, Packed};
use crate::syntax::options::{Kind, Site};

/// Any value fits here.
const ANYWHERE: Packed = Packed { mask: u64::MAX, shift: 0, width: 64 };

pub fn fallback(item: &Item) -> TokenStream {
    let (outside, inside) = match item.site {
        Site::Flags => (None, flags(item)),
        Site::Layout => (None, machine::fallback(item)),
        Site::Data => (None, bytes(item)),
        Site::Set => {
            (item.is_set().then(|| opcodes::declare(item)), [any(item), instruction(item)].concat())
        }
        Site::Struct => (None, [any(item), instruction(item), constructors(item)].concat()),
        Site::Spellings => (None, [any(item), spelled(item)].concat()),
        _ => (None, [any(item), operand(item), constructors(item)].concat()),
    };
    let inside = scoped(item, &inside.into_iter().collect());
    quote!(#outside #inside)
}

fn implement(item: &Item, name: TokenStream, items: TokenStream) -> TokenStream {
    let header = Bounds::new(item).implement(quote!(__ptx::#name));
    quote!(#header { #items })
}

/// For a trait that takes any `__T`.
fn implement_for_all(item: &Item, name: TokenStream, items: TokenStream) -> TokenStream {
    let header =
        Bounds::with_parameter(item, parse_quote!(__T)).implement(quote!(__ptx::#name<__T>));
    quote!(#header { #items })
}

fn fields(item: &Item) -> impl Iterator<Item = &Field> {
    item.forms().filter(|_| !item.is_enum).flat_map(|(_, form)| &form.fields)
}

fn any(item: &Item) -> Vec<TokenStream> {
    let mut all = vec![
        print::display(item, &Bounds::new(item)),
        implement_for_all(
            item,
            quote!(Validate),
            quote!(
                fn check_rules(&self, _: &mut __ptx::Checker<'_, __T>) {}
            ),
        ),
    ];
    if item.options.own_text.is_none() {
        let print = quote! {
            fn print(&self, _: &mut __ptx::Printer<'_>) {}
        };
        all.push(implement(item, quote!(Print), print));
    }
    if item.parses() {
        let parse = quote! {
            fn parse(_: &mut __ptx::Parser<'_>) -> __ptx::Result<Self, __ptx::Mismatch> { loop {} }
        };
        all.push(implement(item, quote!(Parse), parse));
        all.push(parse::from_str(item, &Bounds::new(item)));
    }
    if item.encodes() {
        all.extend(bytes(item));
    }
    all.push(registers::fallback(item));
    all
}

fn bytes(item: &Item) -> Vec<TokenStream> {
    let encode = quote! {
        fn encode(&self, _: &mut __ptx::Encoder<'_>) {}
    };
    let decode = quote! {
        fn decode(_: &mut __ptx::Decoder<'_>) -> __ptx::Result<Self, __ptx::DecodeError> { loop {} }
    };
    vec![implement(item, quote!(Encode), encode), implement(item, quote!(Decode), decode)]
}

fn instruction(item: &Item) -> Vec<TokenStream> {
    let flags = instruction::flags_type(item);
    let mut all = machine::fallback(item);
    all.push(quote!(type __Flags = #flags;));
    all.push(implement(
        item,
        quote!(Instruction),
        quote! {
            type Flags = __Flags;
            fn info(&self) -> &'static __ptx::OpcodeInfo { loop {} }
            fn flags(&self) -> __Flags { loop {} }
        },
    ));
    all.push(implement(item, quote!(Overloads), quote! {
        fn read(_: &mut __ptx::Parser<'_>, _: &mut __ptx::Search, _: &'static __ptx::OpcodeInfo) -> __ptx::Option<Self> { loop {} }
    }));
    all.push(implement_for_all(item, quote!(Targets), quote!()));
    all.push(implement_for_all(
        item,
        quote!(Jump),
        quote!(
            fn jump(_: __T) -> Self {
                loop {}
            }
        ),
    ));
    let count = item.variants.len();
    all.push(match item.is_set() {
        true => {
            let opcodes = opcodes::expand(item, &Bounds::new(item));
            quote!(static __OPCODES: [__ptx::OpcodeInfo; #count] = [__ptx::OpcodeInfo::__NONE; #count]; #opcodes)
        }
        false => implement(item, quote!(Form), quote!(type Nested = __ptx::NoOpcode;
 const INFO: &'static __ptx::OpcodeInfo = &__ptx::OpcodeInfo { __name: "?", ..__ptx::OpcodeInfo::__NONE };)),
    });
    all
}

fn integer_form(item: &Item) -> TokenStream {
    let first = item.variants.first().filter(|_| item.is_enum).map(|variant| &variant.path);
    let value = first.map_or_else(|| quote!(__ptx::None), |first| quote!(__ptx::Some(#first)));
    packed::conversions(item, &quote!(&__ptx::Numbers::of_values(&[0])), &quote!(0), &value)
}

fn spelled(item: &Item) -> Vec<TokenStream> {
    let header = Bounds::new(item).inherent();
    let mut all = vec![
        quote!(#header { #[doc(hidden)] pub const fn __choices(_: &[&[Self]], _: __ptx::bool, _: __ptx::bool) -> [__ptx::u64; 1] { [0] } }),
        implement(
            item,
            quote!(Choice),
            quote!(
                fn choice(&self) -> __ptx::u16 {
                    0
                }
            ),
        ),
        implement(
            item,
            quote!(Spelled),
            quote! {
                const ALL: &'static [Self] = &[];
                const SPELLINGS: &'static __ptx::Spellings = &__ptx::Spellings::new(&[], 0, &[], [0; 2], __ptx::None, [true; 3]);
                fn spelling(&self) -> &'static __ptx::str { "" }
            },
        ),
    ];
    all.extend(
        (item.has_spelled_bits() && item.generics.params.is_empty()).then(|| integer_form(item)),
    );
    if item.options.kind == Some(Kind::Cpu) {
        let names = item.variants.iter().map(|_| "");
        all.push(implement(
            item,
            quote!(Cpu),
            quote! {
                const NAMES: &'static [&'static __ptx::str] = &[#(#names),*];
                fn index(self) -> __ptx::usize { 0 }
            },
        ));
    }
    all
}

fn operand(item: &Item) -> Vec<TokenStream> {
    let mut all = machine::fallback(item);
    all.extend(item.parses().then(|| parse::parts(item, None)));
    if item.is_packed() {
        let name = &item.name;
        let constants = fields(item).map(|field| packed::constants(field, ANYWHERE, &quote!()));
        all.extend([quote!(impl #name { #(#constants)* }), integer_form(item)]);
    }
    all
}

/// `new` and the setters, which take any arguments.
fn constructors(item: &Item) -> Vec<TokenStream> {
    let template = item.defaults.template.as_ref().map(LitStr::value).unwrap_or_default();
    let (optional, required): (Vec<_>, Vec<_>) = fields(item).partition(|field| {
        constructor::is_optional(field) || template.contains(&format!("<{}?", field.name))
    });
    let parameters = required.iter().map(|_| quote!(_: impl __ptx::marker::Sized));
    let setters = optional.iter().map(|field| format_ident!("with_{}", field.name));
    let header = Bounds::new(item).inherent();
    let functions = quote! {
        #[doc(hidden)]
        #header {
            pub fn new(#(#parameters),*) -> Self { loop {} }
            #(pub fn #setters(self, _: impl __ptx::marker::Sized) -> Self { self })*
        }
    };
    (item.is_non_exhaustive && !item.is_enum).then_some(functions).into_iter().collect()
}

fn flags(item: &Item) -> Vec<TokenStream> {
    let is_usable = |field: &&Field| {
        matches!(field.member, Member::Named(_))
            && item.generics.params.is_empty()
            && !FLAGS_METHODS.contains(&field.name.as_str())
    };
    let all: Vec<_> = fields(item).filter(is_usable).map(|field| (field, ANYWHERE)).collect();
    let accessors =
        flags::each(&all, |field, place| flags::accessors(field, place, &quote!(loop {})));
    let (name, nothing) = (&item.name, TokenStream::new());
    vec![quote!(impl #name { #accessors }), flags::traits(item, &all, &nothing, &nothing, &nothing)]
}
