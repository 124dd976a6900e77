//! Random statements, drawn from the declarations or made by mutating legal ones.

use std::collections::{BTreeMap, BTreeSet};

use ptx_core::nvptx::isa::InstOpcode;
use ptx_core::nvptx::module::FindingKind;
use ptx_core::nvptx::{NEWEST_VERSION, Space, Target, Type};
use ptx_core::prelude::*;
use ptx_core::print::Version;
use ptx_core::reflect::OpcodeInfo;
use ptx_tests::samples::Sample;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::text::{Text, split_list};

const CLASSES: [&str; 8] = ["%p", "%rc", "%rs", "%r", "%rd", "%rq", "%f", "%fd"];
const LITERALS: [&str; 16] =
    ["0", "1", "2", "3", "4", "7", "8", "15", "16", "31", "32", "64", "255", "256", "-1", "4096"];
const ODD_OPERANDS: [&str; 20] = [
    "0f3F800000",
    "0d3FF0000000000000",
    "1.5",
    "_",
    "!%p2",
    "%tid.x",
    "%laneid",
    "%v2",
    "%v4",
    "%v2.x",
    "%v4.w",
    "gbuf",
    "sbuf",
    "callee",
    "$L1",
    "missing",
    "{%r1}",
    "{%r1, %r2}",
    "[%rd1]",
    "%p1|%p2",
];
const ADDRESSES: [&str; 12] = [
    "[%rd1+16]",
    "[%r1]",
    "[%f1]",
    "[%fd1]",
    "[gbuf]",
    "[sbuf+16]",
    "[cbuf]",
    "[lbuf]",
    "[kbuf]",
    "[mbar]",
    "[tex0]",
    "[64]",
];
const OLDER_VERSIONS: [(u8, u8); 8] =
    [(6, 3), (7, 0), (7, 8), (8, 0), (8, 6), (8, 8), (9, 0), (9, 3)];

/// What statements are drawn from.
pub struct Source {
    /// The legal statements of each opcode.
    legal: Vec<(InstOpcode, Vec<Sample>)>,
    /// The modifiers that the statements of each mnemonic have.
    modifiers: BTreeMap<String, Vec<String>>,
    all_modifiers: Vec<String>,
    /// Those that ptxas can write code for.
    targets: Vec<Target>,
}

impl Source {
    pub fn new(samples: Vec<Sample>) -> Self {
        let (mut legal, mut modifiers) = (BTreeMap::new(), BTreeMap::new());
        for sample in samples {
            let text = Text::new(&sample.text);
            modifiers.entry(text.mnemonic).or_insert_with(BTreeSet::new).extend(text.modifiers);
            legal.entry(sample.instruction().opcode()).or_insert_with(Vec::new).push(sample);
        }
        let all_modifiers: BTreeSet<_> = modifiers.values().flatten().cloned().collect();
        let is_assembled = |target: &Target| matches!(target.number(), 75 | 80 | 86..=100 | 103..);
        Self {
            legal: legal.into_iter().collect(),
            modifiers: modifiers.into_iter().map(|(key, set)| (key, Vec::from_iter(set))).collect(),
            all_modifiers: all_modifiers.into_iter().collect(),
            targets: Target::ALL.iter().copied().filter(is_assembled).collect(),
        }
    }

    /// The statement that belongs to `seed`. Every opcode is as likely as any other.
    pub fn statement(&self, seed: u64) -> Sample {
        let rng = &mut Rng::seed_from_u64(seed);
        let (opcode, samples) = self.legal.choose(rng).unwrap();
        loop {
            let model = samples.choose(rng).unwrap();
            let mut text = Text::new(&model.text);
            if rng.random_bool(0.4) {
                text.modifiers = declared_modifiers(opcode.info(), rng);
                text = fitted(text, model, samples, rng);
            } else {
                for _ in 0..*[0, 1, 1, 1, 1, 2].choose(rng).unwrap() {
                    self.mutate(&mut text, opcode.info(), rng);
                }
            }
            if !text.repeats_a_modifier(is_positional) {
                return self.with_header(&text, model, rng);
            }
        }
    }

    fn with_header(&self, text: &Text, model: &Sample, rng: &mut Rng) -> Sample {
        let text = text.to_string();
        let target = if rng.random_bool(0.5) { model.target } else { self.target(rng) };
        let older = OLDER_VERSIONS.map(|(major, minor)| Version::new(major, minor));
        let older = *older.choose(rng).unwrap();
        let is_older = rng.random_bool(0.25) && target.since() <= Some(older);
        Sample { version: if is_older { older } else { NEWEST_VERSION }, target, text }
    }

    fn target(&self, rng: &mut Rng) -> Target {
        *self.targets.choose(rng).unwrap()
    }

    fn mutate(&self, text: &mut Text, info: &OpcodeInfo, rng: &mut Rng) {
        match rng.random_range(0..20) {
            0..9 => self.mutate_modifiers(text, info, rng),
            9..17 => {
                if !text.operands.is_empty() {
                    let at = rng.random_range(0..text.operands.len());
                    text.operands[at] = mutated_operand(&text.operands[at], rng);
                }
            }
            17 => drop(text.operands.pop()),
            18 => text.operands.push(register(rng)),
            _ => text.guard = pick(&["@%p3 ", "@!%p3 ", "@%p3 ", "@%r3 "], rng),
        }
    }

