//! Inlines the device functions of PTX modules into their callers.
//!
//! The copy of a body stands in a scope of its own, so it keeps its registers. Only a real call can
//! give a `.param` variable a value, so each one that an inlined call passes becomes `.local`.

mod common;

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use ptx_core::nvptx::isa::{Bra, Call, Inst, Ld, St};
use ptx_core::nvptx::module::{
    Function, FunctionHead, Guard, Guarded, Item, Linkage, Module, Node, Param, ParseOptions,
    Statement, Storage, Variables,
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
        if let [fault, ..] = &module.validate()[..] {
            source.error_at(fault.place(), fault.message());
            return Ok(());
        }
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

/// Whether it takes the address of a parameter, through which a copy would write the caller's own.
fn may_write_argument(callee: &Function) -> bool {
    let params: HashSet<_> = callee.head.params.iter().flat_map(|param| &param.name).collect();
    let mut others = callee.instructions().filter(|it| !matches!(it.instruction, Inst::Ld(_)));
    others.any(|it| it.symbol_names().iter().any(|name| params.contains(name)))
}

/// The arguments that a second call may read, as a call or a label comes after their declaration.
fn reused_arguments(caller: &Function) -> HashSet<Name> {
    let (mut new, mut reused) = (HashSet::new(), HashSet::new());
    for statement in &caller.body {
        match &statement.value {
            Statement::Variables(variables) => new.extend(variables.symbol_names()),
            Statement::Instruction(Guarded { instruction: Inst::Call(call), .. }) => {
                let new = std::mem::take(&mut new);
                reused.extend(call.args.symbol_names().into_iter().filter(|it| !new.contains(it)));
            }
            Statement::Label(_) => new = HashSet::new(),
            _ => {}
        }
    }
    reused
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
fn make_local(statement: &mut Statement, applies: impl Fn(Option<&Name>) -> bool) {
    if let Some(Inst::Ld(Ld { space, addr, .. }) | Inst::St(St { space, addr, .. })) =
        statement.as_instruction_mut().map(|it| &mut it.instruction)
        && matches!(space, Space::Param | Space::ParamFunc)
        && applies(addr.symbol())
    {
        *space = Space::Local;
    }
}

fn inline_calls(caller: &mut Function, done: &HashMap<Name, Function>, table: &SymbolTable<'_>) {
    let original = caller.clone();
    let (hiding, reused) = (declared(&original), reused_arguments(&original));
    // `x<3>` hides the module's `x1`.
    let is_hidden = |name: &Name| {
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let mut prefixes = (stem.len()..=name.len()).map(|len| &name[..len]);
        table.get(name).is_some() && prefixes.any(|prefix| hiding.contains(prefix))
    };
    let callee_of = |call: &Call| {
        let callee = done.get(call.callee.symbol_names().first()?)?;
        let is_reused = call.args.symbol_names().iter().any(|name| reused.contains(name));
        let is_safe =
            || can_inline(call, callee, is_hidden) && !(is_reused && may_write_argument(callee));
        (callee.body.len() <= MOST_STATEMENTS && is_safe()).then_some(callee)
    };
    let variables = |is_inlined: bool| -> HashSet<Name> {
        let calls = calls(&original).filter(|call| callee_of(call).is_some() == is_inlined);
        calls
            .flat_map(|call| [call.results.symbol_names(), call.args.symbol_names()])
            .flatten()
            .collect()
    };
    // A variable moves whole, so no other call may need it. Nor can one of a range or of the head.
    let (local, in_head) = (variables(true), original.head.symbol_names());
    let can_move = |name: &Name| hiding.contains(name.as_str()) && !in_head.contains(name);
    if !local.is_disjoint(&variables(false)) || !local.iter().all(can_move) {
        return;
    }
    caller.with_fresh_names(|caller, fresh| {
        // The caller's name sets a new name apart from the fresh ones inside the copies.
        let own = caller.head.name.replace('%', "");
        let mut new_name =
            || Name::new(&format!("{}_{own}", fresh.label())).expect("two names make one");
        for mut node in std::mem::take(&mut caller.body) {
            make_local(&mut node, |name| name.is_some_and(|name| local.contains(name)));
            match &node.value {
                Statement::Variables(all) if all.storage == Storage::Param => {
                    for storage in [Storage::Param, Storage::Local] {
                        let mut some = all.clone();
                        some.storage = storage;
                        some.declarators
                            .retain(|it| local.contains(&it.name) == (storage == Storage::Local));
                        if !some.declarators.is_empty() {
                            caller.body.push(node.clone().map(|_| some.into()));
                        }
                    }
                }
                Statement::Instruction(Guarded { guard, instruction: Inst::Call(call) })
                    if callee_of(call).is_some() =>
                {
                    let (callee, skip) =
                        (callee_of(call).expect("it is there").clone(), new_name());
                    let jump = |guard: Guard| Statement::guarded(!guard, Bra::new(skip.clone()));
                    caller.body.extend(guard.clone().map(jump).map(Node::new));
                    caller.body.extend(copy(call, callee, &mut new_name));
                    caller.body.push(node.map(|_| Statement::Label(skip)));
                }
                _ => caller.body.push(node),
            }
        }
    });
}

/// The statements that take the place of a call.
fn copy(
    call: &Call,
    mut callee: Function,
    new_name: &mut impl FnMut() -> Name,
) -> Vec<Node<Statement>> {
    let (head, end) = (callee.head.clone(), new_name());
    let (mut before, mut after, mut names) =
        (vec![Statement::Open], vec![Statement::Label(end.clone())], HashMap::new());
    for (position, (operand, param)) in passed(call, &head).into_iter().enumerate() {
        let name = if let Operand::Symbol(name) = operand { name.clone() } else { new_name() };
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
