//! The grammar of rules and of the conditions in them.

use std::fmt;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Member, Token, bracketed, token};

use super::interval::{Interval, integer, interval, starts_integer};
use super::{expression, in_parentheses, separated};

syn::custom_keyword!(is);
syn::custom_keyword!(not);
syn::custom_keyword!(check);
syn::custom_keyword!(requires);

#[derive(Clone)]
pub struct Rule {
    pub when: Option<Condition>,
    pub then: Consequence,
    pub span: Span,
}

#[derive(Clone)]
pub enum Consequence {
    Holds(Condition),
    /// The option `one_of`, which unlike `in` lets an `Option` be `None`.
    OneOf(Path, Values),
    Requires(Requirement),
    Is(Path, TokenStream),
    Check(TokenStream),
}

/// Alternatives, each of tests that must all hold.
pub type Condition = Vec<Vec<Test>>;

/// Whether it only asks which spellings the fields have, which compiles to masks.
pub fn tests_spellings(condition: &Condition) -> bool {
    condition.iter().flatten().all(|test| test.values.as_ref().is_none_or(Values::are_variants))
}

/// `name = condition`.
#[derive(Clone)]
pub struct NamedCondition {
    pub name: Ident,
    pub condition: Condition,
}

/// With no `values`, whether the field is set.
#[derive(Clone)]
pub struct Test {
    pub path: Path,
    pub is_negated: bool,
    pub values: Option<Values>,
}

/// `field` or `field.part`.
#[derive(Clone)]
pub struct Path {
    pub field: String,
    pub part: Option<Member>,
    pub span: Span,
}

impl Path {
    pub fn member(&self) -> Member {
        match self.field.parse() {
            Ok(index) => Member::Unnamed(syn::Index { index, span: self.span }),
            Err(_) => Member::Named(Ident::new_raw(&self.field, self.span)),
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.field)?;
        self.part.iter().try_for_each(|part| write!(formatter, ".{}", name_of(part)))
    }
}

/// Variants of an enum, one by one and as `..LIST`; or runs of integers.
#[derive(Clone, Default)]
pub struct Values {
    pub variants: Vec<syn::Path>,
    pub lists: Vec<List>,
    pub intervals: Vec<Interval>,
    /// What follows `==`. A variant is in `variants` too.
    pub equal_to: Option<Constant>,
}

impl Values {
    /// Whether they are all variants, which is what `rules` and `one_of` can test.
    pub fn are_variants(&self) -> bool {
        self.intervals.is_empty() && (self.equal_to.is_none() || !self.variants.is_empty())
    }
}

/// What a field is equal to.
#[derive(Clone)]
pub enum Constant {
    /// Another field: a name in lower case.
    Field(Ident),
    /// A variant or a constant of the field's type, such as `Zero`.
    Name(Ident),
    /// Anything else that is both a pattern and an expression, such as `-1` or `X(0)`.
    Other(TokenStream),
}

/// A constant slice of variants.
#[derive(Clone)]
pub struct List {
    pub path: syn::Path,
    /// `..LIST!`: the constant has `spelled_out`, so a macro of its name gives its variants.
    pub is_spelled_out: bool,
}

#[derive(Clone)]
pub struct Requirement {
    pub value: TokenStream,
    /// `NAME!`, as for a [`List`].
    pub is_spelled_out: bool,
}

impl From<TokenStream> for Requirement {
    fn from(tokens: TokenStream) -> Self {
        let mut tokens: Vec<_> = tokens.into_iter().collect();
        let mark =
            tokens.pop_if(|last| matches!(last, TokenTree::Punct(it) if it.as_char() == '!'));
        Self { value: tokens.into_iter().collect(), is_spelled_out: mark.is_some() }
    }
}

