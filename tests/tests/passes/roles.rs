//! The role of every operand of every opcode, held against ptxas.
//!
//! Given a constant in place of a written operand, ptxas mostly says that a result is required.

use std::collections::{BTreeMap, BTreeSet};

use ptx_core::nvptx::Name;
use ptx_core::nvptx::isa::{Inst, InstOpcode};
use ptx_core::prelude::*;
use ptx_core::registers::Access;
use ptx_tests::ptxas::assemble;
use ptx_tests::samples::{Sample, assert_all, forms, legal};

/// Opcodes with an operand that is only read, and for which ptxas asks for a result all the same.
const READ_BUT_REQUIRED: &[&str] = &["Stackrestore"];

/// Opcodes with a written operand for which ptxas takes a constant, or refuses it in other words.
#[rustfmt::skip]
const WRITTEN_BUT_NOT_REQUIRED: &[&str] = &[
    // Their results have types that take no constant.
    "AddMixedPair", "SubMixedPair", "MulMixedPair", "FmaMixedPair", "CvtPair", "CvtWiden", "SetPacked",
    "Spcompress",
    // It checks the first result only, and none of a call.
    "MbarrierWait", "Tcgen05LdRed", "Tcgen05LdRedSpcompress", "Call",
    // It blames the selector.
    "Vadd2", "Vsub2", "Vavrg2", "Vabsdiff2", "Vmin2", "Vmax2", "Vset2",
    "Vadd4", "Vsub4", "Vavrg4", "Vabsdiff4", "Vmin4", "Vmax4", "Vset4",
];

/// Opcodes whose first operand is a register that is only read. In all others it is written.
const FIRST_IS_READ: &[&str] = &[
    "BarArrive",
    "BarSync",
    "BarrierArrive",
    "BarrierSync",
    "BrxIdx",
    "Call",
    "Nanosleep",
    "Stackrestore",
    "Tcgen05Dealloc",
];

const REQUIRED: &str = "Result register required";
const CONSTANTS: [&str; 3] = ["1", "0f3F800000", "0d3FF0000000000000"];
const MOST_SAMPLES: usize = 12;
const MARK: &str = "%marked";

/// One register of one sample.
struct Operand {
    opcode: &'static str,
    access: Access,
    /// The instruction's text before it and after it.
    around: (String, String),
}

fn operands(inst: &Inst) -> Vec<Operand> {
    let mut all = Vec::new();
    inst.for_each_register(|_, access| all.push(access));
    let operand = |(wanted, access)| {
        let (mut marked, mut position) = (inst.clone(), 0..);
        marked.for_each_register_mut(|reg, _| {
            if position.next() == Some(wanted) {
                *reg = Name::new(MARK).unwrap().into();
            }
        });
        let text = marked.to_string();
        let (before, after) = text.split_once(MARK).unwrap();
        Operand { opcode: inst.info().name(), access, around: (before.into(), after.into()) }
    };
    all.into_iter().enumerate().map(operand).collect()
}

impl Operand {
    fn is_within(&self, open: char, close: char) -> bool {
        self.around.0.matches(open).count() > self.around.0.matches(close).count()
    }

    fn is_first(&self) -> bool {
        let mut is_in_vector = false;
        self.around.0.chars().all(|c| {
            is_in_vector = c == '{' || is_in_vector && c != '}';
            is_in_vector || !",[(".contains(c)
        })
    }

    /// Whether a constant can stand here as far as the grammar goes. A syntax error would end the run.
    fn can_be_constant(&self) -> bool {
        let (before, after) = &self.around;
        !(self.is_within('[', ']') || before.ends_with('|') || after.starts_with(['.', '+', '|']))
    }

    /// The statement with `text` in place of the register.
    fn with(&self, text: &str) -> String {
        format!("{}{text}{};", self.around.0, self.around.1)
    }

    /// Equal for operands that stand in the same place of the same opcode.
    fn place(&self) -> (&'static str, String) {
        let operands = self.around.0.split_once(' ').map_or("", |(_, operands)| operands);
        let mut is_in_vector = false;
        let is_shape = |c: &char| {
            is_in_vector = *c == '{' || is_in_vector && *c != '}';
            "{[(|".contains(*c) || *c == ',' && !is_in_vector
        };
        (self.opcode, operands.chars().filter(is_shape).collect())
    }
}

