// A particle's vitals, which are the last word of its `own` slot. They start as 0.

const WOUNDS: u32 = 0xffffu;
// The ticks for which it will still flash.
const FLASH_SHIFT: u32 = 16u;
const FLASH: u32 = 7u << FLASH_SHIFT;
// As a shot, it has hit all that it can.
const SPENT: u32 = 1u << 19u;
// The bits above count the times that its age has gone back by `AGE_CYCLE`.
const LAPS_SHIFT: u32 = 20u;
// A health that no wounds reach.
const INVULNERABLE: u32 = WOUNDS + 1u;

fn with_wounds(vitals: u32, wounds: u32) -> u32 {
    return (vitals & ~WOUNDS) | min(wounds, WOUNDS);
}

fn wounded(vitals: u32, damage: u32) -> u32 {
    return with_wounds(vitals, (vitals & WOUNDS) + min(damage, WOUNDS)) | select(0u, FLASH, damage != 0u);
}

// A tick later.
fn recovered(vitals: u32) -> u32 {
    return vitals - min(vitals & FLASH, 1u << FLASH_SHIFT);
}

fn is_slain(health: u32, vitals: u32) -> bool {
    return (vitals & (SPENT | WOUNDS)) >= health;
}
