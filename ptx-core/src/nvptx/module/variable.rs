//! Declarations of registers and variables, and their initial values.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::repeats::change_scope;
use crate::bytes::Decoder;
use crate::nvptx::{Constant, Name, Names, Space, Type, VectorSize};
use crate::ptx_instr;

/// How deeply the braces of an initialiser may nest.
pub const MAX_INITIALIZER_DEPTH: usize = 64;

/// One declaration of one or more names: `.global .align 4 .u32 count = 1, table[8];`.
#[ptx_instr(data, decoded = Self::decoded)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Variables {
    /// Where they live.
    pub storage: Storage,
    /// Their type, or that of their elements.
    pub ty: Type,
    /// One or more names.
    pub declarators: Vec<Declarator>,
    /// Their alignment in bytes, if not their type's.
    pub align: Option<u32>,
    /// Who else can see them. With none, only this module.
    pub linkage: Option<Linkage>,
    /// Whether they are vectors.
    pub vector: VectorSize,
    /// `.attribute(.managed)`: the host can reach them too.
    pub managed: bool,
    /// `.attribute(.unified(..))`: they have one address on all devices.
    pub unified: Option<Uuid>,
    /// `.const[bank]`, before PTX 2.2.
    pub bank: Option<u8>,
}

impl Variables {
    /// `.storage .ty declarator;`, where a [`Name`] is a declarator too.
    pub fn new(storage: Storage, ty: Type, declarator: impl Into<Declarator>) -> Self {
        Self {
            linkage: None,
            storage,
            bank: None,
            managed: false,
            unified: None,
            align: None,
            vector: VectorSize::Scalar,
            ty,
            declarators: alloc::vec![declarator.into()],
        }
    }

    /// `.reg .ty prefix<count>;`.
    pub fn registers(ty: Type, prefix: Name, count: u32) -> Self {
        Self::new(Storage::Reg, ty, Declarator::range(prefix, count))
    }

    /// Sets the [`linkage`](field@Self::linkage).
    #[must_use]
    pub fn with_linkage(self, linkage: Linkage) -> Self {
        Self { linkage: Some(linkage), ..self }
    }

    /// Sets the [`align`](field@Self::align)ment.
    #[must_use]
    pub fn with_align(self, align: u32) -> Self {
        Self { align: Some(align), ..self }
    }

    /// Makes them vectors.
    #[must_use]
    pub fn with_vector(self, vector: VectorSize) -> Self {
        Self { vector, ..self }
    }

    /// Puts the names in the innermost scope.
    pub(super) fn declare(&self, names: &mut Names) {
        let is_register = self.storage == Storage::Reg;
        for Declarator { name, extent, .. } in &self.declarators {
            match *extent {
                Extent::Range(count) => names.declare_range(name, count, is_register),
                _ => names.declare(name, is_register),
            }
        }
    }

    fn decoded(&self, decoder: &mut Decoder<'_>) -> Result<(), &'static str> {
        change_scope(decoder, |names| self.declare(names));
        let has_stray_bank = self.bank.is_some() && self.storage != Storage::Const;
        if self.declarators.is_empty() || has_stray_bank { Err("declaration") } else { Ok(()) }
    }
}

/// How a name is shared with other modules.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Linkage {
    /// Another module defines it.
    Extern,
    /// Other modules can use it.
    Visible,
    /// Other modules can use it, or define it in its stead.
    Weak,
    /// Of all modules' definitions of this variable, the largest is kept.
    Common,
}

/// The state space of a declaration.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Storage {
    /// A register.
    Reg,
    /// Memory that all threads share.
    Global,
    /// Memory that they can only read.
    Const,
    /// Memory that a block's threads share.
    Shared,
    /// A thread's own memory.
    Local,
    /// A parameter of a kernel, a function or a call.
    Param,
    /// A texture, before PTX 1.5.
    Tex,
}

