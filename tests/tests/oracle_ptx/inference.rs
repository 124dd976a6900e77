//! The version and the target that a module asks for are the lowest that ptxas takes.

use ptx_core::nvptx::Target;
use ptx_core::nvptx::module::Module;
use ptx_core::print::Version;
use ptx_tests::samples::{PRELUDE, Sample, assert_all, forms};

use crate::batch::{Case, in_parallel, verdicts};

const OLDEST_TARGET: Target = Target::sm(75);
/// The last version before each `.0`, from 2.0 on.
const LAST_MINORS: [u8; 8] = [5, 3, 2, 3, 1, 5, 8, 8];

fn previous(version: Version) -> Version {
    match version.minor {
        0 => Version::new(version.major - 1, LAST_MINORS[usize::from(version.major) - 2]),
        minor => Version::new(version.major, minor - 1),
    }
}

/// The prelude after its header, without the declarations that came late to PTX and that
/// `statement` does not use. All others are older than the oldest target.
fn declarations_for(statement: &str) -> String {
    let (_, items) = PRELUDE.split_once("@TARGET@").unwrap();
    let is_needed = |line: &&str| !line.contains(".b128") || statement.contains("%rq");
    items.lines().filter(is_needed).flat_map(|line| [line, "\n"]).collect()
}

fn prelude(sample: &Sample) -> String {
    let Sample { version, target, text } = sample;
    format!(".version {version}\n.target {target}{}", declarations_for(text))
}

/// `form` under the header that we infer for it.
fn inferred(form: &Sample) -> Option<Sample> {
    let module = Module::parse(prelude(form).replace("@BODY@", &form.text)).ok()?;
    let (version, target) = match module.lowest_version_and_target()? {
        (_, target) if target < OLDEST_TARGET => {
            (module.lowest_version(OLDEST_TARGET)?, OLDEST_TARGET)
        }
        lowest => lowest,
    };
    Some(Sample { version, target, text: form.text.clone() })
}

fn assert_judged(samples: &[Sample], is_legal: bool) {
    let case = |sample| Case { prelude: prelude(sample), statement: &sample.text, is_legal };
    let mut verdicts = verdicts(&samples.iter().map(case).collect::<Vec<_>>()).into_iter();
    assert_all(samples, |_| {
        let verdict = verdicts.next().unwrap();
        (verdict.is_ok() != is_legal).then(|| format!("ptxas says {verdict:?}"))
    });
}

#[test]
#[ignore = "needs ptxas and ../shared"]
fn every_form_assembles_at_its_inferred_version_and_not_below() {
    let forms = forms();
    let lowest = in_parallel(&forms, inferred);
    let mut headers = lowest.iter();
    assert_all(&forms, |_| headers.next().unwrap().is_none().then(|| "nothing is inferred".into()));
    let lowest: Vec<_> = lowest.into_iter().flatten().collect();
    assert_judged(&lowest, true);

    let can_be_older = lowest.into_iter().filter(|form| form.target.since() < Some(form.version));
    let older = can_be_older.map(|form| Sample { version: previous(form.version), ..form });
    assert_judged(&older.collect::<Vec<_>>(), false);
}
