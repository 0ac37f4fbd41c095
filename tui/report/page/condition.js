/* global elements, CLOCK */
/* exported compileCondition */
// A condition on a position of the trace. It is parsed, never given to the browser to evaluate.

const LEVELS = [
    { or: (a, b) => a || b, imply: (a, b) => !a || b },
    { and: (a, b) => a && b },
    "not",
    { "||": (a, b) => a || b },
    { "&&": (a, b) => a && b },
    { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
    { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
    { "+": (a, b) => a + b, "-": (a, b) => a - b },
    { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b },
];
const TOKEN = /(?!(?:not|and|or|imply)\b)[A-Za-z_][\w$#]*(?:\([-\d\s,]+\)|\[\s*-?\d+\s*\]|\.[A-Za-z_][\w$#]*)*|\w+(?:\.\d+)?|[<>=!]=|&&|\|\||\S/g;
// Clocks are decimal fractions, whose sums and differences binary numbers only come close to.
const tidy = (number) => Math.round(number * 1e9) / 1e9;

function compileName(trace, token) {
    const name = token.replace(/\s/g, "");
    const bare = (each) => each.name.replace(/\s/g, "");
    if (name === "true" || name === "false") return () => Number(name === "true");
    if (/^\d+(\.\d+)?$/.test(name)) return () => Number(name);
    const value = trace.values.find((each) => bare(each) === name);
    if (value) return (position) => trace.value(value, position) / (value.kind === CLOCK ? trace.unit : 1);
    for (const process of trace.processes)
        for (const [id, element] of elements)
            if (element.component.id === process.component && `${bare(process)}.${element.name}` === name)
                return (position) => Number(trace.location(process, position) === id);
    throw new SyntaxError(`“${token}” is no location, variable or clock`);
}

// Returns a function of the position, or throws a SyntaxError.
function compileCondition(trace, text) {
    const tokens = text.match(TOKEN) || [];

    function operand() {
        const token = tokens.shift();
        if (token === undefined) throw new SyntaxError("The condition is not complete");
        if (token === "!" || token === "-") {
            const inner = operand();
            return (position) => (token === "!" ? Number(!inner(position)) : -inner(position));
        }
        if (token !== "(") return compileName(trace, token);
        const inner = expression(0);
        if (tokens.shift() !== ")") throw new SyntaxError("A “)” is missing");
        return inner;
    }

    function expression(level) {
        const operators = LEVELS[level];
        if (!operators) return operand();
        if (tokens[0] === operators) {
            tokens.shift();
            const inner = expression(level);
            return (position) => Number(!inner(position));
        }
        let result = expression(level + 1);
        while (typeof operators === "object" && Object.keys(operators).includes(tokens[0])) {
            const [left, apply, right] = [result, operators[tokens.shift()], expression(level + 1)];
            result = (position) => tidy(Number(apply(left(position), right(position))));
        }
        return result;
    }

    const condition = expression(0);
    if (tokens.length) throw new SyntaxError(`“${tokens[0]}” is out of place`);
    return condition;
}
