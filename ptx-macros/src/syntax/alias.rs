//! The grammar of `alias(..)` and `reads(..)`.

use proc_macro2::TokenStream;
use syn::parse::ParseStream;
use syn::{Ident, LitStr, Token, Type};

use super::rules::{self, Condition};
use super::{expression, in_parentheses, separated};

#[derive(Clone)]
pub struct Alias {
    pub template: LitStr,
    pub condition: Option<Condition>,
    /// Whether it is an `alias`, and not a `reads`.
    pub prints: bool,
    /// The operands of a computed alias that are no fields.
    pub operands: Vec<(Ident, Type)>,
    pub read: Option<TokenStream>,
    pub print: Option<TokenStream>,
}

/// Templates, each perhaps with `if condition` and then `name: Type`, `read = f` and `print = g`.
pub fn aliases(input: ParseStream, prints: bool) -> syn::Result<Vec<Alias>> {
    let mut aliases: Vec<Alias> = Vec::new();
    let entry = |input: ParseStream| {
        let Some(last) = aliases.last_mut().filter(|_| !input.peek(LitStr)) else {
            let (template, condition) = (input.parse()?, rules::optional_condition(input)?);
            let (operands, read, print) = Default::default();
            aliases.push(Alias { template, condition, prints, operands, read, print });
            return Ok(());
        };
        let name: Ident = input.parse()?;
        if input.parse::<Option<Token![:]>>()?.is_some() {
            last.operands.push((name, input.parse()?));
            return Ok(());
        }
        let function = match name.to_string().as_str() {
            "read" if last.read.is_none() => &mut last.read,
            "print" if last.print.is_none() && prints => &mut last.print,
            _ => {
                let message = "expected a template, `name: Type`, one `read = ..`, or in an `alias` one `print = ..`";
                return Err(syn::Error::new(name.span(), message));
            }
        };
        input.parse::<Token![=]>()?;
        *function = Some(expression(input)?);
        Ok(())
    };
    in_parentheses(input, |input| separated(input, entry))?;
    Ok(aliases)
}
