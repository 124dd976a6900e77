//! Holds rules and flags to naming fields that exist.

use syn::ext::IdentExt;

use crate::errors::{Errors, hint};
use crate::model::{Form, Variant, types};
use crate::syntax::rules::{Condition, Consequence, Constant, Path, Values, tests_spellings};

pub fn variant(variant: &Variant, errors: &mut Errors) {
    guards(variant, errors);
    let flag_conditions = variant.options.flags.iter().filter_map(|flag| flag.condition.as_ref());
    let Some(form) = variant.form() else {
        let needs_fields =
            variant.options.rules.iter().filter(|rule| {
                rule.when.is_some() || !matches!(rule.then, Consequence::Requires(_))
            });
        for span in needs_fields.map(|rule| rule.span) {
            errors.at(
                span,
                format!("`{}` only wraps a type: move this to where the fields are", variant.name),
            );
        }
        return;
    };
    let mut checker = Checker { variant, form, is_guard: false, errors };
    flag_conditions
        .filter(|condition| tests_spellings(condition))
        .for_each(|condition| checker.condition(condition));
    for rule in &form.rules {
        rule.when.iter().for_each(|condition| checker.condition(condition));
        match &rule.then {
            Consequence::Holds(condition) => checker.condition(condition),
            Consequence::OneOf(path, values) => checker.path(path, Some(values)),
            Consequence::Is(path, _) => checker.path(path, None),
            Consequence::Requires(_) | Consequence::Check(_) => {}
        }
    }
}

/// The conditions that become Rust expressions. On the fields of a wrapped struct, rustc checks them.
fn guards(variant: &Variant, errors: &mut Errors) {
    let options = &variant.options;
    let twins = options.twins.iter().map(|twin| &twin.condition);
    let aliases = options.aliases.iter().map(|alias| &alias.condition);
    let implicit = options.defs.iter().chain(&options.uses).map(|each| &each.condition);
    let flags = options.flags.iter().map(|flag| &flag.condition);
    let flags = flags.filter(|condition| !condition.iter().all(tests_spellings));
    let mut conditions: Vec<_> =
        twins.chain(aliases).chain(implicit).chain(flags).flatten().collect();
    for rule in &variant.options.limits {
        match &rule.then {
            Consequence::Holds(then) => conditions.extend(rule.when.iter().chain([then])),
            _ => errors.at(rule.span, "`ensure` has no context to ask: move this to `rules(..)`"),
        }
    }
    let Some(form) = variant.form() else { return };
    let mut checker = Checker { variant, form, is_guard: true, errors };
    conditions.into_iter().for_each(|condition| checker.condition(condition));
}

struct Checker<'a> {
    variant: &'a Variant,
    form: &'a Form,
    /// Whether the conditions become Rust expressions, which can test more than a rule's masks.
    is_guard: bool,
    errors: &'a mut Errors,
}

impl Checker<'_> {
    fn condition(&mut self, condition: &Condition) {
        condition.iter().flatten().for_each(|test| self.path(&test.path, test.values.as_ref()));
    }

    fn path(&mut self, path: &Path, values: Option<&Values>) {
        let name = &path.field;
        let Some(field) = self.form.field_named(name).map(|index| &self.form.fields[index]) else {
            let names = self.form.fields.iter().map(|field| field.name.as_str());
            let message = format!(
                "`{}` has no field `{name}`; {}",
                self.variant.name,
                hint(name, "fields", names)
            );
            return self.errors.at(path.span, message);
        };
        let Some(values) = values else { return };
        if let Some(Constant::Field(other)) = values.equal_to.as_ref().filter(|_| self.is_guard) {
            self.path(
                &Path { field: other.unraw().to_string(), part: None, span: other.span() },
                None,
            );
        }
        if self.is_guard {
            return;
        } else if !values.are_variants() {
            let message = "a rule and `one_of` test spellings: for numbers and other fields, use `range(..)` or `ensure(..)`";
            return self.errors.at(path.span, message);
        }
        let ty = types::without_option(&field.ty);
        if path.part.is_some()
            && values.variants.first().is_none_or(|first| first.segments.len() < 2)
        {
            self.errors.at(
                path.span,
                format!("name the enum of a part's first value, as in `{path} in [Enum::Variant]`"),
            );
        } else if path.part.is_none() && (types::is_bool(ty) || types::is_integer(ty)) {
            self.errors.at(path.span, format!("`{name}` is not an enum of spellings: test it as `{name}` or `!{name}`, or use `is`"));
        }
    }
}
