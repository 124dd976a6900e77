//! Random legal text, made from a table of what llvm-mc accepts and not from the declarations.

use std::fmt::Write;
use std::sync::LazyLock;

use ptx_core::amdgpu::Cpu;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{cpu_named, rows};

/// A row of `opcodes.tsv`.
#[derive(Clone, Copy, Debug)]
pub struct Opcode {
    pub cpu: Cpu,
    pub family: &'static str,
    pub mnemonic: &'static str,
    shape: &'static str,
    modifiers: &'static str,
}

pub static OPCODES: LazyLock<Vec<Opcode>> = LazyLock::new(|| {
    let opcode = |[cpu, family, _, mnemonic, shape, modifiers]: [&'static str; 6]| Opcode {
        cpu: cpu_named(cpu),
        family,
        mnemonic,
        shape,
        modifiers,
    };
    rows(include_str!("../../data/gcn/opcodes.tsv")).map(opcode).collect()
});

impl Opcode {
    /// The numbers after `label` in the shape, as in "vaddr widths 2,3,4".
    fn list(&self, label: &str) -> Vec<u32> {
        let (_, rest) = self.shape.split_once(label).expect("a label");
        match rest.split(';').next().unwrap().trim() {
            "any" => (0..16).collect(),
            "none" => Vec::new(),
            list => {
                list.split(',').map(|number| number.replace('f', "15").parse().unwrap()).collect()
            }
        }
    }

    fn takes(&self, modifier: &str) -> bool {
        self.modifiers.split(' ').any(|name| name == modifier)
    }
}

const NAMED_SCALARS: &str = "flat_scratch_lo flat_scratch_hi vcc_lo vcc_hi tba_lo tba_hi tma_lo \
    tma_hi m0 exec_lo exec_hi src_vccz src_execz src_scc 0.5 -0.5 1.0 -1.0 2.0 -2.0 4.0 -4.0";
const DATA_FORMATS: &str = "INVALID 8 16 8_8 32 16_16 10_11_11 11_11_10 10_10_10_2 2_10_10_10 \
    8_8_8_8 32_32 16_16_16_16 32_32_32 32_32_32_32 RESERVED_15";
const NUM_FORMATS: &str = "UNORM SNORM USCALED SSCALED UINT SINT FLOAT";

