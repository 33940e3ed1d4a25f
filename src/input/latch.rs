//! Collects signals until a tick takes them.

use glam::Vec2;

use super::{Bindings, Button, Event, Input, Key, MouseButton, Nav, PadButton, Signal, TouchPhase};

const DEAD_ZONE: f32 = 0.18;
/// How far a stick goes to make a step in a menu.
const STICK_STEP: f32 = 0.6;

#[derive(Debug, Default)]
pub struct Latch {
    down: Vec<Button>,
    pressed: Vec<Button>,
    events: Vec<Event>,
    /// Where the mouse really is, and where the game is told that the pointer is.
    mouse: Vec2,
    pointer: Vec2,
    pointer_moved: bool,
    is_touch: bool,
    /// Each finger that is down, latest last, and where it is.
    fingers: Vec<(u64, Vec2)>,
    drag: Vec2,
    stick: Vec2,
    /// `None` until the window has said.
    has_focus: Option<bool>,
    uses_pad: bool,
    /// Whether the pointer may be apart from the mouse: see `anchor`.
    anchored_in: Option<Vec2>,
}

impl Latch {
    pub fn signal(&mut self, signal: Signal) {
        match signal {
            // Unlike keys, pads report to every program at once.
            Signal::Press(Button::Pad(_)) | Signal::Stick(_) if self.is_unfocused() => {}
            Signal::Press(button) => self.press(button),
            Signal::Release(button) => self.down.retain(|&held| held != button),
            Signal::Pointer(position) => self.move_mouse(position),
            Signal::Touch(id, phase, position) => self.touch(id, phase, position),
            Signal::Stick(tilt) => self.tilt(tilt),
            Signal::PadLost => {
                self.down.retain(|button| !matches!(button, Button::Pad(_)));
                self.stick = Vec2::ZERO;
                self.events.extend(self.uses_pad.then_some(Event::Interrupted));
            }
            Signal::Focus(has_focus) => self.focus(has_focus),
            Signal::Event(event) => self.events.push(event),
        }
    }

    pub fn is_unfocused(&self) -> bool {
        self.has_focus == Some(false)
    }

    /// Puts the pointer at `position` in a view of size `view`, wherever the mouse is. They come
    /// together again as the mouse moves, so nothing jumps and every edge can still be reached.
    pub fn anchor(&mut self, position: Vec2, view: Vec2, mouse_was_warped: bool) {
        (self.pointer, self.pointer_moved) = (position, false);
        self.anchored_in = (!mouse_was_warped).then_some(view);
        if mouse_was_warped {
            self.mouse = position;
        }
    }

    pub fn release_anchor(&mut self) {
        self.anchored_in = None;
    }

    /// Gives the next tick an event that no device made.
    pub(crate) fn post(&mut self, event: Event) {
        self.events.push(event);
    }

    #[cfg(feature = "shell")]
    /// Whether the next tick will find that `button` was pressed.
    pub(crate) fn has_press_of(&self, button: Button) -> bool {
        self.pressed.contains(&button)
    }

    /// The input for one tick. Its events replace those in `events`.
    pub fn take(&mut self, bindings: &Bindings, events: &mut Vec<Event>) -> Input {
        events.clear();
        events.append(&mut self.events);
        let moved =
            Input::default().pointing_at(self.pointer).dragging(self.drag).tilting(self.stick);
        // What rounding left over goes to the next tick, so that a slow drag still gets somewhere.
        self.drag -= moved.drag();
        let input = Input {
            pointer_moved: std::mem::take(&mut self.pointer_moved),
            is_touch: self.is_touch,
            ..moved
        };
        let input = self
            .pressed
            .drain(..)
            .flat_map(|it| bindings.caused_by(it))
            .fold(input, Input::pressing);
        self.down.iter().flat_map(|&it| bindings.caused_by(it)).fold(input, Input::holding)
    }

    fn press(&mut self, button: Button) {
        let is_repeat = self.down.contains(&button);
        if !is_repeat {
            self.down.push(button);
            self.pressed.push(button);
        }
        self.uses_pad = matches!(button, Button::Pad(_));
        match button {
            Button::Key(key) => self.events.push(Event::Key(key)),
            Button::Mouse(MouseButton::Left) => self.events.push(Event::Click(self.mouse)),
            _ => {}
        }
        let nav = nav_of(button).filter(|nav| !is_repeat || matches!(nav, Nav::Step(..)));
        self.events.extend(nav.map(Event::Nav));
    }

