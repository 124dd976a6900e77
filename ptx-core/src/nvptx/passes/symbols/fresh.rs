//! Registers and labels that a function does not have yet.

use alloc::format;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::Symbols;
use crate::nvptx::module::{Function, Node, Statement, Variables};
use crate::nvptx::rules::Shape;
use crate::nvptx::scope::bindings::Bindings;
use crate::nvptx::{Name, Reg, RegKind};
use crate::registers::Registers;

/// What all fresh names have after their first character. A number follows, and then `_`.
const MARK: &str = "fresh";

/// Hands out new names inside [`Function::with_fresh_names`].
#[derive(Debug)]
pub struct FreshNames {
    /// No name of the function has this number after [`MARK`].
    series: usize,
    labels: usize,
    /// How many registers there are of each type.
    registers: Vec<(Shape, u32)>,
}

impl FreshNames {
    /// A new register of this type, which the whole function can use.
    pub fn register(&mut self, shape: impl Into<Shape>) -> Reg {
        let shape = shape.into();
        let position = self.registers.iter().position(|&(known, _)| known == shape);
        let position = position.unwrap_or_else(|| {
            self.registers.push((shape, 0));
            self.registers.len() - 1
        });
        self.registers[position].1 += 1;
        let number = self.registers[position].1 - 1;
        Reg::named(Name::trusted(&format!("{}{number}", self.prefix(shape))))
    }

    /// A new name for a label or a variable. Declaring it is up to you.
    pub fn label(&mut self) -> Name {
        self.labels += 1;
        Name::trusted(&format!("${MARK}{}_{}", self.series, self.labels - 1))
    }

    /// `%fresh0_v2f32_`, for `.v2 .f32`.
    fn prefix(&self, shape: Shape) -> Name {
        let words = format!("{}{}", shape.vector, shape.ty)
            .replace(|c: char| !c.is_ascii_alphanumeric(), "");
        Name::trusted(&format!("%{MARK}{}_{words}_", self.series))
    }
}

impl<I: Registers<Reg>> Function<I> {
    /// Lets `edit` change the function, with names that it neither declares nor uses in any scope.
    ///
    /// The new registers are declared at the top of the body once `edit` returns, so until then
    /// each statement keeps its position. It looks at the whole function once: ask for all names in
    /// one call.
    ///
    /// ```
    /// use ptx_core::nvptx::module::{Module, Statement};
    /// use ptx_core::nvptx::{Type, isa::Mov};
    ///
    /// let mut module = Module::parse(".version 8.0 .target sm_80 .entry k() { }")?;
    /// module.functions_mut().next().unwrap().with_fresh_names(|kernel, fresh| {
    ///     kernel.push(Statement::Label(fresh.label()));
    ///     kernel.push(Statement::instruction(Mov::new(Type::U32, fresh.register(Type::U32), 1)));
    /// });
    /// assert!(module.to_string().contains("mov.u32 %fresh0_u32_0, 1;"));
    /// assert_eq!(module.validate(), []);
    /// # Ok::<(), ptx_core::nvptx::module::ParseErrors>(())
    /// ```
    pub fn with_fresh_names<T>(&mut self, edit: impl FnOnce(&mut Self, &mut FreshNames) -> T) -> T {
        let mut fresh = FreshNames { series: self.free_series(), labels: 0, registers: Vec::new() };
        let result = edit(self, &mut fresh);
        let declarations = fresh.registers.iter().map(|&(shape, count)| {
            let registers = Variables::registers(shape.ty, fresh.prefix(shape), count);
            Node::new(registers.with_vector(shape.vector).into())
        });
        self.body.splice(..0, declarations);
        result
    }

    fn free_series(&self) -> usize {
        let mut taken = HashSet::new();
        let mut note = |name: &Name| {
            let series = name[1..].strip_prefix(MARK).and_then(|rest| rest.split_once('_'));
            taken.extend(series.and_then(|(number, _)| number.parse::<usize>().ok()));
        };
        let mut bindings = Bindings::default();
        // A table names labels alone, which are among the bindings.
        bindings.walk(self, |_, _, statement| match statement {
            Statement::BranchTargets(_) => {}
            Statement::Instruction(guarded) => {
                guarded.for_each_symbol(&mut note);
                guarded.for_each_register(|reg, _| {
                    if let RegKind::Named(name) = reg.kind() {
                        note(name);
                    }
                });
            }
            _ => statement.for_each_symbol(&mut note),
        });
        bindings.all.iter().for_each(|binding| note(binding.name));
        note(&self.head.name);
        (0..=taken.len()).find(|series| !taken.contains(series)).unwrap_or_default()
    }
}
