//! The one place that decides who may see or do what. Whatever is not listed here is public.

use api::{Labels, Role, User};

use crate::systems::System;
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Viewer {
    Reader,
    User(User),
    /// Whoever runs the command line on the data folder, and so could read all of it anyway.
    Operator,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    /// Accounts, links, sign-up, imports, runtimes and the queue.
    Administer,
    /// Upload, and download a task's training data.
    Participate,
    /// Submit without a quota.
    ExceedQuotas,
    /// A private task, with its statement, data and results.
    SeePrivateTask { named: bool },
    /// Also publish what was submitted.
    SubmitAs(&'a System),
    /// Cancel its runs, and see which files were left out.
    Manage(&'a System),
    /// A run's code, log and error message.
    Inspect { system: &'a System, published: bool },
    /// Whatever a sandbox said after it had received hidden features.
    ReadSealedOutput,
    /// An MTM bank's gold, and the responses to it with their verdicts.
    SeeVerdicts(Labels),
    /// Its ideas, closed forecasts and figures, and its statements in the log. Open forecasts are for nobody else.
    SeeStudy { private: bool, named: bool },
    /// `named` is its owner or one of its members.
    AddIdeas { named: bool },
    /// Change a study's settings, or close an idea and record its outcome.
    Direct { owns: bool },
    /// Read others' ratings of a text once they are all in, and decide on it.
    Adjudicate { appointed: bool },
}

impl Viewer {
    pub fn user(&self) -> Option<&User> {
        match self {
            Self::User(user) => Some(user),
            Self::Reader | Self::Operator => None,
        }
    }

    /// The account that the viewer's tokens and password belong to.
    pub fn account(&self) -> Result<&User> {
        self.user().ok_or(SIGN_IN)
    }

    /// As the log has it, where the operator has no name. `None` for a reader.
    pub fn account_name(&self) -> Option<Option<&str>> {
        (*self != Self::Reader).then(|| self.user().map(|user| user.name.as_str()))
    }

    /// For the record of what they did.
    pub fn name(&self) -> &str {
        self.user().map_or(tracks::forecasts::HOST, |user| &user.name)
    }

    pub fn may(&self, action: Action) -> bool {
        let is_host = *self == Self::Operator || self.user().is_some_and(|user| user.role == Role::Host);
        let owns = |system: &System| self.user().is_some_and(|user| Some(user.id) == system.owner_id);
        match action {
            Action::Administer | Action::ExceedQuotas | Action::ReadSealedOutput => is_host,
            Action::SeeVerdicts(labels) => labels == Labels::Public || is_host,
            Action::SeePrivateTask { named } | Action::AddIdeas { named } => named || is_host,
            Action::SeeStudy { private, named } => !private || named || is_host,
            Action::Direct { owns } => owns || is_host,
            Action::Adjudicate { appointed } => appointed || is_host,
            Action::Manage(system) => owns(system) || is_host,
            Action::Participate => *self != Self::Reader,
            Action::SubmitAs(system) => !system.is_reference && (owns(system) || (is_host && system.host_run)),
            Action::Inspect { system, published } => published || system.is_reference || owns(system) || is_host,
        }
    }

    pub fn require(&self, action: Action) -> Result<()> {
        match action {
            _ if self.may(action) => Ok(()),
            Action::SeeVerdicts(_) => {
                Err(Error::Forbidden("this bank is sealed, so only the host sees its responses and their verdicts"))
            }
            _ if *self == Self::Reader => Err(SIGN_IN),
            Action::AddIdeas { .. } => Err(Error::Forbidden("only a study's owner and its members add ideas to it")),
            Action::Direct { .. } => Err(Error::Forbidden("only its owner may change a study or an idea")),
            Action::Adjudicate { .. } => {
                Err(Error::Forbidden("this is for the host, and the adjudicators of that language"))
            }
            Action::SubmitAs(_) => Err(Error::Forbidden("that system belongs to someone else")),
            Action::Inspect { .. } | Action::Manage(_) => {
                Err(Error::Forbidden("this is only for the run's owner and the host"))
            }
            _ => Err(Error::Forbidden("only the host may do this")),
        }
    }
}

const SIGN_IN: Error = Error::Unauthenticated("sign in first, or send an API token");