impl Storage {
    /// The space that instructions name to reach it. A register has none.
    pub const fn space(self) -> Option<Space> {
        match self {
            Self::Reg => None,
            Self::Global | Self::Tex => Some(Space::Global),
            Self::Const => Some(Space::Const),
            Self::Shared => Some(Space::Shared),
            Self::Local => Some(Space::Local),
            Self::Param => Some(Space::Param),
        }
    }
}

/// The identifier of a `.unified` variable or function.
#[ptx_instr(operand, ".unified(<high>, <low>)")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Uuid {
    /// The upper 64 bits.
    pub high: u64,
    /// The lower 64 bits.
    pub low: u64,
}

/// One name of a declaration, with what follows it: `table[2] = {1, 2}`.
#[ptx_instr(data, decoded = Self::decoded)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Declarator {
    /// The name, or the prefix of a range.
    pub name: Name,
    /// How many there are.
    pub extent: Extent,
    /// Its initial value.
    pub initializer: Option<Initializer>,
}

impl Declarator {
    /// `name[len]`. A length of 0 is `[]`.
    pub fn array(name: Name, len: u64) -> Self {
        Self { extent: Extent::Array(alloc::vec![len]), ..name.into() }
    }

    /// `prefix<count>`.
    pub fn range(prefix: Name, count: u32) -> Self {
        Self { extent: Extent::Range(count), ..prefix.into() }
    }

    /// Sets the [`initializer`](field@Self::initializer).
    #[must_use]
    pub fn with_initializer(self, initializer: impl Into<Initializer>) -> Self {
        Self { initializer: Some(initializer.into()), ..self }
    }

    fn decoded(&self, _: &mut Decoder<'_>) -> Result<(), &'static str> {
        match (&self.extent, &self.initializer) {
            (Extent::Range(_), Some(_)) => Err("range of names"),
            (_, Some(value)) if value.depth() > MAX_INITIALIZER_DEPTH => Err("depth of braces"),
            _ => Ok(()),
        }
    }
}

impl From<Name> for Declarator {
    fn from(name: Name) -> Self {
        Self { name, extent: Extent::Single, initializer: None }
    }
}

/// How many things a [`Declarator`] declares.
#[ptx_instr(data)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// One.
    Single,
    /// `%r<3>`: the names `%r0`, `%r1` and `%r2`.
    Range(u32),
    /// `grid[2][8]`: an array with these lengths. A first length of 0 is `[]`, which leaves it to
    /// the initialiser or to another module.
    Array(Vec<u64>),
}

/// The initial value of a variable.
///
/// Lists are dropped, cloned and printed by recursion: keep those that you build within
/// [`MAX_INITIALIZER_DEPTH`] levels, as parsed ones are.
#[ptx_instr(data)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Initializer {
    /// A number. An expression is evaluated when it is read.
    Constant(Constant),
    /// The address of a variable or a function.
    Address(SymbolAddress),
    /// `0xFF00(table+4)`: the byte of an address that the mask selects.
    MaskedAddress(u64, Box<SymbolAddress>),
    /// `0xFF00(1234)`: the byte of an integer that the mask selects.
    MaskedInt(u64, i64),
    /// `{a, b}`: the elements of an array or a vector.
    List(Vec<Initializer>),
    /// A list of integers from 0 to 255, which is how compilers write strings, structs and tables.
    /// The parser gives this in place of any such list that is not empty.
    Bytes(Vec<u8>),
    /// `{width = 64}`: the fields of a texture, a sampler or a surface.
    Fields(Vec<Field>),
}

impl Initializer {
    /// How deeply its braces nest.
    fn depth(&self) -> usize {
        match self {
            Self::List(elements) => 1 + elements.iter().map(Self::depth).max().unwrap_or(0),
            Self::Bytes(_) | Self::Fields(_) => 1,
            _ => 0,
        }
    }
}

impl From<Constant> for Initializer {
    fn from(constant: Constant) -> Self {
        Self::Constant(constant)
    }
}

impl From<i64> for Initializer {
    fn from(value: i64) -> Self {
        Constant::Int(value).into()
    }
}

impl From<f32> for Initializer {
    fn from(value: f32) -> Self {
        Constant::F32(value.to_bits()).into()
    }
}

