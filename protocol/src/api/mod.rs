//! The JSON bodies of the HTTP API. `docs/http.md` lists the routes. Times are RFC 3339.

mod accounts;
mod analysis;
mod bots;
mod conduct;
mod ladders;
mod lobby;
mod players;
mod records;
mod server;
mod service;
mod tournaments;

pub use accounts::*;
pub use analysis::*;
pub use bots::*;
pub use conduct::*;
pub use ladders::*;
pub use lobby::*;
pub use players::*;
pub use records::*;
pub use server::*;
pub use service::*;
pub use tournaments::*;

/// The JSON Schema of each of these bodies and of all that they contain, by name, as OpenAPI's `components.schemas`.
pub fn schemas() -> serde_json::Map<String, serde_json::Value> {
    let mut settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    settings.definitions_path = "/components/schemas".into();
    let mut generator = settings.into_generator();
    generator.subschema_for::<(Credentials, PasswordChange, Confirmation, CurrentPlayer, Session, crate::Error)>();
    generator.subschema_for::<(Games, Rooms, Records, Record, Rankings, Players, Profile, RatingHistory)>();
    generator.subschema_for::<(ImportedGame, FileRefusal, Review, ServerInfo, Views)>();
    generator.subschema_for::<(AnalysisRequest, Analysis)>();
    generator.subschema_for::<(Hosting, NewBot, BotChange, HostedBots, QueueBot, TryBot, Trial, BotGames)>();
    generator.subschema_for::<(Ladder, LadderBot, LadderGames, LadderReplay)>();
    generator.subschema_for::<(ServicePlayer, NewServiceRoom, ServiceRoom, ServiceResults)>();
    generator.subschema_for::<(NewTournament, NewEntry, Tournaments, Tournament)>();
    generator.subschema_for::<(NewReport, Report, Invitations)>();
    crate::schema::portable::definitions(&mut generator)
}
