//! Tests of fights. Most put one or two actors among inert dummies, under rules with round numbers.

mod abilities;
mod attacks;
mod board;
mod codes;
mod combinations;
mod course;
mod defeats;
mod elements;
mod estimates;
mod invariants;
mod passives;
mod resolutions;
mod stage;
mod strategies;
mod tactics;
mod truth;
