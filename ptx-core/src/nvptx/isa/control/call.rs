//! Calls, held to the signature of what they call.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::nvptx::quoted::Quoted;
use crate::nvptx::rules::*;
use crate::nvptx::{Name, Operand, Ptx, Space, Type};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint};
use family::Call;

const PROTOTYPES: &str = "a `.callprototype`, `.calltargets` or an array of functions alone";

#[ptx_instr(family = crate::nvptx::isa::common)]
pub mod family {
    /// Calls a function, by its name or through a register.
    #[ptx_instr(
        "call<uni?.uni> <results?<results>, ><callee><args?, <args>><prototype?, <prototype>>"
    )]
    #[ptx_instr(check = fits_callee)]
    #[ptx_instr(flags(is_call, is_load, is_store, writes_carry, has_side_effects, is_convergent))]
    #[ptx_instr(rules(prototype => requires(ptx(2, 1).sm(20))))]
    pub struct Call {
        /// All active threads of the warp call the same function.
        pub uni: bool,
        /// The registers or `.param` variables that receive the results.
        #[ptx_instr(def)]
        pub results: Option<CallOperands>,
        /// A function, or a register that holds the address of one.
        pub callee: Operand,
        /// The registers, constants or `.param` variables that are passed.
        pub args: Option<CallOperands>,
        /// For a call through a register: a `.callprototype`, `.calltargets` or an array of functions.
        pub prototype: Option<Name>,
    }
}

/// The arguments or the results of a [`Call`], in parentheses.
#[ptx_instr(operand, "(<0*>)", isa = Ptx)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallOperands(pub Vec<Operand>);

impl Deref for CallOperands {
    type Target = [Operand];

    fn deref(&self) -> &[Operand] {
        &self.0
    }
}

impl DerefMut for CallOperands {
    fn deref_mut(&mut self) -> &mut [Operand] {
        &mut self.0
    }
}

