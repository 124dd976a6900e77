//! Every option: how it is written, where it belongs and how its value is read.

use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, Path, Token, Type};

use super::site::Site::{self, *};
use super::typed::{
    Derive, FamilyOptions, FieldOptions, FlagSetting, ItemOptions, Kind, Role, VariantOptions,
    Wraps,
};
use super::value::{Read, Value};
use crate::syntax::alias::aliases;
use crate::syntax::interval::{integer, interval};
use crate::syntax::rules::{self, Consequence, Rule};
use crate::syntax::{bits, expression, in_parentheses, separated, twin, view};

pub struct Row {
    /// `name`, `name = ..` or `name(..)`. A name may have several forms.
    pub key: &'static str,
    pub sites: &'static [Site],
    pub times: Times,
    pub reader: Reader,
}

/// How often an option may be given in one place.
#[derive(Clone, Copy)]
pub enum Times {
    Once,
    Many,
    /// Once. Options that share this error message exclude each other.
    OneOf(&'static str),
}

/// What an option describes.
#[derive(Clone, Copy)]
pub enum Reader {
    Item(Read<ItemOptions>),
    Variant(Read<VariantOptions>),
    Field(Read<FieldOptions>),
    Family(Read<FamilyOptions>),
}

const ITEMS: &[Site] = &[Set, Struct, Spellings, Operand];
const ANY_ITEM: &[Site] = &[Set, Struct, Spellings, Operand, Layout, Flags, Data];
const TYPES: &[Site] = &[Spellings, Operand];
const INSTRUCTION_ITEMS: &[Site] = &[Set, Struct];
const WITH_RULES: &[Site] = &[Set, Struct, Variant, Operand, Alternative];
const WITH_REQUIREMENTS: &[Site] =
    &[Set, Struct, Variant, Wrap, Nest, Operand, Alternative, Spellings, Spelling];
const WITH_TEMPLATE: &[Site] = &[Set, Struct, Variant, Operand, Alternative, Spellings, Spelling];
const WITH_WORD: &[Site] = &[Set, Struct, Variant, Layout];
const OPCODES: &[Site] = &[Struct, Variant, Wrap];
const NUMBERED: &[Site] = &[Variant, Wrap, Nest, Spelling, Alternative, DataVariant];
const NAMED: &[Site] = &[Struct, Variant, Wrap, Spelling, Alternative];
const FIELDS: &[Site] = &[Field, OperandField];
const PLACED: &[Site] = &[Field, OperandField, LayoutField, Flag];
const NUMBERS: &[Site] = &[Field, OperandField, LayoutField];
const INSTRUCTIONS: &[Site] = &[Set, Struct, Variant, Wrap];
const ALIASED: &[Site] = &[Struct, Variant, Wrap, Operand, Alternative];
const VIEWS: &[Site] = &[Operand, Alternative, Spellings, Spelling];
const CODED: &[Site] = &[Operand, Alternative];
const MEMBERS: &[Site] = &[Struct, Variant, Operand, Alternative, Part];

const KIND: Times = Times::OneOf(
    "an item is one of `modifier`, `operand`, `register`, `flags`, `cpu` and `data`: remove one",
);
const INNER: Times = Times::OneOf("keep one: `wrap` for a struct, `nest` for an enum");
const ORDER: Times = Times::OneOf("a word has one byte order: remove one");
const FAMILY: Times = Times::OneOf("`family` is given twice: remove one");
const OP: Times = Times::OneOf("`op` is given twice: remove one");
const VIEW: Times = Times::OneOf("keep one: `view_of` if a write fills the register, or `part_of`");
const CODE: Times = Times::OneOf("keep one: `code` for one number, `codes` for a run");
const TRAILING: Times = Times::OneOf("`trailing` is given twice: remove one");
const ROLE: Times = Times::OneOf("a field has one role: remove one; `def_use` is read and written");

/// The one option that has no name: a string literal.
pub static TEMPLATE: Row = variant("", WITH_TEMPLATE, |o, v| v.parse(&mut o.template));

#[rustfmt::skip]
pub static OPTIONS: &[Row] = &[
    item("modifier", TYPES, |o, v| v.set(&mut o.kind, Kind::Modifier)).times(KIND),
    item("operand", TYPES, |o, v| v.set(&mut o.kind, Kind::Operand)).times(KIND),
    item("register", TYPES, |o, v| v.set(&mut o.kind, Kind::Register)).times(KIND),
    item("flags", &[Flags], |o, v| v.set(&mut o.kind, Kind::Flags)).times(KIND),
    item("cpu", &[Spellings], |o, v| v.set(&mut o.kind, Kind::Cpu)).times(KIND),
    item("data", &[Data], |o, v| v.set(&mut o.kind, Kind::Data)).times(KIND),
    item("crate = ..", ANY_ITEM, |o, v| v.with(&mut o.runtime, Path::parse_mod_style)),
    item("isa = ..", ITEMS, |o, v| v.parse(&mut o.isa)),
    item("flags = ..", INSTRUCTION_ITEMS, |o, v| v.parse(&mut o.flags)),
    item("context = ..", ITEMS, |o, v| v.parse(&mut o.context)),
    item("register = ..", ITEMS, |o, v| v.parse(&mut o.register)),
    item("label = ..", &[Set], |o, v| v.parse(&mut o.label)),
    item("cpu = ..", &[Set, Struct, Layout, Operand], |o, v| v.parse(&mut o.cpu)),
    item("opcode = ..", &[Set], |o, v| v.parse(&mut o.opcode)),
    item("dialect = ..", ITEMS, |o, v| v.expression(&mut o.dialect)),
    item("comment = ..", INSTRUCTION_ITEMS, |o, v| v.parse(&mut o.comment)),
    item("ordered(..)", INSTRUCTION_ITEMS, |o, v| v.list(&mut o.ordered, Type::parse)),
    item("format", &[Set], |o, v| v.mark(&mut o.format)),
    item("own_text", &[Operand], |o, v| v.mark(&mut o.own_text)),
    item("no_parse", ITEMS, |o, v| v.mark(&mut o.no_parse)),
    item("no_encode", ITEMS, |o, v| v.mark(&mut o.no_encode)),
    item("decoded = ..", &[Data], |o, v| v.expression(&mut o.decoded)),
    item("no_bits", TYPES, |o, v| v.mark(&mut o.no_bits)),

    variant("wrap", &[Set, Wrap], |o, v| v.set(&mut o.wraps, Wraps::Struct)).times(INNER),
    variant("wrap = ..", &[Wrap], |o, v| instance(o, v, Wraps::Struct)).times(INNER),
    variant("nest", &[Nest], |o, v| v.set(&mut o.wraps, Wraps::Set)).times(INNER),
    variant("nest = ..", &[Nest], |o, v| instance(o, v, Wraps::Set)).times(INNER),
    variant("mnemonic = ..", NAMED, |o, v| v.parse(&mut o.mnemonic)),
    variant("mnemonics(..)", &[Wrap], |o, v| v.list(&mut o.mnemonics, Parse::parse)).many(),
    variant("number = ..", NUMBERED, |o, v| v.number(&mut o.number)),
    variant("stem = ..", &[Struct, Variant], |o, v| v.parse(&mut o.stem)),
    variant("flags(..)", INSTRUCTIONS, |o, v| v.list(&mut o.flags, flag)).many(),
    variant("conditions(..)", WITH_RULES, |o, v| v.list(&mut o.conditions, rules::named)).many(),
    variant("rules(..)", WITH_RULES, |o, v| v.list(&mut o.rules, rules::rule)).many(),
    variant("requires = ..", WITH_REQUIREMENTS, |o, v| always(o, v, |it| Consequence::Requires(it.into()))).many(),
    variant("check = ..", WITH_RULES, |o, v| always(o, v, Consequence::Check)).many(),
    variant("ensure = ..", WITH_RULES, ensure).many(),
    variant("ensure(..)", &[Set, Struct, Variant, Wrap, Operand, Alternative], |o, v| v.list(&mut o.limits, rules::rule)).many(),
    variant("verify = ..", &[Struct, Variant], |o, v| v.push(&mut o.verified, expression)).many(),
    variant("complete = ..", &[Set, Struct, Variant], complete).many(),
    variant("like = ..", WITH_WORD, |o, v| v.parse(&mut o.format.like)),
    variant("width = ..", WITH_WORD, |o, v| v.number(&mut o.format.width)),
    variant("big_endian", WITH_WORD, |o, v| v.set(&mut o.format.is_big_endian, true)).times(ORDER),
    variant("little_endian", WITH_WORD, |o, v| v.set(&mut o.format.is_big_endian, false)).times(ORDER),
    variant("fixed(..)", &[Set, Struct, Variant, Layout, Operand, Alternative], |o, v| v.list(&mut o.format.fixed, bits::fixed)).many(),
    variant("ignored(..)", WITH_WORD, |o, v| v.list(&mut o.format.ignored, bits::ignored)).many(),
    variant("op_offset = ..", WITH_WORD, |o, v| v.number(&mut o.format.op_offset)),
    variant("op_bits(..)", WITH_WORD, |o, v| v.extend(&mut o.format.op_bits, bits::pieces)),
    variant("op = ..", OPCODES, |o, v| v.push(&mut o.op, bits::op)).times(OP),
    variant("op(..)", OPCODES, |o, v| v.extend(&mut o.op, bits::op_per_cpu)).times(OP),
    variant("inside(..)", &[Variant, Wrap, Nest], |o, v| v.list(&mut o.inside, Ident::parse)).many(),
    variant("short_for(..)", &[Variant, Wrap], |o, v| v.list(&mut o.twins, twin::twin)).many(),
    variant("prints_long", &[Set, Variant, Wrap], |o, v| v.mark(&mut o.prints_long)),
    variant("alias(..)", ALIASED, |o, v| v.extend(&mut o.aliases, |i| aliases(i, true))).many(),
    variant("reads(..)", &[Struct, Variant, Wrap, Operand, Alternative, Spelling], |o, v| v.extend(&mut o.aliases, |i| aliases(i, false))).many(),
    variant("view_of = ..", VIEWS, |o, v| v.with(&mut o.view, |i| view::view(i, false))).times(VIEW),
    variant("part_of = ..", VIEWS, |o, v| v.with(&mut o.view, |i| view::view(i, true))).times(VIEW),
    variant("def_use", &[Wrap], |o, v| v.mark(&mut o.reads_defs)),
    variant("defs(..)", INSTRUCTIONS, |o, v| v.list(&mut o.defs, view::implicit)).many(),
    variant("uses(..)", INSTRUCTIONS, |o, v| v.list(&mut o.uses, view::implicit)).many(),
    variant("code = ..", CODED, |o, v| v.with(&mut o.codes, interval)).times(CODE),
    variant("codes = ..", CODED, |o, v| v.with(&mut o.codes, interval)).times(CODE),
    variant("otherwise", &[Alternative], |o, v| v.mark(&mut o.otherwise)),
    variant("codes(..)", &[Alternative], |o, v| v.list(&mut o.code_ranges, interval)).times(CODE),
    variant("trailing", CODED, |o, v| v.mark(&mut o.trailing)),
    variant("jump", &[Struct, Variant, Wrap, Nest], |o, v| v.mark(&mut o.jump)),
    variant("opposite = ..", &[Variant, Wrap], |o, v| v.parse(&mut o.opposite)),

    field("def", FIELDS, |o, v| v.set(&mut o.role, Role::Def)).times(ROLE),
    field("def_use", FIELDS, |o, v| v.set(&mut o.role, Role::DefUse)).times(ROLE),
    field("address", FIELDS, |o, v| v.set(&mut o.role, Role::Address)).times(ROLE),
    field("target", &[Field], |o, v| v.set(&mut o.role, Role::Target)).times(ROLE),
    field("space", FIELDS, |o, v| v.set(&mut o.role, Role::Space)).times(ROLE),
    field("access = ..", FIELDS, |o, v| v.expression(&mut o.access)),
    field("condition", &[Field], |o, v| v.mark(&mut o.condition)),
    field("default", FIELDS, |o, v| v.mark(&mut o.default)),
    field("skip", &[Field, OperandField, DataField], |o, v| v.mark(&mut o.skip)),
    field("implied = ..", &[Field], |o, v| v.expression(&mut o.implied)),
    field("one_of(..)", FIELDS, |o, v| v.with(&mut o.one_of, |i| in_parentheses(i, rules::values))),
    field("fits = ..", &[Field], |o, v| v.expression(&mut o.fits)),
    field("is = ..", FIELDS, |o, v| v.expression(&mut o.constraint)),
    field("requires = ..", FIELDS, |o, v| v.push(&mut o.requirements, expression)).many(),
    field("bits(..)", PLACED, |o, v| v.extend(&mut o.bits, bits::pieces)),
    field("signed", NUMBERS, |o, v| v.mark(&mut o.signed)),
    field("scale = ..", NUMBERS, |o, v| v.number(&mut o.scale)),
    field("either_sign", NUMBERS, |o, v| v.mark(&mut o.either_sign)),
    field("bias = ..", NUMBERS, |o, v| v.with(&mut o.bias, integer)),
    field("none = ..", NUMBERS, |o, v| v.with(&mut o.none, integer)),
    field("range(..)", FIELDS, |o, v| v.list(&mut o.range, interval)),
    field("trailing", NUMBERS, |o, v| v.mark(&mut o.trailing)).times(TRAILING),
    field("trailing = ..", NUMBERS, |o, v| v.number(&mut o.trailing_width)).times(TRAILING),
    field("shared", NUMBERS, |o, v| v.mark(&mut o.shared)),
    field("relative = ..", NUMBERS, |o, v| v.parse(&mut o.relative)),
    field("modular", NUMBERS, |o, v| v.mark(&mut o.modular)),
    field("unit = ..", NUMBERS, |o, v| v.number(&mut o.unit)),
    field("means(..)", &[Flag], |o, v| v.list(&mut o.means, Ident::parse)),
    field("space_of(..)", &[Flag], |o, v| v.list(&mut o.space_of, Ident::parse)),

    family("family", &[Family], |o, v| v.mark(&mut o.family)).times(FAMILY),
    family("family = ..", &[Family], |o, v| v.with(&mut o.starts_from, Path::parse_mod_style)).times(FAMILY),
    family("base", &[Family], |o, v| v.mark(&mut o.base)),
    family("derive(..)", &[Family], |o, v| v.list(&mut o.derives, derive)).many(),
    family("non_exhaustive", &[Family], |o, v| v.mark(&mut o.non_exhaustive)),
    family("part", &[Part], |o, v| v.mark(&mut o.part)),
    family("has = ..", MEMBERS, |o, v| v.push(&mut o.parts, Ident::parse)).many(),
    family("has(..)", MEMBERS, parts).many(),
    family("has", FIELDS, |o, v| v.mark(&mut o.placeholder)),
    family("spelled_out", &[Constant], |o, v| v.mark(&mut o.spelled_out)),
];

impl Row {
    pub fn name(&self) -> &'static str {
        self.key.split([' ', '(']).next().unwrap_or(self.key)
    }

