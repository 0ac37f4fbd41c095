/* eslint-env node */
"use strict";
// What the report's test and its benchmark share. run-browser sets the environment.

const { spawnSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const { pathToFileURL } = require("url");
const { chromium } = require("playwright-core");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tazone-report-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
let written = 0;

// Returns the address of the page. `model` is relative to the source tree.
function writeReport(model, ...options) {
    const file = path.join(folder, `${++written}.html`);
    const run = spawnSync(process.env.TAZONE,
        ["report", path.resolve(process.env.TAZONE_SOURCE, model), "-o", file, ...options], { encoding: "utf8" });
    if (!fs.existsSync(file)) throw new Error(`tazone wrote no report: ${run.error || run.stderr}`);
    return pathToFileURL(file).href;
}

// No name resolves, so not even the browser's own services can reach a network.
const launch = () => chromium.launch({
    executablePath: process.env.TAZONE_CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
});

// Its trace has two steps for each round.
const longReport = (rounds) => writeReport("tests/report/relay.xml", "--only", "1", "--set", `ROUNDS=${rounds}`);

module.exports = { folder, writeReport, longReport, launch };
