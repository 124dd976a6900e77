//! The arithmetic of runs of statements. It is private, and stands alone, so its file is compiled here.

#[allow(dead_code)]
#[path = "../../../ptx-core/src/assembler/layout/stride.rs"]
mod private;

use private::Stride;

#[test]
fn a_run_moves_the_address_as_its_parts_do() {
    let parts = [0, 1, 3, 8].map(Stride::bytes).into_iter();
    let parts = parts.chain([1, 2, 4, 16].map(Stride::alignment)).chain([Stride::origin(5)]);
    let pairs = parts.clone().flat_map(|a| parts.clone().map(move |b| (a, b)));
    for ((a, b), (c, d)) in pairs.clone().flat_map(|x| pairs.clone().map(move |y| (x, y))) {
        for address in (0..20).chain([u64::MAX - 2]) {
            let stepped = d.from(c.from(b.from(a.from(address))));
            assert_eq!(a.then(b).then(c.then(d)).from(address), stepped);
        }
    }
}
