/* global make, button, count, go, here, Viewport, drawNeighbourhood, keepingFocus */
/* exported GraphView */
// Browsing the state graph. here.lens is the view. here.node is the node that was chosen last, as
// "lens:number"; its counterparts are marked in any other view.

const MOST_COUNTERPARTS = 30;

class GraphView {
    constructor({ graph }) {
        this.graph = graph;
        this.lenses = { s: "", m: "m" };
        const processes = graph.cellsWhere((cell) => cell.locations);
        this.choice = make("select", { change: () => go({ lens: this.choice.value === "m" ? this.lenses.m : this.choice.value }) },
            make("option", { value: "" }, "All states"), make("option", { value: "m" }, "Merged by values"),
            processes.map((cell) => make("option", { value: `p${cell}` }, `Projected onto ${graph.cells[cell].name}`)));
        this.depth = make("select", { change: () => this.show(this.scene) },
            [1, 2, 3, 5, 8].map((levels) => make("option", { value: levels, selected: levels === 2 && "" }, count(levels, "level"))));
        this.boxes = graph.cellsWhere(() => true).map((cell) => make("input", {
            type: "checkbox", value: cell,
            change: () => go({ lens: `m${this.boxes.filter((box) => box.checked).map((box) => box.value).join(".")}` }, "merging"),
        }));
        this.picker = make("fieldset", { class: "picker" }, make("legend", {}, "Merge the states that agree on"),
            this.boxes.map((box) => make("label", {}, box, graph.cells[box.value].name)));
        this.size = make("span", { class: "quiet" });
        this.viewport = new Viewport("the state graph", 1, 1.15);
        this.facts = make("div", { class: "node-facts scrolls", tabindex: 0, role: "group", "aria-label": "The chosen node" });
        this.element = make("div", { class: "view" },
            make("div", { class: "bar" }, make("label", { class: "field" }, "View ", this.choice),
                make("label", { class: "field" }, "Unfold ", this.depth), this.size, this.viewport.buttons),
            this.picker, this.viewport.frame, this.facts);
    }

    // A node on the path takes the stepper to the nearest step that is in it.
    choose(lens, node) {
        const distance = (position) => Math.abs(position - this.scene.position);
        const nearest = node.positions.reduce((best, each) => (distance(each) <= distance(best) ? each : best), Infinity);
        go({ step: node.positions.length ? nearest : this.scene.position, lens, node: `${lens}:${node.number}` });
    }

    remarks(view, node) {
        const state = view.cells ? {} : this.graph.states[node.number];
        const { positions } = node;
        const current = view.of[this.current] === node.number;
        return [
            positions.length > 0 && `step ${current ? this.scene.position : positions[0]}${positions.length > 1 && !current ? "…" : ""}`,
            state.coveredBy >= 0 && `covered by s${state.coveredBy}`,
            node.members.some((member) => this.graph.isFolded(member)) && "folded",
            state.fault || (state.unfolded && !node.out.length && "no way out"),
        ].filter(Boolean);
    }

    // A state leads with what tells it from the one before.
    lines(view, node) {
        const { graph } = this;
        const values = graph.values(node.members[0]);
        const changed = graph.states[node.number].differences.filter((_, index) => index % 2 === 0);
        return (view.cells || changed).map((cell) => graph.cellText(cell, values[cell]));
    }

    describe(lens, node) {
        const view = this.graph.view(lens);
        const [lines, remarks] = [this.lines(view, node), this.remarks(view, node)];
        const current = view.of[this.current] === node.number;
        const counterpart = lens !== this.marked.lens && node.members.some((member) => this.marked.members.has(member));
        const { positions } = node;
        const classes = {
            current, focus: node === this.focus, "on-path": positions.length,
            covered: !view.cells && this.graph.states[node.number].coveredBy >= 0,
        };
        const words = [current && "current", ...remarks, counterpart && `counterpart of ${this.marked.name}`].filter(Boolean);
        return {
            lines, words, key: node.name, title: (counterpart ? "◆ " : "") + node.name, note: positions.length ? remarks[0] : remarks.join(", "),
            label: [node.name, ...words, ...lines].join(", "), choose: () => this.choose(lens, node),
            classes: Object.keys(classes).filter((name) => classes[name]).join(" "),
        };
    }

