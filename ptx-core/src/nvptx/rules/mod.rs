//! The vocabulary of PTX's rules, and the [`Scope`] that they are judged in.
//!
//! [`ptx`] and [`sm`] start what follows `requires`. [`reg`], [`value`], [`imm`] and [`address`]
//! start what follows `is`. They take what ptxas takes.
//!
//! ```
//! use ptx_core::nvptx::rules::{Declaration, Scope, ptx, reg, value};
//! use ptx_core::nvptx::{Name, Operand, Ptx, Reg, Target, Type};
//! use ptx_core::prelude::*;
//! use ptx_core::print::Version;
//!
//! #[ptx_instr("tanh.approx.<ty> <d>, <a>", isa = Ptx, requires = ptx(7, 0).sm(75))]
//! struct Tanh {
//!     ty: Type,
//!     #[ptx_instr(def, is = reg(ty))]
//!     d: Reg,
//!     #[ptx_instr(is = value(ty))]
//!     a: Operand,
//! }
//!
//! let mut scope = Scope::new(Version::new(7, 0), Target::sm(70));
//! scope.declare_range(&Name::new("%f")?, 4, Declaration::Register(Type::F32.into()))?;
//! let found = "tanh.approx.f32 %f1, 2".parse::<Tanh>()?.validate(&mut scope);
//! let found: Vec<_> = found.iter().map(|violation| violation.message()).collect();
//! assert!(found.contains(&"`2` is an integer; expected a .b32 or .f32 register or a float"));
//! assert!(found.iter().any(|message| message.ends_with("needs sm_75 or later, not sm_70")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod declaration;
mod implicit;
mod needs;
mod place;
mod scope;
mod typing;
mod value;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub use declaration::{Callees, Declaration, Shape, Signature, Variable, VariableRole};
pub(super) use needs::is_current;
pub use needs::{AnyOf, Needs, any_of, ptx, sm};
pub use place::{AddressRule, Handle, LabelRule, address, branch_targets, handle, label};
pub use scope::{DuplicateName, Scope};
pub use value::{Either, Lanes, Value, any_imm, imm, imm_in, pred, reg, value};

/// "a, b or c".
fn alternatives(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => alloc::format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}
