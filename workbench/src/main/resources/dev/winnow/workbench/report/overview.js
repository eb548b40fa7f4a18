// The head of the page: what it is about, how it ended and the headline counts.

const STATUS = {
  succeeded: { tone: "good", text: "Succeeded" },
  check_failed: { tone: "bad", text: "Check failed" },
  failed: { tone: "bad", text: "Failed" },
};

/** Rows that failed, whether or not they left an error record. */
const failing = (run) => run.errors + run.skipped;

/** A run that crashed has no counts, which is not a count of none. */
const isCounted = (run) => run.status !== "failed" || run.read + failing(run) > 0;

function heading(title, { summary, window: windowed, replay }) {
  const status = STATUS[summary.status];
  const facts = [
    replay && "Replay of rejected rows",
    windowed && `Window ${windowStart(windowed)}`,
    `Started ${instant(summary.started)}`,
    `Took ${duration(summary.started, summary.finished)}`,
    `Run ${summary.run}`,
  ];
  return [
    el("header", el(".title", el("h1", title), badge(status.tone, status.text)), el("p.muted", facts.filter(Boolean).join(" · "))),
    summary.message && el("p.notice.bad", summary.message),
    summary.warnings.map((warning) => el("p.notice.warn", warning)),
  ];
}

const tile = (label, value, note, tone = "plain") =>
  el(".card.tile", el(".label", label), el(`.value.${tone}`, value), el(".muted", note));

function runTiles({ summary, replay }, { runs, current }) {
  if (!isCounted(summary)) return el("p.muted", "The run ended before any rows were counted.");
  const last = replay ? null : runs.slice(0, current).findLast((run) => run.status === "succeeded");
  const unpublished = summary.status !== "succeeded" && summary.written === 0;
  const filtering = [...summary.sources, ...summary.steps].filter((node) => node.filtered > 0);
  return el(
    ".tiles",
    tile("Read", whole(summary.read), last ? change(summary.read, last.read) : `from ${count(summary.sources.length, "source")}`),
    tile("Written", whole(summary.written), unpublished ? "no rows were published" : `to ${count(summary.sinks.length, "sink")}`),
    tile("Filtered", whole(summary.filtered), summary.filtered > 0 && `in ${someOf(filtering.map(({ name }) => shortened(name, 20)))}`),
    errorsTile(runs[current], last),
    summary.checks.length > 0 && checksTile(summary.checks),
  );
}

function change(now, before) {
  if (now === before) return "as in the last good run";
  return `${whole(Math.abs(now - before))} ${now > before ? "more" : "fewer"} than the last good run`;
}

function errorsTile(run, last) {
  const note = run.read > 0 && [`${percent(run.errorRate)} of rows read`, last?.read > 0 && `, was ${percent(last.errorRate)}`];
  return tile("Errors", whole(failing(run)), note, failing(run) > 0 ? "bad" : "plain");
}

function checksTile(checks) {
  const ended = (outcome) => checks.filter((check) => check.outcome === outcome).length;
  const others = ["failed", "skipped"].filter(ended).map((outcome) => `${ended(outcome)} ${outcome}`);
  return tile("Checks passed", `${ended("passed")} of ${checks.length}`, others.join(", "), ended("failed") > 0 ? "bad" : "good");
}

/** For a run that only profiled. */
function profileTiles(summary, profiles) {
  const columns = profiles.flatMap((profile) => profile.columns);
  const cells = sum(profiles.map((profile) => profile.rows * profile.columns.length));
  const missing = sum(columns.map(missingOf));
  const suggestions = columns.map((column) => column.suggestions.length).filter(Boolean);
  return el(
    ".tiles",
    tile("Rows read", whole(summary.read)),
    tile("Columns", whole(columns.length)),
    tile("Null or blank", whole(missing), cells > 0 && `${percent(missing / cells)} of values`),
    tile("Suggestions", whole(sum(suggestions)), `for ${count(suggestions.length, "column")}`),
    errorsTile(summary),
  );
}
