//! One evaluation of a game file's module, and calls to its members.

use std::cell::RefCell;
use std::rc::Rc;

use rand::Rng;
use rquickjs::function::{Args, IntoArgs};
use rquickjs::{Ctx, Function, Module, Object, Value};

use super::fault::{GameFault, Problem};
use super::{GameFile, shapes};

/// The functions of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Member {
    Setup,
    ToMove,
    Moves,
    Play,
    Result,
    Picture,
    View,
    PublicMove,
    Guess,
    Evaluate,
}

impl Member {
    pub(super) const REQUIRED: [Member; 5] =
        [Member::Setup, Member::ToMove, Member::Moves, Member::Play, Member::Result];
    pub(super) const OPTIONAL: [Member; 5] =
        [Member::Picture, Member::View, Member::PublicMove, Member::Guess, Member::Evaluate];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Member::Setup => "setup",
            Member::ToMove => "toMove",
            Member::Moves => "moves",
            Member::Play => "play",
            Member::Result => "result",
            Member::Picture => "picture",
            Member::View => "view",
            Member::PublicMove => "publicMove",
            Member::Guess => "guess",
            Member::Evaluate => "evaluate",
        }
    }
}

pub(crate) struct Instance<'js> {
    file: &'static GameFile,
    /// The default export.
    pub game: Object<'js>,
    /// Whether the functions that only read the state are given the same copy of it.
    pub shares_state: bool,
}

impl<'js> Instance<'js> {
    pub(crate) fn new(ctx: &Ctx<'js>, file: &'static GameFile) -> Result<Instance<'js>, GameFault> {
        // SAFETY: this process's own QuickJS wrote the bytecode, which is never changed or freed.
        #[allow(unsafe_code)]
        let module = unsafe { Module::load(ctx.clone(), &file.bytecode) };
        let game = default_export(module).map_err(|problem| file.source.fault(ctx, "the file", problem))?;
        Ok(Instance { file, game, shares_state: false })
    }

    pub(super) fn kept(file: &'static GameFile, game: Object<'js>) -> Instance<'js> {
        Instance { file, game, shares_state: true }
    }

    pub(crate) fn ctx(&self) -> &Ctx<'js> {
        self.game.ctx()
    }

    /// Calls `member` with the game as `this`, and gives what `read` makes of the value that it returns.
    pub(crate) fn call<T, A: IntoArgs<'js>>(
        &self,
        member: Member,
        arguments: impl FnOnce() -> rquickjs::Result<A>,
        read: impl FnOnce(Value<'js>) -> Result<T, Problem>,
    ) -> Result<T, GameFault> {
        let call = || {
            let arguments = arguments()?;
            let mut all = Args::new(self.ctx().clone(), arguments.num_args());
            all.this(self.game.clone())?;
            arguments.into_args(&mut all)?;
            let returned: Value = self.game.get::<_, Function>(member.name())?.call_arg(all)?;
            if returned.is_promise() {
                Err(Problem::rule("cannot be async or return a promise"))
            } else {
                read(returned)
            }
        };
        call().map_err(|problem| self.fault(member, problem))
    }

    /// Blames `member`, at the line that threw or else at its own.
    pub(crate) fn fault(&self, member: Member, problem: Problem) -> GameFault {
        problem.into_fault(self.ctx(), &self.file.source.name, member.name(), |_| self.file.line_of(member))
    }
}

pub(super) fn default_export<'js>(module: rquickjs::Result<Module<'js>>) -> Result<Object<'js>, Problem> {
    let (module, done) = module?.eval()?;
    done.finish::<()>()?;
    let game: Value = module.get("default")?;
    let object = shapes::record(&game);
    object.cloned().ok_or_else(|| Problem::shape("must have an object as its `export default`", &game))
}

/// The `{random}` that `setup`, `play` and `guess` are given.
pub(crate) fn chance<'js>(ctx: &Ctx<'js>, numbers: impl Rng + 'js) -> rquickjs::Result<Object<'js>> {
    shared_chance(ctx, Rc::new(RefCell::new(numbers)))
}

/// The same, from numbers that the caller goes on using.
pub(super) fn shared_chance<'js>(
    ctx: &Ctx<'js>,
    numbers: Rc<RefCell<impl Rng + 'js>>,
) -> rquickjs::Result<Object<'js>> {
    // Written out, because stored games depend on it and a library's way may change.
    let random = move || (numbers.borrow_mut().next_u64() >> 11) as f64 / (1u64 << 53) as f64;
    let chance = Object::new(ctx.clone())?;
    chance.set("random", Function::new(ctx.clone(), random)?)?;
    Ok(chance)
}
