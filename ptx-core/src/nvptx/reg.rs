//! Registers.

use alloc::string::ToString;
use core::fmt;

use super::name::{Quoted, continues_name};
use super::{Name, SpecialReg, Type};
use crate::print::{Print, Printer, RegisterPrefix, TokenKind};
use crate::registers::{Access, Registers};
use crate::{Spelled, ptx_instr};

/// A register, or one component of a vector register.
///
/// Each text has one value, however it was made: `Reg::r(1)` equals the register named `%r1`. The
/// name says nothing about the type, which only the declaration in scope gives.
///
/// ```
/// use ptx_core::nvptx::{Reg, SpecialReg};
///
/// assert_eq!("%rd7".parse(), Ok(Reg::rd(7)));
/// assert_eq!(Reg::rd(7).to_bits(), Ok(0x4000_0007));
/// assert_eq!(SpecialReg::Tid.x().to_string(), "%tid.x");
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg {
    /// `None` unless the register is of no other kind.
    name: Option<Name>,
    /// `None` for a register with a fixed name, whose `number` is then as in [`Reg::to_bits`].
    class: Option<RegClass>,
    number: u32,
    component: Option<Component>,
}

/// What a [`Reg`] is, apart from its component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegKind<'a> {
    /// A prefix of LLVM's and a number, as in `%r1`.
    Virtual(RegClass, u32),
    /// One of the registers that LLVM keeps for the stack.
    Physical(PhysicalReg),
    /// One that PTX predefines.
    Special(SpecialReg),
    /// Any other name.
    Named(&'a Name),
}

/// The prefix of a numbered register. The discriminants are LLVM's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RegClass {
    /// `%p`.
    Pred = 1,
    /// `%rs`.
    B16,
    /// `%r`.
    B32,
    /// `%rd`.
    B64,
    /// `%f`.
    F32,
    /// `%fd`.
    F64,
    /// `%h`.
    F16,
    /// `%hh`.
    F16x2,
}

impl RegClass {
    /// Every class, in the order of their discriminants.
    pub const ALL: &'static [Self] = &[
        Self::Pred,
        Self::B16,
        Self::B32,
        Self::B64,
        Self::F32,
        Self::F64,
        Self::F16,
        Self::F16x2,
    ];

    /// The text before the number.
    pub const fn prefix(self) -> &'static str {
        ["%p", "%rs", "%r", "%rd", "%f", "%fd", "%h", "%hh"][self.index()]
    }

    /// The type that LLVM declares the class with.
    pub const fn ty(self) -> Type {
        match self {
            Self::Pred => Type::Pred,
            Self::B16 | Self::F16 => Type::B16,
            Self::B32 | Self::F16x2 => Type::B32,
            Self::B64 => Type::B64,
            Self::F32 => Type::F32,
            Self::F64 => Type::F64,
        }
    }

    /// Its position in [`ALL`](Self::ALL).
    #[inline]
    pub(super) const fn index(self) -> usize {
        self as usize - 1
    }

    /// The class, number and length of the numbered register that `text` starts with.
    #[inline(always)]
    pub(super) fn leading(text: &[u8]) -> Option<(Self, u32, usize)> {
        let (class, digits) = match text.strip_prefix(b"%")? {
            [b'r', b'd', digits @ ..] => (Self::B64, digits),
            [b'r', b's', digits @ ..] => (Self::B16, digits),
            [b'r', digits @ ..] => (Self::B32, digits),
            [b'f', b'd', digits @ ..] => (Self::F64, digits),
            [b'f', digits @ ..] => (Self::F32, digits),
            [b'p', digits @ ..] => (Self::Pred, digits),
            [b'h', b'h', digits @ ..] => (Self::F16x2, digits),
            [b'h', digits @ ..] => (Self::F16, digits),
            _ => return None,
        };
        let [first @ b'0'..=b'9', rest @ ..] = digits else { return None };
        let (mut number, mut rest) = (u64::from(first - b'0'), rest);
        // `%r01` is a name of its own.
        if number > 0 {
            while let [digit @ b'0'..=b'9', after @ ..] = rest {
                (number, rest) =
                    (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), after);
            }
        }
        let number = u32::try_from(number).ok().filter(|_| digits.len() - rest.len() <= 10)?;
        let name_goes_on = rest.first().copied().is_some_and(continues_name);
        (!name_goes_on).then_some((class, number, text.len() - rest.len()))
    }
}

