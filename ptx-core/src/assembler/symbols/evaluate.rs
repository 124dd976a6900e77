//! Working out expressions. A name may stand for a formula that has another name in it, a million
//! deep, so nothing here recurses.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Definition, Symbols};
use crate::assembler::layout::{Holes, Layout, Position};
use crate::assembler::syntax::{Infix, Operator};
use crate::machine::Label;

/// Bytes of the text. What comes from Rust has the empty default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// A step of an expression. Each comes after those of its operands.
#[derive(Clone, Copy)]
pub enum Op {
    Number(i64),
    Symbol(Label, Span),
    /// The distance that the relative operator at this label got.
    Paired(Label, Span),
    /// The address of what is being assembled.
    Here,
    At(Position),
    Infix(Infix, Span),
    Prefix(&'static Operator, Span),
}

#[derive(Clone, Copy)]
pub struct Number {
    pub value: i64,
    /// The labels added less those subtracted: 1 in `start + 4`, and 0 in `end - start`.
    labels: i32,
    depends_on: Holes,
}

impl Number {
    #[inline]
    fn address(address: u64) -> Self {
        Self { value: address.cast_signed(), labels: 1, depends_on: Holes::NONE }
    }

    #[inline]
    fn at(position: Position, layout: &Layout) -> Self {
        Self { depends_on: Holes::before(position), ..Self::address(layout.address(position)) }
    }

    fn plain(value: i64) -> Self {
        Self { value, labels: 0, depends_on: Holes::NONE }
    }

    pub fn is_address(self) -> bool {
        self.labels != 0
    }

    fn combined(self, infix: Infix, right: Self) -> Result<Self, &'static str> {
        let labels = match infix {
            Infix::Add => self.labels.saturating_add(right.labels),
            Infix::Sub => self.labels.saturating_sub(right.labels),
            _ => (self.is_address() || right.is_address()).into(),
        };
        let depends_on = self.depends_on.and(right.depends_on);
        Ok(Self { value: infix.apply(self.value, right.value)?, labels, depends_on })
    }

    fn after(self, operator: &Operator) -> Result<Self, &'static str> {
        Ok(Self { value: (operator.apply)(self.value)?, labels: 0, ..self })
    }
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub cause: Cause,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Undefined(Label),
    Circular(Label),
    Unpaired,
    /// A target was taken for an address before its names were known.
    NoAddress,
    Arithmetic(&'static str),
}

#[derive(Default)]
pub struct Stacks {
    values: Vec<Number>,
    /// The formulas under way, and the steps that are left to what named each.
    open: Vec<(usize, Range<usize>)>,
}

impl Symbols {
    /// The value of `label`, as seen from the address `here`.
    #[inline]
    pub fn value(&mut self, label: Label, layout: &Layout, here: u64) -> Result<Number, Fault> {
        match self.definition(label) {
            Definition::Place(position) => Ok(self.note(Number::at(position, layout))),
            Definition::Number(value) => Ok(Number::plain(value)),
            Definition::Address(address) => Ok(Number::address(address)),
            Definition::Missing => {
                Err(Fault { cause: Cause::Undefined(label), span: Span::default() })
            }
            Definition::Formula(formula) => {
                self.evaluate(self.formulas[formula].ops.clone(), layout, here)
            }
        }
    }

    #[inline]
    fn note(&mut self, number: Number) -> Number {
        self.seen = self.seen.and(number.depends_on);
        number
    }

    /// The value of the expression that is being read.
    pub fn value_of_draft(&mut self, layout: &Layout, here: u64) -> Result<Number, Fault> {
        let start = self.ops.len();
        self.ops.extend_from_slice(&self.draft);
        let value = self.evaluate(start..self.ops.len(), layout, here);
        self.ops.truncate(start);
        value
    }

    /// The value of a label that has a name. Unlike [`value`](Self::value), it is remembered.
    pub fn value_of_name(&mut self, label: Label, layout: &Layout) -> Result<Number, Fault> {
        self.draft.clear();
        self.draft.push(Op::Symbol(label, Span::default()));
        self.value_of_draft(layout, 0)
    }

