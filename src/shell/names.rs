//! Players' names.

use unicode_normalization::UnicodeNormalization;

/// The most characters in a name.
const NAME_LENGTH: usize = 16;

/// Whether a character may be in a name. Those that move a terminal's cursor or turn text round
/// may not.
fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// As much of `text` as a name can hold, with accents joined to their letters.
pub fn fitted(text: &str) -> String {
    text.chars().filter(|&it| is_printable(it)).nfc().take(NAME_LENGTH).collect()
}

/// A name from anywhere, made fit to show.
pub fn shown_name(name: &str) -> String {
    let kept = fitted(name.trim());
    if kept.trim().is_empty() { "Player".to_owned() } else { kept.trim().to_owned() }
}

/// What is the same for all spellings of one name: in either case, composed or decomposed.
pub fn identity(name: &str) -> String {
    shown_name(name).to_lowercase().nfc().collect()
}
