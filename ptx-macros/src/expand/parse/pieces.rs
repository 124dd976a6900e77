//! Compiles a template to the pieces that the runtime's matcher follows.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use crate::expand::subjects::one_of_choices;
use crate::expand::{from_isa, index, shown_at};
use crate::model::{Field, Form, Item, Node, Place, types};
use crate::syntax::options::Kind;
use crate::syntax::template::{Format, Style};

/// Where the matcher puts one printed place.
pub struct Slot<'a> {
    pub place: &'a Place,
    pub is_list: bool,
    /// Whether it is printed inside a group.
    pub is_conditional: bool,
    /// The bit of the innermost `<?..>` around it.
    pub optional: Option<usize>,
}

pub struct Pieces<'a> {
    pub pieces: Vec<TokenStream>,
    pub slots: Vec<Slot<'a>>,
    /// The conditions of the groups, each at the index of its bit. `<?..>` and `<!..>` have none.
    pub conditions: Vec<Option<&'a Place>>,
    item: &'a Item,
    variant: usize,
    form: &'a Form,
    /// Whether the nodes at hand are the head of an instruction, or a modifier.
    is_in_head: bool,
}

/// What can come right after some nodes.
#[derive(Clone, Copy)]
struct Next {
    /// Whether it can be more than punctuation, a named bit or the end of the instruction.
    is_open: bool,
    /// Whether it can be a field or a word, with nothing in between.
    touches: bool,
    /// How many commas come before any other punctuation.
    commas: usize,
}

impl Next {
    const END: Self = Self { is_open: false, touches: false, commas: 0 };
    const UNKNOWN: Self = Self { is_open: true, ..Self::END };

    /// What can come first in `nodes`, if `self` can come after them.
    fn before(self, nodes: &[Node]) -> Self {
        nodes.iter().rev().fold(self, |next, node| match node {
            Node::Punct(text) if text == "," => Self { commas: next.commas + 1, ..Self::END },
            Node::Punct(_) => Self::END,
            Node::Space(_) | Node::Dotted(_) => Self { is_open: true, touches: false, ..next },
            _ if is_named(node) => next,
            Node::Group(_, inner) | Node::Optional(_, inner) => {
                let inside = next.before(inner);
                let (is_open, touches) =
                    (next.is_open | inside.is_open, next.touches | inside.touches);
                Self { is_open, touches, commas: next.commas.max(inside.commas) }
            }
            _ => Self { is_open: true, touches: true, ..next },
        })
    }
}

/// Whether `node` is a named bit, such as `<glc? glc>` or `<offset? offset:<offset>>`.
fn is_named(node: &Node) -> bool {
    matches!(node, Node::Group(_, inner) | Node::Optional(_, inner) if matches!(inner[..], [Node::Space(_), Node::Word(_), ..]))
}

impl<'a> Pieces<'a> {
    pub fn new(item: &'a Item, variant: usize, form: &'a Form) -> Self {
        let is_in_head = item.options.kind == Some(Kind::Modifier);
        let (pieces, slots, conditions) = Default::default();
        let mut compiler = Self { pieces, slots, conditions, item, variant, form, is_in_head };
        if item.is_instruction() {
            compiler.head();
            let operands = compiler.listed(&form.nodes[form.head.end..]);
            compiler.operands(operands, Next::END);
            compiler.push(quote!(End));
        } else {
            compiler.operands(&form.nodes, Next::UNKNOWN);
        }
        compiler
    }

