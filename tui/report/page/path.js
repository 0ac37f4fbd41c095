/* global byId, make, button, rowsOf, report, go, announce, keepingFocus */
/* exported PathPane */
// The list of steps, of which only those in view exist as elements, and the current one in full.

const ROW_HEIGHT = 26;
const SPARE_ROWS = 8;

// The stepper starts a step's first row with its number and time, which have columns here.
const headline = (step) => report.texts[step.rows[0][0]].replace(/^\s*\d+\s+t=\S+ {1,2}/, "");

class PathPane {
    constructor() {
        this.list = byId("path");
        this.filter = byId("path-filter");
        this.list.addEventListener("scroll", () => this.drawRows());
        this.list.addEventListener("keydown", (event) => this.press(event));
        this.list.addEventListener("click", ({ target }) => {
            const row = target.closest("[role=option]");
            if (row) go({ step: row.dataset.step });
        });
        this.filter.addEventListener("change", () => this.show(this.scene));
        new ResizeObserver(() => this.drawRows()).observe(this.list);
    }

    offerFilters(trace) {
        const option = (value, text) => make("option", { value }, text);
        this.filter.replaceChildren(option("all", "All steps"), option("hits", "Matches of the search"),
            option("telling", "Steps that change or signal"), option("choice", "Steps that had an alternative"),
            ...(trace.studied ? [option("influence", "Steps that influence the result")] : []),
            ...trace.processes.map((process, index) => option(index, `Steps of ${process.name}`)));
    }

    listedPositions({ trace, found }) {
        const tests = {
            all: () => true,
            telling: (step) => step.changes.length || step.message,
            choice: (step) => step.choice,
            influence: (step) => step.influences,
        };
        const kind = this.filter.value;
        if (kind === "hits") return found.hits;
        return trace.positionsWhere(tests[kind] || ((step) => step.moves.some(([process]) => process === Number(kind))));
    }

    show(scene) {
        const old = this.scene || {};
        if (scene.trace !== old.trace) this.offerFilters(scene.trace);
        if (scene.trace !== old.trace || scene.found !== old.found || scene === old) {
            this.listed = this.listedPositions(scene);
            this.hits = new Set(scene.found.hits);
        }
        this.scene = scene;
        this.list.hidden = !this.listed.length;
        byId("path-empty").hidden = this.listed.length > 0;
        this.drawRows();
        const top = this.listed.filter((position) => position < scene.position).length * ROW_HEIGHT;
        const { scrollTop, clientHeight } = this.list;
        if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight) {
            this.list.scrollTop = top - (clientHeight - ROW_HEIGHT) / 2;
            this.drawRows();
        }
        if (scene.trace !== old.trace || scene.position !== old.position) this.drawDetail(scene);
    }

    row(index) {
        const { trace, position: current } = this.scene;
        const position = this.listed[index];
        const step = trace.steps[position];
        const [hit, cycles] = [this.hits.has(position), trace.cycle >= 0 && position > trace.cycle];
        const row = make("div", {
            id: `step-${position}`, role: "option", "aria-selected": String(position === current),
            "aria-posinset": index + 1, "aria-setsize": this.listed.length, "data-step": position,
            class: hit && "hit", title: headline(step),
            "aria-label": [`Step ${position}`, `time ${trace.timeText(position)}`, headline(step), step.message,
                hit && "match", cycles && "in the cycle"].filter(Boolean).join(", "),
        },
        make("span", { class: "sign" }, (hit ? "◆" : "") + (cycles ? "↻" : "")),
        make("span", { class: "number" }, String(position)),
        make("span", { class: "words" }, headline(step),
            !headline(step).includes(step.message) && make("span", { class: "channel" }, step.message)),
        make("span", { class: "time" }, (step.delay || !position) && `t=${trace.timeText(position)}`));
        row.style.top = `${index * ROW_HEIGHT}px`;
        return row;
    }

    drawRows() {
        if (!this.scene) return;
        const first = Math.max(Math.floor(this.list.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
        const end = Math.min(first + this.list.clientHeight / ROW_HEIGHT + 2 * SPARE_ROWS, this.listed.length);
        const current = this.listed.indexOf(this.scene.position);
        const indices = new Set(current < 0 ? [] : [current]);
        for (let index = first; index < end; index++) indices.add(index);
        this.list.style.setProperty("--height", `${this.listed.length * ROW_HEIGHT}px`);
        this.list.style.setProperty("--digits", `${String(this.scene.trace.last).length}ch`);
        this.list.replaceChildren(...[...indices].sort((a, b) => a - b).map((index) => this.row(index)));
        if (current < 0) this.list.removeAttribute("aria-activedescendant");
        else this.list.setAttribute("aria-activedescendant", `step-${this.scene.position}`);
    }

    drawDetail({ trace, position }) {
        const step = trace.steps[position];
        const rows = rowsOf(step.rows);
        const indent = Math.min(...rows.slice(1).map((row) => row.text.search(/\S|$/)));
        for (const row of rows) row.text = row === rows[0] ? headline(step).trim() : row.text.slice(indent);
        byId("detail-title").textContent = `Step ${position}, at time ${trace.timeText(position)}`;
        keepingFocus(byId("detail"), () => byId("detail").replaceChildren(...rows.map(({ text, tone, place }) => {
            const item = make("li", { class: tone }, place
                ? button(text.trim(), () => go({ view: "source", by: "place", find: place }), { class: "link", title: "Show in the source" })
                : text.trim());
            item.style.marginLeft = `${text.search(/\S|$/)}ch`;
            return item;
        })));
        announce(`Step ${position} of ${trace.last}: ${rows.map((row) => row.text.trim()).join("; ")}`);
    }

    press(event) {
        const page = Math.floor(this.list.clientHeight / ROW_HEIGHT) - 1;
        const distance = {
            ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity,
        }[event.key];
        if (!distance) return;
        event.preventDefault();
        const { position } = this.scene;
        const beyond = distance > 0 ? this.listed.filter((each) => each > position)
            : this.listed.filter((each) => each < position).reverse();
        if (beyond.length) go({ step: beyond[Math.min(Math.abs(distance), beyond.length) - 1] }, "stepping");
    }
}
