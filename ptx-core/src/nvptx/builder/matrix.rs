//! Products on the tensor cores, of matrices that a warp holds in its registers.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{
    Bf16, Bf16x2, Body, Class, E4m3, E5m2, F16, F16x2, Pointer, Source, Stored, Tf32, Var,
};
use crate::nvptx::isa::{Inst, Ldmatrix, MatrixLayout, MatrixRepeat, MatrixShape, Mma, MmaShape};
use crate::nvptx::{Operand, Space, Type};

const LANES: usize = 32;

/// What a matrix can be made of.
#[diagnostic::on_unimplemented(message = "the tensor cores have no matrices of `{Self}`")]
pub trait Element: Stored {
    /// What one register of a fragment holds: one element, a pair, or four bytes.
    type Word: Stored;
}

macro_rules! elements {
    ($($($element:ty),* => $word:ty;)*) => {$($(
        impl Element for $element {
            type Word = $word;
        }
    )*)*};
}
elements! {
    F16 => F16x2;
    Bf16 => Bf16x2;
    i8, u8, E4m3, E5m2 => u32;
    Tf32 => Tf32;
    f32 => f32;
    f64 => f64;
    i32 => i32;
}

/// Says that [`Body::mma`] multiplies a 16 by `K` matrix of `Self` with a `K` by 8 matrix of `B`,
/// into sums of the type `S`.
#[diagnostic::on_unimplemented(
    message = "no `mma` sums {K} products of `{Self}` and `{B}` in `{S}`",
    note = "the implementations of `Multiplies` are the products that there are"
)]
pub trait Multiplies<B: Element, S: Element, const K: usize>: Element {
    /// The instruction's shape.
    const SHAPE: MmaShape;
}

/// Each row: the types of the two factors and of the sums, and the depths that they have.
macro_rules! products {
    ($($($a:ident * $b:ident),* => $sum:ident $shapes:tt;)*) => {$($(
        products!(@shapes $a $b $sum $shapes);
    )*)*};
    (@shapes $a:ident $b:ident $sum:ident [$($depth:literal $shape:ident),*]) => {$(
        impl Multiplies<$b, $sum, $depth> for $a {
            const SHAPE: MmaShape = MmaShape::$shape;
        }
    )*};
}
products! {
    F16 * F16, Bf16 * Bf16 => f32 [8 M16n8k8, 16 M16n8k16];
    F16 * F16 => F16 [8 M16n8k8, 16 M16n8k16];
    Tf32 * Tf32 => f32 [4 M16n8k4, 8 M16n8k8];
    i8 * i8, i8 * u8, u8 * i8, u8 * u8 => i32 [16 M16n8k16, 32 M16n8k32];
    E4m3 * E4m3, E4m3 * E5m2, E5m2 * E4m3, E5m2 * E5m2 => f32 [16 M16n8k16, 32 M16n8k32];
    E4m3 * E4m3, E4m3 * E5m2, E5m2 * E4m3, E5m2 * E5m2 => F16 [16 M16n8k16, 32 M16n8k32];
    f64 * f64 => f64 [4 M16n8k4, 8 M16n8k8, 16 M16n8k16];
}

mod sealed {
    use super::{Body, Element, Var};

    /// Which matrix of a product a fragment is of.
    #[derive(Clone, Copy, Debug)]
    pub enum A {}
    #[derive(Clone, Copy, Debug)]
    pub enum B {}
    #[derive(Clone, Copy, Debug)]
    pub enum Sum {}

    pub trait IsFactor {}
    impl IsFactor for A {}
    impl IsFactor for B {}

    pub trait Factors<T: Element> {
        const REGISTERS: usize;

        /// Fresh registers, which are also appended to `registers`.
        fn fresh<I>(body: &Body<I>, registers: &mut super::Vec<Var<T::Word>>) -> Self;
    }
}

/// One lane's share of a matrix of `T`: a [`MatrixA`], a [`MatrixB`] or an [`Accumulator`].
///
/// Like a [`Var`], it names registers, and a copy of it names the same ones.
#[derive(Clone, Copy, Debug)]
pub struct Fragment<Role, T: Element, const ROWS: usize, const COLUMNS: usize> {
    /// The others follow it in a row.
    first: Var<T::Word>,
    role: PhantomData<Role>,
}

