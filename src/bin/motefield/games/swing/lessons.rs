//! The tutorial's steps. Each ends when the player has done what it asks.

use motefield::prelude::ticks;

use super::things::Menu;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    Swing,
    Collect,
    Defeat,
}

pub struct Lesson {
    pub title: &'static str,
    pub hint: &'static str,
    pub feat: Feat,
    pub times: u32,
    weights: [f32; 4],
}

const LESSONS: [Lesson; 3] = [
    Lesson {
        title: "Swing",
        hint: "Press and hold to throw the hook. Let go as you swing up.",
        feat: Feat::Swing,
        times: 4,
        weights: [0.0; 4],
    },
    Lesson {
        title: "Collect",
        hint: "Stars add speed and double your score. Mushrooms make you invincible.",
        feat: Feat::Collect,
        times: 3,
        weights: [1.0, 1.0, 0.0, 0.0],
    },
    Lesson {
        title: "Defeat monsters",
        hint: "Land on one from above, or run into it while you are invincible.",
        feat: Feat::Defeat,
        times: 2,
        weights: [0.0, 0.5, 1.0, 1.0],
    },
];

#[derive(Default)]
pub struct Lessons {
    /// How many times the current feat has been done.
    pub done: u32,
    /// What to do better, and for how many more ticks that is shown.
    pub advice: Option<(&'static str, u32)>,
    passed: usize,
}

impl Lessons {
    pub fn current(&self) -> Option<&'static Lesson> {
        LESSONS.get(self.passed)
    }

    pub fn menu(&self) -> Menu {
        self.current().map_or(Menu::EMPTY, |it| Menu { weights: it.weights, ..Menu::EMPTY })
    }

    /// Returns whether that passed a lesson.
    pub fn record(&mut self, feat: Feat) -> bool {
        let Some(lesson) = self.current().filter(|lesson| lesson.feat == feat) else {
            return false;
        };
        self.done = (self.done + 1) % lesson.times;
        self.passed += usize::from(self.done == 0);
        self.done == 0
    }

    pub fn advise(&mut self, advice: &'static str) {
        self.advice = Some((advice, ticks(2.5)));
    }

    pub fn tick(&mut self) {
        self.advice = self.advice.and_then(|(advice, left)| Some((advice, left.checked_sub(1)?)));
    }
}
