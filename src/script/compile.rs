//! A script's text, checked and ready to be called.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock};

use rhai::{AST, Dynamic, Engine, EvalAltResult, ImmutableString, Map, Position, Scope};
use rhai::{ScriptFuncPayload, Token};

use super::fault;
use super::hooks::Hook;
use super::meter::{self, HOOK_WORK, MOST_ITEMS, TOP_WORK};
use super::sandbox::{CONSTANTS, sandbox};
use crate::assets::{Diagnostic, Error, Location, Source, Span, quoted};

const FILE_BYTES: u64 = 256 << 10;
/// Text in quotes is not weighed as a variable is.
const LONGEST_QUOTE: usize = 1_000;
/// Of calling a hook at all, in operations.
const CALL_WORK: usize = 20;
/// The variables that a game gives each script.
const GLOBALS: [&str; 4] = ["me", "player", "state", "level"];

thread_local! {
    /// Those that the parser has taken. Only it knows where text in backticks ends.
    static TOKENS: RefCell<Vec<(Token, Position)>> = RefCell::default();
}

static PLAIN: LazyLock<Engine> = LazyLock::new(|| compiler(false));
static STRICT: LazyLock<Engine> = LazyLock::new(|| compiler(true));

fn compiler(is_strict: bool) -> Engine {
    let mut engine = sandbox(|_| None);
    engine.set_strict_variables(is_strict);
    #[expect(deprecated, reason = "Rhai marks what may change, and its minor version is pinned")]
    engine.on_parse_token(move |token, position, _| {
        let token = match token {
            // Rhai keeps this word back, and has no use for it.
            Token::Reserved(word) if *word == "spawn" => Token::Identifier(word),
            other => other,
        };
        TOKENS
            .with_borrow_mut(|tokens| tokens.extend(is_strict.then(|| (token.clone(), position))));
        token
    });
    engine
}

/// A hook's statements, run as if at the top. As a function's, a passed limit would lose its line.
struct Body {
    statements: AST,
    parameter: Option<ImmutableString>,
    /// Of its name.
    position: Position,
}

struct Program {
    whole: AST,
    constants: Map,
    /// By hook.
    bodies: [Option<Body>; Hook::ALL.len()],
}

pub(crate) struct Script {
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub file: Location,
    pub source: Arc<Source>,
    /// Nothing changes it once it is made.
    program: AssertUnwindSafe<Program>,
    /// The first call of each function that it does not define itself.
    calls: Vec<(String, Position)>,
    quotes: BTreeSet<String>,
    /// Every such call, with its first argument and the place of that if it is just a text in quotes.
    first_texts: Vec<(String, Option<(String, Position)>)>,
    /// Each word that follows a dot.
    properties: BTreeSet<String>,
}

/// Why a file is no script.
pub(crate) enum Unfit {
    Unread(Error),
    Faulty(Arc<Source>, Box<Diagnostic>),
}

#[cfg(feature = "app")]
impl Unfit {
    pub fn into_error(self) -> Error {
        match self {
            Self::Unread(error) => error,
            Self::Faulty(source, fault) => Error::from_diagnostics(&source, &[*fault]),
        }
    }
}

impl Script {
    /// The file of a behaviour that is built in, if there is one of this name.
    pub fn built_in(name: &str) -> Option<Location> {
        let is_plain = name.chars().all(|c| c.is_ascii_lowercase());
        let file = Location::built_in("behaviours").join(&format!("{name}.rhai"));
        (is_plain && file.is_file()).then_some(file)
    }

    pub fn built_in_names() -> Vec<String> {
        let files = Location::built_in("behaviours").list();
        files.iter().map(|file| file.name().trim_end_matches(".rhai").into()).collect()
    }

    pub fn read(file: &Location) -> Result<Self, Unfit> {
        let bytes = file.read(FILE_BYTES).map_err(Unfit::Unread)?;
        let Source { name, text, .. } =
            Source::decode(file.to_string(), bytes).map_err(Unfit::Unread)?;
        // Rhai ends a line, and so a comment, only at a line feed.
        let source = Arc::new(Source::new(name, text.replace("\r\n", "\n").replace('\r', "\n")));
        Self::compile(file, &source).map_err(|fault| Unfit::Faulty(source, Box::new(fault)))
    }

