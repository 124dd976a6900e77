//! The grammar of `view_of = Reg::X(n)`, and of the registers that an instruction does not name.

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Ident, Path};

use super::expression;
use super::rules::{self, Condition};

/// A register of a whole file, written so that it is both an expression and a pattern.
#[derive(Clone)]
pub struct View {
    /// With `__view0`, `__view1` and so on in place of the names.
    pub register: TokenStream,
    /// `self`, or one name for each field.
    pub names: Vec<Ident>,
    /// The file's type: `Reg` in `Reg::X(n)` and in `Reg(n)`.
    pub file: Path,
    /// Whether a write keeps the rest of the register.
    pub is_part: bool,
}

/// An entry of `defs(..)` or `uses(..)`.
#[derive(Clone)]
pub struct Implicit {
    pub register: TokenStream,
    pub condition: Option<Condition>,
}

pub fn implicit(input: ParseStream) -> syn::Result<Implicit> {
    Ok(Implicit { register: expression(input)?, condition: rules::optional_condition(input)? })
}

pub fn view(input: ParseStream, is_part: bool) -> syn::Result<View> {
    let tokens = expression(input)?;
    let leading_path =
        |input: ParseStream| Ok((Path::parse_mod_style(input)?, input.parse::<TokenStream>()?));
    let (path, arguments) = leading_path.parse2(tokens)?;
    let mut names = Vec::new();
    let arguments = with_locals(arguments, &mut names);
    let is_type = |name: &Ident| name.to_string().starts_with(char::is_uppercase);
    let ends_in_variant = path.segments.iter().nth_back(1).is_some_and(|each| is_type(&each.ident));
    let segments = path.segments.iter().take(path.segments.len() - usize::from(ends_in_variant));
    let file = Path { leading_colon: path.leading_colon, segments: segments.cloned().collect() };
    Ok(View { register: quote::quote!(#path #arguments), names, file, is_part })
}

pub fn local(position: usize) -> Ident {
    quote::format_ident!("__view{position}")
}

/// Replaces each name in lower case that no `:` follows.
fn with_locals(tokens: TokenStream, names: &mut Vec<Ident>) -> TokenStream {
    let (mut replaced, mut tokens) = (TokenStream::new(), tokens.into_iter().peekable());
    while let Some(token) = tokens.next() {
        let is_key =
            matches!(tokens.peek(), Some(TokenTree::Punct(colon)) if colon.as_char() == ':');
        replaced.extend([match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), with_locals(group.stream(), names)).into()
            }
            TokenTree::Ident(name)
                if !is_key
                    && name != "true"
                    && name != "false"
                    && name.to_string().starts_with(char::is_lowercase) =>
            {
                names.push(name);
                local(names.len() - 1).into()
            }
            other => other,
        }]);
    }
    replaced
}
