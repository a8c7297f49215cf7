use api::Origin;
use api::ml2b::{BaselineSource, BoardQuery, ImportOptions, NewBaseline};
use api::{Language, Role};
use engine::{Error, Viewer};

use crate::Site;
use crate::site::{file, mono};

on_both_databases!(the_host_adds_baselines_and_chooses_the_default);

async fn the_host_adds_baselines_and_chooses_the_default(site: Site) {
    site.add_line(ImportOptions::default()).await;
    let (member, _working) = (site.user("member", Role::Member).await, site.work(false));
    site.submit(&Viewer::Operator, "Own", vec![file("line.py", mono("return X_val.x * 2 + 8"))]).await.unwrap();
    site.submit(&member, "model", vec![file("line.py", mono("return X_val.x * 2 + 4"))]).await.unwrap();
    site.idle().await;
    let add = async |viewer, source, make_default| {
        site.engine.add_baseline(viewer, "suite", NewBaseline { source, make_default }).await
    };
    let aup = async |baseline: Option<&str>| {
        let query =
            BoardQuery { baseline: baseline.map(Into::into), language: Some(Language::En), ..Default::default() };
        let board = site.engine.board(&Viewer::Reader, &query).await.unwrap();
        (board.baseline.clone(), board.rows.iter().find(|row| row.system == "model").unwrap().aup.unwrap())
    };
    add(&Viewer::Operator, BaselineSource::Named("own".into()), true).await.unwrap();
    assert_eq!(aup(None).await, ("Own".into(), 1.0));
    for (score, expected) in [(2, 0.0), (4, 0.5)] {
        let scores = BaselineSource::Scores { name: "paper".into(), csv: format!("task,score\nline,{score}\n") };
        let all = add(&Viewer::Operator, scores, false).await.unwrap();
        assert_eq!(
            all.iter().map(|own| own.origin).collect::<Vec<_>>(),
            [Origin::Graded, Origin::Graded, Origin::Imported]
        );
        assert_eq!(aup(Some("paper")).await, ("paper".into(), expected));
    }
    assert!(matches!(
        add(&Viewer::Operator, BaselineSource::Named("model".into()), true).await,
        Err(Error::Invalid(_))
    ));
    assert!(matches!(add(&member, BaselineSource::Autogluon, true).await, Err(Error::Forbidden(_))));
    assert_eq!(aup(None).await.0, "Own");
}
