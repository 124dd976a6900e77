//! The symbols of a module, and their mentions.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::nvptx::Name;
use crate::nvptx::module::{FunctionHead, Linkage, Place, Storage, Variables};
use crate::nvptx::scope::bindings::Binding;
use crate::nvptx::scope::walk::{At, Declared};

/// Anything with a name but a register. A function and its earlier declarations are one symbol.
#[derive(Clone, Copy, Debug)]
pub struct Symbol<'m> {
    /// Its definition, or else its first declaration.
    pub(in crate::nvptx) binding: Binding<'m>,
    /// The name in its first declaration, by whose address symbols are told apart.
    pub(super) first: &'m Name,
    pub(super) item: usize,
    pub(super) linkage: Option<Linkage>,
    pub(super) is_local: bool,
    pub(super) is_defined: bool,
}

/// What a [`Symbol`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// An `.entry`.
    Kernel,
    /// A `.func`.
    Function,
    /// A variable in this space. Those of `.param` belong to calls.
    Variable(Storage),
    /// A `.param` parameter or result of a function.
    Parameter,
    /// The label of a statement, a prototype, a list of targets, or a line of a section.
    Label,
}

impl<'m> Symbol<'m> {
    /// Its name. A range of variables, `tile<4>`, is one symbol with the name `tile`.
    pub fn name(&self) -> &'m Name {
        self.binding.name
    }

    /// What it stands for.
    pub fn kind(&self) -> SymbolKind {
        match self.binding.declared {
            Declared::Function(head) if head.is_kernel() => SymbolKind::Kernel,
            Declared::Function(_) => SymbolKind::Function,
            Declared::Variables(variables) => SymbolKind::Variable(variables.storage),
            Declared::Param(..) => SymbolKind::Parameter,
            _ => SymbolKind::Label,
        }
    }

    /// Who else can see it. A function that is never defined, such as `vprintf`, is `.extern`.
    pub fn linkage(&self) -> Option<Linkage> {
        if self.is_defined { self.linkage } else { Some(Linkage::Extern) }
    }

    /// Whether it has no [`linkage`](Self::linkage), so that no other module can name it.
    pub fn is_private(&self) -> bool {
        self.linkage().is_none()
    }

    /// Whether it belongs to one function or section, and not to the module's own scope.
    pub fn is_local(&self) -> bool {
        self.is_local
    }

    /// The index of the item that defines it, or else of the first that declares it.
    pub fn item(&self) -> usize {
        self.item
    }

    /// The place of that definition or declaration.
    pub fn place(&self) -> Place {
        self.binding.at.place
    }

    pub(in crate::nvptx) fn head(&self) -> Option<&'m FunctionHead> {
        match self.binding.declared {
            Declared::Function(head) => Some(head),
            _ => None,
        }
    }

    pub(in crate::nvptx) fn variables(&self) -> Option<&'m Variables> {
        match self.binding.declared {
            Declared::Variables(variables) => Some(variables),
            _ => None,
        }
    }

    /// The same for a symbol before and after any renaming in place.
    pub(super) fn identity(&self) -> Identity {
        core::ptr::from_ref(self.first)
    }
}

/// The address of a name in a declaration. It is compared, and never followed.
pub(super) type Identity = *const Name;

/// One place where a name stands, in a declaration or a use.
#[derive(Clone, Debug)]
pub struct Mention {
    pub(super) name: Name,
    pub(in crate::nvptx) symbol: Option<usize>,
    /// The function or the variable that has it in its body or its initial value, or the alias.
    pub(in crate::nvptx) from: Option<usize>,
    pub(in crate::nvptx) context: Context,
    pub(super) item: usize,
    pub(super) at: At,
}

/// What a [`Mention`] stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::nvptx) enum Context {
    Call,
    /// Any other instruction.
    Operand,
    Initializer,
    /// Any other directive.
    Directive,
    /// A section or a `.loc`.
    Debug,
}

impl Mention {
    /// The name as it is written.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The index of its item.
    pub fn item(&self) -> usize {
        self.item
    }

    /// Its index in that function's body, or in that section's lines.
    pub fn statement(&self) -> Option<usize> {
        self.at.statement
    }

    /// The place of its statement or item.
    pub fn place(&self) -> Place {
        self.at.place
    }
}

/// The symbols of a module and their mentions, made by [`Module::symbols`](crate::nvptx::module::Module::symbols).
#[derive(Clone, Debug)]
pub struct SymbolTable<'m> {
    /// Registers too, which can hide symbols.
    pub(in crate::nvptx) all: Vec<Symbol<'m>>,
    /// In the order of [`each_name_mut`](super::resolve::each_name_mut).
    pub(in crate::nvptx) mentions: Vec<Mention>,
    pub(super) in_module: HashMap<&'m str, usize>,
}

impl<'m> SymbolTable<'m> {
    /// Every symbol, those in functions and sections included.
    pub fn iter(&self) -> impl Iterator<Item = &Symbol<'m>> {
        self.all.iter().filter(|symbol| symbol.binding.register().is_none())
    }

    /// The symbol of this name in the module's own scope.
    pub fn get(&self, name: &str) -> Option<&Symbol<'m>> {
        self.position(name).map(|position| &self.all[position])
    }

    /// Each mention of a declared symbol in the module's order, with the symbol that it means there.
    /// A range of labels, `L<8>`, is left out.
    pub fn mentions(&self) -> impl Iterator<Item = (&Mention, &Symbol<'m>)> {
        let resolved = self.mentions.iter().filter_map(|it| Some((it, &self.all[it.symbol?])));
        resolved.filter(|(_, symbol)| symbol.binding.register().is_none())
    }

    pub(in crate::nvptx) fn position(&self, name: &str) -> Option<usize> {
        self.in_module.get(name).copied()
    }
}
