//! A module as the compiler has read it, and found it fit to draw with.

use std::collections::BTreeSet;

use wgpu::naga::{
    self, AddressSpace, Expression, Function, GlobalVariable, Handle, Statement, valid,
};

use super::ir::{called_from, range, statements};
use super::{errors, text::Text};
use crate::assets::{Diagnostic, Error};

pub(super) struct Compiled {
    pub module: naga::Module,
    pub info: valid::ModuleInfo,
    /// The indices of the engine's entry points. A look's own are never run.
    entry_points: Vec<usize>,
    /// The hook's function if none of them calls it, for another module's will.
    pub idle_hook: Option<Handle<Function>>,
}

impl Compiled {
    pub fn new(text: &Text) -> Result<Self, Error> {
        let module = naga::front::wgsl::parse_str(text.all)
            .map_err(|error| text.error(errors::of_parsing(text, &error)))?;
        let info =
            valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
                .validate(&module)
                .map_err(|error| text.error(errors::of_validation(text, &module, &error)))?;
        let is_engines = |&index: &usize| {
            text.engine_declarations().any(|it| it.name == module.entry_points[index].name)
        };
        let entry_points: Vec<_> = (0..module.entry_points.len()).filter(is_engines).collect();
        let called =
            called_from(&module, entry_points.iter().map(|&i| &module.entry_points[i].function));
        let idle_hook = named(&module, text.hook.function()).filter(|hook| !called.contains(hook));
        let compiled = Self { module, info, entry_points, idle_hook };
        compiled.check_globals(text).map_err(|fault| text.error(fault))?;
        Ok(compiled)
    }

    /// The functions from which all that runs is called.
    pub fn roots(&self) -> impl Iterator<Item = &Function> {
        let entry = |&i: &usize| &self.module.entry_points[i].function;
        let hook = self.idle_hook.map(|hook| &self.module.functions[hook]);
        self.entry_points.iter().map(entry).chain(hook)
    }

    pub fn reaches(&self) -> BTreeSet<String> {
        let reached = self.module.global_variables.iter().filter(|&(it, _)| self.is_reached(it));
        reached.filter_map(|(_, global)| global.name.clone()).collect()
    }

    /// A call such as `f(&a[i])` or `f(&a.b)`, on which naga's writer for Vulkan panics.
    pub fn pointer_to_a_part(&self) -> Option<Diagnostic> {
        let span = called_from(&self.module, self.roots()).into_iter().find_map(|handle| {
            let function = &self.module.functions[handle];
            let is_part = |&argument: &Handle<Expression>| {
                let ty = self.info[handle][argument].ty.inner_with(&self.module.types);
                let kind = &function.expressions[argument];
                ty.pointer_space().is_some()
                    && matches!(kind, Expression::Access { .. } | Expression::AccessIndex { .. })
            };
            statements(vec![&function.body]).find_map(|(statement, span)| match statement {
                Statement::Call { arguments, .. } if arguments.iter().any(is_part) => Some(span),
                _ => None,
            })
        })?;
        let message = "a pointer to a part of a variable cannot be passed on every adapter";
        let help = "copy the part into a `var` of its own, pass that, and copy it back";
        Some(Diagnostic::error(range(span), message).help(help))
    }

    fn is_reached(&self, global: Handle<GlobalVariable>) -> bool {
        self.entry_points.iter().any(|&i| !self.info.get_entry_point(i)[global].is_empty())
    }

    fn check_globals(&self, text: &Text) -> Result<(), Diagnostic> {
        for (handle, global) in self.module.global_variables.iter() {
            let span = range(self.module.global_variables.get_span(handle));
            let (message, help) = match global.space {
                _ if !text.is_own(&span) => continue,
                _ if global.binding.is_some() => errors::OWN_BINDING,
                AddressSpace::WorkGroup if self.is_reached(handle) => {
                    ("only a compute shader has workgroup variables", "use `var<private>`")
                }
                _ => continue,
            };
            return Err(Diagnostic::error(span, message).help(help));
        }
        Ok(())
    }
}

fn named(module: &naga::Module, name: &str) -> Option<Handle<Function>> {
    module.functions.fetch_if(|function| function.name.as_deref() == Some(name))
}
