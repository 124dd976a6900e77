//! How the text of a node may start and end. Where two touch, as in `<0><1>`, that shows whether
//! the text can be read back. Only rustc knows the fields' types, so the test is a constant.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use crate::expand::shown_at;
use crate::model::{Form, Item, Node, types};
use crate::syntax::template::Style;
use crate::word::{edge, in_word};

/// Bits of [`edge`]: those that are known, and expressions for those of types.
#[derive(Clone, Default)]
struct Edges {
    known: u8,
    of_types: Vec<TokenStream>,
}

impl Edges {
    fn known(known: u8) -> Self {
        Self { known, of_types: Vec::new() }
    }

    fn add(&mut self, other: &Self, mask: u8) {
        self.known |= other.known & mask;
        self.of_types.extend(other.of_types.iter().map(|bits| quote!((#bits & #mask))));
    }
}

impl ToTokens for Edges {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { known, of_types } = self;
        tokens.extend(quote!(#known #(| #of_types)*));
    }
}

/// The edges of fixed text.
pub fn of_text(text: &str) -> u8 {
    match text.bytes().next() {
        None => edge::MAY_BE_EMPTY,
        Some(b'.') => edge::STARTS_WITH_DOT,
        Some(b'0'..=b'9') => edge::STARTS_WITH_DIGIT | edge::STARTS_WITH_WORD,
        Some(b'a'..=b'f' | b'A'..=b'F') => edge::STARTS_WITH_HEX_LETTER | edge::STARTS_WITH_WORD,
        Some(byte) if in_word(byte) => edge::STARTS_WITH_WORD,
        Some(_) => 0,
    }
}

/// The edges of an operand type, from those of its templates.
pub fn of_item(item: &Item) -> TokenStream {
    let mut all = Edges::default();
    item.syntaxes().for_each(|form| all.add(&of_nodes(item, form, &form.nodes), u8::MAX));
    all.into_token_stream()
}

fn of_nodes(item: &Item, form: &Form, nodes: &[Node]) -> Edges {
    if let [only] = nodes {
        return of_node(item, form, only);
    }
    let mut edges = Edges::known(edge::MAY_BE_EMPTY);
    let mut add_outermost = |nodes: &mut dyn Iterator<Item = &Node>, mask| {
        for own in nodes.map(|node| of_node(item, form, node)) {
            edges.add(&own, mask);
            if own.known & edge::MAY_BE_EMPTY == 0 {
                edges.known &= !edge::MAY_BE_EMPTY;
                break;
            }
        }
    };
    add_outermost(&mut nodes.iter(), edge::STARTS);
    add_outermost(&mut nodes.iter().rev(), edge::ENDS);
    edges
}

fn of_node(item: &Item, form: &Form, node: &Node) -> Edges {
    let (place, style) = match node {
        Node::Group(_, nodes) | Node::Optional(_, nodes) => {
            let mut edges = of_nodes(item, form, nodes);
            edges.known |= edge::MAY_BE_EMPTY;
            return edges;
        }
        Node::Field(place, style) => (place, style),
        Node::Mnemonic => return Edges::known(edge::STARTS_WITH_WORD),
        _ => return Edges::known(of_text(node.text().unwrap_or_default())),
    };
    let (field, ty) = (&form.fields[place.field], form.type_read(place));
    let is_open = field.owner.is_some()
        || types::is_generic(ty, &item.generics)
        || types::is_recursive(ty, &item.name);
    let mut edges = match style {
        Style::Format(format) => {
            let starts = match format.radix {
                _ if format.has_sign => 0,
                16 if !format.has_prefix => edge::NUMBER | edge::STARTS_WITH_HEX_LETTER,
                _ => edge::NUMBER,
            };
            let ends = match format.radix {
                _ if types::always_fills(ty, format) => 0,
                16 => edge::ENDS_IN_HEX,
                _ => edge::ENDS_IN_NUMBER,
            };
            return Edges::known(starts & edge::STARTS | ends);
        }
        _ if place.part.is_some() || is_open || *style == Style::List => Edges::default(),
        _ => Edges {
            known: if types::inside("Option", ty).is_some() { edge::MAY_BE_EMPTY } else { 0 },
            of_types: vec![quote_spanned!(shown_at(ty)=> <#ty as __ptx::Parse>::__SHAPE.edges)],
        },
    };
    // Its `one_of` may leave out the spelling that is empty, or the one that starts with a digit.
    if field.options.one_of.is_some() {
        edges.of_types.clear();
    }
    if *style == Style::Dotted {
        let mut dotted = Edges::known(edge::STARTS_WITH_DOT);
        dotted.add(&edges, edge::ENDS | edge::MAY_BE_EMPTY);
        return dotted;
    }
    edges
}

/// A constant for each template in which a field touches a field or a word.
pub fn fields_stay_apart(item: &Item) -> TokenStream {
    let mut assertions = TokenStream::new();
    // Hundreds of variants have the same fields.
    let mut seen = std::collections::HashSet::new();
    for form in item.syntaxes() {
        let Some(template) = &form.template else { continue };
        let mut runs = Vec::new();
        touching(item, form, &form.nodes, &mut runs);
        // Which characters end a name is up to a dialect that the macro cannot see.
        let names_take_dots = item.options.dialect.is_none() && item.options.isa.is_none();
        for run in runs.into_iter().filter(|run| seen.insert(run.to_string())) {
            assertions.extend(quote_spanned! {shown_at(&template.literal)=>
                const _: () = __ptx::stay_apart(&[#run], #names_take_dots);
            });
        }
    }
    assertions
}

/// Adds the arguments of `stay_apart` for each stretch of `nodes` that has no blank or punctuation.
fn touching(item: &Item, form: &Form, nodes: &[Node], runs: &mut Vec<TokenStream>) {
    for node in nodes {
        if let Node::Group(_, inner) | Node::Optional(_, inner) = node {
            touching(item, form, inner, runs);
        }
    }
    for run in nodes.split(|node| matches!(node, Node::Space(_) | Node::Punct(_))) {
        let all = run.iter().map(|node| (node, of_node(item, form, node)));
        // An optional piece with a dot or a comma in front and no field at its end is harmless.
        let all: Vec<_> = all
            .skip_while(|(_, edges)| edges.of_types.is_empty() && edges.known & edge::ENDS == 0)
            .filter(|(_, edges)| !edges.of_types.is_empty() || edges.known != edge::MAY_BE_EMPTY)
            .collect();
        let may_continue = |(_, edges): &(_, Edges)| {
            edges.known & edge::STARTS_WITH_WORD != 0
                || edges.known & edge::STARTS_WITH_DOT == 0 && !edges.of_types.is_empty()
        };
        let has_name = |(node, _): &(&Node, _)| matches!(node, Node::Field(place, _) if types::is_string(form.type_read(place)));
        let Some((_, later)) = all.split_first() else { continue };
        if !later.is_empty() && (later.iter().any(may_continue) || all.iter().any(has_name)) {
            let each = all.iter().map(|(node, edges)| element(form, node, edges));
            runs.push(quote!(#(#each),*));
        }
    }
}

/// What a message calls the node, the type of a plain field or else nothing, and its edges.
fn element(form: &Form, node: &Node, edges: &Edges) -> TokenStream {
    let (name, ty) = match node {
        Node::Field(place, _) | Node::Group(place, _) => {
            let field = &form.fields[place.field];
            let is_plain = matches!(node, Node::Field(..))
                && place.part.is_none()
                && field.options.one_of.is_none();
            let ty = is_plain.then(|| field.ty.to_token_stream().to_string());
            (format!("<{}>", field.name), ty.unwrap_or_default())
        }
        _ => (node.text().unwrap_or("<self>").to_string(), String::new()),
    };
    quote!((#name, #ty, #edges))
}
