//! Declarations of registers and variables.

use alloc::vec::Vec;

use super::{FindingKind, Validator};
use crate::nvptx::module::{Declarator, Extent, Linkage, Storage, Variables};
use crate::nvptx::rules::{Declaration, Needs, Shape, Variable, VariableRole, ptx};
use crate::nvptx::{Type, VectorSize};

/// What a name stands for. It is an array if it has `lengths`.
pub(super) fn variable(
    storage: Storage,
    shape: Shape,
    align: Option<u32>,
    lengths: &[u64],
    role: VariableRole,
) -> Declaration {
    let Some(space) = storage.space() else { return Declaration::Register(shape) };
    let shape = if storage == Storage::Tex { Type::Texref.into() } else { shape };
    let size = lengths.iter().fold(shape.bytes(), |size, &len| size.saturating_mul(len));
    let mut variable = Variable::new(space, shape);
    (variable.is_array, variable.size) = (!lengths.is_empty(), Some(size).filter(|&size| size > 0));
    (variable.align, variable.role) = (align, role);
    Declaration::Variable(variable)
}

impl<'m> Validator<'m> {
    pub(super) fn variables(&mut self, variables: &'m Variables, is_in_module: bool) {
        let Variables { linkage, storage, ty, vector, align, .. } = *variables;
        self.variable_type(storage, Shape { ty, vector }, align);
        self.call_param_align(storage, align);
        self.linkage(linkage);
        self.variable_attributes(variables);
        match (storage, is_in_module) {
            (Storage::Reg | Storage::Local, true) => {
                self.summary.strains_convention = true;
                self.require(
                    format_args!("`{storage}` outside a function"),
                    Needs::ANY.before_ptx(3, 0),
                );
            }
            (Storage::Param, true) => {
                self.report(FindingKind::Directive, "`.param` must stand in a function")
            }
            (Storage::Param, false) => {
                let needs = ptx(2, 0).or(Needs::ANY.before_ptx(1, 4));
                self.require("`.param` in a body", needs);
            }
            (Storage::Tex, _) => {
                self.require("`.tex`", Needs::ANY.before_ptx(1, 5));
                self.ensure(
                    is_in_module && matches!(ty, Type::U32 | Type::U64),
                    "`.tex` must be `.u32` or `.u64`, outside any function",
                );
            }
            _ => {}
        }
        if ty.is_opaque() {
            let message = format_args!(
                "a `{ty}` must be `.global` and outside any function, or a kernel's parameter"
            );
            self.ensure(is_in_module && storage == Storage::Global, message);
        }
        if let Some(linkage) = linkage {
            self.ensure(
                is_in_module,
                format_args!("a variable that is `{linkage}` must stand outside any function"),
            );
            self.ensure(
                linkage != Linkage::Common || storage == Storage::Global,
                "`.common` needs `.global`",
            );
        }
        self.ensure(!variables.declarators.is_empty(), "a declaration needs a name");
        for declarator in &variables.declarators {
            self.declarator(variables, declarator, is_in_module);
        }
    }

    fn variable_attributes(&mut self, variables: &Variables) {
        if variables.managed {
            self.require("`.managed`", ptx(4, 0).sm(30));
        }
        if variables.unified.is_some() {
            self.require("`.unified`", ptx(8, 0).sm(90));
        }
        let has_attribute = variables.managed || variables.unified.is_some();
        self.ensure(
            !has_attribute || variables.storage == Storage::Global,
            "`.attribute` needs `.global`",
        );
        if let Some(bank) = variables.bank {
            self.require("a constant bank", Needs::ANY.before_ptx(2, 2));
            self.ensure(
                variables.storage == Storage::Const && bank <= 10,
                "a bank is `.const[0]` to `.const[10]`",
            );
            self.ensure(
                bank == 0 || variables.linkage == Some(Linkage::Extern),
                "banks from 1 on must be `.extern`",
            );
        }
    }

