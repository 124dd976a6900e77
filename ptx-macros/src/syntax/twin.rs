//! The grammar of `short_for(Long { field: value, .. } if condition)`.

use syn::parse::ParseStream;
use syn::{Ident, Member, Token, braced, parenthesized, token};

use super::rules::{self, Condition, Constant};
use super::separated;

#[derive(Clone)]
pub struct Twin {
    /// The variant that this one is short for.
    pub long: Ident,
    /// Each field of that variant, and what it holds.
    pub fields: Vec<(Member, Constant)>,
    /// On the fields of the short variant.
    pub condition: Option<Condition>,
}

impl Twin {
    /// The fields of the short variant, in the order in which they first appear.
    pub fn names(&self) -> Vec<&Ident> {
        let mut names = Vec::new();
        for (_, constant) in &self.fields {
            if let Constant::Field(name) = constant
                && !names.contains(&name)
            {
                names.push(name);
            }
        }
        names
    }
}

pub fn twin(input: ParseStream) -> syn::Result<Twin> {
    let (long, content) = (input.parse()?, input.fork());
    let mut fields = Vec::new();
    if content.peek(token::Brace) {
        let content;
        braced!(content in input);
        fields = separated(&content, field)?;
    } else if content.peek(token::Paren) {
        let content;
        parenthesized!(content in input);
        let values = separated(&content, rules::constant)?.into_iter().enumerate();
        fields = values.map(|(position, value)| (position.into(), value)).collect();
    }
    Ok(Twin { long, fields, condition: rules::optional_condition(input)? })
}

/// `name: value`, or `name` alone for the short variant's field of that name.
fn field(input: ParseStream) -> syn::Result<(Member, Constant)> {
    match input.parse()? {
        Member::Named(name) if !input.peek(Token![:]) => {
            Ok((Member::Named(name.clone()), Constant::Field(name)))
        }
        member => Ok((member, input.parse::<Token![:]>().and_then(|_| rules::constant(input))?)),
    }
}
