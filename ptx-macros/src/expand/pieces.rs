//! Compiles a template to the pieces that the runtime's matcher follows.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::subjects::one_of_mask;
use super::{from_isa, index, shown_at};
use crate::model::{Form, Item, Node, Place};
use crate::syntax::template::Style;

/// Where the matcher puts one printed place.
pub struct Slot<'a> {
    pub place: &'a Place,
    pub is_list: bool,
    /// Whether it is printed inside a group.
    pub is_conditional: bool,
}

pub struct Pieces<'a> {
    pub pieces: Vec<TokenStream>,
    pub slots: Vec<Slot<'a>>,
    /// The conditions of the groups, each at the index of its bit.
    pub conditions: Vec<&'a Place>,
    variant: usize,
    form: &'a Form,
}

impl<'a> Pieces<'a> {
    pub fn new(item: &Item, variant: usize, form: &'a Form) -> Self {
        let mut compiler =
            Self { pieces: Vec::new(), slots: Vec::new(), conditions: Vec::new(), variant, form };
        let nodes = &form.nodes;
        if !item.is_instruction() {
            compiler.operands(nodes);
            return compiler;
        }
        if let [first, stem @ ..] = &nodes[form.head.start..form.stem_end] {
            compiler.nodes(&nodes[..form.head.start], false);
            match first {
                Node::Word(word) => compiler.push(quote!(Mnemonic(#word))),
                _ => compiler.push(quote!(OwnMnemonic)),
            }
            compiler.nodes(stem, false);
            let ordered = ordered(item);
            compiler.push(quote!(Stem(#ordered)));
            compiler.nodes(&nodes[form.stem_end..form.head.end], false);
            compiler.push(quote!(HeadEnd));
        }
        let operands = compiler.listed(&nodes[form.head.end..]);
        compiler.operands(operands);
        compiler.push(quote!(End));
        compiler
    }

    fn push(&mut self, piece: TokenStream) {
        self.pieces.push(quote!(__P::#piece));
    }

    /// Adds `header(len)` and then the `len` pieces that `inside` adds.
    fn counted(
        &mut self,
        header: impl FnOnce(TokenStream) -> TokenStream,
        inside: impl FnOnce(&mut Self),
    ) {
        let at = self.pieces.len();
        inside(self);
        let len = index(self.pieces.len() - at);
        let header = header(quote!(#len));
        self.pieces.insert(at, quote!(__P::#header));
    }

    /// Adds the leading operands that are each a plain field and a comma, and returns the others.
    fn listed(&mut self, nodes: &'a [Node]) -> &'a [Node] {
        let [Node::Space(_), list @ ..] = nodes else { return nodes };
        let mut rest = list;
        while let [Node::Field(place, Style::Plain), Node::Punct(comma), Node::Space(_), more @ ..] =
            rest
            && comma == ","
            && matches!(more, [Node::Field(..) | Node::Punct(_), ..])
            && self.form.fields[place.field].options.one_of.is_none()
        {
            if rest.len() == list.len() {
                self.push(quote!(Space));
            }
            let slot = self.slot(place, &Style::Plain, false);
            self.push(quote!(Listed(#slot)));
            rest = more;
        }
        if rest.len() == list.len() { nodes } else { rest }
    }

    /// Adds what follows the head, in which neighbouring named bits may come in any order.
    fn operands(&mut self, mut nodes: &'a [Node]) {
        let is_named = |node: &Node| matches!(node, Node::Group(_, inner) if matches!(inner[..], [Node::Space(_), Node::Word(_), ..]));
        while let Some(start) = nodes.iter().position(is_named) {
            self.nodes(&nodes[..start], false);
            let (mut members, mut rest) = (Vec::new(), &nodes[start..]);
            loop {
                let len = match rest {
                    [node, ..] if is_named(node) => 1,
                    [Node::Space(_), Node::Word(_)] => 2,
                    [Node::Space(_), Node::Word(_), next, ..] if is_named(next) => 2,
                    _ => break,
                };
                let member;
                (member, rest) = rest.split_at(len);
                members.push(member);
            }
            self.counted(
                |len| quote!(Named(#len)),
                |this| {
                    for member in members {
                        match member {
                            [_group] => this.nodes(member, false),
                            _ => this.counted(
                                |len| quote!(Required(#len)),
                                |this| this.nodes(member, false),
                            ),
                        }
                    }
                },
            );
            nodes = rest;
        }
        self.nodes(nodes, false);
    }

    fn nodes(&mut self, nodes: &'a [Node], is_conditional: bool) {
        let is_punct = |node: Option<&Node>| matches!(node, Some(Node::Punct(_)));
        for (at, node) in nodes.iter().enumerate() {
            match node {
                // Punctuation skips the blanks around it.
                Node::Space(_) if is_punct(nodes[..at].last()) || is_punct(nodes.get(at + 1)) => {}
                Node::Space(_) => self.push(quote!(Space)),
                Node::Word(text) => self.push(quote!(Word(#text))),
                Node::Dotted(text) => self.push(quote!(Dotted(#text))),
                Node::Punct(text) => self.push(quote!(Punct(#text))),
                Node::Mnemonic => self.push(quote!(OwnMnemonic)),
                Node::Field(place, style) => self.field(place, style, is_conditional),
                Node::Group(place, nodes) => {
                    let bit = index(self.condition(place).unwrap_or_else(|| {
                        self.conditions.push(place);
                        self.conditions.len() - 1
                    }));
                    self.counted(|len| quote!(Group(#bit, #len)), |this| this.nodes(nodes, true));
                }
            }
        }
    }

    /// The bit of the groups on `place`, if it has any.
    pub fn condition(&self, place: &Place) -> Option<usize> {
        self.conditions.iter().position(|condition| condition.is(place))
    }

    fn field(&mut self, place: &'a Place, style: &Style, is_conditional: bool) {
        let field = &self.form.fields[place.field];
        let may_be_empty =
            place.part.is_some() && self.condition(place).is_some() && is_conditional;
        if may_be_empty && *style != Style::List {
            self.push(quote!(NonEmpty));
        }
        if field.options.one_of.is_some() {
            let mask = one_of_mask(self.variant, place.field);
            self.push(quote!(OneOf(&#mask)));
        }
        if let Style::Format(format) = style {
            let radix = if format.has_prefix { 0 } else { format.radix };
            let width = format.width;
            self.push(quote!(Format(#radix, #width)));
        }
        let slot = self.slot(place, style, is_conditional);
        self.push(if *style == Style::Dotted {
            quote!(DottedField(#slot))
        } else {
            quote!(Field(#slot))
        });
    }

    /// Adds the slot of `place`, and returns its index.
    fn slot(&mut self, place: &'a Place, style: &Style, is_conditional: bool) -> Literal {
        self.slots.push(Slot { place, is_list: *style == Style::List, is_conditional });
        index(self.slots.len() - 1)
    }
}

/// The spellings that keep their order.
fn ordered(item: &Item) -> TokenStream {
    let spellings = item
        .options
        .ordered
        .iter()
        .map(|ty| quote_spanned!(shown_at(ty)=> <#ty as __ptx::Spelled>::SPELLINGS));
    from_isa(item, None, "ORDERED")
        .filter(|_| item.options.ordered.is_empty())
        .unwrap_or_else(|| quote!(&[#(#spellings),*]))
}
