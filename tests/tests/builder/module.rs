//! The header, the declarations, the findings, and sets of one's own.

use ptx_core::nvptx::SpecialReg::{self, Tid};
use ptx_core::nvptx::builder::{Body, Builder, E4m3, Label, ReduceOp, Var};
use ptx_core::nvptx::isa::{self, Inst};
use ptx_core::nvptx::module::{
    Directive, FindingKind, Guard, Module, Statement, Storage, Variables,
};
use ptx_core::nvptx::rules::{ptx, reg};
use ptx_core::nvptx::{Compare, Ptx, Reg, Space, Target, Type};
use ptx_core::prelude::*;
use ptx_core::print::Version;

use crate::{assert_finds, input, kernel, name};

#[test]
fn it_writes_the_header_and_the_declarations() {
    let module = kernel(|k| {
        k.directive(Directive::MaxThreads(64.into()));
        let tile = k.shared::<f32>("tile", 64);
        k.comment("one\nret;");
        k.st(tile.offset(-2), k.param("x"));
    });
    let expected = "\
.version 6.3
.target sm_75
.address_size 64

.visible .entry k(
\t.param .f32 x
)
.maxntid 64
{
\t.reg .b64 %rd<1>;
\t.reg .f32 %f<1>;
\t.shared .align 16 .f32 tile[64];

\tmov.u64 %rd0, tile;
\tld.param.f32 %f0, [x];
\t// one
\t// ret;
\tst.shared.f32 [%rd0+-8], %f0;
\tret;
}
";
    assert_eq!(module.unwrap().to_string(), expected);
}

fn header(mut builder: Builder, instruction: impl Into<Inst>) -> String {
    builder.kernel("k", |k| k.push(instruction));
    let module = builder.finish().unwrap();
    format!("{} {}", *module.version, module.target.arch)
}

#[test]
fn the_header_is_the_lowest_that_will_do_unless_it_is_fixed() {
    let fewer_registers = || isa::Setmaxnreg::new(isa::BudgetChange::Dec, Type::U32, 40);
    assert_eq!(header(Builder::new(), isa::CpAsyncWaitAll::new()), "7.0 sm_80");
    assert_eq!(header(Builder::new(), fewer_registers()), "8.0 sm_90a");
    assert_eq!(
        header(Builder::new().with_target(Target::arch(100)), fewer_registers()),
        "8.6 sm_100a"
    );
    assert_eq!(header(Builder::new().with_target(Target::sm(50)), isa::Trap::new()), "4.0 sm_50");
    let barrier = || isa::BarSync::new(0);
    assert_eq!(header(Builder::new().with_target(Target::sm(60)), barrier()), "5.0 sm_60");
    // A visible kernel can be linked only from PTX 3.1 on.
    assert_eq!(header(Builder::new().with_target(Target::sm(20)), barrier()), "3.1 sm_20");
    assert_eq!(
        header(Builder::new().with_version(Version::new(8, 5)), isa::Trap::new()),
        "8.5 sm_75"
    );
}

#[test]
fn the_header_never_falls_below_sm_75() {
    // Together these fit only the targets before sm_70.
    let mut builder = Builder::new();
    builder.kernel("k", |k| {
        k.push(isa::Shfl::new(isa::ShuffleMode::Up, k.var::<u32>(), 1, 1, 0));
        k.abs(input::<ptx_core::nvptx::builder::F16>(k));
    });
    assert_finds(builder.finish(), line!() - 3, FindingKind::Target, "`shfl");
}

#[test]
fn a_fixed_version_chooses_among_the_targets() {
    let target = |mut builder: Builder| {
        builder.kernel("k", |k| k.cvt::<E4m3>(input::<f32>(k)));
        builder.finish().unwrap().target.arch
    };
    assert_eq!(target(Builder::new()), Target::sm(89));
    assert_eq!(target(Builder::new().with_version(Version::new(7, 8))), Target::sm(90));
}

#[test]
fn launch_bounds_are_directives() {
    let text = kernel(|k| k.launch_bounds([32, 4], 2)).unwrap().to_string();
    assert!(text.contains("\n.maxntid 32, 4\n.minnctapersm 2\n{"), "{text}");
}

