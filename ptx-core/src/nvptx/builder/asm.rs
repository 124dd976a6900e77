//! PTX text with the builder's registers put in.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Body, Class, Element, Fragment, Label, Predicate, Stored, Var};
use crate::nvptx::isa::Inst;
use crate::nvptx::module::{
    Extent, FindingKind, Item, Module, Node, ParseErrors, ParseOptions, Place, Statement,
};
use crate::nvptx::operand::continues_name;
use crate::nvptx::{NEWEST_VERSION, Name, Operand, Reg, RegClass, RegKind};
use crate::parse::Parse;
use crate::registers::Registers;

mod sealed {
    use super::{Body, Operand};

    pub trait AsmOperand {
        #[track_caller]
        fn asm_operand(&self, body: &Body) -> Operand;
    }
}

/// What [`Body::asm`] can put into its text: a [`Var`], a constant, a [`Ptr`](super::Ptr), a
/// [`Predicate`], a [`Label`] or a [`Name`]. An array of `Var`s or a [`Fragment`] goes in braces.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be put into PTX text")]
pub trait AsmOperand: sealed::AsmOperand {}

impl<O: sealed::AsmOperand> AsmOperand for O {}

macro_rules! asm_operands {
    ($([$($generics:tt)*] $ty:ty => |$value:ident, $body:pat_param| $operand:expr;)*) => {$(
        impl<$($generics)*> sealed::AsmOperand for $ty {
            fn asm_operand(&self, $body: &Body) -> Operand {
                let $value = self;
                $operand
            }
        }
    )*};
}
asm_operands! {
    // A pointer gets a register of its own, so that the text cannot change the one that it shares.
    [T: Class] T => |value, body| match T::IS_POINTER {
        true => body.mov::<T>(*value).into(),
        false => body.operand(*value),
    };
    [T: Class] Var<T> => |var, body| body.operand(*var);
    [] Predicate => |predicate, body| body.operand(*predicate);
    [] Label => |label, body| body.label_name(*label).into();
    [] Name => |name, _| name.into();
    [T: Stored, const N: usize] [Var<T>; N] => |vars, body| body.vector(vars);
    [Role, T: Element, const R: usize, const C: usize] Fragment<Role, T, R, C> =>
        |fragment, body| body.vector(&fragment.words());
}

impl<I: From<Inst> + Parse + Registers<Reg>> Body<I> {
    /// Adds PTX text, in which `%0`, `%1` and so on stand for `operands`, as in CUDA's `asm`.
    ///
    /// It has one statement or several, with guards, labels and declarations, which are its own. It
    /// is parsed here and validated with the module, and its faults name this line.
    ///
    /// ```
    /// use ptx_core::nvptx::builder::Builder;
    ///
    /// let mut builder = Builder::new();
    /// builder.kernel("k", |k| {
    ///     let (x, ones) = (k.param::<u64>("x"), k.var::<u32>());
    ///     k.asm("popc.b64 %0, %1;", &[&ones, &x]);
    ///     // A `Var` displays as its register.
    ///     k.asm(&format!(".reg .pred none; setp.eq.u32 none, {ones}, 0; @none trap;"), &[]);
    /// });
    /// assert!(builder.finish()?.to_string().contains("popc.b64 %r0, %rd0;"));
    /// # Ok::<(), ptx_core::nvptx::builder::BuildError>(())
    /// ```
    #[track_caller]
    pub fn asm(&self, text: &str, operands: &[&dyn AsmOperand]) {
        let (shipped, mut given) = (self.shipped(), Vec::new());
        let first_copies = self.state().common.next.registers;
        for operand in operands {
            given.push(operand.asm_operand(&shipped));
        }
        let statements = filled(text, &given).and_then(|text| statements::<I>(&text));
        let mut statements = match statements {
            Ok(statements) => statements,
            Err(faults) => {
                for fault in faults {
                    self.report(FindingKind::Directive, fault);
                }
                self.state().built.is_whole = false;
                return;
            }
        };
        // Text has no marks, and those of pointers say what they point into.
        let (mut marks, mut faults) = (HashMap::new(), Vec::new());
        given.for_each_register(|reg: &Reg, _| _ = marks.insert(reg.clone(), reg.mark));
        for guarded in statements.iter_mut().filter_map(|node| node.as_instruction_mut()) {
            guarded.for_each_register_mut(|reg, access| {
                let Some(&mark) = marks.get(reg) else { return };
                reg.mark = mark;
                if access.writes()
                    && matches!(reg.kind(), RegKind::Virtual(class, number) if number >= first_copies[class.index()])
                {
                    let message = "the text writes an operand that is only a copy; give it a `Var`";
                    faults.push(message);
                }
            });
        }
        for fault in faults {
            self.report(FindingKind::Operand, fault);
        }
        let has_names = statements.iter().any(|node| node.as_instruction().is_none());
        let scope = |brace| has_names.then(|| Node::new(brace));
        let nodes =
            scope(Statement::Open).into_iter().chain(statements).chain(scope(Statement::Close));
        for mut node in nodes {
            node.set_place(Place::caller());
            self.append(node);
        }
    }
}

