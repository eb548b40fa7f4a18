// Timelines across the job's runs.

const COLUMN_FIGURES = ["missing", "distinct", "mean"];

function historySection(timeline) {
  const { runs } = timeline;
  if (runs.length < 2) return null;
  const failed = runs.filter((run) => run.status !== "succeeded").length;
  const counted = (value) => runs.map((run) => (isCounted(run) ? value(run) : null));
  const along = (line, value = (v) => v) => runs.map((_, place) => (place in line ? value(line[place]) : null));
  const rows = () => ({
    lines: ["read", "written", "filtered"].map((name) => [name, counted((run) => run[name])]),
    colors: [ACCENT, GOOD, MUTED],
  });
  const errors = () => ({ lines: [["error rate", counted((run) => run.errorRate)]], colors: [BAD], shares: true });
  const check = (name) => ({ lines: [["value", along(timeline.checks[name])]] });
  const column = (name, which) => ({
    lines: [[which, along(timeline.columns[name], (figures) => figures[COLUMN_FIGURES.indexOf(which)])]],
    shares: which === "missing",
  });
  return section(
    "History",
    el(
      "p.muted",
      `${count(runs.length, "run")} by ${byWindow(runs) ? "window" : "start (UTC)"}, `,
      failed > 0 ? `of which ${whole(failed)} failed (red bands).` : "of which none failed.",
      " The dashed line is this run.",
      timeline.columnRuns < runs.length && ` Columns go back ${count(timeline.columnRuns, "run")}.`,
    ),
    el(
      ".figures",
      trend(timeline, "Rows", {}, rows),
      trend(timeline, "Error rate", {}, errors),
      trend(timeline, "Checks", { check: Object.keys(timeline.checks) }, check),
      trend(timeline, "Columns", { column: Object.keys(timeline.columns), figure: COLUMN_FIGURES }, column),
    ),
  );
}

/** Left alone, the axis of a line of zeros or of ones would go up to 120%. */
const shareAxis = () => ({ ...valueAxis(percent), max: ({ max }) => (max === 0 ? 0.04 : max > 0.8 && max <= 1 ? 1 : null) });

const byWindow = (runs) => runs.every((run) => run.window);

/** A figure with a selector for each list of choices. `linesOf` gets what is chosen. */
function trend(timeline, title, choices, linesOf) {
  if (Object.values(choices).some((list) => list.length === 0)) return null;
  const canvas = plot(220);
  const update = () => canvas.draw(trendOption(timeline, linesOf(...selectors.map((s) => s.chosen()))));
  const selectors = Object.entries(choices).map(([label, list]) => selector(label, list, update));
  update();
  return figure(title, selectors, canvas.element);
}

function trendOption({ runs, current }, { lines, colors = [ACCENT], shares }) {
  if (lines.every(([, values]) => values.every((value) => value == null))) return null;
  const oneDay = runs[0].started.slice(0, 10) === runs.at(-1).started.slice(0, 10);
  const labels = byWindow(runs)
    ? runs.map((run) => windowStart(run.window))
    : runs.map((run) => (oneDay ? run.started.slice(11, 19) : run.started.slice(0, 10)));
  const hover = ([{ dataIndex: place }]) => [
    `${runs[place].window ? windowStart(runs[place].window) : instant(runs[place].started)} · ${STATUS[runs[place].status].text}`,
    lines.map(([name, values]) => [name, (shares ? percent : number)(values[place])]),
  ];
  const marks = {
    type: "bar",
    yAxisIndex: 1,
    silent: true,
    barWidth: "100%",
    barMinWidth: 1,
    itemStyle: { color: BAD, opacity: 0.14 },
    data: runs.map((run) => (run.status === "succeeded" ? null : 1)),
    markLine: { symbol: "none", label: { show: false }, lineStyle: { color: MUTED }, data: [{ xAxis: current }] },
  };
  return {
    ...frame(runs.length > MOST_DOTS),
    color: colors,
    legend: { ...legend(lines.map(([name]) => name)), data: lines.map((_, i) => String(i)) },
    tooltip: tooltip("axis", hover),
    xAxis: categoryAxis(labels, 16),
    yAxis: [shares ? shareAxis() : valueAxis(), { show: false, axisLabel: { show: false }, min: 0, max: 1 }],
    series: [...lines.map(([, values], i) => lineSeries(i, values)), marks],
  };
}