    /// How a message calls it.
    pub fn shown(&self) -> String {
        if self.key.is_empty() { "a template".into() } else { format!("`{}`", self.name()) }
    }

    const fn times(self, times: Times) -> Self {
        Self { times, ..self }
    }

    const fn many(self) -> Self {
        self.times(Times::Many)
    }
}

const fn item(key: &'static str, sites: &'static [Site], read: Read<ItemOptions>) -> Row {
    Row { key, sites, times: Times::Once, reader: Reader::Item(read) }
}

const fn variant(key: &'static str, sites: &'static [Site], read: Read<VariantOptions>) -> Row {
    Row { key, sites, times: Times::Once, reader: Reader::Variant(read) }
}

const fn field(key: &'static str, sites: &'static [Site], read: Read<FieldOptions>) -> Row {
    Row { key, sites, times: Times::Once, reader: Reader::Field(read) }
}

const fn family(key: &'static str, sites: &'static [Site], read: Read<FamilyOptions>) -> Row {
    Row { key, sites, times: Times::Once, reader: Reader::Family(read) }
}

fn instance(options: &mut VariantOptions, value: Value<'_>, wraps: Wraps) -> syn::Result<()> {
    options.wraps = Some(wraps);
    value.parse(&mut options.instance)
}

/// An option that is short for a rule with no condition.
fn always(
    options: &mut VariantOptions,
    value: Value<'_>,
    then: fn(proc_macro2::TokenStream) -> Consequence,
) -> syn::Result<()> {
    let span = value.span;
    value.push(&mut options.rules, |input| {
        Ok(Rule { when: None, then: then(expression(input)?), span })
    })
}

