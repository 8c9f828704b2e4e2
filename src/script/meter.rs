//! Counts a script's work. A count, unlike a clock, stops it at the same place on every machine.

use std::cell::Cell;

use rhai::{Array, Blob, Dynamic, EvalAltResult, Map, Position};

pub(crate) type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// In operations, each about as long as an addition in a script: for a hook, for a whole tick, and
/// for what stands outside its functions.
pub(crate) const HOOK_WORK: usize = 1_000_000;
pub(crate) const TICK_WORK: usize = 5_000_000;
pub(super) const TOP_WORK: usize = 50_000;
/// The items of one value, at all depths together, and the bytes of its text.
pub(crate) const MOST_ITEMS: usize = 20_000;
/// Rhai copies, compares and drops a value by recursion.
pub(crate) const DEEPEST: usize = 16;
/// Copying so many items is one operation.
const ITEMS_AN_OPERATION: usize = 8;
/// An entry of a map takes the memory of so many items of a list.
const ENTRY: usize = 4;
/// Nested calls and brackets multiply, and this much is safe on any thread.
const STACK_BYTES: usize = 512 << 10;

/// Rhai drops the line of an error that no `catch` can take. So once the work has run out, a script
/// has so many steps in which to come to a variable, and fail there in the usual way.
const GRACE: usize = 64;

thread_local! {
    static OVERDRAWN: Cell<usize> = const { Cell::new(0) };
    static LEFT: Cell<usize> = const { Cell::new(0) };
    static STACK_BASE: Cell<usize> = const { Cell::new(0) };
}

/// Why a script is stopped.
#[derive(Clone, Debug)]
pub(super) enum Limit {
    Work,
    Stack,
    Other(String),
}

impl From<Limit> for Box<EvalAltResult> {
    fn from(limit: Limit) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(limit), Position::NONE).into()
    }
}

/// Stops the script for passing a limit that the message names.
pub(crate) fn over_limit(message: String) -> Box<EvalAltResult> {
    Limit::Other(message).into()
}

/// Gives the result, and how much of the allowance was used.
pub(super) fn allowing<T>(allowance: usize, run: impl FnOnce() -> T) -> (T, usize) {
    LEFT.set(allowance);
    OVERDRAWN.set(0);
    STACK_BASE.set(stack_top());
    (run(), allowance - LEFT.get())
}

pub(crate) fn left() -> usize {
    LEFT.get()
}

pub(crate) fn spend(work: usize) -> Outcome<()> {
    let left = LEFT.replace(LEFT.get().saturating_sub(work));
    if left <= work { Err(Limit::Work.into()) } else { Ok(()) }
}

/// Counts one operation. No `catch` takes what this gives.
pub(super) fn step() -> Option<Limit> {
    if STACK_BASE.get().abs_diff(stack_top()) > STACK_BYTES {
        return Some(Limit::Stack);
    }
    match LEFT.get() {
        0 => OVERDRAWN.set(OVERDRAWN.get() + 1),
        left => LEFT.set(left - 1),
    }
    (OVERDRAWN.get() > GRACE).then_some(Limit::Work)
}

fn stack_top() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Counts the work of copying a value, and gives its memory in items.
pub(crate) fn weigh(value: &Dynamic) -> Outcome<usize> {
    let weight = weight(value, 0).ok_or_else(|| {
        over_limit(format!("lists and maps are nested past the limit of {DEEPEST} deep"))
    })?;
    spend_on_items(weight).map(|()| weight)
}

pub(crate) fn spend_on_items(items: usize) -> Outcome<()> {
    spend(items / ITEMS_AN_OPERATION)
}

fn weight(value: &Dynamic, depth: usize) -> Option<usize> {
    let inner = |value| weight(value, depth + 1).filter(|_| depth < DEEPEST);
    let within = if let Some(list) = value.is_array().then(|| value.read_lock::<Array>()).flatten()
    {
        list.iter().map(inner).sum::<Option<usize>>()?
    } else if let Some(map) = value.is_map().then(|| value.read_lock::<Map>()).flatten() {
        map.iter().map(|(key, it)| Some(ENTRY + key.len() / 4 + inner(it)?)).sum::<Option<_>>()?
    } else if let Ok(text) = value.as_immutable_string_ref() {
        // It may be split into an item for each letter.
        text.len()
    } else if value.is_variant() {
        ENTRY
    } else {
        value.read_lock::<Blob>().map_or(0, |bytes| bytes.len())
    };
    Some(1 + within)
}

/// A copy with no spare capacity, which a weight does not count. It must have been weighed.
pub(super) fn fitted(value: &Dynamic) -> Dynamic {
    if let Ok(list) = value.as_array_ref() {
        Dynamic::from_array(list.iter().map(fitted).collect())
    } else if let Ok(map) = value.as_map_ref() {
        Dynamic::from_map(map.iter().map(|(key, it)| (key.as_str().into(), fitted(it))).collect())
    } else if let Ok(text) = value.as_immutable_string_ref() {
        text.as_str().into()
    } else {
        value.clone()
    }
}
