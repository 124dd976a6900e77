//! The version and the target that a module asks for are the lowest that ptxas takes.

use ptx_core::nvptx::Target;
use ptx_core::print::Version;
use ptx_tests::samples::{Sample, assert_all, forms};

use crate::batch::{assert_judged, in_parallel};

const OLDEST_TARGET: Target = Target::sm(75);
/// The last version before each `.0`, from 2.0 on.
const LAST_MINORS: [u8; 8] = [5, 3, 2, 3, 1, 5, 8, 8];

fn previous(version: Version) -> Version {
    match version.minor {
        0 => Version::new(version.major - 1, LAST_MINORS[usize::from(version.major) - 2]),
        minor => Version::new(version.major, minor - 1),
    }
}

/// `form` under the header that we infer for it.
fn inferred(form: &Sample) -> Option<Sample> {
    let module = form.module().ok()?;
    let (version, target) = match module.lowest_version_and_target()? {
        (_, target) if target < OLDEST_TARGET => {
            (module.lowest_version(OLDEST_TARGET)?, OLDEST_TARGET)
        }
        lowest => lowest,
    };
    Some(Sample { version, target, text: form.text.clone() })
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
