//! Signals from gamepads, which may come and go at any time.

use gilrs::{Axis, EventType, Gilrs};
use glam::vec2;

use super::{Button, PadButton, Signal};

pub struct Gamepads(Gilrs);

impl Gamepads {
    pub fn open() -> Option<Self> {
        Gilrs::new()
            .inspect_err(|error| log::warn!("gamepads will not work: {error}"))
            .ok()
            .map(Self)
    }

    pub fn signals(&mut self) -> impl Iterator<Item = Signal> {
        let next = || {
            let gilrs::Event { id, event, .. } = self.0.next_event()?;
            Some(match event {
                EventType::ButtonPressed(button, _) => position_of(button).map(Signal::Press),
                EventType::ButtonReleased(button, _) => position_of(button).map(Signal::Release),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let pad = self.0.gamepad(id);
                    Some(Signal::Stick(vec2(
                        pad.value(Axis::LeftStickX),
                        -pad.value(Axis::LeftStickY),
                    )))
                }
                EventType::Disconnected => Some(Signal::PadLost),
                _ => None,
            })
        };
        std::iter::from_fn(next).flatten()
    }
}

fn position_of(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Raw;
    Some(Button::Pad(match button {
        Raw::South => PadButton::South,
        Raw::East => PadButton::East,
        Raw::North => PadButton::North,
        Raw::West => PadButton::West,
        Raw::DPadLeft => PadButton::Left,
        Raw::DPadRight => PadButton::Right,
        Raw::DPadUp => PadButton::Up,
        Raw::DPadDown => PadButton::Down,
        Raw::LeftTrigger => PadButton::LeftShoulder,
        Raw::RightTrigger => PadButton::RightShoulder,
        Raw::LeftTrigger2 => PadButton::LeftTrigger,
        Raw::RightTrigger2 => PadButton::RightTrigger,
        Raw::Start => PadButton::Start,
        Raw::Select => PadButton::Select,
        _ => return None,
    }))
}
