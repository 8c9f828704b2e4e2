//! Numbers and vectors in a script. Functions are correctly rounded, so the same everywhere.

use glam::DVec2;
use rhai::{Array, Dynamic, Engine, EvalAltResult, FuncRegistration, Map};

use super::meter::Outcome;
use crate::assets::{one_of, quoted};
use crate::geometry::direction;

type Function<const N: usize> = (&'static str, fn([f64; N]) -> f64);

const OF_ONE: [Function<1>; 18] = [
    ("sin", |[x]| pxfm::f_sin(x)),
    ("cos", |[x]| pxfm::f_cos(x)),
    ("tan", |[x]| pxfm::f_tan(x)),
    ("asin", |[x]| pxfm::f_asin(x)),
    ("acos", |[x]| pxfm::f_acos(x)),
    ("atan", |[x]| pxfm::f_atan(x)),
    ("sinh", |[x]| pxfm::f_sinh(x)),
    ("cosh", |[x]| pxfm::f_cosh(x)),
    ("tanh", |[x]| pxfm::f_tanh(x)),
    ("asinh", |[x]| pxfm::f_asinh(x)),
    ("acosh", |[x]| pxfm::f_acosh(x)),
    ("atanh", |[x]| pxfm::f_atanh(x)),
    ("exp", |[x]| pxfm::f_exp(x)),
    ("ln", |[x]| pxfm::f_log(x)),
    ("log", |[x]| pxfm::f_log10(x)),
    ("sqrt", |[x]| x.sqrt()),
    ("to_radians", |[x]| x.to_radians()),
    ("to_degrees", |[x]| x.to_degrees()),
];

const OF_TWO: [Function<2>; 4] = [
    ("atan", |[y, x]| pxfm::f_atan2(y, x)),
    ("hypot", |[x, y]| pxfm::f_hypot(x, y)),
    ("log", |[x, base]| pxfm::f_log(x) / pxfm::f_log(base)),
    ("pow", |[x, power]| pxfm::f_pow(x, power)),
];

/// Whole or not, but finite.
pub(crate) fn number(value: &Dynamic) -> Outcome<f64> {
    match value.as_float().or(value.as_int().map(|whole| whole as f64)) {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(number) => Err(format!("expected a finite number, found {number}").into()),
        Err(_) => Err(wrong_type("a number", value)),
    }
}

pub(crate) fn switch(value: &Dynamic) -> Outcome<bool> {
    value.as_bool().map_err(|_| wrong_type("`true` or `false`", value))
}

/// A finite `vec`, or a list of two numbers as a level writes one.
pub(crate) fn vector(value: &Dynamic) -> Outcome<DVec2> {
    match (value.read_lock::<DVec2>(), value.read_lock::<Array>().as_deref().map(Vec::as_slice)) {
        (Some(vector), _) if vector.is_finite() => Ok(*vector),
        (Some(vector), _) => {
            Err(format!("expected a finite vector, found {}", text(*vector)).into())
        }
        (_, Some([x, y])) => Ok(DVec2::new(number(x)?, number(y)?)),
        _ => Err(wrong_type("a vector, such as `vec(1, 0)`", value)),
    }
}

pub(crate) fn wrong_type(wanted: &str, value: &Dynamic) -> Box<EvalAltResult> {
    let found = match value.as_immutable_string_ref() {
        Ok(text) => format!("the text {}", quoted(&text)),
        Err(_) if value.is_unit() => "`()`, which is nothing".into(),
        Err(_) if value.is::<DVec2>() => "a vector".into(),
        Err(_) if value.is_array() => "a list".into(),
        Err(_) if value.is_map() => {
            let map = value.read_lock::<Map>();
            format!(
                "a map; take its {}",
                one_of(map.iter().flat_map(|it| it.keys()).map(|it| &**it))
            )
        }
        Err(_) if value.is_variant() => "something else".into(),
        Err(_) => format!("`{value}`"),
    };
    format!("expected {wanted}, found {found}").into()
}

fn text(vector: DVec2) -> String {
    format!("vec({}, {})", figures(vector.x), figures(vector.y))
}

/// A whole number has no point, since each number from a level is a decimal one.
fn figures(number: f64) -> String {
    let text = format!("{:?}", number + 0.0);
    text.strip_suffix(".0").unwrap_or(&text).into()
}

fn turn(degrees: &Dynamic) -> Outcome<DVec2> {
    Ok(direction(number(degrees)?.to_radians()))
}

pub(super) fn register(engine: &mut Engine) {
    // Rhai would prefer its own for decimal numbers to one of ours that takes anything.
    for (name, function) in OF_ONE {
        engine.register_fn(name, move |x: f64| function([x]));
        engine.register_fn(name, move |x: i64| function([x as f64]));
    }
    for (name, function) in OF_TWO {
        engine.register_fn(name, move |x: f64, y: f64| function([x, y]));
        engine.register_fn(name, move |x: Dynamic, y: Dynamic| -> Outcome<f64> {
            Ok(function([number(&x)?, number(&y)?]))
        });
    }
    for name in ["to_string", "to_debug", "print", "debug"] {
        engine.register_fn(name, figures).register_fn(name, text);
    }
    register_vectors(engine);
}

fn register_vectors(engine: &mut Engine) {
    engine.register_type_with_name::<DVec2>("vec");
    engine.register_fn("vec", |x: Dynamic, y: Dynamic| -> Outcome<DVec2> {
        Ok(DVec2::new(number(&x)?, number(&y)?))
    });
    engine.register_fn("vec", |pair: Dynamic| vector(&pair));
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        engine.register_get(name, move |it: &mut DVec2| it[axis]);
        FuncRegistration::new_setter(name)
            .register_into_engine(engine, move |it: &mut DVec2, value: Dynamic| {
                number(&value).map(|value| it[axis] = value)
            });
    }
    let angle = |it: DVec2| pxfm::f_atan2(it.y, it.x).to_degrees();
    engine
        .register_get("length", |it: &mut DVec2| it.length())
        .register_fn("length", DVec2::length);
    engine.register_get("angle", move |it: &mut DVec2| angle(*it)).register_fn("angle", angle);
    engine.register_fn("unit", DVec2::normalize_or_zero).register_fn("dot", DVec2::dot);
    engine.register_fn("turned", |it: DVec2, by: Dynamic| turn(&by).map(|by| by.rotate(it)));
    engine
        .register_fn("+", |a: DVec2, b: DVec2| a + b)
        .register_fn("-", |a: DVec2, b: DVec2| a - b);
    engine.register_fn("==", |a: DVec2, b: DVec2| a == b).register_fn("-", |it: DVec2| -it);
    engine.register_fn("!=", |a: DVec2, b: DVec2| a != b);
    engine.register_fn("*", |it: DVec2, by: Dynamic| number(&by).map(|by| it * by));
    engine.register_fn("*", |by: Dynamic, it: DVec2| number(&by).map(|by| it * by));
    engine.register_fn("/", |it: DVec2, by: Dynamic| number(&by).map(|by| it / by));
}
