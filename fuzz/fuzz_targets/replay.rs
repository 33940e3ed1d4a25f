//! Any bytes as a replay. One that opens must be the same after it is saved.

#![no_main]

mod sealing;

use motefield::replay::Replay;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for file in [data, &sealing::sealed(data)] {
        if let Ok(replay) = Replay::parse(file) {
            assert_eq!(Replay::parse(&replay.to_bytes()).unwrap(), replay);
        }
    }
});
