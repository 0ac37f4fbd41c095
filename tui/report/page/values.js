/* global byId, make, button, count, go, findSteps, keepingFocus, CLOCK */
/* exported ValuesPane */
// Locations and values at the current step: what is pinned, what has just changed, and the rest.

const MOST_UNFOLDED = 8;
const CHANGED = "Changed in this step";

class ValuesPane {
    constructor() {
        this.pinned = new Set();
        this.opened = new Map();
        byId("value-filter").addEventListener("input", () => this.show(this.scene));
    }

    entries({ trace, position }) {
        const before = Math.max(position - 1, 0);
        const part = byId("value-filter").value.trim().toLowerCase();
        const entry = (source, group, now, old) => (
            { source, group, now, old, name: source.name, since: source.track.positions[source.track.entryAt(position)] });
        return [
            ...trace.processes.map((process) => entry(process, "Locations",
                trace.locationName(process, position), trace.locationName(process, before))),
            ...trace.values.map((value) => entry(value, value.kind === CLOCK ? "Clocks" : "Variables",
                trace.valueText(value, position), trace.valueText(value, before, position))),
        ].filter(({ name, now }) => `${name} = ${now}`.toLowerCase().includes(part));
    }

    row({ name, now, old, since }, section) {
        const key = (what) => `${section} ${what} ${name}`;
        const pinned = this.pinned.has(name);
        const pin = () => {
            this.pinned[pinned ? "delete" : "add"](name);
            this.show(this.scene);
        };
        return make("tr", { class: section === CHANGED && "changed" },
            make("th", { scope: "row" }, button(name, () => findSteps(this.scene, "change", name),
                { class: "link", title: "Find the steps that change it", "data-key": key("name") })),
            make("td", { class: "value" }, section === CHANGED && [make("span", { class: "quiet" }, old), " → "], make("b", {}, now)),
            make("td", { class: "tools" },
                since > 0 && section !== CHANGED && button(`step ${since}`, () => go({ step: since }),
                    { class: "link quiet", title: "Go to the step that last changed it", "aria-label": `Go to step ${since}, which last changed ${name}` }),
                button(pinned ? "★" : "☆", pin,
                    { class: "link pin", title: "Pin", "aria-label": `Pin ${name}`, "aria-pressed": String(pinned), "data-key": key("pin") })));
    }

    table(entries, section) {
        return entries.length > 0 && make("table", { class: "values", "aria-label": section },
            make("tbody", {}, entries.map((entry) => this.row(entry, section))));
    }

    // A large array or record gets its rows only once it is opened.
    fold(variable, entries) {
        const open = this.opened.has(variable) ? this.opened.get(variable) : entries.length <= MOST_UNFOLDED;
        const click = (event) => {
            event.preventDefault();
            this.opened.set(variable, !open);
            this.show(this.scene);
        };
        return make("details", { open: open && "" },
            make("summary", { click, "data-key": `fold ${variable}` }, variable,
                make("span", { class: "quiet" }, ` ${count(entries.length, "part")}`)),
            open && this.table(entries, variable));
    }

    section(title, entries, folds) {
        const [single, compound] = [[], new Map()];
        for (const entry of entries) {
            const { variable } = entry.source;
            if (!folds || !variable || variable === entry.name) single.push(entry);
            else if (compound.has(variable)) compound.get(variable).push(entry);
            else compound.set(variable, [entry]);
        }
        return entries.length ? [make("h4", {}, title), this.table(single, title),
            ...[...compound].map(([variable, parts]) => this.fold(variable, parts))] : [];
    }

    zone({ graph, position }) {
        const state = graph && graph.states[graph.path[position]];
        return state && state.zone.length ? [make("h4", {}, "Zone of the clocks that matter here"),
            make("ul", { class: "rows" }, state.zone.map((text) => make("li", {}, text)))] : [];
    }

    show(scene) {
        this.scene = scene;
        const entries = this.entries(scene);
        const parts = [
            ...this.section("Pinned", entries.filter(({ name }) => this.pinned.has(name))),
            ...this.section(CHANGED, entries.filter(({ now, old }) => now !== old)),
            ...["Locations", "Variables", "Clocks"].flatMap((title) => this.section(title,
                entries.filter(({ group }) => group === title), !byId("value-filter").value)),
            ...this.zone(scene),
            !entries.length && make("p", { class: "quiet note" }, "Nothing holds that text."),
        ];
        keepingFocus(byId("values"), () => byId("values").replaceChildren(...parts.filter(Boolean)));
    }
}