    fn compile(file: &Location, source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let text = &source.text;
        let ast = PLAIN.compile(text).map_err(|error| fault::of_syntax(text, error))?;
        let mut scope = Scope::new();
        let (ran, _) = meter::allowing(TOP_WORK, || {
            PLAIN.run_ast_with_scope(&mut scope, &ast)?;
            let weights = scope.iter_raw().map(|(.., value)| meter::weigh(value));
            match weights.sum::<Result<usize, _>>()? <= MOST_ITEMS {
                true => Ok(()),
                false => Err(meter::over_limit(
                    "this script's constants pass the limit of 20,000 items".into(),
                )),
            }
        });
        ran.map_err(|error| outside_a_function(text, *error))?;
        let constants =
            scope.iter_raw().map(|(name, _, it)| (name.into(), meter::fitted(it))).collect();

        GLOBALS.into_iter().for_each(|name| _ = scope.push(name, ()));
        let checked = STRICT.compile_with_scope(&scope, text);
        let tokens = TOKENS.take();
        checked.map_err(|error| fault::of_syntax(text, error))?;
        let mut script = Self {
            file: file.clone(),
            source: source.clone(),
            program: AssertUnwindSafe(Program {
                whole: ast,
                constants,
                bodies: Default::default(),
            }),
            calls: Vec::new(),
            quotes: BTreeSet::new(),
            first_texts: Vec::new(),
            properties: BTreeSet::new(),
        };
        script.survey(&tokens)?;
        Ok(script)
    }

    /// Finds its hooks, calls and quotes.
    fn survey(&mut self, tokens: &[(Token, Position)]) -> Result<(), Diagnostic> {
        let fault = |at, message| Diagnostic::error(fault::span(&self.source.text, at), message);
        let (mut defined, mut used) = (Vec::new(), BTreeSet::new());
        for (place, (token, at)) in tokens.iter().enumerate() {
            let beside = |step| Some(&tokens.get(place.checked_add_signed(step)?)?.0);
            match token {
                Token::Identifier(name) if beside(-1) == Some(&Token::Fn) => {
                    defined.push((name.as_str(), *at));
                }
                Token::Identifier(name)
                    if matches!(beside(1), Some(Token::LeftParen | Token::Unit)) =>
                {
                    self.calls.extend(used.insert(name.as_str()).then(|| (name.to_string(), *at)));
                    let text = match (tokens.get(place + 2), beside(3)) {
                        (
                            Some((Token::StringConstant(text), at)),
                            Some(Token::Comma | Token::RightParen),
                        ) if beside(-1) != Some(&Token::Period) => Some((text.to_string(), *at)),
                        _ => None,
                    };
                    self.first_texts.push((name.to_string(), text));
                }
                Token::Identifier(name)
                    if matches!(beside(-1), Some(Token::Period | Token::Elvis)) =>
                {
                    self.properties.insert(name.to_string());
                }
                Token::StringConstant(text) | Token::InterpolatedString(text) => {
                    if text.len() > LONGEST_QUOTE {
                        return Err(fault(*at, "this text passes the limit of 1,000 bytes".into()));
                    }
                    self.quotes.insert(text.to_string());
                }
                _ => {}
            }
        }
        let names = BTreeSet::from_iter(defined.iter().map(|it| it.0));
        self.calls.retain(|(name, _)| !names.contains(name.as_str()));
        self.first_texts.retain(|(name, ..)| !names.contains(name.as_str()));
        // These would gather what a function gives, and that is never weighed.
        if let Some((name, at)) = self.calls.iter().find(|it| ["map", "zip"].contains(&&*it.0)) {
            return Err(
                fault(*at, format!("`{name}` is not allowed in a script")).help("use a `for` loop")
            );
        }
        for (name, at) in defined {
            let body = |hook| Some((hook, body(&self.program.whole, hook, at)?));
            if let Some((hook, body)) = Hook::named(name).and_then(body) {
                self.program.bodies[hook as usize] = Some(body);
            } else if let Some(hook) = Hook::meant_by(name).filter(|_| !used.contains(name)) {
                let why =
                    if hook.name() == name { "has the wrong arguments" } else { "is no hook" };
                let message = format!("{} {why}, so nothing will call it", quoted(name));
                return Err(
                    fault(at, message).help(format!("did you mean `{}`?", hook.signature()))
                );
            }
        }
        Ok(())
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.program.bodies[hook as usize].is_some()
    }

