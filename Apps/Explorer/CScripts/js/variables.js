"use strict";
// The host's variables.

const { ask } = require("host");
const { refuseRounded } = require("./long-integers.js");

/** @typedef {"local" | "environment" | "collection" | "global" | "any"} Scope */

/**
 * @param {Scope} scope
 * @param {*} name
 * @param {*} [absent] The result when it is not set.
 * @returns {*}
 */
exports.get = (scope, name, absent) => {
    const answer = ask("get", { scope, name: String(name) });
    return answer ? answer.value : absent;
};

function storable(value) {
    if (value === undefined || Number.isNaN(value)) return null;
    const isBeyondJSON = ["function", "bigint", "symbol"].includes(typeof value) || value instanceof RegExp;
    return isBeyondJSON || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;
}

/**
 * @param {Scope} scope
 * @param {*} name
 * @param {*} value Kept as JSON, or as text where JSON has no such value.
 */
exports.set = (scope, name, value) => {
    refuseRounded(storable(value), `The variable ${name}`);
    ask("set", { scope, name: String(name), value: storable(value) });
};

/**
 * @param {Scope} scope
 * @param {*} name
 */
exports.unset = (scope, name) => void ask("unset", { scope, name: String(name) });

/** @param {Scope} scope */
exports.clear = scope => void ask("clear", { scope });

/**
 * @param {Scope} scope
 * @returns {Object<string, *>}
 */
exports.all = scope => ask("all", { scope });

/**
 * @param {string} text
 * @returns {string} The text with its {{variables}} filled. Unknown ones stay.
 */
exports.fill = text => (text.includes("{{") ? ask("fill", { text }) : text);

/**
 * @param {string} name Such as `$guid`.
 * @returns {string} A made-up value. The script fails if the host knows no such name.
 */
exports.madeUp = name => {
    const text = exports.fill(`{{${name}}}`);
    return text === `{{${name}}}` ? require("./strict.js").unsupported(name) : text;
};
