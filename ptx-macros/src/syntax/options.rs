//! Everything that can stand inside `#[ptx_instr(..)]`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, LitInt, LitStr, Meta, Token, Type, token};

use super::bits::{self, PerCpu, Range};
use super::rules::{self, Condition, Consequence, Rule, Test, Values};
use super::{expression, in_parentheses, separated};
use crate::errors::{Errors, hint};

/// What an item is, if not an instruction or a set of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Modifier,
    Operand,
    Register,
    Flags,
    Cpu,
}

impl Kind {
    /// The text of a unit variant that has no template.
    pub fn default_spelling(self, variant: &Ident) -> String {
        let dot = if self == Self::Modifier { "." } else { "" };
        format!("{dot}{}", variant.unraw().to_string().to_lowercase())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Def,
    DefUse,
    Address,
    Target,
    Space,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wraps {
    Struct,
    Set,
}

/// `name`, `name = value` or either with `if condition`.
#[derive(Clone)]
pub struct FlagSetting {
    pub name: Ident,
    pub value: Option<TokenStream>,
    pub condition: Option<Condition>,
}

/// The options that describe an instruction word.
#[derive(Clone, Default)]
pub struct Format {
    pub like: Option<Type>,
    pub width: Option<(u32, Span)>,
    pub is_big_endian: Option<bool>,
    pub fixed: Vec<PerCpu<(Range, u128)>>,
    pub op_bits: Vec<PerCpu<Vec<Range>>>,
}

impl Format {
    pub fn is_given(&self) -> bool {
        self.like.is_some()
            || self.width.is_some()
            || !self.fixed.is_empty()
            || !self.op_bits.is_empty()
    }
}

/// The options of an item, a variant or a field. `check::placement` knows which belong where.
#[derive(Clone, Default)]
pub struct Options {
    /// Each option by its key in [`KEYS`].
    pub given: Vec<(&'static str, Span)>,
    /// Whether one could not be read, so that checks would report its absence.
    pub is_incomplete: bool,

    pub template: Option<LitStr>,
    pub kind: Option<Kind>,
    pub runtime: Option<syn::Path>,
    pub isa: Option<Type>,
    pub flags_type: Option<Type>,
    pub context: Option<Type>,
    pub register: Option<Type>,
    pub label: Option<Type>,
    pub cpu: Option<Type>,
    pub opcode: Option<Ident>,
    pub comment: Option<LitStr>,
    pub ordered: Vec<Type>,

    pub wraps: Option<Wraps>,
    /// A concrete type that stands for a generic wrapped one in constant tables.
    pub instance: Option<Type>,
    pub mnemonic: Option<LitStr>,
    pub number: Option<(u32, Span)>,
    pub stem: Option<LitStr>,
    pub flags: Vec<FlagSetting>,
    pub rules: Vec<Rule>,
    pub ensure: Option<TokenStream>,
    pub complete: Option<TokenStream>,
    pub format: Format,
    pub op: Vec<PerCpu<u128>>,
    pub opposite: Option<Ident>,

    pub role: Option<(Role, Span)>,
    pub access: Option<TokenStream>,
    pub one_of: Option<Values>,
    pub constraint: Option<TokenStream>,
    pub bits: Vec<PerCpu<Vec<Range>>>,
    pub scale: Option<u32>,
    pub means: Vec<Ident>,
    pub space_of: Vec<Ident>,
}

/// The options, each as it is written. `flags`, `register` and `cpu` mean one thing in each form.
pub const KEYS: &[&str] = &[
    "modifier",
    "operand",
    "register",
    "flags",
    "cpu",
    "crate = ..",
    "isa = ..",
    "flags = ..",
    "context = ..",
    "register = ..",
    "label = ..",
    "cpu = ..",
    "opcode = ..",
    "comment = ..",
    "ordered(..)",
    "no_parse",
    "no_encode",
    "no_bits",
    "wrap",
    "wrap = ..",
    "nest",
    "nest = ..",
    "mnemonic = ..",
    "number = ..",
    "stem = ..",
    "flags(..)",
    "rules(..)",
    "requires = ..",
    "check = ..",
    "ensure = ..",
    "complete = ..",
    "like = ..",
    "width = ..",
    "big_endian",
    "little_endian",
    "fixed(..)",
    "op_bits(..)",
    "op = ..",
    "op(..)",
    "jump",
    "opposite = ..",
    "def",
    "def_use",
    "access = ..",
    "address",
    "target",
    "space",
    "condition",
    "default",
    "skip",
    "one_of(..)",
    "is = ..",
    "bits(..)",
    "signed",
    "scale = ..",
    "means(..)",
    "space_of(..)",
];

/// The key under which a template is listed in [`Options::given`].
pub const TEMPLATE: &str = "\"template\"";

/// An option's name without its argument.
pub fn bare(key: &str) -> &str {
    key.split([' ', '(']).next().unwrap_or(key)
}

impl Options {
    /// Reads all `#[ptx_instr]` among `attrs`.
    pub fn read(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let (mut options, before) = (Self::default(), errors.count());
        for attribute in attrs.iter().filter(|attribute| attribute.path().is_ident("ptx_instr")) {
            let read_all = |input: ParseStream| {
                options.read_list(input, errors);
                Ok(())
            };
            if !matches!(attribute.meta, Meta::Path(_))
                && let Err(error) = attribute.parse_args_with(read_all)
            {
                errors.push(error);
            }
        }
        options.is_incomplete = errors.count() > before;
        options
    }

    fn read_list(&mut self, input: ParseStream, errors: &mut Errors) {
        while !input.is_empty() {
            let ends_well = |()| {
                if input.is_empty() || input.peek(Token![,]) {
                    Ok(())
                } else {
                    Err(input.error("expected `,` between options"))
                }
            };
            if let Err(error) = self.read_one(input).and_then(ends_well) {
                errors.push(error);
            }
            while let Ok(token) = input.parse::<TokenTree>() {
                if matches!(token, TokenTree::Punct(comma) if comma.as_char() == ',') {
                    break;
                }
            }
        }
    }

    fn note(&mut self, key: &'static str, span: Span) -> syn::Result<()> {
        let adds_up =
            ["flags(..)", "rules(..)", "requires = ..", "check = ..", "fixed(..)"].contains(&key);
        if self.has(key) && !adds_up {
            let what =
                if key == TEMPLATE { "the template".into() } else { format!("`{}`", bare(key)) };
            return Err(syn::Error::new(span, format!("{what} is given twice: remove one")));
        }
        self.given.push((key, span));
        Ok(())
    }

    fn read_one(&mut self, input: ParseStream) -> syn::Result<()> {
        let span = input.span();
        if input.peek(LitStr) {
            let template = input.parse()?;
            self.note(TEMPLATE, span)?;
            self.template = Some(template);
            return Ok(());
        }
        let name = Ident::parse_any(input)
            .map_err(|_| syn::Error::new(span, "expected an option, or a template in quotes"))?
            .to_string();
        let form = match () {
            () if input.peek(Token![=]) => " = ..",
            () if input.peek(token::Paren) => "(..)",
            () => "",
        };
        let Some(key) = KEYS.iter().find(|key| key.strip_prefix(&name) == Some(form)) else {
            return Err(syn::Error::new(span, unknown_option(&name)));
        };
        self.note(key, span)?;
        if form == " = .." && name != "op" {
            input.parse::<Token![=]>()?;
        }
        self.read_value(key, span, input)
    }

    fn read_value(&mut self, key: &str, span: Span, input: ParseStream) -> syn::Result<()> {
        let number = |input: ParseStream| {
            let literal: LitInt = input.parse()?;
            literal.base10_parse::<u32>().map(|number| (number, literal.span()))
        };
        let names = || in_parentheses(input, |input| separated(input, Ident::parse));
        let always = |then| Rule { when: None, then, span };
        match key {
            "modifier" => self.set_kind(Kind::Modifier, span)?,
            "operand" => self.set_kind(Kind::Operand, span)?,
            "register" => self.set_kind(Kind::Register, span)?,
            "flags" => self.set_kind(Kind::Flags, span)?,
            "cpu" => self.set_kind(Kind::Cpu, span)?,
            "crate = .." => self.runtime = Some(input.call(syn::Path::parse_mod_style)?),
            "isa = .." => self.isa = Some(input.parse()?),
            "flags = .." => self.flags_type = Some(input.parse()?),
            "context = .." => self.context = Some(input.parse()?),
            "register = .." => self.register = Some(input.parse()?),
            "label = .." => self.label = Some(input.parse()?),
            "cpu = .." => self.cpu = Some(input.parse()?),
            "opcode = .." => self.opcode = Some(input.parse()?),
            "comment = .." => self.comment = Some(input.parse()?),
            "ordered(..)" => {
                self.ordered = in_parentheses(input, |input| separated(input, Type::parse))?
            }
            "wrap" | "wrap = .." | "nest" | "nest = .." => {
                self.instance = key.ends_with("..").then(|| input.parse()).transpose()?;
                let wraps = if bare(key) == "wrap" { Wraps::Struct } else { Wraps::Set };
                if self.wraps.replace(wraps).is_some() {
                    return Err(syn::Error::new(
                        span,
                        "keep one: `wrap` for a struct, `nest` for an enum",
                    ));
                }
            }
            "mnemonic = .." => self.mnemonic = Some(input.parse()?),
            "number = .." => self.number = Some(number(input)?),
            "stem = .." => self.stem = Some(input.parse()?),
            "flags(..)" => {
                self.flags.extend(in_parentheses(input, |input| separated(input, flag_setting))?)
            }
            "rules(..)" => {
                self.rules.extend(in_parentheses(input, |input| separated(input, rules::rule))?)
            }
            "requires = .." => self.rules.push(always(Consequence::Requires(expression(input)?))),
            "check = .." => self.rules.push(always(Consequence::Check(expression(input)?))),
            "ensure = .." => self.ensure = Some(expression(input)?),
            "complete = .." => self.complete = Some(expression(input)?),
            "like = .." => self.format.like = Some(input.parse()?),
            "width = .." => self.format.width = Some(number(input)?),
            "big_endian" | "little_endian" => {
                let earlier = self.format.is_big_endian.replace(key == "big_endian");
                if earlier.is_some() {
                    return Err(syn::Error::new(span, "a word has one byte order: remove one"));
                }
            }
            "fixed(..)" => self.format.fixed.extend(bits::fixed(input)?),
            "op_bits(..)" => self.format.op_bits = bits::pieces(input)?,
            "op = .." | "op(..)" if !self.op.is_empty() => {
                return Err(syn::Error::new(span, "`op` is given twice: remove one"));
            }
            "op = .." | "op(..)" => self.op = bits::op(input)?,
            "opposite = .." => self.opposite = Some(input.parse()?),
            "def" => self.set_role(Role::Def, span)?,
            "def_use" => self.set_role(Role::DefUse, span)?,
            "access = .." => self.access = Some(expression(input)?),
            "address" => self.set_role(Role::Address, span)?,
            "target" => self.set_role(Role::Target, span)?,
            "space" => self.set_role(Role::Space, span)?,
            "one_of(..)" => self.one_of = Some(in_parentheses(input, rules::values)?),
            "is = .." => self.constraint = Some(expression(input)?),
            "bits(..)" => self.bits = bits::pieces(input)?,
            "scale = .." => match number(input)? {
                (0, span) => return Err(syn::Error::new(span, "a scale is 1 or more")),
                (scale, _) => self.scale = Some(scale),
            },
            "means(..)" => self.means = names()?,
            "space_of(..)" => self.space_of = names()?,
            // Switches, which `has` finds.
            _ => {}
        }
        Ok(())
    }

    fn set_kind(&mut self, kind: Kind, span: Span) -> syn::Result<()> {
        if *self.kind.get_or_insert(kind) == kind {
            return Ok(());
        }
        Err(syn::Error::new(
            span,
            "an item is one of `modifier`, `operand`, `register`, `flags` and `cpu`: remove one",
        ))
    }

    fn set_role(&mut self, role: Role, span: Span) -> syn::Result<()> {
        match self.role.replace((role, span)) {
            None => Ok(()),
            Some(_) => Err(syn::Error::new(
                span,
                "a field has one role: remove one; `def_use` is read and written",
            )),
        }
    }

    pub fn span_of(&self, key: &str) -> Option<Span> {
        self.given.iter().find(|(given, _)| *given == key).map(|&(_, span)| span)
    }

    pub fn has(&self, key: &str) -> bool {
        self.span_of(key).is_some()
    }

    /// The path of `ptx-core`.
    pub fn runtime(&self) -> TokenStream {
        self.runtime.as_ref().map_or_else(|| quote!(::ptx_core), ToTokens::to_token_stream)
    }

    /// The rules that these options of the field `name` stand for.
    pub fn field_rules(&self, name: &str, span: Span) -> Vec<Rule> {
        let path = || rules::Path { field: name.into(), part: None, span };
        let always = |then| Rule { when: None, then, span };
        let one_of =
            self.one_of.iter().map(|values| always(Consequence::OneOf(path(), values.clone())));
        let constraint =
            self.constraint.iter().map(|tokens| always(Consequence::Is(path(), tokens.clone())));
        let is_set = || vec![vec![Test { path: path(), is_negated: false, values: None }]];
        let requirements =
            self.rules.iter().map(|rule| Rule { when: Some(is_set()), ..rule.clone() });
        one_of.chain(constraint).chain(requirements).collect()
    }
}

fn unknown_option(name: &str) -> String {
    let forms: Vec<_> = KEYS.iter().copied().filter(|key| bare(key) == name).collect();
    if !forms.is_empty() {
        return format!("write this option as `{}`", forms.join("` or `"));
    }
    let nearest = hint(name, "", KEYS.iter().map(|key| bare(key)));
    let help =
        if nearest.ends_with('?') { &nearest } else { "the glossary in the manual lists them" };
    format!("unknown option `{name}`; {help}")
}

fn flag_setting(input: ParseStream) -> syn::Result<FlagSetting> {
    let name = input.parse()?;
    let value = input.parse::<Option<Token![=]>>()?.map(|_| expression(input)).transpose()?;
    let condition =
        input.parse::<Option<Token![if]>>()?.map(|_| rules::condition(input)).transpose()?;
    Ok(FlagSetting { name, value, condition })
}
