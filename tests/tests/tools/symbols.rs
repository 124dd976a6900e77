//! Visiting and renaming symbols, and fresh names.

use ptx_core::nvptx::isa::{Inst, Mov};
use ptx_core::nvptx::module::{Module, Statement};
use ptx_core::nvptx::passes::{Symbol, Symbols};
use ptx_core::nvptx::rules::Shape;
use ptx_core::nvptx::{Address, Name, Operand, Ptx, Type, VectorSize};
use ptx_core::prelude::*;
use ptx_tests::samples::{assert_all, legal};

use crate::{assert_items, module};

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn shouted(symbol: &Symbol<'_>) -> Option<Name> {
    Some(name(&symbol.name().to_uppercase()))
}

/// In the samples, an operand that starts with a letter or `$` is a symbol.
#[test]
fn every_sampled_instruction_gives_up_its_symbols() {
    let mut count = 0;
    assert_all(&legal(), |sample| {
        let mut instruction = sample.instruction();
        count += instruction.symbol_names().len();
        instruction.for_each_symbol_mut(|symbol| *symbol = name("_found"));
        let text = instruction.to_string();
        let mut words = text.split(|c: char| " ,[]{}()+|!-".contains(c)).skip(1);
        let missed =
            words.find(|word| word.starts_with(|c: char| c == '$' || c.is_ascii_lowercase()));
        missed.map(str::to_owned)
    });
    assert!(count > 50, "{count}");
}

#[test]
fn an_instruction_of_ones_own_has_symbols_too() {
    #[ptx_instr(operand, "<0>@<1>")]
    struct Pair(Name, Box<Address>);

    #[ptx_instr(isa = Ptx)]
    enum Extended {
        #[ptx_instr("hop <0>, <1*>")]
        Hop(Pair, Vec<Operand>),
        #[ptx_instr(nest)]
        Shipped(Inst),
    }
    let names = |text: &str| text.parse::<Extended>().unwrap().symbol_names();
    assert_eq!(names("hop a@b+4, %r1, c[d], {e, 1}"), ["a", "b", "c", "d", "e"]);
    assert_eq!(names("bra done"), ["done"]);
}

const EVERY_KIND: &str = r#"
    .func (.param .b32 «out») «f»(.param .b32 «in»);
    .func (.param .b32 «out») «twin»(.param .b32 «in»);
    .global .u32 «g»[2], «h»<2>;
    .global .u64 «table»[] = {«f», «twin»}, «to_g» = generic(«g»)+4;
    .global .u8 «byte»[1] = {0xff(«g»)};
    .func (.param .b32 «out») «f»(.param .b32 «in») { .reg .b32 r; ld.param.b32 r, [«in»]; st.param.b32 [«out»], r; }
    .alias «twin», «f»;
    .entry «k»() {
        .reg .b32 r; .reg .b64 a;
        .loc 1 1 1
        .loc 1 2 1, function_name «text», inlined_at 1 1 1
        «start»: ld.global.u32 r, «g»[1]; st.u32 [«h»1], r;
        { .shared .u32 «g»; mov.u32 r, «g»+4; «start»: bra «start»; }
        «p»: .callprototype _ (.param .b32 «x»);
        «list»: .calltargets «f»;
        «jumps»: .branchtargets «start», «end»;
        call a, (r), «p»; call (r), a, (r), «list»; brx.idx r, «jumps»;
        unknown.g r, [«g»+4], «end»;
        «end»:
    }
    .section .debug_str { «text»: .b8 0 }
    .section .debug_info { .b64 «g» .b64 «end» .b32 «end»-«start» .b32 .debug_str }"#;

fn every_kind(spell: fn(&str) -> String) -> String {
    let pieces = EVERY_KIND.split(['«', '»']).enumerate();
    pieces.map(|(at, piece)| if at % 2 == 1 { spell(piece) } else { piece.into() }).collect()
}

#[test]
fn renaming_reaches_every_kind_of_mention() {
    let mut renamed = module(&every_kind(str::to_owned));
    renamed.rename_symbols(shouted).unwrap();
    assert_items(&renamed, &every_kind(str::to_uppercase));
}

