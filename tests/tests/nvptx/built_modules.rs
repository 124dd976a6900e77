//! Modules that are built by hand.

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::*;
use ptx_core::nvptx::{Name, Reg, Target, Type};
use ptx_core::prelude::*;
use ptx_core::print::Version;
use ptx_core::registers::Access;

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn inst(text: &str) -> Inst {
    text.parse().unwrap()
}

fn module_of(body: impl IntoIterator<Item = Node<Statement>>) -> Module {
    let mut kernel = Function::new(FunctionHead::kernel(name("k")));
    kernel.body.extend(body);
    let mut module = Module::new(Version::new(8, 0), Target::sm(80));
    module.push(kernel);
    module
}

#[test]
fn a_built_module_is_the_one_that_its_text_gives() {
    let mut module: Module = Module::new(Version::new(9, 0), Target::sm(90));
    let table = Declarator::array(name("table"), 2)
        .with_initializer(Initializer::from_iter([1.0_f32, 2.0]));
    module.push(Variables::new(Storage::Const, Type::F32, table).with_align(8));
    let stop = FunctionHead::device(name("stop")).with_linkage(Linkage::Extern);
    module.push(stop.with_directive(Directive::NoReturn));
    let out = Param::new(Type::U64, name("out")).with_pointee(Pointee::Global, 4);
    let head = FunctionHead::kernel(name("k")).with_param(out);
    let mut kernel = Function::new(head.with_directive(Directive::MaxThreads([32, 4].into())));
    kernel.push(Variables::registers(Type::Pred, name("%p"), 2));
    kernel
        .push(Statement::guarded(Guard::unless(Reg::p(1)), inst("call stop")))
        .add_comment(Comment::line("rare").trailing());
    module.push(kernel);

    let text = ".version 9.0 .target sm_90 .address_size 64
        .const .align 8 .f32 table[2] = {0f3F800000, 0f40000000};
        .extern .func stop() .noreturn;
        .visible .entry k(.param .u64 .ptr .global .align 4 out) .maxntid 32, 4 {
            .reg .pred %p<2>;
            @!%p1 call stop; // rare
        }";
    assert_eq!(Module::parse(text).as_ref(), Ok(&module));
    assert_eq!(module.validate(), []);
}

#[test]
fn a_device_functions_directives_print_in_the_order_that_ptx_wants() {
    let directives =
        [Directive::LocalMaxRegisters(32), Directive::AbiPreserve(4), Directive::NoReturn];
    let head =
        directives.into_iter().fold(FunctionHead::device(name("f")), FunctionHead::with_directive);
    let expected = ".func f()\n.noreturn\n.abi_preserve 4\n.local_maxnreg 32\n{\n}";
    assert_eq!(<Function>::new(head).to_string(), expected);
}

#[test]
fn text_that_is_put_in_stays_text() {
    for text in [
        "a\ntrap;",
        "a\r\ntrap;",
        "*/ trap; /*",
        "**// trap;",
        "\"; trap; .pragma \"",
        "\0é\\",
        "\n.source_end\n} trap;",
    ] {
        let mut statement: Node<Statement> = Node::new(Pragma::from(text).into());
        for comment in [Comment::line(text), Comment::block(text)] {
            statement
                .add_comment(comment.clone())
                .add_comment(comment.clone().trailing())
                .add_comment(comment.trailing());
        }
        let mut module = module_of([statement, Statement::instruction(inst("ret")).into()]);
        module.push(File::new(1, text));
        module.push(Item::Dwarf(Verbatim::new(text)));
        module.push(Item::IntermediateSource(vec![CodeBlock::new(text, 1, text)]));

        let read = Module::parse(module.to_string()).unwrap();
        assert_eq!(read.items.len(), module.items.len());
        let statements = |module: &Module| -> Vec<Statement> {
            module.functions().flat_map(|k| &k.body).map(|node| node.value.clone()).collect()
        };
        assert_eq!(statements(&read), statements(&module));
    }
}

#[test]
fn a_finding_points_at_the_rust_line_or_else_at_indexes() {
    let (placed, line) =
        (Node::at(Place::caller(), Statement::instruction(inst("bra nowhere"))), line!());
    let findings = module_of([placed, Statement::Close.into(), Statement::Open.into()]).validate();
    let findings: Vec<_> = findings.iter().map(ToString::to_string).collect();
    assert!(findings[0].starts_with(&format!("{}:{line}:", file!())), "{findings:?}");
    assert_eq!(
        findings[1..],
        [
            "item 0, statement 1: this `}` closes no scope",
            "item 0, statement 2: this scope is never closed"
        ]
    );
}

#[test]
fn a_guard_is_a_use_and_makes_defs_partial() {
    let accesses = |guard| {
        let mut guarded = Guarded { guard, instruction: inst("mov.u32 %r1, %r2") };
        let (mut seen, mut seen_mut) = (Vec::new(), Vec::new());
        guarded.for_each_register(|reg, access| seen.push((reg.clone(), access)));
        guarded.for_each_register_mut(|reg, access| seen_mut.push((reg.clone(), access)));
        assert_eq!(seen, seen_mut);
        seen
    };
    assert_eq!(accesses(None), [(Reg::r(1), Access::Def), (Reg::r(2), Access::Use)]);
    assert_eq!(
        accesses(Some(Guard::when(Reg::p(0)))),
        [(Reg::p(0), Access::Use), (Reg::r(1), Access::PartialDef), (Reg::r(2), Access::Use)]
    );
}
