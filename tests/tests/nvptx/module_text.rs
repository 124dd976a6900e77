//! Modules to and from text and bytes.

use ptx_core::nvptx::module::*;
use ptx_core::nvptx::{Constant, Name};
use ptx_core::prelude::*;
use ptx_core::print::{Printer, TokenKind};

const DIRECTIVES: &str = include_str!("../../data/directives.ptx");
const HEADER: &str = ".version 9.0\n.target sm_90\n";

fn kernel(body: &str) -> String {
    format!("{HEADER}.entry k() {{\n{body}\n}}")
}

/// The canonical text after the header. It must read back as itself.
#[track_caller]
fn formatted(text: &str) -> String {
    let printed = Module::parse(text).unwrap().to_string();
    assert_eq!(Module::parse(&printed).unwrap().to_string(), printed);
    printed.split_once("\n\n").map_or("", |(_, items)| items).to_owned()
}

#[track_caller]
fn errors(text: &str) -> Vec<String> {
    Module::parse(text).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn every_directive_prints_to_itself() {
    let module = Module::parse(DIRECTIVES).unwrap();
    assert_eq!(module.to_string(), DIRECTIVES);
    assert_eq!(module.validate(), []);
}

#[test]
fn a_token_sink_gets_the_same_text() {
    let (mut text, mut comments) = (String::new(), Vec::new());
    let mut sink = |token: &str, kind| {
        text.push_str(token);
        comments.extend((kind == TokenKind::Comment).then(|| token.to_owned()));
        Ok(())
    };
    Module::parse(DIRECTIVES).unwrap().print(&mut Printer::for_tokens(&mut sink));
    assert_eq!(text, DIRECTIVES);
    assert_eq!(comments[1..3], ["# 1 \"kernel.ptx.in\"", "// trailing"]);
}

#[test]
fn bytes_hold_all_but_places() {
    let module = Module::parse(DIRECTIVES).unwrap();
    let bytes = module.to_bytes();
    let decoded = <Module>::from_bytes(&bytes).unwrap();
    assert_eq!(decoded, module);
    assert_eq!(decoded.items[0].place(), Place::Unknown);
    assert!((0..bytes.len()).all(|len| <Module>::from_bytes(&bytes[..len]).is_err()));
}

#[test]
fn stored_bytes_still_decode() {
    let stored = <Module>::from_bytes(include_bytes!("../../data/directives.bin")).unwrap();
    assert_eq!(stored.to_string(), DIRECTIVES);
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = Module::parse(DIRECTIVES).unwrap();
    let crlf = DIRECTIVES.replace('\n', "\r\n");
    for saved in
        [&crlf, &format!("\u{feff}{DIRECTIVES}"), &format!("{DIRECTIVES}\0"), DIRECTIVES.trim_end()]
    {
        assert_eq!(Module::parse(saved).unwrap(), clean);
    }
    let latin1 = Module::parse([b"// caf\xe9\n", HEADER.as_bytes()].concat()).unwrap();
    assert_eq!(latin1.version.comments()[0].text(), " caf\u{fffd}");
    assert!(
        Module::parse(format!("// 東京\n{HEADER}")).unwrap().to_string().starts_with("// 東京\n")
    );
}

#[test]
fn unusual_spellings_get_the_canonical_one() {
    for (typed, canonical) in [
        (".align 4 .global.align 0x10.u32 x[WARP_SZ][010U];", ".global .align 16 .u32 x[32][8];\n"),
        (".global .u32 x [ 0 ] = { 1<<9, (2+1)*3 };", ".global .u32 x[] = {512, 9};\n"),
        (
            ".global.u64 generic,p=generic,q=generic ( p ) + 2*2;",
            ".global .u64 generic, p = generic, q = generic(p)+4;\n",
        ),
        (".extern .func f .extern .func () g()", ".extern .func f();\n\n.extern .func g();\n"),
        (
            ".entry k .language \"PTX\", 5 {L:}",
            ".entry k()\n.language \"ptx\", \"cuda c++\"\n{\nL:\n}\n",
        ),
        (".section .debug_info {.b8 1 .b8 0x2,3}", ".section .debug_info\n{\n\t.b8 1, 2, 3\n}\n"),
        (
            ".entry k .maxntid WARP_SZ,0x2U.maxnreg 010 {.loc 1U 2 3}",
            ".entry k()\n.maxntid 32, 2\n.maxnreg 8\n{\n\t.loc 1 2 3\n}\n",
        ),
        (".file 1 \"a\n//b\" /* c */, 2", "/* c */\n.file 1 \"a\n//b\", 2\n"),
        ("@@DWARF  .byte 0x2b, 0x00", "@@DWARF .byte 0x2b, 0x00\n"),
        (".extern .const[2] .b8 bank[];", ".extern .const[2] .b8 bank[];\n"),
    ] {
        assert_eq!(formatted(&format!("{HEADER}{typed}")), canonical);
    }
    let header = Module::parse(".version 09.0 .target sm_90, debug .target compute_80").unwrap();
    assert_eq!(header.to_string(), ".version 9.0\n.target sm_90, sm_80, debug\n");
}

#[test]
fn a_comment_inside_a_statement_goes_above_it() {
    let body = "@ /* 1 */ %p1 add.s32 %r1, // 2\n# 7 \"a\"\n%r2, /* 3 */ 4 /* 4 */; // 5";
    let expected =
        "\t/* 1 */\n\t// 2\n\t# 7 \"a\"\n\t/* 3 */\n\t/* 4 */\n\t@%p1 add.s32 %r1, %r2, 4; // 5\n";
    assert_eq!(formatted(&kernel(body)), format!(".entry k()\n{{\n{expected}}}\n"));
}

#[test]
fn statements_know_their_places() {
    let module = Module::parse(kernel("\tmov.u32 %r1,\n1; /* é */ ret;")).unwrap();
    let places: Vec<_> = module.functions().flat_map(|k| &k.body).map(Node::place).collect();
    assert_eq!(places, [Place::Text { line: 4, column: 2 }, Place::Text { line: 5, column: 12 }]);
}

#[test]
fn places_are_right_after_lines_of_every_length() {
    let statement = |len| {
        format!("{}ret /*{}*/;{}", " \t".repeat(len % 3), "\n.".repeat(len), "\n".repeat(len % 4))
    };
    let text = kernel(&(0..80).map(statement).collect::<String>());
    let expected = text.lines().zip(1..).flat_map(|(text, line)| {
        text.match_indices("ret").map(move |(at, _)| Place::Text { line, column: at as u32 + 1 })
    });
    let module = Module::parse(&text).unwrap();
    assert!(module.functions().flat_map(|k| &k.body).map(Node::place).eq(expected));
}

#[test]
fn the_declaration_in_scope_tells_a_register_from_a_symbol() {
    let body = ".reg .b64 a, x; mov.u64 a, x; { .shared .b8 x; mov.u64 a, x; } mov.u64 a, x;";
    let module = Module::parse(kernel(body)).unwrap();
    let registers = module.functions().flat_map(Function::instructions).map(|instruction| {
        let mut count = 0;
        instruction.for_each_register(|_, _| count += 1);
        count
    });
    assert_eq!(registers.collect::<Vec<_>>(), [2, 1, 2]);
}

#[test]
fn initialisers_are_typed() {
    let module =
        Module::parse(format!("{HEADER}.global .u64 a[] = {{1, 2}}, b[] = {{1, 256, a+8}};"))
            .unwrap();
    let Item::Variables(variables) = &module.items[0].value else { panic!("variables") };
    let address = SymbolAddress::new(Name::new("a").unwrap()).with_offset(8);
    let mixed = vec![Constant::Int(1).into(), Constant::Int(256).into(), address.into()];
    assert_eq!(variables.declarators[0].initializer, Some(Initializer::Bytes(vec![1, 2])));
    assert_eq!(variables.declarators[1].initializer, Some(Initializer::List(mixed)));
}

#[test]
fn reading_goes_on_after_an_error() {
    let text = format!(
        "{HEADER}.globl .u32 x;\n.entry a(.param .u32) {{ ret; }}\n.entry b() .maxtnid 1 {{ }}\n\
         .entry c() {{\n.loc 1 x 3\nfrob {{%r1}};\n{{ ret }}\n.reg .b32 x y;\n}}\n.file 1 a\n}}"
    );
    let found = errors(&text);
    let places: Vec<_> = found.iter().map(|error| error.split(": ").next().unwrap()).collect();
    assert_eq!(
        places,
        ["3:1", "4:21", "5:12", "7:8", "8:1", "9:7", "10:13", "12:9", "13:1"],
        "{found:#?}"
    );
    assert!(found[0].ends_with("did you mean `.global`?"));
    assert!(found[2].ends_with("did you mean `.maxntid`?"));
}

#[test]
fn one_fault_gives_one_error() {
    for (text, expected) in [
        (String::new(), "1:1: expected `.version`, found the end of the input"),
        (".version 8\n.target sm_90".into(), "1:10: expected a version such as 8.0, found `8`"),
        (
            ".version 8.0\n.address_size 64\n.entry k {}".into(),
            "2:1: expected `.target`, found `.address_size`",
        ),
        (format!("{HEADER}.address_size 48"), "3:15: the address size must be 32 or 64"),
        (
            format!("{HEADER}.entry a {{ {{ ret; }}\n.entry b {{ }}"),
            "4:1: expected `}`, found `.entry`",
        ),
        (format!("{HEADER}.entry a {{ ret;"), "3:16: expected `}`, found the end of the input"),
        (kernel("/* open"), "4:1: this comment is never closed"),
        (kernel(".pragma \"open"), "4:9: this string is never closed"),
        (kernel(".reg .b32 r<5000000000>;"), "4:13: this number must be from 0 to 4294967295"),
        (
            kernel("mov.u32 %r1, #define\n1;"),
            "4:14: `#` can only start a line marker; for `#include` or `#define`, run a C preprocessor first",
        ),
        (kernel("ret;;"), "4:5: expected an instruction, found `;`"),
    ] {
        assert_eq!(errors(&text), [expected]);
    }
}

#[test]
fn errors_stop_at_the_cap() {
    let text = kernel(&"frob;\n".repeat(500));
    assert_eq!(Module::parse(&text).unwrap_err().len(), 100);
    let few = <Module>::parse_with(&text, ParseOptions::new().with_max_errors(3)).unwrap_err();
    assert_eq!((few.len(), few.is_cut_short()), (3, true));
    assert!(!Module::parse(kernel("frob;")).unwrap_err().is_cut_short());
}

#[test]
fn every_prefix_of_a_module_is_read_or_refused() {
    for len in 0..DIRECTIVES.len() {
        match Module::parse(&DIRECTIVES[..len]) {
            Ok(module) => assert_eq!(Module::parse(module.to_string()).as_ref(), Ok(&module)),
            Err(errors) => assert!(errors[0].span().start <= len),
        }
    }
}

#[test]
fn unknown_instructions_are_kept_on_request() {
    let text = kernel("@!%p1 teleport.b32  {%r1, /* why */ %r2},\n[%rd1];\nret;");
    assert_eq!(errors(&text), ["4:7: unknown instruction `teleport`"]);
    let options = ParseOptions::new().with_keep_unknown(true);
    let module = <Module>::parse_with(&text, options).unwrap();
    assert!(
        module
            .to_string()
            .ends_with("\t/* why */\n\t@!%p1 teleport.b32 {%r1, %r2}, [%rd1];\n\tret;\n}\n")
    );
    assert_eq!(module.functions().flat_map(Function::instructions).count(), 1);
    assert_eq!(Module::from_bytes(&module.to_bytes()), Ok(module));
    for broken in ["teleport.b32 {%r1;", "teleport.b32 %r1", "teleport \"a;", "7;"] {
        assert!(<Module>::parse_with(kernel(broken), options).is_err(), "{broken}");
    }
}

#[test]
fn nesting_works_up_to_its_limits_on_a_small_stack() {
    let scopes = |depth| kernel(&format!("{}ret;{}", "{".repeat(depth), "}".repeat(depth)));
    let lists = |depth| {
        let (open, close) = ("{".repeat(depth), "}".repeat(depth));
        format!("{HEADER}.global .u32 x{} = {open}300{close};", "[1]".repeat(depth))
    };
    let check = move || {
        for text in [scopes(MAX_SCOPE_DEPTH), lists(MAX_INITIALIZER_DEPTH)] {
            let module = Module::parse(text).unwrap();
            assert_eq!(module.clone().validate(), []);
            assert_eq!(Module::parse(module.to_string()).as_ref(), Ok(&module));
            assert_eq!(Module::from_bytes(&module.to_bytes()), Ok(module));
        }
        assert_eq!(
            errors(&scopes(100_000)),
            ["4:4097: nested too deeply: the limit is 4096 scopes"]
        );
        assert!(errors(&lists(100_000))[0].ends_with("nested too deeply: the limit is 64 levels"));
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_statement_adds_little_to_its_instruction() {
    assert!(size_of::<Node<Statement>>() <= size_of::<ptx_core::nvptx::isa::Inst>() + 24);
}
