/* global report, BOOL, CLOCK */
/* exported StateGraph */
// The state graph and its coarser views. The data:
//   state  [cells that differ from its first predecessor's, zone, covered by, unfolded, fault]
//   arc    [source, target, text, brief text, on the path]
// Each view is { letter, nodes, of }, where of[state] is the number of the state's node.

function newNode(letter, number) {
    return { number, name: letter + number, members: [], into: [], out: [], positions: [] };
}

class StateGraph {
    constructor({ cells, states, arcs, path }) {
        Object.assign(this, { cells, path });
        this.arcs = arcs.map(([source, target, text, brief, onPath]) => (
            { source, target, text: report.texts[text], brief: report.texts[brief], onPath }));
        this.states = states.map(([differences, zone, coveredBy, unfolded, fault]) => (
            { differences, zone: zone.map((text) => report.texts[text]), coveredBy, unfolded, fault }));
        for (const { source, target } of this.arcs)
            if (target > 0 && !this.states[target].parent) this.states[target].parent = this.states[source];
        this.views = new Map();
    }

    values(number) {
        const values = [];
        for (let state = this.states[number]; state; state = state.parent)
            for (let i = 0; i < state.differences.length; i += 2)
                if (values[state.differences[i]] === undefined) values[state.differences[i]] = state.differences[i + 1];
        return values;
    }

    cellText(cell, value) {
        const { name, locations, kind } = this.cells[cell];
        return locations ? `${name}.${locations[value]}` : `${name} = ${kind === BOOL ? value !== 0 : value}`;
    }

    cellsWhere(test) {
        return [...this.cells.keys()].filter((cell) => this.cells[cell].kind !== CLOCK && test(this.cells[cell], cell));
    }

    // A lens is "" for all states, "p2" for the projection onto process 2, or "m4.7" for the merge
    // by cells 4 and 7.
    lensCells(lens) {
        const numbers = lens.slice(1).split(".").filter(Boolean).map(Number);
        if (lens[0] === "p") return this.cellsWhere(({ process }) => process === numbers[0]);
        return lens[0] === "m" ? this.cellsWhere((_, cell) => numbers.includes(cell)) : null;
    }

    // Each state's node. A state comes after its parent, so it can start from that one's values.
    group(cells) {
        const [numbers, keys] = [new Map(), new Map()];
        return this.states.map((state) => {
            const key = state.parent ? [...keys.get(state.parent)] : [];
            for (let i = 0; i < state.differences.length; i += 2)
                if (cells.includes(state.differences[i])) key[cells.indexOf(state.differences[i])] = state.differences[i + 1];
            keys.set(state, key);
            if (!numbers.has(String(key))) numbers.set(String(key), numbers.size);
            return numbers.get(String(key));
        });
    }

    view(lens) {
        if (this.views.has(lens)) return this.views.get(lens);
        const cells = this.lensCells(lens);
        const view = { cells, letter: cells ? lens[0] : "s", nodes: [], of: cells ? this.group(cells) : [...this.states.keys()] };
        view.of.forEach((number, state) => {
            view.nodes[number] = view.nodes[number] || newNode(view.letter, number);
            view.nodes[number].members.push(state);
        });
        this.path.forEach((state, position) => view.nodes[view.of[state]].positions.push(position));
        for (const arc of this.arcs) {
            const [source, target] = [arc.source, arc.target].map((state) => view.nodes[view.of[state]]);
            if (cells && source === target) continue;
            let link = source.out.find((each) => each.target === target);
            if (!link) {
                link = { source, target, arcs: [], onPath: arc.onPath };
                source.out.push(link);
                target.into.push(link);
            }
            link.arcs.push(arc);
        }
        this.views.set(lens, view);
        return view;
    }

    isFolded(state) {
        return !this.states[state].unfolded && this.states[state].coveredBy < 0;
    }
}
