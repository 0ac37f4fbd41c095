/* global make, report, rowsOf, findSteps, here */
/* exported SourceView, FactsView, LogView */
// The views that are text: the model's source, and a run's statistics, settings and log.

class SourceView {
    constructor({ trace }) {
        const used = new Set();
        for (const step of trace ? trace.steps : []) {
            for (const row of step.rows) used.add(report.texts[row[2]]);
            for (const [value] of step.changes) used.add(trace.values[value].declared);
        }
        for (const process of trace ? trace.processes : []) for (const id of process.visited) used.add(String(id));
        this.lines = new Map();
        this.marked = [];
        this.element = make("div", { class: "view source scrolls", tabindex: 0, role: "group", "aria-label": "Source" },
            report.source.filter(({ lines }) => lines.length).map(({ title, lines }) => make("div", {}, make("h3", {}, title),
                lines.map((line) => this.line(line, used.has(line[0]))))));
    }

    // Only a line that the path goes through can be chosen.
    line([place, number, pieces], used) {
        const line = make(used ? "button" : "div",
            { class: "line", type: used && "button", click: used && (() => findSteps(this.scene, "place", place)) },
            make("span", { class: "gutter", "aria-hidden": "true" }, number ? String(number) : ""),
            make("code", {}, pieces.map(([text, kind]) => (kind ? make("span", { class: kind }, text) : text))));
        this.lines.set(place, line);
        return line;
    }

    show(scene) {
        this.scene = scene;
        const { trace, position } = scene;
        if (!trace) return;
        const { rows, changes, moves } = trace.steps[position];
        const chosen = here.by === "place" && this.lines.get(here.find.split("@")[0]);
        const places = [...rowsOf(rows).map((row) => row.place), ...moves.map((move) => String(move[3])),
            ...changes.map(([value]) => trace.values[value].declared)];
        for (const line of this.marked) line.removeAttribute("aria-current");
        this.marked = places.map((place) => this.lines.get(place)).filter(Boolean);
        for (const line of this.marked) line.setAttribute("aria-current", "step");
        const target = this.marked.includes(chosen) ? chosen : this.marked[0];
        if (target) this.element.scrollTop = target.offsetTop - this.element.clientHeight / 2;
    }
}

class PlainView {
    constructor(label, rows, content) {
        this.element = make("div", { class: "view text scrolls", tabindex: 0, role: "group", "aria-label": label },
            rows.length ? content : make("p", { class: "quiet" }, "This query was not run."));
    }

    show() {}
}

// Each row is "name: value", or "name: value; what it means".
class FactsView extends PlainView {
    constructor(label, rows) {
        super(label, rows, make("dl", { class: "facts" }, rowsOf(rows).flatMap(({ text, tone }) => {
            const [, name, value, meaning] = /^(.*?): (.*?)(?:; (.*))?$/.exec(text);
            return [make("dt", {}, name), make("dd", {}, make(tone === "quiet" ? "span" : "b", {}, value),
                meaning && make("span", { class: "quiet" }, ` — ${meaning}`))];
        })));
    }
}

class LogView extends PlainView {
    constructor(rows) {
        super("Log", rows, make("ul", { class: "rows" }, rowsOf(rows).map(({ text, tone }) => make("li", { class: tone }, text))));
    }
}
