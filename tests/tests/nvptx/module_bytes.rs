//! Whatever bytes decode to a module, its text reads back with the same meaning.

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{
    BranchTargets, CallPrototype, CallTargets, Declarator, Directive, File, Function, FunctionHead,
    Initializer, Item, MAX_INITIALIZER_DEPTH, MAX_SCOPE_DEPTH, Metadata, MetadataEntry, Module,
    Node, ParseOptions, Pragma, Section, SectionLine, Statement, Storage, SymbolAddress,
    TargetDirective, Variables,
};
use ptx_core::nvptx::{Name, Target, Type, Version};
use ptx_core::prelude::*;
use ptx_core::print::{Printer, TokenKind};
use ptx_tests::samples::{assert_all, legal};

const DIRECTIVES: &str = include_str!("../../data/directives.ptx");

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn with_item(item: impl Into<Item>) -> Module {
    let mut module = Module::new(Version::new(9, 0), Target::sm(90));
    module.push(item);
    module
}

fn with_body(body: impl IntoIterator<Item = Statement>) -> Module {
    let mut kernel = Function::new(FunctionHead::kernel(name("k")));
    kernel.body.extend(body.into_iter().map(Node::new));
    with_item(kernel)
}

/// An instruction that is parsed with no scope, after a declaration.
fn after(storage: Storage, declared: impl Into<Declarator>, instruction: &str) -> Module {
    let declaration = Variables::new(storage, Type::B32, declared).into();
    with_body([declaration, Statement::instruction(instruction.parse::<Inst>().unwrap())])
}

/// All but the blanks and the comments, and the opcodes. The reader regroups a section's bytes.
fn meaning(module: &Module) -> (String, Vec<String>) {
    let mut code = String::new();
    let mut sink = |token: &str, kind| {
        let is_code = !matches!(kind, TokenKind::Whitespace | TokenKind::Comment);
        code.extend(is_code.then_some([token, " "]).into_iter().flatten());
        Ok(())
    };
    module.print(&mut Printer::for_tokens(&mut sink));
    let instructions = module.functions().flat_map(Function::instructions);
    let opcodes = instructions.map(|guarded| format!("{:?}", guarded.instruction.opcode()));
    (code.replace(".b8", ","), opcodes.collect())
}

fn reads_back(module: &Module) -> bool {
    let options = ParseOptions::new().with_keep_unknown(true).with_max_errors(1);
    Module::parse_with(module.to_string(), options)
        .is_ok_and(|read| meaning(&read) == meaning(module))
}

#[test]
fn a_module_whose_text_does_not_read_back_is_refused() {
    let variable = |declarator: Declarator| Variables::new(Storage::Global, Type::B32, declarator);
    let initialised =
        |value: Initializer| variable(Declarator::from(name("x")).with_initializer(value));
    let changed = |change: fn(&mut Variables)| {
        let mut variables = variable(name("x").into());
        change(&mut variables);
        with_item(variables)
    };
    let line = |line: SectionLine| {
        let mut section = Section::new(name("debug_info"));
        section.lines.push(line.into());
        with_item(section)
    };
    let pragma = Directive::Pragma("nounroll".into());
    let mut prototype = CallPrototype::new(name("p"), [], []);
    prototype.directives.push(pragma.clone().into());
    let mut metadata = Metadata::default();
    metadata.entries.push(MetadataEntry { index: 0, name: "n".into(), values: Vec::new() });
    let deep =
        (0..=MAX_INITIALIZER_DEPTH).fold(300.into(), |inner, _| Initializer::List(vec![inner]));
    let braces = [Statement::Open, Statement::Close].map(|brace| vec![brace; MAX_SCOPE_DEPTH + 1]);

    for module in [
        with_body([Statement::Open]),
        with_body([Statement::Close, Statement::Open]),
        with_body(braces.concat()),
        with_body([Statement::Declaration(Box::new(FunctionHead::kernel(name("inner"))))]),
        with_body([BranchTargets::new(name("t"), []).into()]),
        with_body([CallTargets::new(name("t"), []).into()]),
        with_body([prototype.into()]),
        with_item(Pragma::new([])),
        with_item(metadata),
        with_item(Function::new(FunctionHead::device(name("f")).with_directive(pragma))),
        with_item(FunctionHead::device(name("f")).with_directive(Directive::Language(Vec::new()))),
        with_item(variable(Declarator::range(name("x"), 2).with_initializer(1))),
        with_item(initialised(deep)),
        with_item(initialised(SymbolAddress::new(name("WARP_SZ")).into())),
        changed(|variables| variables.declarators.clear()),
        changed(|variables| variables.bank = Some(1)),
        line(SectionLine::Numbers(Type::F32, vec![1])),
        line(SectionLine::Numbers(Type::B32, Vec::new())),
        line(SectionLine::Numbers(Type::B64, vec![1 << 64])),
        line(SectionLine::Difference(Type::U32, name("a"), name("b"))),
        after(Storage::Shared, name("x"), "add.s32 x, 1, 2"),
        after(Storage::Shared, name("%r1"), "add.s32 %r1, 1, 2"),
        after(Storage::Shared, Declarator::range(name("%r"), 2), "add.s32 %r1, 1, 2"),
        after(Storage::Shared, name("%laneid"), "selp.b32 %r1, 1, 2, !%laneid"),
        after(Storage::Reg, name("x"), "mov.u64 %rd1, x[1]"),
    ] {
        let refused = Module::parse(module.to_string()).is_err();
        assert!(refused || !reads_back(&module), "{module}");
        assert!(<Module>::from_bytes(&module.to_bytes()).is_err(), "{module}");
    }
    // It would read back as the time.
    let sized = with_item(File::new(1, "a.cu").with_size(7));
    assert!(<Module>::from_bytes(&sized.to_bytes()).is_err());
}