#[test]
#[rustfmt::skip]
fn findings_point_at_the_line_of_rust() {
    use FindingKind::{Directive as Declared, Modifier, Name as Named, Operand};
    let wrong_width = |k: &Body| k.push(isa::Add::new(Type::U32, k.var::<u32>(), input::<u64>(k), 1));
    assert_finds(kernel(wrong_width), line!() - 1, Operand, "`%rd0` is a .b64 register");
    assert_finds(kernel(|k| k.red(ReduceOp::Inc, k.pointer("p"), 1.0_f64)), line!(), Modifier, ".inc");
    assert_finds(kernel(|k| _ = k.special(SpecialReg::Clock64)), line!(), Operand, "%clock64");
    assert_finds(kernel(|k| k.bra(k.label())), line!(), Operand, "`$L0` is not declared");
    assert_finds(kernel(|k| [k.label(); 2].into_iter().for_each(|l| k.bind(l))), line!(), Named, "already");
    assert_finds(kernel(|k| _ = (k.param::<u8>("a"), k.param::<u8>("a"))), line!(), Named, "already");
    assert_finds(kernel(|k| _ = k.param::<u8>("a) { }")), line!(), Named, "not a PTX identifier");
    assert_finds(kernel(|k| _ = k.shared::<u8>("none", 0)), line!(), Declared, "none");

    let mut builder = Builder::new().with_target(Target::sm(75));
    builder.kernel("k", |k| k.push(isa::CpAsyncWaitAll::new()));
    assert_finds(builder.finish(), line!() - 1, FindingKind::Target, "needs sm_80");
    let builder = Builder::new().with_target(Target::sm(77));
    assert_finds(builder.finish(), line!() - 1, FindingKind::Target, "no target `sm_77`");

    let mut builder = Builder::new();
    builder.item(Variables::new(Storage::Global, Type::U32, name("total")));
    builder.kernel("k", |k| k.address_of::<u32>(Space::Shared, &name("total")));
    assert_finds(builder.finish(), line!() - 1, Operand, "is a .global variable");
}

#[test]
fn every_fault_is_reported() {
    let mut builder = Builder::new();
    builder.kernel("1st", |k| k.bra(k.label()));
    builder.kernel("2nd", |k| k.shared::<u8>("", 1));
    let error = builder.finish().unwrap_err();
    assert_eq!((error.findings().len(), error.to_string().lines().count()), (4, 4), "{error}");
}

/// Builds a kernel that has a register and a label of the same numbers as the strays that it gets.
fn with_strays(is_same_module: bool, build: fn(&Body, Var<u32>, Var<bool>, Label)) -> crate::Built {
    let mut builder = Builder::new();
    let (var, p, label) = builder.kernel("first", |k| (k.mov(1), k.mov(true), k.label()));
    if !is_same_module {
        builder = Builder::new();
    }
    builder.kernel("second", |k| {
        k.bind(k.label());
        _ = (k.mov(2_u32), k.mov(false));
        build(k, var, p, label);
    });
    builder.finish()
}

#[test]
#[rustfmt::skip]
fn what_belongs_to_another_function_or_builder_is_refused() {
    let (kind, part) = (FindingKind::Operand, "of another function");
    let copy = |k: &Body, var| isa::Mov::new(Type::B32, k.var::<u32>(), var);
    for same in [true, false] {
        assert_finds(with_strays(same, |k, var, _, _| _ = k.add(var, 1)), line!(), kind, part);
        assert_finds(with_strays(same, |_, var, _, _| _ = var + 1), line!(), kind, part);
        assert_finds(with_strays(same, |k, var, _, _| k.assign(var, 1)), line!(), kind, part);
        assert_finds(with_strays(same, |k, _, p, _| k.when(!p, || ())), line!(), kind, part);
        assert_finds(with_strays(same, |k, _, _, label| k.push(isa::Bra::new(label))), line!(), kind, "of_another_function");
        assert_finds(with_strays(same, |k, _, _, label| k.bra(label)), line!(), kind, part);
        assert_finds(with_strays(same, |k, var, _, _| k.asm("pmevent 1; not.b32 %0, 1", &[&var])), line!(), kind, part);
        assert_finds(with_strays(same, |k, var, _, _| k.push(isa::Mov::new(Type::B32, var, 1))), line!(), kind, part);
        assert_finds(with_strays(same, |k, _, p, _| k.statement(Statement::guarded(Guard::when(p.reg()), isa::Trap::new()))), line!(), kind, part);
    }
    // A result that was made while no function was open belongs to none.
    let stray = Builder::new().kernel("first", |k| k.mov(1_u32)) + 1;
    assert_finds(kernel(|k| k.push(copy(k, stray))), line!(), kind, part);
}

#[test]
fn a_register_of_a_finished_module_can_be_used_anywhere() {
    let done = kernel(|k| _ = k.mov(1_u32)).unwrap();
    let mov = &done.functions().next().unwrap().instructions().next().unwrap().instruction;
    kernel(|k| k.push(isa::Mov::new(Type::B32, &mov.defs()[0], k.mov(2_u32)))).unwrap();
}

#[test]
fn each_of_many_foreign_registers_is_reported_once() {
    let mut builder = Builder::new();
    let strays: Vec<Var<u32>> = builder.kernel("a", |k| (0..10_000).map(|n| k.mov(n)).collect());
    builder.kernel("b", |k| strays.iter().for_each(|&stray| _ = k.add(stray, stray)));
    assert_eq!(builder.finish().unwrap_err().findings().len(), 10_000);
}

