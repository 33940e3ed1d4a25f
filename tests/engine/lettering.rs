//! Pictures and pixels from text.

use std::hash::Hasher;

use motefield::effect::Pixels;
use motefield::prelude::*;

fn effect(pixels: &str) -> motefield::Result<Effect> {
    Effect::parse(format!("version = 2\n[[emitter]]\nsource.pixels = {pixels}\n").as_bytes())
}

/// Particles are born from them, so a change here changes replays.
#[test]
fn a_text_has_the_same_pixels_everywhere() {
    let (image, mut hasher) =
        (Image::from_text("Motes & Жук\nΩ 42", 48.0).unwrap(), StateHasher::default());
    image.pixels().iter().for_each(|pixel| hasher.write_u32(u32::from_le_bytes(*pixel)));
    assert_eq!((image.size().to_array(), hasher.finish()), ([313, 91], 466_311_642_348_904_561));
}

#[test]
fn letters_are_trimmed_and_lines_are_centred() {
    let bar = Image::from_text("I", 100.0).unwrap();
    assert!((72..=76).contains(&bar.size().y) && bar.size().x < 25, "{bar:?}");
    let lines = Image::from_text("I\nMMMM", 100.0).unwrap();
    let ink = |x| lines.pixel(x, 30).unwrap()[3];
    assert_eq!([ink(20), ink(lines.size().x / 2)], [0, 255]);
}

#[test]
fn an_effect_file_keeps_its_text() {
    let effect = effect(r#"{ text = "Hello", size = 60 }"#).unwrap();
    assert_eq!(effect.emitters[0].source.pixels, Some(Pixels::from_text("Hello", 60.0).unwrap()));
    let folder = tempfile::tempdir().unwrap();
    effect.save(folder.path().join("a.toml")).unwrap();
    assert_eq!(Effect::load(folder.path().join("a.toml")).unwrap(), effect);
}

#[test]
fn a_text_that_cannot_be_made_says_why() {
    let text = |text: &str, size: &str| format!("{{ text = '{text}', size = {size} }}");
    for (pixels, words) in [
        (text("a", "1001"), "size"),
        (text("a", "nan"), "size"),
        (text("", "20"), "length"),
        (text(&"a".repeat(1_001), "20"), "length"),
        (text(&"W".repeat(900), "1000"), "smaller or shorter"),
        (text("  ", "20"), "nothing to show"),
        (text("a水", "20"), "no \"水\""),
        ("{ text = 'a' }".to_owned(), "its `size`"),
        ("{ text = 'a', size = 20, image = 'a.png' }".to_owned(), "either"),
    ] {
        let error = effect(&pixels).unwrap_err().to_string();
        assert!(error.contains("line 3, source.pixels") && error.contains(words), "{error}");
    }
}