    fn move_mouse(&mut self, position: Vec2) {
        let before = std::mem::replace(&mut self.mouse, position);
        self.pointer = match self.anchored_in {
            // Each covers the same share of its way to the edge that the mouse is heading for.
            Some(view) => {
                let edge = Vec2::select(position.cmpgt(before), view, Vec2::ZERO);
                let share = ((position - before) / (edge - before))
                    .map(|share| if share > 0.0 { share.min(1.0) } else { 0.0 });
                self.pointer + (edge - self.pointer) * share
            }
            None => position,
        };
        (self.pointer_moved, self.is_touch, self.uses_pad) = (true, false, false);
        self.events.push(Event::Hover(position));
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let leads = self.fingers.last().is_some_and(|&(latest, _)| latest == id);
        match (phase, self.fingers.iter_mut().find(|(known, _)| *known == id)) {
            (TouchPhase::Start, _) => {
                self.fingers.push((id, position));
                self.press(Button::Touch);
                self.events.push(Event::Click(position));
            }
            (TouchPhase::Move, Some((_, last))) => {
                let slid = position - std::mem::replace(last, position);
                self.drag += if leads { slid } else { Vec2::ZERO };
            }
            (TouchPhase::Move, None) => {}
            (TouchPhase::End, _) => self.fingers.retain(|&(known, _)| known != id),
        }
        match self.fingers.last() {
            Some(&(_, at)) => (self.pointer, self.pointer_moved, self.is_touch) = (at, true, true),
            None => self.down.retain(|&held| held != Button::Touch),
        }
    }

