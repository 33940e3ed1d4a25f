//! Runs as their seed and inputs, and the proof that they replay.

mod format;
mod playback;
mod recorder;
mod sealed;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;
use std::path::Path;

pub use playback::Playback;
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::limits::FILE_BYTES;
use crate::math::StateHasher;
use crate::scene::Outcome;
use crate::store;

/// The version of the engine's simulation: its particles, bodies and characters. It is raised whenever
/// the same calls would give another state, and a replay plays only under the one that made it.
pub const SIMULATION: u32 = 2;

/// That of the replays that name none.
const fn first_simulation() -> u32 {
    1
}

/// One run of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// What it is a run of, and how it ended.
    pub header: Header,
    /// One for each tick.
    inputs: Vec<Input>,
    /// In order.
    checkpoints: Vec<Checkpoint>,
}

/// What a replay says about itself. Only playing it back shows whether that is true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The game's id.
    pub game: String,
    /// The version of the game's rules. A replay plays only under the same one.
    pub rules: u32,
    /// The [`SIMULATION`] that it was recorded under, which is 1 if its file does not say.
    #[serde(default = "first_simulation")]
    pub simulation: u32,
    /// The release of the engine that recorded it.
    pub release: String,
    /// The run's seed.
    pub seed: u64,
    /// The particle count that the game was started with.
    pub particles: u32,
    /// The hash of each level or other file that decides how it plays, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub assets: BTreeMap<String, u32>,
    /// The [fingerprint](crate::effect::Behaviour::fingerprint) of each behaviour that it used.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub behaviours: BTreeSet<u32>,
    /// Whether it may go on a score board. A bot's run may not.
    pub ranked: bool,
    /// Who played.
    pub name: String,
    /// Its length.
    pub ticks: u64,
    /// Its final score.
    pub score: u64,
    /// How it ended, or `Running` if the player left.
    pub outcome: Outcome,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            game: String::new(),
            rules: 0,
            simulation: SIMULATION,
            release: String::new(),
            seed: 0,
            particles: 0,
            assets: BTreeMap::new(),
            behaviours: BTreeSet::new(),
            ranked: false,
            name: String::new(),
            ticks: 0,
            score: 0,
            outcome: Outcome::Running,
        }
    }
}

impl Header {
    /// Refuses a run of another [`SIMULATION`], and says which release made it.
    pub fn check_simulation(&self) -> Result<()> {
        if self.simulation == SIMULATION {
            return Ok(());
        }
        Err(Error::Replay(format!(
            "release {:?} made it under version {} of the engine's simulation, and this one has \
             version {SIMULATION}, so it cannot be played here",
            self.release, self.simulation
        )))
    }
}

/// The state hash after a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Checkpoint {
    ticks: u64,
    hash: u64,
}

impl Replay {
    /// Reads a file. One that is cut, edited, too large or from a newer release is refused.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        format::decode(&store::read(path, FILE_BYTES)?).map_err(|cause| Error::file(path, cause))
    }

    /// Checks a file as [`load`](Self::load) does, but unpacks only its header.
    pub fn load_header(path: impl AsRef<Path>) -> Result<Header> {
        let path = path.as_ref();
        let bytes = store::read(path, FILE_BYTES)?;
        format::split(&bytes).map(|(header, _)| header).map_err(|cause| Error::file(path, cause))
    }

    /// Writes a file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        store::write(path.as_ref(), &self.to_bytes())
    }

    /// Reads the bytes of a file, as [`load`](Self::load) does.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        format::decode(bytes).map_err(Error::Replay)
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::encode(self)
    }

    /// The state hash at its end, if it was recorded. A run that was left may lack it.
    pub fn final_hash(&self) -> Option<u64> {
        self.checkpoints.last().filter(|last| last.ticks == self.header.ticks).map(|last| last.hash)
    }

    /// Adds the state hash at its end, for a run that stopped before it could be reported.
    pub fn seal(&mut self, hash: u64) {
        if self.final_hash().is_none() && self.header.ticks > 0 {
            self.checkpoints.push(Checkpoint { ticks: self.header.ticks, hash });
        }
    }

    /// Drops the ticks after the first `ticks`.
    pub(crate) fn cut(&mut self, ticks: u64) {
        self.header.ticks = self.header.ticks.min(ticks);
        self.inputs.truncate(self.header.ticks as usize);
    }

    /// A number that tells this run from any other, whoever's name is on it.
    pub fn id(&self) -> u64 {
        let Header { game, rules, simulation, seed, particles, .. } = &self.header;
        let mut hasher = StateHasher::default();
        hasher.add((game, rules, seed, particles, &self.inputs));
        // The first simulation's runs are stored under ids that leave it out.
        if *simulation != first_simulation() {
            hasher.add(simulation);
        }
        hasher.finish()
    }
}
