//! Hardware encodings: formats and a table for instructions, `BitField` for an operand.

mod encoded;
mod format;
mod operand;
mod table;
mod twins;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

pub use twins::long_form;

use super::bounds::Bounds;
use super::shown_at;
use crate::model::{Body, Item, Variant};

pub fn expand(item: &Item) -> TokenStream {
    if !item.has_machine_code() {
        return operand::expand(item);
    }
    let mut bounds = Bounds::of_print(item);
    bounds.add_for_construction();
    bounds.add_for_fields(&quote!(__ptx::BitField<__Cpu>));
    bounds.add_for_wrapped(&quote!(__ptx::Encoded<Cpu = __Cpu>));
    let (cpu, formats) = (cpu_type(item), format::constants(item));
    let has_format = (!item.is_enum).then(|| format::has_format(item, &bounds));
    let encoded = (!item.is_layout()).then(|| encoded::expand(item, &bounds));
    let table = is_whole(item).then(|| table::expand(item, &bounds));
    quote! {
        type __Cpu = #cpu;
        const __CPUS: __ptx::usize = <__Cpu as __ptx::Cpu>::NAMES.len();
        #formats #has_format #encoded #table
    }
}

/// Whether it assembles alone. A struct may leave its opcode or its width to a set.
fn is_whole(item: &Item) -> bool {
    let (format, has_op) = (&item.defaults.format, !item.defaults.op.is_empty());
    let says_all = match (&format.like, format.width) {
        (Some(_), _) => has_op,
        (None, width) => width.is_some() && has_op != format.op_bits.is_empty(),
    };
    item.is_set() || !item.is_enum && !item.is_layout() && says_all
}

/// See [`super::fallback`].
pub fn fallback(item: &Item) -> Vec<TokenStream> {
    if !item.has_machine_code() {
        return operand::fallback(item).into_iter().collect();
    }
    let (cpu, bounds) = (cpu_type(item), Bounds::new(item));
    let [has_format, encoded, code] = [quote!(HasFormat), quote!(Encoded), quote!(MachineCode)]
        .map(|name| bounds.implement(quote!(__ptx::#name)));
    let (pack, unpack) = (encoded::pack_signature(), encoded::unpack_signature());
    let (assemble, disassemble) =
        (table::assemble_signature(quote!(__assemble)), table::disassemble_signature());
    vec![quote! {
        type __Cpu = #cpu;
        #has_format {
            type Cpu = __Cpu;
            const FORMAT: &'static __ptx::Format = &__ptx::Format { is_mistaken: true, ..__ptx::Format::EMPTY };
        }
        #encoded {
            type Cpu = __Cpu;
            const FORMS: __ptx::Forms = __ptx::Forms::Layouts(&[], &[]);
            #pack { loop {} }
            #unpack { loop {} }
        }
        #code {
            type Cpu = __Cpu;
            #assemble { loop {} }
            #disassemble { loop {} }
            fn __encoding(&self, _: __Cpu) -> &'static __ptx::Encoding { loop {} }
            fn __next_twin(&mut self, _: __ptx::usize) -> __ptx::Option<__ptx::usize> { loop {} }
        }
    }]
}

/// The `cpu` that it states, or else that of the first thing that it builds on.
fn cpu_type(item: &Item) -> TokenStream {
    let of_variant = |variant: &Variant| match (&variant.body, &variant.options.format.like) {
        (Body::Wrapped(wrapped), _) => {
            let instance = &wrapped.instance;
            Some(quote_spanned!(shown_at(instance)=> <#instance as __ptx::Encoded>::Cpu))
        }
        (_, Some(like)) => Some(quote_spanned!(shown_at(like)=> <#like as __ptx::HasFormat>::Cpu)),
        (_, None) => None,
    };
    let own = item.options.cpu.as_ref().map(|cpu| quote!(#cpu));
    own.or_else(|| item.variants.iter().find_map(of_variant)).unwrap_or_else(|| quote!(()))
}
