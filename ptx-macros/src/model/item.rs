//! A struct or an enum, as a list of variants. A struct has one.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{
    Attribute, Data, DeriveInput, Fields, Generics, Ident, LitStr, Member, Type, Visibility,
};

use super::form::Template;
use super::{Form, has_attribute, member_name, snake_case, summary, types};
use crate::errors::Errors;
use crate::syntax::options::{Kind, Options, Wraps};

pub struct Item {
    pub name: Ident,
    pub visibility: Visibility,
    pub generics: Generics,
    pub options: Options,
    pub is_enum: bool,
    pub is_non_exhaustive: bool,
    pub variants: Vec<Variant>,
    /// Set after a mistake: the traits are implemented, so that no other error follows, but do nothing.
    pub is_stub: bool,
}

pub struct Variant {
    pub name: Ident,
    /// `Self::Name`, or `Self` for a struct.
    pub path: TokenStream,
    /// Its own options, over what it takes from its enum.
    pub options: Options,
    /// Its number in portable bytes.
    pub number: u32,
    /// What `<self>` stands for.
    pub mnemonic: String,
    pub summary: String,
    pub is_default: bool,
    pub discriminant: Option<Span>,
    pub body: Body,
}

pub enum Body {
    Form(Form),
    Wrapped(Box<Wrapped>),
}

pub struct Wrapped {
    pub what: Wraps,
    pub member: Member,
    pub ty: Type,
    /// The type without generic parameters, for constant tables.
    pub instance: TokenStream,
}

impl Item {
    pub fn new(input: &DeriveInput, errors: &mut Errors) -> Self {
        let options = Options::read(&input.attrs, errors);
        let mut item = Self {
            name: input.ident.clone(),
            visibility: input.vis.clone(),
            generics: input.generics.clone(),
            is_enum: matches!(input.data, Data::Enum(_)),
            is_non_exhaustive: has_attribute(&input.attrs, "non_exhaustive"),
            variants: Vec::new(),
            is_stub: false,
            options,
        };
        let shared = item.options.template.as_ref().map(|literal| Template::new(literal, errors));
        match &input.data {
            Data::Struct(data) => {
                let options = item.options.clone();
                item.add(
                    &input.ident,
                    &input.attrs,
                    &data.fields,
                    options,
                    shared.as_ref(),
                    errors,
                );
            }
            Data::Enum(data) => {
                for variant in &data.variants {
                    let mut options = Options::read(&variant.attrs, errors);
                    let own =
                        options.template.as_ref().map(|literal| Template::new(literal, errors));
                    inherit(&mut options, &item.options);
                    let template = own.as_ref().or(shared.as_ref());
                    let added = item.add(
                        &variant.ident,
                        &variant.attrs,
                        &variant.fields,
                        options,
                        template,
                        errors,
                    );
                    added.discriminant =
                        variant.discriminant.as_ref().map(|(equals, _)| equals.span);
                }
            }
            Data::Union(_) => {}
        }
        item
    }

