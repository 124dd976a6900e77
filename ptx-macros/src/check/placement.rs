//! Which option belongs where.

use crate::errors::Errors;
use crate::model::{Body, Item};
use crate::syntax::options::{Kind, Options, TEMPLATE, Wraps, bare};

type Keys = &'static [&'static str];

const ANY_ITEM: Keys = &["crate = ..", "no_parse", "no_encode"];
const TARGET: Keys = &["isa = ..", "context = ..", "register = .."];
const INSTRUCTION_ITEM: Keys = &["flags = ..", "cpu = ..", "comment = ..", "ordered(..)"];
const SET: Keys = &["opcode = ..", "label = ..", "wrap"];
const RULES: Keys = &[TEMPLATE, "rules(..)", "requires = ..", "check = ..", "ensure = .."];
const FORMAT: Keys =
    &["like = ..", "width = ..", "big_endian", "little_endian", "fixed(..)", "op_bits(..)"];
const INSTRUCTION: Keys = &["flags(..)", "complete = .."];
const OP: Keys = &["op = ..", "op(..)"];
const VARIANT: Keys = &["number = ..", "mnemonic = .."];
const BRANCH: Keys = &["jump", "opposite = .."];
const FLAG: Keys = &["means(..)", "space_of(..)"];
const FIELD_TYPE: Keys = &["modifier", "operand", "register", "cpu", "no_bits"];
const FIELD: Keys = &[
    "def",
    "def_use",
    "access = ..",
    "address",
    "target",
    "space",
    "default",
    "one_of(..)",
    "is = ..",
    "requires = ..",
];
const FIELD_BITS: Keys = &["bits(..)", "signed", "scale = .."];

/// Where an option does belong, for the message.
fn home(key: &'static str) -> &'static str {
    let homes: &[(&[Keys], _)] = &[
        (&[&["requires = .."]], "on an instruction, a field or a spelling"),
        (
            &[&["bits(..)"]],
            "on a field of a packed modifier, of flags, or of an instruction with a `width`",
        ),
        (&[FIELD_BITS], "on a field of an instruction with a `width`"),
        (&[FLAG], "on a field of a layout of flags"),
        (&[&["condition"]], "on a field of an instruction"),
        (&[FIELD, &["skip"]], "on a field of an instruction or an operand"),
        (
            &[&["nest", "nest = ..", "wrap = ..", "wrap"], VARIANT, BRANCH],
            "on a variant of an instruction set",
        ),
        (&[SET], "on an instruction set"),
        (&[ANY_ITEM, TARGET, FIELD_TYPE, &["flags"]], "on the struct or enum itself"),
        (&[INSTRUCTION_ITEM], "on an instruction set or struct"),
        (&[OP, &["stem = .."]], "on one instruction"),
    ];
    let found = homes.iter().find(|(keys, _)| keys.iter().any(|keys| keys.contains(&key)));
    found.map_or("on an instruction that has its own template", |(_, home)| home)
}

fn only(options: &Options, allowed: &[Keys], errors: &mut Errors) {
    for &(key, span) in &options.given {
        if !allowed.iter().any(|keys| keys.contains(&key)) {
            let what =
                if key == TEMPLATE { "a template".into() } else { format!("`{}`", bare(key)) };
            errors.at(span, format!("{what} does not belong here: it goes {}", home(key)));
        }
    }
}

pub fn flag_layout(options: &Options, errors: &mut Errors) {
    only(options, &[&["flags", "crate = .."]], errors);
}

pub fn flag(options: &Options, errors: &mut Errors) {
    only(options, &[&["bits(..)"], FLAG], errors);
}

pub fn item(item: &Item, errors: &mut Errors) {
    let allowed: &[Keys] = match (item.is_instruction(), item.is_enum) {
        _ if item.is_layout() => &[&["crate = ..", "cpu = .."], FORMAT],
        (true, true) => &[ANY_ITEM, TARGET, INSTRUCTION_ITEM, RULES, FORMAT, INSTRUCTION, SET],
        (true, false) => &[
            ANY_ITEM,
            TARGET,
            INSTRUCTION_ITEM,
            RULES,
            FORMAT,
            INSTRUCTION,
            OP,
            &["stem = ..", "mnemonic = ..", "jump"],
        ],
        (false, _) if item.is_spelled() => {
            &[ANY_ITEM, TARGET, FIELD_TYPE, &[TEMPLATE, "requires = .."]]
        }
        (false, _) => &[ANY_ITEM, TARGET, FIELD_TYPE, RULES],
    };
    only(&item.options, allowed, errors);
    if item.options.kind == Some(Kind::Cpu) && !item.is_spelled() {
        errors.at(item.name.span(), "`cpu` goes on an enum of unit variants");
    }
    for variant in &item.variants {
        let allowed: &[Keys] = match &variant.body {
            Body::Wrapped(wrapped) if wrapped.what == Wraps::Set => {
                &[&["nest", "nest = ..", "number = ..", "requires = ..", "jump"]]
            }
            Body::Wrapped(_) => {
                &[&["wrap", "wrap = ..", "flags(..)", "requires = .."], VARIANT, OP, BRANCH]
            }
            // A variant that could not wrap has been reported.
            Body::Form(_) if item.is_instruction() && variant.options.wraps.is_some() => continue,
            Body::Form(_) if item.is_instruction() => {
                &[RULES, FORMAT, INSTRUCTION, OP, VARIANT, BRANCH, &["stem = .."]]
            }
            Body::Form(_) if item.is_spelled() => &[&[TEMPLATE, "requires = .."], VARIANT],
            Body::Form(_) => &[RULES, VARIANT],
        };
        if item.is_enum {
            only(&variant.options, allowed, errors);
        }
    }
    let bits: Keys = match () {
        () if item.has_machine_code() || item.options.is_incomplete => FIELD_BITS,
        () if item.is_packed() => &["bits(..)"],
        () => &[],
    };
    let condition: Keys = if item.is_instruction() { &["condition"] } else { &[] };
    for (variant, form) in item.forms() {
        let bits = if variant.options.is_incomplete { FIELD_BITS } else { bits };
        form.fields
            .iter()
            .for_each(|field| only(&field.options, &[FIELD, bits, condition], errors));
        for &(key, span) in form.skipped.iter().flat_map(|field| &field.options.given) {
            if key != "skip" {
                errors.at(
                    span,
                    format!("a field marked `skip` has no other option: remove `{}`", bare(key)),
                );
            }
        }
    }
}
