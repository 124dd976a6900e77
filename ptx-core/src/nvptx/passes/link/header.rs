//! Chooses the header of a linked module.

use alloc::vec::Vec;

use super::{Conflict, LinkError, LinkPlace, place_of};
use crate::Instruction;
use crate::nvptx::module::{Item, Module, Node, Place};
use crate::nvptx::validate::meaning::Reliance;
use crate::nvptx::{Reg, Target};
use crate::registers::Registers;

/// An empty module with the newest `.version` of `modules`, and a `.target` that has all of theirs.
pub(super) fn for_all<I>(modules: &[Module<I>]) -> Result<Module<I>, LinkError>
where
    I: Instruction + Registers<Reg>,
{
    let (target, chooser) = target(modules)?;
    let newest = modules.iter().map(|module| *module.version).chain(target.since()).max();
    let mut linked = Module::new(newest.unwrap_or(*modules[0].version), target);
    linked.version.set_comments(modules[0].version.comments().into());
    linked.version.set_place(modules[0].version.place());
    linked.target.set_place(modules[0].target.place());
    linked.target.debug = modules.iter().all(|module| module.target.debug);

    let mut conflicts = Vec::new();
    let mut agreed = Agreed { modules, conflicts: &mut conflicts };
    let size = agreed.value("`.address_size`", |it| {
        it.address_size.as_ref().map(|size| (size.value, size.place()))
    });
    linked.address_size = size.map(Node::new);
    linked.target.textures =
        agreed.value("texture mode", |it| Some((it.target.textures?, it.target.place())));
    let maps_doubles =
        agreed.value("`map_f64_to_f32`", |it| Some((it.target.map_f64_to_f32, it.target.place())));
    linked.target.map_f64_to_f32 = maps_doubles == Some(true);

    let mut metadata = modules.iter().enumerate().filter_map(|(position, module)| {
        let item = module.items.iter().find(|item| matches!(item.value, Item::Metadata(_)))?;
        Some(place_of(position, item))
    });
    if let Some(first) = metadata.next() {
        let message = "only one module can have a `.metadata_section`";
        conflicts.extend(metadata.map(|later| Conflict::between(later, first, message)));
    }
    for (position, module) in modules.iter().enumerate() {
        if let Some(change) = Reliance::of(module).changed_by(*linked.version, target) {
            let (here, other) = (place_of(position, &module.target), &modules[chooser].target);
            let message = format_args!(
                "under `.version {}` and `.target {target}`, {change}",
                *linked.version
            );
            conflicts.push(Conflict::between(here, place_of(chooser, other), message));
        }
    }
    LinkError::unless_empty(conflicts).map(|()| linked)
}

/// The lowest target that runs the code of every module, and the last module that raised it.
fn target<I>(modules: &[Module<I>]) -> Result<(Target, usize), Conflict> {
    let (mut target, mut chooser) = (modules[0].target.arch, 0);
    for (position, module) in modules.iter().enumerate() {
        let stated = module.target.arch;
        let mut candidates = [target, stated].into_iter().chain(Target::ALL.iter().copied());
        let Some(both) = candidates.find(|it| it.runs_code_for(target) && it.runs_code_for(stated))
        else {
            let (here, other) = (place_of(position, &module.target), &modules[chooser].target);
            let message = format_args!("no GPU runs the code for both {stated} and {target}");
            return Err(Conflict::between(here, place_of(chooser, other), message));
        };
        if both != target {
            (target, chooser) = (both, position);
        }
    }
    Ok((target, chooser))
}

/// Finds what the modules must agree on.
struct Agreed<'a, I> {
    modules: &'a [Module<I>],
    conflicts: &'a mut Vec<Conflict>,
}

impl<I> Agreed<'_, I> {
    /// The value of those modules that state one.
    fn value<T: PartialEq>(
        &mut self,
        what: &str,
        stated: impl Fn(&Module<I>) -> Option<(T, Place)>,
    ) -> Option<T> {
        let mut values = self.modules.iter().enumerate().filter_map(|(module, it)| {
            stated(it).map(|(value, place)| (value, LinkPlace { module, place }))
        });
        let (first, first_place) = values.next()?;
        for (_, place) in values.filter(|(value, _)| *value != first) {
            let message = format_args!("the modules must have the same {what}");
            self.conflicts.push(Conflict::between(place, first_place, message));
        }
        Some(first)
    }
}