/// A member's name as a template writes it.
pub fn name_of(member: &Member) -> String {
    match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

fn path(input: ParseStream) -> syn::Result<Path> {
    let span = input.span();
    let field =
        input.parse::<Member>().map_err(|_| syn::Error::new(span, "expected a field's name"))?;
    let part = input.parse::<Option<Token![.]>>()?.map(|_| input.parse()).transpose()?;
    Ok(Path { field: name_of(&field), part, span })
}

pub fn values(input: ParseStream) -> syn::Result<Values> {
    let mut values = Values::default();
    separated(input, |input| {
        let ahead = input.fork();
        let _ = ahead
            .parse::<Token![..=]>()
            .map(drop)
            .or_else(|_| ahead.parse::<Token![..]>().map(drop));
        if starts_integer(&ahead) {
            values.intervals.push(interval(input)?);
            return Ok(());
        }
        let is_list = input.parse::<Option<Token![..]>>()?.is_some();
        let path = input.call(syn::Path::parse_mod_style)?;
        if is_list {
            let is_spelled_out = input.parse::<Option<Token![!]>>()?.is_some();
            values.lists.push(List { path, is_spelled_out });
        } else {
            values.variants.push(path);
        }
        Ok(())
    })?;
    Ok(values)
}

pub fn constant(input: ParseStream) -> syn::Result<Constant> {
    let (span, mut tokens) = (input.span(), TokenStream::new());
    while !(input.is_empty()
        || input.peek(Token![,])
        || input.peek(Token![&&])
        || input.peek(Token![||])
        || input.peek(Token![=>]))
    {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    match syn::parse2::<Ident>(tokens.clone()) {
        _ if tokens.is_empty() => Err(syn::Error::new(span, "expected a value")),
        Ok(name) if name.unraw().to_string().starts_with(char::is_uppercase) => {
            Ok(Constant::Name(name))
        }
        Ok(name) => Ok(Constant::Field(name)),
        Err(_) => Ok(Constant::Other(tokens)),
    }
}

fn equal_to(input: ParseStream) -> syn::Result<Values> {
    let constant = constant(input)?;
    let variant = match &constant {
        Constant::Field(_) => None,
        Constant::Name(name) => Some(name.clone().into()),
        Constant::Other(tokens) => syn::parse2(tokens.clone()).ok(),
    };
    Ok(Values {
        variants: variant.into_iter().collect(),
        equal_to: Some(constant),
        ..Values::default()
    })
}

/// `< 32` and its kin, as the integers for which it holds.
fn comparison(input: ParseStream) -> syn::Result<Option<Interval>> {
    let span = input.span();
    let (least, most) = if input.parse::<Option<Token![<=]>>()?.is_some() {
        (i128::MIN, integer(input)?)
    } else if input.parse::<Option<Token![>=]>>()?.is_some() {
        (integer(input)?, i128::MAX)
    } else if input.parse::<Option<Token![<]>>()?.is_some() {
        (i128::MIN, integer(input)? - 1)
    } else if input.parse::<Option<Token![>]>>()?.is_some() {
        (integer(input)? + 1, i128::MAX)
    } else {
        return Ok(None);
    };
    Ok(Some(Interval { least, most, span }))
}

fn test(input: ParseStream) -> syn::Result<Test> {
    if input.parse::<Option<Token![!]>>()?.is_some() {
        return Ok(Test { path: path(input)?, is_negated: true, values: None });
    }
    let path = path(input)?;
    let is_unequal = input.parse::<Option<Token![!=]>>()?.is_some();
    if is_unequal || input.parse::<Option<Token![==]>>()?.is_some() {
        return Ok(Test { path, is_negated: is_unequal, values: Some(equal_to(input)?) });
    } else if let Some(interval) = comparison(input)? {
        let values = Values { intervals: vec![interval], ..Values::default() };
        return Ok(Test { path, is_negated: false, values: Some(values) });
    }
    let is_negated = input.parse::<Option<not>>()?.is_some();
    if !is_negated && !input.peek(Token![in]) {
        return Ok(Test { path, is_negated, values: None });
    }
    input.parse::<Token![in]>()?;
    if !input.peek(token::Bracket) {
        let values = Values { intervals: vec![interval(input)?], ..Values::default() };
        return Ok(Test { path, is_negated, values: Some(values) });
    }
    let content;
    bracketed!(content in input);
    Ok(Test { path, is_negated, values: Some(values(&content)?) })
}

pub fn condition(input: ParseStream) -> syn::Result<Condition> {
    let (mut alternatives, mut tests) = (Vec::new(), vec![test(input)?]);
    loop {
        if input.parse::<Option<Token![||]>>()?.is_some() {
            alternatives.push(std::mem::take(&mut tests));
        } else if input.parse::<Option<Token![&&]>>()?.is_none() {
            alternatives.push(tests);
            return Ok(alternatives);
        }
        tests.push(test(input)?);
    }
}

/// `if condition`, or nothing.
pub fn optional_condition(input: ParseStream) -> syn::Result<Option<Condition>> {
    input.parse::<Option<Token![if]>>()?.map(|_| condition(input)).transpose()
}

pub fn named(input: ParseStream) -> syn::Result<NamedCondition> {
    let name = input.parse()?;
    input.parse::<Token![=]>()?;
    Ok(NamedCondition { name, condition: condition(input)? })
}

fn consequence(input: ParseStream) -> syn::Result<Consequence> {
    if (input.peek(requires) || input.peek(check)) && input.peek2(token::Paren) {
        let is_check = input.parse::<Ident>()? == "check";
        let tokens = in_parentheses(input, |input| input.parse::<TokenStream>())?;
        return Ok(if is_check {
            Consequence::Check(tokens)
        } else {
            Consequence::Requires(Requirement::from(tokens))
        });
    }
    let ahead = input.fork();
    if path(&ahead).is_ok() && ahead.peek(is) {
        let path = path(input)?;
        input.parse::<is>()?;
        return Ok(Consequence::Is(path, expression(input)?));
    }
    condition(input).map(Consequence::Holds)
}

pub fn rule(input: ParseStream) -> syn::Result<Rule> {
    let span = input.span();
    match consequence(input)? {
        Consequence::Holds(when) if input.parse::<Option<Token![=>]>>()?.is_some() => {
            Ok(Rule { when: Some(when), then: consequence(input)?, span })
        }
        then if input.is_empty() || input.peek(Token![,]) => Ok(Rule { when: None, then, span }),
        _ => Err(input.error("expected `=>`, `&&`, `||`, `in [..]`, `==`, `!=` or `,`")),
    }
}
