//! Draws the control-flow graph of each function, as Graphviz DOT.

mod common;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use ptx_core::nvptx::module::{Module, Node, ParseOptions, Place, Statement};
use ptx_core::passes::{Block, Blocks, Graph};

/// The most characters in a line of a node. Longer instructions go on in further lines.
const WIDTH: usize = 100;

/// Prints the control-flow graph of each function in PTX modules, as Graphviz DOT.
///
/// A dashed edge falls through, and a block with a double border can leave the function.
#[derive(Parser)]
#[command(name = "cfg", version)]
struct Arguments {
    #[command(flatten)]
    inputs: common::Inputs,
}

/// The lines that show a block's labels and instructions.
fn lines(block: &Block<&Node<Statement>>) -> Vec<String> {
    let mut lines = Vec::new();
    for statement in &block.steps {
        match &statement.value {
            Statement::Label(name) => lines.push(format!("{name}:")),
            Statement::Instruction(guarded) => {
                let mut line = String::from(" ");
                for word in guarded.to_string().split(' ') {
                    if line.len() + word.len() >= WIDTH {
                        lines.push(std::mem::replace(&mut line, " ".repeat(5)));
                    }
                    line.extend([" ", word]);
                }
                lines.push(line);
            }
            _ => {}
        }
    }
    lines
}

/// Names and instructions are ASCII with no `"` or `\`, so they can stand in quotes as they are.
fn draw(
    out: &mut impl Write,
    name: &str,
    blocks: &Blocks<&Node<Statement>>,
    graph: &Graph,
) -> io::Result<()> {
    writeln!(out, "digraph \"{name}\" {{\n  label=\"{name}\"; labelloc=t; fontname=monospace;")?;
    writeln!(out, "  node [shape=box, fontname=monospace];")?;
    for (number, block) in blocks.iter().enumerate() {
        // Graphviz limits the length of one string, but not of a sum of them.
        write!(out, "  b{number} [label=\"\"")?;
        for line in lines(block) {
            write!(out, "\n    + \"{line}\\l\"")?;
        }
        writeln!(out, "{}];", if graph.can_exit(number) { ", peripheries=2" } else { "" })?;
    }
    for (from, to) in graph.edges() {
        let style = if graph.fall_through(from) == Some(to) { " [style=dashed]" } else { "" };
        writeln!(out, "  b{from} -> b{to}{style};")?;
    }
    writeln!(out, "}}")
}

fn main() -> ExitCode {
    Arguments::parse().inputs.run(|source, output| {
        let module = source.module(ParseOptions::new());
        for function in module.iter().flat_map(Module::functions) {
            let blocks = Blocks::split(&function.body);
            match blocks.graph() {
                Ok(graph) => draw(output, &function.head.name, &blocks, &graph)?,
                Err(error) => match blocks[error.block()].steps[error.step()].place() {
                    Place::Text { line, column } => source.error(line as _, column as _, 1, error),
                    _ => source.error(1, 1, 1, error),
                },
            }
        }
        Ok(())
    })
}
