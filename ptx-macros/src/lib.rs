//! tmp
use proc_macro::TokenStream;
/// a
#[proc_macro_attribute] pub fn ptx_instr(_: TokenStream, i: TokenStream) -> TokenStream { i }
/// b
#[proc_macro_derive(PtxInstr, attributes(ptx_instr))] pub fn d(_: TokenStream) -> TokenStream { TokenStream::new() }
