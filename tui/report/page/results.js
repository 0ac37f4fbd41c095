/* global byId, make, count, report, TONES */
/* exported verdict, drawResults */
// The first page: every query and its result.

const SIGNS = { good: "✓", bad: "✗", warning: "?" };
const TALLIED = { value: "with a value", error: "with a run-time error" };
const ENDINGS = {
    deadlock: "ends in a deadlock", "endless-delay": "then time passes for ever", cycle: "ends in a cycle",
    "zeno-cycle": "ends in a cycle without time", error: "ends in an error",
};

function verdict(run) {
    const tone = run.status === "value" ? "plain" : TONES[run.tone];
    return make("span", { class: `badge ${tone}` }, SIGNS[tone] && make("span", { "aria-hidden": "true" }, `${SIGNS[tone]} `), run.word);
}

function resultRow(run) {
    const link = (text, step) => make("a", { href: `#query=${run.number}${step ? `&step=${step}` : ""}` }, text);
    const last = run.trace && run.trace.steps.length - 1;
    return make("tr", {},
        make("th", { scope: "row" }, String(run.number)),
        make("td", {}, verdict(run)),
        make("td", {}, link(make("code", {}, run.formula)),
            [run.comment, run.message].map((text) => text && make("p", { class: "quiet" }, text)),
            run.warning && make("p", { class: "warning" }, `Warning: ${run.warning}`)),
        make("td", {}, run.trace ? [link(count(last, "step"), last), make("p", { class: "quiet" }, ENDINGS[run.trace.ending])]
            : make("span", { class: "quiet" }, "none")),
        make("td", { class: "quiet" }, run.effort));
}

function drawResults() {
    const words = report.runs.map(({ status }) => TALLIED[status] || status.replace("-", " "));
    const tally = [...new Set(words)].map((word) => `${words.filter((each) => each === word).length} ${word}`);
    byId("summary").textContent = `${count(report.runs.length, "query", "queries")}: ${tally.join(", ")}.${report.overrides ? ` Constants were overridden: ${report.overrides}.` : ""}`;
    byId("result-rows").replaceChildren(...report.runs.map(resultRow));
    byId("colophon").textContent = `Written by tazone ${report.version} on ${report.date}.`;
}
