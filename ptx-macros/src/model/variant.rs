//! One instruction, spelling or alternative, with what it takes from its enum.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, DeriveInput, Fields, Ident, LitStr, Member, Type};

use super::form::Template;
use super::{Alias, Form, Item, conditions, has_attribute, snake_case, summary, types};
use crate::errors::Errors;
use crate::syntax::bits;
use crate::syntax::interval::Interval;
use crate::syntax::options::{self, Given, Kind, Site, VariantOptions, Wraps};

pub struct Variant {
    pub name: Ident,
    /// `Self::Name`, or `Self` for a struct.
    pub path: TokenStream,
    /// Its own options, over what it takes from its enum.
    pub options: VariantOptions,
    pub given: Given,
    /// Its number in portable bytes.
    pub number: u32,
    /// What `<self>` stands for.
    pub mnemonic: String,
    pub summary: String,
    pub is_default: bool,
    pub discriminant: Option<Span>,
    pub body: Body,
    pub aliases: Vec<Alias>,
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

/// A struct or a variant as it is written.
pub struct Source<'a> {
    name: &'a Ident,
    attrs: &'a [Attribute],
    fields: &'a Fields,
    discriminant: Option<Span>,
}

impl<'a> Source<'a> {
    pub fn of_struct(input: &'a DeriveInput, fields: &'a Fields) -> Self {
        Self { name: &input.ident, attrs: &input.attrs, fields, discriminant: None }
    }

    pub fn of_variant(variant: &'a syn::Variant) -> Self {
        let discriminant = variant.discriminant.as_ref().map(|(equals, _)| equals.span);
        Self { name: &variant.ident, attrs: &variant.attrs, fields: &variant.fields, discriminant }
    }
}