    fn mutate_modifiers(&self, text: &mut Text, info: &OpcodeInfo, rng: &mut Rng) {
        let own = &self.modifiers[&text.mnemonic];
        let words = if !own.is_empty() && rng.random_bool(0.8) { own } else { &self.all_modifiers };
        let (word, modifiers) = (words.choose(rng).unwrap().clone(), &mut text.modifiers);
        if modifiers.is_empty() {
            return modifiers.push(word);
        }
        let at = rng.random_range(0..modifiers.len());
        match rng.random_range(0..8) {
            0 => drop(modifiers.remove(at)),
            1 | 2 => modifiers.insert(rng.random_range(0..=modifiers.len()), word),
            3 => modifiers[at] = word,
            4 | 5 => {
                let moved = modifiers.remove(at);
                modifiers.insert(rng.random_range(0..=modifiers.len()), moved);
            }
            _ => {
                let spelling = format!(".{}", modifiers[at]);
                let mut fields = info.fields().iter();
                let field = fields.find(|field| field.spellings().any(|known| known == spelling));
                let peers: Vec<_> = field.iter().flat_map(|field| field.spellings()).collect();
                let peer = peers.choose(rng).copied().unwrap_or(&spelling);
                modifiers.splice(at..=at, words_of(peer));
            }
        }
    }
}

/// Whether the modifier's place among its kind gives it its meaning.
fn is_positional(word: &str) -> bool {
    let types = Type::ALL.iter().map(|ty| ty.spelling());
    let mut all =
        types.chain(Space::ALL.iter().map(|space| space.spelling())).chain([".row", ".col"]);
    all.any(|spelling| spelling.strip_prefix('.') == Some(word))
}

fn words_of(dotted: &str) -> impl Iterator<Item = String> {
    dotted.split('.').filter(|word| !word.is_empty()).map(String::from)
}

fn pick(choices: &[&str], rng: &mut Rng) -> String {
    (*choices.choose(rng).unwrap()).to_owned()
}

fn register(rng: &mut Rng) -> String {
    pick(&CLASSES, rng) + "9"
}

/// The modifiers of a template, with a random value for each field.
fn declared_modifiers(info: &OpcodeInfo, rng: &mut Rng) -> Vec<String> {
    let (mut name, mut skipped) = (String::new(), 0);
    let mut rest = info.template();
    while let Some(at) = rest.find(['<', '>', ' ']) {
        if skipped == 0 {
            name += &rest[..at];
        }
        let (mark, after) = rest[at..].split_at(1);
        rest = after;
        match mark {
            "<" if skipped > 0 => skipped += 1,
            "<" => {
                let (field, after) = rest.split_at(rest.find(['?', '>']).unwrap());
                let field = info.fields().iter().find(|known| known.name() == field);
                let spellings: Vec<_> = field.iter().flat_map(|field| field.spellings()).collect();
                if after.starts_with('?') {
                    skipped = usize::from(rng.random_bool(0.7));
                } else if name.ends_with('.') || rng.random_bool(0.75) {
                    name += spellings.choose(rng).unwrap_or(&"");
                }
                rest = &after[1..];
            }
            ">" => skipped = skipped.saturating_sub(1),
            _ if skipped == 0 => rest = "",
            _ => {}
        }
    }
    words_of(&(name + rest)).skip(1).collect()
}

/// Looks for operands that suit the modifiers, so that those decide whether it is legal.
fn fitted(mut best: Text, model: &Sample, samples: &[Sample], rng: &mut Rng) -> Text {
    let misfits = |text: &Text| {
        let module = Sample { text: text.to_string(), ..*model }.module();
        module.map_or(usize::MAX, |module| {
            module
                .validate()
                .iter()
                .filter(|finding| finding.kind() == FindingKind::Operand)
                .count()
        })
    };
    let mut fewest = misfits(&best);
    for _ in 0..12 {
        if fewest == 0 {
            break;
        }
        let mut next = best.clone();
        if fewest == usize::MAX || next.operands.is_empty() || rng.random_bool(0.3) {
            next.operands = Text::new(&samples.choose(rng).unwrap().text).operands;
        } else {
            let class = pick(&["%rs", "%r", "%rd"], rng);
            let old = class_of(next.operands.choose(rng).unwrap());
            for operand in next.operands.iter_mut().filter(|operand| class_of(operand) == old) {
                *operand = with_class(operand, &class);
            }
        }
        let count = misfits(&next);
        if count < fewest {
            (best, fewest) = (next, count);
        }
    }
    best
}

/// The prefix of the first numbered register.
fn class_of(operand: &str) -> Option<&'static str> {
    let start = &operand[operand.find('%')?..];
    let prefix = start.split(|c: char| c.is_ascii_digit()).next();
    CLASSES.into_iter().find(|&class| Some(class) == prefix)
}

/// Moves the registers of the first one's class to another class, which may have fewer.
fn with_class(operand: &str, class: &str) -> String {
    let Some(old) = class_of(operand) else { return operand.to_owned() };
    let mut parts = operand.split(old);
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        text + if part.starts_with(|c: char| c.is_ascii_digit()) { class } else { old } + part
    })
}

fn mutated_operand(operand: &str, rng: &mut Rng) -> String {
    let list = operand.strip_prefix('{').and_then(|list| list.strip_suffix('}'));
    match rng.random_range(0..10) {
        0..6 if operand.starts_with('[') && !operand.contains(',') => pick(&ADDRESSES, rng),
        0..5 if list.is_some() => {
            let mut elements = split_list(list.unwrap());
            let at = rng.random_range(0..elements.len());
            match rng.random_range(0..4) {
                0 if elements.len() > 1 => drop(elements.remove(at)),
                0 | 1 => elements.push(elements[at].clone()),
                _ => elements[at] = pick(&[&register(rng), "_", "1", "0f3F800000"], rng),
            }
            format!("{{{}}}", elements.join(", "))
        }
        0..3 | 6 | 7 if class_of(operand).is_some() => with_class(operand, &pick(&CLASSES, rng)),
        0..6 => pick(&LITERALS, rng),
        6..8 => register(rng),
        _ => pick(&ODD_OPERANDS, rng),
    }
}
