//! Binds each name to its declaration, for passes. Nothing is judged: of two declarations of a name
//! in one scope, the first counts.

use alloc::vec::Vec;

use super::table::Table;
use super::walk::{At, Declared, Visitor, walk};
use crate::nvptx::module::{Declarator, Extent, Function, Node, Statement, Storage};
use crate::nvptx::rules::Shape;
use crate::nvptx::{Name, Reg, RegKind};

/// One declared name, or one range of names such as `%r<8>`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding<'m> {
    pub name: &'m Name,
    pub declared: Declared<'m>,
    /// Which one it is, if several variables are declared together.
    pub declarator: Option<&'m Declarator>,
    pub at: At,
}

impl<'m> Binding<'m> {
    /// The names of a declaration.
    pub fn all(declared: Declared<'m>, at: At) -> impl Iterator<Item = Self> {
        let (name, declarators) = match declared {
            Declared::Variables(variables) => (None, &variables.declarators[..]),
            Declared::Param(param, _) => (param.name.as_ref(), &[][..]),
            Declared::Function(head) => (Some(&head.name), &[][..]),
            Declared::Label(name) => (Some(name), &[][..]),
            Declared::BranchTargets(table) => (Some(&table.name), &[][..]),
            Declared::CallTargets(list) => (Some(&list.name), &[][..]),
            Declared::CallPrototype(prototype) => (Some(&prototype.name), &[][..]),
        };
        let declarators = declarators.iter().map(|it| (&it.name, Some(it)));
        let names = name.map(|name| (name, None)).into_iter().chain(declarators);
        names.map(move |(name, declarator)| Self { name, declared, declarator, at })
    }

    /// How many names it has, if it is a range.
    pub fn range(&self) -> Option<u32> {
        match self.declarator?.extent {
            Extent::Range(count) => Some(count),
            _ => None,
        }
    }

    /// Its type, if it is a register.
    pub fn register(&self) -> Option<Shape> {
        let (storage, ty, vector) = match self.declared {
            Declared::Variables(variables) => (variables.storage, variables.ty, variables.vector),
            Declared::Param(param, _) => (param.storage, param.ty, param.vector),
            _ => return None,
        };
        (storage == Storage::Reg).then_some(Shape { ty, vector })
    }
}

/// The bindings so far, and which of them are in scope. Each is known by its position in `all`.
#[derive(Default)]
pub(crate) struct Bindings<'m> {
    pub all: Vec<Binding<'m>>,
    in_scope: Table<usize>,
}

impl<'m> Bindings<'m> {
    pub fn declare(&mut self, declared: Declared<'m>, at: At) {
        for binding in Binding::all(declared, at) {
            let is_new = match binding.range() {
                Some(count) => self.in_scope.insert_range(binding.name, count, self.all.len()),
                None => self.in_scope.insert(binding.name, self.all.len()),
            };
            self.all.extend(is_new.then_some(binding));
        }
    }

    pub fn of_name(&self, name: &str) -> Option<usize> {
        self.in_scope.get(name).copied()
    }

    /// The range `prefix<..>`, and not the name `prefix`.
    pub fn of_range(&self, prefix: &str) -> Option<usize> {
        self.in_scope.get_range(prefix).copied()
    }

    pub fn of_register(&self, reg: &Reg) -> Option<usize> {
        match reg.kind() {
            RegKind::Virtual(class, number) => self.in_scope.get_numbered(class, number).copied(),
            _ => self.of_name(&reg.name()),
        }
    }

    /// Calls `on_statement` for each statement of `function`, with the names that it sees.
    pub fn walk<I>(
        &mut self,
        function: &'m Function<I>,
        on_statement: impl FnMut(&Self, usize, &'m Statement<I>),
    ) {
        walk(function, &mut Walker { bindings: self, on_statement });
    }
}

struct Walker<'b, 'm, F> {
    bindings: &'b mut Bindings<'m>,
    on_statement: F,
}

impl<'m, I: 'm, F> Visitor<'m, I> for Walker<'_, 'm, F>
where
    F: FnMut(&Bindings<'m>, usize, &'m Statement<I>),
{
    fn enter(&mut self) {
        self.bindings.in_scope.enter();
    }

    fn leave(&mut self) {
        self.bindings.in_scope.leave();
    }

    fn is_label(&self, name: &Name) -> Option<bool> {
        let binding = &self.bindings.all[self.bindings.of_name(name)?];
        Some(matches!(binding.declared, Declared::Label(_)))
    }

    fn declare(&mut self, declared: Declared<'m>, at: At) {
        self.bindings.declare(declared, at);
    }

    fn statement(&mut self, position: usize, node: &'m Node<Statement<I>>) {
        (self.on_statement)(self.bindings, position, node);
    }
}
