//! The kernel builder: what it writes, what it refuses, and that ptxas takes the result.

use ptx_core::nvptx::SpecialReg::{self, Tid};
use ptx_core::nvptx::builder::{Body, BuildError, Builder, Integer, Number, Ptr, Stored, Var};
use ptx_core::nvptx::isa::{self, Inst, ReduceOp, ShuffleMode};
use ptx_core::nvptx::module::{
    Directive, FindingKind, Guard, Module, Place, Pragma, Statement, Storage, Variables,
};
use ptx_core::nvptx::rules::{ptx, reg};
use ptx_core::nvptx::{Compare, Name, Ptx, Reg, Space, Target, Type, VectorSize};
use ptx_core::print::Version;
use ptx_core::ptx_instr;
use ptx_tests::ptxas::assert_assembles;

fn kernel(build: impl FnOnce(&Body)) -> Result<Module, BuildError> {
    let mut builder = Builder::new();
    builder.kernel("k", build);
    builder.finish()
}

/// The labels and instructions of the kernel, without the last `ret`.
#[track_caller]
fn code(build: impl FnOnce(&Body)) -> Vec<String> {
    let text = kernel(build).unwrap().to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| line.ends_with([';', ':']) && !line.starts_with('.'));
    let mut lines: Vec<_> = lines.map(|line| line.trim_end_matches(';').to_owned()).collect();
    assert_eq!(lines.pop().unwrap(), "ret");
    lines
}

/// Holds that there is one finding, at this line of this file.
#[track_caller]
fn assert_finds<T>(result: Result<T, BuildError>, line: u32, kind: FindingKind, part: &str) {
    let error = result.err().expect("a finding");
    let [finding] = error.findings() else { panic!("{error}") };
    let Place::Rust(place) = finding.place() else { panic!("{error}") };
    assert_eq!((place.file(), place.line(), finding.kind()), (file!(), line, kind), "{error}");
    assert!(finding.message().contains(part), "{error}");
    assert_eq!(error.to_string(), format!("{place}: {}", finding.message()));
}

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
    assert_eq!(
        header(Builder::new().with_version(Version::new(8, 5)), isa::Trap::new()),
        "8.5 sm_75"
    );
}

#[test]
fn the_type_chooses_the_instruction() {
    let code = code(|k| {
        let (n, x, byte) = (k.var::<i32>(), k.var::<f64>(), k.var::<u8>());
        k.mad(n, -1, k.mul(n, n));
        k.mad(x, 0.5, k.div(x, x));
        k.shr(k.shl(n, 2), 1);
        k.cvt::<f32>(x);
        k.cvt::<u64>(x);
        k.cvt::<f64>(k.cvt::<f32>(byte));
        k.bitcast::<i64>(x);
        k.shfl(ShuffleMode::Up, n, 1);
        k.shfl(ShuffleMode::Bfly, n, 1);
    });
    let expected = [
        "mul.lo.s32 %r1, %r0, %r0",
        "mad.lo.s32 %r2, %r0, -1, %r1",
        "div.rn.f64 %fd1, %fd0, %fd0",
        "fma.rn.f64 %fd2, %fd0, 0d3FE0000000000000, %fd1",
        "shl.b32 %r3, %r0, 2",
        "shr.s32 %r4, %r3, 1",
        "cvt.rn.f32.f64 %f0, %fd0",
        "cvt.rzi.u64.f64 %rd0, %fd0",
        "cvt.rn.f32.u8 %f1, %rs0",
        "cvt.f64.f32 %fd3, %f1",
        "mov.b64 %rd1, %fd0",
        "shfl.sync.up.b32 %r5, %r0, 1, 0, -1",
        "shfl.sync.bfly.b32 %r6, %r0, 1, 31, -1",
    ];
    assert_eq!(code, expected);
}

#[test]
fn an_index_is_scaled_and_keeps_its_sign() {
    let code = code(|k| {
        let table = Ptr::<f64>::new(Space::Shared, k.var()).offset(1);
        k.index(table, k.var::<u32>());
        k.index(table, k.var::<i64>());
        k.generic(k.index(table.cast::<u16>(), k.var::<i16>()));
    });
    let expected = [
        "mad.wide.u32 %rd1, %r0, 8, %rd0",
        "mad.lo.s64 %rd3, %rd2, 8, %rd0",
        "cvt.s32.s16 %r1, %rs0",
        "mad.wide.s32 %rd4, %r1, 2, %rd0",
        "add.u64 %rd5, %rd4, 8",
        "cvta.shared.u64 %rd6, %rd5",
    ];
    assert_eq!(code, expected);
}

fn nested_guards(k: &Body) {
    let (p, q, end) = (k.var::<bool>(), k.var::<bool>(), k.label());
    k.when(p, || {
        k.when(!q, || k.param::<u32>("n"));
        k.when(!q, || k.ret());
        k.bra_if(q, end);
        k.statement(Statement::guarded(Guard::unless(q.reg()), isa::Trap::new()));
        k.bar_sync();
    });
    k.bar_sync();
    k.bind(end);
}

