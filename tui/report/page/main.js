/* global byId, make, count, report, here, go, onRoute, Trace, StateGraph, search, placeTitle, PathPane,
   ValuesPane, AutomataView, FigureView, GraphView, SourceView, FactsView, LogView, verdict, drawResults */
// Joins the parts. Each is shown a scene: { run, trace, graph, position, found }.

const VIEWS = [
    { id: "automata", title: "Automata", make: (scene) => new AutomataView(scene) },
    { id: "chart", title: "Sequence", needs: "trace", make: ({ trace }) => new FigureView(trace.chart, "Sequence chart", "The path lists the same.") },
    { id: "timeline", title: "Timeline", needs: "trace", make: ({ trace }) => new FigureView(trace.timeline, "Timeline", "The values list the same.", true) },
    { id: "graph", title: "State graph", needs: "graph", make: (scene) => new GraphView(scene) },
    { id: "source", title: "Source", make: (scene) => new SourceView(scene) },
    { id: "statistics", title: "Statistics", make: ({ run }) => new FactsView("Statistics", run.statistics) },
    { id: "log", title: "Log", make: ({ run }) => new LogView(run.log) },
    { id: "settings", title: "Settings", make: ({ run }) => new FactsView("Settings", run.settings) },
];
const EXAMPLES = { text: "Search the steps", name: "A whole name", change: "A variable or process", condition: "P.Busy && n > 2" };

const pathPane = new PathPane();
const valuesPane = new ValuesPane();
const placeOption = make("option", { value: "place" }, "Chosen element");
let scene = null;
let views = new Map();

function openRun(run) {
    const trace = run.trace && new Trace(run.trace);
    scene = { run, trace, graph: typeof run.graph === "object" && new StateGraph(run.graph) };
    views = new Map();
    byId("run-title").replaceChildren(verdict(run), " ", make("code", {}, run.formula));
    byId("run-notes").textContent = [run.comment, run.message, run.warning, typeof run.graph === "string" && run.graph,
        !trace && "There is no trace to show."].filter(Boolean).join(" — ");
    for (const id of ["controls", "path-pane", "values-pane"]) byId(id).hidden = !trace;
    byId("panes").classList.toggle("alone", !trace);
    byId("tabs").replaceChildren(...VIEWS.filter(({ needs }) => !needs || scene[needs]).map(({ id, title }) => make("button",
        { id: `tab-${id}`, type: "button", role: "tab", "aria-controls": "view", click: () => go({ view: id }) }, title)));
    if (!trace) return;
    byId("step").max = byId("slider").max = trace.last;
    byId("step-count").textContent = `of ${trace.last}`;
}

function showControls({ trace, position, found }) {
    const chosen = here.by === "place";
    const rank = found.hits.indexOf(position) + 1;
    byId("step").value = byId("slider").value = position;
    for (const [id, off] of [["first", !position], ["previous", !position], ["next", position === trace.last],
        ["last", position === trace.last], ["previous-hit", !found.hits.length], ["next-hit", !found.hits.length]])
        byId(id).setAttribute("aria-disabled", off);
    if (chosen) byId("search-mode").append(placeOption);
    else placeOption.remove();
    byId("search-mode").value = here.by;
    const text = chosen ? placeTitle(trace, here.find) : here.find;
    if (byId("search").value !== text) byId("search").value = text;
    byId("search").placeholder = EXAMPLES[here.by] || "";
    byId("hits").textContent = found.problem ||
        (found.asked ? (rank ? `${rank} of ` : "") + count(found.hits.length, "match", "matches") : "");
}

function showView() {
    const { id, make: create } = VIEWS.find((each) => each.id === here.view && byId(`tab-${each.id}`)) || VIEWS[0];
    for (const tab of byId("tabs").children) {
        tab.setAttribute("aria-selected", tab.id === `tab-${id}`);
        tab.tabIndex = tab.id === `tab-${id}` ? 0 : -1;
    }
    if (!views.has(id)) views.set(id, create(scene));
    const view = views.get(id);
    if (!view.element.isConnected) {
        const hadFocus = byId("view").contains(document.activeElement);
        byId("view").replaceChildren(view.element);
        if (hadFocus) byId(`tab-${id}`).focus();
    }
    byId("view").setAttribute("aria-labelledby", `tab-${id}`);
    view.show(scene);
}

