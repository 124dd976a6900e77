//! One template with the fields that it prints.

use std::ops::Range;

use syn::{Fields, Ident, LitStr, Member};

use super::{Field, Item, Usage, Variant};
use crate::errors::{Errors, hint};
use crate::syntax::options::Kind;
use crate::syntax::rules::{self, Rule};
use crate::syntax::template::{self, Mistake, Name, Piece, Style};
use crate::word::{Token, first_token};

/// A template as it was written.
#[derive(Clone)]
pub struct Template {
    pub literal: LitStr,
    /// `None` if it has mistakes, which have been reported.
    pieces: Option<Vec<Piece>>,
}

impl Template {
    pub fn new(literal: &LitStr, errors: &mut Errors) -> Self {
        let mut parsed = Self { literal: literal.clone(), pieces: None };
        match template::parse(&literal.value()) {
            Ok(pieces) => parsed.pieces = Some(pieces),
            Err(mistakes) => mistakes
                .into_iter()
                .for_each(|mistake| parsed.report(mistake.at, mistake.message, errors)),
        }
        parsed
    }

    /// The fields that it names, in the order in which they first appear.
    pub fn field_names(&self) -> Vec<&str> {
        fn add<'a>(pieces: &'a [Piece], names: &mut Vec<&'a str>) {
            for piece in pieces {
                if let Piece::Field(name, _) | Piece::Group(name, _) = piece
                    && !names.contains(&name.field.as_str())
                {
                    names.push(&name.field);
                }
                if let Piece::Group(_, inner) | Piece::Optional { pieces: inner, .. } = piece {
                    add(inner, names);
                }
            }
        }
        let mut names = Vec::new();
        add(self.pieces.as_deref().unwrap_or_default(), &mut names);
        names
    }

    /// Reports a mistake in the bytes `at` of the template.
    pub fn report(&self, at: Range<usize>, message: String, errors: &mut Errors) {
        errors.at(self.literal.span(), Mistake { at, message }.shown_in(&self.literal.value()));
    }
}

#[derive(Default)]
pub struct Form {
    /// `None` if it is missing or has mistakes.
    pub template: Option<Template>,
    /// Whether the template was made up from the names, since none was written.
    pub has_default_template: bool,
    pub nodes: Vec<Node>,
    /// The mnemonic and its modifiers, as a range of `nodes`.
    pub head: Range<usize>,
    /// Where in `nodes` the modifiers start that may come in any order.
    pub stem_end: usize,
    /// The fields that are printed and stored.
    pub fields: Vec<Field>,
    /// The fields marked `skip`.
    pub skipped: Vec<Field>,
    pub is_unit: bool,
    /// The rules of the variant and of its fields.
    pub rules: Vec<Rule>,
}

/// A field, by its index in [`Form::fields`], or one of its parts.
#[derive(Clone)]
pub struct Place {
    pub field: usize,
    pub part: Option<Member>,
    /// Its bytes in the template.
    pub at: Range<usize>,
}

impl Place {
    pub fn is(&self, other: &Self) -> bool {
        self.field == other.field && self.part_name() == other.part_name()
    }

    pub fn part_name(&self) -> Option<String> {
        self.part.as_ref().map(rules::name_of)
    }
}

/// A token of a template.
#[derive(Clone)]
pub enum Node {
    Word(String),
    /// A dot and the word after it.
    Dotted(String),
    Punct(String),
    Space(String),
    /// `<self>` in a struct, which each wrapping variant fills in.
    Mnemonic,
    Field(Place, Style),
    Group(Place, Vec<Node>),
    /// What a text may leave out, and whether it is printed.
    Optional(bool, Vec<Node>),
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Word(text) | Self::Dotted(text) | Self::Punct(text) | Self::Space(text) => {
                Some(text)
            }
            _ => None,
        }
    }

    fn ends_head(&self) -> bool {
        match self {
            Self::Space(_) | Self::Punct(_) | Self::Field(_, Style::List) => true,
            Self::Group(_, nodes) | Self::Optional(_, nodes) => nodes.iter().any(Self::ends_head),
            _ => false,
        }
    }
}

/// One place where a template names a field.
pub struct Mention<'a> {
    pub place: &'a Place,
    /// `None` for the condition of a group.
    pub style: Option<&'a Style>,
    /// The conditions of the groups around it.
    pub under: Vec<&'a Place>,
    pub is_in_head: bool,
}

