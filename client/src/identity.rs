use boardwire_protocol::request::{Feature, Hello};
use boardwire_protocol::{Name, VERSION};

/// Who a client says it is.
#[derive(Clone)]
pub struct Identity(Hello);

impl Identity {
    /// A new guest.
    pub fn guest(name: Name) -> Identity {
        Identity::with(|hello| hello.name = Some(name.into()))
    }

    /// A new guest that others see marked as a bot.
    pub fn bot(name: Name) -> Identity {
        Identity::with(|hello| (hello.name, hello.bot) = (Some(name.into()), Some(true)))
    }

    /// The guest or account that `token` belongs to.
    pub fn token(token: String) -> Identity {
        Identity::with(|hello| hello.token = Some(token))
    }

    /// Says what the program can play, such as an opening rule whose [steps](crate::Client::take_step) it takes. The
    /// server seats it under no other rule.
    pub fn supporting(mut self, features: impl IntoIterator<Item = impl Into<Feature>>) -> Identity {
        self.0.supports = Some(features.into_iter().map(Into::into).collect());
        self
    }

    /// Who `other` is, with what this one supports.
    pub(crate) fn replaced_by(&self, mut other: Identity) -> Identity {
        other.0.supports.clone_from(&self.0.supports);
        other
    }

    pub(crate) fn hello(&self) -> Hello {
        self.0.clone()
    }

    fn with(fill: impl FnOnce(&mut Hello)) -> Identity {
        let mut hello = Hello::default();
        hello.protocol = Some(VERSION.into());
        fill(&mut hello);
        Identity(hello)
    }
}
