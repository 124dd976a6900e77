//! Constraints on operands that name a place: in memory, in the code, or behind a handle.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use super::typing::is_integral;
use super::{Declaration, Scope, Shape, Variable, alternatives, reg};
use crate::nvptx::operand::mark::Held;
use crate::nvptx::quoted::Quoted;
use crate::nvptx::{Address, Base, Element, Name, Operand, Reg, Space, Type, VectorSize};
use crate::rules::Constraint;

use crate::Spelled;

/// What an address may be, made by [`address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct AddressRule {
    space: Space,
    /// A bit for each space that a variable may lie in.
    variables: u32,
    is_full_width: bool,
    takes_absolute: bool,
    takes_opaque: bool,
}

/// An address in `space`: an integer register, or a variable that lies there, and an offset.
///
/// The generic space holds the global, shared and local variables. Only the local space has
/// absolute addresses.
#[inline]
pub const fn address(space: Space) -> AddressRule {
    let takes_absolute = matches!(space, Space::Local);
    AddressRule { space, variables: 0, is_full_width: false, takes_absolute, takes_opaque: false }
        .or_space(space)
}

impl AddressRule {
    /// Refuses a 32-bit register for a generic or global address, if addresses have 64 bits.
    #[inline]
    pub const fn full_width(self) -> Self {
        Self { is_full_width: matches!(self.space, Space::Generic | Space::Global), ..self }
    }

    /// Takes the variables of `space` too.
    #[inline]
    pub const fn or_space(self, space: Space) -> Self {
        let more = match space.base() {
            Space::Generic => {
                1 << Space::Global as u32 | 1 << Space::Shared as u32 | 1 << Space::Local as u32
            }
            space => 1 << space as u32,
        };
        Self { variables: self.variables | more, ..self }
    }

    /// Takes an absolute address too.
    #[inline]
    pub const fn absolute(self) -> Self {
        Self { takes_absolute: true, ..self }
    }

    /// Takes a texture, sampler or surface in the space too.
    #[inline]
    pub const fn opaque(self) -> Self {
        Self { takes_opaque: true, ..self }
    }

    fn holds(self, space: Space) -> bool {
        self.variables >> space as u32 & 1 != 0
    }

    fn takes(self, variable: &Variable) -> bool {
        self.holds(variable.space) && (self.takes_opaque || !variable.shape.ty.is_opaque())
    }

    /// Holds a pointer of the builder to its space. A global address is also a generic one.
    #[cold]
    fn takes_built(self, reg: &Reg, held: Held) -> Result<(), String> {
        let named = |space| match space {
            Space::Generic => "a generic address".into(),
            space => format!("a {space} address"),
        };
        let message = match (held, self.space.base()) {
            (Held::Value, _) | (Held::Pointer(Space::Global), Space::Generic) => return Ok(()),
            (Held::Pointer(space), wanted) if space == wanted => return Ok(()),
            (Held::Pointer(space), wanted) => {
                let (found, wanted) = (named(space), named(wanted));
                let remedy = match (space, self.space) {
                    (_, Space::Generic) => "; name its space, or convert it with `to_space`",
                    (Space::Generic, _) => "; convert it with `to_space`",
                    _ => "",
                };
                format!("is {found}; expected {wanted}{remedy}")
            }
            (Held::OverflowedPointer, _) => "has an offset of more than 64 bits".into(),
        };
        Err(format!("{} {message}", Quoted(reg)))
    }

    #[cold]
    fn mismatch(self, name: &Name, declaration: &Declaration) -> String {
        let spaces = alternatives(Space::ALL.iter().filter(|&&space| self.holds(space)));
        format!("{} is {declaration}; expected a {spaces} variable or a register", Quoted(name))
    }
}

/// The width of a register that is used as an address or an index.
#[inline]
fn pointer_bits(base: &Base, shape: Shape) -> Result<u32, String> {
    let has_component = matches!(base, Base::Reg(reg) if reg.component().is_some());
    if is_integral(shape.ty)
        && shape.ty.bits() <= 64
        && shape.vector == VectorSize::Scalar
        && !has_component
    {
        return Ok(shape.ty.bits());
    }
    let what = if has_component { "a component".into() } else { format!("a {shape} register") };
    Err(format!(
        "{} is {what}; expected an integer or untyped register of up to 64 bits",
        Quoted(base)
    ))
}

