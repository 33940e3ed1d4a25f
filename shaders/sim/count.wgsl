// Counts the slots that each workgroup could give to births.
// uses: sim/write_ledger

@compute @workgroup_size(LANES)
fn count_vacancies(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let group = batch.first + workgroup.x;
    let job = job_of(batch.jobs, group);
    let births = emitters[job.emitter].births;
    var threshold = FREE;
    if births.recycles != 0u {
        threshold = threshold_for(birth_count(births), job.ledger);
    }
    let pack = pack_of(offsets_of(job, group), thread);
    let own = vacancies_in(job, pack, threshold);
    let holds_cursor = job.first_id + pack.first <= births.cursor && births.cursor < job.first_id + pack.end;
    let earlier = sum_before(thread, own, holds_cursor || thread == LANES - 1u);
    if thread == LANES - 1u {
        set_pair(count_word(job, group), earlier + own);
    }
    if holds_cursor {
        let in_pack = vacancies_in(job, Span(pack.first, births.cursor - job.first_id), threshold);
        set_pair(job.ledger + BEFORE_CURSOR, earlier + in_pack);
        ledgers[job.ledger + THRESHOLD] = threshold;
    }
}
