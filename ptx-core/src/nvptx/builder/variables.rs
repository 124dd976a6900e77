//! A kernel's parameters, and variables in memory.

use super::class::{bytes, in_memory};
use super::{Body, Ptr, Stored, Var};
use crate::nvptx::isa::{Cvta, Inst, Ld, Mov};
use crate::nvptx::module::{
    Declarator, FindingKind, Linkage, Node, Param, Place, Storage, Variables,
};
use crate::nvptx::{Name, Space, Type};

/// The alignment of the widest vector that every GPU can load.
const VECTOR_ALIGNMENT: u32 = 16;

pub(super) const DYNAMIC_SHARED: &str = "$dynamic_shared";

impl<I: From<Inst>> Body<I> {
    /// Appends a parameter to the kernel, and gives its value.
    #[track_caller]
    pub fn param<T: Stored>(&self, name: &str) -> Var<T> {
        let (name, ty) = (self.name(name), in_memory::<T>());
        self.add_param(Param::new(ty, name.clone()));
        self.compute_first(|d| Ld::new(ty, d, name).with_space(Space::Param))
    }

    /// Appends a parameter that points into global memory, and gives its value.
    #[track_caller]
    pub fn pointer<T: Stored>(&self, name: &str) -> Ptr<T> {
        let generic = self.param::<u64>(name);
        let global =
            self.compute_first(|d| Cvta::new(Space::Global, Type::U64, d, generic).with_to(true));
        Ptr::within(Space::Global, global)
    }

    /// Appends a parameter that is an array of `len` elements, and gives its address.
    #[track_caller]
    pub fn array_param<T: Stored>(&self, name: &str, len: u64) -> Ptr<T> {
        let name = self.name(name);
        self.add_param(Param::new(in_memory::<T>(), name.clone()).with_len(len));
        self.first_address(Space::Param, name)
    }

    /// Appends a parameter that is a struct of this size and alignment in bytes, and gives its address.
    ///
    /// [`offset`](Ptr::offset) and [`cast`](Ptr::cast) lead to its fields. A tensor map has 128 and
    /// 64, and the instructions that read it take its [`generic`](Self::generic) address.
    #[track_caller]
    pub fn struct_param(&self, name: &str, size: u64, align: u32) -> Ptr<u8> {
        let name = self.name(name);
        self.add_param(Param::new(Type::B8, name.clone()).with_len(size).with_align(align));
        self.first_address(Space::Param, name)
    }

    #[track_caller]
    fn add_param(&self, param: Param) {
        if !self.state().head.is_kernel() {
            let message = "only a kernel can add parameters; a device function's are its closure's";
            self.report(FindingKind::Directive, message);
        }
        self.state().head.params.push(Node::at(Place::caller(), param));
    }

    /// Declares an array in the block's shared memory, aligned to 16 bytes, and gives its address.
    #[track_caller]
    pub fn shared<T: Stored>(&self, name: &str, len: u64) -> Ptr<T> {
        self.shared_aligned(name, len, VECTOR_ALIGNMENT)
    }

    /// As [`shared`](Self::shared), aligned to `align` bytes, or to a `T` if that is more.
    #[track_caller]
    pub fn shared_aligned<T: Stored>(&self, name: &str, len: u64, align: u32) -> Ptr<T> {
        self.array(Storage::Shared, name, len, align)
    }

    /// Declares an array in the thread's local memory, aligned to 16 bytes, and gives its address.
    #[track_caller]
    pub fn local<T: Stored>(&self, name: &str, len: u64) -> Ptr<T> {
        self.local_aligned(name, len, VECTOR_ALIGNMENT)
    }

    /// As [`local`](Self::local), aligned to `align` bytes, or to a `T` if that is more.
    #[track_caller]
    pub fn local_aligned<T: Stored>(&self, name: &str, len: u64, align: u32) -> Ptr<T> {
        self.array(Storage::Local, name, len, align)
    }

    #[track_caller]
    fn array<T: Stored>(&self, storage: Storage, name: &str, len: u64, align: u32) -> Ptr<T> {
        let name = self.name(name);
        let array = Variables::new(storage, in_memory::<T>(), Declarator::array(name.clone(), len));
        let array = array.with_align(alignment::<T>(align));
        self.state().arrays.push(Node::at(Place::caller(), array));
        self.first_address(storage.space().unwrap_or_default(), name)
    }

    /// The start of the shared memory whose size the launch gives, aligned to `align` bytes, or to
    /// a `T` if that is more. A block has one such area, so every call gives the same address, with
    /// the strictest alignment that the module asks for. Carve it up with [`Ptr::offset`].
    #[track_caller]
    pub fn dynamic_shared<T: Stored>(&self, align: u32) -> Ptr<T> {
        let (align, name) = (alignment::<T>(align), Name::trusted(DYNAMIC_SHARED));
        self.state().common.dynamic_alignments.push(Node::at(Place::caller(), align));
        if self.state().common.variables.insert(name.clone()) {
            let area =
                Variables::new(Storage::Shared, Type::B8, Declarator::array(name.clone(), 0));
            self.state()
                .common
                .wanted
                .push(Node::at(Place::caller(), area.with_linkage(Linkage::Extern)));
        }
        self.first_address(Space::Shared, name)
    }

    #[track_caller]
    fn first_address<T: Stored>(&self, space: Space, variable: Name) -> Ptr<T> {
        Ptr::within(space, self.compute_first(|d| Mov::new(Type::U64, d, variable)))
    }

    /// The address of a variable that [`item`](super::Builder::item) has added to the module, or
    /// that a [`statement`](Self::statement) has declared before this.
    ///
    /// An array from [`shared`](Self::shared) or [`local`](Self::local) hides neither.
    #[track_caller]
    pub fn address_of<T: Stored>(&self, space: Space, variable: &Name) -> Ptr<T> {
        // Unlike `mov`, `cvta` holds the variable to the space.
        let ([generic, address], place) = (self.vars::<u64, 2>(), Place::caller());
        let steps = [
            Cvta::new(space, Type::U64, generic, variable),
            Cvta::new(space, Type::U64, address, generic).with_to(true),
        ];
        let state = &mut *self.state();
        let list = if state.declared.contains(variable) {
            &mut state.recent
        } else if state.common.variables.contains(variable) {
            &mut state.addresses
        } else {
            &mut state.prologue
        };
        list.extend(steps.map(|step| Node::at(place, step.into())));
        Ptr::within(space, address)
    }
}

/// What is no power of two stays as it is, for validation to report.
fn alignment<T: Stored>(align: u32) -> u32 {
    if align.is_power_of_two() { align.max(bytes::<T>()) } else { align }
}
