//! What a flag can tell the queries.

/// What a flag says of an instruction when it is not 0: `#[ptx_instr(means(Load))]`.
///
/// A flag can have several meanings, and a meaning several flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// It copies its one source to its `def`.
    Move,
    /// It reads memory.
    Load,
    /// It writes memory.
    Store,
    /// It matters even if its results are unused.
    SideEffects,
    /// Its effect depends on which threads execute it together.
    Convergent,
    /// It synchronises threads, and so orders memory too.
    Barrier,
    /// It jumps to its `target`.
    Branch,
    /// It jumps to one of its targets, which are tables or labels. With none, to any label.
    Indirect,
    /// It branches or returns only sometimes, and otherwise goes on to the next instruction.
    Conditional,
    /// It calls a function.
    Call,
    /// It leaves the function, or ends the thread.
    Return,
    /// It reads the carry flag, or other condition codes that no operand names.
    ReadsCarry,
    /// It writes them.
    WritesCarry,
    /// No load or store may move across it: it is a fence, a wait, an acquire or a release.
    OrdersMemory,
    /// Nothing that names a register may move across it: it hands registers to an asynchronous
    /// instruction, or waits until one has written them.
    OrdersRegisters,
    /// It can give another result each time, though this thread changed nothing in between.
    Volatile,
}

/// The access whose address space a flag names: `#[ptx_instr(space_of(Load))]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// Reading.
    Load,
    /// Writing.
    Store,
}
