//! Parameters, variables, and access to memory through typed pointers.

use core::marker::PhantomData;

use super::class::untyped;
use super::{Body, Integer, Number, Source, Stored, Var};
use crate::nvptx::isa::{
    Atom, AtomCas, Cvta, Inst, Ld, Mad, MemoryOperand, Mov, MulMode, Red, ReduceOp, St,
};
use crate::nvptx::module::{Declarator, FindingKind, Node, Param, Place, Storage, Variables};
use crate::nvptx::{Address, Name, Space, Type};

/// The address of a `T` in a state space: a 64-bit register and a constant offset.
///
/// It converts into an [`Address`], so any instruction's constructor takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ptr<T> {
    space: Space,
    base: Var<u64>,
    offset: i64,
    pointee: PhantomData<T>,
}

impl<T: Stored> Ptr<T> {
    /// Takes `address` for that of a `T` in `space`.
    pub fn new(space: Space, address: Var<u64>) -> Self {
        Self { space, base: address, offset: 0, pointee: PhantomData }
    }

    /// The space that it points into.
    pub fn space(self) -> Space {
        self.space
    }

    /// The address `count` elements further on. This takes no instruction.
    #[must_use]
    pub fn offset(self, count: i64) -> Self {
        Self { offset: self.offset.wrapping_add(count.wrapping_mul(bytes::<T>())), ..self }
    }

    /// The same address, as that of a `U`.
    pub fn cast<U: Stored>(self) -> Ptr<U> {
        Ptr { space: self.space, base: self.base, offset: self.offset, pointee: PhantomData }
    }
}

impl<T> From<Ptr<T>> for Address {
    fn from(pointer: Ptr<T>) -> Self {
        Self::new(pointer.base, pointer.offset)
    }
}

impl<T> From<Ptr<T>> for MemoryOperand {
    fn from(pointer: Ptr<T>) -> Self {
        Self::Address(pointer.into())
    }
}

fn bytes<T: Stored>() -> i64 {
    (T::TYPE.bits() / 8).into()
}

/// The type that an atomic operation on a `T` is spelled with.
fn atomic_type<T: Number>(op: ReduceOp) -> Type {
    match op {
        ReduceOp::And | ReduceOp::Or | ReduceOp::Xor | ReduceOp::Exch => untyped::<T>(),
        // The unsigned sum has the same bits.
        ReduceOp::Add if T::TYPE == Type::S64 => Type::U64,
        _ => T::TYPE,
    }
}

impl<I: From<Inst>> Body<I> {
    /// Appends a parameter to the kernel, and gives its value.
    #[track_caller]
    pub fn param<T: Stored>(&self, name: &str) -> Var<T> {
        let name = self.name(name);
        if self.state.borrow().head.is_kernel() {
            let param = Node::at(Place::caller(), Param::new(T::TYPE, name.clone()));
            self.state.borrow_mut().head.params.push(param);
            return self.read_param(name);
        }
        let message = "only a kernel can add parameters; a device function's are its closure's";
        self.report(FindingKind::Directive, message.into());
        self.var()
    }

    #[track_caller]
    pub(super) fn read_param<T: Stored>(&self, name: Name) -> Var<T> {
        self.compute_first(|d| Ld::new(T::TYPE, d, name).with_space(Space::Param))
    }

    /// Appends a parameter that points into global memory, and gives its value.
    #[track_caller]
    pub fn pointer<T: Stored>(&self, name: &str) -> Ptr<T> {
        let generic = self.param::<u64>(name);
        let global =
            self.compute_first(|d| Cvta::new(Space::Global, Type::U64, d, generic).with_to(true));
        Ptr::new(Space::Global, global)
    }

    /// Declares an array in the block's shared memory, and gives its address.
    #[track_caller]
    pub fn shared<T: Stored>(&self, name: &str, len: u64) -> Ptr<T> {
        self.array(Storage::Shared, Space::Shared, name, len)
    }

    /// Declares an array in the thread's local memory, and gives its address.
    #[track_caller]
    pub fn local<T: Stored>(&self, name: &str, len: u64) -> Ptr<T> {
        self.array(Storage::Local, Space::Local, name, len)
    }

