//! One field with its options, and how the template uses it.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Attribute, Ident, Member, Type, Visibility};

use super::{Item, types};
use crate::errors::Errors;
use crate::syntax::bits::{PerCpu, Range};
use crate::syntax::interval::Interval;
use crate::syntax::options::{self, FieldOptions, Given, Role, Site, VariantOptions};
use crate::syntax::rules::{Consequence, Path, Rule, Test, name_of};

pub struct Field {
    pub member: Member,
    /// As a template writes it.
    pub name: String,
    pub visibility: Visibility,
    pub ty: Type,
    pub options: FieldOptions,
    pub given: Given,
    /// The attributes of a flag, which go to its getter since the field itself is replaced.
    pub attrs: Vec<Attribute>,
    pub span: Span,
    pub usage: Usage,
    /// Its `bits`; or all bits of its trailing bytes, or of the offset from its first code.
    pub places: Vec<PerCpu<Vec<Range>>>,
    pub is_trailing: bool,
    /// Whether its type is written as the item's `register` is.
    pub is_register: bool,
    /// In the alias of a wrapping variant: the struct that has this field, since its type is unknown.
    pub owner: Option<TokenStream>,
}

/// How a template uses one field.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// As a whole.
    pub is_printed: bool,
    /// As a whole.
    pub is_condition: bool,
    pub has_parts: bool,
    pub is_list: bool,
    /// Whether any of it is printed after the head.
    pub is_operand: bool,
}

impl Field {
    pub fn new(item: &Item, field: &syn::Field, member: Member, errors: &mut Errors) -> Self {
        let (mut options, given) = options::of_field(&field.attrs, errors);
        options.range.sort_by_key(|interval| interval.least);
        let span = field.ident.as_ref().map_or_else(|| field.ty.span(), Ident::span);
        Self {
            visibility: field.vis.clone(),
            attrs: if item.site == Site::Flags { field.attrs.clone() } else { Vec::new() },
            places: options.bits.clone(),
            is_register: item.options.register.as_ref().is_some_and(|register| {
                let written = |ty: &Type| ty.to_token_stream().to_string();
                written(register) == written(types::innermost(&field.ty))
            }),
            options,
            given,
            ..Self::plain(member, field.ty.clone(), span)
        }
    }

    /// A field with no options.
    pub fn plain(member: Member, ty: Type, span: Span) -> Self {
        let (options, given, attrs, usage, places) = Default::default();
        let (name, visibility) = (name_of(&member), Visibility::Inherited);
        Self {
            member,
            name,
            visibility,
            ty,
            options,
            given,
            attrs,
            span,
            usage,
            places,
            is_trailing: false,
            is_register: false,
            owner: None,
        }
    }

    /// The same field, for another template to use.
    pub fn in_alias(&self) -> Self {
        let mut field = Self::plain(self.member.clone(), self.ty.clone(), self.span);
        field.options.fits.clone_from(&self.options.fits);
        field
    }

    /// Gives a field that has no `bits` the place that `trailing` or its variant's `codes` imply.
    pub fn place(&mut self, variant: &VariantOptions) {
        let FieldOptions { trailing, trailing_width, bias, .. } = self.options;
        if !self.places.is_empty() {
            return;
        }
        self.is_trailing = trailing.or(variant.trailing).is_some() || trailing_width.is_some();
        let width = match (trailing_width, variant.codes) {
            (Some((width, _)), _) => width.clamp(1, 128),
            _ if self.is_trailing => types::integer_width(&self.ty).unwrap_or(8),
            _ if !variant.code_ranges.is_empty() => 64,
            (_, Some(codes)) => {
                let least = bias.unwrap_or(0);
                self.narrow(Interval {
                    least,
                    most: least.saturating_add(codes.most.saturating_sub(codes.least)),
                    ..codes
                });
                64
            }
            (_, None) => return,
        };
        let value = vec![Range { high: width - 1, low: 0 }];
        self.places.push(PerCpu { cpu: None, value, span: self.span });
    }

    fn narrow(&mut self, to: Interval) {
        let range = &mut self.options.range;
        range.retain(|interval| interval.meets(to));
        for interval in range.iter_mut() {
            (interval.least, interval.most) =
                (interval.least.max(to.least), interval.most.min(to.most));
        }
        range.extend(range.is_empty().then_some(to));
    }

    pub fn is_option(&self) -> bool {
        types::inside("Option", &self.ty).is_some()
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.options.role == Some(role)
    }

    pub fn is_bool(&self) -> bool {
        types::is_bool(&self.ty)
    }

    /// The rules that its options are short for.
    pub fn rules(&self) -> Vec<Rule> {
        let FieldOptions { one_of, constraint, requirements, .. } = &self.options;
        let path = || Path { field: self.name.clone(), part: None, span: self.span };
        let rule = |when, then| Rule { when, then, span: self.span };
        let is_set = || Some(vec![vec![Test { path: path(), is_negated: false, values: None }]]);
        let one_of =
            one_of.iter().map(|values| rule(None, Consequence::OneOf(path(), values.clone())));
        let is = constraint.iter().map(|kind| rule(None, Consequence::Is(path(), kind.clone())));
        let needs = requirements
            .iter()
            .map(|need| rule(is_set(), Consequence::Requires(need.clone().into())));
        one_of.chain(is).chain(needs).collect()
    }
}
