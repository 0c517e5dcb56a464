//! A game file played as fast as it can be, for searches: one instance of its module and one parsed state, with no
//! views, pictures or history.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand_chacha::ChaCha20Rng;
use rquickjs::{Array, Ctx, IntoJs, Object, Value};

use super::engine::Engine;
use super::fault::{GameFault, Problem};
use super::instance::{Instance, Member, shared_chance};
use super::json::{self, Role};
use super::turn::or_null;
use super::{GameFile, shapes};
use crate::action::Action;
use crate::catalogue::GameKind;
use crate::outcome::Outcome;
use crate::seat::Seat;
use crate::seed::Seed;
use crate::view::View;

/// Gives `search` a simulator of `kind`, whose chance follows from `seed` and whose JavaScript fails from `deadline`
/// on. `None` if the game is built in, or did not load in time.
pub fn simulate<T>(
    kind: GameKind,
    seed: Seed,
    deadline: Instant,
    search: impl FnOnce(Simulator<'_>) -> T,
) -> Option<T> {
    let (file, engine) = (kind.file()?, Engine::silent());
    engine.interrupt_at(deadline);
    engine.run(Duration::MAX, |ctx| Simulator::new(&ctx, file, seed).ok().map(search))
}

/// A state of a game file, which turns change in place. After a fault the state may be anything, so load another.
pub struct Simulator<'js> {
    pub(super) instance: Instance<'js>,
    file: &'static GameFile,
    state: Value<'js>,
    numbers: Rc<RefCell<ChaCha20Rng>>,
    /// The `{random}` that draws from `numbers`.
    chance: Object<'js>,
}

impl<'js> Simulator<'js> {
    pub(super) fn new(ctx: &Ctx<'js>, file: &'static GameFile, seed: Seed) -> Result<Self, GameFault> {
        let instance = Instance::new(ctx, file)?;
        let numbers = Rc::new(RefCell::new(seed.stream(0)));
        let chance = shared_chance(ctx, numbers.clone()).map_err(|error| instance.fault(Member::Play, error.into()))?;
        Ok(Simulator { instance, file, state: Value::new_null(ctx.clone()), numbers, chance })
    }

    pub(super) fn draw_from(&mut self, numbers: ChaCha20Rng) {
        self.numbers.replace(numbers);
    }

    /// Takes up a whole state.
    pub fn load(&mut self, state: &View) -> Result<(), GameFault> {
        let parsed = self.instance.ctx().json_parse(state.as_json());
        self.state = parsed.map_err(|error| self.instance.fault(Member::Play, error.into()))?;
        Ok(())
    }

    /// Takes up a state that fits what `seat` sees. In a game with secrets it is a new `guess` each time.
    pub fn load_view(&mut self, view: &View, seat: Seat) -> Result<(), GameFault> {
        self.load(view)?;
        if self.file.has(Member::View) {
            let arguments = || Ok((self.state.clone(), u8::from(seat), self.chance.clone()));
            self.state = self.instance.call(Member::Guess, arguments, Ok)?;
        }
        Ok(())
    }

    /// The state, for [`Simulator::load`].
    pub fn save(&self) -> Result<View, GameFault> {
        self.save_after(Member::Play)
    }

    /// Blames `member` if the state is not JSON.
    pub(super) fn save_after(&self, member: Member) -> Result<View, GameFault> {
        json::encode(&self.state, Role::State).map_err(|problem| self.instance.fault(member, problem))
    }

    /// What `seat` may know of the state, in a game with secrets.
    pub(super) fn view(&self, seat: Seat) -> Result<View, GameFault> {
        self.ask(Member::View, seat, |view| json::encode(&view, Role::View))
    }

    /// How the game has ended, if it has.
    pub fn result(&self) -> Result<Option<Outcome>, GameFault> {
        self.instance.call(Member::Result, || Ok((self.state.clone(),)), shapes::result)
    }

    /// Each seat's moves, which are none if it is not awaited. The game must not have ended.
    pub fn legal_moves(&self) -> Result<[Vec<Action>; 2], GameFault> {
        self.for_awaited(|seat| self.ask(Member::Moves, seat, shapes::moves))
            .map(|it| it.map(Option::unwrap_or_default))
    }

    /// The file's `evaluate`, from -1 to 1, or `None` if it has none.
    pub fn evaluate(&self, seat: Seat) -> Result<Option<f64>, GameFault> {
        let read = |value: Value<'js>| {
            let number = value.as_number().filter(|number| (-1.0..=1.0).contains(number));
            number.ok_or_else(|| Problem::shape("must return a number from -1 to 1", &value))
        };
        self.file.has(Member::Evaluate).then(|| self.ask(Member::Evaluate, seat, read)).transpose()
    }

    /// Plays a legal turn, and says whether chance had a part in it.
    pub fn play(&mut self, turn: [Option<Action>; 2]) -> Result<bool, GameFault> {
        let drawn_before = self.numbers.borrow().get_word_pos();
        self.play_values(turn.each_ref().map(|chosen| chosen.as_ref().map(Action::as_str)))?;
        Ok(self.numbers.borrow().get_word_pos() != drawn_before)
    }

    /// Plays any legal turn. The moves never leave JavaScript, which makes this the cheapest way to play.
    pub fn play_at_random(&mut self) -> Result<(), GameFault> {
        let pick = |moves: Value<'js>| match moves.as_array().filter(|moves| !moves.is_empty()) {
            Some(list) => {
                let index = self.numbers.borrow_mut().random_range(0..list.len());
                Ok(list.get::<Value>(index)?)
            }
            None => Err(Problem::shape("must return a list of at least one move", &moves)),
        };
        let turn = self.for_awaited(|seat| self.ask(Member::Moves, seat, pick))?;
        self.play_values(turn)
    }

    fn play_values(&mut self, turn: [Option<impl IntoJs<'js>>; 2]) -> Result<(), GameFault> {
        let arguments = || {
            let moves = Array::new(self.instance.ctx().clone())?;
            for (index, chosen) in turn.into_iter().enumerate() {
                moves.set(index, or_null(&self.instance, chosen)?)?;
            }
            Ok((self.state.clone(), moves, self.chance.clone()))
        };
        let returned = self.instance.call(Member::Play, arguments, Ok)?;
        if !returned.is_undefined() {
            self.state = returned;
        }
        Ok(())
    }

    pub(super) fn awaited(&self) -> Result<[bool; 2], GameFault> {
        self.instance.call(Member::ToMove, || Ok((self.state.clone(),)), shapes::to_move)
    }

    fn for_awaited<T>(&self, ask: impl Fn(Seat) -> Result<T, GameFault>) -> Result<[Option<T>; 2], GameFault> {
        let awaited = self.awaited()?;
        let [first, second] = Seat::BOTH.map(|seat| awaited[seat].then(|| ask(seat)).transpose());
        Ok([first?, second?])
    }

    fn ask<T>(
        &self,
        member: Member,
        seat: Seat,
        read: impl FnOnce(Value<'js>) -> Result<T, Problem>,
    ) -> Result<T, GameFault> {
        self.instance.call(member, || Ok((self.state.clone(), u8::from(seat))), read)
    }
}
