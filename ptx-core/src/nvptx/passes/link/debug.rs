//! Keeps the line information of linked modules apart.

use alloc::format;

use hashbrown::HashMap;

use crate::nvptx::Name;
use crate::nvptx::module::{DebugLabel, Item, Module, Node, SectionLine, Statement};

/// Numbers the files of all modules from 1, as they are first named.
pub(super) fn renumber_files<I>(modules: &mut [Module<I>]) {
    let mut count = 0;
    for module in modules {
        let mut numbers = HashMap::new();
        let mut renumber = |index: &mut u32| {
            *index = *numbers.entry(*index).or_insert_with(|| {
                count += 1;
                count
            });
        };
        for item in &mut module.items {
            if let Item::File(file) = &mut item.value {
                renumber(&mut file.index);
            }
        }
        for item in &mut module.items {
            if let Item::IntermediateSource(blocks) = &mut item.value {
                blocks.iter_mut().for_each(|block| renumber(&mut block.file));
            }
        }
        for statement in module.functions_mut().flat_map(|function| &mut function.body) {
            match &mut statement.value {
                Statement::Loc(loc) => {
                    renumber(&mut loc.position.file);
                    loc.inlined.iter_mut().for_each(|inlined| renumber(&mut inlined.at.file));
                }
                Statement::IntermediateLoc(position) => renumber(&mut position.file),
                _ => {}
            }
        }
    }
}

/// A `.loc` can name its function by an offset into `.debug_str`. The strings of a later module no
/// longer start that section, so they get a label to count from.
pub(super) fn join_strings<I>(modules: &mut [Module<I>]) {
    for (position, module) in modules.iter_mut().enumerate().skip(1) {
        let (start, mut is_needed) = (Name::trusted(&format!("$L__debug_str${position}")), false);
        for statement in module.functions_mut().flat_map(|function| &mut function.body) {
            if let Statement::Loc(loc) = &mut statement.value
                && let Some(inlined) = &mut loc.inlined
                && matches!(inlined.function_name.label, DebugLabel::Section(_))
            {
                (inlined.function_name.label, is_needed) = (DebugLabel::Name(start.clone()), true);
            }
        }
        let mut sections = module.items.iter_mut().filter_map(|item| match &mut item.value {
            Item::Section(section) if is_needed && section.name == "debug_str" => Some(section),
            _ => None,
        });
        if let Some(strings) = sections.next() {
            strings.lines.insert(0, Node::new(SectionLine::Label(start)));
        }
    }
}
