//! A struct or an enum, as a list of variants. A struct has one.

use syn::{Data, DeriveInput, Fields, Generics, Ident, LitStr, Visibility};

use super::form::Template;
use super::variant::Source;
use super::{Alias, Form, Variant, Wrapped, has_attribute, snake_case};
use crate::errors::Errors;
use crate::syntax::options::{self, Given, ItemOptions, Kind, Site, VariantOptions};

pub struct Item {
    pub name: Ident,
    pub visibility: Visibility,
    pub generics: Generics,
    pub site: Site,
    pub options: ItemOptions,
    /// What an enum hands down to its variants.
    pub defaults: VariantOptions,
    pub given: Given,
    pub is_enum: bool,
    pub is_non_exhaustive: bool,
    pub variants: Vec<Variant>,
}

/// What an item with these options is.
pub fn site_of(input: &DeriveInput, item: &ItemOptions, own: &VariantOptions) -> Site {
    let is_unit = |variant: &syn::Variant| matches!(variant.fields, Fields::Unit);
    match (item.kind, &input.data) {
        (Some(Kind::Flags), _) => Site::Flags,
        (Some(Kind::Data), _) => Site::Data,
        (Some(_), Data::Enum(data)) if data.variants.iter().all(is_unit) => Site::Spellings,
        (Some(_), _) => Site::Operand,
        (None, Data::Enum(_)) => Site::Set,
        (None, _) if own.template.is_none() && own.format.is_given() => Site::Layout,
        (None, _) => Site::Struct,
    }
}

impl Item {
    pub fn new(input: &DeriveInput, errors: &mut Errors) -> Self {
        let (options, defaults, given) = options::of_item(&input.attrs, errors);
        let shared = defaults.template.as_ref().map(|literal| Template::new(literal, errors));
        let mut item = Self {
            name: input.ident.clone(),
            visibility: input.vis.clone(),
            generics: input.generics.clone(),
            site: site_of(input, &options, &defaults),
            is_enum: matches!(input.data, Data::Enum(_)),
            is_non_exhaustive: has_attribute(&input.attrs, "non_exhaustive"),
            variants: Vec::new(),
            options,
            defaults,
            given,
        };
        let sources = match &input.data {
            Data::Struct(data) => vec![Source::of_struct(input, &data.fields)],
            Data::Enum(data) => data.variants.iter().map(Source::of_variant).collect(),
            Data::Union(_) => Vec::new(),
        };
        for source in sources {
            let variant = Variant::new(&item, &source, shared.as_ref(), errors);
            item.variants.push(variant);
        }
        item
    }

    /// Whether it is an instruction or a set of them, and not a type for their fields.
    pub fn is_instruction(&self) -> bool {
        self.options.kind.is_none()
    }

    /// Whether it is an enum in which each variant is an opcode or a nested set.
    pub fn is_set(&self) -> bool {
        self.site == Site::Set && self.options.format.is_none()
    }

    /// Whether its mnemonic comes from the variant that wraps it.
    pub fn is_format(&self) -> bool {
        match self.site {
            Site::Struct => self.forms().any(|(_, form)| form.awaits_mnemonic()),
            site => site == Site::Set && self.options.format.is_some(),
        }
    }

    /// What `<self>` stands for in a struct or a format that no variant wraps.
    pub fn mnemonic(&self) -> String {
        self.defaults.mnemonic.as_ref().map_or_else(|| snake_case(&self.name), LitStr::value)
    }

    /// Each alias, with its variant and that variant's position.
    pub fn aliases(&self) -> impl Iterator<Item = (usize, &Variant, &Alias)> {
        let variants = self.variants.iter().enumerate();
        variants
            .flat_map(|(at, variant)| variant.aliases.iter().map(move |alias| (at, variant, alias)))
    }

    /// The templates of its variants, and then those of their aliases.
    pub fn syntaxes(&self) -> impl Iterator<Item = &Form> {
        self.forms().map(|(_, form)| form).chain(self.aliases().map(|(.., alias)| &alias.form))
    }

    pub fn position_of(&self, variant: &Ident) -> Option<usize> {
        self.variants.iter().position(|other| other.name == *variant)
    }

    /// Whether it only states an instruction word, for the `like` of others.
    pub fn is_layout(&self) -> bool {
        self.site == Site::Layout
    }

    /// Whether it is an enum in which each variant is one fixed text.
    pub fn is_spelled(&self) -> bool {
        self.site == Site::Spellings
    }

    /// Whether it is an enum of spellings that converts to and from an integer.
    pub fn has_spelled_bits(&self) -> bool {
        self.is_spelled() && self.options.no_bits.is_none() && self.options.kind != Some(Kind::Cpu)
    }

    /// Whether it is a struct of parts that pack into an integer.
    pub fn is_packed(&self) -> bool {
        let has_bits = |form: &Form| {
            form.fields.iter().chain(&form.skipped).any(|field| !field.options.bits.is_empty())
        };
        !self.is_enum
            && self.options.kind == Some(Kind::Modifier)
            && self.forms().any(|(_, form)| has_bits(form))
    }

    pub fn has_machine_code(&self) -> bool {
        let has_layout =
            |options: &VariantOptions| options.format.is_given() || !options.op.is_empty();
        self.is_instruction()
            && (self.options.cpu.is_some()
                || has_layout(&self.defaults)
                || self.variants.iter().any(|variant| has_layout(&variant.options))
                || !self.is_enum && self.has_placed_field())
    }

    /// Whether it is an operand that says where its parts lie, or which codes it has.
    pub fn places_bits(&self) -> bool {
        let is_coded = |variant: &Variant| {
            variant.options.codes.is_some() || !variant.options.format.fixed.is_empty()
        };
        self.site == Site::Operand
            && !self.is_packed()
            && (self.has_placed_field() || self.variants.iter().any(is_coded))
    }

    fn has_placed_field(&self) -> bool {
        self.forms().flat_map(|(_, form)| &form.fields).any(|field| !field.places.is_empty())
    }

    pub fn parses(&self) -> bool {
        self.options.no_parse.or(self.options.own_text).is_none()
    }

    pub fn encodes(&self) -> bool {
        self.options.no_encode.is_none()
    }

    /// The variants that have a template of their own.
    pub fn forms(&self) -> impl Iterator<Item = (&Variant, &Form)> {
        self.variants.iter().filter_map(|variant| Some((variant, variant.form()?)))
    }

    /// The variants that wrap a struct or nest a set.
    pub fn wrapped_variants(&self) -> impl Iterator<Item = (&Variant, &Wrapped)> {
        self.variants.iter().filter_map(|variant| Some((variant, variant.wrapped()?)))
    }
}
