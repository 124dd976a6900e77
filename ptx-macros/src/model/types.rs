//! What can be told about a type from the way that it is written.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericArgument, Generics, Ident, PathArguments, Type};

use crate::syntax::template::Format;

/// The type without the invisible group that `macro_rules!` puts around a `$ty`.
fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(paren) => ungrouped(&paren.elem),
        _ => ty,
    }
}

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ungrouped(ty) {
        Type::Path(path) if path.qself.is_none() => path.path.segments.last(),
        _ => None,
    }
}

fn first_argument(segment: &syn::PathSegment) -> Option<&Type> {
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

/// `T` if the type is `wrapper<T>`.
pub fn inside<'a>(wrapper: &str, ty: &'a Type) -> Option<&'a Type> {
    last_segment(ty).filter(|segment| segment.ident == wrapper).and_then(first_argument)
}

/// `T` for `Option<T>`, and any other type as it is.
pub fn without_option(ty: &Type) -> &Type {
    inside("Option", ty).unwrap_or(ty)
}

/// The item type of a vector, a slice or an array, behind any reference or box.
pub fn list_item(ty: &Type) -> Option<&Type> {
    match ungrouped(ty) {
        Type::Slice(slice) => Some(&slice.elem),
        Type::Array(array) => Some(&array.elem),
        Type::Reference(reference) => list_item(&reference.elem),
        _ => inside("Vec", ty).or_else(|| inside("Box", ty).and_then(list_item)),
    }
}

pub fn is_bool(ty: &Type) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == "bool")
}

/// The bits of `u8` to `u64`.
pub fn unsigned_width(ty: &Type) -> Option<u32> {
    let width = last_segment(ty)?.ident.to_string().strip_prefix('u')?.parse().ok()?;
    [8, 16, 32, 64].contains(&width).then_some(width)
}

pub fn is_integer(ty: &Type) -> bool {
    let name = last_segment(ty).map(|segment| segment.ident.to_string()).unwrap_or_default();
    name.strip_prefix(['u', 'i'])
        .is_some_and(|width| ["8", "16", "32", "64", "size"].contains(&width))
}

pub fn is_string(ty: &Type) -> bool {
    last_segment(without_option(ty)).is_some_and(|segment| segment.ident == "String")
}

pub fn is_array(ty: &Type) -> bool {
    matches!(ungrouped(ty), Type::Array(_))
}

/// Whether the type is the item `name`, in which it stands.
pub fn is_own(ty: &Type, name: &Ident) -> bool {
    let Type::Path(path) = ungrouped(ty) else { return false };
    let mut segments = path.path.segments.iter().map(|segment| &segment.ident);
    segments.len() == 1 && segments.any(|only| only == name || only == "Self")
}

/// The type inside all options, boxes and lists.
pub fn innermost(ty: &Type) -> &Type {
    let inner = list_item(ty).or_else(|| inside("Option", ty)).or_else(|| inside("Box", ty));
    inner.map_or(ty, innermost)
}

/// Whether `format` prints every value of the type as bare digits of one length, as `02x` does
/// for a `u8`.
pub fn always_fills(ty: &Type, format: &Format) -> bool {
    let count = u128::from(format.radix).checked_pow(format.width.into());
    let fits = |bits: u32| count.is_none_or(|count| count >= 1_u128 << bits);
    !format.has_prefix && !format.has_sign && unsigned_width(ty).is_some_and(fits)
}

pub fn is_signed(ty: &Type) -> bool {
    is_integer(ty) && last_segment(ty).is_some_and(|last| last.ident.to_string().starts_with('i'))
}

/// The bits of `u8` to `u64` and of `i8` to `i64`.
pub fn integer_width(ty: &Type) -> Option<u32> {
    last_segment(ty).filter(|_| is_integer(ty))?.ident.to_string()[1..].parse().ok()
}

/// The type's path without its generic arguments, as a pattern or a struct literal takes it.
pub fn bare_path(ty: &Type) -> Option<syn::Path> {
    let Type::Path(syn::TypePath { qself: None, path, .. }) = ungrouped(ty) else { return None };
    let mut path = path.clone();
    path.segments.iter_mut().for_each(|segment| segment.arguments = PathArguments::None);
    Some(path)
}

fn any_ident(tokens: TokenStream, is_wanted: &impl Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => is_wanted(&ident),
        TokenTree::Group(group) => any_ident(group.stream(), is_wanted),
        _ => false,
    })
}

/// Whether the type is written with `name` in it.
pub fn mentions(ty: &Type, name: &Ident) -> bool {
    any_ident(ty.to_token_stream(), &|ident| ident == name)
}

/// Whether the type contains the item `name`, in which it stands.
pub fn is_recursive(ty: &Type, name: &Ident) -> bool {
    any_ident(ty.to_token_stream(), &|ident| ident == name || ident == "Self")
}

/// Whether the type depends on a type or const parameter.
pub fn has_parameter(ty: &Type, generics: &Generics) -> bool {
    generics.type_params().any(|parameter| mentions(ty, &parameter.ident))
        || generics.const_params().any(|parameter| mentions(ty, &parameter.ident))
}

/// Whether the type depends on any parameter, lifetimes included.
pub fn is_generic(ty: &Type, generics: &Generics) -> bool {
    has_parameter(ty, generics)
        || generics.lifetimes().any(|parameter| mentions(ty, &parameter.lifetime.ident))
}

/// The tokens with every lifetime made `'static`.
pub fn with_static_lifetimes(tokens: TokenStream) -> TokenStream {
    let mut follows_quote = false;
    let replace = |token: TokenTree| {
        let is_lifetime = follows_quote;
        follows_quote = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match token {
            TokenTree::Ident(name) if is_lifetime => Ident::new("static", name.span()).into(),
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), with_static_lifetimes(group.stream())).into()
            }
            token => token,
        }
    };
    tokens.into_iter().map(replace).collect()
}
