/* exported here, go, onRoute, announce */
/* global byId */
// Where the reader is. It lives in the address, so that Back, reloading and links all work.

const DEFAULTS = { query: "", step: "0", view: "automata", by: "text", find: "", lens: "", node: "" };
const here = { ...DEFAULTS };
let show = null;
let lastKind = "";

function readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    for (const [key, value] of Object.entries(DEFAULTS)) here[key] = given.get(key) || value;
    lastKind = "";
    show();
}

// Moves of one `kind` in a row, such as stepping or typing, are one entry of the history.
function go(changes, kind = "") {
    const before = JSON.stringify(here);
    if ("query" in changes) Object.assign(here, DEFAULTS);
    if ("step" in changes) here.node = "";
    for (const [key, value] of Object.entries(changes)) here[key] = String(value);
    if (JSON.stringify(here) === before) return;
    const address = `#${new URLSearchParams(Object.entries(here).filter(([key, value]) => value !== DEFAULTS[key]))}`;
    show();
    history[kind && kind === lastKind ? "replaceState" : "pushState"](null, "", address);
    lastKind = kind;
}

function onRoute(listener) {
    show = listener;
    addEventListener("popstate", readAddress);
    readAddress();
}

function announce(text) {
    byId("spoken").textContent = text;
}
