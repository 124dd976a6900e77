//! Faults that ptxas lets through although they have no meaning in PTX. We refuse them.
//!
//! A statement is of one of these kinds only if we accept it once that fault is mended.

use std::collections::BTreeSet;

use ptx_core::nvptx::{NEWEST_VERSION, Target};
use ptx_tests::samples::Sample;

use crate::batch::verdicts;
use crate::text::{Text, split_list};

/// Modifiers that ptxas passes over on some instructions only: `rcp.approx.pred.f32`.
const IGNORED_BY_SOME: [&str; 7] = ["pred", "async", "s4", "u4", "texref", "surfref", "samplerref"];

pub struct Oversights {
    /// Modifiers of one instruction that ptxas passes over on any other: `add.notanumber.s32`.
    ignored: BTreeSet<String>,
}

impl Oversights {
    /// Asks ptxas which of the modifiers in `statements` it ignores.
    pub fn new(statements: &[Sample]) -> Self {
        let words = statements.iter().flat_map(|sample| Text::new(&sample.text).modifiers);
        let words: BTreeSet<_> = words.collect();
        let probe = |word| Sample {
            version: NEWEST_VERSION,
            target: Target::arch(107),
            text: format!("brev.{word}.b32 %r1, %r2;"),
        };
        let probes: Vec<_> = words.iter().map(probe).collect();
        let verdicts = verdicts(&probes.iter().map(|probe| (probe, false)).collect::<Vec<_>>());
        let ignored = words.into_iter().zip(verdicts).filter(|(_, verdict)| verdict.is_ok());
        let ignored = ignored.map(|(word, _)| word);
        let ignored = ignored.chain(IGNORED_BY_SOME.map(String::from)).collect();
        println!("ptxas ignores {ignored:?}");
        Self { ignored }
    }

    pub fn kind_of(&self, sample: &Sample) -> Option<&'static str> {
        self.mend(&Text::new(&sample.text), sample, 2)
    }

    fn mend(&self, text: &Text, sample: &Sample, most_faults: usize) -> Option<&'static str> {
        let is_legal = |text: &Text| {
            Sample { text: text.to_string(), ..*sample }.verdict().is_ok()
                || most_faults > 1 && self.mend(text, sample, most_faults - 1).is_some()
        };
        let strays =
            (0..text.modifiers.len()).filter(|&at| self.ignored.contains(&text.modifiers[at]));
        let without_strays = strays.map(|at| {
            let mut mended = text.clone();
            mended.modifiers.remove(at);
            ("a modifier of another instruction", mended)
        });
        let with_other_operands = text.operands.iter().enumerate().flat_map(|(at, operand)| {
            mended_operands(operand).into_iter().map(move |(kind, operand)| {
                let mut mended = text.clone();
                mended.operands[at] = operand;
                (kind, mended)
            })
        });
        without_strays
            .chain(with_other_operands)
            .find(|(_, text)| is_legal(text))
            .map(|found| found.0)
    }
}

fn mended_operands(operand: &str) -> Vec<(&'static str, String)> {
    const VECTOR: &str = "a vector in place of a scalar";
    const NO_NUMBER: &str = "a predicate, a function or a texture as a number or an address";
    let mut mended = Vec::new();
    if let Some(list) = operand.strip_prefix('{').and_then(|list| list.strip_suffix('}')) {
        mended.push((VECTOR, split_list(list).remove(0)));
    } else if ["%v2", "%v4"].contains(&operand) {
        mended.push((VECTOR, format!("{operand}.x")));
    }
    for class in ["%rs", "%r", "%rd"] {
        let register = format!("{class}1");
        let number =
            operand.replace("%p", class).replace("callee", &register).replace("tex0", &register);
        mended.extend((number != operand).then_some((NO_NUMBER, number)));
    }
    if !operand.starts_with('[') {
        mended.push(("an address without brackets", "[%rd1]".into()));
    }
    mended
}