#[test]
#[rustfmt::skip]
fn a_read_before_any_write_is_reported() {
    let (kind, part) = (FindingKind::Operand, "is read before anything has written it");
    assert_finds(kernel(|k| k.st(k.pointer("p"), k.var::<u32>())), line!(), kind, part);
    assert_finds(kernel(|k| k.when(k.var::<bool>(), || ())), line!(), kind, part);
    assert_finds(kernel(|k| k.push(isa::Addc::new(Type::U32, k.var::<u32>(), 1, 1))), line!(), kind, "the carry flag");
    let forgets_to_start = |k: &Body| {
        let sum = k.var::<u32>();
        k.for_range(0, input(k), 1, |i| k.assign(sum, sum + i));
    };
    assert_finds(kernel(forgets_to_start), line!() - 2, kind, part);
    let reads_the_other_arm = |k: &Body| {
        let x = k.var::<u32>();
        k.if_else(k.mov(true), || k.assign(x, 1), || _ = x + 1);
    };
    assert_finds(kernel(reads_the_other_arm), line!() - 2, kind, part);
}

/// Every kernel of four such steps around a label, as the builder and as liveness judge it.
#[test]
fn the_builder_reports_just_what_liveness_finds() {
    const STEPS: [&str; 7] = [
        "mov.b32 %r0, 1",
        "@%p0 mov.b32 %r0, 1",
        "add.u32 %r0, %r0, 1",
        "@%p0 nanosleep.u32 %r0",
        "bra $L0",
        "@%p0 bra $L0",
        "ret",
    ];
    let mut refused = 0;
    for choice in 0..7_usize.pow(4) {
        let [a, b, c, d] = [1, 7, 49, 343].map(|place| STEPS[choice / place % 7]);
        let built = kernel(|k| {
            let (_, _, label) = (k.var::<u32>(), k.mov(true), k.label());
            k.asm(&format!("{a}; {b};"), &[]);
            k.bind(label);
            k.asm(&format!("{c}; {d};"), &[]);
        });
        let text = format!(
            ".version 8.0 .target sm_80 .entry k() {{
                .reg .b32 %r0; .reg .pred %p0; mov.pred %p0, 1; {a}; {b}; $L0: {c}; {d}; ret;
            }}"
        );
        let module = Module::parse(&text).unwrap();
        let function = module.functions().next().unwrap();
        let liveness = function.liveness(&function.defs_and_uses()).unwrap();
        assert_eq!(built.is_ok(), liveness.unwritten_reads().is_empty(), "{text}");
        refused += usize::from(built.is_err());
    }
    assert!((500..2000).contains(&refused), "{refused}");
}

#[test]
fn a_read_that_a_write_can_precede_is_legal() {
    let built = kernel(|k| {
        let (out, p, previous) = (k.pointer::<u32>("out"), k.mov(true), k.var());
        let loaded = k.when(p, || k.ld(out));
        k.when(p, || k.st(out, loaded));
        k.for_range(0, 9, 1, |i| {
            let is_later = k.setp(Compare::Gt, i, 0);
            k.asm("@%0 st.global.u32 [%1], %2", &[&is_later, &out, &previous]);
            k.when(is_later, || k.st(out, previous));
            k.assign(previous, i);
        });
    });
    built.unwrap();
}

#[ptx_instr(isa = Ptx)]
#[derive(Clone, Debug)]
enum Extended {
    #[ptx_instr("frob.b32 <0>", requires = ptx(9, 0).sm(100))]
    Frob(#[ptx_instr(def, is = reg(Type::B32))] Reg),
    #[ptx_instr(nest)]
    Shipped(Inst),
}

#[test]
fn a_downstream_set_has_its_rules_and_the_short_forms() {
    let mut builder = Builder::<Extended>::default();
    builder.kernel("k", |k| k.push(Extended::Frob(k.special(Tid.x()).into())));
    let text = builder.finish().unwrap().to_string();
    assert!(text.starts_with(".version 9.0\n.target sm_100\n"), "{text}");
    assert!(text.contains("\tmov.u32 %r0, %tid.x;\n\tfrob.b32 %r0;\n"), "{text}");

    let mut builder = Builder::<Extended>::default();
    builder.kernel("k", |k| k.push(Extended::Frob(k.var::<u64>().into())));
    assert_finds(builder.finish(), line!() - 1, FindingKind::Operand, "%rd0");
}

#[test]
fn asm_reads_a_downstream_set() {
    let mut builder = Builder::<Extended>::default();
    builder.kernel("k", |k| k.asm("frob.b32 %0;", &[&(k.special(Tid.x()) * 4 + 1)]));
    let module: Module<Extended> = builder.finish().unwrap();
    let expected = "\tmul.lo.u32 %r1, %r0, 4;\n\tadd.u32 %r2, %r1, 1;\n\tfrob.b32 %r2;\n";
    assert!(module.to_string().contains(expected), "{module}");
}
