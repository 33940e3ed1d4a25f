//! Every shader translates for the back ends that the tests cannot run.

use naga::back::pipeline_constants::process_overrides;
use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::*;

const OWN: &str = "fn shade(in: Fragment) -> vec4f { return sample(in.uv) * in.params; }";

/// Gives `translate` each entry point of each shader. It returns the text.
fn translate_all(translate: impl Fn(&naga::Module, &ModuleInfo) -> String) {
    let has_entry =
        |text: &str| ["@compute", "@vertex", "@fragment"].iter().any(|it| text.contains(it));
    let shaders: Vec<_> =
        FILES.iter().filter(|(_, text)| has_entry(text)).map(|&(name, _)| Module(name)).collect();
    assert!(shaders.len() > 15);
    for shader in shaders {
        let source = shader.after(if shader.0.contains("shaded") { OWN } else { "" });
        let module = naga::front::wgsl::parse_str(&source).unwrap();
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
        for entry in &module.entry_points {
            let which = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&module, &info, which, &Default::default()).unwrap();
            assert!(translate(&module, &info).contains(&entry.name), "{shader:?}");
        }
    }
}

#[test]
fn every_shader_translates_to_hlsl() {
    // The model that FXC compiles.
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    translate_all(|module, info| {
        let (mut text, pipeline) = (String::new(), Default::default());
        let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None);
        assert!(written.unwrap().entry_point_names.iter().all(Result::is_ok));
        text
    });
}

#[test]
fn every_shader_translates_to_msl() {
    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    translate_all(|module, info| {
        let (text, written) =
            msl::write_string(module, info, &options, &Default::default()).unwrap();
        assert!(written.entry_point_names.iter().all(Result::is_ok));
        text
    });
}
