//! Real nodes on PostgreSQL and NATS, which each test starts for itself with `scripts/cluster`. They run only with
//! `--ignored`, and then fail if either program is missing.
#![cfg(target_os = "linux")]

mod connecting;
mod crowds;
mod failover;
mod games;
mod losses;
mod one_service;
mod outages;
mod partitions;
mod proxy;
mod replication;
mod rig;
mod script;
mod services;
mod spread;
mod starting;
mod stored_formats;
mod storm;
mod valve;
