/// Starts bringing `value` into the cache. The loops here jump about within a block, which keeps the
/// processor from seeing that they go through the blocks in order.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 has the instruction, and it is a hint that reads nothing.
        #[expect(unsafe_code, reason = "it takes a fifth off the step and the splat")]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(
                std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset),
            );
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
