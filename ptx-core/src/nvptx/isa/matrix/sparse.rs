//! Conversions between a dense vector and its nonzero elements with their positions.

use alloc::format;

use super::ARCH_107;
use super::fragment::{Fragment, Word, fragment, words};
use crate::nvptx::Type;
use crate::nvptx::isa::MatrixRepeat;
use crate::nvptx::rules::*;
use crate::ptx_instr;
use crate::rules::{Checker, ViolationKind};
use family::Spdecompress;

#[ptx_instr(family = crate::nvptx::isa::common, requires = ARCH_107!, rules(num != X128))]
pub mod family {
    /// Where the elements of a sparse matrix A belong.
    #[ptx_instr(operand, "<metadata>, <selector>")]
    pub struct SparseMetadata {
        /// The position of each element in its group.
        #[ptx_instr(is = Word::OrVector)]
        pub metadata: Operand,
        /// Which threads of every four supply it.
        pub selector: Imm,
    }

    /// The types of the elements and of their positions.
    #[ptx_instr(part)]
    struct Widths {
        /// The width of an element.
        #[ptx_instr(one_of(B8, B16))]
        pub ty: Type,
        /// The width of a position.
        #[ptx_instr(one_of(B2, B4))]
        pub index: Type,
    }

    /// Keeps two of every four elements, and notes their positions.
    #[ptx_instr("spcompress.<ty>.<index>.sp::2:4.<num> <metadata>, <d>, <a>, <desc>", has = Widths)]
    pub struct Spcompress {
        /// How many registers the kept elements fill.
        pub num: MatrixRepeat,
        /// The positions of the kept elements.
        #[ptx_instr(def, is = positions(num, ty, index).whole_result())]
        pub metadata: Operand,
        /// The kept elements.
        #[ptx_instr(def, is = words(num as usize).whole_result())]
        pub d: Operand,
        /// All elements.
        #[ptx_instr(is = words(2 * num as usize))]
        pub a: Operand,
        /// Says how the elements are compared.
        #[ptx_instr(is = Word::Scalar)]
        pub desc: Operand,
    }

    /// Puts the kept elements of each group at their positions, and zeros between them.
    #[ptx_instr("spdecompress.<ty>.<index>.<sparsity>.<num> <d>, <metadata>, <a>", has = Widths)]
    #[ptx_instr(check = fills_registers, rules(
        index == B2 => sparsity in [Keep1Of2, Keep1Of4, Keep2Of4],
        sparsity in [Keep4Of8, Keep4Of16] => ty == B8,
    ))]
    pub struct Spdecompress {
        pub sparsity: Sparsity,
        /// How many groups there are.
        pub num: MatrixRepeat,
        /// All elements.
        #[ptx_instr(def, is = whole(sparsity, num, ty).whole_result())]
        pub d: Operand,
        /// The positions of the kept elements.
        #[ptx_instr(is = kept(sparsity, num, index))]
        pub metadata: Operand,
        /// The kept elements.
        #[ptx_instr(is = kept(sparsity, num, ty))]
        pub a: Operand,
    }
}

macro_rules! ratios {
    ($($name:ident = $text:literal $kept:literal $group:literal,)*) => {
        /// How many elements of each group a sparse vector keeps.
        #[ptx_instr(modifier)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Sparsity {
            $(#[doc = concat!($kept, " of ", $group, ".")] #[ptx_instr($text)] $name,)*
        }

        impl Sparsity {
            /// The elements that are kept, and those of a whole group.
            pub const fn ratio(self) -> (usize, usize) {
                match self {
                    $(Self::$name => ($kept, $group),)*
                }
            }
        }
    };
}

ratios! {
    Keep1Of2 = ".sp::1:2" 1 2,
    Keep1Of4 = ".sp::1:4" 1 4,
    Keep1Of8 = ".sp::1:8" 1 8,
    Keep1Of16 = ".sp::1:16" 1 16,
    Keep2Of4 = ".sp::2:4" 2 4,
    Keep2Of8 = ".sp::2:8" 2 8,
    Keep2Of16 = ".sp::2:16" 2 16,
    Keep4Of8 = ".sp::4:8" 4 8,
    Keep4Of16 = ".sp::4:16" 4 16,
}

/// The positions of the elements in `num` registers.
fn positions(num: MatrixRepeat, ty: Type, index: Type) -> Fragment {
    fragment(num as usize * 32 / ty.bits() as usize, index)
}

fn kept(sparsity: Sparsity, num: MatrixRepeat, ty: Type) -> Fragment {
    fragment(sparsity.ratio().0 * num as usize, ty)
}

fn whole(sparsity: Sparsity, num: MatrixRepeat, ty: Type) -> Fragment {
    fragment(sparsity.ratio().1 * num as usize, ty)
}

fn fills_registers(inst: &Spdecompress, checker: &mut Checker<'_, Scope>) {
    let Spdecompress { ty, sparsity, num, .. } = *inst;
    let bits = sparsity.ratio().1 * num as usize * ty.bits() as usize;
    if !(32..=4096).contains(&bits) {
        let message = format!("`{ty}{sparsity}{num}` gives {bits} bits; expected 32 to 4096");
        checker.report(ViolationKind::Modifier, message);
    }
}