/// `text` with each `%N` replaced by its operand, and each `%%` by `%`.
fn filled(text: &str, operands: &[Operand]) -> Result<String, Vec<String>> {
    let (mut filled, mut faults) = (String::new(), Vec::new());
    let (mut rest, mut is_used) = (text, alloc::vec![false; operands.len()]);
    while let Some((before, after)) = rest.split_once('%') {
        filled.push_str(before);
        let word = &after[..after.bytes().take_while(|&byte| continues_name(byte)).count()];
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            filled.push('%');
            rest = after.strip_prefix('%').unwrap_or(after);
            continue;
        }
        rest = &after[word.len()..];
        match word.parse().ok().filter(|&position: &usize| position < operands.len()) {
            Some(position) => {
                filled.push_str(&operands[position].to_string());
                is_used[position] = true;
            }
            None => faults.push(format!("there is no `%{word}` among {} operands", operands.len())),
        }
    }
    let unused = is_used.iter().enumerate().filter(|(_, is_used)| !**is_used);
    faults.extend(unused.map(|(position, _)| format!("the text never uses `%{position}`")));
    if faults.is_empty() { Ok(filled + rest) } else { Err(faults) }
}

/// Reads `text` as the body of a function.
fn statements<I: Parse>(text: &str) -> Result<Vec<Node<Statement<I>>>, Vec<String>> {
    let parse = |end: &str| {
        let module =
            format!(".version {NEWEST_VERSION} .target sm_75 .func asm() {{\n{text}\n{end}}}");
        Module::<I>::parse_with(module, ParseOptions::new())
    };
    // The last statement needs no `;`.
    let module = parse("").or_else(|errors| parse(";").map_err(|_| worded(&errors, text)))?;
    let Ok([Node { value: Item::Function(function), .. }]) = <[_; 1]>::try_from(module.items)
    else {
        return Err(alloc::vec!["a `}` of the text closes no scope".into()]);
    };
    let clashes = function.body.iter().flat_map(|node| reserved_names(node));
    let faults: Vec<_> = clashes
        .map(|name| {
            format!("the text declares `{name}`, which would hide the builder's; rename it")
        })
        .collect();
    if faults.is_empty() { Ok(function.body) } else { Err(faults) }
}

fn worded(errors: &ParseErrors, text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let place = |line: usize| match line.checked_sub(2).and_then(|index| lines.get(index)) {
        Some(quoted) => format!("in line {} of the text, `{}`", line - 1, quoted.trim()),
        None => "at the end of the text".into(),
    };
    errors.iter().map(|error| format!("{}: {}", place(error.line()), error.message())).collect()
}

/// The names that `statement` declares and that the builder could give to a register or a label.
fn reserved_names<I>(statement: &Statement<I>) -> Vec<&Name> {
    let is_prefix = |prefix: &str| {
        prefix == Label::PREFIX || RegClass::ALL.iter().any(|class| class.prefix() == prefix)
    };
    let is_reserved = |name: &Name, is_range: bool| {
        let prefix = name.trim_end_matches(|last: char| last.is_ascii_digit());
        is_prefix(prefix) && (is_range || prefix.len() < name.len())
    };
    match statement {
        Statement::Label(name) if is_reserved(name, false) => alloc::vec![name],
        Statement::Variables(variables) => (variables.declarators.iter())
            .filter(|it| is_reserved(&it.name, matches!(it.extent, Extent::Range(_))))
            .map(|declarator| &declarator.name)
            .collect(),
        _ => Vec::new(),
    }
}
