//! The values of the options, by what they describe.
//!
//! An option that has no value is the span where it stands, or `None`.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Ident, LitStr, Type};

use crate::syntax::alias::Alias;
use crate::syntax::bits::{PerCpu, Range};
use crate::syntax::interval::Interval;
use crate::syntax::origin::Origin;
use crate::syntax::rules::{Condition, NamedCondition, Rule, Values};
use crate::syntax::twin::Twin;
use crate::syntax::view::{Implicit, View};

/// What holds for a struct or an enum as a whole.
#[derive(Default)]
pub struct ItemOptions {
    pub kind: Option<Kind>,
    pub runtime: Option<syn::Path>,
    pub isa: Option<Type>,
    pub flags: Option<Type>,
    pub context: Option<Type>,
    pub register: Option<Type>,
    pub label: Option<Type>,
    pub cpu: Option<Type>,
    pub opcode: Option<Ident>,
    pub dialect: Option<TokenStream>,
    pub comment: Option<LitStr>,
    pub ordered: Vec<Type>,
    pub format: Option<Span>,
    pub own_text: Option<Span>,
    pub no_parse: Option<Span>,
    pub no_encode: Option<Span>,
    pub no_bits: Option<Span>,
    pub decoded: Option<TokenStream>,
}

/// What holds for one instruction, or for one alternative of an operand.
#[derive(Clone, Default)]
pub struct VariantOptions {
    pub template: Option<LitStr>,
    pub wraps: Option<Wraps>,
    /// A concrete type that stands for a generic wrapped one in constant tables.
    pub instance: Option<Type>,
    pub mnemonic: Option<LitStr>,
    /// Further mnemonics that the parser accepts.
    pub mnemonics: Vec<OtherMnemonic>,
    pub number: Option<(u32, Span)>,
    pub stem: Option<LitStr>,
    pub flags: Vec<FlagSetting>,
    pub conditions: Vec<NamedCondition>,
    pub rules: Vec<Rule>,
    /// `ensure(..)`.
    pub limits: Vec<Rule>,
    pub ensure: Option<TokenStream>,
    /// `verify = ..`.
    pub verified: Vec<TokenStream>,
    pub complete: Option<TokenStream>,
    pub format: Format,
    /// One number, or one for each piece of `op_bits`.
    pub op: Vec<PerCpu<Vec<u128>>>,
    pub inside: Vec<Ident>,
    pub twins: Vec<Twin>,
    pub prints_long: Option<Span>,
    pub aliases: Vec<Alias>,
    pub view: Option<View>,
    pub defs: Vec<Implicit>,
    pub uses: Vec<Implicit>,
    /// `def_use`.
    pub reads_defs: Option<Span>,
    pub codes: Option<Interval>,
    /// It has the codes that no earlier alternative has a value for.
    pub otherwise: Option<Span>,
    /// `codes(..)`, which its field's numbers are as they stand. `codes` then spans them, from 0.
    pub code_ranges: Vec<Interval>,
    pub trailing: Option<Span>,
    pub jump: Option<Span>,
    pub opposite: Option<Ident>,
}

/// An entry of `mnemonics(..)`.
#[derive(Clone)]
pub struct OtherMnemonic {
    pub name: LitStr,
    /// The `bool` of the wrapped struct that reading this name sets, and that has it printed.
    pub field: Option<Ident>,
}

impl syn::parse::Parse for OtherMnemonic {
    fn parse(input: syn::parse::ParseStream) -> syn::Result<Self> {
        let (name, condition) = (input.parse()?, input.parse::<Option<syn::Token![if]>>()?);
        Ok(Self { name, field: condition.map(|_| input.parse()).transpose()? })
    }
}

#[derive(Default)]
pub struct FieldOptions {
    pub role: Option<Role>,
    pub access: Option<TokenStream>,
    pub condition: Option<Span>,
    pub default: Option<Span>,
    pub skip: Option<Span>,
    pub implied: Option<TokenStream>,
    pub one_of: Option<Values>,
    pub fits: Option<TokenStream>,
    pub constraint: Option<TokenStream>,
    pub requirements: Vec<TokenStream>,
    pub bits: Vec<PerCpu<Vec<Range>>>,
    pub signed: Option<Span>,
    pub scale: Option<(u32, Span)>,
    pub either_sign: Option<Span>,
    pub bias: Option<i128>,
    pub none: Option<i128>,
    /// In rising order, once the model has it.
    pub range: Vec<Interval>,
    pub trailing: Option<Span>,
    /// The bits of `trailing = ..`.
    pub trailing_width: Option<(u32, Span)>,
    pub shared: Option<Span>,
    pub relative: Option<Origin>,
    pub modular: Option<Span>,
    pub unit: Option<(u32, Span)>,
    pub means: Vec<Ident>,
    pub space_of: Vec<Ident>,
}

/// What a family reads and removes before its members expand.
#[derive(Default)]
pub struct FamilyOptions {
    pub family: Option<Span>,
    /// The base that `family = ..` names.
    pub starts_from: Option<syn::Path>,
    pub base: Option<Span>,
    pub part: Option<Span>,
    pub spelled_out: Option<Span>,
    pub derives: Vec<Derive>,
    pub non_exhaustive: Option<Span>,
    /// The parts that `has` names.
    pub parts: Vec<Ident>,
    /// How many of them stand before the `..` of `has(A, .., B)`, if there is one.
    pub parts_before_fields: Option<usize>,
    /// A bare `has`, on a field that marks where a part's fields go.
    pub placeholder: Option<Span>,
}

/// `Clone`, or `Copy if modifier`.
pub struct Derive {
    pub path: syn::Path,
    pub only_for: Option<Kind>,
}

impl ItemOptions {
    /// The path of `ptx-core`.
    pub fn runtime(&self) -> TokenStream {
        self.runtime.as_ref().map_or_else(|| quote!(::ptx_core), ToTokens::to_token_stream)
    }
}

/// What an item is, if not an instruction or a set of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Modifier,
    Operand,
    Register,
    Flags,
    Cpu,
    Data,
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
    pub ignored: Vec<PerCpu<(Range, u128)>>,
    pub op_bits: Vec<PerCpu<Vec<Range>>>,
    pub op_offset: Option<(u32, Span)>,
}

impl Format {
    pub fn is_given(&self) -> bool {
        self.like.is_some()
            || self.width.is_some()
            || self.is_big_endian.is_some()
            || !self.fixed.is_empty()
            || !self.ignored.is_empty()
            || !self.op_bits.is_empty()
            || self.op_offset.is_some()
    }
}
