//! Inlines the device functions of PTX modules into their callers.
//!
//! The copy of a body stands in a scope of its own, so it keeps its registers. Only a real call can give
//! a `.param` variable a value, so each one that an inlined call passes gets a `.local` twin.

mod common;

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use ptx_core::nvptx::isa::{Bra, Call, Inst, Ld, St};
use ptx_core::nvptx::module::{
    Function, FunctionHead, Guarded, Item, Linkage, Module, Node, Param, ParseOptions, Statement,
    Storage, Variables,
};
use ptx_core::nvptx::passes::{
    NameClash, Origin, SymbolKind, SymbolTable, Symbols, copy_declared_reg,
};
use ptx_core::nvptx::rules::Shape;
use ptx_core::nvptx::{Name, Operand, Reg, Space};

/// A longer function stays a call, or the output could double with each level of calls.
const MOST_STATEMENTS: usize = 5000;

/// Prints PTX modules with their device functions inlined.
#[derive(Parser)]
#[command(name = "inline", version)]
struct Arguments {
    #[command(flatten)]
    inputs: common::Inputs,
}

fn main() -> ExitCode {
    Arguments::parse().inputs.run(|source, output| {
        let Some(mut module) = source.module(ParseOptions::new()) else { return Ok(()) };
        if let Err(clash) = set_names_apart(&mut module) {
            source.error_at(clash.place(), format_args!("the name `{}` is taken", clash.name()));
            return Ok(());
        }
        inline_all(&mut module);
        write!(output, "{module}")
    })
}

/// Gives a number to each local symbol whose name the module has elsewhere, so that scopes no longer
/// matter.
fn set_names_apart(module: &mut Module) -> Result<(), NameClash> {
    let (mut counts, mut numbers) = (HashMap::<_, usize>::new(), 0..);
    module.symbols().iter().for_each(|it| *counts.entry(it.name().clone()).or_default() += 1);
    module.rename_symbols(|it| {
        let is_own = it.is_local() && it.is_private() && it.kind() != SymbolKind::Function;
        let number = (is_own && counts[it.name()] > 1).then(|| numbers.next())??;
        Name::new(&format!("{}${number}$", it.name())).ok()
    })
}

/// Takes callees before their callers. The call that closes a recursion stays.
fn inline_all(module: &mut Module) {
    let mut waiting: HashMap<_, _> =
        module.functions().map(|it| (it.head.name.clone(), it.clone())).collect();
    let mut stack: Vec<_> = module.functions().map(|it| (it.head.name.clone(), None)).collect();
    let (mut done, table) = (HashMap::new(), module.symbols());
    while let Some((name, started)) = stack.pop() {
        if let Some(mut function) = started {
            inline_calls(&mut function, &done, &table);
            done.insert(name, function);
        } else if let Some(function) = waiting.remove(&name) {
            let callees: Vec<_> =
                calls(&function).flat_map(|call| call.callee.symbol_names()).collect();
            stack.push((name, Some(function)));
            stack.extend(callees.into_iter().map(|callee| (callee, None)));
        }
    }
    drop(table);
    // A callee may use what is declared after its caller, so a function that changed moves to the end.
    for index in 0..module.items.len() {
        let Item::Function(old) = &module.items[index].value else { continue };
        let Some(new) = done.remove(&old.head.name).filter(|new| new != old) else { continue };
        module.items[index].value = new.head.declaration().into();
        module.push(new);
    }
}

fn calls(function: &Function) -> impl Iterator<Item = &Call> {
    function
        .instructions()
        .filter_map(|it| if let Inst::Call(call) = &it.instruction { Some(&**call) } else { None })
}

/// Each result and argument of a call, with the callee's parameter for it.
fn passed<'a>(call: &'a Call, head: &'a FunctionHead) -> Vec<(&'a Operand, &'a Param)> {
    let operands = [&call.results, &call.args].into_iter().flatten().flat_map(|it| it.iter());
    operands.zip(head.results.iter().chain(&head.params).map(|param| &param.value)).collect()
}

/// The names that `function` declares, and the prefixes of its ranges.
fn declared(function: &Function) -> HashSet<&str> {
    let params = function.head.results.iter().chain(&function.head.params);
    let variables = function.body.iter().flat_map(|statement| match &statement.value {
        Statement::Variables(variables) => &variables.declarators[..],
        _ => &[],
    });
    params.flat_map(|it| &it.name).chain(variables.map(|it| &it.name)).map(Name::as_str).collect()
}

/// Whether it has a variable that outlives a call, or a stack that only its return frees.
fn needs_call(statement: &Node<Statement>) -> bool {
    match &statement.value {
        Statement::Variables(it) => {
            matches!(it.storage, Storage::Global | Storage::Const | Storage::Shared)
        }
        other => {
            matches!(other.as_instruction(), Some(Guarded { instruction: Inst::Alloca(_), .. }))
        }
    }
}

/// Whether a copy of `callee` does what the call did.
fn can_inline(call: &Call, callee: &Function, is_hidden: impl Fn(&Name) -> bool) -> bool {
    let (head, mut variables) = (&callee.head, HashSet::new());
    let fitting = passed(call, head).into_iter().filter(|(operand, param)| match operand {
        Operand::Symbol(name) => param.storage == Storage::Param && variables.insert(name),
        _ => {
            param.storage == Storage::Reg
                && !operand.is_sink()
                && mov(param, Reg::r(0), 0.into()).is_some()
        }
    });
    fitting.count() == head.results.len() + head.params.len()
        && !(callee.body.iter().any(needs_call) || head.linkage == Some(Linkage::Weak))
        && !callee.symbol_names().iter().any(is_hidden)
}

