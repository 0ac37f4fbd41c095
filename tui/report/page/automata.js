/* global make, makeShape, button, report, elements, Viewport, parseFigure, findSteps, here, keepingFocus */
/* exported AutomataView */
// Processes side by side, each with its own part of the path marked.

// Four small automata can be read side by side, but only two that are wider than this.
const SMALL_WIDTH = 600;

class Automaton {
    // Without a trace there are no processes, only components.
    constructor(view, component, process, number) {
        Object.assign(this, { process, number });
        const name = process ? process.name : component.name;
        const svg = parseFigure(component.svg);
        this.parts = [...svg.querySelectorAll("[data-element]")];
        for (const part of this.parts) {
            const shape = part.firstElementChild;
            if (part.classList.contains("label")) part.setAttribute("aria-hidden", "true");
            else part.prepend(this.halo(shape));
            if (!process) continue;
            part.classList.toggle("on-path", process.visited.has(Number(part.dataset.element)));
            part.addEventListener("click", () => findSteps(view.scene, "place", `${part.dataset.element}@${number}`));
            if (part.classList.contains("label")) continue;
            part.setAttribute("role", "button");
            part.setAttribute("tabindex", -1);
        }
        this.viewport = new Viewport(name, 0.7, 1.5);
        this.viewport.show(svg);
        this.enlarge = button("⤢", () => view.enlarge(number),
            { class: "enlarge", title: "Show it alone, or with the others", "aria-label": `Show ${name} alone`, "data-key": name });
        this.status = make("span", { class: "status" });
        this.element = make("div", { class: "card" },
            make("div", { class: "bar" }, make("h3", {}, name), this.status, this.viewport.buttons, this.enlarge),
            this.viewport.frame);
    }

    // It shows the current step and the focus, and makes a thin line easy to hit.
    halo(shape) {
        const geometry = [...shape.attributes].filter(({ name }) => !/^(fill|stroke)/.test(name));
        return makeShape(shape.tagName, { class: "halo", ...Object.fromEntries(geometry.map(({ name, value }) => [name, value])) });
    }

    show({ trace, position }) {
        if (!this.process) return;
        const move = trace.steps[position].moves.find(([process]) => process === this.number);
        const location = trace.location(this.process, position);
        const running = trace.processes.filter((each) => each.parent === this.number && !trace.isIdle(each, position));
        const chosen = here.by === "place" ? here.find : "";
        for (const part of this.parts) {
            const id = Number(part.dataset.element);
            const { kind, name } = elements.get(id);
            const current = id === location || running.some(({ instance }) => instance === id) ||
                (move !== undefined && id === move[1]);
            part.classList.toggle("current", current);
            part.classList.toggle("chosen", chosen === `${id}@${this.number}` || chosen === String(id));
            if (part.hasAttribute("role"))
                part.setAttribute("aria-label", `${kind} ${name}${current ? ", current" : this.process.visited.has(id) ? ", on the path" : ""}`);
        }
        this.element.classList.toggle("moves", move !== undefined);
        this.status.textContent = trace.isIdle(this.process, position) ? "idle"
            : `${move ? "moves to" : "in"} ${trace.locationName(this.process, position)}`;
        this.viewport.centre(this.parts.find((part) => part.matches(".node.current")));
    }
}

class AutomataView {
    constructor({ trace }) {
        this.subjects = trace ? trace.processes : report.components;
        this.automata = new Map();
        this.shown = [];
        this.mostAtOnce = report.components.some(({ svg }) => /viewBox="0 0 (\d+)/.exec(svg)[1] > SMALL_WIDTH) ? 2 : 4;
        this.choice = make("select", { change: () => this.show(this.scene) },
            trace && make("option", { value: "follow" }, "Those that moved last"),
            make("option", { value: "all" }, "All"),
            this.subjects.map(({ name }, index) => make("option", { value: index }, name)));
        this.cards = make("div", { class: "cards" });
        this.element = make("div", { class: "view" },
            make("div", { class: "bar" }, make("label", { class: "field" }, "Show ", this.choice),
                trace && make("span", { class: "quiet" }, "Choose a location or an edge to find its steps.")),
            this.cards);
    }

    // A card keeps its place for as long as it is wanted, so that the eye can stay on it.
    following({ trace, position }) {
        const wanted = new Set();
        const add = (step) => step.moves.forEach(([process]) => wanted.add(process));
        for (let at = position; at > 0 && wanted.size < this.mostAtOnce; at--) add(trace.steps[at]);
        for (let at = position + 1; at <= trace.last && wanted.size < this.mostAtOnce; at++) add(trace.steps[at]);
        if (!wanted.size) trace.processes.forEach((process, index) => wanted.add(index));
        const all = [...wanted].slice(0, Math.max(this.mostAtOnce, trace.steps[position].moves.length));
        const fresh = all.filter((process) => !this.shown.includes(process)).sort((a, b) => a - b);
        const kept = this.shown.map((process) => (all.includes(process) ? process : fresh.shift()));
        return [...kept.filter((process) => process !== undefined), ...fresh];
    }

    enlarge(index) {
        this.choice.value = this.choice.value === String(index) ? this.choice.options[0].value : index;
        this.show(this.scene);
    }

    automaton(index) {
        const subject = this.subjects[index];
        const component = report.components.find(({ id }) => id === subject.component);
        if (!this.automata.has(index))
            this.automata.set(index, new Automaton(this, component || subject, component && subject, index));
        return this.automata.get(index);
    }

    show(scene) {
        this.scene = scene;
        const { value } = this.choice;
        const shown = value === "follow" ? this.following(scene) : value === "all" ? [...this.subjects.keys()] : [Number(value)];
        if (String(shown) !== String(this.shown))
            keepingFocus(this.cards, () => this.cards.replaceChildren(...shown.map((index) => this.automaton(index).element)), this.choice);
        this.shown = shown;
        this.cards.dataset.count = shown.length;
        for (const index of shown) {
            this.automaton(index).enlarge.setAttribute("aria-pressed", value === String(index));
            this.automaton(index).show(scene);
        }
    }
}
