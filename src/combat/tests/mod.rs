//! Tests of fights. Most put one or two actors among inert dummies, under rules with round numbers.

mod abilities;
mod attacks;
mod board;
mod codes;
mod combinations;
mod counts;
mod course;
mod elements;
mod estimates;
mod ground;
mod invariants;
mod mechanisms;
mod passives;
pub mod readings;
mod resolutions;
mod rocks;
mod sources;
pub mod stage;
mod strategies;
mod tactics;
mod truth;
