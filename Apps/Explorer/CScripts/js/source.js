"use strict";
// The text of the current script: runs it, and finds lines in it.

const { evaluate } = require("host");

const AsyncFunction = (async () => {}).constructor;
let code = "";
let count = 0;

const url = () => `script-${count}`;

/** @param {string} text The code of the script that starts now. */
exports.use = text => {
    code = text;
    count += 1;
};

function syntaxErrorIn(text) {
    try {
        AsyncFunction(text);
        return undefined;
    } catch (error) {
        return error;
    }
}

function explain(error) {
    if (/^\s*(import|export)\s/m.test(code)) return new SyntaxError("Libretto does not support import and export in scripts.");
    // Versions of the engine put different numbers of lines before a function's body.
    const line = error.line - syntaxErrorIn("@").line + 1;
    return Object.assign(error, { scriptLine: Math.min(line, code.split("\n").length) });
}

/**
 * Runs the code as the body of an async function, so that its declarations stay its own.
 * @param {string[]} names The globals on offer.
 * @returns {Promise<void>} Settles when the code reaches its end.
 */
exports.run = names => {
    // As a parameter, a global keeps its value in `var responseBody = JSON.parse(responseBody)`.
    const declared = pattern => (code.match(pattern) || []).map(text => text.split(/\s+/)[1]);
    const variables = declared(/\bvar\s+[\w$]+/g);
    const lexical = declared(/\b(?:let|const|class)\s+[\w$]+/g);
    const parameters = names.filter(name => variables.includes(name) && !lexical.includes(name));
    const error = syntaxErrorIn(code);
    if (error) throw explain(error);
    const body = evaluate(`(async function (${parameters}) {${code}\n})`, url());
    return body.apply(globalThis, parameters.map(name => globalThis[name]));
};

/**
 * @param {*} error
 * @returns {number | undefined} The line of the current script that was running when the error was made.
 */
exports.lineOf = error => {
    if (!(error instanceof Error)) return undefined;
    const frame = new RegExp(`\\b${url()}:(\\d+)`).exec(error.stack);
    return error.scriptLine || (frame ? Number(frame[1]) : undefined);
};