impl Form {
    /// A form that has no template yet.
    pub fn with_fields(item: &Item, fields: &Fields, errors: &mut Errors) -> Self {
        let all = fields.iter().zip(fields.members());
        let all = all.map(|(field, member)| Field::new(item, field, member, errors));
        let (skipped, kept) = all.partition(|field| field.options.skip.is_some());
        Self { fields: kept, skipped, is_unit: matches!(fields, Fields::Unit), ..Self::default() }
    }

    pub fn set_template(
        &mut self,
        item: &Item,
        variant: &Variant,
        template: &Template,
        stem: Option<&LitStr>,
        errors: &mut Errors,
    ) {
        let Some(pieces) = &template.pieces else { return };
        // In a format, `<self>` waits for the variant that wraps it.
        let mnemonic = (item.is_set() || !item.is_instruction()).then_some(&*variant.mnemonic);
        let (name, before) = (&variant.name, errors.count());
        self.nodes = Resolver { form: self, name, mnemonic, template, errors }.nodes(pieces);
        if errors.count() == before {
            self.template = Some(template.clone());
            self.find_head(item.options.kind, mnemonic, stem, errors);
            self.find_usage();
        }
    }

    fn find_head(
        &mut self,
        kind: Option<Kind>,
        mnemonic: Option<&str>,
        stem: Option<&LitStr>,
        errors: &mut Errors,
    ) {
        let first_word =
            self.nodes.iter().position(|node| matches!(node, Node::Word(_) | Node::Mnemonic));
        let start = match (kind, first_word) {
            (Some(Kind::Modifier), _) => return self.head = 0..self.nodes.len(),
            (None, Some(start)) => start,
            _ => return,
        };
        self.head =
            start..start + self.nodes[start..].iter().take_while(|node| !node.ends_head()).count();
        // A suffix, as in `<self><?_e32>`, is no modifier.
        let is_suffix = |node: &&Node| matches!(node, Node::Optional(_, text) if matches!(text[..], [Node::Word(_)]));
        self.stem_end = start + 1 + self.nodes[start + 1..].iter().take_while(is_suffix).count();
        let (Some(stem), Some(template)) = (stem, &self.template) else { return };
        let text = stem.value();
        let len = template::parse(&text)
            .ok()
            .filter(|_| template.literal.value().starts_with(&text))
            .map(|pieces| {
                let name = Ident::new("stem", stem.span());
                Resolver { form: self, name: &name, mnemonic, template, errors }
                    .nodes(&pieces)
                    .len()
            });
        match len.filter(|len| (start + 1..=self.head.end).contains(len)) {
            Some(len) => self.stem_end = len,
            None => errors
                .at(stem.span(), "a stem repeats the start of the template, up to some modifier"),
        }
    }

    /// Every place where the template names a field, in order.
    pub fn mentions(&self) -> Vec<Mention<'_>> {
        fn walk<'a>(
            node: &'a Node,
            under: &mut Vec<&'a Place>,
            is_in_head: bool,
            found: &mut Vec<Mention<'a>>,
        ) {
            match node {
                Node::Field(place, style) => found.push(Mention {
                    place,
                    style: Some(style),
                    under: under.clone(),
                    is_in_head,
                }),
                Node::Group(place, nodes) => {
                    found.push(Mention { place, style: None, under: under.clone(), is_in_head });
                    under.push(place);
                    nodes.iter().for_each(|node| walk(node, under, is_in_head, found));
                    under.pop();
                }
                Node::Optional(_, nodes) => {
                    nodes.iter().for_each(|node| walk(node, under, is_in_head, found));
                }
                _ => {}
            }
        }
        let mut found = Vec::new();
        for (position, node) in self.nodes.iter().enumerate() {
            walk(node, &mut Vec::new(), self.head.contains(&position), &mut found);
        }
        found
    }

    fn find_usage(&mut self) {
        let mut usage = vec![Usage::default(); self.fields.len()];
        for Mention { place, style, is_in_head, .. } in self.mentions() {
            let usage = &mut usage[place.field];
            usage.has_parts |= place.part.is_some();
            usage.is_condition |= place.part.is_none() && style.is_none();
            usage.is_printed |= place.part.is_none() && style.is_some();
            usage.is_list |= place.part.is_none() && style == Some(&Style::List);
            usage.is_operand |= style.is_some() && !is_in_head;
        }
        self.fields.iter_mut().zip(usage).for_each(|(field, usage)| field.usage = usage);
    }

    /// Whether `place` is printed even when its groups are absent.
    pub fn is_always_printed(&self, place: &Place) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Field(own, _) if own.is(place)))
    }

    /// The type that is read where `place` is printed; for a part, the type that has it. Inside
    /// its own group, an `Option` is read as what it holds.
    pub fn type_read(&self, place: &Place) -> &syn::Type {
        let ty = &self.fields[place.field].ty;
        let is_whole = place.part.is_none() && self.is_always_printed(place);
        if is_whole { ty } else { super::types::without_option(ty) }
    }

    /// Whether it has a `<self>` that a wrapping variant fills in.
    pub fn awaits_mnemonic(&self) -> bool {
        fn is_in(nodes: &[Node]) -> bool {
            nodes.iter().any(|node| {
                matches!(node, Node::Mnemonic)
                    || matches!(node, Node::Group(_, inner) | Node::Optional(_, inner) if is_in(inner))
            })
        }
        is_in(&self.nodes)
    }

    pub fn field_named(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// The fixed text at the start of the head, such as `cp.async`.
    pub fn fixed_start(&self) -> String {
        self.nodes[self.head.clone()].iter().map_while(Node::text).collect()
    }

    /// Whether it is a tuple of one field, which is stored as that field alone.
    pub fn is_newtype(&self) -> bool {
        matches!(
            (&self.fields[..], &self.skipped[..]),
            ([Field { member: Member::Unnamed(_), .. }], [])
        )
    }
}

