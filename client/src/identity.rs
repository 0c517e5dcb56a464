use boardwire_protocol::request::Hello;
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
