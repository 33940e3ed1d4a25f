//! One run: the rules, and how they look.

use motefield::prelude::*;
use motefield::shell::{hud, theme};

use crate::ball::{self, Ball};
use crate::wall::{self, Brick};
use crate::{COURT, assets::Assets, desert, sand};

const PADDLE: ColliderId = ColliderId(0);
const PADDLE_SIZE: Vec2 = vec2(170.0, 20.0);
const KEY_SPEED: f32 = 950.0;
const LIVES: u32 = 3;
const GOLD: Color = Color::hex(0xffc45c);

pub struct Round {
    assets: Assets,
    rng: Rng,
    sand: EmitterId,
    wall: Vec<Brick>,
    paddle: Vec2,
    /// `None` until it is served.
    ball: Option<Ball>,
    /// Where the paddle and the ball were a tick ago, for drawing between ticks.
    before: [Vec2; 2],
    lives: u32,
    status: Status,
    glow: f32,
}

impl Round {
    pub fn new(cx: &mut Tick, assets: Assets) -> Self {
        let paddle = vec2(640.0, 670.0);
        Self {
            assets,
            rng: Rng::new(cx.seed),
            sand: cx.particles.add(sand::emitter()),
            wall: wall::build(),
            paddle,
            ball: None,
            before: [paddle; 2],
            lives: LIVES,
            status: Status::default(),
            glow: 0.0,
        }
    }

    fn is_ball_in_play(&self) -> bool {
        self.lives > 0 && self.wall.iter().any(|brick| brick.crumbled.is_none())
    }

    fn ball_center(&self) -> Vec2 {
        self.ball.as_ref().map_or(self.paddle - vec2(0.0, 2.0 * ball::RADIUS), |ball| ball.center)
    }

    fn steer(&mut self, input: Input, dt: f32) {
        // A finger drags the paddle from anywhere, so that it need not hide it.
        if input.pointer_moved() && !input.is_touch() {
            self.paddle.x = input.pointer().x;
        }
        self.paddle.x += input.drag().x + input.direction().x * KEY_SPEED * dt;
        self.paddle.x = COURT.grown(-PADDLE_SIZE.x / 2.0).clamp(self.paddle).x;
    }

    fn play_ball(&mut self, cx: &mut Tick, paddle: Rect) {
        let Some(ball) = &mut self.ball else {
            if cx.input.pressed(Action::CONFIRM) {
                let heading = vec2(self.rng.range(-0.4..0.4), -1.0).normalize();
                self.ball = Some(Ball { center: self.ball_center(), heading });
            }
            return;
        };
        // It speeds up as the wall thins.
        let speed = 800.0 - 7.0 * self.wall.len() as f32;
        if let Some(brick) = ball.fly(speed * cx.dt, &mut self.wall) {
            brick.crumbled = Some(0);
            let pitch = 1.5 - f32::from(brick.row) / 8.0;
            cx.audio.play(&self.assets.burst).pitch(pitch).at(ball.center, COURT);
        } else if ball.rebound(paddle) {
            cx.audio.play(&self.assets.knock).at(ball.center, COURT);
        } else if ball.center.y > COURT.max.y + ball::RADIUS {
            cx.audio.play(&self.assets.miss);
            (self.ball, self.lives) = (None, self.lives - 1);
            self.before[1] = self.ball_center();
        }
    }
}

impl Scene for Round {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.before = [self.paddle, self.ball_center()];
        self.steer(cx.input, cx.dt);
        let paddle = Rect::centered(self.paddle, PADDLE_SIZE);
        if self.is_ball_in_play() {
            self.play_ball(cx, paddle);
        } else if self.lives == 0 {
            self.status.outcome = Outcome::Lost;
        } else if self.wall.is_empty() && cx.particles.live(self.sand) == 0 {
            // The win waits for the last of the sand, which is still worth catching.
            self.status.outcome = Outcome::Won;
        }
        self.wall.retain_mut(|brick| brick.tick(cx.particles, self.sand));

        cx.particles.collide(self.sand, PADDLE, paddle, Response::Kill);
        let caught = cx.particles.contacts(self.sand, PADDLE).entered;
        self.status.score += u64::from(caught);
        self.glow = self.glow.lerp((caught as f32 / 60.0).min(1.0), 0.2);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        desert::draw_scenery(canvas, &self.assets);
        canvas.particles(self.sand);
        self.wall.iter().for_each(|brick| brick.draw(canvas, &self.assets));
        let paddle = self.before[0].lerp(self.paddle, canvas.progress());
        let tint = Color::WHITE.lerp(GOLD.brightened(1.6), self.glow);
        canvas.sprite(&self.assets.paddle, paddle).tint(tint);
        if self.is_ball_in_play() {
            let ball = self.before[1].lerp(self.ball_center(), canvas.progress());
            canvas.sprite(&self.assets.ball, ball).tint(Color::WHITE.brightened(1.5));
            if self.ball.is_none() {
                hud::headline(canvas.hud(), "Serve when ready", vec2(640.0, 420.0), 32.0, GOLD);
            }
        }
        hud::reading(canvas.hud(), vec2(82.0, 24.0), "SAND", theme::grouped(self.status.score));
        hud::beads(canvas.hud(), vec2(1146.0, 24.0), "BALLS", (self.lives, LIVES), GOLD);
    }

    fn staging(&self) -> Staging<'_> {
        Staging { cursor: Some(self.paddle), ..Default::default() }
    }

    fn status(&self) -> Status {
        self.status
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((&self.rng, self.lives, self.status.score)).add_vec2(self.paddle);
        if let Some(ball) = &self.ball {
            hasher.add_vec2(ball.center).add_vec2(ball.heading);
        }
        for brick in &self.wall {
            hasher.add_vec2(brick.area.min).add(brick.crumbled);
        }
    }

    /// Stays under the ball, a little to one side so as to send it towards a brick.
    fn bot(&self) -> Input {
        let ball = self.ball_center();
        let target = self.wall.last().map_or(ball, |brick| brick.area.center());
        let lean = (angle_of((target - self.paddle).perp()) * 85.0).clamp(-65.0, 65.0);
        Input::default().pointing_at(ball - vec2(lean, 0.0)).pressing(Action::CONFIRM)
    }
}