#[test]
fn guards_nest_and_parameters_escape_them() {
    let expected = [
        "ld.param.u32 %r0, [n]",
        "and.pred %p2, %p0, !%p1",
        "and.pred %p3, %p0, !%p1",
        "@%p3 ret",
        "and.pred %p4, %p0, %p1",
        "@%p4 bra $L0",
        "and.pred %p5, %p0, !%p1",
        "@%p5 trap",
        "@%p0 bar.sync 0",
        "bar.sync 0",
        "$L0:",
    ];
    assert_eq!(code(nested_guards), expected);
}

#[test]
fn a_loop_tests_first() {
    let code = code(|k| {
        let i = k.mov(0_u32);
        k.repeat_while(|| k.setp(Compare::Lt, i, 9), || k.assign(i, k.add(i, 1)));
    });
    let expected = [
        "mov.b32 %r0, 0",
        "$L0:",
        "setp.lt.u32 %p0, %r0, 9",
        "@!%p0 bra $L1",
        "add.u32 %r1, %r0, 1",
        "mov.b32 %r0, %r1",
        "bra $L0",
        "$L1:",
    ];
    assert_eq!(code, expected);
}

#[test]
#[rustfmt::skip]
fn findings_point_at_the_line_of_rust() {
    use FindingKind::{Directive as Declared, Modifier, Name as Named, Operand};
    let wrong_width = |k: &Body| k.push(isa::Add::new(Type::U32, k.var::<u32>(), k.var::<u64>(), 1));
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

#[test]
fn what_belongs_to_another_function_is_refused() {
    let with_strays = |build: fn(&Body, Var<u32>, _)| {
        let mut builder = Builder::new();
        let (var, label) = builder.kernel("first", |k| (k.var(), k.label()));
        builder.kernel("second", |k| {
            k.bind(k.label());
            k.var::<u32>();
            build(k, var, label);
        });
        builder.finish()
    };
    let kind = FindingKind::Operand;
    assert_finds(with_strays(|k, var, _| _ = k.add(var, 1)), line!(), kind, "another function");
    assert_finds(with_strays(|k, _, label| k.bra(label)), line!(), kind, "not declared");
}

#[test]
fn a_device_function_keeps_to_its_signature() {
    let mut builder = Builder::new();
    builder.function("f", |f, ()| f.param::<u32>("extra"));
    assert_finds(builder.finish(), line!() - 1, FindingKind::Directive, "only a kernel");

    let mut builder = Builder::new();
    builder.function("f", |f, x: Var<u32>| (f.ret(), x).1);
    assert_finds(builder.finish(), line!() - 1, FindingKind::Directive, "result unwritten");
}

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

/// Recursion, a call under a guard, and arguments of each width.
fn calls() -> Module {
    let mut builder = Builder::new();
    let factorial = builder.declare::<Var<u64>, Var<u64>>("factorial");
    builder.define(&factorial, |f, n| {
        let product = f.mov(1);
        let recurse = || f.assign(product, f.mul(n, f.call(&factorial, f.sub(n, 1))));
        f.when(f.setp(Compare::Gt, n, 1), recurse);
        product
    });
    let scale = builder.function("scale", |f, (a, b): (Var<i16>, Var<f32>)| {
        f.cvt::<i16>(f.mul(f.cvt::<f32>(a), b))
    });
    let wait = builder.function("wait", |f, ()| f.bar_sync());
    let vprintf = builder.external::<(Var<u64>, Var<u64>), Var<i32>>("vprintf");
    builder.kernel("k", |k| {
        let out = k.pointer::<u64>("out");
        k.st(out, k.call(&factorial, k.param("n")));
        k.call(&wait, ());
        k.st(out.offset(1).cast(), k.call(&scale, (k.mov(3), k.param("x"))));
        k.call(&vprintf, (k.generic(k.pointer::<u8>("format")), k.generic(out)));
    });
    builder.finish().unwrap()
}

#[test]
fn calls_pass_registers_to_parameters() {
    let text = calls().to_string();
    for part in [
        "\tld.param.s16 %rs0, [$param0];\n\tld.param.f32 %f0, [$param1];\n",
        "\tst.param.s16 [$result], %rs1;\n\tret;\n",
        "\t@%p0 call (%rd3), factorial, (%rd2);\n",
        "\tcall wait;\n",
        "\tcall (%rs3), scale, (%rs2, %f3);\n",
        ".extern .func (.param .b32 $result) vprintf(",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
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

/// Stores `value`, so that ptxas cannot drop what computes it.
fn keep<T: Stored>(k: &Body, out: Ptr<u64>, value: Var<T>) {
    k.push(isa::St::new(T::TYPE, out, value).with_order(ptx_core::nvptx::MemoryOrder::Volatile));
}

fn stored<T: Stored>(k: &Body, out: Ptr<u64>, one: T) -> Var<T> {
    let a = k.param::<T>(&format!("a_{}", std::any::type_name::<T>()));
    k.st(out.cast(), one);
    keep(k, out, k.selp(k.ld(out.cast::<T>()), one, k.var()));
    keep(k, out, k.mov(one));
    macro_rules! conversions {
        ($($ty:ty)*) => {$(keep(k, out, k.cvt::<$ty>(a));)*};
    }
    conversions!(u8 i8 u16 i16 u32 i32 u64 i64 f32 f64);
    a
}

fn number<T: Number>(k: &Body, out: Ptr<u64>, one: T) -> Var<T> {
    let a = stored(k, out, one);
    let values = [k.add(a, one), k.sub(one, a), k.mul(a, a), k.mad(a, one, a), k.div(one, a)];
    values.into_iter().chain([k.min(a, one), k.max(a, one)]).for_each(|value| keep(k, out, value));
    k.when(k.setp(Compare::Le, a, one), || keep(k, out, k.atom_cas(out.cast(), a, one)));
    if T::TYPE.bits() > 16 {
        keep(k, out, k.atom(ReduceOp::Exch, out.cast(), one));
        k.red(ReduceOp::Add, out.cast(), a);
    }
    a
}

fn integer<T: Integer>(k: &Body, out: Ptr<u64>, one: T) -> Var<T> {
    let a = number(k, out, one);
    let values = [k.rem(one, a), k.and(a, one), k.or(a, one), k.xor(a, one), k.not(a)];
    values.into_iter().chain([k.shl(a, 1), k.shr(a, 1)]).for_each(|value| keep(k, out, value));
    keep(k, out, k.ld(k.index(out, a)));
    a
}

/// Each short form on each type that rustc lets it take.
fn short_forms() -> Module {
    let mut builder = Builder::new();
    builder.item(Variables::new(Storage::Const, Type::U64, name("table")));
    builder.kernel("k", |k| {
        let out = k.pointer("out");
        macro_rules! signed {
            ($($a:expr),*) => {$(keep(k, out, k.abs(k.neg($a)));)*};
        }
        keep(k, out, k.bitcast::<u8>(stored(k, out, -1_i8)));
        stored(k, out, 1_u8);
        integer(k, out, 1_u16);
        integer(k, out, u64::MAX);
        let (x, y) = (number(k, out, 1.0_f32), number(k, out, 1.0_f64));
        signed!(integer(k, out, -1_i16), integer(k, out, -1_i32), integer(k, out, i64::MIN));
        signed!(k.sqrt(x), k.sqrt(y), k.bitcast::<f32>(integer(k, out, u32::MAX)));
        keep(k, out, k.shfl(ShuffleMode::Idx, x, k.special(Tid.y())));
        let p = k.setp(Compare::Nan, x, x);
        k.when(k.xor(k.or(k.not(p), false), k.and(p, k.mov(true))), || k.ret());
        for pointer in [k.address_of(Space::Const, &name("table")), k.local("spill", 4)] {
            keep(k, out, k.ld(Ptr::<u64>::new(Space::Generic, k.generic(pointer.cast::<u64>()))));
            keep::<u64>(k, out, k.ld(pointer));
        }
        let pair = [k.var::<f32>(), k.var()];
        k.statement(Pragma::from("nounroll"));
        k.push(isa::Ld::new(Type::F32, pair, out).with_vector(VectorSize::V2));
        nested_guards(k);
    });
    builder.finish().unwrap()
}

#[test]
fn built_modules_read_back() {
    for module in [calls(), short_forms()] {
        assert_eq!(Module::parse(module.to_string()).unwrap(), module);
    }
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_assembles_built_modules() {
    for module in [calls(), short_forms()] {
        let cubin = assert_assembles(&module.to_string());
        assert!(cubin.sections.contains_key(".text.k"));
        assert!(cubin.warnings.is_empty(), "{:?}", cubin.warnings);
    }
}

#[test]
fn a_pushed_instruction_cannot_take_another_functions_register() {
    use ptx_core::nvptx::{Type, isa::Mov};
    let mut builder = Builder::new();
    let x = builder.kernel("a", |k| k.param::<u32>("x"));
    builder.kernel("b", |k| k.push(Mov::new(Type::B32, k.var::<u32>(), x)));
    let error = builder.finish().unwrap_err().to_string();
    assert!(error.ends_with("`%r0` is a register of another function; pass it as an argument"));
    assert_eq!(error.lines().count(), 1);
}

#[test]
fn a_guard_cannot_be_used_after_it_is_assigned() {
    let build = |stores_last: bool| {
        let mut builder = Builder::new();
        builder.kernel("k", |k| {
            let (p, out) = (k.mov(true), k.pointer::<u64>("out"));
            k.when(p, || {
                k.st(out, k.selp(1, k.special64(ptx_core::nvptx::SpecialReg::Clock64), !p));
                k.assign(p, false);
                if stores_last {
                    k.st(out, 2);
                }
            });
            k.st(out, 3);
        });
        builder.finish().map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(build(false), Ok(()));
    assert!(build(true).unwrap_err().ends_with("was assigned before this; guard with a copy"));
}
