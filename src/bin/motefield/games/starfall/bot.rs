//! A pilot that plans the safest path for the next second, on a grid that is centred on the ship.

use motefield::math::IVec2;
use motefield::prelude::*;

use super::{BOMB, FIELD, Starfall, ship};

/// The ship moves one cell in a step, which is within its speed even on a diagonal.
const CELL: f32 = 10.0;
const STEP: f32 = 3.0 * TICK;
const STEPS: i32 = 20;
const SIDE: i32 = 2 * STEPS + 1;
/// The room that it likes to keep beyond a touch.
const CLEARANCE: f32 = 9.0;
/// The cost of a touch, where a pixel from its goal at each step costs 1.
const TOUCH: f32 = 200_000.0;
const CRUISING_HEIGHT: f32 = 690.0;

/// What it costs to be in each cell at each step.
struct Costs {
    ship: Vec2,
    steps: Vec<[f32; (SIDE * SIDE) as usize]>,
}

fn index(cell: IVec2) -> usize {
    ((cell.y + STEPS) * SIDE + cell.x + STEPS) as usize
}

fn cells(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

fn within(reach: i32) -> impl Iterator<Item = IVec2> {
    cells(IVec2::splat(-reach), IVec2::splat(reach))
}

impl Costs {
    /// Something that sets off in `wait` seconds and then keeps its velocity.
    fn avoid(&mut self, Circle { center, radius }: Circle, velocity: Vec2, wait: f32) {
        let (touch, horizon) = (radius + ship::HIT_RADIUS, STEPS as f32 * STEP);
        let (start, reach) = (center - self.ship, touch + CLEARANCE);
        if (start.abs() - velocity.abs() * horizon).max_element() > STEPS as f32 * CELL + reach {
            return;
        }
        for (step, costs) in (1..).zip(&mut self.steps) {
            let at = start + velocity * (step as f32 * STEP - wait).max(0.0);
            let min = ((at - reach) / CELL).as_ivec2().max(IVec2::splat(-step));
            let max = ((at + reach) / CELL).as_ivec2().min(IVec2::splat(step));
            for cell in cells(min, max) {
                let depth =
                    ((reach - at.distance(cell.as_vec2() * CELL)) / CLEARANCE).clamp(0.0, 1.0);
                // What is far off may yet change.
                let cost = TOUCH * depth * depth * 8.0 / (7 + step) as f32;
                costs[index(cell)] = costs[index(cell)].max(cost);
            }
        }
    }

    /// The first move of the cheapest path, and what that path costs.
    fn best_move(mut self, goal: Vec2) -> (IVec2, f32) {
        for step in (1..=STEPS).rev() {
            let (earlier, later) = self.steps.split_at_mut(step as usize);
            for cell in within(step) {
                let at = self.ship + cell.as_vec2() * CELL;
                let place = (at - goal).abs().dot(vec2(1.0, 0.6))
                    + TOUCH * at.distance(ship::ROOM.clamp(at));
                let onward = later.first().map_or(0.0, |next| {
                    let row = |y| &next[index(cell + IVec2::new(-1, y))..][..3];
                    [-1, 0, 1].into_iter().flat_map(row).copied().fold(f32::MAX, f32::min)
                });
                earlier[step as usize - 1][index(cell)] += place + onward;
            }
        }
        let moves = within(1).map(|cell| (cell, self.steps[0][index(cell)]));
        moves.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}

pub fn fly(game: &Starfall) -> Input {
    let mut costs = Costs { ship: game.ship.position(), steps: vec![[0.0; _]; STEPS as usize] };
    for radar in &game.bullets.radars {
        for blip in &radar.blips {
            let wait = -blip.age.min(0) as f32 * TICK;
            costs.avoid(Circle::new(blip.position, radar.radius), blip.velocity, wait);
        }
    }
    game.enemies.all.iter().for_each(|enemy| costs.avoid(enemy.body(), enemy.velocity, 0.0));
    game.boss.iter().for_each(|boss| costs.avoid(boss.body(), Vec2::ZERO, 0.0));

    let (step, cost) = costs.best_move(goal(game));
    let input = Input::default()
        .holding(Action::CONFIRM)
        .tilting(step.as_vec2() * CELL / STEP / ship::SPEED);
    if cost > TOUCH && game.ship.is_vulnerable() { input.pressing(BOMB) } else { input }
}

/// A gift that is low enough to fetch, or else a place under the nearest target.
fn goal(game: &Starfall) -> Vec2 {
    let ship = game.ship.position();
    let gift = game.pickups.all.iter().map(|it| it.position).find(|at| at.y > 380.0);
    let above =
        game.enemies.all.iter().filter(|enemy| (0.0..ship.y - 80.0).contains(&enemy.position.y));
    let led = above.map(|enemy| enemy.position.x + 0.4 * enemy.velocity.x);
    let nearest = led.min_by(|a, b| (a - ship.x).abs().total_cmp(&(b - ship.x).abs()));
    let x = game.boss.as_ref().map(|boss| boss.position.x).or(nearest);
    gift.unwrap_or(vec2(
        x.unwrap_or(FIELD.center().x).clamp(150.0, FIELD.max.x - 150.0),
        CRUISING_HEIGHT,
    ))
}
