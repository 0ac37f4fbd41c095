/* global report, elements, compileCondition, go */
/* exported search, placeTitle, findSteps */
// Finding steps. Each mode turns what was typed, or chosen, into a test of a step.

function wordsOf(trace, step, position) {
    step.words = step.words || [
        ...step.rows.map(([text]) => report.texts[text]),
        ...step.changes.map(([index]) => `${trace.values[index].name} = ${trace.valueText(trace.values[index], position)}`),
    ].join("\n");
    return step.words;
}

const literally = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

function matching(trace, pattern) {
    return (step, position) => pattern.test(wordsOf(trace, step, position));
}

const MODES = {
    text: (trace, text) => matching(trace, new RegExp(literally(text), "i")),
    name: (trace, name) => matching(trace, new RegExp(`(?:^|\\W)${literally(name)}(?!\\w)`)),
    change(trace, name) {
        const pattern = new RegExp(`(?:^|\\.)${literally(name)}(?:$|[.[(])`);
        const [processes, values] = [trace.processes, trace.values].map(
            (all) => all.map((each) => pattern.test(each.name)));
        if (![...processes, ...values].includes(true))
            throw new SyntaxError(`“${name}” is no process or variable`);
        return (step) => (processes.includes(true) ? step.moves.some(([process]) => processes[process])
            : step.changes.some(([value]) => values[value]));
    },
    condition(trace, text) {
        const holds = compileCondition(trace, text);
        return (step, position) => holds(position);
    },
    // A place as in a row, and after "@" the number of the only process that counts.
    place(trace, text) {
        const [place, only] = text.split("@");
        const id = Number(place);
        const counts = (process) => only === undefined || Number(only) === process;
        return (step, position) => (
            (only === undefined && step.rows.some((row) => report.texts[row[2]] === place)) ||
            step.moves.some(([process, edge, , target]) => counts(process) &&
                [edge, target, trace.processes[process].component].includes(id)) ||
            step.moves.some(([process]) => trace.processes[process].instance === id && counts(trace.processes[process].parent)) ||
            (!position && trace.processes.some((each, process) => counts(process) && each.initial === id)) ||
            step.changes.some(([value]) => trace.values[value].declared === place));
    },
};

function placeTitle(trace, text) {
    const [place, only] = text.split("@");
    const [id, , line] = place.split(":");
    const element = elements.get(Number(id));
    const owner = trace.processes[only] || (element && element.component) ||
        report.components.find((each) => each.id === Number(id)) || { name: "Globals" };
    return owner.name + (element ? `: ${element.name}` : line ? `, line ${line}` : "");
}

// The positions that match, or what is wrong with the question.
function search(trace, mode, text) {
    if (!text.trim() || !Object.keys(MODES).includes(mode)) return { hits: [] };
    try {
        return { asked: true, hits: trace.positionsWhere(MODES[mode](trace, text.trim())) };
    } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        return { hits: [], problem: error.message };
    }
}

// Makes this the search, and goes to its next match, wrapping round.
function findSteps({ trace, position }, by, find) {
    if (!trace) return;
    const { hits } = search(trace, by, find);
    const later = hits.filter((hit) => hit > position);
    go({ by, find, step: [...later, ...hits, position][0] });
}
