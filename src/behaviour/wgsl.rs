//! A program as the WGSL that takes the place of `shaders/sim/no_behaviour.wgsl`.

use super::program::{EVENT, Fixed, INPUTS, Instruction, OUTPUTS, OWN, Program, STYLE};

/// Each word of a `Behaving`.
fn input(word: usize) -> String {
    const OF_STATE: [&str; 6] =
        ["position.x", "position.y", "velocity.x", "velocity.y", "bend", "status"];
    match word {
        ..STYLE => {
            format!("bitcast<u32>(it.{}.{})", ["state", "own"][word / OWN], OF_STATE[word % OWN])
        }
        _ => ["it.id", "it.first_bend"][word + 2 - INPUTS].to_owned(),
    }
}

/// The shared words follow the forces, in rows of the same size.
fn shared_word(index: usize) -> String {
    format!("forces[first_row + {}u].{}[{}]", index / 8, ["low", "high"][index / 4 % 2], index % 4)
}

fn state(words: &[String]) -> String {
    let pair = |at: usize| format!("bitcast<vec2i>(vec2({}, {}))", words[at], words[at + 1]);
    format!("State({}, {}, {}, {})", pair(0), pair(2), words[4], words[5])
}

impl Program {
    pub fn wgsl(&self) -> String {
        let mut shared = 0..;
        let mut fixed = |it: &Fixed| match it {
            Fixed::Constant(word) => format!("{word}u"),
            Fixed::Shared(_) => shared_word(shared.next().unwrap_or(0)),
        };
        // What each register holds.
        let mut names: Vec<_> = self.fixed.iter().map(&mut fixed).collect();
        names.extend(self.inputs.iter().map(|&word| input(word)));
        names.resize(self.registers, String::new());
        let mut body = String::new();
        for (index, &Instruction { op, result, operands }) in self.instructions.iter().enumerate() {
            body += &format!("    let v{index} = ");
            for letter in op.map_or("tile_cells[A]", |it| it.wgsl()).chars() {
                match "ABC".find(letter) {
                    Some(operand) => body += &names[operands[operand] as usize],
                    None => body.push(letter),
                }
            }
            body += ";\n";
            names[result as usize] = format!("v{index}");
        }
        let output = |word: usize| match self.outputs[word] {
            Some(register) => names[register as usize].clone(),
            None if word < STYLE => input(word),
            None => "0u".to_owned(),
        };
        let words: Vec<_> = (0..OUTPUTS).map(output).collect();
        let slots: Vec<_> = words[..EVENT].chunks(OWN).map(state).collect();
        format!(
            "// uses: sim/behaving behaviour/real\n\n\
             const BEHAVES: bool = true;\nconst WRITES_OWN: bool = {};\nconst WRITES_STYLE: bool = {};\n\n\
             fn behave(it: Behaving, first_row: u32) -> Behaved {{\n{body}    return Behaved({}, {}, 0u);\n}}\n",
            self.writes(OWN..STYLE),
            self.writes(STYLE..EVENT),
            slots.join(", "),
            words[EVENT],
        )
    }
}
