//! The documentation that the attribute adds: each instruction's syntax, flags and rules.

use syn::{Attribute, Data, DeriveInput, Fields, Ident, parse_quote};

use crate::errors::Errors;
use crate::model::{member_name, snake_case};
use crate::syntax::options::{FlagSetting, Options, Role};
use crate::syntax::rules::{Condition, Consequence, Rule, Test, Values};

pub fn add(input: &mut DeriveInput, options: &Options) {
    match &mut input.data {
        Data::Struct(data) => {
            describe(&mut input.attrs, &input.ident, &mut data.fields, options, None)
        }
        Data::Enum(data) => {
            for variant in &mut data.variants {
                let own = Options::read(&variant.attrs, &mut Errors::default());
                describe(
                    &mut variant.attrs,
                    &variant.ident,
                    &mut variant.fields,
                    &own,
                    Some(options),
                );
            }
        }
        Data::Union(_) => {}
    }
}

fn describe(
    attrs: &mut Vec<Attribute>,
    name: &Ident,
    fields: &mut Fields,
    own: &Options,
    set: Option<&Options>,
) {
    let kind = set.unwrap_or(own).kind;
    let mnemonic = own.mnemonic.as_ref().map_or_else(|| snake_case(name), syn::LitStr::value);
    if own.wraps.is_some() || own.template.is_none() && set.is_some_and(|set| set.wraps.is_some()) {
        if !is_documented(attrs) {
            // After a blank line, so that the summary stays that of the wrapped type.
            attrs.extend([doc(""), doc("The wrapped type has the syntax.")]);
        }
        return;
    }
    let template = own.template.as_ref().or(set.and_then(|set| set.template.as_ref()));
    let mut template = match (template, kind) {
        (Some(template), _) => template.value(),
        (None, Some(kind)) if set.is_some() && fields.is_empty() => kind.default_spelling(name),
        (None, _) => return,
    };
    if set.is_some() {
        template = template.replace("<self>", &mnemonic);
    }
    let mut rules = [set.map_or(&[][..], |set| &set.rules), &own.rules].concat();
    for (position, field) in fields.iter_mut().enumerate() {
        let options = Options::read(&field.attrs, &mut Errors::default());
        let name = member_name(field, position);
        rules.extend(options.field_rules(&name, proc_macro2::Span::call_site()));
        if field.ident.is_some() && !is_documented(&field.attrs) {
            field.attrs.push(doc(&field_doc(&name, &template, options.role.map(|(role, _)| role))));
        }
    }
    let mut text = match (kind, template.as_str()) {
        (Some(_), "") => "Prints nothing.".to_string(),
        (Some(_), _) => format!("Prints as {}.", code(&template)),
        (None, _) => format!(
            "{0}text\n{template}\n{0}",
            "`".repeat(template.matches('`').count().max(2) + 1)
        ),
    };
    let flags = set.iter().flat_map(|set| &set.flags).chain(&own.flags);
    let flags: Vec<_> = flags.map(flag_doc).collect();
    if !flags.is_empty() {
        text += &format!("\n\nFlags: {}.", flags.join("; "));
    }
    if !rules.is_empty() {
        text += "\n";
        rules.iter().for_each(|rule| text += &format!("\n- {}", rule_doc(rule)));
    }
    // The blank line also tells the derive where the user's own summary ends.
    attrs.extend([doc(""), doc(&text)]);
    if kind.is_none() {
        let in_stem = |c: char| c.is_ascii_alphanumeric() || "_.:".contains(c);
        let stem = template
            .trim_start()
            .split(|c| !in_stem(c))
            .next()
            .unwrap_or_default()
            .trim_end_matches('.');
        let mut aliases = vec![stem.split('.').next().unwrap_or_default(), stem];
        aliases.dedup();
        aliases.retain(|alias| !alias.is_empty() && name != alias);
        attrs.extend(aliases.into_iter().map(|alias| parse_quote!(#[doc(alias = #alias)])));
    }
}

fn doc(text: &str) -> Attribute {
    // Indented like a doc comment, since rustdoc removes the indentation that all lines share.
    let text = format!(" {}", text.replace('\n', "\n "));
    parse_quote!(#[doc = #text])
}

fn is_documented(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attribute| attribute.path().is_ident("doc"))
}

/// `text` as inline code, whatever it holds.
fn code(text: &str) -> String {
    let text = text.replace(['\n', '\r'], " ");
    match text.matches('`').count() {
        0 => format!("`{text}`"),
        ticks => format!("{0} {text} {0}", "`".repeat(ticks + 1)),
    }
}

fn field_doc(name: &str, template: &str, role: Option<Role>) -> String {
    let group =
        template.split_once(&format!("<{name}?")).and_then(|(_, rest)| rest.split_once('>'));
    match (group.filter(|(text, _)| !text.contains('<')), role) {
        (Some((text, _)), None) => format!("Selects {}.", code(text.trim())),
        (_, None) => format!("`<{name}>` in the syntax."),
        (_, Some(Role::Def)) => format!("`<{name}>` in the syntax: it is written."),
        (_, Some(Role::DefUse)) => format!("`<{name}>` in the syntax: it is read and written."),
        (_, Some(Role::Address)) => format!("`<{name}>` in the syntax: it is always read."),
        (_, Some(Role::Target)) => format!("`<{name}>` in the syntax: where the branch goes."),
        (_, Some(Role::Space)) => format!("`<{name}>` in the syntax: the address space."),
    }
}

fn flag_doc(FlagSetting { name, value, condition }: &FlagSetting) -> String {
    let value = value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
    let condition = condition.as_ref().map(|when| format!(" if {}", condition_doc(when)));
    code(&format!("{name}{value}")) + &condition.unwrap_or_default()
}

/// A rule as a sentence of Markdown.
pub fn rule_doc(rule: &Rule) -> String {
    let then = match &rule.then {
        Consequence::Holds(condition) => condition_doc(condition),
        Consequence::OneOf(path, values) => format!("`{path}` is {}", values_doc(values)),
        Consequence::Requires(requirement) => format!("needs {}", code(&requirement.to_string())),
        Consequence::Is(path, constraint) => {
            format!("`{path}` is {}", code(&constraint.to_string()))
        }
        Consequence::Check(function) => format!("must pass {}", code(&function.to_string())),
    };
    match (&rule.when, then.strip_prefix("needs"), then.strip_prefix("must")) {
        (Some(when), ..) => format!("If {}: {then}.", condition_doc(when)),
        (None, Some(rest), _) => format!("Needs{rest}."),
        (None, _, Some(rest)) => format!("Must{rest}."),
        (None, ..) => format!("{then}."),
    }
}

fn condition_doc(condition: &Condition) -> String {
    let test_doc = |Test { path, is_negated, values }: &Test| match (values, is_negated) {
        (None, false) => format!("`{path}` is set"),
        (None, true) => format!("`{path}` is not set"),
        (Some(values), false) => format!("`{path}` is {}", values_doc(values)),
        (Some(values), true) => format!("`{path}` is not {}", values_doc(values)),
    };
    let all_of = |tests: &Vec<Test>| tests.iter().map(test_doc).collect::<Vec<_>>().join(" and ");
    condition.iter().map(all_of).collect::<Vec<_>>().join("; or ")
}

fn values_doc(values: &Values) -> String {
    let name = |path: &syn::Path| {
        path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
    };
    let variants = values.variants.iter().map(|path| format!("`{}`", name(path)));
    let lists = values.lists.iter().map(|path| format!("in `{}`", name(path)));
    let mut all: Vec<_> = variants.chain(lists).collect();
    match all.pop() {
        Some(last) if !all.is_empty() => format!("{} or {last}", all.join(", ")),
        last => last.unwrap_or_else(|| "nothing".into()),
    }
}
