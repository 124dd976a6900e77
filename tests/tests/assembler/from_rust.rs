//! Programs of typed instructions.

use ptx_core::assembler::{Assembler, Error, ErrorKind};
use ptx_core::machine::{Label, Target};
use ptx_tests::toy::{Directive, Inst};

use super::build;

#[test]
fn typed_statements_give_the_bytes_of_their_text() -> Result<(), Error> {
    let mut asm = Assembler::<Inst>::new(());
    let (top, end) = (asm.named("top"), asm.label());
    asm.bind(top)?;
    asm.push(Inst::Bz { to: end.into() })?;
    asm.push(Inst::Li { value: 1 })?;
    asm.bytes(&[7]);
    asm.align(8)?;
    asm.directive(Directive::La(top.into()))?;
    asm.directive(Directive::Zero(5000))?;
    asm.set_exact(true);
    asm.push(Inst::J { to: top.into() })?;
    asm.bind(end)?;
    let program = asm.finish()?;

    let text = "top: bz end; li 1; .byte 7; .align 8; la top; .zero 5000; .exact 1; j top; end:";
    assert_eq!(program.code(), build(text));
    assert_eq!(program.address(end), Some(program.code().len() as u64));
    assert_eq!(program.symbols().collect::<Vec<_>>(), [("top", 0)]);
    Ok(())
}

#[test]
fn branches_are_right_whether_or_not_they_keep_their_size() -> Result<(), Error> {
    for (gap, is_exact) in [(10, false), (300, false), (5000, false), (10, true), (300, true)] {
        for is_aligned in [false, true] {
            let mut asm = Assembler::<Inst>::new(()).with_origin(0x100);
            let (top, end) = (asm.label(), asm.label());
            asm.set_exact(is_exact);
            asm.bind(top)?;
            asm.push(Inst::Bnz { to: top.into() })?;
            asm.push(Inst::Bz { to: end.into() })?;
            asm.bytes(&vec![0; gap]);
            if is_aligned {
                asm.align(16)?;
            }
            asm.push(Inst::J { to: top.into() })?;
            asm.bind(end)?;
            let program = asm.finish()?;

            let (exact, boundary) = (u8::from(is_exact), if is_aligned { 16 } else { 1 });
            let text = format!(
                ".exact {exact}; top: bnz top; bz end; .zero {gap}; .align {boundary}; j top; end:"
            );
            assert_eq!(program.code(), build(&text), "{text}");
            assert_eq!(program.address(end), Some(0x100 + program.code().len() as u64));
        }
    }
    Ok(())
}

#[test]
fn a_target_may_lie_outside_the_program() -> Result<(), Box<dyn std::error::Error>> {
    let mut asm = Assembler::<Inst>::new(()).with_origin(0x7F00_0000_1000);
    let exit = asm.named("exit");
    asm.bind_to(exit, 0x7F00_0000_1010)?;
    asm.push(Inst::J { to: Target::Address(0x7F00_0000_0FF0) })?;
    asm.push(Inst::J { to: exit.into() })?;
    assert_eq!(asm.build("j exit")?.code(), build("j -16; j 14; j 12"));
    Ok(())
}

#[test]
fn a_misused_label_is_an_error() -> Result<(), Error> {
    let mut asm = Assembler::<Inst>::new(());
    let (bound, unbound) = (asm.label(), asm.label());
    asm.bind(bound)?;
    assert_eq!(asm.bind(bound).unwrap_err().kind(), ErrorKind::Repeated);
    assert_eq!(asm.bind(Label(99)).unwrap_err().kind(), ErrorKind::Undefined);
    assert_eq!(asm.push(Inst::Bz { to: 1.into() }).unwrap_err().kind(), ErrorKind::Instruction);
    asm.push(Inst::Nop)?;
    asm.push(Inst::J { to: unbound.into() })?;
    assert_eq!(asm.finish().unwrap_err().to_string(), "`j L1` at 0x2: `L1` is not defined");

    let mut asm = Assembler::<Inst>::new(());
    let exit = asm.named("exit");
    asm.push(Inst::J { to: exit.into() })?;
    assert_eq!(asm.finish().unwrap_err().to_string(), "`j exit` at 0x0: `exit` is not defined");

    for (gap, kind) in [(1, ErrorKind::Misaligned), (1 << 21, ErrorKind::OutOfReach)] {
        let mut asm = Assembler::<Inst>::new(());
        let top = asm.label();
        asm.bind(top)?;
        asm.directive(Directive::Zero(gap))?;
        asm.push(Inst::J { to: top.into() })?;
        assert_eq!(asm.finish().unwrap_err().kind(), kind);
    }
    Ok(())
}
