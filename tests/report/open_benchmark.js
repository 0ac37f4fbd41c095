/* eslint-env node */
"use strict";
// How long the report of a 10,000-step trace takes to open, to step and to search. Each figure
// includes the frame that shows the result, and is the median of its runs.

const fs = require("fs");
const { longReport, launch } = require("./browser");

const STEPS = 10000;
const TARGET_MS = 2000;
const PROCESSOR = "open, as processor time of the page's process";
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

// Runs in the page. Without `typed` it presses a key; returns the milliseconds until the next frame.
async function timeInput({ key, typed }) {
    const start = key || typed ? performance.now() : 0;
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    if (typed) Object.assign(document.getElementById("search"), { value: typed }).dispatchEvent(new Event("input"));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}

async function main() {
    const started = Date.now();
    const address = longReport(STEPS / 2);
    console.log(`verified and written in ${Date.now() - started} ms; ${(fs.statSync(new URL(address)).size / 1e6).toFixed(1)} MB`);
    const browser = await launch();
    const times = { open: [], [PROCESSOR]: [], step: [], search: [], "state graph": [] };
    for (let run = 0; run < 5; run++) {
        const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
        const session = await page.context().newCDPSession(page);
        await session.send("Performance.enable");
        await page.goto(`${address}#query=1&step=${STEPS}`);
        times.open.push(await page.evaluate(timeInput, {}));
        const { metrics } = await session.send("Performance.getMetrics");
        times[PROCESSOR].push(1000 * metrics.find(({ name }) => name === "ProcessTime").value);
        if (!await page.isVisible(`#step-${STEPS}`)) throw new Error("the last step is not shown");
        times.step.push(await page.evaluate(timeInput, { key: "p" }));
        times.search.push(await page.evaluate(timeInput, { typed: "sent = 4321" }));
        times["state graph"].push(await page.evaluate(timeInput, { key: "4" }));
        await page.close();
    }
    await browser.close();
    for (const [name, numbers] of Object.entries(times)) console.log(`${name}: ${median(numbers).toFixed(0)} ms`);
    process.exitCode = median(times.open) <= TARGET_MS ? 0 : 1;
}

main();