    fn add(
        &mut self,
        name: &Ident,
        attrs: &[Attribute],
        fields: &Fields,
        options: Options,
        template: Option<&Template>,
        errors: &mut Errors,
    ) -> &mut Variant {
        let next = self.variants.last().map_or(Some(0), |last| last.number.checked_add(1));
        let number = options.number.map(|(number, _)| number).or(next).unwrap_or_else(|| {
            errors.at(
                name.span(),
                "no number follows the previous variant's: give this one a `number = ..`",
            );
            0
        });
        let mnemonic = options.mnemonic.as_ref().map_or_else(|| snake_case(name), LitStr::value);
        let body = match options.wraps.filter(|_| self.is_enum && self.is_instruction()) {
            Some(what) => self.wrapped(what, name, fields, &options, errors),
            None => {
                let default = template
                    .is_none()
                    .then(|| self.default_template(name, fields, &options, errors));
                let mnemonic = self.is_enum.then_some(mnemonic.as_str());
                let template = template.or(default.as_ref().and_then(Option::as_ref));
                Body::Form(Form::new(
                    self.options.kind,
                    name,
                    mnemonic,
                    fields,
                    template,
                    &options,
                    errors,
                ))
            }
        };
        let position = self.variants.len();
        self.variants.push(Variant {
            name: name.clone(),
            path: if self.is_enum { quote!(Self::#name) } else { quote!(Self) },
            summary: summary(attrs),
            is_default: has_attribute(attrs, "default"),
            discriminant: None,
            options,
            number,
            mnemonic,
            body,
        });
        &mut self.variants[position]
    }

    fn wrapped(
        &self,
        what: Wraps,
        name: &Ident,
        fields: &Fields,
        options: &Options,
        errors: &mut Errors,
    ) -> Body {
        let keyword = if what == Wraps::Set { "nest" } else { "wrap" };
        let (Some(field), Some(member), 1) =
            (fields.iter().next(), fields.members().next(), fields.len())
        else {
            errors.at(
                name.span(),
                format!("`{keyword}` needs a variant with one field, as in `{name}(Inner)`"),
            );
            return Body::Form(Form::default());
        };
        if let Some(&(_, span)) = Options::read(&field.attrs, errors).given.first() {
            errors.at(span, "a wrapped type declares its own fields: remove this option");
        }
        let instance = options.instance.as_ref().unwrap_or(&field.ty);
        if types::has_parameter(instance, &self.generics) {
            let message = format!(
                "name any concrete form of this type, to take its opcodes from: `{keyword} = Type<..>`"
            );
            errors.push(syn::Error::new_spanned(instance, message));
            return Body::Form(Form::default());
        }
        let instance = types::with_static_lifetimes(instance.to_token_stream());
        Body::Wrapped(Box::new(Wrapped { what, member, ty: field.ty.clone(), instance }))
    }

    fn default_template(
        &self,
        name: &Ident,
        fields: &Fields,
        options: &Options,
        errors: &mut Errors,
    ) -> Option<Template> {
        let is_skipped =
            |field: &syn::Field| Options::read(&field.attrs, &mut Errors::default()).has("skip");
        let piece = |(position, field): (usize, &syn::Field)| match member_name(field, position) {
            _ if is_skipped(field) => String::new(),
            name if types::is_bool(&field.ty) => format!("<r#{name}?.{name}>"),
            name => format!("<r#{name}>"),
        };
        let text = match self.options.kind {
            Some(kind) if self.is_enum && fields.is_empty() => kind.default_spelling(name),
            Some(kind) if kind == Kind::Modifier || fields.len() == 1 => {
                fields.iter().enumerate().map(piece).collect()
            }
            _ if self.is_layout() || options.is_incomplete || self.options.is_incomplete => {
                return None;
            }
            _ => {
                let other = if self.is_enum && self.is_instruction() && fields.len() == 1 {
                    "; or `wrap` for a struct, `nest` for a set"
                } else {
                    ""
                };
                errors.at(
                    name.span(),
                    format!("`{name}` has no template: add `#[ptx_instr(\"..\")]`{other}"),
                );
                return None;
            }
        };
        Some(Template::new(&LitStr::new(&text, name.span()), errors))
    }

    /// Whether it is an instruction or a set of them, and not a type for their fields.
    pub fn is_instruction(&self) -> bool {
        self.options.kind.is_none()
    }

    /// Whether it only states an instruction word, for the `like` of others.
    pub fn is_layout(&self) -> bool {
        self.is_instruction()
            && !self.is_enum
            && self.options.template.is_none()
            && self.options.format.is_given()
    }

    /// Whether it is an enum in which each variant is one fixed text.
    pub fn is_spelled(&self) -> bool {
        let is_unit = |variant: &Variant| variant.form().is_some_and(|form| form.is_unit);
        self.is_enum && !self.is_instruction() && self.variants.iter().all(is_unit)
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
        let has_layout = |options: &Options| {
            options.format.is_given() || !options.op.is_empty() || options.cpu.is_some()
        };
        self.is_instruction()
            && (has_layout(&self.options)
                || self.variants.iter().any(|variant| has_layout(&variant.options)))
    }

    pub fn parses(&self) -> bool {
        !self.options.has("no_parse")
    }

    /// The variants that have a template of their own.
    pub fn forms(&self) -> impl Iterator<Item = (&Variant, &Form)> {
        self.variants.iter().filter_map(|variant| Some((variant, variant.form()?)))
    }

    /// The variants that wrap a struct or nest a set.
    pub fn wrapped_variants(&self) -> impl Iterator<Item = (&Variant, &Wrapped)> {
        self.variants.iter().filter_map(|variant| Some((variant, variant.wrapped()?)))
    }

    /// Drops all that could make rustc report more than the mistakes that were found.
    pub fn reduce_to_stub(&mut self) {
        self.is_stub = true;
        for variant in &mut self.variants {
            let Options { flags, rules, ensure, complete, .. } = &mut variant.options;
            (*flags, *rules, *ensure, *complete) = Default::default();
            if let Body::Form(form) = &mut variant.body {
                form.reduce_to_stub();
            }
        }
    }
}

impl Variant {
    pub fn form(&self) -> Option<&Form> {
        match &self.body {
            Body::Form(form) => Some(form),
            Body::Wrapped(_) => None,
        }
    }

    pub fn wrapped(&self) -> Option<&Wrapped> {
        match &self.body {
            Body::Form(_) => None,
            Body::Wrapped(wrapped) => Some(wrapped),
        }
    }

    pub fn nested(&self) -> Option<&Wrapped> {
        self.wrapped().filter(|wrapped| wrapped.what == Wraps::Set)
    }
}

/// Gives a variant the options of its enum that it does not set itself.
fn inherit(own: &mut Options, set: &Options) {
    if own.template.is_none() {
        own.wraps = own.wraps.or(set.wraps);
    }
    own.is_incomplete |= set.is_incomplete;
    own.flags.splice(0..0, set.flags.iter().cloned());
    own.rules.splice(0..0, set.rules.iter().cloned());
    if own.wraps.is_some() {
        return;
    }
    own.ensure = own.ensure.take().or_else(|| set.ensure.clone());
    own.complete = own.complete.take().or_else(|| set.complete.clone());
    if own.format.like.is_none() {
        let (own, set) = (&mut own.format, &set.format);
        own.like.clone_from(&set.like);
        own.width = own.width.or(set.width);
        own.is_big_endian = own.is_big_endian.or(set.is_big_endian);
        own.fixed.splice(0..0, set.fixed.iter().cloned());
        if own.op_bits.is_empty() {
            own.op_bits.clone_from(&set.op_bits);
        }
    }
}
