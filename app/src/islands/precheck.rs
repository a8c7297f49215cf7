//! Checks chosen files in the browser, with the checker's own WASM module, before anything is sent.

use api::CheckedFile;
use js_sys::Uint8Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::findings;
use crate::format::count;

const SHOWN_FILES: usize = 20;

#[wasm_bindgen]
extern "C" {
    type Checker;

    /// `public/boot.js` defines it.
    #[wasm_bindgen(catch, js_name = loadChecker)]
    async fn load_checker(contracts: &str, task: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, method)]
    fn check(this: &Checker, path: &str, bytes: &Uint8Array) -> Result<String, JsValue>;
}

#[derive(Clone)]
pub enum Precheck {
    Working,
    Done(Vec<CheckedFile>),
    Unavailable,
}

impl Precheck {
    pub async fn of(files: Vec<File>, contracts: &str, task: &str) -> Self {
        let check_all = async {
            let (checker, mut checked): (Checker, _) =
                (load_checker(contracts, task).await?.unchecked_into(), Vec::new());
            for file in files
                .iter()
                .filter(|file| [".py", ".zip"].iter().any(|ending| file.name().to_lowercase().ends_with(ending)))
            {
                let json =
                    checker.check(&file.name(), &Uint8Array::new(&JsFuture::from(file.array_buffer()).await?))?;
                checked.extend(serde_json::from_str::<Vec<CheckedFile>>(&json).map_err(|_| JsValue::NULL)?);
            }
            Ok::<_, JsValue>(checked)
        };
        check_all.await.map_or(Self::Unavailable, Self::Done)
    }

    /// How many files are all but sure to fail.
    pub fn broken(&self) -> usize {
        let Self::Done(files) = self else { return 0 };
        files.iter().filter(|file| file.findings.iter().any(|finding| finding.kind.breaks_contract())).count()
    }

    pub fn view(&self) -> AnyView {
        let files = match self {
            Self::Working => return view! { <p class="quiet">"Checking in your browser…"</p> }.into_any(),
            Self::Unavailable => {
                return view! { <p class="quiet">"Your browser could not check these files. The site will, when it grades them."</p> }.into_any();
            }
            Self::Done(files) if files.is_empty() => return ().into_any(),
            Self::Done(files) => files,
        };
        let mut found: Vec<&CheckedFile> = files.iter().filter(|file| !file.findings.is_empty()).collect();
        found.sort_by_key(|file| !file.findings.iter().any(|finding| finding.kind.breaks_contract()));
        let outcome = match (self.broken(), found.len()) {
            (_, 0) => "no breach of the contract, and no leak".into(),
            (0, _) if files.len() == 1 => "it has findings, which will be shown with its score".into(),
            (0, noted) => format!("findings in {noted}, which will be shown with the score"),
            (1, _) if files.len() == 1 => "it will fail as it is".into(),
            (broken, _) => format!("{broken} will fail"),
        };
        let more = (found.len() > SHOWN_FILES).then(|| format!(" The first {SHOWN_FILES} with findings are below."));
        let file = |file: &&CheckedFile| {
            view! {
                <h3>{file.path.clone()}</h3>
                {findings::list(&file.findings, &file.source)}
            }
        };
        let will_fail = self.broken() > 0;
        view! {
            <p class="notice" class:problem=will_fail>
                {format!("Checked {} in your browser, with nothing sent: {outcome}.", count(files.len(), "file"))}
                {more}
            </p>
            {found.iter().take(SHOWN_FILES).map(file).collect_view()}
        }
        .into_any()
    }
}
