//! Rules as sentences.

use quote::quote;

use super::line::{Line, code};
use crate::model::{Alias, Field};
use crate::syntax::rules::{
    Condition, Consequence, Constant, List, Requirement, Rule, Test, Values,
};

pub fn rule_doc(rule: &Rule) -> Line {
    let (needs, must) = if rule.when.is_some() { ("needs", "must") } else { ("Needs", "Must") };
    let then = match &rule.then {
        Consequence::Holds(condition) => condition_doc(condition),
        Consequence::OneOf(path, values) => {
            Line::from(format!("`{path}` is ")) + values_doc(values)
        }
        Consequence::Requires(Requirement { value, is_spelled_out: true }) => {
            Line::from(format!("{needs} ")) + Line::call(quote!(#value!()))
        }
        Consequence::Requires(needed) => {
            format!("{needs} {}", code(&needed.value.to_string())).into()
        }
        Consequence::Is(path, kind) => format!("`{path}` is {}", code(&kind.to_string())).into(),
        Consequence::Check(check) => format!("{must} pass {}", code(&check.to_string())).into(),
    };
    match &rule.when {
        Some(when) => Line::from("If ") + condition_doc(when) + ": " + then + ".",
        None => then + ".",
    }
}

/// A rule of `ensure(..)` as the message for a value that breaks it.
pub fn demand(rule: &Rule) -> Line {
    let Consequence::Holds(then) = &rule.then else { return Line::default() };
    let then = sentence(then, ["must be", "must not be"]);
    match &rule.when {
        Some(when) => then + " when " + condition_doc(when),
        None => then,
    }
}

/// The message for a text that fits the template of `alias`, but not its condition.
pub fn alias_demand(alias: &Alias) -> Line {
    let is_printed = |test: &&Test| alias.form.field_named(&test.path.field).is_some();
    let printed = |tests: &Vec<Test>| tests.iter().filter(is_printed).cloned().collect();
    sentence(&alias.condition.iter().flatten().map(printed).collect(), ["must be", "must not be"])
}

pub fn range_doc(Field { name, options, .. }: &Field) -> Option<Line> {
    let values = Values { intervals: options.range.clone(), ..Values::default() };
    (!options.range.is_empty())
        .then(|| Line::from(format!("`{name}` must be ")) + values_doc(&values) + ".")
}

pub fn condition_doc(condition: &Condition) -> Line {
    sentence(condition, ["is", "is not"])
}

fn sentence(condition: &Condition, verbs: [&str; 2]) -> Line {
    let test_doc = |Test { path, is_negated, values }: &Test| {
        let subject = format!("`{path}` {} ", verbs[usize::from(*is_negated)]);
        Line::from(subject) + values.as_ref().map_or_else(|| "set".into(), values_doc)
    };
    let all_of = |tests: &Vec<Test>| Line::join(tests.iter().map(test_doc), " and ");
    Line::join(condition.iter().map(all_of), "; or ")
}

/// "`A`, `B` or `C`".
fn values_doc(Values { variants, lists, intervals, equal_to }: &Values) -> Line {
    match equal_to.as_ref().filter(|_| variants.is_empty()) {
        Some(Constant::Field(name) | Constant::Name(name)) => return format!("`{name}`").into(),
        Some(Constant::Other(tokens)) => return code(&tokens.to_string().replace(' ', "")).into(),
        None => {}
    }
    let name = |path: &syn::Path| {
        path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
    };
    let list_doc = |(position, List { path, is_spelled_out }): (usize, &List)| match () {
        () if !is_spelled_out => format!("in `{}`", name(path)).into(),
        () if position + 1 == lists.len() => Line::call(quote!(#path!(or))),
        () => Line::call(quote!(#path!())),
    };
    let variants = variants.iter().map(|path| format!("`{}`", name(path)).into());
    let intervals = intervals.iter().map(|interval| interval.to_string().into());
    let mut all: Vec<Line> =
        variants.chain(intervals).chain(lists.iter().enumerate().map(list_doc)).collect();
    let brings_or = lists.last().is_some_and(|list| list.is_spelled_out);
    match all.pop() {
        None => "nothing".into(),
        Some(last) if all.is_empty() => last,
        Some(last) => {
            Line::join(all.into_iter(), ", ") + if brings_or { ", " } else { " or " } + last
        }
    }
}
