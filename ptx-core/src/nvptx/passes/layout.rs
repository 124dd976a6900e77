//! Where a kernel's parameters lie, and how much shared memory it has.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use hashbrown::HashSet;

use super::references::{Launches, References, Search};
use super::symbols::{Context, Symbol, SymbolKind, SymbolTable};
use crate::Instruction;
use crate::nvptx::module::{
    Declarator, Extent, Initializer, Linkage, Module, Node, Param, Storage, Variables,
};
use crate::nvptx::rules::Shape;
use crate::nvptx::{Name, Reg, Target};
use crate::registers::Registers;

/// What a host needs to know to launch a kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelLayout {
    /// The kernel.
    pub name: Name,
    /// Its parameters, in their order.
    pub params: Vec<ParamLayout>,
    /// The bytes of static shared memory that it and its callees have, with padding. What the launch
    /// adds and what the system reserves are not among them.
    pub shared_bytes: u64,
}

/// The place of one parameter in the buffer of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ParamLayout {
    /// Its first byte.
    pub offset: u64,
    /// Its bytes. A `.texref` or another opaque parameter has none.
    pub size: u64,
}

/// The most bytes of parameters that lie in the small area of a GPU before sm_90.
pub(in crate::nvptx) const SMALL_PARAM_BYTES: u64 = 4352;

impl<I: Instruction + Registers<Reg>> Module<I> {
    /// The layout of each kernel, as ptxas makes it for the GPU `target`.
    ///
    /// That GPU need not be the module's `.target`, and it matters: ptxas aligns a parameter within
    /// a bank of constant memory, in which the parameters start at an offset of the GPU's own.
    ///
    /// ```
    /// use ptx_core::nvptx::{Target, module::Module};
    ///
    /// let module = Module::parse(
    ///     ".version 8.0 .target sm_80 .entry k(.param .u32 n, .param .align 64 .b8 t[128]) { }",
    /// )?;
    /// let offset_of_t = |sm| module.launch_layouts(Target::sm(sm))[0].params[1].offset;
    /// assert_eq!([80, 90, 100].map(offset_of_t), [32, 48, 64]);
    /// # Ok::<(), ptx_core::nvptx::module::ParseErrors>(())
    /// ```
    pub fn launch_layouts(&self, target: Target) -> Vec<KernelLayout> {
        let table = self.symbols();
        let mut shared = SharedMemory::new(&table, &References::new(&table, Launches::Ignore));
        let kernels =
            self.functions().map(|function| &function.head).filter(|head| head.is_kernel());
        let layouts = kernels.map(|head| KernelLayout {
            name: head.name.clone(),
            params: lay_out_params(&head.params, first_param_address(&head.params, target)),
            shared_bytes: table
                .position(&head.name)
                .map_or(0, |kernel| *shared.bytes_of(kernel).end()),
        });
        layouts.collect()
    }
}

/// Where the parameters start, as far as their alignment depends on it.
fn first_param_address(params: &[Node<Param>], target: Target) -> u64 {
    match target.number() {
        ..90 if param_bytes(params) <= SMALL_PARAM_BYTES => 0x160,
        90..100 => 0x210,
        _ => 0,
    }
}

/// The bytes that ptxas holds against its limits, which are those of a C struct.
pub(in crate::nvptx) fn param_bytes(params: &[Node<Param>]) -> u64 {
    lay_out_params(params, 0).last().map_or(0, |last| last.offset.saturating_add(last.size))
}

fn lay_out_params(params: &[Node<Param>], start: u64) -> Vec<ParamLayout> {
    let mut end = start;
    let place = |param: &Node<Param>| {
        let shape = Shape { ty: param.ty, vector: param.vector };
        let space = if param.ty.is_opaque() {
            Footprint { size: 0, align: 4 }
        } else {
            Footprint::of(shape, param.align, param.len.unwrap_or(1))
        };
        end = space.after(end);
        ParamLayout {
            offset: end.saturating_sub(space.size).saturating_sub(start),
            size: space.size,
        }
    };
    params.iter().map(place).collect()
}

impl Declarator {
    /// The lengths of an array, with an open first one as long as its initial value.
    pub(in crate::nvptx) fn lengths(&self) -> impl Iterator<Item = u64> {
        let written = if let Extent::Array(lengths) = &self.extent { &lengths[..] } else { &[] };
        written.iter().enumerate().map(|(position, &len)| {
            match (position, len, &self.initializer) {
                (0, 0, Some(Initializer::List(elements))) => elements.len() as u64,
                (0, 0, Some(Initializer::Bytes(elements))) => elements.len() as u64,
                _ => len,
            }
        })
    }
}

/// The room that a variable takes, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::nvptx) struct Footprint {
    pub size: u64,
    pub align: u64,
}

impl Footprint {
    pub fn of(shape: Shape, align: Option<u32>, count: u64) -> Self {
        let element = shape.bytes();
        Self { size: element.saturating_mul(count), align: element.max(align.unwrap_or(1).into()) }
    }

    /// An array of open length has the size 0.
    pub fn of_variable(variables: &Variables, declarator: &Declarator) -> Self {
        let count = match declarator.extent {
            Extent::Range(count) => count.into(),
            _ => declarator.lengths().fold(1, u64::saturating_mul),
        };
        Self::of(Shape { ty: variables.ty, vector: variables.vector }, variables.align, count)
    }

    pub fn of_symbol(symbol: &Symbol<'_>) -> Option<Self> {
        Some(Self::of_variable(symbol.variables()?, symbol.binding.declarator?))
    }

