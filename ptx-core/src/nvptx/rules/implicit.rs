//! The rules that shared types bring along to any field without a constraint of its own.

use alloc::string::String;

use super::{Needs, Scope, ptx};
use crate::Spelled;
use crate::nvptx::{
    Address, Base, Element, MemoryOrder, MemoryScope, Name, Operand, Reg, Space, Vector,
};
use crate::rules::{Checker, Validate, ViolationKind};

const CLUSTERS: Needs = ptx(7, 8).sm(90);

impl Validate<Scope> for Space {
    #[inline]
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        let needs = match self {
            Self::SharedCta => ptx(7, 8),
            Self::SharedCluster => CLUSTERS,
            Self::ParamEntry | Self::ParamFunc => ptx(8, 3),
            _ => return,
        };
        checker.require(self.spelling(), needs);
    }
}

impl Validate<Scope> for MemoryOrder {
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        if *self != Self::Volatile {
            checker.require(self.spelling(), ptx(6, 0).sm(70));
        }
    }
}

impl Validate<Scope> for MemoryScope {
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        if *self == Self::Cluster {
            checker.require(self.spelling(), CLUSTERS);
        }
    }
}

fn report(fault: Option<String>, checker: &mut Checker<'_, Scope>) {
    if let Some(message) = fault {
        checker.report(ViolationKind::Operand, message);
    }
}

fn is_declared(name: &Name, checker: &mut Checker<'_, Scope>) {
    report(checker.context().symbol(name).err(), checker);
}

/// It must be declared or special.
impl Validate<Scope> for Reg {
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        report(checker.context().register(self).err(), checker);
    }
}

/// Its names must be declared.
impl Validate<Scope> for Operand {
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        match self {
            Self::Reg(reg) => reg.check_rules(checker),
            Self::Not(predicate) => predicate.check_rules(checker),
            Self::Symbol(name) => is_declared(name, checker),
            Self::Offset(sum) => sum.check_rules(checker),
            Self::Element(element) => element.check_rules(checker),
            Self::Vector(vector) => vector.check_rules(checker),
            Self::Int(_) | Self::F32(_) | Self::F64(_) | Self::Sink => {}
        }
    }
}

/// Its names must be declared.
impl Validate<Scope> for Vector {
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        (**self).check_rules(checker);
    }
}

/// Its base must be declared.
impl Validate<Scope> for Address {
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        match &self.base {
            Base::Reg(reg) => reg.check_rules(checker),
            Base::Symbol(name) => is_declared(name, checker),
            Base::Absolute => {}
        }
    }
}

/// Its names must be declared.
impl Validate<Scope> for Element {
    fn check_rules(&self, checker: &mut Checker<'_, Scope>) {
        is_declared(&self.array, checker);
        self.index.check_rules(checker);
    }
}
