use std::time::Duration;

use api::ml2b::ImportOptions;
use api::{FailureKind, RuntimeRecipe, RuntimeSource};
use engine::{Error, SandboxKind, Viewer};

use crate::Site;
use crate::site::{DOUBLE, assert_fails, docker, eventually, file, mono, quiet};

in_both_sandboxes!(a_task_runs_in_the_runtime_that_it_names);

async fn a_task_runs_in_the_runtime_that_it_names(site: &Site) {
    let add = async |name: &str, source| {
        site.engine.add_runtime(&Viewer::Operator, RuntimeRecipe { name: name.into(), source }).await
    };
    let requirements = |text: &str| RuntimeSource::Requirements(text.into());
    let use_runtime =
        async |name: &str| site.add_line(ImportOptions { runtime: Some(name.into()), ..Default::default() }).await;
    let packages = async || site.engine.task(&Viewer::Reader, "suite", "line", None).await.unwrap().packages;

    add("own", requirements("# private note\ntabulate==0.9.0")).await.unwrap();
    assert!(matches!(add("own", requirements("six")).await, Err(Error::Conflict(_))));
    use_runtime("own").await;
    assert_eq!(packages().await, ["tabulate==0.9.0"]);
    assert_eq!(site.grade("line", &mono("import tabulate\nreturn X_val.x * 2")).await.score, Some(0.0));
    assert_fails(&site.grade("line", &mono("import sklearn")).await, FailureKind::Import, "sklearn");
    assert!(packages().await.iter().any(|package| package.starts_with("pandas==")));

    let in_docker = site.config.sandbox.backend == Some(SandboxKind::Docker);
    // Any runtime's image will do as a host's own. The oldest is the same from one test run to the next.
    let image = if in_docker {
        docker(&["images", "sealbench-runtime", "--format", "{{.Repository}}:{{.Tag}}"])
    } else {
        "any".into()
    };
    add("image", RuntimeSource::Image(image.lines().last().unwrap().into())).await.unwrap();
    use_runtime("image").await;
    match site.engine.grade("suite", None, file("line.py", DOUBLE), &quiet()).await {
        Ok(outcome) => {
            assert!(in_docker && outcome.score == Some(0.0) && outcome.runtime.unwrap().id.starts_with("image-"))
        }
        Err(error) => assert!(!in_docker && error.to_string().contains("needs the Docker back end"), "{error}"),
    }
    if !in_docker {
        let (submission, _working) =
            (site.submit(&Viewer::Operator, "model", vec![file("line.py", DOUBLE)]).await.unwrap(), site.work(false));
        let held_up = async || site.first_run(&Viewer::Reader, &submission, Duration::ZERO).await.held_up.unwrap();
        eventually("it waits for Docker", async || held_up().await.contains("no Docker worker")).await;
    }
}