    /// Where it ends, if it is put at `offset` or as soon after as it can be.
    pub fn after(self, offset: u64) -> u64 {
        padded(offset, self.align).saturating_add(self.size)
    }
}

/// The footprint of each variable in `storage`, by its position in `table`.
///
/// Of a range such as `tile<8>`, ptxas makes only the variables that are named.
pub(in crate::nvptx) fn footprints(
    table: &SymbolTable<'_>,
    storage: Storage,
) -> Vec<Option<Footprint>> {
    let of = |symbol: &Symbol<'_>| {
        let footprint = Footprint::of_symbol(symbol)
            .filter(|_| symbol.kind() == SymbolKind::Variable(storage))?;
        Some(if symbol.binding.range().is_some() {
            Footprint { size: 0, ..footprint }
        } else {
            footprint
        })
    };
    let (mut footprints, mut named): (Vec<_>, _) =
        (table.all.iter().map(of).collect(), HashSet::new());
    for mention in &table.mentions {
        let Some(position) = mention.symbol else { continue };
        let symbol = &table.all[position];
        if let (Some(footprint), Some(_), Some(variables)) =
            (&mut footprints[position], symbol.binding.range(), symbol.variables())
            && (symbol.is_local() || mention.context != Context::Directive)
            && named.insert((position, mention.name()))
        {
            let size = Shape { ty: variables.ty, vector: variables.vector }.bytes();
            footprint.size = Footprint { size, ..*footprint }.after(footprint.size);
        }
    }
    footprints
}

/// The order in which ptxas lays out a kernel's shared variables, which decides their padding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Linked,
    InLinkedFunction,
    Private,
    InPrivateFunction,
    /// One in a function that no instruction names still takes its room, in an order that ptxas does
    /// not keep to a rule.
    Unused,
}

/// Adds up the static shared memory of kernels.
pub(in crate::nvptx) struct SharedMemory {
    variables: Vec<Option<(Turn, Footprint)>>,
    search: Search,
    /// The dynamic memory starts at a multiple of this, in every kernel of a module that has any.
    dynamic_align: u64,
}

impl SharedMemory {
    /// The least alignment of the dynamic memory.
    pub const DYNAMIC_ALIGN: u64 = 16;

    pub fn new(table: &SymbolTable<'_>, references: &References) -> Self {
        let (mut is_used, mut owners) = (vec![false; table.all.len()], vec![None; table.all.len()]);
        for mention in &table.mentions {
            match (mention.symbol, mention.context) {
                (Some(symbol), Context::Operand | Context::Call) => is_used[symbol] = true,
                (Some(symbol), Context::Directive) => owners[symbol] = mention.from,
                _ => {}
            }
        }
        let (mut variables, mut dynamic_align) = (Vec::new(), 1);
        for (position, footprint) in footprints(table, Storage::Shared).into_iter().enumerate() {
            let symbol = &table.all[position];
            let turn = match owners[position].map(|owner| &table.all[owner]) {
                None if symbol.is_private() => Turn::Private,
                None => Turn::Linked,
                Some(_) if !is_used[position] => Turn::Unused,
                Some(owner) if owner.is_private() => Turn::InPrivateFunction,
                Some(_) => Turn::InLinkedFunction,
            };
            if let Some(footprint) = footprint.filter(|_| is_dynamic_shared(symbol)) {
                dynamic_align = footprint.align.max(Self::DYNAMIC_ALIGN).max(dynamic_align);
            }
            variables.push(footprint.filter(|it| it.size > 0).map(|footprint| (turn, footprint)));
        }
        let search =
            references.search_for((0..variables.len()).filter(|&at| variables[at].is_some()));
        Self { variables, search, dynamic_align }
    }

    /// The least and the most that ptxas can need, which differ only by the padding among unused
    /// variables. Ask once for each kernel.
    pub fn bytes_of(&mut self, kernel: usize) -> RangeInclusive<u64> {
        let reached = self.search.goals_of(kernel).into_iter();
        let mut reached: Vec<_> =
            reached.filter_map(|at| Some((at, self.variables[at]?))).collect();
        reached.sort_unstable_by_key(|&(at, (turn, _))| (turn, at));
        let (used, unused) =
            reached.split_at(reached.partition_point(|(_, it)| it.0 < Turn::Unused));
        let end = used.iter().fold(0, |end, (_, (_, footprint))| footprint.after(end));

        let unused = unused.iter().map(|&(_, (_, footprint))| footprint);
        let aligns = unused.clone().map(|it| it.align);
        let (loosest, strictest) = (aligns.clone().min().unwrap_or(1), aligns.max().unwrap_or(1));
        let sizes = unused.map(|it| it.size);
        let least = sizes.clone().fold(padded(end, loosest), u64::saturating_add);
        // At worst each is padded to the strictest alignment, but for the last.
        let spared = sizes.clone().map(|size| padded(size, strictest) - size).min().unwrap_or(0);
        let most = sizes
            .map(|size| padded(size, strictest))
            .fold(padded(end, strictest), u64::saturating_add);
        padded(least, self.dynamic_align)..=padded(most - spared, self.dynamic_align)
    }
}

fn padded(offset: u64, align: u64) -> u64 {
    offset.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

/// Whether it is `.extern .shared x[]`, whose size each launch gives.
pub(in crate::nvptx) fn is_dynamic_shared(symbol: &Symbol<'_>) -> bool {
    symbol.kind() == SymbolKind::Variable(Storage::Shared)
        && symbol.linkage() == Some(Linkage::Extern)
        && Footprint::of_symbol(symbol).is_some_and(|footprint| footprint.size == 0)
}
