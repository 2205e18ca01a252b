"use strict";
// What the host calls. None of the three functions throws: whatever goes wrong fails the script.

const globals = require("./globals.js");
const script = require("./script.js");
const source = require("./source.js");

/**
 * @typedef {object} Job
 * @property {"postman" | "jetbrains"} dialect
 * @property {"before" | "after"} phase
 * @property {string} code
 * @property {string} requestName
 * @property {string} requestId
 * @property {object | string} request In the shape of Postman's collection format.
 * @property {object | string} [savedRequest] After a Postman request: the request as the collection has it.
 * @property {{url: string, headers: string[][], size: number, milliseconds: number}} [response]
 */

/**
 * Sets up the globals of the job's dialect, and runs its code as far as it goes without waiting.
 * @param {Job} job
 */
exports.start = job => {
    script.begin();
    script.attempt(() => {
        source.use(job.code);
        const dialect = job.dialect === "postman" ? require("./postman.js") : require("./jetbrains.js");
        const names = globals.install(dialect.globals(job), dialect.missingGlobals, job);
        script.awaitEnd(source.run(names));
    });
};

/**
 * Runs the next waiting task. Promise jobs must have drained since the last call.
 * @returns {boolean} Whether the script is over.
 */
exports.step = () => script.step();

/**
 * Fails the script for a rejected promise that nothing handled.
 * @param {*} reason
 */
exports.rejected = reason => script.fail(reason);
