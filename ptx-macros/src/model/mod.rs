//! An item with its templates resolved against its fields, and its defaults handed down.

mod alias;
mod conditions;
mod field;
mod form;
mod item;
mod packing;
pub mod types;
mod variant;

use syn::ext::IdentExt;
use syn::{Attribute, Expr, Ident, Lit, Meta};

pub use alias::{Alias, Fill};
pub use field::{Field, Usage};
pub use form::{Form, Mention, Node, Place};
pub use item::{Item, site_of};
pub use packing::{Packed, pack};
pub use variant::{Body, Variant, Wrapped};

/// `BufferLoadDwordx2` as `buffer_load_dwordx2`.
fn snake_case(name: &Ident) -> String {
    let mut snake = String::new();
    for c in name.unraw().to_string().chars() {
        if c.is_uppercase() && !snake.is_empty() && !snake.ends_with('_') {
            snake.push('_');
        }
        snake.extend(c.to_lowercase());
    }
    snake
}

fn has_attribute(attrs: &[Attribute], name: &str) -> bool {
    attrs.iter().any(|attribute| attribute.path().is_ident(name))
}

/// The first paragraph of a doc comment, on one line.
fn summary(attrs: &[Attribute]) -> String {
    let text = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => {
                Some(text.value().trim().to_string())
            }
            _ => None,
        },
        _ => None,
    };
    let docs = attrs.iter().filter_map(text).collect::<Vec<_>>().join("\n");
    docs.lines().map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
