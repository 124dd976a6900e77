//! Integer operations on one byte, half-word or word of each source.

use alloc::format;
use alloc::string::String;

use crate::nvptx::isa::constraints::NoComponent;
use crate::nvptx::isa::{BitCountMode, ReduceOp};
use crate::nvptx::rules::*;
use crate::nvptx::{Compare, NvptxFlags, Operand, Type};
use crate::ptx_instr;
use crate::rules::{Checker, Constraint, ViolationKind};
use family::{Vmad, VmadSource, WordPart};

#[ptx_instr(family = crate::nvptx::isa::common, requires = ptx(2, 0).sm(20))]
pub mod family {
    /// A byte or a half-word of a register, counted from the lowest.
    #[ptx_instr(modifier)]
    pub enum WordPart {
        /// Bits 0 to 7.
        B0,
        /// Bits 8 to 15.
        B1,
        /// Bits 16 to 23.
        B2,
        /// Bits 24 to 31.
        B3,
        /// Bits 0 to 15.
        H0,
        /// Bits 16 to 31.
        H1,
    }

    /// The operands of all but `vmad`.
    #[ptx_instr(part, ensure = (|it: &Self, _| selectable([(&it.a, it.asel), (&it.b, it.bsel)])))]
    #[ptx_instr(rules(op2 => c && !dsel, dsel => c))]
    struct WordParts {
        /// How the outcome is combined with `c`.
        #[ptx_instr(one_of(Add, Min, Max))]
        pub op2: Option<ReduceOp>,
        /// The result.
        #[ptx_instr(def, is = NoComponent(reg(Type::U32)))]
        pub d: Reg,
        /// The part of `d` that gets the outcome. The others come from `c`.
        pub dsel: Option<WordPart>,
        /// The first source.
        #[ptx_instr(is = Source(*asel))]
        pub a: Operand,
        /// The part of `a` to take.
        pub asel: Option<WordPart>,
        /// The second source.
        #[ptx_instr(is = Source(*bsel))]
        pub b: Operand,
        /// The part of `b` to take.
        pub bsel: Option<WordPart>,
        /// What the outcome is combined with or merged into.
        #[ptx_instr(is = NoComponent(value(Type::U32)))]
        pub c: Option<Operand>,
    }

    /// The types of the result and of the first source.
    #[ptx_instr(part)]
    struct Signs {
        /// Whether the result is signed.
        #[ptx_instr(one_of(U32, S32))]
        pub dtype: Type,
        /// Whether `a` is signed.
        #[ptx_instr(one_of(U32, S32))]
        pub atype: Type,
    }

    /// The format of `vadd`, `vsub`, `vabsdiff`, `vmin` and `vmax`: arithmetic on parts of words.
    #[ptx_instr("<self>.<dtype>.<atype>.<btype><sat?.sat><op2> <d><dsel>, <a><asel>, <b><bsel><c?, <c>>", has(Signs, .., WordParts))]
    pub struct Video {
        /// Whether `b` is signed.
        #[ptx_instr(one_of(U32, S32))]
        pub btype: Type,
        /// Clamps the outcome to the range of its part of `d`.
        pub sat: bool,
    }

