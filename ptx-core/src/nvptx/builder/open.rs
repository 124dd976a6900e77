//! The functions that this thread is building.
//!
//! `a + b` has no [`Body`] among its arguments, and a [`Var`](super::Var) is `Copy` and borrows
//! nothing. So an operator finds its function here.

use alloc::rc::{Rc, Weak};
use alloc::vec::Vec;
use core::cell::RefCell;

use super::Body;
use super::state::{Common, Owner, State};
use crate::nvptx::Name;
use crate::nvptx::module::FunctionHead;

std::thread_local! {
    /// More than one only if a kernel's closure runs another builder.
    static OPEN: RefCell<Vec<Weak<RefCell<State>>>> = const { RefCell::new(Vec::new()) };
}

/// Lets operators find a function, until it is dropped.
pub(super) fn add(state: &Rc<RefCell<State>>) {
    // A thread that is being torn down has no list, and its operators find no function.
    _ = OPEN.try_with(|open| {
        let mut open = open.borrow_mut();
        open.retain(|other| other.strong_count() > 0);
        open.push(Rc::downgrade(state));
    });
}

/// The function `owner`, or if that has ended the innermost one.
fn find(owner: Owner) -> Option<Body> {
    let found = OPEN.try_with(|open| {
        let open = open.borrow();
        let mut states = open.iter().rev().filter_map(Weak::upgrade);
        states.clone().find(|state| state.borrow().built.owner == owner).or_else(|| states.next())
    });
    found.ok()?.map(Body::of)
}

/// Whether the function `owner` has ended, and another is being built.
pub(super) fn has_given_way(owner: Owner) -> bool {
    find(owner).is_some_and(|body| body.owner != owner)
}

/// Where an operator on a register of `owner` adds its instruction. Any other function reports the
/// register as foreign. If none is open it is a stand-in, whose registers are foreign everywhere.
pub(super) fn body_of(owner: Owner) -> Body {
    let stand_in = || Body::new(FunctionHead::device(Name::trusted("$none")), Common::default());
    find(owner).unwrap_or_else(stand_in)
}
