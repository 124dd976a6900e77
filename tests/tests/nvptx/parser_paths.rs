//! The parser has shortcuts for text as compilers print it. They must change no answer.

use ptx_core::nvptx::isa::Inst;
use ptx_core::parse::{Parse, ParseError, Parser};
use ptx_core::ptx_instr;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// The answer for each line, from one parser.
fn read<T: Parse>(lines: &[String], remembers_heads: bool) -> Vec<Result<T, ParseError>> {
    // A short text would have room for few heads.
    let text = lines.join("\n") + "\n" + &" ".repeat(1 << 18);
    let (mut parser, mut start) = (Parser::new(&text), 0);
    if remembers_heads {
        parser.remember_heads();
    }
    let mut read_line = |line: &String| {
        parser.seek(start);
        start += line.len() + 1;
        parser.read(T::parse)
    };
    lines.iter().map(&mut read_line).collect()
}

/// Each legal sample as its mnemonic, its modifiers and its operands.
fn samples() -> Vec<(&'static str, Vec<&'static str>, &'static str)> {
    let tables = [
        include_str!("../../data/ptx/arithmetic.tsv"),
        include_str!("../../data/ptx/conversion.tsv"),
        include_str!("../../data/ptx/matrix.tsv"),
        include_str!("../../data/ptx/memory.tsv"),
        include_str!("../../data/ptx/synchronization.tsv"),
    ];
    let texts =
        tables.iter().flat_map(|table| table.lines()).filter_map(|row| row.split('\t').nth(1));
    let parts = |text: &'static str| {
        let (head, operands) = text.split_at(text.find([' ', ';'])?);
        let mut words = head.split('.');
        Some((words.next()?, words.collect(), operands))
    };
    texts.filter(|text| !text.starts_with('@')).filter_map(parts).collect()
}

/// Each head stands several times: with its own operands, with names for them and with another's.
fn lines(seed: u64) -> Vec<String> {
    let (samples, mut random) = (samples(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let all_words: Vec<_> = samples.iter().flat_map(|(_, words, _)| words.clone()).collect();
    let mut lines = Vec::new();
    for _ in 0..500 {
        let (mnemonic, mut words, own) = samples.choose(&mut random).unwrap().clone();
        let (at, other) = (random.random_range(0..=words.len()), all_words.choose(&mut random));
        match random.random_range(0..8) {
            0 => words.insert(at, other.unwrap()),
            1 if at < words.len() => words[at] = other.unwrap(),
            2 if at < words.len() => _ = words.remove(at),
            3 => words.rotate_left(at),
            _ => {}
        }
        let head = words.iter().fold(mnemonic.to_owned(), |head, word| head + "." + word);
        let related: Vec<_> = samples.iter().filter(|sample| sample.0 == mnemonic).collect();
        let (named, apart) = (own.replace('%', ""), format!(" .{}{own}", other.unwrap()));
        for _ in 0..6 {
            let operands = [own, own, &named, &apart, related.choose(&mut random).unwrap().2];
            lines.push(format!("{head}{}", operands.choose(&mut random).unwrap()));
        }
    }
    lines
}

#[test]
fn remembered_heads_change_no_answer() {
    let lines = lines(11);
    let (quick, slow) = (read::<Inst>(&lines, true), read::<Inst>(&lines, false));
    lines.iter().zip(quick.iter().zip(&slow)).for_each(|(line, (a, b))| assert_eq!(a, b, "{line}"));
    let accepted = quick.iter().flatten().count();
    assert!((1200..2400).contains(&accepted), "{accepted} of 3,000 were accepted");
}

#[test]
fn the_shortcuts_between_operands_change_no_answer() {
    let lines = lines(12);
    // A comment after each blank turns them off.
    let commented: Vec<_> = lines.iter().map(|line| line.replace(' ', " /**/")).collect();
    let values = |lines| read::<Inst>(lines, false).into_iter().map(Result::ok);
    for (line, (quick, slow)) in lines.iter().zip(values(&lines).zip(values(&commented))) {
        assert_eq!(quick, slow, "{line}");
    }
}

#[ptx_instr(modifier)]
#[derive(Debug, PartialEq)]
enum When {
    #[ptx_instr("")]
    Always,
    #[ptx_instr(" nz")]
    NotZero,
}

#[ptx_instr]
#[derive(Debug, PartialEq)]
enum Inner {
    #[ptx_instr("call<far?.far> hl")]
    CallHl { far: bool },
    #[ptx_instr("put<far?.far> <value>")]
    Put { far: bool, value: u8 },
}

/// What a head means here depends on the text after it.
#[ptx_instr]
#[derive(Debug, PartialEq)]
enum Tricky {
    #[ptx_instr("call<far?.far> <name>")]
    Call { far: bool, name: String },
    #[ptx_instr("jump<0> <1>")]
    Jump(When, String),
    #[ptx_instr("step.x<0> <1>")]
    Step(u8, u8),
    #[ptx_instr("<0> += <1>")]
    Add(String, u8),
    #[ptx_instr(nest)]
    Inner(Inner),
}

#[test]
fn a_head_is_not_remembered_where_later_text_decides() {
    let texts = [
        "call.far here;",
        "call.far hl;",
        "call here;",
        "call .far hl;",
        "call += 1;",
        "jump there;",
        "jump nz there;",
        "jump nz;",
        "step.x1 2;",
        "step.x1 3;",
        "put.far 1;",
        "put.far 2;",
        "put.far 256;",
        "put 3;",
        "put += 3;",
        "put/* */ .far 4;",
        "put/* */ 4;",
    ];
    for first in 0..texts.len() {
        let lines: Vec<_> =
            texts.iter().cycle().skip(first).take(50).map(ToString::to_string).collect();
        let quick = read::<Tricky>(&lines, true);
        assert_eq!(quick, read::<Tricky>(&lines, false));
        assert!(quick.iter().flatten().count() > 40);
    }
}
