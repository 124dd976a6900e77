//! PTX's operands, instructions and modules, with no tool but Rust.

mod built_modules;
mod downstream;
mod findings;
mod lowest_header;
mod matrix;
mod modifiers;
mod module_bytes;
mod module_comments;
mod module_faults;
mod module_text;
mod modules;
mod operands;
mod parser_paths;
mod rules;
mod samples;
mod stored_bytes;