    pub(super) fn variable_type(
        &mut self,
        storage: Storage,
        Shape { ty, vector }: Shape,
        align: Option<u32>,
    ) {
        use Type::{B8, B16, B32, B64, F16, F32, F64, S8, S16, S32, S64, U8, U16, U32, U64};
        self.alignment(align);
        match ty {
            B8 | B16 | B32 | B64 | S8 | S16 | S32 | S64 | U8 | U16 | U32 | U64 | F16 | F32
            | F64 => {}
            Type::Pred => self.ensure(storage == Storage::Reg, "a `.pred` must be `.reg`"),
            Type::F16x2 => self.require("`.f16x2`", ptx(4, 2).sm(53)),
            Type::B128 => self.require("`.b128`", ptx(8, 3).sm(70)),
            Type::Texref | Type::Surfref => self.require(format_args!("`{ty}`"), ptx(1, 5)),
            Type::Samplerref => {
                let is_independent = self.scope.has_independent_textures();
                self.ensure(
                    is_independent,
                    "`.samplerref` needs `texmode_independent` in `.target`",
                );
            }
            _ => {
                let untyped = Type::untyped(ty.bits().max(8)).unwrap_or(B32);
                self.report(
                    FindingKind::Directive,
                    format_args!("`{ty}` is only for instructions; declare it as `{untyped}`"),
                );
            }
        }
        if vector != VectorSize::Scalar {
            self.ensure(
                ty != Type::Pred && !ty.is_opaque(),
                format_args!("a `{ty}` cannot be a vector"),
            );
            let fits = vector.lanes() <= 4 && Shape { ty, vector }.bytes() <= 16;
            self.ensure(
                fits || ty.is_opaque(),
                "a declared vector is `.v2` or `.v4`, and at most 128 bits",
            );
        }
    }

    pub(super) fn variable_extent(&mut self, storage: Storage, shape: Shape, is_array: bool) {
        self.ensure(
            !is_array || storage != Storage::Reg,
            "a register cannot be an array; `name<N>` declares N of them",
        );
        let is_packed = shape.vector != VectorSize::Scalar || shape.ty == Type::F16x2;
        self.ensure(
            is_array || !is_packed || storage != Storage::Param,
            "a `.param` cannot be a vector or `.f16x2`; use an array of `.b8`",
        );
    }

    pub(super) fn alignment(&mut self, align: Option<u32>) {
        if let Some(align) = align {
            self.ensure(
                align.is_power_of_two(),
                format_args!("`.align {align}` must be a power of two"),
            );
        }
    }

    pub(super) fn call_param_align(&mut self, storage: Storage, align: Option<u32>) {
        self.ensure(
            storage != Storage::Param || align <= Some(128),
            "a call's `.param` is aligned to at most 128 bytes",
        );
    }

    fn declarator(
        &mut self,
        variables: &'m Variables,
        declarator: &'m Declarator,
        is_in_module: bool,
    ) {
        let Variables { storage, ty, vector, align, linkage, .. } = *variables;
        let Declarator { name, extent, initializer } = declarator;
        let (shape, is_extern) = (Shape { ty, vector }, linkage == Some(Linkage::Extern));
        let written = if let Extent::Array(lengths) = extent { &lengths[..] } else { &[] };
        self.variable_extent(storage, shape, !written.is_empty());

        let is_in_kernel = !is_in_module && self.scope.in_kernel();
        self.summary.variable(variables, declarator, is_in_kernel);

        let lengths: Vec<_> = declarator.lengths().collect();
        if let [first, inner @ ..] = &lengths[..] {
            self.ensure(
                *first > 0 || is_extern,
                format_args!("`{name}` needs a length of at least 1, initial values or `.extern`"),
            );
            self.ensure(
                !inner.contains(&0),
                "each length of an array but the first must be at least 1",
            );
        }
        let mut declaration = variable(storage, shape, align, &lengths, VariableRole::Plain);
        if let Declaration::Variable(variable) = &mut declaration {
            variable.is_unified = variables.unified.is_some();
            variable.callees =
                initializer.as_ref().and_then(|values| self.table_of_functions(values));
        }
        match *extent {
            Extent::Range(count) => {
                self.ensure(initializer.is_none(), "a range of names takes no initial value");
                if let Err(duplicate) = self.scope.declare_range(name, count, declaration)
                    && !is_extern
                {
                    self.report(FindingKind::Name, duplicate);
                }
            }
            _ if is_in_module => self.link_variable(name, variables, written, declaration),
            _ => self.declare(name, declaration),
        }
        if let Some(initializer) = initializer {
            let is_allowed = matches!(storage, Storage::Global | Storage::Const) && !is_extern;
            self.ensure(is_allowed, "only `.global` and `.const` variables that are not `.extern` take an initial value");
            self.initializer(name, shape, &lengths, initializer);
        }
    }
}