impl Variant {
    /// The next variant of `item`, whose own template is `shared`.
    pub fn new(
        item: &Item,
        source: &Source<'_>,
        shared: Option<&Template>,
        errors: &mut Errors,
    ) -> Self {
        let &Source { name, attrs, fields, discriminant } = source;
        let (mut options, mut given, mut own_template) =
            (item.defaults.clone(), Given::default(), None);
        if item.is_enum {
            (options, given) = options::of_variant(attrs, errors);
            own_template = options.template.as_ref().map(|literal| Template::new(literal, errors));
            inherit(&mut options, &item.defaults);
        }
        if let Some(&last) = options.code_ranges.iter().max_by_key(|run| run.most) {
            options.codes = Some(Interval { least: 0, ..last });
        }
        given.is_incomplete |= item.given.is_incomplete;
        let mut variant = Self {
            name: name.clone(),
            path: if item.is_enum { quote!(Self::#name) } else { quote!(Self) },
            number: number(item, name, &options, errors),
            mnemonic: options.mnemonic.as_ref().map_or_else(|| snake_case(name), LitStr::value),
            summary: summary(attrs),
            is_default: has_attribute(attrs, "default"),
            body: Body::Form(Form::default()),
            aliases: Vec::new(),
            discriminant,
            options,
            given,
        };
        match variant.options.wraps.filter(|_| item.site == Site::Set) {
            Some(what) => variant.wrap(item, what, fields, errors),
            None => variant.add_form(item, fields, own_template.as_ref().or(shared), errors),
        }
        let aliases = variant.options.aliases.iter();
        variant.aliases = aliases.map(|alias| Alias::new(item, &variant, alias, errors)).collect();
        variant
    }

    fn add_form(
        &mut self,
        item: &Item,
        fields: &Fields,
        template: Option<&Template>,
        errors: &mut Errors,
    ) {
        let mut form = Form::with_fields(item, fields, errors);
        form.fields.iter_mut().for_each(|field| field.place(&self.options));
        let names: Vec<_> = form.fields.iter().map(|field| field.name.as_str()).collect();
        conditions::resolve(&mut self.options, &names, errors);
        form.rules = self.options.rules.clone();
        form.rules.extend(form.fields.iter().flat_map(|field| field.rules()));
        form.has_default_template = template.is_none();
        let default = template.is_none().then(|| self.default_template(item, &form, errors));
        if let Some(template) = template.or(default.flatten().as_ref()) {
            form.set_template(item, self, template, self.options.stem.as_ref(), errors);
        }
        self.body = Body::Form(form);
    }

    fn wrap(&mut self, item: &Item, what: Wraps, fields: &Fields, errors: &mut Errors) {
        conditions::resolve(&mut self.options, &[], errors);
        let (name, keyword) = (&self.name, if what == Wraps::Set { "nest" } else { "wrap" });
        let (Some(field), Some(member), 1) =
            (fields.iter().next(), fields.members().next(), fields.len())
        else {
            let message =
                format!("`{keyword}` needs a variant with one field, as in `{name}(Inner)`");
            return errors.at(name.span(), message);
        };
        if let Some(written) = options::of_field(&field.attrs, errors).1.options.first() {
            errors.at(written.span, "a wrapped type declares its own fields: remove this option");
        }
        let instance = self.options.instance.as_ref().unwrap_or(&field.ty);
        if types::has_parameter(instance, &item.generics) {
            let message = format!(
                "name any concrete form of this type, to take its opcodes from: `{keyword} = Type<..>`"
            );
            return errors.push(syn::Error::new_spanned(instance, message));
        }
        let instance = types::with_static_lifetimes(instance.to_token_stream());
        self.body =
            Body::Wrapped(Box::new(Wrapped { what, member, ty: field.ty.clone(), instance }));
    }

    fn default_template(&self, item: &Item, form: &Form, errors: &mut Errors) -> Option<Template> {
        let (name, count) = (&self.name, form.fields.len() + form.skipped.len());
        let piece = |field: &super::Field| match &field.name {
            name if field.is_bool() => format!("<r#{name}?.{name}>"),
            name => format!("<r#{name}>"),
        };
        let text = match item.options.kind {
            Some(Kind::Flags | Kind::Data) => return None,
            Some(kind) if item.is_enum && count == 0 => kind.default_spelling(name),
            Some(kind) if kind == Kind::Modifier || count == 1 => {
                form.fields.iter().map(piece).collect()
            }
            _ if item.is_layout() || self.given.is_incomplete => return None,
            _ => {
                let other = match item.site == Site::Set && count == 1 {
                    true => "; or `wrap` for a struct, `nest` for a set",
                    false => "",
                };
                let message =
                    format!("`{name}` has no template: add `#[ptx_instr(\"..\")]`{other}");
                errors.at(name.span(), message);
                return None;
            }
        };
        Some(Template::new(&LitStr::new(&text, name.span()), errors))
    }

    /// The text of a spelling, and then the others that read as it.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        let forms = self.form().into_iter().chain(self.aliases.iter().map(|alias| &alias.form));
        forms.map(|form| form.nodes.iter().filter_map(super::Node::text).collect())
    }

    /// Those of its other `mnemonics` that are printed, each with the field that says when.
    pub fn printed_mnemonics(&self) -> impl Iterator<Item = (&LitStr, &Ident)> {
        self.options.mnemonics.iter().filter_map(|other| Some((&other.name, other.field.as_ref()?)))
    }

    /// Whether it can refuse a value whose text fits its template.
    pub fn has_limits(&self) -> bool {
        let mut fields = self.form().into_iter().flat_map(|form| &form.fields);
        self.options.ensure.is_some()
            || !self.options.limits.is_empty()
            || !self.options.verified.is_empty()
            || fields.any(|field| !field.options.range.is_empty() || field.options.fits.is_some())
    }

    /// The field that the `position`th new name in a twin stands for: a tuple has no names.
    pub fn member_for(&self, name: &Ident, position: usize) -> Member {
        match self.form().and_then(|form| form.fields.first()).map(|field| &field.member) {
            Some(Member::Unnamed(_)) => position.into(),
            _ => Member::Named(name.clone()),
        }
    }

    /// The runs of codes that stand for this alternative of an operand.
    pub fn runs(&self) -> &[Interval] {
        match &self.options.code_ranges[..] {
            [] => self.options.codes.as_slice(),
            runs => runs,
        }
    }

    /// The mask and the value of its `fixed` bits, on all processors together.
    pub fn fixed_bits(&self) -> (u128, u128) {
        self.options.format.fixed.iter().fold((0, 0), |(mask, bits), entry| {
            let (range, value) = entry.value;
            (mask | range.mask(), bits | value << range.low)
        })
    }

    /// The bits that it fixes or gives to a field, on all processors together.
    pub fn used_bits(&self) -> u128 {
        let fields = self.form().into_iter().flat_map(|form| &form.fields);
        let places = fields.flat_map(|field| &field.options.bits);
        places.fold(self.fixed_bits().0, |used, entry| used | bits::mask(&entry.value))
    }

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

fn number(item: &Item, name: &Ident, options: &VariantOptions, errors: &mut Errors) -> u32 {
    let next = item.variants.last().map_or(Some(0), |last| last.number.checked_add(1));
    options.number.map(|(number, _)| number).or(next).unwrap_or_else(|| {
        let message = "no number follows the previous variant's: give this one a `number = ..`";
        errors.at(name.span(), message);
        0
    })
}

/// Gives a variant the options of its enum that it does not set itself.
fn inherit(own: &mut VariantOptions, set: &VariantOptions) {
    if own.template.is_none() {
        own.wraps = own.wraps.or(set.wraps);
    }
    own.flags.splice(0..0, set.flags.iter().cloned());
    own.conditions.splice(0..0, set.conditions.iter().cloned());
    own.rules.splice(0..0, set.rules.iter().cloned());
    own.limits.splice(0..0, set.limits.iter().cloned());
    own.ensure = own.ensure.take().or_else(|| set.ensure.clone());
    own.complete = own.complete.take().or_else(|| set.complete.clone());
    own.prints_long = own.prints_long.or(set.prints_long);
    own.view = own.view.take().or_else(|| set.view.clone());
    own.defs.splice(0..0, set.defs.iter().cloned());
    own.uses.splice(0..0, set.uses.iter().cloned());
    own.trailing = own.trailing.or(set.trailing);
    // Where the layout lies in another item, the set's is added to it in a constant.
    if own.wraps.is_none() && own.format.like.is_none() {
        let (own, set) = (&mut own.format, &set.format);
        own.like.clone_from(&set.like);
        own.width = own.width.or(set.width);
        own.is_big_endian = own.is_big_endian.or(set.is_big_endian);
        own.op_offset = own.op_offset.or(set.op_offset);
        own.fixed.splice(0..0, set.fixed.iter().cloned());
        own.ignored.splice(0..0, set.ignored.iter().cloned());
        if own.op_bits.is_empty() {
            own.op_bits.clone_from(&set.op_bits);
        }
    }
}