struct Resolver<'a> {
    form: &'a Form,
    name: &'a Ident,
    mnemonic: Option<&'a str>,
    template: &'a Template,
    errors: &'a mut Errors,
}

impl Resolver<'_> {
    fn nodes(&mut self, pieces: &[Piece]) -> Vec<Node> {
        let (mut nodes, mut text) = (Vec::new(), String::new());
        for piece in pieces {
            let node = match (piece, self.mnemonic) {
                (Piece::Text(more), _) => Err(more.as_str()),
                (Piece::Mnemonic, Some(mnemonic)) => Err(mnemonic),
                (Piece::Mnemonic, None) => Ok(Some(Node::Mnemonic)),
                (Piece::Field(name, style), _) => {
                    Ok(self.place(name).map(|place| Node::Field(place, style.clone())))
                }
                (Piece::Optional { is_printed, pieces }, _) => {
                    Ok(Some(Node::Optional(*is_printed, self.nodes(pieces))))
                }
                (Piece::Group(name, pieces), _) => {
                    Ok(self.place(name).map(|place| Node::Group(place, self.nodes(pieces))))
                }
            };
            match node {
                Err(more) => text += more,
                Ok(node) => {
                    nodes.extend(tokens(&std::mem::take(&mut text)).into_iter().chain(node))
                }
            }
        }
        nodes.extend(tokens(&text));
        nodes
    }

    fn place(&mut self, Name { field, part, at }: &Name) -> Option<Place> {
        let span = self.template.literal.span();
        let member = |part: &String| match part.parse::<u32>() {
            Ok(index) => Some(Member::Unnamed(syn::Index { index, span })),
            Err(_) => syn::parse_str::<Ident>(&format!("r#{part}")).ok().map(|mut name| {
                name.set_span(span);
                Member::Named(name)
            }),
        };
        let message = match (self.form.field_named(field), part.as_ref().map(member)) {
            (Some(_), Some(None)) => "expected the name of a part after the dot".to_string(),
            (Some(field), part) => {
                return Some(Place { field, part: part.flatten(), at: at.clone() });
            }
            (None, _) if self.form.skipped.iter().any(|skipped| skipped.name == *field) => {
                format!("`{field}` is marked `skip`: remove that, or this placeholder")
            }
            (None, _) => {
                let names = self.form.fields.iter().map(|field| field.name.as_str());
                format!("`{}` has no field `{field}`; {}", self.name, hint(field, "fields", names))
            }
        };
        self.template.report(at.clone(), message, self.errors);
        None
    }
}

fn tokens(mut text: &str) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let Some((token, len)) = first_token(text) {
        let node = match token {
            Token::Word => Node::Word,
            Token::Dotted => Node::Dotted,
            Token::Space => Node::Space,
            Token::Punct => Node::Punct,
        };
        nodes.push(node(text[..len].into()));
        text = &text[len..];
    }
    nodes
}
