//! Makes each basic block count the threads that run it, as a profiler would.

mod common;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use ptx_core::nvptx::isa::{Red, ReduceOp};
use ptx_core::nvptx::module::{
    Comment, Declarator, Item, Linkage, Module, Node, ParseOptions, Statement, Storage, Variables,
};
use ptx_core::nvptx::{Address, Name, Space, Type};

/// Prints PTX modules with a global array of 64-bit counters, one for each basic block.
#[derive(Parser)]
#[command(name = "instrument", version)]
struct Arguments {
    #[command(flatten)]
    inputs: common::Inputs,
}

/// `block_counts`, or a longer name if the input has that word anywhere.
fn unused_name(text: &[u8]) -> Name {
    let (text, mut name) = (String::from_utf8_lossy(text), "block_counts".to_owned());
    let taken =
        text.split(&name).skip(1).map(|after| after.bytes().take_while(|&b| b == b'_').count());
    if let Some(underscores) = taken.max() {
        name += &"_".repeat(underscores + 1);
    }
    Name::new(&name).expect("it is an identifier")
}

fn instrument(module: &mut Module, counters: Name) {
    let mut count = 0_u32;
    for function in module.functions_mut() {
        let name = function.head.name.clone();
        function.edit_blocks(|blocks| {
            for (number, block) in blocks.iter_mut().enumerate() {
                let counter = Address::new(&counters, 8 * i64::from(count));
                let add = Red::new(ReduceOp::Add, Type::U64, counter, 1).with_space(Space::Global);
                let mut add = Node::new(Statement::instruction(add));
                add.add_comment(Comment::line(&format!("block {number} of {name}")).trailing());
                block.steps.insert(block.head(), add);
                count += 1;
            }
        });
    }
    if count > 0 {
        let array = Declarator::array(counters, count.into());
        let array =
            Variables::new(Storage::Global, Type::U64, array).with_linkage(Linkage::Visible);
        module.items.insert(0, Item::from(array).into());
    }
}

fn main() -> ExitCode {
    Arguments::parse().inputs.run(|source, output| {
        let Some(mut module) = source.module(ParseOptions::new()) else { return Ok(()) };
        instrument(&mut module, unused_name(&source.bytes));
        write!(output, "{module}")
    })
}
