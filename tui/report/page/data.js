/* global byId */
/* exported report, elements, TONES, rowsOf, CLOCK, BOOL, Trace */
// What tui/report wrote. Texts that recur are indices into report.texts.
//   row    [text, tone, place]; a place is an element's id, or "id:field:line"
//   step   [delay, moves, changes, rows, message, traits]; step 0 is the start; see StepTrait
//   move   [process, edge, source, target];  change  [value, to]

const report = JSON.parse(byId("data").textContent);
const TONES = ["plain", "heading", "good", "bad", "warning", "quiet"];
const BOOL = 1;
const CLOCK = 2;

const elements = new Map();
for (const component of report.components)
    for (const [id, kind, name] of component.elements) elements.set(id, { kind, name, component });

function rowsOf(rows) {
    return rows.map(([text, tone, place]) => (
        { text: report.texts[text], tone: TONES[tone], place: report.texts[place] }));
}

// What something holds from each of some positions on.
class Track {
    constructor(initial) {
        this.positions = [0];
        this.values = [initial];
    }

    add(position, value) {
        this.positions.push(position);
        this.values.push(value);
    }

    entryAt(position) {
        let low = 0;
        for (let high = this.positions.length; high - low > 1;) {
            const middle = (low + high) >> 1;
            if (this.positions[middle] <= position) low = middle;
            else high = middle;
        }
        return low;
    }
}

class Trace {
    constructor(data) {
        Object.assign(this, data);
        this.last = data.steps.length - 1;
        this.times = [];
        for (const each of [...this.processes, ...this.values]) each.track = new Track(each.initial);
        for (const value of this.values) value.declared = report.texts[value.declared];
        for (const process of this.processes) process.visited = new Set([process.initial]);
        this.steps = data.steps.map(([delay, moves, changes, rows, message, traits], position) => {
            this.times.push((position && this.times[position - 1]) + delay);
            for (const [process, edge, , target] of moves) {
                this.processes[process].track.add(position, target);
                this.processes[process].visited.add(edge).add(target);
            }
            for (const [value, to] of changes) this.values[value].track.add(position, to);
            return { delay, moves, changes, rows, message: report.texts[message], choice: traits & 1, influences: traits & 2 };
        });
        for (const { parent, instance, track } of this.processes)
            if (this.processes[parent] && track.positions.length > 1) this.processes[parent].visited.add(instance);
    }

    isIdle(process, position) {
        return this.location(process, position) === process.instance;
    }

    location(process, position) {
        return process.track.values[process.track.entryAt(position)];
    }

    locationName(process, position) {
        const id = this.location(process, position);
        return id === process.instance ? "(idle)" : (elements.get(id) || { name: "?" }).name;
    }

    // A clock counts ticks, and is read at the time of `now`.
    value(value, position, now = position) {
        const { positions, values } = value.track;
        const entry = value.track.entryAt(position);
        return values[entry] + (value.kind === CLOCK ? this.times[now] - this.times[positions[entry]] : 0);
    }

    valueText(value, position, now = position) {
        const number = this.value(value, position, now);
        return String(value.kind === BOOL ? number !== 0 : value.kind === CLOCK ? number / this.unit : number);
    }

    timeText(position) {
        return String(this.times[position] / this.unit);
    }

    positionsWhere(test) {
        return [...this.steps.keys()].filter((position) => test(this.steps[position], position));
    }
}
