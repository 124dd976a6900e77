//! Says what a constraint would have taken.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::{LITERAL, PACKED, REGISTER, SINK, SIZED_BY_MODIFIER, SYMBOL, Value, WIDER};
use crate::nvptx::Type;
use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::alternatives;
use crate::nvptx::rules::typing::{DECLARABLE, can_be_widened, is_integral};

impl Value {
    /// "`operand` is `what`; expected ..".
    #[cold]
    pub(super) fn mismatch(&self, operand: &dyn Display, what: &dyn Display) -> String {
        format!("{} is {what}; expected {}", Quoted(operand), self.expectation())
    }

    /// Names the `.v4` that an operand of so many lanes lacks, if the instruction has such modifiers.
    pub(super) fn missing_modifier(&self, lanes: usize) -> String {
        let would_do =
            self.has(SIZED_BY_MODIFIER) && matches!(lanes, 2 | 4 | 8) && lanes != self.lanes();
        if would_do {
            format!(", which needs `.v{lanes}` on the instruction")
        } else {
            String::new()
        }
    }

    #[cold]
    pub(super) fn out_of_bounds(&self, value: i64) -> String {
        format!("`{value}` is not allowed; expected {}", self.integers())
    }

    pub(super) fn expectation(&self) -> String {
        let choices = [
            self.has(REGISTER).then(|| self.registers()),
            (self.takes_integers() && self.ty != Type::Pred).then(|| self.integers()),
            (self.has(LITERAL) && matches!(self.ty, Type::F32 | Type::F64))
                .then(|| "a float".into()),
            (self.has(SYMBOL) && is_integral(self.ty)).then(|| "a variable".into()),
            self.has(SINK).then(|| "`_`".into()),
            self.has(PACKED).then(|| "2 or 4 parts that fill it".into()),
        ];
        let choices = alternatives(choices.into_iter().flatten());
        match self.lanes() {
            1 => choices,
            lanes => format!("a vector of {lanes}, each {choices}"),
        }
    }

    fn registers(&self) -> String {
        let bits = self.ty.bits();
        let wider =
            if self.has(WIDER) && can_be_widened(self.ty) { " (or a wider one)" } else { "" };
        if self.ty.is_untyped() {
            return format!("a register of {bits} bits{wider}");
        }
        // That integers take `.f16x2` registers is no advice to give.
        let is_usual =
            |ty: &Type| ty.bits() == bits && (*ty != Type::F16x2 || self.ty == Type::F16x2);
        let types: Vec<_> =
            DECLARABLE.into_iter().filter(is_usual).filter(|&ty| self.takes_type(ty)).collect();
        format!("a {} register{wider}", alternatives(types))
    }

    fn integers(&self) -> String {
        if !self.among.is_empty() {
            return alternatives(self.among);
        }
        let kind = if self.step > 1 {
            format!("a multiple of {}", self.step)
        } else {
            "an integer".into()
        };
        match (self.min, self.max) {
            (i64::MIN, i64::MAX) => kind,
            (min, max) if min == max => min.to_string(),
            (min, i64::MAX) => format!("{kind} from {min} up"),
            (i64::MIN, max) => format!("{kind} up to {max}"),
            (min, max) => format!("{kind} from {min} to {max}"),
        }
    }
}