pub struct Generator(pub Xoshiro256PlusPlus);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// An instruction of this opcode, not always in the spelling that prints.
    pub fn text(&mut self, opcode: &Opcode) -> String {
        let (operands, modifiers) = match opcode.family {
            _ if opcode.modifiers == "-" => Default::default(),
            "DS" => self.ds(opcode),
            "MIMG" => self.image(opcode),
            _ => self.buffer(opcode),
        };
        let mut text = format!("{} {}", opcode.mnemonic, operands.join(", "));
        modifiers.iter().flatten().for_each(|modifier| write!(text, " {modifier}").unwrap());
        text
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).unwrap().clone()
    }

    fn pick_word(&mut self, words: &str) -> String {
        self.pick(&words.split_whitespace().collect::<Vec<_>>()).into()
    }

    /// A number up to `most`, often at one end.
    fn up_to(&mut self, most: u32) -> u32 {
        let inside = self.0.random_range(0..=most);
        self.pick(&[0, most, inside, inside, inside, inside])
    }

    fn switch(&mut self, opcode: &Opcode, name: &str) -> Option<String> {
        (opcode.takes(name) && self.0.random_ratio(1, 3)).then(|| name.into())
    }

    fn numbered(&mut self, opcode: &Opcode, name: &str, most: u32) -> Option<String> {
        let value = self.up_to(most);
        let forms = [format!("{name}:{value}"), format!("{name}:{value:#x}")];
        (opcode.takes(name) && self.0.random_ratio(2, 3)).then(|| self.pick(&forms))
    }

    fn run(&mut self, file: &str, size: u32, count: u32, step: u32) -> String {
        let first = self.up_to((size - count) / step) * step;
        match count == 1 && self.0.random_ratio(9, 10) {
            true => format!("{file}{first}"),
            false => format!("{file}[{first}:{}]", first + count - 1),
        }
    }

    fn vectors(&mut self, count: u32) -> String {
        self.run("v", 256, count, 1)
    }

    fn scalars(&mut self, cpu: Cpu, count: u32) -> String {
        let numbered = ("s", if cpu == Cpu::Gfx7 { 104 } else { 102 });
        let (file, size) = self.pick(&[numbered, numbered, ("ttmp", 12)]);
        self.run(file, size, count, count.min(4))
    }

    fn scalar_offset(&mut self, cpu: Cpu) -> String {
        let newer = if cpu == Cpu::Gfx8 { "0.15915494" } else { "" };
        match self.0.random_range(0..3) {
            0 => self.scalars(cpu, 1),
            1 => (i64::from(self.up_to(80)) - 16).to_string(),
            _ => self.pick_word(&format!("{NAMED_SCALARS} {newer}")),
        }
    }

    fn element_format(&mut self, cpu: Cpu) -> Option<String> {
        let sixth = if cpu == Cpu::Gfx7 { "SNORM_OGL" } else { "RESERVED_6" };
        let data = format!("BUF_DATA_FORMAT_{}", self.pick_word(DATA_FORMATS));
        let number =
            format!("BUF_NUM_FORMAT_{}", self.pick_word(&format!("{NUM_FORMATS} {sixth}")));
        let parts = [format!("{data},{number}"), format!("{number}, {data}"), data, number];
        let named = format!("format:[{}]", self.pick(&parts));
        let numeric = format!("format:{}", self.up_to(95));
        self.pick(&[Some(named.clone()), Some(named), Some(numeric), None])
    }

    fn buffer(&mut self, opcode: &Opcode) -> (Vec<String>, Vec<Option<String>>) {
        let mut operands = vec![self.scalars(opcode.cpu, 4), self.scalar_offset(opcode.cpu)];
        let offset = self.numbered(opcode, "offset", 4095);
        let [glc, slc, lds, idxen, offen] =
            ["glc", "slc", "lds", "idxen", "offen"].map(|name| self.switch(opcode, name));
        if opcode.shape.ends_with("lds required") {
            return (operands, vec![offset, Some("lds".into()), glc, slc]);
        }
        let tfe = self.switch(opcode, "tfe").filter(|_| lds.is_none());
        let addr64 = self.switch(opcode, "addr64").filter(|_| idxen.is_none() && offen.is_none());
        let count = [&idxen, &offen, &addr64, &addr64].into_iter().flatten().count() as u32;
        operands.insert(0, if count == 0 { "off".into() } else { self.vectors(count) });
        if lds.is_none() {
            operands.insert(0, self.vectors(opcode.list("width")[0] + u32::from(tfe.is_some())));
        }
        let format = self.element_format(opcode.cpu).filter(|_| opcode.family == "MTBUF");
        (operands, vec![format, idxen, offen, addr64, offset, glc, slc, lds, tfe])
    }

    fn swizzle(&mut self) -> String {
        let group = 2 << self.up_to(4);
        let quad = [(); 4].map(|()| self.up_to(3).to_string()).join(",");
        let mask = [(); 5].map(|()| self.pick_word("0 1 p i")).concat();
        let patterns = [
            format!("QUAD_PERM,{quad}"),
            format!("SWAP,{}", group / 2),
            format!("REVERSE, {group}"),
            format!("BROADCAST,{group},{}", self.up_to(group - 1)),
            format!("BITMASK_PERM,\"{mask}\""),
        ];
        format!("offset:swizzle({})", self.pick(&patterns))
    }

    fn ds(&mut self, opcode: &Opcode) -> (Vec<String>, Vec<Option<String>>) {
        let operands = opcode.list("widths").into_iter().map(|count| self.vectors(count)).collect();
        let mut modifiers = [("offset", 65535), ("offset0", 255), ("offset1", 255)]
            .map(|(name, most)| self.numbered(opcode, name, most))
            .to_vec();
        if opcode.mnemonic == "ds_swizzle_b32" && self.0.random_ratio(2, 3) {
            modifiers = vec![Some(self.swizzle())];
        }
        let required = opcode.shape.ends_with("gds required").then(|| "gds".into());
        modifiers.push(required.or(self.switch(opcode, "gds")));
        (operands, modifiers)
    }

    fn image(&mut self, opcode: &Opcode) -> (Vec<String>, Vec<Option<String>>) {
        let mut modifiers = ["unorm", "glc", "slc", "r128", "tfe", "lwe", "da", "d16"]
            .map(|name| self.switch(opcode, name))
            .to_vec();
        let tfe = modifiers.contains(&Some("tfe".into()));
        let dmask = self.pick(&opcode.list(if tfe { "dmask with tfe" } else { "dmask" }));
        modifiers.insert(0, Some(format!("dmask:{dmask}")));
        let channels = if opcode.mnemonic.contains("gather4") { 4 } else { dmask.count_ones() };
        let address = self.pick(&opcode.list("widths"));
        let mut operands = vec![
            self.vectors(channels.max(1) + u32::from(tfe)),
            self.vectors(address),
            self.scalars(opcode.cpu, 8),
        ];
        if opcode.shape.contains("sampler yes") {
            operands.push(self.scalars(opcode.cpu, 4));
        }
        (operands, modifiers)
    }
}