function showPage() {
    const run = report.runs.find(({ number }) => String(number) === here.query);
    const turned = byId(run ? "run" : "results").hidden && byId(run ? "results" : "run").hidden === false;
    byId("results").hidden = Boolean(run);
    byId("run").hidden = byId("home").hidden = byId("query-choice").hidden = !run;
    document.title = `${report.title}${run ? `, query ${run.number}` : ""}: tazone report`;
    if (run && (!scene || scene.run !== run)) openRun(run);
    if (turned) byId(run ? "run-title" : "results-title").focus();
    if (!run) return;
    byId("query").value = run.number;
    if (scene.trace) {
        const asked = `${here.by} ${here.find}`;
        const found = asked === scene.asked ? scene.found : search(scene.trace, here.by, here.find);
        scene = { ...scene, asked, found, position: Math.min(Math.max(parseInt(here.step, 10) || 0, 0), scene.trace.last) };
        showControls(scene);
        pathPane.show(scene);
        valuesPane.show(scene);
    }
    showView();
}

function stepTo(position, kind) {
    if (position >= 0 && position <= scene.trace.last) go({ step: position }, kind);
}

function stepToHit(forwards) {
    const hits = forwards ? scene.found.hits : [...scene.found.hits].reverse();
    const beyond = hits.filter((hit) => (forwards ? hit > scene.position : hit < scene.position));
    if (hits.length) go({ step: [...beyond, ...hits][0] });
}

const ACTIONS = {
    first: ["<", () => stepTo(0)],
    previous: ["p", () => stepTo(scene.position - 1, "stepping")],
    next: ["n", () => stepTo(scene.position + 1, "stepping")],
    last: [">", () => stepTo(scene.trace.last)],
    "next-hit": ["f", () => stepToHit(true)],
    "previous-hit": ["F", () => stepToHit(false)],
};

function actionOfKey(key) {
    const view = /^[1-9]$/.test(key) && VIEWS[key - 1];
    if (key === "?") return () => byId("help").showModal();
    if (byId("run").hidden) return null;
    if (key === "r") return () => go({ query: "" });
    if (view) return byId(`tab-${view.id}`) && (() => go({ view: view.id }));
    if (!scene.trace) return null;
    if (key === "/" || key === "g") return () => byId(key === "/" ? "search" : "step").select();
    return (Object.values(ACTIONS).find(([own]) => own === key) || [])[1];
}

function pressKey(event) {
    const typing = event.target.matches("select, input:not([type=range], [type=checkbox])");
    if (typing && event.key === "Escape" && !byId("run").hidden && scene.trace) byId("path").focus();
    if (typing || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey ||
        byId("help").open || !byId("single-keys").checked) return;
    const action = actionOfKey(event.key);
    if (!action) return;
    event.preventDefault();
    action();
}

function pressOnTabs(event) {
    const tabs = [...byId("tabs").children];
    const at = tabs.indexOf(event.target);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = tabs[(to + tabs.length) % tabs.length];
    tab.focus();
    go({ view: tab.id.slice("tab-".length) }, "tabbing");
}

function listen() {
    const on = (id, type, listener) => byId(id).addEventListener(type, listener);
    const typed = () => go({ by: byId("search-mode").value.replace("place", "text"), find: byId("search").value }, "typing");
    for (const [id, [key, action]] of Object.entries(ACTIONS)) {
        on(id, "click", action);
        byId(id).title = `Key: ${key}`;
    }
    on("query", "change", () => go({ query: byId("query").value, view: here.view }));
    on("step", "change", () => go({ step: byId("step").value }, "stepping"));
    on("slider", "input", () => stepTo(Number(byId("slider").value), "stepping"));
    on("search", "input", typed);
    on("search-mode", "change", typed);
    on("search", "keydown", (event) => event.key === "Enter" && stepToHit(!event.shiftKey));
    on("tabs", "keydown", pressOnTabs);
    on("open-help", "click", () => byId("help").showModal());
    on("close-help", "click", () => byId("help").close());
    document.addEventListener("keydown", pressKey);
}

byId("model").textContent = report.title;
byId("query").append(...report.runs.map(({ number, word, formula }) => make("option", { value: number }, `${number}: ${word}: ${formula}`)));
drawResults();
listen();
onRoute(showPage);
