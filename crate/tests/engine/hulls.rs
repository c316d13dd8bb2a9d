//! Hulls in waves, under way, in the wind and on their moorings.

mod lines;
mod moorings;
mod sailing;
mod seakeeping;
mod under_way;
