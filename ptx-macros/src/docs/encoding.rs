//! An instruction's other syntaxes and its bits, as far as its own declaration shows them.

use quote::ToTokens;
use syn::Ident;

use super::line::{Line, code};
use super::rules::condition_doc;
use crate::model::{Field, Item, Variant, types};
use crate::syntax::bits::{PerCpu, Range};

/// A paragraph, and then a line for each alias and twin.
pub fn aliases_doc(item: &Item, variant: &Variant) -> Vec<Line> {
    let when = |line: Line, condition: Option<_>| match condition {
        Some(condition) => line + ", if " + condition_doc(condition) + ".",
        None => line + ".",
    };
    let aliases = variant.options.aliases.iter().map(|alias| {
        let mut text = alias.template.value();
        if !item.is_format() {
            text = text.replace("<self>", &variant.mnemonic);
        }
        let verb = if alias.prints { "Also written" } else { "Also read as" };
        when(format!("- {verb} {}", code(&text)).into(), alias.condition.as_ref())
    });
    let twins = variant.options.twins.iter().map(|twin| {
        when(format!("- Short for [`{0}`](Self::{0})", twin.long).into(), twin.condition.as_ref())
    });
    aliases.chain(twins).collect()
}

/// "Encoding: .." if there is anything to say.
pub fn encoding_doc(item: &Item, variant: &Variant) -> Option<String> {
    let (options, mut parts) = (&variant.options, Vec::new());
    let format = &options.format;
    let base = variant.wrapped().map(|wrapped| &wrapped.ty).or(format.like.as_ref());
    let base = base.map(types::innermost).and_then(types::bare_path);
    parts.extend(base.map(|base| {
        format!("the word of {}", code(&base.to_token_stream().to_string().replace(' ', "")))
    }));
    parts.extend(format.width.map(|(width, _)| format!("{width} bits")));
    parts.extend((format.is_big_endian == Some(true)).then(|| "big-endian".to_string()));
    parts.extend(variant.runs().iter().map(|codes| format!("code {codes}")));
    parts.extend(options.op.iter().map(|op| {
        let pieces: Vec<_> = op.value.iter().map(|piece| format!("{piece:#x}")).collect();
        format!("opcode `{}`{}", pieces.join(", "), on(op.cpu.as_ref()))
    }));
    parts.extend(format.op_bits.iter().map(|bits| format!("the opcode in {}", places(bits))));
    parts.extend(format.fixed.iter().map(|PerCpu { cpu, value: (at, value), .. }| {
        format!("`{} = {value:#b}`{}", range(*at), on(cpu.as_ref()))
    }));
    parts.extend(variant.form().iter().flat_map(|form| &form.fields).flat_map(field));
    let has_bits = item.has_machine_code() && variant.nested().is_none() || item.places_bits();
    (has_bits && !parts.is_empty()).then(|| format!("Encoding: {}.", parts.join("; ")))
}

fn field(field @ Field { name, options, .. }: &Field) -> Vec<String> {
    match field.is_trailing {
        true => vec![format!("`{name}` after the word")],
        false => options.bits.iter().map(|bits| format!("`{name}` in {}", places(bits))).collect(),
    }
}

fn places(bits: &PerCpu<Vec<Range>>) -> String {
    let ranges: Vec<_> = bits.value.iter().copied().map(range).collect();
    format!("`{}`{}", ranges.join(", "), on(bits.cpu.as_ref()))
}

fn range(Range { high, low }: Range) -> String {
    if high == low { high.to_string() } else { format!("{high}:{low}") }
}

fn on(cpu: Option<&Ident>) -> String {
    cpu.map(|cpu| format!(" on `{cpu}`")).unwrap_or_default()
}
