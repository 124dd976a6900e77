//! Puts a broken rule into words, with the spellings that would be legal.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::condition::{Condition, Rule, Rules, Subject, Test};
use crate::text::join;

/// What a subject is now: "`.f32`", "`.ftz`" or "no `.ftz`".
fn current(subject: &Subject, choice: u16) -> String {
    let spelling =
        subject.spellings.and_then(|all| all.printed.iter().find(|one| one.choice == choice));
    match spelling {
        _ if choice == 0 => format!("no {}", subject.label),
        Some(spelling) => format!("`{}`", spelling.text),
        None => subject.label.into(),
    }
}

/// The values that `test` allows, but for the absence of one.
fn allowed_when_set(subject: &Subject, test: &Test) -> Vec<String> {
    let allows = |choice| choice != 0 && test.1.has(choice) && subject.one_of.has(choice);
    let Some(all) = subject.spellings else {
        return allows(1).then(|| subject.label.into()).into_iter().collect();
    };
    let allowed = all.printed.iter().filter(|spelling| allows(spelling.choice));
    allowed.map(|spelling| format!("`{}`", spelling.text)).collect()
}

/// What `test` allows: "`.f16` or `.f32`".
fn allowed(subject: &Subject, test: &Test) -> String {
    let mut values = allowed_when_set(subject, test);
    let can_be_absent =
        subject.is_optional || subject.spellings.is_none_or(|all| all.empty.is_some());
    if test.1.has(0) && subject.one_of.has(0) && can_be_absent {
        values.push(format!("no {}", subject.label));
    }
    join(values, "or")
}

/// The modifiers that make `when` hold: "`.rn` with `.f32`", or else the instruction's name.
pub(super) fn cause(rules: &Rules, when: &Condition, choices: &[u16]) -> String {
    let holds = |tests: &&&[Test]| tests.iter().all(|test| test.holds(choices));
    let tests = when.0.iter().find(holds).copied().unwrap_or_default();
    let mut parts: Vec<_> =
        tests.iter().map(|test| current(&rules.subjects[test.0], choices[test.0])).collect();
    if tests.first().is_none_or(|first| choices[first.0] == 0) {
        parts.insert(0, format!("`{}`", rules.name));
    }
    match parts.split_first() {
        Some((first, rest @ [_, ..])) => format!("{first} with {}", join(rest, "and")),
        _ => parts.concat(),
    }
}

pub(super) fn broken(rules: &Rules, rule: &Rule, choices: &[u16]) -> String {
    let cause = cause(rules, &rule.when, choices);
    let subject = |test: &Test| &rules.subjects[test.0];
    let [tests] = rule.then.0 else {
        let all_of = |tests: &&[Test]| {
            tests.iter().map(|test| allowed(subject(test), test)).collect::<Vec<_>>().join(" with ")
        };
        let alternatives: Vec<_> = rule.then.0.iter().map(all_of).collect();
        return format!("{cause} needs {}", alternatives.join("; or "));
    };
    let complaint = |test: &Test| match (choices[test.0], allowed(subject(test), test)) {
        (0, allowed) => format!("needs {allowed}"),
        (choice, _) if allowed_when_set(subject(test), test).is_empty() => {
            format!("excludes {}", current(subject(test), choice))
        }
        (choice, allowed) => format!("needs {allowed}, not {}", current(subject(test), choice)),
    };
    let complaints = tests.iter().filter(|test| !test.holds(choices)).map(complaint);
    format!("{cause} {}", complaints.collect::<Vec<_>>().join(", and "))
}