fn flag(input: ParseStream) -> syn::Result<FlagSetting> {
    let name = input.parse()?;
    let value = input.parse::<Option<Token![=]>>()?.map(|_| expression(input)).transpose()?;
    Ok(FlagSetting { name, value, condition: rules::optional_condition(input)? })
}

/// Several functions make one, which stops at the first that refuses.
fn ensure(options: &mut VariantOptions, value: Value<'_>) -> syn::Result<()> {
    let next = expression(value.input)?;
    options.ensure = Some(match options.ensure.take() {
        Some(first) => {
            quote!((|__it: &Self, __op| #first(__it, __op).and_then(|()| #next(__it, __op))))
        }
        None => next,
    });
    Ok(())
}

/// Several functions make one, which calls each in turn.
fn complete(options: &mut VariantOptions, value: Value<'_>) -> syn::Result<()> {
    let next = expression(value.input)?;
    options.complete = Some(match options.complete.take() {
        Some(first) => quote!((|__it: &mut Self, __op| { #first(__it, __op); #next(__it, __op) })),
        None => next,
    });
    Ok(())
}

fn derive(input: ParseStream) -> syn::Result<Derive> {
    let path = Path::parse_mod_style(input)?;
    let kind = input.parse::<Option<Token![if]>>()?.map(|_| input.parse::<Ident>()).transpose()?;
    let only_for = kind.map(|kind| match kind.to_string().as_str() {
        "modifier" => Ok(Kind::Modifier),
        "operand" => Ok(Kind::Operand),
        "register" => Ok(Kind::Register),
        _ => Err(syn::Error::new(kind.span(), "expected `modifier`, `operand` or `register`")),
    });
    Ok(Derive { path, only_for: only_for.transpose()? })
}

/// `(A, .., B)`, where `..` stands for the item's own fields.
fn parts(options: &mut FamilyOptions, value: Value<'_>) -> syn::Result<()> {
    let part_or_dots = |input: ParseStream| match input.peek(Token![..]) {
        true => input.parse::<Token![..]>().map(|_| None),
        false => input.parse().map(Some),
    };
    for part in in_parentheses(value.input, |input| separated(input, part_or_dots))? {
        match part {
            Some(name) => options.parts.push(name),
            None if options.parts_before_fields.replace(options.parts.len()).is_none() => {}
            None => return Err(syn::Error::new(value.span, "`..` is given twice: remove one")),
        }
    }
    Ok(())
}
