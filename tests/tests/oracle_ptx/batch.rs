//! Gets ptxas's verdict on many statements from few runs of it.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use ptx_tests::ptxas::assemble;
use ptx_tests::samples::Sample;

/// A refusal holds the reason.
pub type Verdict = Result<(), String>;

/// The most statements in one module. ptxas reads them again after each syntax error.
const BATCH: usize = 400;

/// A statement, and the module that has `@BODY@` in its place.
pub struct Case<'a> {
    pub prelude: String,
    pub statement: &'a str,
    /// What we expect. ptxas finds some faults only in a module that has no other, and some
    /// statements clash, so a case that comes out otherwise is assembled again on its own.
    pub is_legal: bool,
}

impl<'a> Case<'a> {
    pub fn new(sample: &'a Sample, is_legal: bool) -> Self {
        Self { prelude: sample.prelude(), statement: &sample.text, is_legal }
    }

    fn alone(&self) -> Verdict {
        let module = self.prelude.replace("@BODY@", self.statement);
        assemble(&module).map(drop).map_err(|refusal| match refusal.errors.first() {
            Some(error) => error.message.clone(),
            None => "ptxas crashed".into(),
        })
    }

    /// Cases that differ in this cannot share a function.
    fn company(&self) -> (&str, bool, bool) {
        let ends_thread = ["ret", "exit", "trap", "bra", "brx"]
            .iter()
            .any(|mnemonic| self.statement.starts_with(mnemonic));
        (&self.prelude, ends_thread, self.statement.contains(".cta_group::2"))
    }
}

/// What ptxas says of each case.
pub fn verdicts(cases: &[Case<'_>]) -> Vec<Verdict> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, case) in cases.iter().enumerate() {
        groups.entry(case.company()).or_default().push(index);
    }
    let batches: Vec<_> = groups.values().flat_map(|group| group.chunks(BATCH)).collect();
    let judged = in_parallel(&batches, |batch| {
        let mut refused = BTreeMap::new();
        sift(cases, batch, &mut refused);
        let verdict = |&index: &usize| {
            let (case, verdict) = (&cases[index], refused.remove(&index).map_or(Ok(()), Err));
            (index, if verdict.is_ok() == case.is_legal { verdict } else { case.alone() })
        };
        batch.iter().map(verdict).collect::<Vec<_>>()
    });
    judged.into_iter().flatten().collect::<BTreeMap<_, _>>().into_values().collect()
}

/// Takes the statements that ptxas blames out of `batch`, until it assembles the rest.
fn sift(cases: &[Case<'_>], batch: &[usize], refused: &mut BTreeMap<usize, String>) {
    let prelude = &cases[batch[0]].prelude;
    let first_line = prelude.lines().take_while(|line| !line.contains("@BODY@")).count() + 1;
    let mut left = batch.to_vec();
    while !left.is_empty() {
        let body: Vec<_> = left.iter().map(|&index| cases[index].statement).collect();
        let Err(refusal) = assemble(&prelude.replace("@BODY@", &body.join("\n"))) else { return };
        let mut is_narrowed = false;
        for error in &refusal.errors {
            let blamed = match error.line.map(|line| line.checked_sub(first_line)) {
                Some(Some(position)) => left.get(position..=position).unwrap_or_default(),
                Some(None) => &left,
                None => &[],
            };
            for &index in blamed {
                refused.entry(index).or_insert_with(|| error.message.clone());
                is_narrowed = true;
            }
        }
        left.retain(|index| !refused.contains_key(index));
        if !is_narrowed {
            // The fault has no line. Those that we expect to fail will be assembled alone anyway.
            let count = left.len();
            left.retain(|&index| cases[index].is_legal);
            match left[..] {
                _ if left.len() < count => {}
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
