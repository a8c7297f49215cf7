//! Every kind of competition, on small generated data in the authors' layout.

use api::Probe;
use api::ml2b::{BoardQuery, ImportOptions, Imported};
use engine::Viewer;
use serde_json::{Value, json};

use crate::Site;
use crate::site::{WAIT, file, line_csv};

in_both_sandboxes!(validation_images_arrive_only_after_training);

fn kind(strategy: &str, metric: &str, target: &str) -> Value {
    json!({"metric": metric, "target_col": target, "split_strategy": strategy, "load_strategy": strategy, "grader": strategy})
}

/// `listed` goes into `competitions.json`; `unlisted` only gets data.
async fn import(site: &Site, listed: Value, unlisted: Value) -> Imported {
    let all: serde_json::Map<_, _> =
        [listed.clone(), unlisted].into_iter().flat_map(|part| part.as_object().unwrap().clone()).collect();
    site.python(&format!("SETTINGS = {:?}\n{}", json!(all).to_string(), include_str!("kinds.py")));
    site.write("competitions.json", &listed.to_string());
    let imported = site.import(ImportOptions::default()).await.unwrap();
    assert_eq!(imported.skipped, []);
    imported
}

#[tokio::test(flavor = "multi_thread")]
async fn each_loader_gives_what_ml2b_does_in_both_schemas() {
    let site = Site::on(None).await;
    let ranked = |grader, metric| json!({"metric": metric, "target_col": "like", "split_strategy": "recommendation", "user_col": "biker_id", "grader": grader});
    let settings = json!({
        "arrays": {"metric": "accuracy_score", "target_col": "labels", "split_strategy": "emnist", "load_strategy": "emnist"},
        "leaves": kind("classify_leaves", "accuracy_score", "label"),
        "sheep": kind("sheep_classification", "f1_score", "label"),
        "photos": kind("photo_classification", "fbeta_score_micro", "Labels"),
        "genres": kind("multilabel", "f1_score_multilabel", "genres"),
        "bikers": kind("biker_recommender", "mean_average_precision", "like"),
        "folders": {"metric": "accuracy_score", "target_col": "label", "split_strategy": "image_folder"},
        "by-user": ranked("prml_nov2020", "map_at_k"),
        "top-five": ranked("binary_from_ranking", "f1_score"),
    });
    import(&site, settings, json!({})).await;
    let by_shade = "[['ash', 'birch', 'cedar'][round(np.mean(Image.open(path)) / 60) - 1] for path in PATHS]";
    let best_first = "PAIRS.assign(key=PAIRS.invited != 1).sort_values('key')[['biker_id', 'tour_id']].values.tolist()";
    let cases = [
        (
            "arrays",
            "images, labels, rows",
            "images.shape == (96, 28, 28) and images.dtype == 'uint8' and labels.shape == (96,)",
            "(rows.mean(axis=(1, 2)) / 60).round() - 1".into(),
        ),
        (
            "leaves",
            "image, label, rows",
            "image.is_monotonic_increasing and image[0].startswith('images/') and set(label.value_counts()) == {32}",
            by_shade.replace("PATHS", "rows"),
        ),
        ("sheep", "filename, label, rows", "filename[0].startswith('train/')", by_shade.replace("PATHS", "rows")),
        (
            "folders",
            "image, label, rows",
            "not any(name in path for name in set(label) for path in rows)",
            by_shade.replace("PATHS", "rows"),
        ),
        (
            "photos",
            "image, labels, caption, rows, words",
            "[3, 13] in labels and [] in labels and os.path.isabs(image[0]) and all(map(os.path.exists, rows))",
            "words.map({'ash': '1', 'birch': '13 3', 'cedar': ''})".into(),
        ),
        (
            "bikers",
            "bikers, tours, convoy, network, data, b, t, c, n, rows",
            "set(t.tour_id) == set(rows.tour_id) and set(bikers.biker_id) == set(data.biker_id) and list(data)[-2:] == ['like', 'dislike'] and list(rows) == list(data)[:-2]",
            best_first.replace("PAIRS", "rows"),
        ),
        (
            "by-user",
            "data, rows",
            "not set(data.biker_id) & set(rows.biker_id)",
            "rows.assign(score=1.0 * (rows.invited == 1))".into(),
        ),
        ("top-five", "data, rows", "'dislike' not in rows", "rows[rows.invited == 1]".into()),
    ];
    for (task, parameters, holds, answer) in cases {
        let code = format!(
            "import os\nimport numpy as np\nfrom PIL import Image\ndef train_and_predict({parameters}):\n    assert {holds}\n    return {answer}\n"
        );
        let outcome = site.grade(task, &code).await;
        assert_eq!(outcome.score, Some(1.0), "{task}: {outcome:?}");
    }
    let lists = site.grade("genres", "def train_and_predict(data, X_val):\n    assert data.genres[0][1] == 'tree'\n    return [{'tree'}] * len(X_val)\n").await;
    assert!((lists.score.unwrap() - 2.0 / 3.0).abs() < 1e-12, "{lists:?}");
    for task in site.engine.suite(&Viewer::Operator, "suite").await.unwrap().tasks {
        let task = site.engine.task(&Viewer::Operator, "suite", &task.name, None).await.unwrap();
        let outcome = site.grade(&task.summary.name, &task.template).await;
        let is_ranking = task.answer.contains("pairs");
        assert!(outcome.score > Some(0.5) && outcome.findings.is_empty(), "{}: {outcome:?}", task.summary.name);
        assert_eq!(outcome.probe, (!is_ranking).then_some(Probe::Independent), "{}", task.summary.name);
    }
}