    #[track_caller]
    fn array<T: Stored>(&self, storage: Storage, space: Space, name: &str, len: u64) -> Ptr<T> {
        let name = self.name(name);
        // Aligned for the widest vector, which `push` may load from it.
        let array =
            Variables::new(storage, T::TYPE, Declarator::array(name.clone(), len)).with_align(16);
        self.state.borrow_mut().variables.push(Node::at(Place::caller(), array.into()));
        Ptr::new(space, self.compute_first(|d| Mov::new(Type::U64, d, name)))
    }

    /// The address of a variable that [`item`](super::Builder::item) has added to the module.
    #[track_caller]
    pub fn address_of<T: Stored>(&self, space: Space, variable: &Name) -> Ptr<T> {
        // Unlike `mov`, `cvta` holds the variable to the space.
        let generic = self.compute_first::<u64, _>(|d| Cvta::new(space, Type::U64, d, variable));
        Ptr::new(
            space,
            self.compute_first(|d| Cvta::new(space, Type::U64, d, generic).with_to(true)),
        )
    }

    /// The generic address of `pointer`, as a device function or the host takes it.
    #[track_caller]
    pub fn generic<T: Stored>(&self, pointer: Ptr<T>) -> Var<u64> {
        let Ptr { space, base, offset, .. } = pointer;
        let address = if offset == 0 { base } else { self.add(base, offset.cast_unsigned()) };
        if space == Space::Generic {
            return self.mov(address);
        }
        let address = self.operand(address);
        self.compute(|d| Cvta::new(space, Type::U64, d, address))
    }

    /// The address of the element `index` of the array at `pointer`.
    #[track_caller]
    pub fn index<T: Stored, N: Integer>(&self, pointer: Ptr<T>, index: Var<N>) -> Ptr<T> {
        let (mode, ty, index) = match N::TYPE.bits() {
            64 => (MulMode::Lo, N::TYPE, self.operand(index)),
            32 => (MulMode::Wide, N::TYPE, self.operand(index)),
            _ => (MulMode::Wide, Type::S32, self.cvt::<i32>(index).into()),
        };
        let base = self.operand(pointer.base);
        Ptr { base: self.compute(|d| Mad::new(mode, ty, d, index, bytes::<T>(), base)), ..pointer }
    }

    /// `ld`.
    #[track_caller]
    pub fn ld<T: Stored>(&self, from: Ptr<T>) -> Var<T> {
        let address = self.address(from);
        self.compute(|d| Ld::new(T::TYPE, d, address).with_space(from.space))
    }

    /// `st`.
    #[track_caller]
    pub fn st<T: Stored>(&self, to: Ptr<T>, a: impl Source<T>) {
        self.emit(St::new(T::TYPE, self.address(to), self.operand(a)).with_space(to.space));
    }

    /// `atom`: combines `b` into memory in one step, and gives what was there.
    #[track_caller]
    pub fn atom<T: Number>(&self, op: ReduceOp, at: Ptr<T>, b: impl Source<T>) -> Var<T> {
        let (address, b) = (self.address(at), self.operand(b));
        self.compute(|d| Atom::new(op, atomic_type::<T>(op), d, address, b).with_space(at.space))
    }

    /// `atom.cas`: stores `new` if memory holds the bits of `expected`, and gives what was there.
    #[track_caller]
    pub fn atom_cas<T: Number>(
        &self,
        at: Ptr<T>,
        expected: impl Source<T>,
        new: impl Source<T>,
    ) -> Var<T> {
        let (address, expected, new) =
            (self.address(at), self.operand(expected), self.operand(new));
        self.compute(|d| {
            AtomCas::new(untyped::<T>(), d, address, expected, new).with_space(at.space)
        })
    }

    /// `red`: combines `b` into memory in one step.
    #[track_caller]
    pub fn red<T: Number>(&self, op: ReduceOp, at: Ptr<T>, b: impl Source<T>) {
        self.emit(
            Red::new(op, atomic_type::<T>(op), self.address(at), self.operand(b))
                .with_space(at.space),
        );
    }

    #[track_caller]
    fn address<T>(&self, pointer: Ptr<T>) -> Address {
        self.operand(pointer.base);
        pointer.into()
    }
}
