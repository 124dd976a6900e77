//! The options and derives of a family, and which members get them.

use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Ident, Path, Token, parse_quote};

use super::base::Base;
use crate::check::placement;
use crate::errors::Errors;
use crate::model::site_of;
use crate::syntax::options::{
    self, Derive, FamilyOptions, Given, Kind, Reader, Site, Written, is_ours,
};

pub struct Family {
    own: FamilyOptions,
    kind: Option<Kind>,
    /// The options for the members, each with whether one has taken it.
    shared: Vec<(Written, bool)>,
}

impl Family {
    pub fn new(bases: &[Base], attrs: &[Attribute], name: &Ident, errors: &mut Errors) -> Self {
        let (item, mut own, mut given) = options::split(attrs, errors);
        if own.family.is_none() && own.starts_from.is_none() && !given.is_incomplete {
            errors.at(name.span(), "a module with the attribute is a family: add `family` to it");
        }
        let is_shared = |written: &Written| !matches!(written.row.reader, Reader::Family(_));
        let mut shared: Vec<_> = given
            .options
            .extract_if(.., |each| is_shared(each))
            .map(|each| (each, false))
            .collect();
        placement::only(&given, Site::Family, errors);
        let mut kind = item.kind;
        for base in bases.iter().rev() {
            let (item, its_own, given) = options::split(&base.attrs, &mut Errors::default());
            kind = kind.or(item.kind);
            own.derives.splice(..0, its_own.derives);
            own.non_exhaustive = own.non_exhaustive.or(its_own.non_exhaustive);
            let later = shared.iter().map(|(written, _)| written.clone()).collect();
            let later = Given { options: later, ..Given::default() };
            let kept = given.options.into_iter().filter(is_shared);
            // They count as taken, since a base cannot know what each family holds.
            let kept = kept.filter(|each| later.clash(each.row).is_none()).map(|each| (each, true));
            shared.splice(..0, kept);
        }
        Self { own, kind, shared }
    }

    /// Gives `member` each option that belongs on it, unless it says otherwise itself.
    pub fn hand_down(&mut self, member: &mut DeriveInput) {
        // The member reports its own mistakes when it expands.
        let (mut item, variant, own) = options::of_item(&member.attrs, &mut Errors::default());
        item.kind = item.kind.or(self.kind);
        let site = site_of(member, &item, &variant);
        // A set's wrapped structs are members too, and would get the family's rules twice.
        let is_typical = item.kind == self.kind && variant.wraps.is_none() && !wraps_any(member);
        let mut added = Given::default();
        for (written, is_taken) in &mut self.shared {
            let suits = is_typical || matches!(written.row.reader, Reader::Item(_));
            if suits && written.row.sites.contains(&site) {
                *is_taken = true;
                added.options.extend(own.clash(written.row).is_none().then(|| written.clone()));
            }
        }
        let first = member.attrs.iter().position(is_ours).unwrap_or_default();
        member.attrs.insert(first, super::attribute(&added, member.ident.span()));
        if site == Site::Flags {
            return;
        }
        let mut derived = derived(&member.attrs);
        let mut derives = Vec::new();
        for Derive { path, only_for } in &self.own.derives {
            let name = path.segments.last().map(|last| last.ident.clone());
            if let Some(name) = name.filter(|name| !derived.contains(name))
                && only_for.is_none_or(|kind| item.kind == Some(kind))
            {
                derived.push(name);
                derives.push(path);
            }
        }
        member.attrs.push(parse_quote!(#[derive(#(#derives),*)]));
        let is_marked = member.attrs.iter().any(|each| each.path().is_ident("non_exhaustive"));
        if self.own.non_exhaustive.is_some() && !is_marked {
            member.attrs.push(parse_quote!(#[non_exhaustive]));
        }
    }

    pub fn report_unused(&self, errors: &mut Errors) {
        for (Written { row, span, .. }, _) in self.shared.iter().filter(|(_, is_taken)| !is_taken) {
            let (option, home) = (row.shown(), placement::home(row));
            errors.at(*span, format!("no member of this family takes {option}: it goes on {home}"));
        }
    }
}

fn wraps_any(member: &DeriveInput) -> bool {
    let Data::Enum(data) = &member.data else { return false };
    let options =
        |variant: &syn::Variant| options::of_variant(&variant.attrs, &mut Errors::default());
    data.variants.iter().any(|variant| options(variant).0.wraps.is_some())
}

/// The traits that an item derives itself.
fn derived(attrs: &[Attribute]) -> Vec<Ident> {
    let derives = attrs.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let paths = derives.flat_map(|derive| {
        derive.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).unwrap_or_default()
    });
    paths.filter_map(|path| Some(path.segments.last()?.ident.clone())).collect()
}