    /// Whether this very text stands in it, in quotes.
    pub fn quotes(&self, text: &str) -> bool {
        self.quotes.contains(text)
    }

    /// The words by which it might read a value of some `state`.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.properties.iter().chain(&self.quotes).map(String::as_str)
    }

    /// Whether it calls a function that it does not define.
    pub fn calls(&self, function: &str) -> bool {
        self.calls.iter().any(|(name, _)| name == function)
    }

    /// The texts in quotes that it gives as the first argument to a function of the engine's.
    pub fn first_texts(&self, function: &str) -> impl Iterator<Item = (&str, Span)> {
        let calls = self.first_texts.iter().filter(move |it| it.0 == function);
        let texts = calls.filter_map(|it| it.1.as_ref());
        texts.map(|(text, at)| (text.as_str(), fault::span(&self.source.text, *at)))
    }

    /// Whether it gives that function any other first argument.
    pub fn works_out_first(&self, function: &str) -> bool {
        self.first_texts.iter().any(|it| it.0 == function && it.1.is_none())
    }

    /// A warning for each function that it calls and nothing defines.
    pub fn unknown_calls(&self, engine: &Engine) -> Vec<Diagnostic> {
        let known = fault::function_names(engine);
        let own = self.program.whole.iter_functions().map(|it| it.name.to_owned());
        let known = Vec::from_iter(known.into_iter().chain(own));
        let unknown = self.calls.iter().filter(|(name, _)| !known.contains(name));
        let warning = |(name, at): &(String, Position)| {
            let (message, help) = fault::no_such_function(name, &known);
            let span = fault::span(&self.source.text, *at);
            Diagnostic::warning("script", span, message).help_if_any(help)
        };
        unknown.take(crate::assets::MOST_SHOWN).map(warning).collect()
    }

    /// Calls a hook if it has it, and takes the work from `work_left`.
    pub fn call(
        &self,
        engine: &Engine,
        hook: Hook,
        argument: Option<Dynamic>,
        work_left: &mut usize,
    ) -> Result<(), Error> {
        let Some(Body { statements, parameter, position }) = &self.program.bodies[hook as usize]
        else {
            return Ok(());
        };
        let (mut scope, allowance) = (Scope::new(), HOOK_WORK.min(*work_left));
        if let Some(name) = parameter {
            scope.push_dynamic(name.clone(), argument.unwrap_or_default());
        }
        let mut run = || {
            CONSTANTS
                .set(&self.program.constants, || engine.run_ast_with_scope(&mut scope, statements))
        };
        // An empty hook spends nothing, and must not be called for ever.
        let (result, work) = meter::allowing(allowance, || {
            meter::spend(CALL_WORK)?;
            // It may have caught the fault of having no work left.
            run().and_then(|()| meter::spend(0))
        });
        *work_left -= work;
        result.map_err(|error| {
            let fault =
                fault::of_run((engine, &self.source.text), *error, *position, Some(allowance));
            Error::from_diagnostics(&self.source, &[fault])
        })
    }
}

fn body(whole: &AST, hook: Hook, position: Position) -> Option<Body> {
    let functions = whole.shared_lib();
    let function = functions.get_script_fn(hook.name(), hook.arguments())?;
    // Rhai has another kind only with a feature that some other crate may ask for.
    #[allow(irrefutable_let_patterns)]
    let ScriptFuncPayload::Statements(block) = &function.body else { return None };
    let statements = AST::new(block.statements().iter().cloned(), functions.clone());
    Some(Body { statements, parameter: function.params.first().cloned(), position })
}

/// What stands at the top of a script runs once, before there is a game.
fn outside_a_function(text: &str, error: EvalAltResult) -> Diagnostic {
    let is_unknown = matches!(
        error,
        EvalAltResult::ErrorFunctionNotFound(..) | EvalAltResult::ErrorVariableNotFound(..)
    );
    let fault = fault::of_run((&PLAIN, text), error, Position::NONE, None);
    match is_unknown {
        true => fault.help("outside a function there is no game yet; put this in `fn start()`"),
        false => fault,
    }
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl std::fmt::Debug for Script {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.source.name)
    }
}
