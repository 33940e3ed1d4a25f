use std::fs;

use super::*;

const TEXT: &str = "version = 1\n[[emitter]]\nrate = 10\n";

fn opened(text: &str) -> (tempfile::TempDir, PathBuf, Document) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    fs::write(&path, text).unwrap();
    let document = Document::open(&path).unwrap();
    (folder, path, document)
}

#[test]
fn a_changed_file_reloads_and_a_broken_one_keeps_the_last_good_effect() {
    let (_folder, path, mut document) = opened(TEXT);
    fs::write(&path, TEXT.replace("10", "200")).unwrap();
    document.watch();
    assert_eq!(document.effect.emitters[0].rate, 200.0);
    fs::write(&path, TEXT.replace("rate", "rat")).unwrap();
    document.watch();
    assert!(matches!(&document.disk, Disk::Broken(error) if error.contains("line 3")));
    assert_eq!(document.effect.emitters[0].rate, 200.0);
    assert!(document.save().is_err(), "the broken file is somebody's work too");
}

#[test]
fn edits_are_not_lost_to_a_change_on_disk_nor_that_to_them() {
    let (_folder, path, mut document) = opened(TEXT);
    document.effect.emitters[0].rate = 5.0;
    assert!(document.would_replace().is_empty());
    fs::write(&path, TEXT.replace("10", "200")).unwrap();
    document.watch();
    assert_eq!((document.effect.emitters[0].rate, &document.disk), (5.0, &Disk::Changed));
    assert_eq!(document.would_replace(), [path]);
    document.reload();
    document.undo();
    assert_eq!(document.effect.emitters[0].rate, 5.0);
}

#[test]
fn a_drag_is_one_step() {
    let (_folder, _, mut document) = opened(TEXT);
    for rate in [11.0, 12.0, 13.0] {
        document.effect.emitters[0].rate = rate;
        document.remember(true);
    }
    document.undo();
    assert!(!document.is_dirty());
    document.redo();
    assert_eq!(document.effect.emitters[0].rate, 13.0);
}

#[test]
fn an_import_is_saved_beside_its_file_and_never_over_it() {
    let pex = r#"<particleEmitterConfig><maxParticles value="9"/></particleEmitterConfig>"#;
    let (folder, path, mut document) = opened(pex);
    assert_eq!(Path::new(&document.target), folder.path().join("a-2.toml"));
    document.target = path.display().to_string();
    assert!(document.save().is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), pex);
}

#[test]
fn a_texture_is_still_found_from_another_folder() {
    let (folder, path, _) = opened(TEXT);
    Image::soft_disc(4, Color::WHITE).save(folder.path().join("dot.png")).unwrap();
    fs::write(&path, format!("{TEXT}look.texture.image = 'dot.png'")).unwrap();
    let moved = Document::open(&path).unwrap().rescue(&folder.path().join("elsewhere")).unwrap();
    assert_eq!(Effect::load(moved).unwrap().emitters[0].look.sprites.len(), 1);
}

const WGSL: &str = "fn update(before: Particle) -> Particle {\n    return before;\n}\n";

/// An effect whose behaviour is in the file that is returned.
fn scripted() -> (tempfile::TempDir, PathBuf, Document) {
    let (folder, path, _) = opened(TEXT);
    let wgsl = folder.path().canonicalize().unwrap().join("b.wgsl");
    fs::write(&wgsl, WGSL).unwrap();
    fs::write(&path, format!("{TEXT}behaviour = 'b.wgsl'")).unwrap();
    (folder, wgsl, Document::open(&path).unwrap())
}

fn running(document: &Document) -> String {
    document.effect.emitters[0].behaviour.as_ref().unwrap().wgsl()
}

fn noted(note: &str) -> String {
    format!("{WGSL}// {note}\n")
}

