//! Real nodes on PostgreSQL and NATS, which each test starts for itself with `scripts/cluster`. They run only with
//! `--ignored`, and then fail if either program is missing.
#![cfg(target_os = "linux")]

mod chaos;
mod conduct;
mod connecting;
mod crowds;
mod failover;
mod game_files;
mod games;
mod harness;
mod ladders;
mod losses;
mod lossy_proxy;
mod one_service;
mod opening_rules;
mod outages;
mod partitions;
mod pausable_proxy;
mod replication;
mod script;
mod service_api;
mod services;
mod spread;
mod starting;
mod stored_formats;
mod takeover;