    fn evaluate(&mut self, ops: Range<usize>, layout: &Layout, here: u64) -> Result<Number, Fault> {
        self.stacks.values.clear();
        let result = self.run(ops, layout, here);
        // What a fault cut short has the same fault.
        while let Some((formula, _)) = self.stacks.open.pop() {
            self.close(formula, result);
        }
        result.map(|number| self.note(number))
    }

    fn close(&mut self, formula: usize, result: Result<Number, Fault>) {
        let formula = &mut self.formulas[formula];
        (formula.memo, formula.is_being_evaluated) = (Some((self.epoch, result)), false);
    }

    fn run(&mut self, mut ops: Range<usize>, layout: &Layout, here: u64) -> Result<Number, Fault> {
        loop {
            let Some(at) = ops.next() else {
                let value = self.pop();
                let Some((formula, rest)) = self.stacks.open.pop() else { return Ok(value) };
                self.close(formula, Ok(value));
                self.stacks.values.push(value);
                ops = rest;
                continue;
            };
            let refused = |span| move |why| Fault { cause: Cause::Arithmetic(why), span };
            let value = match self.ops[at] {
                Op::Number(value) => Some(Number::plain(value)),
                Op::Here => Some(Number::address(here)),
                Op::At(position) => Some(Number::at(position, layout)),
                Op::Symbol(label, span) => self.enter(label, span, &mut ops, layout)?,
                Op::Paired(label, span) => {
                    let distance = self.anchor_at(label).map_err(|cause| Fault { cause, span })?;
                    self.enter(distance, span, &mut ops, layout)?
                }
                Op::Infix(infix, span) => {
                    let (right, left) = (self.pop(), self.pop());
                    Some(left.combined(infix, right).map_err(refused(span))?)
                }
                Op::Prefix(operator, span) => {
                    Some(self.pop().after(operator).map_err(refused(span))?)
                }
            };
            self.stacks.values.extend(value);
        }
    }

    fn pop(&mut self) -> Number {
        self.stacks.values.pop().expect("a step comes after those of its operands")
    }

    /// The value of `label`, or `None` after making `ops` the steps that will give it.
    fn enter(
        &mut self,
        label: Label,
        span: Span,
        ops: &mut Range<usize>,
        layout: &Layout,
    ) -> Result<Option<Number>, Fault> {
        let index = match self.definition(label) {
            Definition::Missing => return Err(Fault { cause: Cause::Undefined(label), span }),
            Definition::Number(value) => return Ok(Some(Number::plain(value))),
            Definition::Address(address) => return Ok(Some(Number::address(address))),
            Definition::Place(position) => return Ok(Some(Number::at(position, layout))),
            Definition::Formula(index) => index,
        };
        let formula = &mut self.formulas[index];
        match formula.memo {
            Some((epoch, result)) if epoch == self.epoch => result.map(Some),
            Some((_, Ok(number))) if number.depends_on == Holes::NONE => Ok(Some(number)),
            // No address makes these right.
            Some((_, Err(fault))) if !matches!(fault.cause, Cause::Arithmetic(_)) => Err(fault),
            _ if formula.is_being_evaluated => Err(Fault { cause: Cause::Circular(label), span }),
            _ => {
                formula.is_being_evaluated = true;
                self.stacks.open.push((index, core::mem::replace(ops, formula.ops.clone())));
                Ok(None)
            }
        }
    }

    fn anchor_at(&self, label: Label) -> Result<Label, Cause> {
        match self.definition(label) {
            Definition::Missing => Err(Cause::Undefined(label)),
            Definition::Place(position) => {
                let found = self.anchors.binary_search_by_key(&position, |anchor| anchor.0);
                found.map(|at| self.anchors[at].1).map_err(|_| Cause::Unpaired)
            }
            _ => Err(Cause::Unpaired),
        }
    }
}
