//! Turns winit's events into signals.

use glam::dvec2;
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, Ime, KeyEvent, MouseScrollDelta, TouchPhase as RawPhase, WindowEvent,
};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::cursor::System;
use crate::input::{Button, Event, Key, Signal, TouchPhase};
use crate::render::Viewport;

/// A touchpad reports a distance, and not notches.
const PIXELS_PER_NOTCH: f32 = 60.0;

pub fn signals(event: &WindowEvent, viewport: Viewport) -> impl Iterator<Item = Signal> {
    let in_view = |at: &PhysicalPosition<f64>| viewport.to_view(dvec2(at.x, at.y).as_vec2());
    let mut typed = None;
    let signal = match event {
        // Synthetic presses are keys that were already down when the focus came.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            typed = text_of(event).map(|text| Signal::Event(Event::Text(text.to_owned())));
            key_of(event).map(|key| button(Button::Key(key), event.state))
        }
        WindowEvent::MouseInput { button: which, state, .. } => {
            Some(button(Button::Mouse(*which), *state))
        }
        WindowEvent::CursorMoved { position, .. } => Some(Signal::Pointer(in_view(position))),
        WindowEvent::MouseWheel { delta, .. } => Some(Signal::Event(Event::Scroll(match delta {
            MouseScrollDelta::LineDelta(_, notches) => *notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        }))),
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                RawPhase::Started => TouchPhase::Start,
                RawPhase::Moved => TouchPhase::Move,
                RawPhase::Ended | RawPhase::Cancelled => TouchPhase::End,
            };
            Some(Signal::Touch(touch.id, phase, in_view(&touch.location)))
        }
        WindowEvent::Focused(has_focus) => Some(Signal::Focus(*has_focus)),
        WindowEvent::Ime(Ime::Preedit(text, _)) => {
            Some(Signal::Event(Event::Composing(text.clone())))
        }
        WindowEvent::Ime(Ime::Commit(text)) => Some(Signal::Event(Event::Text(text.clone()))),
        WindowEvent::DroppedFile(path) => Some(Signal::Event(Event::Dropped(path.clone()))),
        _ => None,
    };
    signal.into_iter().chain(typed)
}

/// What a Mac's application menu would do.
#[derive(Debug, PartialEq)]
pub enum Shortcut {
    Close,
    Hide,
}

pub fn shortcut(
    event: &WindowEvent,
    modifiers: ModifiersState,
    system: System,
) -> Option<Shortcut> {
    let WindowEvent::KeyboardInput { event, .. } = event else { return None };
    let letter =
        event.logical_key.to_text().filter(|_| event.state.is_pressed() && !event.repeat)?;
    shortcut_for(letter, modifiers, system)
}

fn shortcut_for(letter: &str, modifiers: ModifiersState, system: System) -> Option<Shortcut> {
    match letter {
        _ if system != System::MacOs || modifiers != ModifiersState::SUPER => None,
        "q" | "Q" | "w" | "W" => Some(Shortcut::Close),
        "h" | "H" => Some(Shortcut::Hide),
        _ => None,
    }
}

/// A key that was pressed, and the letter that is on it in the player's layout.
pub fn key_label(event: &WindowEvent) -> Option<(Key, String)> {
    let WindowEvent::KeyboardInput { event, .. } = event else { return None };
    let letter = text_of(event).filter(|text| text.chars().all(char::is_alphabetic))?;
    Some((key_of(event)?, letter.to_uppercase()))
}

fn key_of(event: &KeyEvent) -> Option<Key> {
    if let PhysicalKey::Code(key) = event.physical_key { Some(key) } else { None }
}

fn text_of(event: &KeyEvent) -> Option<&str> {
    event
        .text
        .as_deref()
        .filter(|text| event.state.is_pressed() && !text.contains(char::is_control))
}

fn button(button: Button, state: ElementState) -> Signal {
    if state.is_pressed() { Signal::Press(button) } else { Signal::Release(button) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_mac_closes_on_command_q() {
        let (command, plain) = (ModifiersState::SUPER, ModifiersState::empty());
        assert_eq!(shortcut_for("q", command, System::MacOs), Some(Shortcut::Close));
        assert_eq!(shortcut_for("q", plain, System::MacOs), None);
        assert_eq!(shortcut_for("q", command, System::Windows), None);
    }
}
