"use strict";

/**
 * Loads the other files, and carries messages between them and the program that asked for a script to be run.
 * @param {(message: string) => string} exchange Sends JSON, and waits for the answer.
 * @param {(name: string) => Function | undefined} compile Gives a file as a function of require, module and exports.
 * @param {(code: string, url: string) => unknown} evaluate Like `eval`, but stack traces give lines of its code.
 * @returns {[() => void, (promise: Promise, reason: unknown) => void]} What the engine calls again and again, and
 *   what it calls for a rejection that nothing handles. Promises settle between the calls.
 */
module.exports = function load(exchange, compile, evaluate) {
    // A script may replace the globals.
    const { parse, stringify } = JSON;
    const modules = new Map([["host", { exports: { ask, evaluate } }]]);
    let isRunning = false;

    function ask(name, details = {}) {
        const answer = parse(exchange(stringify({ name, details })));
        if (answer.error !== undefined) throw new Error(answer.error);
        return answer.value;
    }

    function require(path) {
        const name = path.replace("./", "");
        if (!modules.has(name)) {
            const file = compile(name);
            if (file === undefined) throw new Error(`Libretto was built without ${name}.`);
            const loaded = { exports: {} };
            modules.set(name, loaded);
            file(require, loaded, loaded.exports);
        }
        return modules.get(name).exports;
    }

    const main = require("./main.js");

    function advance() {
        if (isRunning) {
            isRunning = !main.step();
        } else {
            isRunning = true;
            main.start(ask("job"));
        }
    }

    return [advance, (_promise, reason) => main.rejected(reason)];
};
