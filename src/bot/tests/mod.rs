//! Bots, seen through the commands that they give.

mod augments;
mod elements;
mod fairness;
mod foresight;
mod formations;
mod spending;
mod stage;
mod strength;