impl From<f64> for Initializer {
    fn from(value: f64) -> Self {
        Constant::F64(value.to_bits()).into()
    }
}

impl From<SymbolAddress> for Initializer {
    fn from(address: SymbolAddress) -> Self {
        Self::Address(address)
    }
}

impl From<&[u8]> for Initializer {
    fn from(bytes: &[u8]) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl<T: Into<Self>> FromIterator<T> for Initializer {
    fn from_iter<L: IntoIterator<Item = T>>(elements: L) -> Self {
        Self::List(elements.into_iter().map(Into::into).collect())
    }
}

/// An address as an initial value: `table`, `table+4` or `generic(table)+4`.
#[ptx_instr(operand, "<generic?generic(><name><generic?)><offset?+<offset>>")]
#[ptx_instr(ensure = Self::is_no_number)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SymbolAddress {
    /// The variable or the function.
    pub name: Name,
    /// Whether it is the generic address, and not that in the variable's own space.
    pub generic: bool,
    /// The bytes that are added.
    pub offset: i64,
}

impl SymbolAddress {
    fn is_no_number(&self, _: ()) -> Result<(), String> {
        let is_number = self.name == "WARP_SZ" && !self.generic;
        if is_number { Err("`WARP_SZ` is a number, not a variable".into()) } else { Ok(()) }
    }
}

/// `filter_mode = nearest`.
#[ptx_instr(operand, "<name> = <value>")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// Which property is set.
    pub name: FieldName,
    /// What it is set to.
    pub value: FieldValue,
}

/// A property of a texture, a sampler or a surface.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldName {
    /// The size in x.
    #[ptx_instr("width")]
    Width,
    /// The size in y.
    #[ptx_instr("height")]
    Height,
    /// The size in z.
    #[ptx_instr("depth")]
    Depth,
    /// The source language's code for the type of a channel.
    #[ptx_instr("channel_data_type")]
    ChannelDataType,
    /// The source language's code for the order of the channels.
    #[ptx_instr("channel_order")]
    ChannelOrder,
    /// Whether coordinates run from 0 to 1.
    #[ptx_instr("normalized_coords")]
    NormalizedCoords,
    /// Whether a sampler overrides that.
    #[ptx_instr("force_unnormalized_coords")]
    ForceUnnormalizedCoords,
    /// How neighbouring texels are blended.
    #[ptx_instr("filter_mode")]
    FilterMode,
    /// What lies past the edges in x.
    #[ptx_instr("addr_mode_0")]
    AddrMode0,
    /// What lies past the edges in y.
    #[ptx_instr("addr_mode_1")]
    AddrMode1,
    /// What lies past the edges in z.
    #[ptx_instr("addr_mode_2")]
    AddrMode2,
    /// The number of layers.
    #[ptx_instr("array_size")]
    ArraySize,
    /// The number of levels of detail.
    #[ptx_instr("num_mipmap_levels")]
    NumMipmapLevels,
    /// The number of samples in a texel.
    #[ptx_instr("num_samples")]
    NumSamples,
    /// Whether a surface is linear in memory.
    #[ptx_instr("memory_layout")]
    MemoryLayout,
}

/// The value of a [`Field`].
#[ptx_instr(operand)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldValue {
    /// A number.
    Constant(Constant),
    /// A named mode.
    Mode(SamplerMode),
}

/// A way to filter texels, or to treat coordinates past an edge.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SamplerMode {
    /// The closest texel.
    #[ptx_instr("nearest")]
    Nearest,
    /// A blend of the closest texels.
    #[ptx_instr("linear")]
    Linear,
    /// The image repeats.
    #[ptx_instr("wrap")]
    Wrap,
    /// It repeats, flipped each time.
    #[ptx_instr("mirror")]
    Mirror,
    /// OpenGL's clamping.
    #[ptx_instr("clamp_ogl")]
    ClampOgl,
    /// The edge's texels go on.
    #[ptx_instr("clamp_to_edge")]
    ClampToEdge,
    /// The border's colour goes on.
    #[ptx_instr("clamp_to_border")]
    ClampToBorder,
}
