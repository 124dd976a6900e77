//! Device functions, and calls that rustc checks.

use alloc::format;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::convention::sealed::Slot;
use super::{Body, Builder, Params, Results};
use crate::nvptx::isa::{Call, Inst, Ld, St};
use crate::nvptx::module::{
    Declarator, FunctionHead, Linkage, Node, Place, Statement, Storage, Variables,
};
use crate::nvptx::{Address, Name, Operand, Space, Type};

/// A device function that takes `P` and gives `R`.
#[derive(Clone, Debug)]
pub struct Callee<P, R> {
    name: Name,
    signature: PhantomData<fn(P) -> R>,
}

impl<P: Params, R: Results> Callee<P, R> {
    /// Its name, which is its address as an operand.
    pub fn name(&self) -> &Name {
        &self.name
    }

    fn head(&self) -> FunctionHead {
        let mut head = FunctionHead::device(self.name.clone());
        head.results.extend(R::SLOTS.iter().map(|slot| slot.param(result_name()).into()));
        let params = P::SLOTS.iter().enumerate();
        head.params.extend(params.map(|(index, slot)| slot.param(param_name(index)).into()));
        head
    }
}

fn param_name(index: usize) -> Name {
    Name::trusted(&format!("$param{index}"))
}

fn result_name() -> Name {
    Name::trusted("$result")
}

impl<I: From<Inst>> Builder<I> {
    /// Adds a device function. `build` gets its parameters and gives its result.
    ///
    /// ```
    /// use ptx_core::nvptx::builder::{Builder, Var};
    ///
    /// let mut builder = Builder::new();
    /// let square = builder.function("square", |f, x: Var<f32>| f.mul(x, x));
    /// builder.kernel("k", |k| k.st(k.pointer("out"), k.call(&square, k.param("x"))));
    /// assert!(builder.finish()?.to_string().contains("call (%f3), square, (%f2);"));
    /// # Ok::<(), ptx_core::nvptx::builder::BuildError>(())
    /// ```
    #[track_caller]
    pub fn function<P: Params, R: Results>(
        &mut self,
        name: &str,
        build: impl FnOnce(&Body<I>, P) -> R,
    ) -> Callee<P, R> {
        let callee = self.callee(name);
        self.define(&callee, build);
        callee
    }

    /// Declares a device function that [`define`](Self::define) adds later, so that it can recurse.
    #[track_caller]
    pub fn declare<P: Params, R: Results>(&mut self, name: &str) -> Callee<P, R> {
        let callee = self.callee(name);
        self.item(callee.head());
        callee
    }

    /// Declares a device function of another module, such as `vprintf`.
    #[track_caller]
    pub fn external<P: Params, R: Results>(&mut self, name: &str) -> Callee<P, R> {
        let callee = self.callee(name);
        self.item(callee.head().with_linkage(Linkage::Extern));
        callee
    }

    /// Adds the body of a function that has been [declared](Self::declare).
    #[track_caller]
    pub fn define<P: Params, R: Results>(
        &mut self,
        callee: &Callee<P, R>,
        build: impl FnOnce(&Body<I>, P) -> R,
    ) {
        let body = self.start_function(callee.head());
        let mut firsts = Vec::new();
        for (index, &slot) in P::SLOTS.iter().enumerate() {
            firsts.push(body.reserve(slot.class, slot.parts));
            body.read_slot(slot, &param_name(index), firsts[index]);
        }
        let results = build(&body, P::receive_all(&body, &firsts)).send_all(&body);
        for (&slot, parts) in R::SLOTS.iter().zip(results) {
            body.write_slot(slot, &result_name(), parts);
        }
        self.end_function(&body);
    }

    /// Lets other modules call a device function of this one: it becomes `.visible`.
    #[track_caller]
    pub fn make_visible<P, R>(&mut self, callee: &Callee<P, R>) {
        self.visible.push(Node::at(Place::caller(), callee.name.clone()));
    }

    #[track_caller]
    fn callee<P, R>(&mut self, name: &str) -> Callee<P, R> {
        Callee { name: self.common.name(name), signature: PhantomData }
    }
}

impl<I: From<Inst>> Body<I> {
    /// `call`.
    #[track_caller]
    pub fn call<P: Params, R: Results>(&self, callee: &Callee<P, R>, args: P) -> R {
        let firsts: Vec<_> =
            R::SLOTS.iter().map(|slot| self.reserve(slot.class, slot.parts)).collect();
        let sent = args.send_all(self);
        // A struct goes through a variable, which gets a scope so that its name can be used again.
        let has_struct = P::SLOTS.iter().chain(R::SLOTS).any(|slot| slot.is_struct);
        if has_struct {
            self.statement(Statement::Open);
        }
        let (mut args, mut results) = (Vec::new(), Vec::new());
        for (index, (&slot, parts)) in P::SLOTS.iter().zip(sent).enumerate() {
            if slot.is_struct {
                let name = self.declare_struct(slot, &format!("$argument{index}"));
                self.write_slot(slot, &name, parts);
                args.push(name.into());
            } else {
                args.extend(parts);
            }
        }
        for (&slot, &first) in R::SLOTS.iter().zip(&firsts) {
            match slot.is_struct {
                true => results.push(self.declare_struct(slot, RETURNED).into()),
                false => results.extend(slot.registers(first).map(Operand::from)),
            }
        }
        let listed = |operands: Vec<Operand>| (!operands.is_empty()).then(|| operands.into());
        self.emit(Call { results: listed(results), args: listed(args), ..Call::new(&callee.name) });
        for (&slot, &first) in R::SLOTS.iter().zip(&firsts).filter(|(slot, _)| slot.is_struct) {
            self.read_slot(slot, &Name::trusted(RETURNED), first);
        }
        if has_struct {
            self.statement(Statement::Close);
        }
        R::receive_all(self, &firsts)
    }

    #[track_caller]
    fn declare_struct(&self, slot: Slot, name: &str) -> Name {
        let name = Name::trusted(name);
        let bytes = Declarator::array(name.clone(), slot.size());
        self.statement(Variables::new(Storage::Param, Type::B8, bytes).with_align(slot.stride()));
        name
    }

    #[track_caller]
    fn read_slot(&self, slot: Slot, name: &Name, first: u32) {
        for (address, register) in part_addresses(slot, name).zip(slot.registers(first)) {
            self.emit(Ld::new(slot.ty, register, address).with_space(Space::Param));
        }
    }

    #[track_caller]
    fn write_slot(&self, slot: Slot, name: &Name, parts: Vec<Operand>) {
        for (address, part) in part_addresses(slot, name).zip(parts) {
            self.emit(St::new(slot.ty, address, part).with_space(Space::Param));
        }
    }
}

/// The variable in which a caller gets a struct.
const RETURNED: &str = "$returned";

fn part_addresses(slot: Slot, name: &Name) -> impl Iterator<Item = Address> {
    (0..).map(move |part| Address::new(name, part * i64::from(slot.stride())))
}