impl<T: Into<Operand>> FromIterator<T> for CallOperands {
    fn from_iter<I: IntoIterator<Item = T>>(operands: I) -> Self {
        Self(operands.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Operand>, const N: usize> From<[T; N]> for CallOperands {
    fn from(operands: [T; N]) -> Self {
        operands.into_iter().collect()
    }
}

impl<T: Into<Operand>> From<Vec<T>> for CallOperands {
    fn from(operands: Vec<T>) -> Self {
        operands.into_iter().collect()
    }
}

/// The arguments and the results match the callee, the prototype or each listed target in number,
/// type and alignment.
fn fits_callee(call: &Call, checker: &mut Checker<'_, Scope>) {
    for result in call.results.as_deref().unwrap_or_default() {
        if let Operand::Symbol(name) = result {
            checker.context().note_result(name);
        }
    }
    let faults = match called(call, checker) {
        None => return,
        Some(Called::One(signature)) => {
            mismatches(call, &signature, &"the callee", checker.context())
        }
        Some(Called::Any(Callees(callees))) => callees
            .iter()
            .map(|(name, signature)| mismatches(call, signature, &Quoted(name), checker.context()))
            .find(|faults| !faults.is_empty())
            .unwrap_or_default(),
    };
    for (side, message) in faults {
        checker.report_operand(side.field(), message);
    }
}

fn mismatches(
    call: &Call,
    signature: &Signature,
    callee: &dyn fmt::Display,
    scope: &mut Scope,
) -> Vec<(Side, String)> {
    let mut params = &signature.params[..];
    // A last array of open size can be left out.
    if let (Some(args), [fixed @ .., Declaration::Variable(Variable { size: None, .. })]) =
        (&call.args, params)
        && args.len() == fixed.len()
    {
        params = fixed;
    }
    let mut faults = Vec::new();
    for (side, operands, formals) in
        [(Side::Results, &call.results, &signature.results[..]), (Side::Args, &call.args, params)]
    {
        let operands = operands.as_deref().unwrap_or_default();
        if operands.len() != formals.len() {
            let (given, expected) = (operands.len(), formals.len());
            faults.push((side, format!("the call has {given}; {callee} has {expected}")));
            continue;
        }
        for (operand, formal) in operands.iter().zip(formals.iter().filter_map(Slot::of)) {
            faults.extend(side.check(operand, formal, callee, scope).err().map(|why| (side, why)));
        }
    }
    faults
}

enum Called {
    One(Arc<Signature>),
    Any(Callees),
}

/// What the call is held to. `None` after a fault. Undeclared names are reported with their fields.
fn called(call: &Call, checker: &mut Checker<'_, Scope>) -> Option<Called> {
    let scope = checker.context();
    if !matches!(call.callee, Operand::Reg(_) | Operand::Symbol(_)) {
        let message = format!("expected a function or a register, not {}", Quoted(&call.callee));
        checker.report_operand("callee", message);
        return None;
    }
    let callee = declared(&call.callee, scope)?;
    let (field, message) = match (&callee, &call.prototype) {
        (Declaration::Function(signature), None) => return Some(Called::One(signature.clone())),
        (Declaration::Function(_), Some(_)) => {
            ("prototype", "a call by name takes no prototype; leave it out".into())
        }
        (Declaration::Register(_), prototype) => {
            let pointer = match &call.callee {
                Operand::Reg(reg) if reg.component().is_some() => {
                    Err("expected a whole register".into())
                }
                callee => reg(Type::U64).or(reg(Type::U32)).check(callee, scope),
            };
            match (pointer, prototype) {
                (Err(message), _) => ("callee", message),
                (_, None) => ("callee", format!("a call through a register needs {PROTOTYPES}")),
                (_, Some(name)) => match scope.symbol(name) {
                    Err(message) => ("prototype", message),
                    Ok(Declaration::Prototype(signature)) => {
                        return Some(Called::One(signature.clone()));
                    }
                    Ok(
                        Declaration::CallTargets(callees)
                        | Declaration::Variable(Variable { callees: Some(callees), .. }),
                    ) => return Some(Called::Any(callees.clone())),
                    Ok(other) => {
                        ("prototype", format!("{} is {other}; expected {PROTOTYPES}", Quoted(name)))
                    }
                },
            }
        }
        _ => (
            "callee",
            format!("{} is {callee}; expected a function or a register", Quoted(&call.callee)),
        ),
    };
    checker.report_operand(field, message);
    None
}

/// What a name or a register stands for, if it is declared.
fn declared(operand: &Operand, scope: &mut Scope) -> Option<Declaration> {
    match operand {
        Operand::Symbol(name) => scope.lookup(name).cloned(),
        Operand::Reg(reg) => scope.register(reg).ok().map(Declaration::Register),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Results,
    Args,
}

impl Side {
    fn field(self) -> &'static str {
        if self == Self::Results { "results" } else { "args" }
    }

    fn check(
        self,
        operand: &Operand,
        formal: Slot,
        callee: &dyn fmt::Display,
        scope: &mut Scope,
    ) -> Result<(), String> {
        let quoted = Quoted(operand);
        let (fits, what) = match operand {
            Operand::Sink => (self == Self::Results, "the sink".into()),
            _ if operand.as_int().is_some() => {
                let ty = formal.shape.ty;
                let is_integral = !formal.is_array && (ty.is_untyped() || ty.is_integer());
                (self == Self::Args && is_integral, "an integer".into())
            }
            Operand::F32(_) | Operand::F64(_) => {
                let ty = formal.shape.ty;
                // ptxas takes one in place of a result too.
                (!formal.is_array && (ty.is_untyped() || ty.is_float()), "a float".into())
            }
            Operand::Reg(reg) if reg.component().is_some() => (false, "a component".into()),
            Operand::Reg(reg)
                if reg.special().is_some_and(|_| scope.lookup(&format!("{reg}")).is_none()) =>
            {
                (false, "a special register".into())
            }
            Operand::Reg(_) | Operand::Symbol(_) => {
                let Some(declaration) = declared(operand, scope) else { return Ok(()) };
                match (&declaration, Slot::of(&declaration)) {
                    (Declaration::Variable(Variable { space: Space::Param, role, .. }), _)
                        if *role != VariableRole::Plain =>
                    {
                        return Err(format!(
                            "{quoted} is the caller's own parameter; expected a register or a \
                             `.param` variable of its body"
                        ));
                    }
                    (_, Some(actual)) => (formal.takes(actual), format!("{actual}")),
                    (other, None) => (false, format!("{other}")),
                }
            }
            _ => (false, "an expression".into()),
        };
        if fits { Ok(()) } else { Err(format!("{quoted} is {what}; {callee} has {formal}")) }
    }
}

/// What a register or a `.param` variable holds.
#[derive(Clone, Copy)]
struct Slot {
    shape: Shape,
    is_array: bool,
    /// In bytes. `None` for an array of open size.
    size: Option<u64>,
    align: u64,
}

impl Slot {
    fn of(declaration: &Declaration) -> Option<Self> {
        let natural = |shape: Shape| Variable::new(Space::Param, shape).size.unwrap_or(1);
        match *declaration {
            Declaration::Register(shape) => {
                let size = natural(shape);
                Some(Self { shape, is_array: false, size: Some(size), align: size })
            }
            Declaration::Variable(Variable {
                space: Space::Param,
                shape,
                is_array,
                size,
                align,
                ..
            }) => {
                Some(Self { shape, is_array, size, align: align.map_or(natural(shape), u64::from) })
            }
            _ => None,
        }
    }

    fn takes(self, actual: Self) -> bool {
        let (expected, found) = (self.shape.ty, actual.shape.ty);
        let is_loose = |ty: Type| ty.is_untyped() || ty == Type::F16x2;
        let shares_kind = expected == found
            || expected.is_integer() && found.is_integer()
            || (is_loose(expected) || is_loose(found))
                && expected != Type::Pred
                && found != Type::Pred;
        shares_kind
            && self.is_array == actual.is_array
            && self.align == actual.align
            && (self.size.is_none() || self.size == actual.size)
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, align, .. } = self;
        match self.size {
            Some(size) if !self.is_array && size == *align => write!(formatter, "a {shape} value"),
            _ if !self.is_array => write!(formatter, "a {shape} value aligned to {align}"),
            Some(size) => write!(formatter, "a {shape} array of {size} bytes aligned to {align}"),
            None => write!(formatter, "a {shape} array aligned to {align}"),
        }
    }
}
