//! Panics that cannot unwind, as in a browser or with `panic = "abort"`. No destructor runs then,
//! so the panic hook is the only chance to save anything.

use std::cell::Cell;
use std::sync::Once;

thread_local! {
    /// A hook is global, and can reach a game's state in no other way.
    static LAST_ACT: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// Has such a panic on this thread call `act`, in place of any given before.
pub fn before_aborting(act: impl FnOnce() + 'static) {
    LAST_ACT.set(Some(Box::new(act)));
}

/// Has such a panic shown to the player, and then followed by the last act.
pub fn report_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        if cfg!(panic = "abort") {
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                usual(panic);
                LAST_ACT.take().into_iter().for_each(|act| act());
                super::announce("failed", &panic.to_string());
            }));
        }
    });
}