async fn validation_images_arrive_only_after_training(site: &Site) {
    let helper = Site::on(None).await;
    import(&helper, json!({"sheep": kind("sheep_classification", "f1_score", "label")}), json!({})).await;
    std::fs::rename(helper.source(), site.source()).unwrap();
    site.import(ImportOptions::default()).await.unwrap();
    let code = "import os\ndef train(filename, label): return len(os.listdir('train'))\n\
        def prepare_val(m, rows): return rows\ndef predict(m, rows):\n    print(m, len(os.listdir('train')))\n    return ['ash'] * len(rows)\n";
    assert_eq!(site.grade("sheep", code).await.log.unwrap(), "96 120\n");
}

#[tokio::test(flavor = "multi_thread")]
#[cfg_attr(not(shared_data), ignore = "it needs ../shared/data/ml2b")]
async fn the_authors_layout_ends_with_35_ranked_tasks() {
    let site = Site::on(None).await;
    let listed =
        serde_json::from_slice(&std::fs::read("../../../shared/data/ml2b/competitions.json").unwrap()).unwrap();
    let unlisted = json!({
        "ai-cancer-predictions": {"metric": "accuracy_score", "target_col": "diagnosis"},
        "tabular-playground-series-aug-2021": {"metric": "rmse", "target_col": "loss"},
        "alfa-university-income-prediction": {"metric": "wmae", "target_col": "target", "file_mapping": {"train": {"filename": "train_clean.csv"}}},
        "movie-genre-classification": kind("multilabel", "f1_score_multilabel", "genres"),
        "sheep-classification-challenge-2025": kind("sheep_classification", "f1_score", "label"),
    });
    site.write("tasks/English.csv", "comp_name;competition;description\nMovies;made-hw-2;Name the genres.\n");
    let imported = import(&site, listed, unlisted).await;
    assert!(
        imported
            .notes
            .iter()
            .any(|note| note.subject.starts_with("thapar") && note.message.contains("ranked by maximize"))
    );
    let movies = site.engine.task(&Viewer::Operator, "suite", "movie-genre-classification", None).await.unwrap();
    assert_eq!((&*movies.statement.title, &*movies.conditions.runtime), ("Movies", "full"));
    let _working = site.work(false);
    site.idle().await;
    let board = site.engine.board(&Viewer::Reader, &BoardQuery::default()).await.unwrap();
    assert_eq!((board.tasks_with_baseline, board.rows[0].rank, board.rows[0].flagged_runs), (35, Some(1), 0));
}

#[tokio::test(flavor = "multi_thread")]
async fn folds_are_scikit_learns_and_none_gives_away_anothers_labels() {
    let site = Site::on(None).await;
    let csv = (0..50).fold("x,y\n".to_owned(), |csv, x| csv + &format!("{x},{}\n", (x * x + 2) % 5));
    let mae = |more: (&str, Value)| json!({"metric": "mean_absolute_error", "target_col": "y", more.0: more.1});
    site.write_task("KFold", mae(("cv_folds", json!(5))), &csv);
    site.write_task("StratifiedKFold", mae(("stratified_split", json!(true))), &csv);
    site.write_task("TimeSeriesSplit", mae(("split_strategy", json!("time_series"))), &csv);
    site.import(ImportOptions { folds: Some(3), ..Default::default() }).await.unwrap();
    let expected = site.python(
        "import json, numpy as np\nfrom sklearn import model_selection\nx = np.arange(50)\ny = (x * x + 2) % 5\n\
         shuffled = dict(shuffle=True, random_state=42)\n\
         splitters = dict(KFold=shuffled, StratifiedKFold=shuffled, TimeSeriesSplit={})\n\
         print(json.dumps({name: [np.abs(x[b] + x[a].sum() - y[b]).mean() for a, b in getattr(model_selection, name)(3, **options).split(x, y)] for name, options in splitters.items()}))",
    );
    let code = "import os\ndef train_and_predict(data, X_val):\n    os.mkdir('made by an earlier fold')\n    print(list(data.y))\n    return X_val.x + data.x.sum()\n";
    for (task, expected) in expected.as_object().unwrap() {
        let (outcome, expected): (_, Vec<f64>) =
            (site.grade(task, code).await, serde_json::from_value(expected.clone()).unwrap());
        assert_eq!(outcome.fold_scores, expected, "{task}: {outcome:?}");
        assert_eq!(outcome.score, stats::describe::mean(expected));
    }
    let (member, _working) = (site.user("member", api::Role::Member).await, site.work(false));
    let submission = site.submit(&member, "model", vec![file("KFold.py", code)]).await.unwrap();
    assert_eq!(site.first_run(&member, &submission, WAIT).await.outcome.log.unwrap(), "");
    assert_eq!(site.first_run(&Viewer::Operator, &submission, WAIT).await.outcome.log.unwrap().lines().count(), 3);
    assert!(site.import(ImportOptions { folds: Some(1), ..Default::default() }).await.is_err());
    assert!(site.download(&member, "suite", "KFold", "train.csv").await.is_err());
}

#[tokio::test]
async fn a_missing_or_stray_image_skips_only_its_competition() {
    let site = Site::on(None).await;
    site.write_task("line", json!({"metric": "r2_score", "target_col": "y"}), &line_csv(50));
    for (name, image) in [("missing", "images/1.png"), ("stray", "../line/train.csv")] {
        site.write_task(
            name,
            kind("classify_leaves", "accuracy_score", "label"),
            &format!("image,label\n{image},ash\n"),
        );
    }
    let imported = site.import(ImportOptions::default()).await.unwrap();
    assert!(
        imported.skipped[0].message.contains("images/1.png")
            && imported.skipped[1].message.contains("not an image within")
    );
    assert!(imported.notes[0].message.starts_with("the feature x copies the target y"), "{imported:?}");
}
