//! The runtimes that tasks can name, and this process's sandboxes.

use std::sync::Arc;

use api::{RuntimeRecipe, RuntimeSource};
use sandbox::{Contents, Environment, Recipe, Sandboxes};

use crate::{Action, Engine, Error, Report, Result, Viewer};

const MAX_REQUIREMENTS_BYTES: usize = 1 << 20;

/// Changes if a release changes a built-in runtime. A host's own never changes.
pub(crate) fn identity(name: &str) -> String {
    Recipe::built_in().iter().find(|recipe| recipe.name == name).map_or(name.into(), Recipe::id)
}

fn described(recipe: &Recipe) -> String {
    format!("runtime {}", recipe.id())
}

impl Engine {
    pub(crate) async fn sandboxes(&self) -> Result<&Sandboxes> {
        let connect = || Sandboxes::connect(self.config.sandbox.clone(), &self.config.data);
        self.sandboxes.get_or_try_init(connect).await.map_err(Error::unavailable)
    }

    /// Installs the runtime on first use.
    pub(crate) async fn environment(&self, name: &str, report: &Report) -> Result<Arc<Environment>> {
        let recipe = self.recipe(name).await?;
        let environment = self.sandboxes().await?.environment(&recipe, report).await.map_err(Error::unavailable)?;
        if self.setting(&described(&recipe)).await?.is_none() {
            self.set_setting(&described(&recipe), &serde_json::to_string(&environment.contents)?).await?;
        }
        Ok(environment)
    }

    async fn recipes(&self) -> Result<Vec<Recipe>> {
        let own: Vec<(String, String)> =
            sqlx::query_as("SELECT name, source FROM runtimes ORDER BY name").fetch_all(&self.db).await?;
        let own = own.into_iter().map(|(name, source)| Ok(Recipe { name, source: serde_json::from_str(&source)? }));
        Recipe::built_in().into_iter().map(Ok).chain(own).collect()
    }

    pub(crate) async fn recipe(&self, name: &str) -> Result<Recipe> {
        let recipes = self.recipes().await?;
        let names = || recipes.iter().map(|recipe| &*recipe.name).collect::<Vec<_>>().join(", ");
        recipes
            .iter()
            .find(|recipe| recipe.name == name)
            .cloned()
            .ok_or_else(|| Error::not_found(format!("runtime {name:?}; this site has: {}", names())))
    }

    /// `None` until a worker has installed it.
    pub(crate) async fn contents(&self, name: &str) -> Result<Option<Contents>> {
        let stored = self.setting(&described(&self.recipe(name).await?)).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// The packages that its requirements name. The rest of a host's file may hold secrets.
    pub(crate) async fn libraries(&self, name: &str) -> Result<Vec<String>> {
        let RuntimeSource::Requirements(text) = self.recipe(name).await?.source else { return Ok(Vec::new()) };
        let is_package = |line: &&str| line.starts_with(char::is_alphanumeric) && !line.contains(['/', '#']);
        Ok(text.lines().filter(is_package).map(str::to_owned).collect())
    }

    pub async fn runtime_names(&self) -> Result<Vec<String>> {
        Ok(self.recipes().await?.into_iter().map(|recipe| recipe.name).collect())
    }

    /// Safe to repeat. A name keeps its meaning, since results depend on it.
    pub async fn add_runtime(&self, viewer: &Viewer, RuntimeRecipe { name, source }: RuntimeRecipe) -> Result<()> {
        viewer.require(Action::Administer)?;
        let usable = match &source {
            RuntimeSource::Requirements(text) => text.len() <= MAX_REQUIREMENTS_BYTES,
            RuntimeSource::Image(image) => {
                !image.is_empty() && image.chars().all(|char| char.is_ascii_alphanumeric() || "./:@_-".contains(char))
            }
        };
        if !usable || !tracks::ml2b::is_slug(&name) {
            return Err(Error::invalid(
                "a runtime needs a name of letters, digits, '-', '_' and '.', and an image's name or a requirements file of up to 1 MiB",
            ));
        }
        if Recipe::built_in().iter().all(|recipe| recipe.name != name) {
            let insert =
                sqlx::query("INSERT INTO runtimes (name, source) VALUES ($1, $2) ON CONFLICT (name) DO NOTHING");
            insert.bind(&name).bind(serde_json::to_string(&source)?).execute(&self.db).await?;
        }
        if self.recipe(&name).await?.source != source {
            return Err(Error::Conflict(format!("the runtime {name} is already something else; choose a new name")));
        }
        Ok(())
    }
}
