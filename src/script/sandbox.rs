//! Rhai with no way out: no files, clock, modules or `eval`, and a limit on all that can grow.

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncRegistration, Map, OptimizationLevel};
use rhai::{ImmutableString, Position};

use super::math;
use super::meter::{self, MOST_ITEMS, Outcome};

scoped_tls_hkt::scoped_thread_local! {
    /// The variables at the top of the running script, which its functions can read.
    pub(super) static CONSTANTS: Map
}

pub(super) const MOST_CALLS: usize = 32;
pub(super) const MOST_VARIABLES: usize = 256;

/// Each with what to write instead. Closures, curried functions and `this` would hold data that
/// is never weighed, and `**` is the platform's own, which a replay cannot rely on.
pub(super) const FORBIDDEN: [(&str, &str); 9] = [
    ("this", "keep what must last in `state`, and reach the actor as `me`"),
    ("import", "a script is one file; a level can give an actor several"),
    ("export", "a script is one file; a level can give an actor several"),
    ("eval", "write the code itself"),
    ("Fn", "call the function by its name"),
    ("call", "call the function by its name"),
    ("curry", "call the function by its name"),
    ("**", "write `pow(a, b)`"),
    ("**=", "write `pow(a, b)`"),
];

/// `global` gives the variables that no script declares.
pub(crate) fn sandbox(global: fn(&str) -> Option<Dynamic>) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    math::register(&mut engine);
    register_growth(&mut engine);

    for (symbol, _) in FORBIDDEN {
        engine.disable_symbol(symbol);
    }
    engine.set_allow_anonymous_fn(false).set_optimization_level(OptimizationLevel::None);
    engine.set_max_call_levels(MOST_CALLS).set_max_expr_depths(64, 64);
    engine.set_max_variables(MOST_VARIABLES).set_max_string_size(MOST_ITEMS);
    engine.set_max_array_size(MOST_ITEMS).set_max_map_size(MOST_ITEMS);
    engine.on_progress(|_| meter::step().map(Dynamic::from));
    // Rhai counts a copy of a large value as one operation. Each such value is in some variable.
    engine.on_var(move |name, _, context| {
        if let Some(local) = context.scope().get(name) {
            return meter::weigh(local).map(|_| None);
        }
        let constant = || CONSTANTS.with(|constants| constants.get(name).cloned());
        let value = CONSTANTS.is_set().then(constant).flatten().or_else(|| global(name));
        // Otherwise Rhai would take a function's name as a pointer to it.
        let value = value
            .ok_or_else(|| EvalAltResult::ErrorVariableNotFound(name.into(), Position::NONE))?;
        meter::weigh(&value).map(|_| Some(value))
    });
    engine
}

/// In place of Rhai's own, which would make a large value from small ones in one operation.
fn register_growth(engine: &mut Engine) {
    fn pad_list(list: &mut Array, length: i64, item: Dynamic) -> Outcome<()> {
        let length = usize::try_from(length).unwrap_or(0).max(list.len());
        meter::spend_on_items((length - list.len()).saturating_mul(meter::weigh(&item)?))?;
        list.resize(length, item);
        Ok(())
    }
    fn pad(text: &mut ImmutableString, length: i64, with: impl ToString) -> Outcome<()> {
        let more = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
        meter::spend_on_items(more)?;
        text.make_mut().extend(with.to_string().chars().cycle().take(more));
        Ok(())
    }
    fn replace(
        text: &mut ImmutableString,
        old: impl ToString,
        new: ImmutableString,
    ) -> Outcome<()> {
        let old = old.to_string();
        meter::spend_on_items(text.matches(&old).count().saturating_mul(1 + new.len()))?;
        *text = text.replace(&old, &new).into();
        Ok(())
    }
    let changing = |name| FuncRegistration::new(name).with_purity(false);
    changing("pad").register_into_engine(engine, pad_list);
    changing("pad")
        .register_into_engine(engine, |it: &mut _, length, with: char| pad(it, length, with));
    changing("pad").register_into_engine(engine, |it: &mut _, length, with: ImmutableString| {
        pad(it, length, with)
    });
    changing("replace")
        .register_into_engine(engine, |it: &mut _, old: char, new| replace(it, old, new));
    changing("replace").register_into_engine(engine, |it: &mut _, old: ImmutableString, new| {
        replace(it, old, new)
    });
    engine.register_fn("to_chars", |text: &str| {
        meter::spend_on_items(text.len())
            .map(|()| Array::from_iter(text.chars().map(Dynamic::from)))
    });
}
