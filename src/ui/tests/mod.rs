//! The interface's own tests. What a player sees is tested through a host.

mod manual;
