-- One schema for SQLite and PostgreSQL. Ids come from `counters`; times are Unix seconds; flags are 0 or 1.

CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE users (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    password_hash TEXT,
    created_at BIGINT NOT NULL
);

-- Browser sessions and API tokens.
CREATE TABLE credentials (
    id BIGINT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES users (id),
    label TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX credentials_by_user ON credentials (user_id);

CREATE TABLE links (
    hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    user_id BIGINT REFERENCES users (id),
    expires_at BIGINT NOT NULL,
    -- For an annotator's invitation.
    campaign_id BIGINT,
    language TEXT,
    adjudicates BIGINT
);

CREATE TABLE suites (
    id BIGINT PRIMARY KEY,
    track TEXT NOT NULL,
    name TEXT NOT NULL,
    repeats BIGINT NOT NULL,
    -- The name of the default one, if it is not the reference.
    baseline TEXT,
    -- Raised by every change that a board would show.
    revision BIGINT NOT NULL,
    UNIQUE (track, name)
);

CREATE TABLE tasks (
    id BIGINT PRIMARY KEY,
    suite_id BIGINT NOT NULL REFERENCES suites (id),
    name TEXT NOT NULL,
    version BIGINT NOT NULL,
    credit TEXT NOT NULL,
    private BIGINT NOT NULL,
    published_solutions BIGINT,
    UNIQUE (suite_id, name)
);

CREATE TABLE task_members (
    task_id BIGINT NOT NULL REFERENCES tasks (id),
    user_id BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (task_id, user_id)
);

-- The host's own; the built-in ones are in the binary.
CREATE TABLE runtimes (name TEXT PRIMARY KEY, source TEXT NOT NULL);

CREATE TABLE workers (id TEXT PRIMARY KEY, description TEXT NOT NULL, seen_at BIGINT NOT NULL);

CREATE TABLE task_versions (
    id BIGINT PRIMARY KEY,
    task_id BIGINT NOT NULL REFERENCES tasks (id),
    version BIGINT NOT NULL,
    -- Of the source data and the rules.
    digest TEXT NOT NULL,
    metric TEXT NOT NULL,
    spec TEXT NOT NULL,
    UNIQUE (task_id, version)
);

-- Those that a host has added: a system, by its name, or imported scores.
CREATE TABLE baselines (
    suite_id BIGINT NOT NULL REFERENCES suites (id),
    name TEXT NOT NULL,
    origin TEXT NOT NULL,
    PRIMARY KEY (suite_id, name)
);

CREATE TABLE baseline_scores (
    version_id BIGINT NOT NULL REFERENCES task_versions (id),
    name TEXT NOT NULL,
    score DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (version_id, name)
);

CREATE TABLE statements (
    task_id BIGINT NOT NULL REFERENCES tasks (id),
    language TEXT NOT NULL,
    revision BIGINT NOT NULL,
    is_current BIGINT NOT NULL,
    title TEXT NOT NULL,
    domain TEXT NOT NULL,
    description TEXT NOT NULL,
    data_card TEXT NOT NULL,
    origin TEXT NOT NULL,
    -- A model, the maker of an imported file, or the account that wrote a correction.
    maker TEXT,
    accepted_by TEXT,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (task_id, language, revision)
);

CREATE TABLE systems (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    -- Null for the site's references and for systems submitted on the host's command line.
    owner_id BIGINT REFERENCES users (id),
    host_run BIGINT NOT NULL,
    is_reference BIGINT NOT NULL
);

CREATE TABLE submissions (
    id BIGINT PRIMARY KEY,
    suite_id BIGINT NOT NULL REFERENCES suites (id),
    system_id BIGINT NOT NULL REFERENCES systems (id),
    -- Of the work that it asks for, to know an upload that is sent twice.
    digest TEXT NOT NULL,
    ignored TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    published BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX submissions_by_system ON submissions (system_id, suite_id, id);

-- The queue: one row for each distinct piece of work, shared by all runs that ask for it.
CREATE TABLE jobs (
    id BIGINT PRIMARY KEY,
    work TEXT NOT NULL UNIQUE,
    version_id BIGINT NOT NULL REFERENCES task_versions (id),
    kind TEXT NOT NULL,
    file TEXT NOT NULL,
    seed BIGINT NOT NULL,
    runtime TEXT NOT NULL,
    -- What it asks of a worker: 1 for a GPU, plus 2 for Docker.
    needs BIGINT NOT NULL,
    -- Whose share and quota it takes: a user, or 0 for the site.
    payer BIGINT NOT NULL,
    priority BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    status TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    rerun BIGINT NOT NULL,
    worker TEXT,
    lease TEXT,
    -- While it is queued: the earliest time for its next attempt.
    lease_until BIGINT NOT NULL,
    live_log TEXT,
    score DOUBLE PRECISION,
    -- What boards need of the record: the kind of failure, and 1 if the code is flagged or 2 if for a leak.
    failure TEXT,
    doubt BIGINT NOT NULL DEFAULT 0,
    record TEXT,
    -- Once it has ended: a hash of its code without comments and spacing.
    essence TEXT,
    created_at BIGINT NOT NULL,
    finished_at BIGINT
);
CREATE INDEX jobs_in_order ON jobs (status, priority, turn, id);
CREATE INDEX jobs_by_payer ON jobs (payer, created_at);
CREATE INDEX jobs_by_file ON jobs (file);
CREATE INDEX jobs_by_essence ON jobs (essence);
CREATE INDEX jobs_by_finish ON jobs (finished_at);

-- Jobs that were cancelled while running. They still count against a quota.
CREATE TABLE abandoned (payer BIGINT NOT NULL, version_id BIGINT NOT NULL, created_at BIGINT NOT NULL);
CREATE INDEX abandoned_by_payer ON abandoned (payer, created_at);

CREATE TABLE runs (
    id BIGINT PRIMARY KEY,
    submission_id BIGINT NOT NULL REFERENCES submissions (id),
    system_id BIGINT NOT NULL REFERENCES systems (id),
    version_id BIGINT NOT NULL REFERENCES task_versions (id),
    language TEXT NOT NULL,
    repeat BIGINT NOT NULL,
    job_id BIGINT NOT NULL REFERENCES jobs (id),
    transcript TEXT,
    -- Of the statement that its system read; null for a reference that reads none.
    revision BIGINT,
    cancelled BIGINT NOT NULL
);
CREATE INDEX runs_by_submission ON runs (submission_id);
CREATE INDEX runs_by_system ON runs (system_id, id);
CREATE INDEX runs_by_version ON runs (version_id);
CREATE INDEX runs_by_job ON runs (job_id, system_id);

-- A run takes its state from its job, unless it was cancelled while another run still wanted that job.
CREATE VIEW run_states AS
SELECT r.*,
       CASE WHEN r.cancelled = 1 THEN 'cancelled' ELSE j.status END AS status,
       CASE WHEN r.cancelled = 0 THEN j.score END AS score,
       j.failure, j.doubt
FROM runs r JOIN jobs j ON j.id = r.job_id;

-- MTM-Bench. A suite has one bank, whose prompts cannot change once they are answered.
CREATE TABLE mtm_banks (
    suite_id BIGINT PRIMARY KEY REFERENCES suites (id),
    version BIGINT NOT NULL,
    labels TEXT NOT NULL,
    bank TEXT NOT NULL
);

CREATE TABLE mtm_submissions (
    id BIGINT PRIMARY KEY,
    suite_id BIGINT NOT NULL REFERENCES suites (id),
    -- Null for imported outputs.
    system_id BIGINT REFERENCES systems (id),
    name TEXT NOT NULL,
    -- Its system or imported model, of which the latest submission counts.
    entrant TEXT NOT NULL,
    is_latest BIGINT NOT NULL,
    for_judge BIGINT NOT NULL,
    -- A blob: a JSON list with a text or null for each prompt.
    responses TEXT NOT NULL,
    receipt TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX mtm_submissions_by_entrant ON mtm_submissions (suite_id, entrant);
CREATE INDEX mtm_submissions_by_system ON mtm_submissions (system_id, created_at);

CREATE TABLE mtm_scorings (
    id BIGINT PRIMARY KEY,
    submission_id BIGINT NOT NULL REFERENCES mtm_submissions (id),
    scorer TEXT NOT NULL,
    marks BYTEA NOT NULL,
    -- When the judge may next take it up, which is also the end of a lease; null if nothing is left to do.
    due_at BIGINT,
    passes BIGINT NOT NULL,
    problem TEXT,
    UNIQUE (submission_id, scorer)
);
CREATE INDEX mtm_scorings_due ON mtm_scorings (scorer, due_at);

-- By a hash of the judge's name and of all that it was shown.
CREATE TABLE mtm_judgements (question TEXT PRIMARY KEY, correct BIGINT NOT NULL, reason TEXT NOT NULL);

CREATE TABLE annotators (
    user_id BIGINT NOT NULL REFERENCES users (id),
    language TEXT NOT NULL,
    PRIMARY KEY (user_id, language)
);

CREATE TABLE mtm_audits (
    id BIGINT PRIMARY KEY,
    suite_id BIGINT NOT NULL REFERENCES suites (id),
    -- The response that it is about. A new label replaces an older one.
    subject TEXT NOT NULL,
    -- Both null for the authors' rows.
    submission_id BIGINT REFERENCES mtm_submissions (id),
    user_id BIGINT REFERENCES users (id),
    record TEXT NOT NULL,
    UNIQUE (suite_id, subject)
);

-- Forecasts. A study's ideas, forecasts and outcomes are its entries in the log.
CREATE TABLE studies (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    owner_id BIGINT REFERENCES users (id),
    private BIGINT NOT NULL,
    -- A blob of the rows of imported files, for a study that has no entries.
    imported TEXT
);

CREATE TABLE study_members (
    study_id BIGINT NOT NULL REFERENCES studies (id),
    user_id BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (study_id, user_id)
);

-- Rows are never changed or deleted. The id is the index in the tree, from 0.
CREATE TABLE log_entries (
    id BIGINT PRIMARY KEY,
    leaf TEXT NOT NULL,
    -- Of the leaf, and of each subtree that it completes.
    hashes BYTEA NOT NULL,
    statement TEXT NOT NULL,
    -- For finding it, and for deciding who may read it.
    kind TEXT NOT NULL,
    study_id BIGINT REFERENCES studies (id),
    idea_id BIGINT,
    task_id BIGINT
);
CREATE INDEX log_entries_by_study ON log_entries (study_id, id);
CREATE INDEX log_entries_by_idea ON log_entries (idea_id, kind);
CREATE INDEX log_entries_by_task ON log_entries (task_id, study_id);

-- The jobs that grade an idea, one for each seed. No run shares them.
CREATE TABLE trials (job_id BIGINT PRIMARY KEY REFERENCES jobs (id), idea_id BIGINT NOT NULL);
CREATE INDEX trials_by_idea ON trials (idea_id);

-- The validation of translations. A suite has one campaign, with the suite's id. A text is named by its task or item,
-- and `stamp` tells which English source it was rated against.
CREATE TABLE campaigns (id BIGINT PRIMARY KEY REFERENCES suites (id), rules TEXT NOT NULL);

CREATE TABLE posts (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id),
    language TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES users (id),
    adjudicates BIGINT NOT NULL,
    PRIMARY KEY (campaign_id, language, user_id)
);

-- Drafts too.
CREATE TABLE ratings (
    ticket TEXT PRIMARY KEY,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id),
    language TEXT NOT NULL,
    name TEXT NOT NULL,
    stamp BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    is_check BIGINT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES users (id),
    is_final BIGINT NOT NULL,
    -- The annotator's own count of changes, and the site's count of saves.
    updated BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    saved_at BIGINT NOT NULL,
    rating TEXT NOT NULL
);
CREATE INDEX ratings_by_language ON ratings (campaign_id, language);

-- What else is known of one revision: its back-translation, and who approved it over the ratings up to `kept_turn`.
CREATE TABLE text_notes (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id),
    language TEXT NOT NULL,
    name TEXT NOT NULL,
    stamp BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    back TEXT,
    kept_by TEXT,
    kept_turn BIGINT,
    PRIMARY KEY (campaign_id, language, name, stamp, revision)
);

-- An MTM item's revisions after the one in its bank. ML2B's are in `statements`.
CREATE TABLE item_revisions (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id),
    language TEXT NOT NULL,
    name TEXT NOT NULL,
    stamp BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (campaign_id, language, name, stamp, revision)
);
