//! WGSL has no imports, so a file names those that it needs in lines such as `// uses: sim/fixed`.
//! The generator in `codegen/` includes this file too.

/// `root` and all that it uses, each once and after the files that it uses itself.
pub fn files_of<'a>(root: &'a str, text_of: &impl Fn(&str) -> &'a str) -> Vec<&'a str> {
    fn visit<'a>(
        name: &'a str,
        text_of: &impl Fn(&str) -> &'a str,
        seen: &mut Vec<&'a str>,
        files: &mut Vec<&'a str>,
    ) {
        if !seen.contains(&name) {
            seen.push(name);
            let lists = text_of(name).lines().filter_map(|line| line.strip_prefix("// uses:"));
            lists
                .flat_map(str::split_whitespace)
                .for_each(|used| visit(used, text_of, seen, files));
            files.push(name);
        }
    }
    let mut files = Vec::new();
    visit(root, text_of, &mut Vec::new(), &mut files);
    files
}