    fn tilt(&mut self, tilt: Vec2) {
        let strength = ((tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let before = std::mem::replace(&mut self.stick, tilt.normalize_or_zero() * strength);
        self.uses_pad |= strength > 0.0;
        if before.length() < STICK_STEP && strength >= STICK_STEP {
            let step = if tilt.x.abs() > tilt.y.abs() {
                tilt.signum() * Vec2::X
            } else {
                tilt.signum() * Vec2::Y
            };
            self.events.push(Event::Nav(Nav::Step(step.x as i8, step.y as i8)));
        }
    }

    /// Without the focus no release would arrive, so everything is released when it goes.
    fn focus(&mut self, has_focus: bool) {
        if self.has_focus.replace(has_focus) == Some(true) && !has_focus {
            self.events.push(Event::Interrupted);
        }
        if !has_focus {
            self.down.clear();
            self.fingers.clear();
            self.stick = Vec2::ZERO;
        }
    }
}

fn nav_of(button: Button) -> Option<Nav> {
    Some(match button {
        Button::Key(Key::ArrowLeft) | Button::Pad(PadButton::Left) => Nav::Step(-1, 0),
        Button::Key(Key::ArrowRight) | Button::Pad(PadButton::Right) => Nav::Step(1, 0),
        Button::Key(Key::ArrowUp) | Button::Pad(PadButton::Up) => Nav::Step(0, -1),
        Button::Key(Key::ArrowDown) | Button::Pad(PadButton::Down) => Nav::Step(0, 1),
        Button::Key(Key::Enter | Key::NumpadEnter | Key::Space) | Button::Pad(PadButton::South) => {
            Nav::Accept
        }
        Button::Key(Key::Escape) | Button::Pad(PadButton::East) => Nav::Back,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::input::Action;

    fn tick(latch: &mut Latch, signals: &[Signal]) -> (Input, Vec<Event>) {
        signals.iter().for_each(|signal| latch.signal(signal.clone()));
        let mut events = Vec::new();
        (latch.take(&Bindings::default(), &mut events), events)
    }

    #[test]
    fn a_tap_between_two_ticks_is_seen_once_from_any_device() {
        let mouse = Button::Mouse(MouseButton::Left);
        let taps = [Button::Key(Key::Space), mouse, Button::Pad(PadButton::South)]
            .map(|button| [Signal::Press(button), Signal::Release(button)]);
        let touch =
            [TouchPhase::Start, TouchPhase::End].map(|phase| Signal::Touch(1, phase, Vec2::ONE));
        for tap in taps.into_iter().chain([touch]) {
            let latch = &mut Latch::default();
            let seen = [&tap[..], &[]].map(|signals| tick(latch, signals).0);
            assert_eq!(
                seen.map(|it| (it.pressed(Action::CONFIRM), it.held(Action::CONFIRM))),
                [(true, true), (false, false)]
            );
        }
    }

    #[test]
    fn key_repeat_steps_a_menu_but_is_not_a_press_and_either_key_holds_an_action() {
        let (latch, a, left) =
            (&mut Latch::default(), Button::Key(Key::KeyA), Button::Key(Key::ArrowLeft));
        tick(latch, &[Signal::Press(a), Signal::Press(left)]);
        let (input, events) = tick(latch, &[Signal::Press(left), Signal::Release(left)]);
        assert_eq!(input, Input::default().holding(Action::LEFT));
        assert!(events.contains(&Event::Nav(Nav::Step(-1, 0))));
    }

    #[test]
    fn losing_the_focus_or_a_pad_releases_it_all_and_interrupts() {
        let held = [
            Signal::Focus(true),
            Signal::Press(Button::Pad(PadButton::Up)),
            Signal::Stick(Vec2::X),
        ];
        for loss in [Signal::Focus(false), Signal::PadLost] {
            let latch = &mut Latch::default();
            assert!(tick(latch, &held).0.direction().abs_diff_eq(vec2(0.707, -0.707), 0.01));
            assert_eq!(tick(latch, &[loss]), (Input::default(), vec![Event::Interrupted]));
        }
    }

    #[test]
    fn a_pad_does_nothing_while_another_window_has_the_focus() {
        let (latch, south) = (&mut Latch::default(), Button::Pad(PadButton::South));
        let used = [Signal::Press(south), Signal::Stick(Vec2::X)];
        tick(latch, &[Signal::Focus(false)]);
        assert_eq!(tick(latch, &used), (Input::default(), vec![]));
        tick(latch, &[Signal::Focus(true)]);
        assert!(tick(latch, &used).0.pressed(Action::CONFIRM));
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_steps_a_menu_once_for_each_push() {
        let latch = &mut Latch::default();
        assert_eq!(tick(latch, &[Signal::Stick(vec2(0.1, 0.1))]).0.direction(), Vec2::ZERO);
        let pushes = [0.8, 1.0, 0.0, -0.9].map(|y| Signal::Stick(vec2(0.1, y)));
        assert_eq!(tick(latch, &pushes).1, [1, -1].map(|y| Event::Nav(Nav::Step(0, y))));
    }

    #[test]
    fn only_the_latest_finger_drags_and_changing_fingers_does_not() {
        use TouchPhase::{End, Move, Start};
        let moves = [
            (1, Start, 10.0),
            (1, Move, 13.0),
            (2, Start, 500.0),
            (1, Move, 90.0),
            (2, Move, 504.0),
            (2, End, 504.0),
            (1, Move, 91.0),
        ];
        let signals = moves.map(|(id, phase, x)| Signal::Touch(id, phase, vec2(x, 0.0)));
        let (input, _) = tick(&mut Latch::default(), &signals);
        assert_eq!(
            (input.drag(), input.pointer(), input.is_touch()),
            (vec2(8.0, 0.0), vec2(91.0, 0.0), true)
        );
    }

    #[test]
    fn an_anchored_pointer_never_jumps_and_meets_the_mouse_at_the_edge() {
        let latch = &mut Latch::default();
        tick(latch, &[Signal::Pointer(vec2(600.0, 300.0))]);
        latch.anchor(vec2(200.0, 500.0), vec2(1_000.0, 600.0), false);
        let path = [vec2(604.0, 300.0), vec2(1_000.0, 0.0), vec2(400.0, 250.0)];
        let followed = path.map(|mouse| tick(latch, &[Signal::Pointer(mouse)]).0.pointer());
        assert_eq!(followed, [vec2(208.0, 500.0), path[1], path[2]]);
    }
}
