//! Impl headers, with bounds on the types of generic fields rather than on the parameters: a
//! parameter that only supplies associated types needs none of the traits.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, Type};

use crate::model::{Field, Item, Node, types};
use crate::syntax::options::Role;
use crate::syntax::template::{Format, Style};

pub struct Bounds<'a> {
    item: &'a Item,
    predicates: Vec<TokenStream>,
    /// Hundreds of fields share a few types.
    seen: HashSet<String>,
    parameter: Option<GenericParam>,
}

impl<'a> Bounds<'a> {
    pub fn new(item: &'a Item) -> Self {
        Self { item, predicates: Vec::new(), seen: HashSet::new(), parameter: None }
    }

    /// Bounds for an impl that has a type parameter of its own.
    pub fn with_parameter(item: &'a Item, parameter: GenericParam) -> Self {
        Self { parameter: Some(parameter), ..Self::new(item) }
    }

    /// Requires `ty: bound`, where rustc cannot see for itself whether it holds.
    pub fn add(&mut self, ty: &Type, bound: impl ToTokens) {
        let is_open = self.parameter.is_some() || types::is_generic(ty, &self.item.generics);
        if is_open && !types::is_recursive(ty, &self.item.name) {
            let predicate = quote!(#ty: #bound);
            self.predicates.extend(self.seen.insert(predicate.to_string()).then_some(predicate));
        }
    }

    /// Requires `bound` of each type parameter in `ty`, since the types of its parts are unknown.
    pub fn add_for_parts(&mut self, ty: &Type, bound: impl ToTokens) {
        let parameters = self.item.generics.type_params().map(|parameter| &parameter.ident);
        self.predicates.extend(
            parameters.filter(|name| types::mentions(ty, name)).map(|name| quote!(#name: #bound)),
        );
    }

    pub fn add_for_fields(&mut self, bound: &TokenStream) {
        self.fields().for_each(|field| self.add(&field.ty, bound));
    }

    pub fn add_for_wrapped(&mut self, bound: &TokenStream) {
        self.item.wrapped_variants().for_each(|(_, wrapped)| self.add(&wrapped.ty, bound));
    }

    /// What it takes to hold a generic field to its `range`.
    fn add_for_ranges(&mut self) {
        for Field { ty, .. } in self.fields().filter(|field| !field.options.range.is_empty()) {
            if types::is_generic(ty, &self.item.generics) {
                self.add(types::without_option(ty), quote!(__ptx::BitField + __ptx::Print));
            }
        }
    }

    /// What it takes to build a value: its ranges, and defaults for the fields that are not read.
    pub fn add_for_construction(&mut self) {
        self.add_for_ranges();
        let skipped = self.item.forms().flat_map(|(_, form)| &form.skipped);
        skipped.for_each(|field| self.add(&field.ty, quote!(__ptx::Default)));
    }

    /// What it takes to evaluate `<f?..>`.
    pub fn add_for_conditions(&mut self) {
        for field in self.fields().filter(|field| field.usage.is_condition && !field.is_option()) {
            self.add(&field.ty, quote!(__ptx::Default + __ptx::cmp::PartialEq));
        }
    }

    /// The bounds of `Print`, which the instruction traits need too.
    pub fn of_print(item: &'a Item) -> Self {
        let mut bounds = Self::new(item);
        if !item.generics.params.is_empty() {
            bounds.add_for_conditions();
            bounds.add_for_ranges();
            for field in bounds.fields().filter(|field| field.has_role(Role::Space)) {
                bounds.add(&field.ty, quote!(__ptx::HoldsSpace));
            }
            item.forms().for_each(|(_, form)| bounds.add_for_nodes(&form.fields, &form.nodes));
            // A bound that differs from an impl only in its lifetimes would hide that impl.
            let is_open = |ty| types::has_parameter(ty, &item.generics);
            for (variant, wrapped) in
                item.wrapped_variants().filter(|(_, inner)| is_open(&inner.ty))
            {
                let instance = &wrapped.instance;
                bounds.add(
                    &wrapped.ty,
                    match variant.nested() {
                        Some(_) => quote!(__ptx::Form<Nested = <#instance as __ptx::Form>::Nested>),
                        None => quote!(__ptx::Form),
                    },
                );
            }
        }
        bounds
    }

    fn add_for_nodes(&mut self, fields: &[Field], nodes: &[Node]) {
        for node in nodes {
            let (place, style) = match node {
                Node::Field(place, style) => (place, style),
                Node::Group(_, nodes) | Node::Optional(_, nodes) => {
                    self.add_for_nodes(fields, nodes);
                    continue;
                }
                _ => continue,
            };
            let ty = types::without_option(&fields[place.field].ty);
            match style {
                _ if place.part.is_some() => self.add_for_parts(ty, quote!(__ptx::Print)),
                Style::List => match types::list_item(ty) {
                    Some(item) => self.add(item, quote!(__ptx::Print)),
                    None => self.add_for_parts(ty, quote!(__ptx::Print)),
                },
                Style::Format(format) => {
                    self.add(ty, format_trait(format));
                    self.add(ty, quote!(__ptx::fmt::Display));
                }
                Style::Plain | Style::Dotted => self.add(ty, quote!(__ptx::Print)),
            }
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &'a Field> + use<'a> {
        self.item.forms().flat_map(|(_, form)| &form.fields)
    }

    /// `impl<..> Trait for Item<..> where ..`.
    pub fn implement(&self, implemented: impl ToTokens) -> TokenStream {
        let header = self.header(quote!(#implemented for));
        quote!(#[automatically_derived] #header)
    }

    /// `impl<..> Item<..> where ..`.
    pub fn inherent(&self) -> TokenStream {
        self.header(TokenStream::new())
    }

    fn header(&self, trait_for: TokenStream) -> TokenStream {
        let mut generics = self.item.generics.clone();
        generics.params.extend(self.parameter.clone());
        let (parameters, ..) = generics.split_for_impl();
        let (name, (_, arguments, clause)) = (&self.item.name, self.item.generics.split_for_impl());
        let (own, added) =
            (clause.into_iter().flat_map(|clause| &clause.predicates), &self.predicates);
        quote!(impl #parameters #trait_for #name #arguments where #(#own,)* #(#added,)*)
    }
}

fn format_trait(format: &Format) -> TokenStream {
    match format.spec.chars().last() {
        Some('x') => quote!(__ptx::fmt::LowerHex),
        Some('X') => quote!(__ptx::fmt::UpperHex),
        Some('o') => quote!(__ptx::fmt::Octal),
        Some('b') => quote!(__ptx::fmt::Binary),
        _ => quote!(__ptx::fmt::Display),
    }
}
