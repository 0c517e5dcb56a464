//! The real server, driven over its socket and HTTP.

mod accounts;
mod admin;
mod api;
mod backups;
mod bots;
mod challenges;
mod clocks;
mod conduct;
mod connections;
mod crashes;
mod export;
#[cfg(target_os = "linux")]
mod failing_writes;
mod floods;
mod game_file_bots;
mod game_files;
mod game_folder;
mod hosted_bots;
#[cfg(target_os = "linux")]
mod hosting_faults;
mod imports;
mod ladders;
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod opening_rules;
mod operations;
mod operator;
#[cfg(unix)]
mod pauses;
mod peers;
mod plain_game;
mod queue;
mod races;
mod rates;
mod records;
mod registration;
mod remedies;
mod renju;
mod restarts;
mod reviews;
mod room_keys;
mod rooms;
mod service;
mod settings;
mod site;
mod social;
mod stored_formats;
mod takebacks;
mod tls;
mod tournaments;
