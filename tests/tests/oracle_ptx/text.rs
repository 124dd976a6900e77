//! A statement taken apart as plain text, so that it can be changed in ways that no type allows.

use std::fmt;

/// `@%p1 add.rn.f32 %f1, %f2, %f3;`.
#[derive(Clone)]
pub struct Text {
    /// With its `@` and a space, or empty.
    pub guard: String,
    pub mnemonic: String,
    /// Without their dots.
    pub modifiers: Vec<String>,
    pub operands: Vec<String>,
}

impl Text {
    pub fn new(statement: &str) -> Self {
        let statement = statement.trim_end_matches(';');
        let guard_len =
            if statement.starts_with('@') { statement.find(' ').unwrap() + 1 } else { 0 };
        let (guard, instruction) = statement.split_at(guard_len);
        let (name, operands) = instruction.split_once(' ').unwrap_or((instruction, ""));
        let mut words = name.split('.').map(String::from);
        Self {
            guard: guard.into(),
            mnemonic: words.next().unwrap(),
            modifiers: words.collect(),
            operands: split_list(operands),
        }
    }

    /// Whether it says one thing twice, as `add.sat.sat` does. `cvt.f32.f32` does not.
    pub fn repeats_a_modifier(&self, may_repeat: impl Fn(&str) -> bool) -> bool {
        let mut modifiers = self.modifiers.iter().enumerate();
        modifiers.any(|(at, word)| self.modifiers[..at].contains(word) && !may_repeat(word))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.guard, self.mnemonic)?;
        self.modifiers.iter().try_for_each(|modifier| write!(formatter, ".{modifier}"))?;
        let gap = if self.operands.is_empty() { "" } else { " " };
        write!(formatter, "{gap}{};", self.operands.join(", "))
    }
}

/// Splits at the commas that stand in no bracket.
pub fn split_list(list: &str) -> Vec<String> {
    let mut depth = 0;
    let items = list.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    });
    items.map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
}
