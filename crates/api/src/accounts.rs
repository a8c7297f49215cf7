use strum::{Display, EnumString};

pub const MIN_PASSWORD_CHARS: usize = 10;

wire! {
    #[derive(Copy, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum Role {
        Host,
        Member,
    }

    pub struct User {
        pub id: i64,
        pub name: String,
        pub role: Role,
    }

    pub struct NewUser {
        pub name: String,
        pub role: Role,
    }

    pub struct CreatedUser {
        pub name: String,
        pub role: Role,
        /// An API token, shown this once.
        pub token: String,
        /// Where the user sets a password.
        pub link: Link,
    }

    /// What a one-time link does.
    #[derive(Copy, Eq, Display, EnumString)]
    #[strum(serialize_all = "snake_case")]
    pub enum LinkKind {
        Setup,
        Invite,
        Reset,
        /// It also makes its taker an annotator of one campaign.
        Annotate,
    }

    /// A one-time link, shown this once.
    pub struct Link {
        pub path: String,
        /// Unix seconds.
        pub expires_at: i64,
    }

    pub struct Token {
        pub id: i64,
        pub label: String,
        /// Unix seconds.
        pub created_at: i64,
    }

    pub struct NewToken {
        pub label: String,
    }

    pub struct CreatedToken {
        pub id: i64,
        /// Shown this once.
        pub token: String,
    }

    pub struct UserName {
        pub name: String,
    }

    pub struct SignUp {
        /// Whether anyone may join without an invitation.
        pub open: bool,
    }
}
