//! Starting each kind of solo game.

use std::sync::Arc;

use super::Session;
use super::games::finish_if_given_up;
use super::seeds::{daily_seed, fresh_seed, secret_daily_seed, today};
use crate::lab::challenge::Challenge;
use crate::lab::progress::Achievement;
use crate::lab::ranks::Ranks;
use crate::rules::{Difficulty, Rules};
use crate::table::{Clock, GameOptions, Name, Person, Table};
use crate::ui::NewGameKind;

impl Session {
    /// The command line's name, else the one in the settings, else the login. On a server it is one that
    /// looks like nobody else's.
    pub(super) fn name(&self) -> Name {
        let in_settings = Some(&self.settings().name).filter(|&name| *name != Name::default());
        let login = self.client.as_ref().map(|client| &client.visitor.login);
        let wanted = self.launch.name.as_ref().or(in_settings).or(login).cloned().unwrap_or_default();
        match &self.client {
            Some(client) => client.public_name(&wanted),
            None => wanted,
        }
    }

    /// A game under a rule file is unrated, since the bots were rated under the shipped rules. On a server it is rated
    /// all the same, because everybody there has the same rules.
    pub(super) fn game_options(&self) -> GameOptions {
        let difficulty = self.launch.difficulty.unwrap_or(self.settings().difficulty);
        let unrated = self.launch.rule_choice.file.is_some() && self.client.is_none();
        let clock = self.launch.clock.unwrap_or(self.app.clock());
        GameOptions { unrated, ..GameOptions::new(difficulty, clock) }
    }

    pub(super) fn new_game(&mut self, kind: NewGameKind) {
        if let Some(finish) = self.unfinished.as_deref().and_then(finish_if_given_up) {
            self.record(Achievement::Finished(finish));
        }
        let options = self.game_options();
        let table = match kind {
            NewGameKind::Ordinary => self.ordinary_game(options),
            NewGameKind::Practice => self.ordinary_game(GameOptions { practice: true, clock: Clock::Off, ..options }),
            NewGameKind::Ranked(rank) => {
                let mode = self.app.rules().mode;
                let bots = Ranks::shipped().table(mode, rank).map(|mix| mix.bots()).unwrap_or_default();
                self.ordinary_game(GameOptions { rank: Some(rank), ..options }).with_bots(&bots)
            }
            NewGameKind::Daily => self.daily_game(options),
            NewGameKind::Challenge(Challenge { seed, rules, bots, sender }) => {
                let options = GameOptions { challenge: Some(sender), unrated: true, ..options };
                self.solo_table(rules, seed, options).with_bots(&bots)
            }
        };
        self.play_solo(table);
    }

    fn solo_table(&self, rules: Arc<Rules>, seed: u64, options: GameOptions) -> Table {
        let table = Table::new(rules, seed, options, vec![(self.name(), Person::new(None))]);
        table.with_id(rand::random())
    }

    /// The command line's seed is used once. A script's later games count on from it, so that its frames are the same on
    /// every run.
    fn ordinary_game(&mut self, options: GameOptions) -> Table {
        let seed = self.launch.seed.take().unwrap_or_else(fresh_seed);
        self.launch.seed = self.launch.counts_seeds.then(|| seed.wrapping_add(1));
        self.solo_table(self.app.rules(), seed, options)
    }

    /// It is the same for everybody, so its bots are normal unless the command line says otherwise.
    fn daily_game(&mut self, options: GameOptions) -> Table {
        let day = today();
        let usual_mode = self.settings().mode;
        let rules = self.app.host_info().rule_choice.daily_rules(usual_mode);
        let mode = rules.mode;
        let earlier_attempts = self.app.host_info().progress.daily(day, mode).map_or(0, |record| record.attempts);
        if !options.unrated {
            self.record(Achievement::DailyBegun { day, mode, name: self.name() });
        }
        let options = GameOptions {
            difficulty: self.launch.difficulty.unwrap_or(Difficulty::Normal),
            daily: Some(day.to_string()),
            earlier_attempts,
            unrated: options.unrated || earlier_attempts > 0,
            ..options
        };
        let seed = match self.daily_secret() {
            Some(secret) => secret_daily_seed(secret, day, mode),
            None => daily_seed(day),
        };
        self.solo_table(rules, seed, options)
    }
}
