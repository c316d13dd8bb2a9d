// Water time in forms that keep their precision for years. Mirrors `water::Clock`.

struct Clock {
    // Whole steps since time 0, wrapping, and the part of a step beyond them.
    steps: u32,
    fraction: f32,
    // Seconds since the epoch that the table's phases refer to.
    elapsed: f32,
    gravity: f32,
    body_count: u32,
}
