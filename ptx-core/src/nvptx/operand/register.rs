//! Registers.

use alloc::string::ToString;
use core::fmt;

use super::lookup::{is_no_register, is_register, is_scoped, may_hide_numbered, reads_as_register};
use super::mark::Mark;
use super::name::{continues_name, identifier, put_name, tagged_name};
use super::punctuation::{is_at_delimiter, is_delimiter};
use super::tag::{COMPONENT, NAMED, Tag};
use super::{Name, RegClass, SpecialReg};
use crate::bytes::{Decode, DecodeError, Decoder, Encode, Encoder};
use crate::nvptx::quoted::Quoted;
use crate::parse::{Mismatch, Parse, Parser};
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
    #[cfg_attr(not(feature = "nvptx-isa"), allow(dead_code))]
    pub(in crate::nvptx) mark: Mark,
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
        Self { name: None, class: Some(class), number, component: None, mark: Mark::NONE }
    }

    /// The register called `name`, of whichever kind that is.
    pub fn named(name: Name) -> Self {
        Self::well_known(&name).unwrap_or_else(|| Self::other(name))
    }

    /// The register called `name`, unless it is of the kind [`RegKind::Named`].
    fn well_known(name: &str) -> Option<Self> {
        if !Self::is_implied_by(name) {
            return None;
        }
        if let Some((class, number, _)) = RegClass::leading(name.as_bytes()) {
            return Some(Self::numbered(class, number));
        }
        let physical = || PhysicalReg::ALL.iter().find(|physical| physical.spelling() == name);
        SpecialReg::called(name).map(Self::from).or_else(|| physical().copied().map(Self::from))
    }

    /// Whether `name` is a register where nothing declares it.
    pub(crate) fn is_implied_by(name: &str) -> bool {
        name.starts_with('%') || name == "WARP_SZ"
    }

    /// For a name that is not [well known](Self::well_known).
    fn other(name: Name) -> Self {
        Self { name: Some(name), class: None, number: 0, component: None, mark: Mark::NONE }
    }

    const fn fixed(number: u32) -> Self {
        Self { name: None, class: None, number, component: None, mark: Mark::NONE }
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

    /// From the class and the number of the encoding, however large the number is.
    #[inline]
    fn from_parts(class: u32, number: u32) -> Option<Self> {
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

    #[inline]
    pub(super) fn is_warp_size(&self) -> bool {
        self.special() == Some(SpecialReg::WarpSz)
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

/// The fast path: a register such as `%r1` that is all of its operand, when no declaration makes a
/// symbol of such a name.
#[inline(always)]
pub(super) fn lone_numbered(parser: &mut Parser<'_>) -> Option<Reg> {
    let (class, number, len) =
        RegClass::leading_before(parser.rest().first_chunk()?, is_delimiter)?;
    (!may_hide_numbered(parser)).then(|| {
        parser.advance(len);
        Reg::numbered(class, number)
    })
}

/// As [`lone_numbered`], whatever follows it.
#[inline]
pub(super) fn numbered(parser: &mut Parser<'_>) -> Option<Reg> {
    let (class, number, len) = RegClass::leading(parser.rest())?;
    (!may_hide_numbered(parser)).then(|| {
        parser.advance(len);
        Reg::numbered(class, number)
    })
}

/// Reads a component, and leaves any other suffix, such as `.b0`, to the template.
pub(super) fn component(parser: &mut Parser<'_>) -> Option<Component> {
    let start = parser.position();
    parser.skip_blanks();
    let suffix = if parser.eat(".") { parser.take_while(continues_name) } else { b"" };
    match suffix {
        b"x" | b"r" => Some(Component::X),
        b"y" | b"g" => Some(Component::Y),
        b"z" | b"b" => Some(Component::Z),
        b"w" | b"a" => Some(Component::W),
        _ => {
            parser.seek(start);
            None
        }
    }
}

#[inline]
pub(super) fn with_any_component(parser: &mut Parser<'_>, reg: Reg) -> Reg {
    if is_at_delimiter(parser) {
        return reg;
    }
    match component(parser) {
        Some(component) => reg.with_component(component),
        None => reg,
    }
}

/// Any identifier that is not declared as something else.
impl Parse for Reg {
    #[inline(always)]
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Mismatch> {
        Ok(match lone_numbered(parser) {
            Some(reg) => reg,
            None => any_register(parser)?,
        })
    }
}

#[inline(never)]
fn any_register(parser: &mut Parser<'_>) -> Result<Reg, Mismatch> {
    let reg = match numbered(parser) {
        Some(reg) => reg,
        None => named_register(parser)?,
    };
    Ok(with_any_component(parser, reg))
}

fn named_register(parser: &mut Parser<'_>) -> Result<Reg, Mismatch> {
    let start = parser.position();
    let name = identifier(parser, "a register")?;
    if !reads_as_register(parser, &name) && is_register(parser, &name) == Some(false) {
        let span = start..parser.position();
        return Err(
            parser.invalid(span, format_args!("{} is not declared as a register", Quoted(&name)))
        );
    }
    Ok(Reg::named(name))
}

/// The fast path: a virtual register of up to three bytes.
#[inline(always)]
pub(super) fn short_register(decoder: &mut Decoder<'_>) -> Option<Reg> {
    if is_scoped(decoder) {
        return None;
    }
    decoder.short(|tag| {
        let class = *RegClass::ALL.get((tag as usize & 0xF).wrapping_sub(1))?;
        Some(Reg::numbered(class, tag >> 4))
    })
}

fn whole_register(tag: Tag, decoder: &mut Decoder<'_>) -> Result<Reg, DecodeError> {
    if tag.kind == NAMED {
        return tagged_name(tag, decoder).map(Reg::named);
    }
    let reg =
        tag.number.try_into().ok().and_then(|number| Reg::from_parts(tag.kind as u32, number));
    reg.ok_or_else(|| tag.invalid("register"))
}

/// Refuses a register whose name the module declares as a symbol, as the parser does.
#[inline]
pub(super) fn not_a_symbol(
    reg: Reg,
    tag: Tag,
    decoder: &mut Decoder<'_>,
) -> Result<Reg, DecodeError> {
    let can_be_symbol = reg.name.is_some() || is_scoped(decoder);
    if can_be_symbol && is_no_register(decoder, &reg) {
        Err(tag.invalid("register"))
    } else {
        Ok(reg)
    }
}

#[inline]
pub(super) fn tagged_register(tag: Tag, decoder: &mut Decoder<'_>) -> Result<Reg, DecodeError> {
    if tag.kind != COMPONENT {
        return whole_register(tag, decoder);
    }
    let component =
        usize::try_from(tag.number).ok().and_then(|position| Component::ALL.get(position));
    let component = *component.ok_or_else(|| tag.invalid("component"))?;
    Ok(whole_register(Tag::read(decoder)?, decoder)?.with_component(component))
}

impl Encode for Reg {
    fn encode(&self, encoder: &mut Encoder<'_>) {
        match (self.class, self.component) {
            (Some(class), None) => Tag::write(encoder, class as u64, self.number.into()),
            _ => encode_any(self, encoder),
        }
    }
}

#[inline(never)]
fn encode_any(reg: &Reg, encoder: &mut Encoder<'_>) {
    if let Some(component) = reg.component {
        Tag::write(encoder, COMPONENT, component as u64);
    }
    match &reg.name {
        Some(name) => put_name(encoder, NAMED, name),
        None => Tag::write(encoder, reg.class.map_or(0, |class| class as u64), reg.number.into()),
    }
}

impl Decode for Reg {
    #[inline]
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(match short_register(decoder) {
            Some(reg) => reg,
            None => decode_any(decoder)?,
        })
    }
}

#[inline(never)]
fn decode_any(decoder: &mut Decoder<'_>) -> Result<Reg, DecodeError> {
    let tag = Tag::read(decoder)?;
    not_a_symbol(tagged_register(tag, decoder)?, tag, decoder)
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