/// The left factor: 16 rows of `K`.
pub type MatrixA<T, const K: usize> = Fragment<sealed::A, T, 16, K>;
/// The right factor: `K` rows of 8.
pub type MatrixB<T, const K: usize> = Fragment<sealed::B, T, K, 8>;
/// The sums: 16 rows of 8. A lane has two in the row `lane / 4`, from the column `lane % 4 * 2` on,
/// and then the two that are eight rows further down.
pub type Accumulator<T> = Fragment<sealed::Sum, T, 16, 8>;

impl<Role, T: Element, const ROWS: usize, const COLUMNS: usize> Fragment<Role, T, ROWS, COLUMNS> {
    /// How many registers it takes.
    pub const REGISTERS: usize = {
        let bits = ROWS * COLUMNS * T::TYPE.bits() as usize;
        let row_of_words = LANES * T::Word::TYPE.bits() as usize;
        assert!(bits > 0 && bits.is_multiple_of(row_of_words), "no fragment has this shape");
        bits / row_of_words
    };

    /// Its registers, to read or to [assign](Body::assign). `N` must be their number.
    pub fn registers<const N: usize>(&self) -> [Var<T::Word>; N] {
        const { assert!(N == Self::REGISTERS, "the fragment has another number of registers") };
        core::array::from_fn(|position| self.first.nth(position))
    }

    fn fresh<I>(body: &Body<I>) -> Self {
        let first = body.reserve(T::Word::REGISTERS, Self::REGISTERS as u32);
        Self { first: Var::new(first, body.owner), role: PhantomData }
    }

    pub(super) fn words(&self) -> Vec<Var<T::Word>> {
        (0..Self::REGISTERS).map(|position| self.first.nth(position)).collect()
    }
}

/// What [`Body::ldmatrix`] can load: a [`MatrixA`] or a [`MatrixB`] of `T`, or an array of those.
#[diagnostic::on_unimplemented(
    message = "`ldmatrix` cannot load `{Self}` from a pointer to `{T}`",
    label = "expected a `MatrixA` or a `MatrixB` of `{T}`, or an array of those"
)]
pub trait Factors<T: Element>: sealed::Factors<T> {}

impl<T: Element, F: sealed::Factors<T>> Factors<T> for F {}

impl<Role: sealed::IsFactor, T: Element, const ROWS: usize, const COLUMNS: usize> sealed::Factors<T>
    for Fragment<Role, T, ROWS, COLUMNS>
{
    const REGISTERS: usize = Self::REGISTERS;

    fn fresh<I>(body: &Body<I>, registers: &mut Vec<Var<T::Word>>) -> Self {
        let fragment = Self::fresh(body);
        registers.extend(fragment.words());
        fragment
    }
}

impl<T: Element, F: sealed::Factors<T>, const N: usize> sealed::Factors<T> for [F; N] {
    const REGISTERS: usize = N * F::REGISTERS;

    fn fresh<I>(body: &Body<I>, registers: &mut Vec<Var<T::Word>>) -> Self {
        core::array::from_fn(|_| F::fresh(body, registers))
    }
}

impl<I: From<Inst>> Body<I> {
    /// An accumulator whose registers all start as `word`.
    #[track_caller]
    pub fn accumulator<T: Element>(&self, word: impl Source<T::Word>) -> Accumulator<T> {
        let sums = Accumulator::fresh(self);
        for register in sums.words() {
            self.assign(register, word);
        }
        sums
    }

    /// A fragment that starts as a copy of `words`. `N` must be the number of its registers.
    #[track_caller]
    pub fn fragment<Role, T: Element, const ROWS: usize, const COLUMNS: usize, const N: usize>(
        &self,
        words: [Var<T::Word>; N],
    ) -> Fragment<Role, T, ROWS, COLUMNS> {
        let fragment = Fragment::fresh(self);
        for (register, word) in fragment.registers::<N>().into_iter().zip(words) {
            self.assign(register, word);
        }
        fragment
    }

    /// `ldmatrix`: loads fragments of 1, 2 or 4 registers in all from shared memory.
    ///
    /// Each register takes a tile of 8 rows of 16 bytes: lanes 0 to 7 point at the rows of the
    /// first, lanes 8 to 15 at those of the second, and so on. Along a row runs `K`, so this suits a
    /// left factor that is stored by rows, or a right one that is stored by columns.
    #[track_caller]
    pub fn ldmatrix<F: Factors<T>, T: Element>(&self, row: impl Pointer<T>) -> F {
        self.load_tiles(row, false)
    }

