use std::net::{IpAddr, Ipv4Addr};

use api::{Link, LinkKind, NewUser, Role};
use engine::{Credential, Error, Viewer};

use crate::Site;

on_both_databases!(
    links_work_once,
    sign_up_is_closed_until_the_host_opens_it,
    tokens_can_be_revoked,
    guessing_is_throttled,
    only_the_host_administers
);

const HERE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const PASSWORD: &str = "a long password";

fn secret(link: &Link) -> &str {
    link.path.rsplit('/').next().unwrap()
}

async fn signed_in(site: &Site, session: &str) -> Option<Viewer> {
    site.engine.authenticate(Credential::Session, session).await.unwrap().map(Viewer::User)
}

async fn links_work_once(site: Site) {
    let engine = &site.engine;
    let (stale, setup) = (engine.setup_link().await.unwrap().unwrap(), engine.setup_link().await.unwrap().unwrap());
    assert!(matches!(engine.inspect_link(secret(&stale)).await, Err(Error::NotFound(_))));
    assert!(matches!(engine.redeem_link(secret(&setup), "host", "short").await, Err(Error::Invalid(_))));
    let host = signed_in(&site, &engine.redeem_link(secret(&setup), "host", PASSWORD).await.unwrap()).await.unwrap();
    assert_eq!((host.account().unwrap().role, engine.setup_link().await.unwrap()), (Role::Host, None));

    let invitation = engine.invite(&host).await.unwrap();
    assert!(matches!(engine.redeem_link(secret(&invitation), "HOST", PASSWORD).await, Err(Error::Conflict(_))));
    let (first, second) = tokio::join!(
        engine.redeem_link(secret(&invitation), "one", PASSWORD),
        engine.redeem_link(secret(&invitation), "two", PASSWORD)
    );
    assert!(first.is_ok() != second.is_ok());
    let session = first.or(second).unwrap();
    let member = signed_in(&site, &session).await.unwrap().account().unwrap().clone();
    assert_eq!(member.role, Role::Member);

    let reset = engine.reset_link(&host, &member.name).await.unwrap();
    assert_eq!(engine.inspect_link(secret(&reset)).await.unwrap(), (LinkKind::Reset, Some(member.name.clone())));
    engine.redeem_link(secret(&reset), "", "another password").await.unwrap();
    assert_eq!(signed_in(&site, &session).await, None);
    assert!(engine.sign_in(&member.name, PASSWORD, HERE).await.is_err());
    let session = engine.sign_in(&member.name.to_uppercase(), "another password", HERE).await.unwrap();

    let expired = engine.invite(&host).await.unwrap();
    site.sql("UPDATE links SET expires_at = 1").await;
    site.sql("UPDATE credentials SET expires_at = 1").await;
    assert!(engine.redeem_link(secret(&expired), "late", PASSWORD).await.is_err());
    assert_eq!(signed_in(&site, &session).await, None);
}

async fn sign_up_is_closed_until_the_host_opens_it(site: Site) {
    assert!(matches!(site.engine.sign_up("member", PASSWORD, HERE).await, Err(Error::Forbidden(_))));
    site.engine.set_sign_up(&Viewer::Operator, true).await.unwrap();
    let session = site.engine.sign_up("member", PASSWORD, HERE).await.unwrap();
    let member = signed_in(&site, &session).await.unwrap();
    assert_eq!(member.account().unwrap().role, Role::Member);
    assert!(site.engine.change_password(&member, "a wrong guess", "another password", HERE).await.is_err());
    let renewed = site.engine.change_password(&member, PASSWORD, "another password", HERE).await.unwrap();
    assert_eq!((signed_in(&site, &session).await, signed_in(&site, &renewed).await), (None, Some(member)));
    site.engine.sign_out(&renewed).await.unwrap();
    assert_eq!(signed_in(&site, &renewed).await, None);
}

async fn tokens_can_be_revoked(site: Site) {
    let (owner, other) = (site.user("owner", Role::Member).await, site.user("other", Role::Member).await);
    let created = site.engine.create_token(&owner, "laptop").await.unwrap();
    assert_eq!(signed_in(&site, &created.token).await, None, "a token is not a session");
    assert!(site.engine.revoke_token(&other, created.id).await.is_err());
    assert_eq!(site.engine.token_holder(&created.token).await.unwrap(), owner);
    for stored in walkdir::WalkDir::new(&site.config.data)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_name() == "sealbench.db-wal")
    {
        let stored = String::from_utf8_lossy(&std::fs::read(stored.path()).unwrap()).into_owned();
        assert!(stored.contains("laptop") && !stored.contains(&created.token));
    }
    site.engine.revoke_token(&owner, created.id).await.unwrap();
    assert!(site.engine.token_holder(&created.token).await.is_err());
    assert_eq!(site.engine.tokens(&owner).await.unwrap().len(), 1);
}

async fn guessing_is_throttled(site: Site) {
    site.user("member", Role::Member).await;
    let guesses = (0..12).map(|host| site.engine.sign_in("member", "", IpAddr::V4(Ipv4Addr::new(127, 0, 0, host))));
    let refusals = futures::future::join_all(guesses).await;
    assert!(matches!(refusals[0], Err(Error::Unauthenticated(_))));
    assert!(matches!(refusals[11], Err(Error::Throttled { seconds: 1.. })));
    assert!(matches!(site.engine.sign_in("no\0body", PASSWORD, HERE).await, Err(Error::Unauthenticated(_))));
}

async fn only_the_host_administers(site: Site) {
    let engine = &site.engine;
    for viewer in [&Viewer::Reader, &site.user("member", Role::Member).await] {
        let refusals = [
            engine.invite(viewer).await.err(),
            engine.reset_link(viewer, "member").await.err(),
            engine.users(viewer).await.err(),
            engine.set_sign_up(viewer, true).await.err(),
            engine.add_user(viewer, NewUser { name: "host".into(), role: Role::Host }).await.err(),
            engine.import_ml2b_zip(viewer, &b""[..], &Default::default()).await.err(),
        ];
        assert!(
            refusals.iter().all(|refusal| matches!(refusal, Some(Error::Forbidden(_) | Error::Unauthenticated(_)))),
            "{refusals:?}"
        );
    }
}