    list(title, items) {
        return items.length > 0 && make("div", {}, make("h4", {}, title),
            make("ul", { class: "rows" }, items.map((item) => make("li", {}, item))));
    }

    nodeButton(lens, node) {
        return button(node.name, () => this.choose(lens, node), { class: "chip" });
    }

    linkItems(lens, links, end) {
        return links.map((link) => [this.nodeButton(lens, link[end]), ` ${link.arcs[0].text}`,
            make("span", { class: "quiet" }, ` ${this.remarks(this.graph.view(lens), link[end]).join(", ")}`)]);
    }

    counterparts(lens) {
        const view = this.graph.view(lens);
        const numbers = [...new Set(this.focus.members.map((state) => view.of[state]))];
        const names = (view.cells || []).map((cell) => this.graph.cells[cell].name);
        return [lens[0] === "p" ? `Projected onto ${names[0]} ` : lens ? `Merged by ${names.join(", ")} ` : "All states ",
            ...numbers.slice(0, MOST_COUNTERPARTS).map((number) => this.nodeButton(lens, view.nodes[number])),
            numbers.length > MOST_COUNTERPARTS && ` and ${numbers.length - MOST_COUNTERPARTS} more`];
    }

    drawFacts(lens) {
        const { graph, focus } = this;
        const { cells } = graph.view(lens);
        const values = graph.values(focus.members[0]);
        const state = cells ? { zone: [] } : graph.states[focus.number];
        const others = Object.values(this.lenses).filter((each) => each !== lens && each !== "m");
        this.facts.replaceChildren(make("h3", {}, [focus.name, ...this.describe(lens, focus).words].join(", ")), ...[
            this.list("Leads to", this.linkItems(lens, focus.out, "target")),
            this.list("Values", [(cells || graph.cellsWhere(() => true)).map((cell) => graph.cellText(cell, values[cell])).join(", "),
                state.zone.join(", ")].filter(Boolean)),
            this.list("Comes from", this.linkItems(lens, focus.into.slice(0, MOST_COUNTERPARTS), "source")),
            state.coveredBy >= 0 && this.list("Covered by", [this.nodeButton("", graph.view("").nodes[state.coveredBy])]),
            this.list("Counterparts", others.map((each) => this.counterparts(each))),
        ].filter(Boolean));
    }

    show(scene) {
        const { graph } = this;
        const lens = graph.lensCells(here.lens) ? here.lens : "";
        const view = graph.view(lens);
        const [markedLens, number] = here.node.split(":");
        this.scene = scene;
        this.current = graph.path[Math.min(scene.position, graph.path.length - 1)];
        const chosen = graph.view(markedLens).nodes[Number(number)];
        const marked = chosen || graph.view("").nodes[this.current];
        this.marked = { lens: chosen ? markedLens : "", name: marked.name, members: new Set(marked.members) };
        this.focus = view.nodes[view.of[this.marked.members.has(this.current) ? this.current : marked.members[0]]];
        this.lenses[view.letter] = lens;

        const folded = graph.states.filter((_, state) => graph.isFolded(state)).length;
        this.size.textContent = `${view.cells ? `${count(view.nodes.length, "group")} of ` : ""}${count(graph.states.length, "state")}, ${folded ? `${folded} folded` : "complete"}`;
        this.choice.value = view.letter === "m" ? "m" : lens;
        this.picker.hidden = view.letter !== "m";
        for (const box of this.boxes) box.checked = view.letter === "m" && view.cells.includes(Number(box.value));
        keepingFocus(this.viewport.frame, () => this.viewport.show(
            drawNeighbourhood(this.focus, Number(this.depth.value), (node) => this.describe(lens, node))));
        keepingFocus(this.facts, () => this.drawFacts(lens));
        this.viewport.centre(this.viewport.frame.querySelector(".focus"));
    }
}