fn mov(param: &Param, to: Reg, from: Operand) -> Option<Statement> {
    let shape = Shape { ty: param.ty, vector: param.vector };
    let mut mov = copy_declared_reg((to.clone(), shape), (to, shape)).ok()?;
    mov.a = from;
    Some(Statement::instruction(mov))
}

/// Moves a load or a store of a `.param` variable to local memory, if `applies` to its variable.
fn make_local(statement: &mut Statement, applies: impl Fn(Option<&Name>) -> bool) -> bool {
    let Some(Inst::Ld(Ld { space, addr, .. }) | Inst::St(St { space, addr, .. })) =
        statement.as_instruction_mut().map(|it| &mut it.instruction)
    else {
        return false;
    };
    let moves = matches!(space, Space::Param | Space::ParamFunc) && applies(addr.symbol());
    *space = if moves { Space::Local } else { *space };
    moves
}

fn inline_calls(caller: &mut Function, done: &HashMap<Name, Function>, table: &SymbolTable<'_>) {
    caller.with_fresh_names(|caller, fresh| {
        // The caller's name sets a new name apart from the fresh ones inside the copies.
        let own = caller.head.name.replace('%', "");
        let mut new_name =
            || Name::new(&format!("{}_{own}", fresh.label())).expect("two names make one");
        let hiding = declared(caller);
        // `x<3>` hides the module's `x1`.
        let is_hidden = |name: &Name| {
            let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
            let mut prefixes = (stem.len()..=name.len()).map(|len| &name[..len]);
            table.get(name).is_some() && prefixes.any(|prefix| hiding.contains(prefix))
        };
        let callee_of = |call: &Call| {
            let callee = done.get(call.callee.symbol_names().first()?)?;
            (callee.body.len() <= MOST_STATEMENTS && can_inline(call, callee, is_hidden))
                .then_some(callee)
        };
        let variables = calls(caller)
            .filter(|call| callee_of(call).is_some())
            .flat_map(|call| [call.results.symbol_names(), call.args.symbol_names()]);
        let twins: HashMap<_, _> = variables.flatten().map(|name| (name, new_name())).collect();

        // The results whose last call was inlined.
        let (mut body, mut is_in_twin) = (Vec::new(), HashSet::new());
        for node in &caller.body {
            let mut twin = node.value.clone();
            let is_load = node.as_instruction().is_some_and(Guarded::is_load);
            let mut has_twin = make_local(&mut twin, |name| {
                name.is_some_and(|name| {
                    if is_load { is_in_twin.contains(name) } else { twins.contains_key(name) }
                })
            });
            if let Statement::Variables(variables @ Variables { storage: Storage::Param, .. }) =
                &mut twin
            {
                variables.declarators.retain(|it| twins.contains_key(&it.name));
                (variables.storage, has_twin) = (Storage::Local, !variables.declarators.is_empty());
            }
            if let Some(Guarded { guard, instruction: Inst::Call(call) }) = node.as_instruction() {
                if let Some(callee) = callee_of(call) {
                    let skip = new_name();
                    body.extend(
                        guard
                            .clone()
                            .map(|guard| Statement::guarded(!guard, Bra::new(skip.clone())).into()),
                    );
                    body.extend(copy(call, callee.clone(), &twins, &mut new_name));
                    body.push(node.clone().map(|_| Statement::Label(skip)));
                    is_in_twin.extend(call.results.symbol_names());
                    continue;
                }
                call.results.for_each_symbol(|name| _ = is_in_twin.remove(name));
            }
            body.extend((!(has_twin && is_load)).then(|| node.clone()));
            if has_twin {
                twin.for_each_symbol_mut(|name| *name = twins.get(name).unwrap_or(name).clone());
                body.push(twin.into());
            }
        }
        caller.body = body;
    });
}

/// The statements that take the place of a call.
fn copy(
    call: &Call,
    mut callee: Function,
    twins: &HashMap<Name, Name>,
    new_name: &mut impl FnMut() -> Name,
) -> Vec<Node<Statement>> {
    let (head, end) = (callee.head.clone(), new_name());
    let (mut before, mut after, mut names) =
        (vec![Statement::Open], vec![Statement::Label(end.clone())], HashMap::new());
    for (position, (operand, param)) in passed(call, &head).into_iter().enumerate() {
        let name =
            if let Operand::Symbol(name) = operand { twins[name].clone() } else { new_name() };
        names.extend(param.name.clone().map(|own| (own, name.clone())));
        if param.storage == Storage::Reg {
            before.push(
                Variables::new(Storage::Reg, param.ty, name.clone())
                    .with_vector(param.vector)
                    .into(),
            );
            match operand.as_reg().filter(|_| position < head.results.len()) {
                Some(result) => after.extend(mov(param, result.clone(), Reg::named(name).into())),
                None => before.extend(mov(param, name.into(), operand.clone())),
            }
        }
    }
    callee.rewrite_registers(|reg, location, _| {
        if let (Origin::Param | Origin::Result, Some(name)) =
            (location.origin, names.get(&reg.name()))
        {
            *reg = name.clone().into();
        }
    });
    for statement in &mut callee.body {
        // A register can hold the address of a parameter.
        make_local(statement, |name| name.is_none_or(|name| names.contains_key(name)));
        statement.for_each_symbol_mut(|name| *name = names.get(name).unwrap_or(name).clone());
        if let Some(Guarded { instruction: ret @ Inst::Ret(_), .. }) =
            statement.as_instruction_mut()
        {
            *ret = Bra::new(end.clone()).into();
        }
    }
    let nodes =
        |statements: Vec<Statement>, brace| statements.into_iter().chain([brace]).map(Node::new);
    nodes(before, Statement::Open)
        .chain(callee.body)
        .chain([Statement::Close.into()])
        .chain(nodes(after, Statement::Close))
        .collect()
}