    /// As [`ldmatrix`](Self::ldmatrix), with each tile transposed. That suits a right factor that is
    /// stored by rows.
    #[track_caller]
    pub fn ldmatrix_trans<F: Factors<T>, T: Element<Bits = u16>>(&self, row: impl Pointer<T>) -> F {
        self.load_tiles(row, true)
    }

    #[track_caller]
    fn load_tiles<F: Factors<T>, T: Element>(
        &self,
        row: impl Pointer<T>,
        is_transposed: bool,
    ) -> F {
        let count = const {
            match (F::REGISTERS, T::Word::TYPE.bits()) {
                (1, 32) => MatrixRepeat::X1,
                (2, 32) => MatrixRepeat::X2,
                (4, 32) => MatrixRepeat::X4,
                _ => panic!("`ldmatrix` loads 1, 2 or 4 registers of 32 bits"),
            }
        };
        let (row, mut words) = (self.in_space(row.pointer(), Space::Shared), Vec::new());
        let factors = F::fresh(self, &mut words);
        let load = Ldmatrix::new(MatrixShape::M8n8, count, Type::B16, words, row);
        self.emit(load.with_space(Space::Shared).with_trans(is_transposed));
        factors
    }

    /// `mma.sync`: adds the product of `a` and `b` to `sums`, in place. The whole warp takes part.
    ///
    /// ```
    /// # use ptx_core::nvptx::builder::{Bf16, Builder, F16, MatrixA, MatrixB};
    /// # Builder::new().kernel("k", |k| {
    /// let (tile, sums) = (k.shared::<F16>("tile", 256), k.accumulator::<f32>(0.0));
    /// let (a, b): (MatrixA<F16, 16>, MatrixB<F16, 16>) = (k.ldmatrix(tile), k.ldmatrix(tile));
    /// k.mma(a, b, sums);
    /// # });
    /// ```
    ///
    /// rustc refuses factors that have changed places, though here both have two registers:
    ///
    /// ```compile_fail,E0308
    /// # use ptx_core::nvptx::builder::{Bf16, Builder, F16, MatrixA, MatrixB};
    /// # Builder::new().kernel("k", |k| {
    /// # let (tile, sums) = (k.shared::<F16>("tile", 256), k.accumulator::<f32>(0.0));
    /// let (a, b): (MatrixA<F16, 8>, MatrixB<F16, 16>) = (k.ldmatrix(tile), k.ldmatrix(tile));
    /// k.mma(b, a, sums);
    /// # });
    /// ```
    ///
    /// So it does depths that differ:
    ///
    /// ```compile_fail,E0308
    /// # use ptx_core::nvptx::builder::{Bf16, Builder, F16, MatrixA, MatrixB};
    /// # Builder::new().kernel("k", |k| {
    /// # let (tile, sums) = (k.shared::<F16>("tile", 256), k.accumulator::<f32>(0.0));
    /// let (a, b): (MatrixA<F16, 16>, MatrixB<F16, 8>) = (k.ldmatrix(tile), k.ldmatrix(tile));
    /// k.mma(a, b, sums);
    /// # });
    /// ```
    ///
    /// And types that no instruction multiplies:
    ///
    /// ```compile_fail,E0277
    /// # use ptx_core::nvptx::builder::{Bf16, Builder, F16, MatrixA, MatrixB};
    /// # Builder::new().kernel("k", |k| {
    /// # let (tile, sums) = (k.shared::<F16>("tile", 256), k.accumulator::<f32>(0.0));
    /// let (a, b): (MatrixA<F16, 16>, MatrixB<Bf16, 16>) = (k.ldmatrix(tile), k.ldmatrix(tile.cast()));
    /// k.mma(a, b, sums);
    /// # });
    /// ```
    #[track_caller]
    pub fn mma<A: Multiplies<B, S, K>, B: Element, S: Element, const K: usize>(
        &self,
        a: MatrixA<A, K>,
        b: MatrixB<B, K>,
        sums: Accumulator<S>,
    ) {
        use MatrixLayout::{Col, Row};
        let (a, b) = (self.vector(&a.words()), self.vector(&b.words()));
        let (c, sum): (Operand, _) = (self.vector(&sums.words()), S::TYPE);
        self.emit(Mma::new(A::SHAPE, Row, Col, sum, A::TYPE, B::TYPE, sum, c.clone(), a, b, c));
    }
}