#[test]
fn a_module_that_is_only_illegal_or_unusual_is_kept() {
    let target = |number| Statement::Target(TargetDirective::new(Target::sm(number)));
    let parsed =
        |body| Module::parse(format!(".version 9.0 .target sm_90 .entry k {{ {body} }}")).unwrap();
    for module in [
        with_body([target(70), target(80), Statement::Empty]),
        after(Storage::Reg, name("y"), "add.s32 undeclared, y, y"),
        parsed(".shared .b32 %r1; mov.u32 %r2, %r1; { .reg .b32 %r<2>; add.s32 %r1, 1, 2; }"),
        parsed("{ .shared .b32 x; } add.s32 x, 1, 2; .shared .b32 x;"),
        parsed(".shared .v2 .b32 g; mov.b32 %r1, g.x; ld.b32 %r1, %r2[1];"),
    ] {
        assert!(reads_back(&module), "{module}");
        assert_eq!(Module::from_bytes(&module.to_bytes()), Ok(module));
    }
}

#[test]
fn each_damaged_byte_is_refused_or_reads_back() {
    let whole = Module::parse(DIRECTIVES).unwrap();
    let mut decoded = 0;
    for item in &whole.items {
        let bytes = with_item(item.value.clone()).to_bytes();
        for (at, flipped) in (0..bytes.len()).flat_map(|at| [1, 2, 16].map(|bit| (at, bit))) {
            let mut damaged = bytes.clone();
            damaged[at] ^= flipped;
            let Ok(module) = Module::from_bytes(&damaged) else { continue };
            assert!(reads_back(&module), "{module}");
            decoded += 1;
        }
    }
    assert!(decoded > 1500, "{decoded}");
}

#[test]
fn a_damaged_instruction_is_refused_or_reads_back_as_its_opcode() {
    let mut decoded = 0;
    assert_all(&legal(), |sample| {
        let bytes = sample.instruction().to_bytes();
        (0..bytes.len()).flat_map(|at| [1, 2, 4].map(|bit| (at, bit))).find_map(|(at, flipped)| {
            let mut damaged = bytes.clone();
            damaged[at] ^= flipped;
            let instruction = Inst::from_bytes(&damaged).ok()?;
            decoded += 1;
            let read = instruction.to_string().parse::<Inst>().map(|read| read.opcode());
            (read != Ok(instruction.opcode()))
                .then(|| format!("{instruction}: {:?}, {read:?}", instruction.opcode()))
        })
    });
    assert!(decoded > 10_000, "{decoded}");
}