/// A register that LLVM keeps for the stack. To PTX it is a declared register like any other.
#[ptx_instr(register)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicalReg {
    /// The array that holds the frame.
    #[ptx_instr("%Depot")]
    Depot,
    /// The frame's generic address.
    #[ptx_instr("%SP")]
    Sp,
    /// The frame's address in local memory.
    #[ptx_instr("%SPL")]
    Spl,
}

/// One element of a vector register. `.r`, `.g`, `.b` and `.a` are read as these.
#[ptx_instr(modifier)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Component {
    /// The first.
    X,
    /// The second.
    Y,
    /// The third.
    Z,
    /// The fourth.
    W,
}

const NUMBER_BITS: u32 = 28;
const FIRST_PHYSICAL: u32 = 1;
const FIRST_SPECIAL: u32 = 16;

macro_rules! constructors {
    ($($name:ident: $class:ident),*) => {$(
        #[doc = concat!("`%", stringify!($name), "` and a number.")]
        #[inline]
        pub const fn $name(number: u32) -> Self {
            Self::numbered(RegClass::$class, number)
        }
    )*};
}

impl Reg {
    constructors!(p: Pred, rs: B16, r: B32, rd: B64, f: F32, fd: F64, h: F16, hh: F16x2);

    /// A virtual register.
    #[inline]
    pub const fn numbered(class: RegClass, number: u32) -> Self {
        Self { name: None, class: Some(class), number, component: None }
    }

    /// The register called `name`, of whichever kind that is.
    pub fn named(name: Name) -> Self {
        Self::well_known(&name).unwrap_or_else(|| Self::other(name))
    }

    /// The register called `name`, unless it is of the kind [`RegKind::Named`].
    pub(super) fn well_known(name: &str) -> Option<Self> {
        if let Some((class, number, _)) = RegClass::leading(name.as_bytes()) {
            return Some(Self::numbered(class, number));
        }
        let physical = || PhysicalReg::ALL.iter().find(|physical| physical.spelling() == name);
        SpecialReg::called(name).map(Self::from).or_else(|| physical().copied().map(Self::from))
    }

    /// For a name that is not [well known](Self::well_known).
    pub(super) fn other(name: Name) -> Self {
        Self { name: Some(name), class: None, number: 0, component: None }
    }

    const fn fixed(number: u32) -> Self {
        Self { name: None, class: None, number, component: None }
    }

    /// One component of this vector register.
    #[must_use]
    pub fn with_component(self, component: Component) -> Self {
        Self { component: Some(component), ..self }
    }

    /// The component, if one is selected.
    #[inline]
    pub fn component(&self) -> Option<Component> {
        self.component
    }

    /// This register without its component.
    #[must_use]
    pub fn whole(&self) -> Self {
        Self { component: None, ..self.clone() }
    }

    /// The name that it is declared by.
    pub fn name(&self) -> Name {
        self.name.clone().unwrap_or_else(|| Name::trusted(&self.whole().to_string()))
    }

