/* eslint-env node */
"use strict";
// The report in a real browser, as TAP. Every case also fails on an error in the console or a
// request for anything but the page.

const assert = require("assert/strict");
const fs = require("fs");
const path = require("path");
const axe = require("axe-core");
const { folder, writeReport, longReport, launch } = require("./browser");

const HOSTILE = "<img src=x onerror=window.harmed=1>";
const VIEWS = ["automata", "chart", "timeline", "graph", "source", "statistics", "log", "settings"];
const hostileFile = path.join(folder, `${HOSTILE}.xml`);
fs.copyFileSync(path.join(__dirname, "relay.xml"), hostileFile);
const relay = writeReport(hostileFile, "--order", "bfs");

let page;
const visit = (address, place) => page.goto(`${address}#${place}`);
const texts = (selector) => page.locator(selector).allTextContents();
const text = (selector) => page.locator(selector).textContent();
const labels = (selector) => page.locator(selector).evaluateAll((all) => all.map((each) => each.getAttribute("aria-label")));
const step = async () => Number(await page.inputValue("#step"));
const changed = () => texts("#values .changed :is(th, .value)");

async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

async function hits(mode, sought) {
    await page.selectOption("#search-mode", mode);
    await page.fill("#search", sought);
    return (await texts("#path .hit .number")).map(Number);
}

async function goBack() {
    await page.evaluate(() => new Promise((resolve) => {
        addEventListener("popstate", resolve, { once: true });
        history.back();
    }));
}

async function assertAccessible() {
    if (!await page.evaluate(() => "axe" in window)) await page.evaluate(axe.source);
    const found = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations.map(
        ({ id, impact, nodes }) => `${impact} ${id}: ${nodes.map((node) => node.target).join(" | ")}`));
    assert.deepEqual(found, [], page.url());
}

