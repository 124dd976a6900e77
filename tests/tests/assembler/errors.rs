//! What a bad text is told.

use ptx_core::assembler::Assembler;
use ptx_tests::toy::Inst;

#[track_caller]
fn errors(text: &str) -> String {
    Assembler::<Inst>::new(()).build(text).expect_err(text).to_string()
}

#[test]
fn each_fault_is_named_where_it_is() {
    for (text, wanted) in [
        ("nop\n  j nowhere", "2:5: `nowhere` is not defined"),
        ("li 1 + nowhere", "1:8: `nowhere` is not defined"),
        (".byte 1, nowhere", "1:10: `nowhere` is not defined"),
        ("a: .byte a - nowhere", "1:14: `nowhere` is not defined"),
        ("unused = nowhere", "1:10: `nowhere` is not defined"),
        ("a = b + 1\n.byte a; j a", "1:5: `b` is not defined"),
        ("j 1f", "1:3: there is no `1:` after this"),
        ("j 1b; 1:", "1:3: there is no `1:` before this"),
        ("1: j 1f + 2", "1:6: there is no `1:` after this"),
        ("a: nop\n a: nop", "2:2: `a` is already defined"),
        ("a: a = 1", "1:4: `a` is already defined"),
        ("a = 1; .equ a, 1", "1:8: `a` is already defined"),
        ("a = a + 1", "1:5: `a` is defined by way of itself"),
        ("a = b\nb = c\nc = a", "3:5: `a` is defined by way of itself"),
        ("li 1 / 0", "1:6: division by zero"),
        ("a: .byte 1 % (a - a)", "1:12: division by zero"),
        ("li 1 << 64", "1:6: a shift must be from 0 to 63"),
        ("li %hi(a); .zero 70000; a:", "1:4: this has more than 16 bits"),
        ("a: li %rel_lo(a)", "1:7: this is not the label of a statement that has the other half"),
        ("li %rel_lo(4)", "1:4: this takes a label, and nothing more"),
        ("li a; .zero 40000; a:", "1:4: this number must be from -32768 to 32767"),
        (".byte 256", "1:1: 256 does not fit: it must be from -128 to 255"),
        (".zero 300; .byte .", "1:12: 300 does not fit: it must be from -128 to 255"),
        (".zero -1", "1:1: the size is -1, but cannot be negative"),
        ("%hi: nop", "1:1: `%hi` cannot be defined: an expression would read the operator `%hi`"),
        (
            ".equ %hi.x, 1",
            "1:1: `%hi.x` cannot be defined: an expression would read the operator `%hi`",
        ),
        (".align 3", "1:1: cannot align to 3, which is no power of two"),
        ("la a; .zero 40000; a:", "1:1: too far for `la`"),
        (".ascii \"a\\q\"", "1:10: this is no escape"),
        (".ascii \"\\x4142\"", "1:9: this is no escape"),
        ("bz 4096", "1:1: `to` is 4096, but must be from -4096 to 4094"),
        (
            "s.j a; .zero 254; a:",
            "1:1: the target is out of reach: `to` is 256, but must be from -256 to 254",
        ),
        (
            "bz a; .zero 1 << 20; a:",
            "1:1: the target is out of reach: `to` is 1048578, but must be from -1048576 to 1048574",
        ),
        (
            "a: .byte 0; bz a",
            "1:13: the target is misaligned: `to` is -1, but must be a multiple of 2 from -4096 to 4094",
        ),
        (
            "a: .zero b - a + 1; b:",
            "1:4: the size of this statement depends on itself, and does not settle",
        ),
    ] {
        assert_eq!(errors(text), wanted, "{text}");
    }
}

#[test]
fn huge_sizes_are_refused_before_memory_is_taken() {
    for text in [".zero 1 << 40", ".zero n; n = 1 << 62", "nop; .align 1 << 63"] {
        let mut found = String::new();
        let memory = allocation_counter::measure(|| found = errors(text));
        assert!(found.ends_with("longer than the limit of 268435456 bytes"), "{text}: {found}");
        assert!(memory.bytes_max < 1 << 16, "{text}");
    }
    let small = || Assembler::<Inst>::new(()).with_max_len(4);
    assert!(small().build("nop; nop").is_ok());
    for text in ["nop; nop; nop", "a: j a; j a; j a", ".zero 3; .zero 3"] {
        assert!(
            small().build(text).unwrap_err().to_string().contains("limit of 4 bytes"),
            "{text}"
        );
    }
}

#[test]
fn a_file_in_utf_16_is_told_so_once() {
    let errors = Assembler::<Inst>::new(()).build(b"\xFF\xFEn\0o\0p\0\n\0j\0").unwrap_err();
    assert_eq!(errors.to_string(), "1:1: this file is UTF-16; save it as ASCII or UTF-8");
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["(", "-", "%hi "] {
        let found = errors(&format!("li {}1", opening.repeat(100_000)));
        assert!(found.contains("nested too deeply"), "{found}");
    }
}

#[test]
fn every_error_is_reported_in_the_order_of_the_text() {
    let text = "j later\r\nnpo\r\nli 1 2; \u{e9}: li (1\r\nx = )\r\nli x; /* open\r\nfrob";
    let errors = Assembler::<Inst>::new(()).build(text).unwrap_err();
    let places: Vec<_> = errors.iter().map(|error| (error.line(), error.column())).collect();
    assert_eq!(places, [(1, 3), (2, 1), (3, 6), (3, 17), (4, 5), (5, 7)], "{errors}");
    assert_eq!((&text[errors[1].span()], errors[1].suggestion()), ("npo", Some("nop")));

    let many = Assembler::<Inst>::new(()).build(&"j a; frob\n".repeat(5_000)).unwrap_err();
    assert_eq!((many.len(), many[9_999].line()), (10_000, 5_000));
}
