//! Gets ptxas's verdict on many statements from few runs of it.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use ptx_tests::ptxas::assemble_within;
use ptx_tests::samples::{Sample, assert_all};

/// A refusal holds the reason.
pub type Verdict = Result<(), String>;

/// The most statements in one module. ptxas reads them again after each syntax error.
const BATCH: usize = 400;
/// Far longer than a batch takes.
const PATIENCE: Duration = Duration::from_secs(10);

/// Samples that differ in this cannot share a function.
fn company(sample: &Sample) -> impl Ord + use<> {
    let Sample { version, target, text } = sample;
    let ends_thread = ["ret", "exit", "trap", "bra", "brx"].iter().any(|op| text.starts_with(op));
    let limits_registers = text.contains("setmaxnreg");
    (*version, *target, ends_thread, limits_registers, text.contains(".cta_group::2"))
}

fn alone(sample: &Sample) -> Verdict {
    let module = sample.prelude().replace("@BODY@", &sample.body());
    assemble_within(&module, PATIENCE).map(drop).map_err(|refusal| match refusal.errors.first() {
        Some(error) => error.message.clone(),
        None => "ptxas crashed or hung".into(),
    })
}

/// A sample, and whether we expect it to be legal.
pub type Case<'a> = (&'a Sample, bool);

/// What ptxas says of each case.
///
/// ptxas finds some faults only in a module that has no other, so a case that does not come out
/// as expected is assembled again on its own.
pub fn verdicts(cases: &[Case<'_>]) -> Vec<Verdict> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, (sample, _)) in cases.iter().enumerate() {
        groups.entry(company(sample)).or_default().push(index);
    }
    let batches: Vec<_> = groups.values().flat_map(|group| group.chunks(BATCH)).collect();
    let judged = in_parallel(&batches, |batch| {
        let mut refused = BTreeMap::new();
        sift(cases, batch, &mut refused);
        let verdict = |&index: &usize| {
            let (sample, is_legal) = cases[index];
            let verdict = refused.remove(&index).map_or(Ok(()), Err);
            (index, if verdict.is_ok() == is_legal { verdict } else { alone(sample) })
        };
        batch.iter().map(verdict).collect::<Vec<_>>()
    });
    judged.into_iter().flatten().collect::<BTreeMap<_, _>>().into_values().collect()
}

/// Holds that ptxas accepts all of `samples`, or that it refuses each.
#[track_caller]
pub fn assert_judged(samples: &[Sample], is_legal: bool) {
    let cases: Vec<_> = samples.iter().map(|sample| (sample, is_legal)).collect();
    let mut verdicts = verdicts(&cases).into_iter();
    assert_all(samples, |_| {
        let verdict = verdicts.next().unwrap();
        (verdict.is_ok() != is_legal).then(|| format!("ptxas says {verdict:?}"))
    });
}

/// Takes the statements that ptxas blames out of `batch`, until it assembles the rest.
fn sift(cases: &[Case<'_>], batch: &[usize], refused: &mut BTreeMap<usize, String>) {
    let prelude = cases[batch[0]].0.prelude();
    let first_line = prelude.lines().take_while(|line| !line.contains("@BODY@")).count() + 1;
    let mut left = batch.to_vec();
    while !left.is_empty() {
        let body: Vec<_> = left.iter().map(|&index| cases[index].0.body()).collect();
        let Err(refusal) = assemble_within(&prelude.replace("@BODY@", &body.join("\n")), PATIENCE)
        else {
            return;
        };
        let mut is_narrowed = false;
        for error in &refusal.errors {
            let position = error.line.and_then(|line| line.checked_sub(first_line));
            if let Some(&index) = position.and_then(|position| left.get(position)) {
                refused.entry(index).or_insert_with(|| error.message.clone());
                is_narrowed = true;
            }
        }
        left.retain(|index| !refused.contains_key(index));
        if refusal.errors.iter().any(|error| error.is_fatal && error.line.is_some()) && is_narrowed
        {
            continue;
        }
        // ptxas has read them all. Those that we still expect to fail will be assembled alone.
        let count = left.len();
        left.retain(|&index| cases[index].1);
        if !is_narrowed && left.len() == count {
            match left[..] {
                [only] => return drop(refused.insert(only, refusal.to_string())),
                _ => {
                    return left
                        .chunks(count.div_ceil(2))
                        .for_each(|half| sift(cases, half, refused));
                }
            }
        }
    }
}

/// `work` of each item, in their order, computed on all cores.
pub fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let (queue, done) = (Mutex::new(items.iter().enumerate()), Mutex::new(BTreeMap::new()));
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some((index, item)) = next() {
                    let result = work(item);
                    done.lock().unwrap().insert(index, result);
                }
            });
        }
    });
    done.into_inner().unwrap().into_values().collect()
}
