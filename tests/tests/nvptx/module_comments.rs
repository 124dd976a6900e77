//! Comments wherever they can stand.

use ptx_core::nvptx::module::{Comment, Item, Module, Node, Place, Statement};
use ptx_core::prelude::*;
use ptx_core::print::{Printer, TokenKind};
use ptx_tests::samples::assert_all;

const DIRECTIVES: &str = include_str!("../../data/directives.ptx");
const HEADER: &str = ".version 9.0\n.target sm_90\n";

/// A small module for each directive and statement of `DIRECTIVES`, and for some unusual ones.
fn small_modules() -> Vec<String> {
    let mut items = vec![
        ".target sm_80, debug .address_size 64".to_owned(),
        ".extern .const[2] .b8 bank[];".to_owned(),
        ".func .attribute(.unified(1, 2)) f();".to_owned(),
    ];
    let mut statements = vec![
        "p: .callprototype (.param .b32 _, .reg .b8 r) _ (.param .b32 _, .reg .b8 a) .noreturn;"
            .to_owned(),
        "p: .callprototype _ () .abi_preserve 1 .abi_preserve_control 2;".to_owned(),
        ".extern .func (.param .b32 r) f(.param .b32 a) .abi_preserve 1;".to_owned(),
        ".alias a, b; .target sm_80, debug { ret; }".to_owned(),
        "ld.global.v2.u32 {%r1, _}, [table+-4]; mov.u64 %rd1, table[%r1+1];".to_owned(),
    ];
    for mut item in Module::parse(DIRECTIVES).unwrap().items {
        if let Item::Function(function) = &mut item.value {
            let body = function.body.drain(..);
            let flat =
                body.filter(|node| !matches!(node.value, Statement::Open | Statement::Close));
            statements.extend(flat.map(|node| node.value.to_string()));
        }
        if let Item::IntermediateSource(blocks) = &mut item.value {
            blocks.iter_mut().for_each(|block| block.lines.clear());
        }
        items.push(item.value.to_string());
    }
    items.extend(statements.iter().map(|statement| format!(".entry k {{ {statement} }}")));
    items.iter().map(|item| format!("{HEADER}{item}")).collect()
}

/// The canonical text of a module, and the offset after each of its tokens.
fn text_and_gaps(text: &str) -> (String, Vec<usize>) {
    let (mut printed, mut gaps) = (String::new(), vec![0]);
    let mut sink = |token: &str, kind| {
        printed.push_str(token);
        let is_code = !matches!(kind, TokenKind::Whitespace | TokenKind::Comment);
        gaps.extend((is_code && !token.starts_with(".source_")).then_some(printed.len()));
        Ok(())
    };
    Module::parse(text).unwrap().print(&mut Printer::for_tokens(&mut sink));
    (printed, gaps)
}

fn code(module: &Module) -> String {
    let mut code = String::new();
    let mut sink = |token: &str, kind| {
        let is_code = !matches!(kind, TokenKind::Whitespace | TokenKind::Comment);
        code.push_str(if is_code { token } else { "" });
        Ok(())
    };
    module.print(&mut Printer::for_tokens(&mut sink));
    code
}

/// What goes wrong with `text`, which is `plain` with `count` comments that say `mark`.
fn fault(text: &str, plain: &str, count: usize) -> Option<String> {
    let module = match Module::parse(text) {
        Ok(module) => module,
        Err(errors) => return Some(errors.to_string()),
    };
    let printed = module.to_string();
    // A comment parts a run of bytes in two, each with its `.b8`.
    let same = |code: &str| code.replace(".b8", ",");
    let is_whole = printed.matches("mark").count() == count && same(&code(&module)) == same(plain);
    (!is_whole || Module::parse(&printed).as_ref() != Ok(&module)).then_some(printed)
}

#[test]
fn a_comment_at_any_gap_is_kept_and_then_stays_put() {
    let comments =
        [" /* mark */ ", " // mark\n", "\n// mark\n", " /* a\nmark */ ", "\n# 1 \"mark\"\n"];
    assert_all(&small_modules(), |text| {
        let (text, gaps) = text_and_gaps(text);
        let plain = code(&Module::parse(&text).unwrap());
        // The header is the same in all but the first.
        let own_gaps =
            gaps.iter().filter(|&&gap| gap >= HEADER.len() - 1 || text.contains("debug\n"));
        let one_at_a_time = own_gaps.flat_map(|&gap| {
            comments.map(|comment| (format!("{}{comment}{}", &text[..gap], &text[gap..]), 1))
        });
        let all_at_once = comments.map(|comment| {
            let mut text = text.clone();
            gaps.iter().rev().for_each(|&gap| text.insert_str(gap, comment));
            (text, gaps.len())
        });
        one_at_a_time.chain(all_at_once).find_map(|(commented, count)| {
            fault(&commented, &plain, count).map(|fault| format!("\n{commented}\ngives\n{fault}"))
        })
    });
}

#[test]
fn a_comment_stays_outside_the_parentheses_that_it_was_outside() {
    for (statement, printed) in [
        ("p: .callprototype _ (.param .b32 _);", "\t// c\n\tp: .callprototype _ (.param .b32 _);"),
        (".func f(.reg .b32 a);", "\t// c\n\t.func f(\n\t\t.reg .b32 a\n\t);"),
    ] {
        for text in [format!("// c\n{statement}"), statement.replace('(', "// c\n(")] {
            let module = Module::parse(format!("{HEADER}.entry k {{\n{text} }}")).unwrap();
            assert!(module.to_string().ends_with(&format!("{{\n{printed}\n}}\n")), "{module}");
        }
    }
}

#[test]
fn a_node_keeps_its_place_and_its_comments_when_the_other_changes() {
    let text = |column| Place::Text { line: 7, column };
    let places = [Place::Unknown, text(2), text(70_000), Place::caller()];
    for (first, second) in places.into_iter().flat_map(|first| places.map(|it| (first, it))) {
        let (mut node, mut comments) = (Node::at(first, ()), Vec::new());
        for comment in ["a", "b", "c"].map(Comment::line) {
            comments.push(comment.clone());
            let mut moved = node.add_comment(comment).clone();
            moved.set_place(second);
            assert_eq!((node.place(), node.comments()), (first, &comments[..]));
            assert_eq!((moved.place(), moved.comments()), (second, &comments[..]));
        }
    }
}

#[test]
fn a_comment_does_not_become_part_of_a_dwarf_line() {
    let mut module = Module::parse(format!("{HEADER}@@DWARF .byte 1")).unwrap();
    module.items[0].add_comment(Comment::block("a\nb").trailing());
    assert_eq!(Module::parse(module.to_string()).unwrap().items[0].value, module.items[0].value);
}
