//! The `mov` between two registers.

use ptx_core::nvptx::passes::{CopyError, copy_declared_reg, copy_reg};
use ptx_core::nvptx::rules::Shape;
use ptx_core::nvptx::{PhysicalReg, Reg, RegClass, SpecialReg, Type, VectorSize};
use ptx_core::prelude::*;

#[test]
fn classes_of_one_width_have_a_move_and_no_others() {
    let mut moves = Vec::new();
    for &dst in RegClass::ALL {
        for &src in RegClass::ALL {
            match copy_reg(Reg::numbered(dst, 1), Reg::numbered(src, 2)) {
                Ok(mov) => {
                    assert!(mov.is_move());
                    moves.push(mov.to_string());
                }
                Err(error) => assert!(matches!(error, CopyError::UnequalWidths { .. })),
            }
        }
    }
    assert_eq!(moves.len(), 1 + 2 * 2 + 3 * 3 + 2 * 2);
    for mov in
        ["pred %p1, %p2", "b16 %h1, %rs2", "f64 %fd1, %fd2", "b64 %rd1, %fd2", "b32 %f1, %hh2"]
    {
        assert!(moves.contains(&format!("mov.{mov}")), "{mov}");
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let refusal = |dst: Reg, src: Reg| copy_reg(dst, src).unwrap_err().to_string();
    assert_eq!(
        refusal(Reg::p(1), Reg::r(1)),
        "cannot copy a .b32 register to a .pred one: their widths differ"
    );
    assert_eq!(refusal(SpecialReg::Tid.x(), Reg::r(1)), "`%tid.x` cannot be written");
    assert!(refusal(Reg::rd(1), PhysicalReg::Sp.into()).starts_with("`%SP` has no class"));
    let byte = || (Reg::r(1), Type::U8.into());
    assert_eq!(copy_declared_reg(byte(), byte()), Err(CopyError::NoMove(Type::U8.into())));
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_takes_every_move() {
    use Type::{B8, B16, B32, B64, B128, F16, F16x2, F32, F64, Pred, S16, S32, S64, U16, U32, U64};
    let scalars =
        [Pred, B8, B16, U16, S16, F16, B32, U32, S32, F32, F16x2, B64, U64, S64, F64, B128];
    let mut shapes = scalars.map(Shape::from).to_vec();
    for vector in [VectorSize::V2, VectorSize::V4] {
        shapes.extend([B16, F16, U32, F32].map(|ty| Shape { ty, vector }));
    }
    shapes.extend([U64, F64].map(|ty| Shape { ty, vector: VectorSize::V2 }));
    let registers: Vec<_> = (0..).map(Reg::h).zip(shapes).collect();

    let mut text = ".version 9.5\n.target sm_107\n.entry k() {\n.reg .b32 %r0; .reg .b64 %rd0; .reg .pred %p0;\n".to_owned();
    text.extend(registers.iter().map(|(reg, shape)| format!(".reg {shape} {reg};\n")));
    let pairs = registers.iter().flat_map(|dst| registers.iter().map(move |src| (dst, src)));
    let mut moves: Vec<_> =
        pairs.filter_map(|(dst, src)| copy_declared_reg(dst.clone(), src.clone()).ok()).collect();
    assert_eq!(moves.len(), 1 + 16 + 25 + 16 + 1 + 5 * 4);
    for special in
        [SpecialReg::Tid.x(), SpecialReg::Clock64.into(), SpecialReg::IsExplicitCluster.into()]
    {
        let fitting = [Reg::r(0), Reg::rd(0), Reg::p(0)].map(|dst| copy_reg(dst, special.clone()));
        moves.push(fitting.into_iter().find_map(Result::ok).unwrap());
    }
    text.extend(moves.iter().map(|mov| format!("{mov};\n")));
    ptx_tests::ptxas::assert_assembles(&(text + "}\n"));
}