    /// What it is.
    #[inline]
    pub fn kind(&self) -> RegKind<'_> {
        match (self.class, &self.name, self.number.checked_sub(FIRST_SPECIAL)) {
            (Some(class), ..) => RegKind::Virtual(class, self.number),
            (None, Some(name), _) => RegKind::Named(name),
            (None, None, Some(position)) => RegKind::Special(SpecialReg::ALL[position as usize]),
            _ => RegKind::Physical(PhysicalReg::ALL[(self.number - FIRST_PHYSICAL) as usize]),
        }
    }

    /// The special register that it is, or is a component of.
    #[inline]
    pub fn special(&self) -> Option<SpecialReg> {
        match self.kind() {
            RegKind::Special(special) => Some(special),
            _ => None,
        }
    }

    /// LLVM's encoding: the class in the top 4 bits and the number in the low 28.
    ///
    /// Class 0 holds the physical registers from 1 on and the special ones from 16 on, in the order
    /// of their enums. There bits 16 to 18 give a component: 1 for `.x`, up to 4 for `.w`.
    ///
    /// # Errors
    /// For a number of more than 28 bits, a component of a virtual register, and any other name.
    pub fn to_bits(&self) -> Result<u32, UnencodableReg> {
        match (self.class, &self.name, self.component) {
            (Some(class), _, None) if self.number >> NUMBER_BITS == 0 => {
                Ok((class as u32) << NUMBER_BITS | self.number)
            }
            (None, None, None) => Ok(self.number),
            (None, None, Some(component)) => Ok((component as u32 + 1) << 16 | self.number),
            _ => Err(UnencodableReg(self.clone())),
        }
    }

    /// Reads [`to_bits`](Self::to_bits) back. `None` if no register has this encoding.
    pub fn from_bits(bits: u32) -> Option<Self> {
        match (bits >> NUMBER_BITS, bits >> 16) {
            (0, 0) => Self::from_parts(0, bits),
            (0, component) => {
                let component = *Component::ALL.get(component as usize - 1)?;
                Some(Self::from_parts(0, bits & 0xFFFF)?.with_component(component))
            }
            (class, _) => Self::from_parts(class, bits & ((1 << NUMBER_BITS) - 1)),
        }
    }

    /// The class and number of the encoding, however large the number is.
    #[inline]
    pub(super) fn parts(&self) -> (u32, u32) {
        (self.class.map_or(0, |class| class as u32), self.number)
    }

    #[inline]
    pub(super) fn from_parts(class: u32, number: u32) -> Option<Self> {
        if class > 0 {
            return Some(Self::numbered(*RegClass::ALL.get(class as usize - 1)?, number));
        }
        let is_among = |first: u32, count: usize| (first..first + count as u32).contains(&number);
        let exists = is_among(FIRST_PHYSICAL, PhysicalReg::ALL.len())
            || is_among(FIRST_SPECIAL, SpecialReg::ALL.len());
        exists.then(|| Self::fixed(number))
    }

    #[cold]
    fn print_by_name(&self, printer: &mut Printer<'_>) {
        match self.kind() {
            RegKind::Virtual(..) => self.whole().print(printer),
            RegKind::Physical(physical) => physical.print(printer),
            RegKind::Special(special) => special.print(printer),
            RegKind::Named(name) => _ = printer.token(TokenKind::Register, name),
        }
        self.component.print(printer);
    }

    /// A write to one component leaves the others as they were.
    fn access(&self, access: Access) -> Access {
        if self.component.is_some() { access.partial() } else { access }
    }
}

impl Print for Reg {
    #[inline]
    fn print(&self, printer: &mut Printer<'_>) {
        static PREFIXES: [RegisterPrefix; RegClass::ALL.len()] = {
            let mut prefixes = [RegisterPrefix::new("").unwrap(); RegClass::ALL.len()];
            let mut index = 0;
            while index < prefixes.len() {
                prefixes[index] = RegisterPrefix::new(RegClass::ALL[index].prefix()).unwrap();
                index += 1;
            }
            prefixes
        };
        match (self.class, self.component) {
            (Some(class), None) => {
                _ = printer.numbered_register(&PREFIXES[class.index()], self.number)
            }
            _ => self.print_by_name(printer),
        }
    }
}

impl fmt::Debug for Reg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Registers<Self> for Reg {
    #[inline]
    fn visit(&self, access: Access, visit: &mut dyn FnMut(&Self, Access)) {
        visit(self, self.access(access));
    }

    #[inline]
    fn visit_mut(&mut self, access: Access, visit: &mut dyn FnMut(&mut Self, Access)) {
        let access = self.access(access);
        visit(self, access);
    }

    fn as_plain_register(&self) -> Option<&Self> {
        (self.component.is_none() && self.special().is_none()).then_some(self)
    }
}

impl From<PhysicalReg> for Reg {
    fn from(physical: PhysicalReg) -> Self {
        Self::fixed(FIRST_PHYSICAL + physical as u32)
    }
}

impl From<SpecialReg> for Reg {
    fn from(special: SpecialReg) -> Self {
        Self::fixed(FIRST_SPECIAL + special as u32)
    }
}

impl From<Name> for Reg {
    fn from(name: Name) -> Self {
        Self::named(name)
    }
}

impl From<&Self> for Reg {
    fn from(reg: &Self) -> Self {
        reg.clone()
    }
}

/// A register that LLVM's 32 bits cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnencodableReg(Reg);

impl fmt::Display for UnencodableReg {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match (self.0.kind(), self.0.component) {
            (RegKind::Named(_), _) => "it is not a numbered, physical or special register",
            (_, Some(_)) => "a virtual register has no components",
            (_, None) => "its number has more than 28 bits",
        };
        write!(formatter, "{} has no 32-bit encoding: {reason}", Quoted(&self.0))
    }
}

impl core::error::Error for UnencodableReg {}
