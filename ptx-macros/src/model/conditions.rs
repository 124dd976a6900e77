//! Replaces the names of conditions by what they stand for.

use crate::errors::Errors;
use crate::syntax::options::VariantOptions;
use crate::syntax::rules::{Condition, Consequence, NamedCondition, Test};

/// Negating `a && b || c && d || ..` doubles the alternatives with each term.
const MOST_ALTERNATIVES: usize = 256;

/// `fields` are the names of the variant's fields, which a condition must not hide.
pub fn resolve(options: &mut VariantOptions, fields: &[&str], errors: &mut Errors) {
    let mut names = Names { known: Vec::new(), fields, errors };
    for mut named in std::mem::take(&mut options.conditions) {
        names.replace_in(&mut named.condition);
        names.known.push(named);
    }
    if names.known.is_empty() {
        return;
    }
    for flag in &mut options.flags {
        flag.condition.iter_mut().for_each(|condition| names.replace_in(condition));
    }
    let twins = options.twins.iter_mut().map(|twin| &mut twin.condition);
    let aliases = options.aliases.iter_mut().map(|alias| &mut alias.condition);
    let implicit = options.defs.iter_mut().chain(&mut options.uses).map(|each| &mut each.condition);
    twins
        .chain(aliases)
        .chain(implicit)
        .flatten()
        .for_each(|condition| names.replace_in(condition));
    for rule in options.rules.iter_mut().chain(&mut options.limits) {
        rule.when.iter_mut().for_each(|condition| names.replace_in(condition));
        if let Consequence::Holds(condition) = &mut rule.then {
            names.replace_in(condition);
        }
    }
}

struct Names<'a> {
    /// A later one hides an earlier one, so a member can redefine what its family has named.
    known: Vec<NamedCondition>,
    fields: &'a [&'a str],
    errors: &'a mut Errors,
}

impl Names<'_> {
    fn replace_in(&mut self, condition: &mut Condition) {
        let mut replaced = Vec::new();
        for tests in condition.iter() {
            let meanings = tests.iter().map(|test| self.meaning(test)).collect();
            replaced.extend(self.all_of(meanings, tests));
        }
        *condition = replaced;
    }

    fn meaning(&mut self, test: &Test) -> Condition {
        let name = &test.path.field;
        let is_bare = test.values.is_none() && test.path.part.is_none();
        let Some(named) = self.known.iter().rfind(|named| is_bare && named.name == name) else {
            return vec![vec![test.clone()]];
        };
        if self.fields.contains(&name.as_str()) {
            let message = format!("`{name}` is both a field and a condition: rename the condition");
            self.errors.at(test.path.span, message);
        }
        if !test.is_negated {
            return named.condition.clone();
        }
        let negated = |test: &Test| vec![Test { is_negated: !test.is_negated, ..test.clone() }];
        let one_fails = named.condition.iter().map(|tests| tests.iter().map(negated).collect());
        self.all_of(one_fails.collect(), std::slice::from_ref(test))
    }

    /// The condition that holds when each of `conditions` does. `written` are the tests to blame.
    fn all_of(&mut self, conditions: Vec<Condition>, written: &[Test]) -> Condition {
        let mut all = vec![Vec::new()];
        for condition in conditions {
            if all.len() * condition.len() > MOST_ALTERNATIVES {
                let message = format!(
                    "this comes to more than {MOST_ALTERNATIVES} alternatives: split the rule"
                );
                self.errors.at(written[0].path.span, message);
                break;
            }
            let with_each = |tests: &Vec<Test>| -> Condition {
                condition.iter().map(|more| [&tests[..], more].concat()).collect()
            };
            all = all.iter().flat_map(with_each).collect();
        }
        all
    }
}
