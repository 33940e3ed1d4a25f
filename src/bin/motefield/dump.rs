//! `--dump`: particles as a table of numbers.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use motefield::particles::Particle;
use motefield::{Error, Result};

pub const HEADER: &str = "emitter,id,tag,x,y,vx,vy";

pub fn save(path: &Path, emitters: &[Vec<Particle>]) -> Result<()> {
    write(path, emitters).map_err(|error| Error::file(path, format_args!("cannot save: {error}")))
}

/// It can be gigabytes, so it is streamed to a draft, which takes the name once it is whole.
fn write(path: &Path, emitters: &[Vec<Particle>]) -> io::Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().make_in(folder, |at| File::create_new(at))?;
    let mut out = BufWriter::new(draft.as_file());
    writeln!(out, "{HEADER}")?;
    for (emitter, particles) in emitters.iter().enumerate() {
        for Particle { id, tag, position, velocity } in particles {
            let ([x, y], [vx, vy]) = (position.to_array(), velocity.to_array());
            writeln!(out, "{emitter},{id},{tag},{x},{y},{vx},{vy}")?;
        }
    }
    out.into_inner()?.sync_all()?;
    draft.persist(path)?;
    Ok(())
}
