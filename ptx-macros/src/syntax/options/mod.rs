//! Reads `#[ptx_instr(..)]` into typed options. `table` lists all that can stand there.

mod site;
mod table;
mod typed;
mod value;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Attribute, Ident, LitStr, Meta, Token, token};

pub use site::Site;
pub use table::{Reader, Row, Times};
pub use typed::{
    Derive, FamilyOptions, FieldOptions, FlagSetting, Format, ItemOptions, Kind, OtherMnemonic,
    Role, VariantOptions, Wraps,
};
use value::Value;

use crate::errors::{Errors, hint};

/// One option as the user wrote it.
#[derive(Clone)]
pub struct Written {
    pub row: &'static Row,
    pub span: Span,
    /// All its tokens, if it was read by [`split`].
    pub tokens: TokenStream,
}

/// The options on one item, variant or field, for the check that they belong there.
#[derive(Clone, Default)]
pub struct Given {
    pub options: Vec<Written>,
    /// Whether one could not be read. Checks then keep quiet about what seems to be missing.
    pub is_incomplete: bool,
}

impl Given {
    /// Where the first option with one of these names stands.
    pub fn span_of_any(&self, names: &[&str]) -> Option<Span> {
        self.options.iter().find(|each| names.contains(&each.row.name())).map(|each| each.span)
    }

    /// Why `row` cannot join these options, if it cannot.
    pub fn clash(&self, row: &Row) -> Option<String> {
        self.options.iter().find_map(|earlier| match (row.times, earlier.row.times) {
            (Times::Many, _) => None,
            _ if row.key == earlier.row.key => {
                Some(format!("{} is given twice: remove one", row.shown()))
            }
            (Times::OneOf(remedy), Times::OneOf(other)) if remedy == other => Some(remedy.into()),
            _ => None,
        })
    }
}

pub fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("ptx_instr")
}

/// The options of a struct or an enum. A struct is its own only variant; an enum's are defaults.
pub fn of_item(attrs: &[Attribute], errors: &mut Errors) -> (ItemOptions, VariantOptions, Given) {
    let (mut item, mut variant) = Default::default();
    let into = Targets { item: Some(&mut item), variant: Some(&mut variant), ..Targets::default() };
    let given = into.read(attrs, errors);
    (item, variant, given)
}

pub fn of_variant(attrs: &[Attribute], errors: &mut Errors) -> (VariantOptions, Given) {
    let mut variant = VariantOptions::default();
    let given = Targets { variant: Some(&mut variant), ..Targets::default() }.read(attrs, errors);
    (variant, given)
}

pub fn of_field(attrs: &[Attribute], errors: &mut Errors) -> (FieldOptions, Given) {
    let mut field = FieldOptions::default();
    let given = Targets { field: Some(&mut field), ..Targets::default() }.read(attrs, errors);
    (field, given)
}

/// Each option with its tokens, for a family to move them from one item to another.
pub fn split(attrs: &[Attribute], errors: &mut Errors) -> (ItemOptions, FamilyOptions, Given) {
    let (mut item, mut family) = Default::default();
    let into = Targets {
        item: Some(&mut item),
        family: Some(&mut family),
        keeps_tokens: true,
        ..Targets::default()
    };
    let given = into.read(attrs, errors);
    (item, family, given)
}

/// Where the values go. One that has no target is read and dropped: `check` reports it.
#[derive(Default)]
struct Targets<'a> {
    item: Option<&'a mut ItemOptions>,
    variant: Option<&'a mut VariantOptions>,
    field: Option<&'a mut FieldOptions>,
    family: Option<&'a mut FamilyOptions>,
    keeps_tokens: bool,
}

impl Targets<'_> {
    fn read(mut self, attrs: &[Attribute], errors: &mut Errors) -> Given {
        let (mut given, before) = (Given::default(), errors.count());
        for attribute in attrs.iter().filter(|attribute| is_ours(attribute)) {
            let read_all = |input: ParseStream| {
                self.read_list(input, &mut given, errors);
                Ok(())
            };
            if !matches!(attribute.meta, Meta::Path(_))
                && let Err(error) = attribute.parse_args_with(read_all)
            {
                errors.push(error);
            }
        }
        given.is_incomplete = errors.count() > before;
        given
    }

    /// After a mistake, goes on with the option after the next comma.
    fn read_list(&mut self, input: ParseStream, given: &mut Given, errors: &mut Errors) {
        while !input.is_empty() {
            match self.read_one(input, given) {
                Ok(written) if input.is_empty() || input.peek(Token![,]) => {
                    given.options.push(written);
                }
                Ok(_) => errors.push(input.error("expected `,` between options")),
                Err(error) => errors.push(error),
            }
            while let Ok(token) = input.parse::<TokenTree>() {
                if matches!(token, TokenTree::Punct(comma) if comma.as_char() == ',') {
                    break;
                }
            }
        }
    }

    fn read_one(&mut self, input: ParseStream, given: &Given) -> syn::Result<Written> {
        let (span, mut cursor) = (input.span(), input.cursor());
        let row = self.find_row(input)?;
        if let Some(message) = given.clash(row) {
            return Err(syn::Error::new(span, message));
        }
        input.parse::<Option<Token![=]>>()?;
        let value = Value { input, span };
        match row.reader {
            Reader::Item(read) => value.read_into(&mut self.item, read),
            Reader::Variant(read) => value.read_into(&mut self.variant, read),
            Reader::Field(read) => value.read_into(&mut self.field, read),
            Reader::Family(read) => value.read_into(&mut self.family, read),
        }?;
        let mut tokens = TokenStream::new();
        while self.keeps_tokens
            && cursor < input.cursor()
            && let Some((token, next)) = cursor.token_tree()
        {
            tokens.extend([token]);
            cursor = next;
        }
        Ok(Written { row, span, tokens })
    }

    /// Reads an option's name. Where a key has a row for fields and another, the target decides.
    fn find_row(&self, input: ParseStream) -> syn::Result<&'static Row> {
        if input.peek(LitStr) {
            return Ok(&table::TEMPLATE);
        }
        let span = input.span();
        let name = Ident::parse_any(input)
            .map_err(|_| syn::Error::new(span, "expected an option, or a template in quotes"))?
            .to_string();
        let form = match () {
            () if input.peek(Token![=]) => " = ..",
            () if input.peek(token::Paren) => "(..)",
            () => "",
        };
        let key = name.clone() + form;
        let rows = table::OPTIONS.iter().filter(|row| row.key == key);
        rows.min_by_key(|row| matches!(row.reader, Reader::Field(_)) != self.field.is_some())
            .ok_or_else(|| syn::Error::new(span, unknown_option(&name)))
    }
}

fn unknown_option(name: &str) -> String {
    let rows = table::OPTIONS.iter();
    let mut forms: Vec<_> =
        rows.clone().filter(|row| row.name() == name).map(|row| row.key).collect();
    forms.sort_unstable();
    forms.dedup();
    if !forms.is_empty() {
        return format!("write this option as `{}`", forms.join("` or `"));
    }
    let nearest = hint(name, "", rows.map(Row::name));
    let help =
        if nearest.ends_with('?') { &nearest } else { "the glossary in the manual lists them" };
    format!("unknown option `{name}`; {help}")
}
