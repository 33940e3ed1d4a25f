//! A replay as bytes. `docs/saved-data.md` describes the layout.

use glam::{I8Vec2, I16Vec2};

use super::{Checkpoint, Header, Replay};
use crate::input::Input;
use crate::limits::{FILE_BYTES, REPLAY_TICKS};
use crate::store;

const MAGIC: &str = "motefield replay ";
const VERSION: u32 = 2;
const MOST_HEADER_BYTES: usize = 1 << 16;

/// One tick: the pointer's move, the drag, the stick, flags, and the actions held and pressed.
type Step = ([i16; 2], [i16; 2], [i8; 2], u8, u32, u32);

pub fn encode(replay: &Replay) -> Vec<u8> {
    let mut pointer = I16Vec2::ZERO;
    let to_step = |input: &Input| -> Step {
        let moved = input.pointer.wrapping_sub(std::mem::replace(&mut pointer, input.pointer));
        let flags = u8::from(input.pointer_moved) | u8::from(input.is_touch) << 1;
        (moved.into(), input.drag.into(), input.stick.into(), flags, input.held, input.pressed)
    };
    let steps: Vec<Step> = replay.inputs.iter().map(to_step).collect();
    let body = postcard::to_stdvec(&(steps, &replay.checkpoints)).expect("numbers can be written");
    let header = serde_json::to_string(&replay.header).expect("a header is plain data");

    let mut bytes = format!("{MAGIC}{VERSION}\n{header}\n").into_bytes();
    bytes.extend(miniz_oxide::deflate::compress_to_vec(&body, 6));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Checks the version and the checksum, and returns the header and the packed body.
pub fn split(bytes: &[u8]) -> Result<(Header, &[u8]), String> {
    const DAMAGED: &str = "the replay is damaged: it was cut short or edited";
    let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or("it is not a Motefield replay")?;
    let version =
        rest.split(|&byte| byte == b'\n').next().and_then(|line| str::from_utf8(line).ok());
    store::check_version(version.and_then(|text| text.parse().ok()).ok_or(DAMAGED)?, VERSION)?;

    let (content, sum) = bytes.split_last_chunk().ok_or(DAMAGED)?;
    let mut parts = content.splitn(3, |&byte| byte == b'\n').skip(1);
    let is_intact = crc32fast::hash(content).to_le_bytes() == *sum;
    let (header, body) = parts.next().zip(parts.next()).filter(|_| is_intact).ok_or(DAMAGED)?;
    if header.len() > MOST_HEADER_BYTES {
        return Err(format!("its header is larger than the limit of {MOST_HEADER_BYTES} bytes"));
    }
    let header =
        serde_json::from_slice(header).map_err(|error| format!("its header is wrong: {error}"))?;
    Ok((header, body))
}

pub fn decode(bytes: &[u8]) -> Result<Replay, String> {
    const INCONSISTENT: &str = "its inputs do not match its header";
    let (header, packed) = split(bytes)?;
    if header.ticks > REPLAY_TICKS {
        return Err(format!(
            "it has {} ticks, and the limit is {REPLAY_TICKS}: a day",
            header.ticks
        ));
    }
    // No tick packs to more than this, so a small file cannot ask for much memory.
    let most_body = (64 + 48 * header.ticks).min(4 * FILE_BYTES) as usize;
    let body = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, most_body)
        .map_err(|_| INCONSISTENT)?;
    let (steps, checkpoints): (Vec<Step>, Vec<Checkpoint>) =
        postcard::from_bytes(&body).map_err(|_| INCONSISTENT)?;
    let is_ordered = checkpoints.is_sorted_by(|a, b| a.ticks < b.ticks)
        && checkpoints.iter().all(|checkpoint| (1..=header.ticks).contains(&checkpoint.ticks));
    if steps.len() as u64 != header.ticks || !is_ordered {
        return Err(INCONSISTENT.to_owned());
    }

    let mut pointer = I16Vec2::ZERO;
    let to_input = |(moved, drag, stick, flags, held, pressed): Step| {
        pointer = pointer.wrapping_add(moved.into());
        let (drag, stick) = (I16Vec2::from(drag), I8Vec2::from(stick));
        Input {
            pointer,
            drag,
            stick,
            pointer_moved: flags & 1 != 0,
            is_touch: flags & 2 != 0,
            held,
            pressed,
        }
    };
    Ok(Replay { header, inputs: steps.into_iter().map(to_input).collect(), checkpoints })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Action;
    use crate::math::{Rng, vec2};

    /// A player who shakes the mouse wildly, and never stops pressing things.
    fn frantic(ticks: u64) -> Replay {
        let mut rng = Rng::new(1);
        let mut input = |tick| {
            let input =
                Input::default().pointing_at(vec2(rng.range(0.0..1_280.0), rng.range(0.0..720.0)));
            let action = [Action::LEFT, Action::CONFIRM, Action::new(23, "last")][rng.below(3)];
            match tick % 50 {
                0 => input.dragging(vec2(-3.0, 9.0)).tilting(vec2(0.3, -1.0)),
                _ if rng.chance(0.2) => input.pressing(action),
                _ => input.holding(action),
            }
        };
        let checkpoints =
            (1..=ticks / 60).map(|n| Checkpoint { ticks: 60 * n, hash: Rng::new(n).bits() });
        Replay {
            header: Header { name: "名前 \"x\"\n".to_owned(), ticks, ..Header::default() },
            inputs: (0..ticks).map(&mut input).collect(),
            checkpoints: checkpoints.collect(),
        }
    }

    #[test]
    fn five_frantic_minutes_come_back_whole_from_under_150_kb() {
        let replay = frantic(5 * 60 * 60);
        let bytes = encode(&replay);
        assert!(bytes.len() < 150_000, "{} bytes", bytes.len());
        assert_eq!(decode(&bytes), Ok(replay));
    }

    #[test]
    fn every_cut_and_every_changed_byte_is_refused() {
        let bytes = encode(&frantic(100));
        for at in 0..bytes.len() {
            let mut edited = bytes.clone();
            edited[at] ^= 1;
            assert!(decode(&bytes[..at]).is_err() && decode(&edited).is_err(), "at byte {at}");
        }
    }

    #[test]
    fn a_false_length_or_a_newer_version_is_named() {
        let claiming = |ticks| {
            let replay = frantic(600);
            decode(&encode(&Replay { header: Header { ticks, ..replay.header }, ..replay }))
                .unwrap_err()
        };
        assert!(claiming(u64::MAX).contains("the limit is"));
        assert!([0, 599, 601].map(claiming).iter().all(|cause| cause.contains("do not match")));
        assert!(
            decode(b"motefield replay 3\nanything").unwrap_err().contains("from a newer release")
        );
    }
}
