//! Rhai with no way out: no files, clock, modules or `eval`, and a limit on all that can grow.

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncRegistration, Map, OptimizationLevel};

use super::math;
use super::meter::{self, MOST_ITEMS};

pub(crate) type Outcome<T> = Result<T, Box<EvalAltResult>>;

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
    FuncRegistration::new("pad").with_purity(false).register_into_engine(&mut engine, pad);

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
        value.map(|value| meter::weigh(&value).map(|_| value)).transpose()
    });
    engine
}

/// As Rhai's own, which would fill a whole list in one operation.
fn pad(list: &mut Array, length: i64, item: Dynamic) -> Outcome<()> {
    let length = usize::try_from(length).unwrap_or(0).max(list.len());
    meter::spend_on_items((length - list.len()).saturating_mul(meter::weigh(&item)?))?;
    list.resize(length, item);
    Ok(())
}
