//! Validation agrees with ptxas on random statements.
//!
//! `ORACLE_SEED` and `ORACLE_COUNT` draw others, and `ORACLE_MNEMONICS=add,sub` narrows the draw.
//! Run with `--nocapture` to see the figures and each disagreement.

use std::collections::BTreeSet;
use std::env;

use ptx_tests::samples::{Sample, forms, legal};

use crate::batch::{in_parallel, verdicts};
use crate::draw::Source;
use crate::oversights::Oversights;
use crate::text::Text;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// As many different statements as are asked for.
fn statements() -> Vec<Sample> {
    let mut models = [forms(), legal()].concat();
    if let Ok(wanted) = env::var("ORACLE_MNEMONICS") {
        models
            .retain(|model| wanted.split(',').any(|name| name == Text::new(&model.text).mnemonic));
    }
    let source = Source::new(models);
    let count = setting("ORACLE_COUNT", 20_000) as usize;
    let (mut seeds, mut drawn) = (setting("ORACLE_SEED", 1) << 32.., BTreeSet::new());
    while drawn.len() < count {
        let seeds: Vec<_> = seeds.by_ref().take(count - drawn.len()).collect();
        drawn.extend(in_parallel(&seeds, |&seed| source.statement(seed)));
    }
    drawn.into_iter().collect()
}

/// What the README's figure leads one to expect in so many draws, and three standard deviations.
fn most_disagreements(draws: usize) -> f64 {
    let readme = include_str!("../../../README.md");
    let claim = readme.split_once("agrees with ptxas").expect("the README's claim").1;
    let percent = claim
        .split_once('%')
        .and_then(|(before, _)| before.split_whitespace().last()?.parse::<f64>().ok());
    let rate = 1.0 - percent.expect("a percentage") / 100.0;
    let expected = draws as f64 * rate;
    expected + 3.0 * (expected * (1.0 - rate)).sqrt()
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn we_refuse_nothing_legal_and_nearly_all_else() {
    let statements = statements();
    let ours = in_parallel(&statements, Sample::verdict);
    let cases = statements.iter().zip(&ours).map(|(sample, ours)| (sample, ours.is_ok()));
    let theirs = verdicts(&cases.collect::<Vec<_>>());

    let oversights = Oversights::new(&statements);
    let (mut wronged, mut stricter, mut missed) = (Vec::new(), 0, 0);
    for ((sample, ours), theirs) in statements.iter().zip(&ours).zip(&theirs) {
        match (ours, theirs) {
            (Err(reason), Ok(())) => match oversights.kind_of(sample) {
                Some(kind) => {
                    println!("ptxas overlooks {sample}\t{kind}");
                    stricter += 1;
                }
                None => wronged.push(format!("only we refuse {sample}\t{reason}")),
            },
            (Ok(()), Err(reason)) => {
                println!("only ptxas refuses {sample}\t{reason}");
                missed += 1;
            }
            _ => {}
        }
    }
    let (all, legal) = (statements.len(), theirs.iter().filter(|verdict| verdict.is_ok()).count());
    println!(
        "{all} statements, of which ptxas accepts {legal} and overlooks a fault in {stricter}; we miss {missed}"
    );
    assert!(wronged.is_empty(), "\n{}", wronged.join("\n"));
    assert!(3 * legal >= all && 3 * (all - legal) >= all, "{legal} of {all} are legal");
    // The figure is for all opcodes together.
    if env::var("ORACLE_MNEMONICS").is_err() {
        let (disagreements, most) = (missed + stricter, most_disagreements(all));
        assert!(
            disagreements as f64 <= most,
            "we disagree on {disagreements}; the README allows {most:.0}"
        );
    }
}