#[test]
fn so_does_the_plain_visitor() {
    let mut renamed = module(&every_kind(str::to_owned));
    // It cannot tell that `r` in the opaque instruction is a register.
    renamed.for_each_symbol_mut(|it| {
        *it = if *it == "r" { it.clone() } else { name(&it.to_uppercase()) }
    });
    assert_items(&renamed, &every_kind(str::to_uppercase));
}

#[test]
fn a_symbol_is_renamed_apart_from_others_of_its_name() {
    let text = |outer: &str| {
        format!(
            ".global .u32 {outer}; .entry k() {{ st.u32 [{outer}], 1; {{ .shared .u32 n; st.u32 [n], 2; }} }}"
        )
    };
    let mut renamed = module(&text("n"));
    renamed.rename_symbols(|it| (*it.name() == "n" && !it.is_local()).then(|| name("m"))).unwrap();
    assert_items(&renamed, &text("m"));
}

#[test]
fn a_range_of_labels_is_written_out_when_one_changes() {
    let mut renamed =
        module(".entry k() { t: .branchtargets L<2>; u: .branchtargets M<1>; L0: L1: M0: }");
    renamed.rename_symbols(|it| (*it.name() == "L1").then(|| name("one"))).unwrap();
    assert_items(
        &renamed,
        ".entry k() { t: .branchtargets L0, one; u: .branchtargets M<1>; L0: one: M0: }",
    );
}

#[test]
fn a_name_that_would_change_a_meaning_is_refused() {
    let original = module(
        ".global .u32 a, b;
         .entry k() { .reg .b32 r, %r<4>; .shared .u32 s; st.u32 [a], r; { .local .u32 l; st.u32 [l], %r1; mov.u32 r, %laneid; } }",
    );
    for (old, new) in [
        ("a", "b"),
        ("a", "k"),
        ("a", "s"),
        ("a", "r"),
        ("l", "%r1"),
        ("l", "%laneid"),
        ("b", "%tid"),
    ] {
        let mut renamed = original.clone();
        let clash =
            renamed.rename_symbols(|it| (*it.name() == old).then(|| name(new))).unwrap_err();
        assert_eq!((clash.name().as_str(), &renamed), (new, &original));
    }
    let mut swapped = original.clone();
    let other = |it: &Symbol<'_>| {
        [("a", "b"), ("b", "a")].iter().find(|pair| *it.name() == pair.0).map(|pair| name(pair.1))
    };
    swapped.rename_symbols(other).unwrap();
    assert!(swapped.to_string().contains("st.u32 [b], r;"));
}

#[test]
fn what_another_module_or_the_driver_defines_is_not_private() {
    let module = module(
        ".func vprintf(); .visible .func f(); .func f() { } .extern .shared .b8 s[]; .func g() { }",
    );
    let symbols = module.symbols();
    assert!(symbols.iter().filter(|it| it.is_private()).map(|it| it.name().as_str()).eq(["g"]));
}

#[test]
fn fresh_names_stay_fresh_through_text() {
    let mut module = module(".entry k() { { .reg .pred %fresh0_b32_0; } $fresh1_0: ret; }");
    for _ in 0..2 {
        module.functions_mut().next().unwrap().with_fresh_names(|kernel, fresh| {
            let pair = Shape { ty: Type::B32, vector: VectorSize::V2 };
            for shape in [Type::B32.into(), pair, Type::B32.into(), Type::Pred.into()] {
                let mov = Mov::new(shape.ty, fresh.register(shape), fresh.register(shape));
                kernel.push(Statement::Label(fresh.label()));
                kernel.push(Statement::instruction(mov.with_vector(shape.vector)));
            }
        });
        module = Module::parse(module.to_string()).unwrap();
        assert_eq!(module.validate(), []);
    }
    // The carry flag, and eight registers from each round.
    assert_eq!(module.functions().next().unwrap().defs_and_uses().locations().len(), 17);
}
