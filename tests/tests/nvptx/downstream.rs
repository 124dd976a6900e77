//! A set of our own, which adds an instruction to the shipped one, in whole modules.

use ptx_core::nvptx::isa::Inst;
use ptx_core::nvptx::module::{FindingKind, Function, Module};
use ptx_core::nvptx::rules::{ptx, reg, value};
use ptx_core::nvptx::{Operand, Ptx, Reg, Target, Type};
use ptx_core::prelude::*;
use ptx_core::print::Version;

#[ptx_instr(isa = Ptx)]
#[derive(Clone, Debug, PartialEq)]
enum Extended {
    #[ptx_instr("add.carryless.<ty> <d>, <a>, <b>", requires = ptx(9, 0).sm(100))]
    CarrylessAdd {
        #[ptx_instr(one_of(B32, B64))]
        ty: Type,
        #[ptx_instr(def, is = reg(ty))]
        d: Reg,
        #[ptx_instr(is = value(ty))]
        a: Operand,
        #[ptx_instr(is = value(ty))]
        b: Operand,
    },
    #[ptx_instr(nest)]
    Shipped(Inst),
}

const TEXT: &str = "\
.version 9.0
.target sm_100

.entry k()
{
\t.reg .pred p;
\t.reg .b32 x, y;

\tadd.s32 x, y, 1;
\t@p add.carryless.b32 y, x, 5; // ours
\tret;
}
";

#[test]
fn it_parses_prints_and_has_bytes() {
    assert_eq!(Module::parse(TEXT).unwrap_err()[0].line(), 10);
    let module: Module<Extended> = TEXT.parse().unwrap();
    let instructions = module.functions().flat_map(Function::instructions);
    let are_ours =
        instructions.map(|guarded| matches!(guarded.instruction, Extended::CarrylessAdd { .. }));
    assert_eq!(are_ours.collect::<Vec<_>>(), [false, true, false]);
    assert_eq!(module.to_string(), TEXT);
    assert_eq!(Module::from_bytes(&module.to_bytes()), Ok(module));
}

#[test]
fn its_rules_hold_and_count_for_the_lowest_header() {
    let module: Module<Extended> = TEXT.parse().unwrap();
    assert_eq!(module.validate(), []);
    assert_eq!(module.lowest_version_and_target(), Some((Version::new(9, 0), Target::sm(100))));

    let broken: Module<Extended> =
        TEXT.replace("sm_100", "sm_90").replace("x, 5", "p, 5").parse().unwrap();
    let found: Vec<_> =
        broken.validate().iter().map(|finding| (finding.kind(), finding.field())).collect();
    assert_eq!(found, [(FindingKind::Target, None), (FindingKind::Operand, Some("a"))]);
}
