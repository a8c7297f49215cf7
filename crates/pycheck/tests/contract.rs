use api::FindingKind::{self, *};
use api::{Contract, Finding};

const MONO: &str = "def train_and_predict(data, X_val):\n    return X_val\n";

fn task() -> Contract {
    Contract {
        modules: Some(vec!["pandas".into(), "sklearn".into()]),
        python: Some("3.11.2".into()),
        ..Contract::default()
    }
}

fn found(code: &str, task: &Contract) -> Vec<(FindingKind, Option<u32>)> {
    pycheck::check(code.as_bytes(), Some(task)).iter().map(|finding| (finding.kind, finding.line)).collect()
}

#[test]
fn each_breach_is_found_on_its_line() {
    for (code, kind, line) in [
        ("x = 1\r\ndef broken(:\r\n".into(), Syntax, Some(2)),
        (format!("```python\n{MONO}```"), Syntax, Some(1)),
        (format!("{MONO}type Rows = list[int]\n"), Syntax, Some(3)),
        ("import pandas\n".into(), MissingFunction, None),
        ("def train(data): pass\ndef predict(m, x): pass\n".into(), MissingFunction, None),
        (format!("if __name__ == '__main__':\n  {}", MONO.replace("\n ", "\n   ")), MissingFunction, None),
        ("\ndef train_and_predict(data, X_val, depth): pass\n".into(), Signature, Some(2)),
        (format!("async {MONO}"), Signature, Some(1)),
        (format!("import os, xgboost.sklearn\n{MONO}"), Import, Some(1)),
        ("def train_and_predict(data, X_val):\n    from torch import nn\n".into(), Import, Some(2)),
        ("def train_and_predict(data, X_val):\n    global model\n    model = 1\n".into(), GlobalState, Some(2)),
        ("STATE = {}\ndef train_and_predict(data, X_val):\n    STATE['a'] = 1\n".into(), GlobalState, Some(3)),
        (
            "def train_and_predict(data, X_val):\n    return rows\nif __name__ == '__main__':\n    rows = 1\n".into(),
            GlobalState,
            Some(2),
        ),
        (
            "columns = ['a']\ndef train_and_predict(data, X_val):\n    return X_val[columns]\n".into(),
            TopLevelCode,
            Some(1),
        ),
        (format!("{MONO}ANSWERS = [{}]\n", "0, 1, ".repeat(500)), EmbeddedData, Some(3)),
        (format!("{MONO}PACKED = b'{}'\n", "abcd".repeat(2000)), EmbeddedData, Some(3)),
    ] {
        assert_eq!(found(&code, &task()), [(kind, line)], "{code:.200}");
    }
}

#[test]
fn what_the_grader_accepts_has_no_finding() {
    for code in [
        format!(
            "\u{feff}\"\"\"{}\"\"\"\nimport warnings\nwarnings.simplefilter('ignore')\n{MONO}",
            "Long. ".repeat(2000)
        ),
        format!(
            "try:\n    import xgboost\nexcept ImportError:\n    pass\n{MONO}if __name__ == '__main__':\n    import seaborn\n"
        ),
        "def solve(*sides, depth=3): pass\ntrain_and_predict = solve\n".into(),
        "CACHE = {}\ndef train_and_predict(data, X_val):\n    CACHE = {}\n    CACHE['a'] = 1\n".into(),
    ] {
        assert_eq!(found(&code, &task()), [], "{code:.200}");
    }
}

#[test]
fn the_extended_schema_spreads_both_sides() {
    let images = Contract {
        train_keys: vec!["images".into(), "labels".into()],
        validation_keys: vec!["images".into()],
        ..task()
    };
    let code = "def train(images, labels): pass\ndef prepare_val(m, images):\n    return images - images.mean()\ndef predict(m, x): return x\n";
    assert_eq!(found(code, &images), [(PreprocessingLeak, Some(3))]);
    assert_eq!(found(&code.replace("mean()", "mean(axis=(1, 2))"), &images), []);
    assert_eq!(found(code, &task())[0], (Signature, Some(1)));
}

#[test]
fn a_statistic_may_cross_rows_that_belong_together() {
    let code = "def train_and_predict(data, X_val):\n    return X_val.groupby('breath')['flow'].rank()\n";
    assert_eq!(found(code, &task()), [(PreprocessingLeak, Some(2))]);
    assert_eq!(found(code, &Contract { group_column: Some("breath".into()), ..task() }), []);
}

#[test]
fn what_keeps_to_a_row_is_told_from_what_crosses_rows() {
    for (body, leaks) in [
        ("return X_val.text.apply(lambda text: max(len(word) for word in text.split()))", false),
        ("return [sum(len(word) for word in text.split()) for text in X_val.text]", false),
        ("lengths = [len(text) for text in X_val.text]\nreturn X_val.x / max(lengths)", true),
        ("return X_val.x.rolling(3).mean()", false),
        ("return X_val.apply(LabelEncoder().fit_transform)", true),
        ("return X_val.kind.astype('category').cat.codes", true),
        ("return X_val.kind.astype('category').cat.set_categories(data.kind.unique()).cat.codes", false),
        ("both = pd.concat([data, X_val])\nreturn Ridge().fit(both.head(len(data))).predict(X_val)", false),
    ] {
        let code =
            format!("import pandas as pd\ndef train_and_predict(data, X_val):\n    {}\n", body.replace('\n', "\n    "));
        assert_eq!(found(&code, &task()).len(), usize::from(leaks), "{body}");
    }
}

#[test]
fn a_leak_shows_its_path_to_the_fit() {
    let code = "import pandas as pd\nfrom sklearn.preprocessing import StandardScaler\n\
        def scale(rows):\n    return StandardScaler().fit_transform(rows)\n\
        def train_and_predict(data, X_val):\n    alias = X_val\n    both = pd.concat([data, alias])\n    return scale(both)[len(data):]\n";
    let [Finding { line, path, .. }] = &pycheck::check(code.as_bytes(), None)[..] else { panic!() };
    assert_eq!((*line, path.iter().map(|step| step.line).collect::<Vec<_>>()), (Some(4), vec![5, 6, 7, 8, 4, 5]));
}

#[test]
fn files_made_to_exhaust_it_are_refused_or_given_up_on() {
    let nested = [
        "(".repeat(100_000),
        "-".repeat(100_000) + "1",
        "a".to_owned() + &"+a".repeat(100_000),
        "a".to_owned() + &"[0,1]".repeat(100_000),
    ];
    for code in nested.into_iter().chain(["lambda a, b: ".repeat(50_000) + "1", "#".repeat(pycheck::MAX_BYTES + 1)]) {
        assert_eq!(found(&code, &task()), [(Syntax, None)], "{code:.20}");
    }
    let doubling: String =
        (0..60).map(|level| format!("def f{level}(x): return f{0}(x) + f{0}(x)\n", level + 1)).collect();
    for body in [
        doubling,
        format!("def f0(x): return x{}\n", " + x".repeat(990)),
        format!("def f0(x): return {}x{}\n", "[".repeat(990), "]".repeat(990)),
    ] {
        assert_eq!(
            found(&format!("{body}def train_and_predict(data, X_val): return f0(X_val)\n"), &task()),
            [(Unchecked, None)]
        );
    }
    let cyclic =
        "def train_and_predict(data, X_val):\n    a = [X_val]\n    a.append(a)\n    return [b for b in a for b in b]\n";
    assert_eq!(found(cyclic, &task()), []);
}
