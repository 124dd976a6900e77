//! Finds templates that print two values alike, so that one would read back as the other.
//!
//! `op<a?, <a>><b?, <b>>` prints `op, 5` both if only `a` is 5 and if only `b` is. The template
//! becomes a little program of tokens and choices, and two runs of it are compared step by step.
//! Fields count as alike if their types are written alike, or are both integers.

use std::collections::HashSet;

use quote::ToTokens;

use crate::errors::Errors;
use crate::model::{Form, Item, Node, Place, Variant, types};
use crate::syntax::template::Style;

/// The search stops here and reports nothing. No template that people write comes near it.
const MOST_STATES: usize = 20_000;

pub fn form(item: &Item, variant: &Variant, form: &Form, errors: &mut Errors) {
    let Some(template) = form.template.as_ref().filter(|_| item.parses()) else { return };
    if let Some(place) = recursive_start(item, form, &form.nodes) {
        let message = "this starts with its own type, so reading it would never end: put a bracket or a word first, as in `(<0> + <1>)`";
        return template.report(place.at.clone(), message.into(), errors);
    }
    // An `ensure` may refuse one of the two values.
    if variant.has_limits() {
        return;
    }
    let mut program = Program { form, steps: Vec::new() };
    program.nodes(&form.nodes);
    let Some([first, second]) = program.two_ways() else { return };
    let name = |place: &Place| {
        let part = place.part_name().map(|part| format!(".{part}"));
        format!("`{}{}`", form.fields[place.field].name, part.unwrap_or_default())
    };
    let message = match first.is(second) {
        true => format!(
            "{} can be set and still print nothing: print a word or brackets with it",
            name(first)
        ),
        false => format!(
            "the text of {1} would be read back as that of {0}: give one of them a word or brackets of its own, or always print {0}",
            name(first),
            name(second)
        ),
    };
    template.report(second.at.clone(), message, errors);
}

/// A field of the item's own type that can come first in `nodes`.
fn recursive_start<'a>(item: &Item, form: &Form, nodes: &'a [Node]) -> Option<&'a Place> {
    match nodes {
        [Node::Field(place, Style::Plain | Style::List), ..] if place.part.is_none() => {
            let ty = types::innermost(&form.fields[place.field].ty);
            types::is_own(ty, &item.name).then_some(place)
        }
        [Node::Group(_, inner) | Node::Optional(_, inner), rest @ ..] => {
            recursive_start(item, form, inner).or_else(|| recursive_start(item, form, rest))
        }
        _ => None,
    }
}

enum Step<'a> {
    Token(String),
    /// Goes on if `place` is set, and otherwise to the step `otherwise`. Choices that `recur` for
    /// one place agree with each other; those of a list's items are free.
    Choice {
        place: &'a Place,
        otherwise: usize,
        recurs: bool,
    },
    Jump(usize),
}

struct Program<'a> {
    form: &'a Form,
    steps: Vec<Step<'a>>,
}

/// Where one run is, and the choices that led there, each with its step.
#[derive(Clone, Default)]
struct Run {
    at: usize,
    choices: Vec<(usize, bool)>,
}