    /// Adds all up to the last modifier.
    fn head(&mut self) {
        let Form { nodes, head, stem_end, .. } = self.form;
        let Some([first, stem @ ..]) = nodes.get(head.start..*stem_end) else { return };
        self.nodes(&nodes[..head.start], false, Next::UNKNOWN);
        self.is_in_head = true;
        match first {
            // An error takes neither `.set quiet` nor `<name> equ` for an unknown instruction.
            Node::Word(word) if matches!(nodes[0], Node::Dotted(_) | Node::Field(..)) => {
                self.push(quote!(HeadWord(#word)));
            }
            Node::Word(word) => self.push(quote!(Mnemonic(#word))),
            _ => self.push(quote!(OwnMnemonic)),
        }
        self.nodes(stem, false, Next::UNKNOWN);
        // The index of a set has them for all its members.
        let ordered = if self.item.is_set() { quote!(&[]) } else { ordered(self.item) };
        if *stem_end == head.end {
            self.is_in_head = false;
            return self.push(quote!(HeadEnd));
        }
        self.counted(
            |len| quote!(Modifiers(#len, #ordered)),
            |this| {
                this.nodes(&nodes[*stem_end..head.end], false, Next::UNKNOWN);
                this.push(quote!(HeadEnd));
            },
        );
        self.is_in_head = false;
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
            && self.is_simple(place)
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
    fn operands(&mut self, mut nodes: &'a [Node], next: Next) {
        while let Some(start) = nodes.iter().position(is_named) {
            self.nodes(&nodes[..start], false, next.before(&nodes[start..]));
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
                            [_group] => this.nodes(member, false, next.before(rest)),
                            _ => this.counted(
                                |len| quote!(Required(#len)),
                                |this| this.nodes(member, false, next.before(rest)),
                            ),
                        }
                    }
                },
            );
            nodes = rest;
        }
        self.nodes(nodes, false, next);
    }

    fn nodes(&mut self, nodes: &'a [Node], is_conditional: bool, next: Next) {
        let is_punct = |node: Option<&Node>| matches!(node, Some(Node::Punct(_)));
        for (at, node) in nodes.iter().enumerate() {
            let (before, after) = (nodes[..at].last(), &nodes[at + 1..]);
            match node {
                // Punctuation skips the blanks around it.
                Node::Space(_) if is_punct(before) || is_punct(after.first()) => {}
                Node::Space(_) => self.push(quote!(Space)),
                Node::Word(text) if self.is_in_head => self.push(quote!(HeadWord(#text))),
                Node::Word(text) => self.push(quote!(Word(#text))),
                Node::Dotted(text) => self.push(quote!(Dotted(#text))),
                Node::Punct(text) => {
                    let is_spaced = !matches!(after, [Node::Field(..) | Node::Word(_), ..]);
                    self.push(quote!(Punct(#text, #is_spaced)));
                }
                Node::Mnemonic => self.push(quote!(OwnMnemonic)),
                Node::Field(place, style) => {
                    let follows_word = matches!(before, Some(Node::Word(_)));
                    let piece =
                        self.field(place, style, is_conditional, follows_word, next.before(after));
                    self.push(piece);
                }
                Node::Optional(_, nodes) => {
                    let (bit, first) = (self.conditions.len(), self.slots.len());
                    self.conditions.push(None);
                    self.counted(
                        |len| quote!(Group(#bit as __ptx::u8, #len)),
                        |this| this.nodes(nodes, true, next.before(after)),
                    );
                    self.slots[first..]
                        .iter_mut()
                        .for_each(|slot| _ = slot.optional.get_or_insert(bit));
                }
                Node::Group(place, nodes) => {
                    let bit = index(self.condition(place).unwrap_or_else(|| {
                        self.conditions.push(Some(place));
                        self.conditions.len() - 1
                    }));
                    self.counted(
                        |len| quote!(Group(#bit, #len)),
                        |this| this.nodes(nodes, true, next.before(after)),
                    );
                }
            }
        }
    }

    /// The bit of the groups on `place`, if it has any.
    pub fn condition(&self, place: &Place) -> Option<usize> {
        self.conditions.iter().position(|condition| condition.is_some_and(|own| own.is(place)))
    }

    /// Whether the matcher needs to know nothing about the type of `place`.
    fn is_simple(&self, place: &Place) -> bool {
        let is_option = types::inside("Option", self.form.type_read(place)).is_some();
        let is_limited = self.form.fields[place.field].options.one_of.is_some();
        !(self.is_in_head || is_option || is_limited || place.part.is_some())
    }

    fn field(
        &mut self,
        place: &'a Place,
        style: &Style,
        is_conditional: bool,
        follows_word: bool,
        next: Next,
    ) -> TokenStream {
        let is_own_condition = place.part.is_some() && self.condition(place).is_some();
        if is_own_condition && is_conditional && *style != Style::List {
            self.push(quote!(NonEmpty));
        }
        let (ty, slot) = (self.form.type_read(place), self.slot(place, style, is_conditional));
        let is_register = self.item.options.kind == Some(Kind::Register);
        let piece = match style {
            Style::List => {
                let spare = index(next.commas);
                return quote!(List(#slot, #spare));
            }
            Style::Format(format) => {
                let Format { radix, has_prefix, has_sign, width, .. } = format;
                let ends_at_width = next.touches && types::always_fills(ty, format);
                return quote!(Formatted(#slot, __ptx::NumberFormat {
                    radix: #radix, has_prefix: #has_prefix, has_sign: #has_sign, width: #width, ends_at_width: #ends_at_width,
                }));
            }
            // Also after `$` or `%`, which other numbers may have blanks, signs and prefixes after.
            Style::Plain if is_register && follows_word && types::is_integer(ty) => {
                return quote!(Formatted(#slot, __ptx::NumberFormat::IN_WORD));
            }
            Style::Plain if !next.is_open && self.is_simple(place) => {
                return quote!(Operand(#slot));
            }
            Style::Plain => quote!(Field),
            Style::Dotted => quote!(DottedField),
        };
        let Field { owner, member, .. } = &self.form.fields[place.field];
        let shape = match &place.part {
            _ if owner.is_some() => {
                quote!(const { __ptx::shape_of_field(|__owner: &#owner| &__owner.#member) })
            }
            Some(part) => quote_spanned! {shown_at(ty)=>
                const { __ptx::shape_of(|__parts: &<#ty as __ptx::Parts>::Slots| &__parts.#part) }
            },
            None => quote_spanned!(shown_at(ty)=> <#ty as __ptx::Parse>::__SHAPE),
        };
        let choices = one_of_choices(self.variant, self.form, place.field);
        quote!(#piece(#slot, #shape, #choices))
    }

    /// Adds the slot of `place`, and returns its index.
    fn slot(&mut self, place: &'a Place, style: &Style, is_conditional: bool) -> Literal {
        self.slots.push(Slot {
            place,
            is_list: *style == Style::List,
            is_conditional,
            optional: None,
        });
        index(self.slots.len() - 1)
    }
}

/// The spellings that keep their order.
pub fn ordered(item: &Item) -> TokenStream {
    let ordered = item.options.ordered.iter();
    let spellings =
        ordered.map(|ty| quote_spanned!(shown_at(ty)=> <#ty as __ptx::Spelled>::SPELLINGS));
    let of_isa = from_isa(item, None, "ORDERED").filter(|_| item.options.ordered.is_empty());
    of_isa.unwrap_or_else(|| quote!(&[#(#spellings),*]))
}
