//! The menu of games alone, with no command line. This is what runs in a browser.

mod games;

use motefield::shell::{Arcade, Overrides};
use motefield::{Options, Result, fresh_seed, store};

fn main() -> Result<()> {
    let data_dir = store::data_dir("motefield");
    let arcade = Arcade::new(games::all(None)?, data_dir, Overrides::default())?;
    let options =
        Options { preferences: arcade.preferences(), seed: fresh_seed(), ..Default::default() };
    let menu = arcade.menu();
    motefield::run(options, |_| menu).map(drop)
}