const cases = {
    async lists_every_result() {
        await visit(relay, "");
        assert.deepEqual(await texts("#result-rows .badge"), ["✗ FAILS", "✓ holds", "3"]);
        assert.equal(await text("#summary"), "3 queries: 1 not satisfied, 1 satisfied, 1 with a value.");
        await page.click("text=6 steps");
        await page.waitForSelector("#run");
        assert.equal(await step(), 6);
        assert.match(await text("#detail"), /why the property fails here:false: sent < ROUNDS/);
        await page.selectOption("#query", "2");
        assert.deepEqual(await texts("[role=tab]"), ["Automata", "Source", "Statistics", "Log", "Settings"]);
    },

    async warns_of_a_vacuous_verdict() {
        await visit(writeReport(hostileFile, "-q", "sent > 3 --> Sender.Quit"), "");
        assert.match(await text("#result-rows p.warning"), /^Warning: .*never/);
    },

    async steps_by_keyboard_with_changes_first() {
        await visit(relay, "query=1");
        await press("n");
        assert.deepEqual(await changed(), ["Sender", "Idle → Ready", "Sender.x", "2 → 0"]);
        await press("n");
        assert.deepEqual(await changed(),
            ["Sender", "Ready → Idle", "Receiver", "Even → Odd", "sent", "0 → 1", "debt", "0 → -1", "last[1]", "false → true"]);
        assert.match(await text("#spoken"), /^Step 2 of 6: Sender Ready -> Idle; sends put.*line 10: sent\+\+/);
        await press(">", "n", "p");
        assert.equal(await text("#detail-title"), "Step 5, at time 6");
        await page.focus("#path");
        await press("Home", "ArrowDown");
        assert.equal(await page.getAttribute("#path", "aria-activedescendant"), "step-1");
        await press("g", "4", "Enter");
        assert.equal(await text("#path [aria-selected=true] .number"), "4");
    },

    async pins_values_and_goes_to_the_last_change() {
        await visit(relay, "query=1&step=5");
        await page.click("[aria-label='Pin debt']");
        assert.equal(await page.evaluate(() => document.activeElement.getAttribute("aria-pressed")), "true");
        assert.deepEqual(await texts("[aria-label=Pinned] :is(th, .value)"), ["debt", "-2"]);
        await page.click("[aria-label=Pinned] >> text=step 4");
        assert.equal(await step(), 4);
    },

    async fits_long_names_into_the_values() {
        const [file, name] = [path.join(folder, "long.xta"), "a_long_name".repeat(5)];
        fs.writeFileSync(file, `int ${name} = 12345; process P() { state Somewhere; init Somewhere; } system P;`);
        await visit(writeReport(file, "-q", "E<> true"), "query=1");
        assert.ok((await page.locator("#values b:text('12345')").boundingBox()).height < 20);
        assert.ok(await page.locator("#values").evaluate((pane) => pane.scrollWidth <= pane.clientWidth));
    },

    async searches_in_each_mode() {
        await visit(relay, "query=1");
        assert.deepEqual(await hits("text", "SENDS PU"), [2, 4, 6]);
        assert.deepEqual(await hits("name", "pu"), []);
        assert.deepEqual(await hits("name", "Even"), [2, 4, 6]);
        assert.deepEqual(await hits("change", "last"), [2, 4]);
        assert.deepEqual(await hits("change", "x"), [1, 3, 5]);
        assert.deepEqual(await hits("condition", "Sender.Ready && !last[0] || sent * 2 + 1 > 6"), [1, 3, 6]);
        await press("Enter", "Enter");
        assert.deepEqual([await step(), await text("#hits")], [3, "2 of 3 matches"]);
        await page.selectOption("#path-filter", "hits");
        assert.deepEqual(await texts("#path .number"), ["1", "3", "6"]);
        await hits("condition", "snt > 1");
        assert.equal(await text("#hits"), "“snt” is no location, variable or clock");
    },

    async marks_the_step_in_every_view() {
        await visit(relay, "query=1&step=2");
        assert.deepEqual(await labels(".card [role=button].current"), ["edge Ready -> Idle, current",
            "location Idle, current", "edge Even -> Odd, current", "location Odd, current"]);
        assert.deepEqual(await labels(".card [role=button]:not(.on-path)"), ["edge Idle -> Quit", "location Quit"]);
        await press("2");
        assert.deepEqual(await texts(".chart .node.current text"), ["Idle", "Odd"]);
        await press("3");
        assert.deepEqual(await texts(".chart .node.current text"), ["Idle", "Odd", "1", "-1", "true"]);
        await press("4");
        assert.match((await labels(".graph .current"))[0], /^s2, current, step 2/);
        await press("5");
        const lines = (await texts(".source [aria-current] code")).map((line) => line.trim());
        assert.ok(lines.includes("sent++;") && lines.includes("location Odd") && !lines.includes("location Even"), lines);
    },

    async finds_the_steps_of_what_is_chosen() {
        await visit(relay, "query=1");
        await page.click("[aria-label^='location Odd'] circle:not(.halo)");
        assert.deepEqual([await step(), await text("#hits"), await page.inputValue("#search")], [2, "1 of 2 matches", "Receiver: Odd"]);
        await page.focus(".viewport[aria-label=Sender]");
        await press("]", "Enter");
        assert.deepEqual([await step(), await text("#hits")], [3, "2 of 3 matches"]);
        await press("5");
        await page.click("button.line:has-text('sent++')");
        assert.equal(await step(), 4);
        await press("2");
        await page.click(".chart .node:has-text('Ready') >> nth=0");
        assert.equal(await step(), 1);
    },

    async browses_projects_and_merges_states() {
        await visit(relay, "query=1&step=2&view=graph");
        await page.click(".graph .state:has-text('Sender.Quit')");
        assert.match(await text(".node-facts"), /no way out.*Sender.Quit, Receiver.Odd, sent = 1, debt = -1/);
        assert.equal(await step(), 2);
        await page.selectOption("#view select >> nth=0", { label: "Projected onto Receiver" });
        assert.deepEqual((await labels(".graph .state")).map((label) => /counterpart/.test(label) && /Receiver.\w+/.exec(label)[0]),
            [false, "Receiver.Odd"]);
        await page.selectOption("#view select >> nth=0", "m");
        await page.check(".picker >> text=debt");
        assert.match(await text("#view .bar"), /3 groups of 9 states, complete/);
        await page.click(".graph .state:has-text('debt = -2')");
        assert.equal(await step(), 4);
    },

    async pans_and_zooms() {
        await visit(relay, "query=1");
        const frame = page.locator(".viewport[aria-label=Sender]");
        const width = async () => (await frame.locator("svg").boundingBox()).width;
        const fitted = await width();
        await frame.focus();
        await press("+", "+", "+", "+");
        assert.ok(await width() > 2 * fitted);
        const box = await frame.boundingBox();
        const before = await frame.evaluate((element) => element.scrollTop);
        await page.mouse.move(box.x + 100, box.y + 100);
        await page.mouse.down();
        await page.mouse.move(box.x + 100, box.y + 70, { steps: 2 });
        await page.mouse.up();
        assert.equal(await frame.evaluate((element) => element.scrollTop), before + 30);
        await press("0");
        assert.equal(await width(), fitted);
        await page.click("[aria-label='Show Receiver alone']");
        assert.deepEqual(await texts(".card h3"), ["Receiver"]);
    },

    async goes_back_through_jumps() {
        await visit(relay, "");
        await page.click("#result-rows a >> nth=0");
        await page.waitForSelector("#run");
        await press("n", "n", "n", ">", "6");
        await page.reload();
        assert.match(await text("#view"), /states stored/);
        await goBack();
        assert.deepEqual([await step(), await text("[role=tab][aria-selected=true]")], [6, "Automata"]);
        await goBack();
        assert.equal(await step(), 3);
        await goBack();
        assert.equal(await step(), 0);
        await goBack();
        assert.ok(await page.isVisible("#results"));
    },

    async shows_the_log_and_the_settings() {
        await visit(relay, "query=1&view=log");
        assert.match(await text("#view"), /with order=bfs.*a trace of 6 steps.*answer: not-satisfied/);
        await press("8");
        assert.match(await text("#view dt:text-is('order') + dd"), /^bfs/);
    },

    async keeps_model_text_as_text() {
        await visit(relay, "");
        assert.equal(await text("h1"), `${HOSTILE}.xml`);
        assert.ok((await text("#result-rows")).includes(`${HOSTILE}</script>`));
        for (const view of VIEWS) {
            await visit(relay, `query=1&step=2&view=${view}&find=${encodeURIComponent(HOSTILE)}`);
            const shown = (await text("#view")).replace(/\s/g, "");
            if (view === "automata" || view === "source")
                assert.ok(shown.includes("</script>") && shown.includes(HOSTILE.replace(/\s/g, "")), view);
            assert.deepEqual(await page.evaluate(() => [document.images.length, document.scripts.length, "harmed" in window]), [0, 2, false]);
        }
        assert.ok((await text("#detail")).includes(HOSTILE));
        assert.equal(await text("#hits"), "1 of 3 matches");
    },

    async survives_any_address() {
        for (const place of ["query=9", "query=1&step=-4&view=none&by=constructor&find=x", "query=2&step=3&view=graph",
            "query=1&step=1e9&view=graph&lens=p77&node=m:9", "query=1&view=graph&lens=x&node=:length&by=place&find=length@length"]) {
            await visit(relay, place);
            assert.equal(await page.locator("main > section:visible").count(), 1);
        }
    },

    async has_no_accessibility_finding() {
        await visit(relay, "");
        await assertAccessible();
        for (const [view, colorScheme] of [["automata", "light"], ["source", "light"], ["graph&lens=m2", "light"],
            ["chart", "dark"], ["source", "dark"], ["settings", "dark"]]) {
            await page.emulateMedia({ colorScheme });
            await visit(relay, `query=1&step=2&find=put&view=${view}`);
            await assertAccessible();
        }
        await press("?");
        assert.ok(await page.isVisible("#help"));
        await assertAccessible();
    },

    async follows_a_project_into_its_instances() {
        await visit(writeReport("examples/kitchen", "--only", "1"), "query=1");
        await press(">");
        assert.ok((await texts(".card .bar")).some((bar) => bar.startsWith("kitchen.oven") && bar.includes("moves to Hot")));
        await page.selectOption("#view select", "all");
        assert.ok((await labels(".card [role=button].current")).includes("instance oven, current"));
        assert.match(await text("#path [aria-selected=true] .words"), /^ {4}\S.*Heating -> Hot/);
    },

    async keeps_few_rows_of_a_long_trace() {
        await visit(longReport(1000), "query=1&step=1500");
        assert.ok(await page.locator("#path [role=option]").count() < 60);
        assert.equal(await page.getAttribute("#path [aria-selected=true]", "aria-setsize"), "2001");
        assert.ok(await page.isVisible("#step-1501"));
        await page.selectOption("#search-mode", "condition");
        await page.fill("#search", "sent == 987");
        await press("Enter");
        assert.equal(await step(), 1974);
        await press("Escape", "2");
        await page.waitForFunction(() => {
            const name = [...document.querySelectorAll(".chart [font-weight]")].pop().getBoundingClientRect();
            const frame = document.querySelector(".viewport");
            return frame.scrollTop > 1000 && name.top >= frame.getBoundingClientRect().top;
        });
    },
};

async function runCase(browser, run) {
    const problems = [];
    page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
    page.on("console", (message) => problems.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("request", (request) => request.isNavigationRequest() && request.url().startsWith("file:") ||
        problems.push(`request: ${request.url()}`));
    await run().catch((error) => problems.push(error.stack));
    await page.close();
    return problems;
}

async function main() {
    const browser = await launch();
    console.log(`1..${Object.keys(cases).length}`);
    for (const [index, [name, run]] of Object.entries(cases).entries()) {
        const problems = await runCase(browser, run);
        console.log(`${problems.length ? "not ok" : "ok"} ${index + 1} - ${name}`);
        for (const problem of problems) console.log(problem.replace(/^/gm, "# "));
    }
    await browser.close();
}

main();