fn text_of(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_mistake_leaves_the_last_good_text_running_and_is_saved_as_a_draft() {
    let (_folder, wgsl, mut document) = scripted();
    document.type_script(0, &noted("good"));
    document.remember(false);
    for typo in ["befor;", "befo;"] {
        let faulty = WGSL.replace("before;", typo);
        document.type_script(0, &faulty);
        let kept = document.save().unwrap();
        assert_eq!(kept, [wgsl.with_file_name("a.draft.wgsl")]);
        assert_eq!([text_of(&kept[0]), text_of(&wgsl)], [faulty, noted("good")]);
    }
    assert_eq!(document.scripts[0].mistake.as_ref().unwrap().line, Some(2));
    assert_eq!((running(&document), document.is_dirty()), (noted("good"), false));
    (0..3).for_each(|_| document.undo());
    assert_eq!((running(&document), &document.scripts[0].mistake), (WGSL.to_owned(), &None));
}

#[test]
fn a_behaviour_follows_its_file_unless_it_has_edits() {
    let (_folder, wgsl, mut document) = scripted();
    fs::write(&wgsl, "fn oops").unwrap();
    document.watch();
    assert!(document.scripts[0].mistake.is_some() && running(&document) == WGSL);
    document.save().unwrap();
    assert_eq!(text_of(&wgsl), "fn oops");
    fs::write(&wgsl, noted("first")).unwrap();
    document.watch();
    assert_eq!((running(&document), document.is_dirty()), (noted("first"), false));

    document.type_script(0, &noted("mine"));
    fs::write(&wgsl, noted("theirs")).unwrap();
    document.watch();
    assert_eq!(
        (&document.disk, document.would_replace()),
        (&Disk::ScriptChanged, vec![wgsl.clone()])
    );
    let kept = document.save().unwrap();
    assert_eq!([text_of(&wgsl), text_of(&kept[0])], [noted("mine"), noted("theirs")]);

    document.effect.emitters[0].rate = 5.0;
    document.type_script(0, &noted("mine again"));
    fs::write(&wgsl, noted("theirs again")).unwrap();
    document.watch();
    document.reload();
    assert_eq!(
        (running(&document), document.effect.emitters[0].rate),
        (noted("theirs again"), 5.0)
    );
    document.undo();
    assert_eq!(running(&document), noted("mine again"));
}

#[test]
fn an_inline_behaviour_is_saved_in_the_effect_and_can_move_to_a_file() {
    let (folder, path, mut document) = opened(&format!("{TEXT}behaviour.wgsl = '''{WGSL}'''"));
    document.type_script(0, &noted("'''\"\"\"\\"));
    document.save().unwrap();
    assert_eq!(running(&Document::open(&path).unwrap()), noted("'''\"\"\"\\"));
    for (name, is_saved) in [("a.toml", false), ("new.wgsl", true)] {
        document.effect.emitters[0].behaviour.as_mut().unwrap().file = Some(name.to_owned());
        assert_eq!(document.save().is_ok(), is_saved);
    }
    assert_eq!(text_of(&folder.path().join("new.wgsl")), running(&Document::open(&path).unwrap()));
}

#[test]
fn every_file_is_still_found_after_saving_in_another_folder() {
    let (folder, wgsl, _) = scripted();
    Image::soft_disc(4, Color::WHITE).save(folder.path().join("dot.png")).unwrap();
    let path = folder.path().join("a.toml");
    let images = "source.pixels.image = 'dot.png'\nfields = [{ image = 'dot.png', area = { min = [0, 0], max = [9, 9] } }]";
    fs::write(&path, format!("{}\n{images}", text_of(&path))).unwrap();
    let mut document = Document::open(&path).unwrap();
    document.type_script(0, &noted("moved"));
    document.target = folder.path().join("elsewhere/b.toml").display().to_string();
    document.save().unwrap();
    assert_eq!(Effect::load(&document.target).unwrap(), document.effect);
    assert_eq!(text_of(&wgsl), noted("moved"));
}

#[test]
fn a_rescue_keeps_the_text_and_leaves_its_file_alone() {
    let (folder, wgsl, mut document) = scripted();
    document.type_script(0, &noted("sound"));
    document.remember(false);
    document.effect.emitters[0].rate = -1.0;
    document.type_script(0, &noted("latest"));
    let path = document.rescue(&folder.path().join("unsaved")).unwrap();
    assert_eq!(running(&Document::open(&path).unwrap()), noted("sound"));
    assert_eq!(text_of(&path.with_extension("draft.wgsl")), noted("latest"));
    assert_eq!(text_of(&wgsl), WGSL);
}