/// ptxas's errors about each of `samples`, which have one header.
fn errors(samples: &[&Sample]) -> Vec<Vec<String>> {
    let prelude = samples[0].prelude();
    let statements: Vec<_> = samples.iter().map(|sample| sample.body()).collect();
    let first_line = prelude.lines().take_while(|line| !line.contains("@BODY@")).count() + 1;
    let mut errors = vec![Vec::new(); statements.len()];
    let mut start = 0;
    while start < statements.len() {
        let Err(refusal) = assemble(&prelude.replace("@BODY@", &statements[start..].join("\n")))
        else {
            break;
        };
        let mut next = statements.len();
        for error in refusal.errors {
            let Some(at) = error.line.and_then(|line| line.checked_sub(first_line)) else {
                continue;
            };
            if error.is_fatal {
                next = start + at + 1;
            }
            errors[start + at].push(error.message);
        }
        start = next;
    }
    errors
}

#[track_caller]
fn assert_listed(found: &BTreeMap<&str, String>, listed: &[&str]) {
    let new: Vec<_> = found
        .iter()
        .filter(|(opcode, _)| !listed.contains(opcode))
        .map(|(opcode, text)| format!("{opcode}: {text}"))
        .collect();
    assert!(new.is_empty(), "not listed:\n{}", new.join("\n"));
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_requires_a_result_where_an_operand_is_written() {
    assert_roles(&legal());
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn shared_forms_have_their_roles_too() {
    assert_roles(&forms());
}

fn assert_roles(samples: &[Sample]) {
    let mut by_place = BTreeMap::<_, Vec<_>>::new();
    for sample in samples {
        for operand in operands(&sample.instruction()).into_iter().filter(Operand::can_be_constant)
        {
            by_place.entry(operand.place()).or_default().push((sample, operand));
        }
    }
    let mut by_header = BTreeMap::<_, Vec<_>>::new();
    for operands in by_place.values() {
        // Many types take no constant at all, so each place is tried in several samples.
        for (sample, operand) in operands.iter().step_by(operands.len().div_ceil(MOST_SAMPLES)) {
            let probe =
                |constant| (operand, Sample { text: operand.with(constant), ..(*sample).clone() });
            by_header
                .entry((sample.version, sample.target))
                .or_default()
                .extend(CONSTANTS.map(probe));
        }
    }
    let mut required = BTreeMap::new();
    for probes in by_header.values() {
        let samples: Vec<_> = probes.iter().map(|(_, sample)| sample).collect();
        for ((operand, sample), errors) in probes.iter().zip(errors(&samples)) {
            if errors.iter().any(|error| error.starts_with(REQUIRED)) {
                required.insert(operand.place(), sample.text.clone());
            }
        }
    }
    let (mut read, mut written, mut confirmed) = (BTreeMap::new(), BTreeMap::new(), 0);
    for (place, operands) in &by_place {
        let (sample, operand) = &operands[0];
        // ptxas expands some instructions late, and only in a module that has no other error.
        let is_required_alone = || {
            let probe = Sample { text: operand.with(CONSTANTS[0]), ..(*sample).clone() };
            let refusal = assemble(&probe.prelude().replace("@BODY@", &probe.body())).err();
            refusal.is_some_and(|refusal| refusal.to_string().contains(REQUIRED))
        };
        match (operand.access.writes(), required.get(place)) {
            (true, None) if !is_required_alone() => _ = written.insert(place.0, operand.with("?")),
            (true, _) => confirmed += 1,
            (false, Some(text)) => _ = read.insert(place.0, text.clone()),
            (false, None) => {}
        }
    }
    println!("{} places of operands probed, {confirmed} confirmed as written", by_place.len());
    assert!(read.keys().eq(READ_BUT_REQUIRED), "{read:#?}");
    assert_listed(&written, WRITTEN_BUT_NOT_REQUIRED);
}

/// This holds the opcodes too in which ptxas does not tell.
#[test]
fn the_first_operand_and_its_pair_are_written_and_no_address_is() {
    let mut read = BTreeMap::new();
    for sample in legal() {
        for operand in operands(&sample.instruction()) {
            assert!(!(operand.access.writes() && operand.is_within('[', ']')), "{sample}");
            assert!(operand.access.writes() || !operand.around.0.ends_with('|'), "{sample}");
            if operand.is_first() && !operand.access.writes() {
                read.insert(operand.opcode, sample.text.clone());
            }
        }
    }
    assert_listed(&read, FIRST_IS_READ);
}

#[test]
fn no_register_of_any_opcode_escapes_a_rewrite() {
    let (samples, mut unseen) = (legal(), InstOpcode::ALL.iter().collect::<BTreeSet<_>>());
    assert_all(&samples, |sample| {
        let mut inst = sample.instruction();
        unseen.remove(&inst.opcode());
        inst.for_each_register_mut(|reg, _| *reg = Name::new("renamed").unwrap().into());
        Some(inst.to_string()).filter(|text| text.contains('%'))
    });
    assert!(unseen.is_empty(), "no sample has {unseen:?}");
}