    /// The format of `vshl` and `vshr`: shifts a part of `a` by a part of `b`.
    #[ptx_instr(
        "<self>.<dtype>.<atype>.u32<sat?.sat>.<mode><op2> <d><dsel>, <a><asel>, <b><bsel><c?, <c>>"
    )]
    #[ptx_instr(has(Signs, .., WordParts))]
    pub struct VideoShift {
        /// Clamps the outcome to the range of its part of `d`.
        pub sat: bool,
        /// What becomes of a count above 31.
        pub mode: BitCountMode,
    }

    /// Compares parts of two words, and gives 1 or 0.
    #[ptx_instr("vset.<atype>.<btype>.<cmp><op2> <d><dsel>, <a><asel>, <b><bsel><c?, <c>>", has(VideoComparison, .., WordParts))]
    pub struct Vset {
        /// The result.
        #[ptx_instr(def, is = NoComponent(reg(Type::U32).strict()))]
        pub d: Reg,
        /// What the outcome is combined with or merged into.
        #[ptx_instr(is = NoComponent(value(Type::U32).strict()))]
        pub c: Option<Operand>,
    }

    /// A source of `vmad`. Anything that converts to an [`Operand`] converts to a plain one.
    #[ptx_instr(operand)]
    pub enum VmadSource {
        /// A register or a number, which may be negative.
        #[ptx_instr("<0>")]
        Plain(Operand),
        /// A register with a minus sign.
        #[ptx_instr("-<0>")]
        Negated(Reg),
    }

    /// How far `vmad` shifts its sum to the right.
    #[ptx_instr(modifier)]
    pub enum VmadScale {
        /// By 7 bits.
        Shr7,
        /// By 15 bits.
        Shr15,
    }

    /// Multiplies parts of two words, and adds a third word.
    ///
    /// Either the product or `c` may be negated, and with `.po` neither. Two negated factors cancel.
    #[ptx_instr("vmad.<dtype>.<atype>.<btype><po?.po><sat?.sat><scale> <d>, <a><asel>, <b><bsel>, <c>", has = Signs)]
    #[ptx_instr(check = negates_once, ensure = selectable_factors)]
    pub struct Vmad {
        /// Whether `b` is signed.
        #[ptx_instr(one_of(U32, S32))]
        pub btype: Type,
        /// Adds one more.
        pub po: bool,
        /// Clamps the result to 32 bits.
        pub sat: bool,
        /// How far the sum is shifted.
        pub scale: Option<VmadScale>,
        /// The result.
        #[ptx_instr(def, is = NoComponent(reg(Type::U32)))]
        pub d: Reg,
        /// The first factor.
        #[ptx_instr(is = Source(*asel))]
        pub a: VmadSource,
        /// The part of `a` to take.
        pub asel: Option<WordPart>,
        /// The second factor.
        #[ptx_instr(is = Source(*bsel))]
        pub b: VmadSource,
        /// The part of `b` to take.
        pub bsel: Option<WordPart>,
        /// The addend.
        #[ptx_instr(is = NoComponent(value(Type::U32)))]
        pub c: VmadSource,
    }
}

/// The source `a` or `b`, and the selector that follows it.
#[derive(Clone, Copy)]
struct Source(Option<WordPart>);

impl Source {
    /// Only a register has parts.
    fn word(self) -> NoComponent {
        NoComponent(if self.0.is_some() { reg(Type::U32) } else { value(Type::U32) })
    }
}

impl Constraint<Operand, Scope> for Source {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        match operand {
            Operand::Offset(_) => {
                Err(format!("`{operand}` is a sum; expected a register or an integer"))
            }
            _ => self.word().check(operand, scope),
        }
    }
}

impl<T: Into<Operand>> From<T> for VmadSource {
    fn from(operand: T) -> Self {
        Self::Plain(operand.into())
    }
}

impl Constraint<VmadSource, Scope> for NoComponent {
    fn check(&self, source: &VmadSource, scope: &mut Scope) -> Result<(), String> {
        match source {
            VmadSource::Plain(operand) => self.check(operand, scope),
            VmadSource::Negated(register) => Self(self.0.strict()).check(register, scope),
        }
    }
}

impl Constraint<VmadSource, Scope> for Source {
    fn check(&self, source: &VmadSource, scope: &mut Scope) -> Result<(), String> {
        match source {
            VmadSource::Plain(operand) => self.check(operand, scope),
            VmadSource::Negated(_) => self.word().check(source, scope),
        }
    }
}

fn negates_once(vmad: &Vmad, checker: &mut Checker<'_, Scope>) {
    let [a, b, c] =
        [&vmad.a, &vmad.b, &vmad.c].map(|source| matches!(source, VmadSource::Negated(_)));
    let negates_product = a != b;
    if vmad.po && (negates_product || c) {
        let message = "`.po` excludes a negated product and a negated addend";
        checker.report(ViolationKind::Modifier, message.into());
    } else if negates_product && c {
        checker.report_operand(
            "c",
            "either the product or the addend can be negated, not both".into(),
        );
    }
}

fn selectable_factors(vmad: &Vmad, _: NvptxFlags) -> Result<(), String> {
    let sources = [(&vmad.a, vmad.asel), (&vmad.b, vmad.bsel)].into_iter();
    selectable(sources.filter_map(|(source, selector)| match source {
        VmadSource::Plain(operand) => Some((operand, selector)),
        VmadSource::Negated(_) => None,
    }))
}

/// Only a name can have a selector: after a number it would read as a fraction.
fn selectable<'a>(
    sources: impl IntoIterator<Item = (&'a Operand, Option<WordPart>)>,
) -> Result<(), String> {
    let is_name = |operand: &Operand| matches!(operand, Operand::Reg(_) | Operand::Symbol(_));
    match sources.into_iter().find(|(operand, selector)| selector.is_some() && !is_name(operand)) {
        Some((operand, _)) => Err(format!("`{operand}` has a selector; only a register can")),
        None => Ok(()),
    }
}
