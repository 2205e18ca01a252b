"use strict";
// The global object: what both dialects have, and the change from one script's globals to the next's.

const { ask } = require("host");
const script = require("./script.js");
const { lazy, strict, unsupported } = require("./strict.js");

require("./long-integers.js").watchJSON();

const missingEverywhere = ["fetch", "XMLHttpRequest", "URL", "TextEncoder", "TextDecoder", "DOMParser", "structuredClone"];
let offered = [];
const traps = new Map();

function logText(value) {
    if (typeof value !== "object" || value instanceof Error || value instanceof RegExp) return String(value);
    try {
        return String(JSON.stringify(value));
    } catch (_) {
        return require("./show.js").show(value);
    }
}

/** @param {...*} values Printed on one line. */
exports.log = (...values) => void ask("log", { text: values.map(logText).join(" ") });

function timer(repeats) {
    return (action, delay, ...values) => {
        if (typeof action !== "function") throw new TypeError("A timer needs a function to call.");
        // As in Node, a delay that 32 bits cannot hold is the shortest one.
        const milliseconds = Number(delay) >= 1 && Number(delay) < 2 ** 31 ? Number(delay) : 1;
        return script.schedule(() => action(...values), milliseconds, repeats);
    };
}

function makeConsole() {
    const printers = ["log", "info", "warn", "error", "debug", "trace", "dir", "table", "group"].map(name => [name, exports.log]);
    return strict("console", { ...Object.fromEntries(printers), clear() {}, groupEnd() {} });
}

const shared = {
    console: makeConsole,
    setTimeout: () => timer(false),
    setInterval: () => timer(true),
    setImmediate: () => (action, ...values) => script.schedule(() => action(...values)),
    clearTimeout: () => script.cancel,
    clearInterval: () => script.cancel,
    clearImmediate: () => script.cancel,
    atob: () => require("./bytes.js").atob,
    btoa: () => require("./bytes.js").btoa,
    URLSearchParams: () => require("./search-params.js").URLSearchParams,
};

function removeEarlier() {
    offered.forEach(name => delete globalThis[name]);
    for (const [name, trap] of traps) {
        const property = Object.getOwnPropertyDescriptor(globalThis, name);
        if (property && property.get === trap) delete globalThis[name];
    }
    traps.clear();
    delete String.prototype.has;
}

// Postman's older scripts take this from the Sugar library.
function has(part) {
    return part instanceof RegExp ? this.search(part) >= 0 : this.includes(part);
}

/**
 * Replaces the globals that the script before was given. Those that it made itself stay.
 * @param {Object<string, function(): *>} makers The dialect's globals.
 * @param {string[]} missing Globals of the real tool that fail the script when read.
 * @param {{dialect: string, code: string}} job
 * @returns {string[]} The names on offer.
 */
exports.install = (makers, missing, job) => {
    removeEarlier();
    const all = { ...shared, ...makers };
    offered = Object.keys(all);
    lazy(globalThis, all);
    // A script that asks `typeof Name` has a way to do without.
    const probed = (job.code.match(/\btypeof[\s(]+[\w$]+/g) || []).map(text => text.split(/[\s(]+/)[1]);
    for (const name of [...missingEverywhere, ...missing]) {
        if (name in globalThis || probed.includes(name)) continue;
        lazy(globalThis, { [name]: () => unsupported(name) });
        traps.set(name, Object.getOwnPropertyDescriptor(globalThis, name).get);
    }
    if (job.dialect === "postman") Object.defineProperty(String.prototype, "has", { value: has, writable: true, configurable: true });
    return offered;
};