impl<'a> Program<'a> {
    fn nodes(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            match node {
                Node::Space(_) => {}
                Node::Group(place, inner) => self.optional(place, true, |this| this.nodes(inner)),
                Node::Optional(true, inner) => self.nodes(inner),
                Node::Optional(false, _) => {}
                Node::Field(place, style) => self.field(place, style),
                _ => self.steps.push(Step::Token(node.text().unwrap_or("<self>").into())),
            }
        }
    }

    fn optional(&mut self, place: &'a Place, recurs: bool, inside: impl FnOnce(&mut Self)) {
        let at = self.steps.len();
        self.steps.push(Step::Jump(at));
        inside(self);
        self.steps[at] = Step::Choice { place, otherwise: self.steps.len(), recurs };
    }

    fn field(&mut self, place: &'a Place, style: &Style) {
        let (field, ty) = (&self.form.fields[place.field], self.form.type_read(place));
        let is_list = *style == Style::List && place.part.is_none() && !types::is_array(ty);
        let value = if is_list { types::innermost(ty) } else { types::without_option(ty) };
        let values = field.options.one_of.iter().flat_map(|values| {
            values.variants.iter().chain(values.lists.iter().map(|list| &list.path))
        });
        let values: Vec<_> = values.map(|path| path.to_token_stream().to_string()).collect();
        let token = match place.part_name() {
            None if types::is_integer(value) => "<integer>".into(),
            part => format!("<{} {part:?} {values:?}>", value.to_token_stream()),
        };
        let item = |this: &mut Self| this.steps.push(Step::Token(token.clone()));
        let list = |this: &mut Self| {
            item(this);
            let again = this.steps.len();
            this.optional(place, false, |this| {
                this.steps.push(Step::Token(",".into()));
                item(this);
                this.steps.push(Step::Jump(again));
            });
        };
        // A list that is its own condition is set when it has an item.
        let is_filled = field.usage.is_condition && !field.is_option();
        match (is_list, types::inside("Option", ty)) {
            (true, _) if is_filled && !self.form.is_always_printed(place) => list(self),
            (true, _) => self.optional(place, is_filled, list),
            (false, Some(_)) => self.optional(place, true, item),
            (false, None) => item(self),
        }
    }

    fn place(&self, step: usize) -> Option<(&'a Place, bool)> {
        match self.steps[step] {
            Step::Choice { place, recurs, .. } => Some((place, recurs)),
            _ => None,
        }
    }

    /// What `run` has chosen for the place of the recurring choice at `step`.
    fn decided(&self, run: &Run, step: usize) -> Option<bool> {
        let (place, _) = self.place(step).filter(|&(_, recurs)| recurs)?;
        let is_same =
            |other| self.place(other).is_some_and(|(own, recurs)| recurs && own.is(place));
        run.choices.iter().find(|&&(other, _)| is_same(other)).map(|&(_, is_set)| is_set)
    }

    /// Adds every way in which `run` reaches its next token or the end.
    fn advance(&self, mut run: Run, found: &mut Vec<Run>) {
        match self.steps.get(run.at) {
            None | Some(Step::Token(_)) => found.push(run),
            Some(&Step::Jump(at)) => self.advance(Run { at, ..run }, found),
            Some(&Step::Choice { otherwise, .. }) => {
                let (step, decided) = (run.at, self.decided(&run, run.at));
                for (is_set, at) in [(true, step + 1), (false, otherwise)] {
                    if decided != Some(!is_set) && found.len() < MOST_STATES {
                        run.choices.push((step, is_set));
                        self.advance(Run { at, ..run.clone() }, found);
                        run.choices.pop();
                    }
                }
            }
        }
    }

    fn token(&self, run: &Run) -> Option<&str> {
        match self.steps.get(run.at)? {
            Step::Token(token) => Some(token),
            _ => None,
        }
    }

    /// The first and the last place on which two runs differ that print the same tokens.
    fn two_ways(&self) -> Option<[&'a Place; 2]> {
        if !self.may_be_ambiguous() {
            return None;
        }
        let (mut open, mut seen) = (vec![(Run::default(), Run::default())], HashSet::new());
        while let Some((first, second)) = open.pop().filter(|_| seen.len() < MOST_STATES) {
            let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
            self.advance(first, &mut firsts);
            self.advance(second, &mut seconds);
            for (a, b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
                if self.token(a) != self.token(b) {
                    continue;
                }
                let differ = a.choices != b.choices;
                if self.token(a).is_none() {
                    if differ {
                        return self.differences(a, b);
                    }
                } else if seen.insert((self.future(a), self.future(b), differ)) {
                    open.push([a, b].map(|run| Run { at: run.at + 1, ..run.clone() }).into());
                }
            }
        }
        None
    }

    /// All that decides how `run` can go on.
    fn future(&self, run: &Run) -> (usize, Vec<Option<bool>>) {
        (run.at, (run.at..self.steps.len()).map(|step| self.decided(run, step)).collect())
    }

    /// Two ways need a list, or a field or a word that is optional in two places. This spares
    /// most templates the search.
    fn may_be_ambiguous(&self) -> bool {
        let (mut optional_until, mut seen) = (0, HashSet::new());
        self.steps.iter().enumerate().any(|(at, step)| match step {
            Step::Jump(_) => true,
            Step::Choice { otherwise, .. } => {
                optional_until = optional_until.max(*otherwise);
                false
            }
            Step::Token(token) => at < optional_until && !seen.insert(token),
        })
    }

    fn differences(&self, a: &Run, b: &Run) -> Option<[&'a Place; 2]> {
        let count =
            |run: &Run, step| run.choices.iter().filter(|&&own| own == (step, true)).count();
        let steps = (0..self.steps.len()).filter(|&step| count(a, step) != count(b, step));
        let mut places = steps.filter_map(|step| Some(self.place(step)?.0));
        let first = places.next()?;
        Some([first, places.find(|other| !other.is(first)).unwrap_or(first)])
    }
}