impl Constraint<Address, Scope> for AddressRule {
    fn check(&self, address: &Address, scope: &mut Scope) -> Result<(), String> {
        let shape = match &address.base {
            Base::Reg(reg) if scope.special(reg).is_some() => {
                return pointer_bits(&address.base, scope.register(reg)?).map(drop);
            }
            Base::Reg(reg) => {
                reg.mark.held().map_or(Ok(()), |held| self.takes_built(reg, held))?;
                scope.register(reg)?
            }
            Base::Symbol(name) => match scope.symbol(name)? {
                Declaration::Register(shape) => *shape,
                Declaration::Variable(variable) if self.takes(variable) => return Ok(()),
                other => return Err(self.mismatch(name, other)),
            },
            Base::Absolute if self.takes_absolute => return Ok(()),
            Base::Absolute => {
                return Err(format!(
                    "`{address}` is an absolute address; expected a register or a variable"
                ));
            }
        };
        if pointer_bits(&address.base, shape)? == 32
            && self.is_full_width
            && scope.address_size() == 64
        {
            return Err(format!(
                "{} has 32 bits; expected a 64-bit address{}",
                Quoted(&address.base),
                scope.why_64_bits()
            ));
        }
        Ok(())
    }
}

/// The array that `element` is in, once its index has been checked.
pub(super) fn indexed<'s>(element: &Element, scope: &'s mut Scope) -> Result<&'s Variable, String> {
    let index = &element.index.base;
    let shape = match index {
        Base::Reg(reg) => scope.register(reg)?,
        Base::Symbol(name) => match scope.symbol(name)? {
            Declaration::Register(shape) | Declaration::Variable(Variable { shape, .. }) => *shape,
            other => return Err(format!("{} is {other}; expected an index", Quoted(name))),
        },
        Base::Absolute => Type::S64.into(),
    };
    pointer_bits(index, shape)?;
    match scope.symbol(&element.array)? {
        Declaration::Variable(variable) if variable.is_array => Ok(variable),
        _ => Err(format!("{} is not an array, so it takes no index", Quoted(&element.array))),
    }
}

impl Constraint<Element, Scope> for AddressRule {
    fn check(&self, element: &Element, scope: &mut Scope) -> Result<(), String> {
        match indexed(element, scope)? {
            variable if self.takes(variable) => Ok(()),
            variable => {
                Err(self.mismatch(&element.array, &Declaration::Variable(variable.clone())))
            }
        }
    }
}

macro_rules! on_boxes {
    ($($ty:ty),*) => {$(
        impl Constraint<Box<$ty>, Scope> for AddressRule {
            fn check(&self, operand: &Box<$ty>, scope: &mut Scope) -> Result<(), String> {
                self.check(&**operand, scope)
            }
        }
    )*};
}
on_boxes!(Address, Element);

/// What names a texture, a sampler or a surface, made by [`handle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Handle(Type);

/// A variable of the opaque type `ty`, or a 64-bit integer register that holds its handle.
pub const fn handle(ty: Type) -> Handle {
    Handle(ty)
}

impl Handle {
    fn named(self, name: &Name, scope: &mut Scope) -> Result<(), String> {
        match scope.symbol(name)? {
            Declaration::Variable(variable) if variable.shape.ty == self.0 => Ok(()),
            Declaration::Register(_) => self.check(&Reg::named(name.clone()), scope),
            other => Err(format!("{} is {other}; {}", Quoted(name), self.expectation())),
        }
    }

    fn expectation(self) -> String {
        format!("expected a {} variable or a 64-bit register", self.0)
    }
}

impl Constraint<Reg, Scope> for Handle {
    fn check(&self, register: &Reg, scope: &mut Scope) -> Result<(), String> {
        reg(Type::U64).check(register, scope)
    }
}

impl Constraint<Operand, Scope> for Handle {
    fn check(&self, operand: &Operand, scope: &mut Scope) -> Result<(), String> {
        match operand {
            Operand::Reg(register) => self.check(register, scope),
            Operand::Symbol(name) => self.named(name, scope),
            _ => Err(format!("{} is no handle; {}", Quoted(operand), self.expectation())),
        }
    }
}

impl Constraint<Address, Scope> for Handle {
    fn check(&self, address: &Address, scope: &mut Scope) -> Result<(), String> {
        match &address.base {
            Base::Reg(register) => self.check(register, scope),
            Base::Symbol(name) => self.named(name, scope),
            Base::Absolute => Err(format!("`{address}` is no handle; {}", self.expectation())),
        }
    }
}

/// What a label must stand for, made by [`label`] or [`branch_targets`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct LabelRule(Declaration);

/// The label of a statement.
pub const fn label() -> LabelRule {
    LabelRule(Declaration::Label)
}

/// The label of a `.branchtargets` list.
pub const fn branch_targets() -> LabelRule {
    LabelRule(Declaration::BranchTargets)
}

impl Constraint<Name, Scope> for LabelRule {
    fn check(&self, name: &Name, scope: &mut Scope) -> Result<(), String> {
        match scope.symbol(name)? {
            found if *found == self.0 => Ok(()),
            other => Err(format!("{} is {other}; expected {}", Quoted(name), self.0)),
        }
    }
}
