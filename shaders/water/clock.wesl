// Water time in forms that keep their precision for years. Mirrors `water::Clock`.

struct Clock {
    // Whole steps since time 0, wrapping, and the part of a step beyond them.
    steps: u32,
    fraction: f32,
    // Seconds since the epoch that the table's phases refer to.
    elapsed: f32,
    gravity: f32,
    body_count: u32,
    // The scene's loop, 0 for none, and how far that has come, in fixed-point turns.
    loop_seconds: f32,
    loop_phase: u32,
    // Runs from 0 to 1 in about `CHURN_SECONDS`.
    churn: f32,
}
