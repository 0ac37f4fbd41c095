/* global makeShape */
/* exported drawNeighbourhood */
// The nodes around one, in layers from top to bottom: what leads to it, itself, what follows.

const BOX = { width: 176, gap: 22, line: 14, padding: 7, between: 44, letters: 24, lines: 4 };
const MOST_IN_A_LAYER = 9;

function layersAround(focus, depth) {
    const seen = new Set([focus]);
    // The path is never what is left out.
    const beyond = (layer, ends) => {
        const fresh = [...new Set(layer.flatMap(ends))].filter((node) => !seen.has(node));
        const kept = [...fresh].sort((a, b) => !a.positions.length - !b.positions.length).slice(0, MOST_IN_A_LAYER);
        kept.forEach((node) => seen.add(node));
        return fresh.filter((node) => seen.has(node));
    };
    const layers = [[focus]];
    const before = beyond([focus], (node) => node.into.slice(0, 3).map((link) => link.source));
    for (let level = 0; level < depth; level++)
        layers.push(beyond(layers[level], (node) => node.out.map((link) => link.target)));
    return [before, ...layers].filter((layer) => layer.length);
}

// The end stays, since a value or a number stands there.
function shorten(text, letters) {
    const half = Math.floor((letters - 1) / 2);
    return text.length > letters ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

function drawLink(link, from, to, height) {
    const level = from.y === to.y;
    const upwards = to.y < from.y;
    // Links that go down keep left of those that go up.
    const shift = level ? Math.sign(to.x - from.x || 1) * 24 : upwards ? 44 : 0;
    const start = { x: from.x + shift, y: from.y + (upwards ? 0 : height) };
    const end = { x: to.x + (level ? -shift : shift), y: to.y + (upwards || level ? height + 2 : -2) };
    const pull = BOX.between * 0.6;
    const [out, back] = [upwards ? -pull : pull, upwards || level ? pull : -pull];
    const forward = !level && !upwards;
    return makeShape("g", { class: `link${link.onPath ? " on-path" : ""}${forward ? "" : " back"}` },
        makeShape("title", {}, link.arcs.map((arc) => arc.text).slice(0, 8).join("\n")),
        makeShape("path", {
            d: `M${start.x},${start.y} C${start.x},${start.y + out} ${end.x},${end.y + back} ${end.x},${end.y}`,
            "marker-end": `url(#tip-${link.onPath ? "path" : "plain"})`,
        }),
        forward && to.links.push(link) === 1 && makeShape("text", { x: end.x + 8, y: end.y - 6 }, shorten(link.arcs[0].brief, 14)));
}

function drawNode({ title, note, lines, classes, label, choose, key }, at, height) {
    const left = at.x - BOX.width / 2;
    const text = (content, row, attributes) => makeShape("text",
        { x: left + BOX.padding, y: at.y + BOX.padding + (row + 0.8) * BOX.line, ...attributes }, content);
    const shown = lines.length > BOX.lines ? [...lines.slice(0, BOX.lines - 1), `and ${lines.length - BOX.lines + 1} more`] : lines;
    const box = { x: left, y: at.y, width: BOX.width, height, rx: 6 };
    return makeShape("g", { class: `state ${classes}`, role: "button", tabindex: -1, "aria-label": label, "data-key": key, click: choose },
        makeShape("title", {}, lines.join("\n")), makeShape("rect", { class: "halo", ...box }), makeShape("rect", box),
        text(title, 0, { "font-weight": "bold" }),
        text(shorten(note, BOX.letters - title.length - 1), 0, { x: left + BOX.width - BOX.padding, "text-anchor": "end", class: "note" }),
        shown.map((line, row) => text(shorten(line, BOX.letters), row + 1)));
}

function arrowTip(name, size) {
    return makeShape("marker", {
        id: `tip-${name}`, viewBox: "0 0 10 10", refX: 8, refY: 5, orient: "auto",
        markerUnits: "userSpaceOnUse", markerWidth: size, markerHeight: size,
    }, makeShape("path", { d: "M0,1 L10,5 L0,9 z" }));
}

// `describe` gives what drawNode needs to know of a node.
function drawNeighbourhood(focus, depth, describe) {
    const layers = layersAround(focus, depth);
    const described = new Map(layers.flat().map((node) => [node, describe(node)]));
    const lines = Math.min(Math.max(...[...described.values()].map((each) => each.lines.length)), BOX.lines);
    const height = (lines + 1) * BOX.line + 2 * BOX.padding;
    const pitch = BOX.width + BOX.gap;
    const width = Math.max(...layers.map((layer) => layer.length)) * pitch + BOX.gap;
    const places = new Map(layers.flatMap((layer, row) => layer.map((node, column) => [node, {
        x: width / 2 + (column - (layer.length - 1) / 2) * pitch, y: BOX.gap + row * (height + BOX.between), links: [],
    }])));
    const links = layers.flat().flatMap((node) => node.out).filter((link) => places.has(link.target));
    return makeShape("svg", { class: "graph", viewBox: `0 0 ${width} ${BOX.gap + layers.length * (height + BOX.between)}` },
        makeShape("defs", {}, arrowTip("plain", 9), arrowTip("path", 13)),
        links.map((link) => drawLink(link, places.get(link.source), places.get(link.target), height)),
        [...places].map(([node, at]) => drawNode(described.get(node), at, height)));
}
