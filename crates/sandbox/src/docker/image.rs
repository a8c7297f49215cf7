//! Builds a runtime's image: its packages, then the sandbox's programs.

use anyhow::{Context, Result, ensure};
use api::RuntimeSource;
use bollard::Docker;
use bollard::models::ImageInspect;
use bollard::query_parameters::{BuildImageOptions, InspectImageOptions};
use futures::StreamExt;

use crate::python::report_pip;
use crate::recipe::{PROGRAMS, WITHHOLD, short_hash};
use crate::{Recipe, Report};

/// LightGBM's wheel expects the system to have OpenMP, which slim images lack.
const INSTALL: &str = "COPY requirements.txt /
RUN ! grep -qi lightgbm /requirements.txt || ldconfig -p | grep -q libgomp || (apt-get update && apt-get install -y libgomp1)
RUN python3 -m venv /runtime && /runtime/bin/pip install --no-cache-dir --prefer-binary -r /requirements.txt
ENV PATH=/runtime/bin:$PATH";
const FINISH: &str = "COPY withhold.py /
RUN [\"python3\", \"/withhold.py\"]
COPY sealbench /sealbench
HEALTHCHECK NONE";

pub(super) async fn inspect(client: &Docker, image: &str) -> Result<ImageInspect> {
    Ok(client.inspect_image(image, None::<InspectImageOptions>).await?)
}

/// The image's id.
pub(super) async fn provide(client: &Docker, base: &str, recipe: &Recipe, report: &Report) -> Result<String> {
    let dockerfile = match &recipe.source {
        RuntimeSource::Requirements(_) => format!("FROM {base}\nUSER root\n{INSTALL}\n{FINISH}\n"),
        RuntimeSource::Image(image) => format!("FROM {image}\nUSER root\n{FINISH}\n"),
    };
    let mut files = vec![("Dockerfile".into(), dockerfile), ("withhold.py".into(), WITHHOLD.into())];
    files.extend(recipe.requirements().map(|requirements| ("requirements.txt".into(), requirements)));
    files.extend(PROGRAMS.map(|(name, source)| (format!("sealbench/{name}"), source.into())));
    let tag = format!("sealbench-runtime:{}", short_hash(&format!("{files:?}")));
    if inspect(client, &tag).await.is_err() {
        build(client, &tag, archive(&files)?, &format!("the {} runtime's image", recipe.name), report).await?;
    }
    let image = inspect(client, &tag).await?;
    let volumes = image.config.and_then(|config| config.volumes).unwrap_or_default();
    ensure!(
        volumes.is_empty(),
        "the image declares volumes ({}), which would be writable without limit",
        volumes.join(", ")
    );
    image.id.context("the image has no id")
}

fn archive(files: &[(String, String)]) -> Result<Vec<u8>> {
    let mut context = tar::Builder::new(Vec::new());
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        context.append_data(&mut header, path, content.as_bytes())?;
    }
    Ok(context.into_inner()?)
}

pub(super) async fn build(client: &Docker, tag: &str, context: Vec<u8>, purpose: &str, report: &Report) -> Result<()> {
    report(&format!("Building {purpose}"));
    // The host's network, so that pip reaches whatever index the machine does. No submission runs in a build.
    let options = BuildImageOptions {
        t: Some(tag.into()),
        rm: true,
        forcerm: true,
        networkmode: Some("host".into()),
        ..Default::default()
    };
    let mut steps = client.build_image(options, None, Some(bollard::body_full(context.into())));
    let mut last = String::new();
    while let Some(step) = steps.next().await {
        let printed = step.with_context(|| format!("the build failed after: {last}"))?.stream.unwrap_or_default();
        printed.lines().for_each(|line| report_pip(line, purpose, report));
        if printed.contains("ERROR") || printed.starts_with("Step") {
            last = printed.trim().into();
        }
    }
    Ok(())
}
