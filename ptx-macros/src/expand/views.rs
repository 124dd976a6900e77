//! `view_of`: a class of registers reports those of the file that it is a view of.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::bounds::Bounds;
use super::{from_isa, guards};
use crate::model::{Item, Variant};
use crate::syntax::view::{View, local};

pub fn expand(item: &Item) -> Option<TokenStream> {
    let views =
        || item.variants.iter().filter_map(|each| Some((each, each.options.view.as_ref()?)));
    let named = from_isa(item, item.options.register.as_ref(), "Register");
    let file = named.unwrap_or(views().next()?.1.file.to_token_stream());
    let reads = views().map(|(variant, view)| {
        let (pattern, register) = (guards::bind(variant), in_file(variant, view));
        let partial = view.is_part.then(|| quote!(.partial()));
        quote!(#pattern => (#register, __access #partial),)
    });
    let read = quote!(let (mut __register, __access): (#file, _) = match &*self { #(#reads)* _ => return };);
    // Where two variants view one register, the value keeps its own.
    let own = views().map(|(variant, view)| {
        let (path, (register, value)) = (&variant.path, from_file(variant, view));
        quote!((#path { .. }, #register) => #value,)
    });
    let others = views().map(|(variant, view)| {
        let (register, value) = from_file(variant, view);
        quote!((_, #register) => #value,)
    });
    // Only a constant can be lent, since the value holds no register of the file.
    let plain =
        views().filter(|(_, view)| item.is_spelled() && !view.is_part).map(|(variant, view)| {
            let (path, register) = (&variant.path, &view.register);
            let locals = (0..view.names.len()).map(local);
            quote!(#path => __ptx::Some(const { &{ #(let #locals = #path;)* #register } }),)
        });
    let header = Bounds::new(item).implement(quote!(__ptx::Registers<#file>));
    let message = format!("a `{}` was rewritten to a register that it cannot name", item.name);
    Some(quote! {
        #header {
            fn visit(&self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&#file, __ptx::Access)) {
                #read
                __visit(&__register, __access);
            }

            fn visit_mut(&mut self, __access: __ptx::Access, __visit: &mut dyn __ptx::FnMut(&mut #file, __ptx::Access)) {
                #read
                __visit(&mut __register, __access);
                *self = match (&*self, __register) { #(#own)* #(#others)* _ => __ptx::panic!(#message) };
            }

            fn as_plain_register(&self) -> __ptx::Option<&#file> {
                match self { #(#plain)* _ => __ptx::None }
            }
        }
    })
}

/// The register of the file, from the bound fields.
fn in_file(variant: &Variant, view: &View) -> TokenStream {
    let values = view.names.iter().enumerate().map(|(position, name)| match name == "self" {
        true => quote!(*self),
        false => guards::place(variant, &variant.member_for(name, position)).0,
    });
    let (locals, register) = ((0..view.names.len()).map(local), &view.register);
    quote!({ #(let #locals = __ptx::copy_of(&#values);)* #register })
}

/// A pattern for a register of the file, and the value that views it.
fn from_file<'a>(variant: &Variant, view: &'a View) -> (&'a TokenStream, TokenStream) {
    let field = |(position, name)| {
        (variant.member_for(name, position), local(position).into_token_stream())
    };
    let value = match &view.names[..] {
        [only] if only == "self" => local(0).into_token_stream(),
        names => guards::literal(
            variant,
            &names.iter().enumerate().map(field).collect::<Vec<_>>(),
            &view.file,
        ),
    };
    (&view.register, value)
}
