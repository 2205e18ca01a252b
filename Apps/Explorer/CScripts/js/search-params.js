"use strict";
// The web's `URLSearchParams`.

const { strict } = require("./strict.js");

function decode(text) {
    return text.replace(/\+/g, " ").replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
}

function encode(text) {
    return encodeURIComponent(text).replace(/[!'()~]/g, mark => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`).replace(/%20/g, "+");
}

/**
 * @param {string} text In the encoding of forms.
 * @returns {string[][]} Its names and values.
 */
exports.parseForm = text => text.split("&").filter(Boolean).map(pair => {
    const [name, ...rest] = pair.split("=");
    return [decode(name), decode(rest.join("="))];
});

/**
 * @constructor
 * @param {string | Iterable<string[]> | Object<string, *>} [given]
 */
exports.URLSearchParams = function URLSearchParams(given = "") {
    const listed = () => (given[Symbol.iterator] ? [...given] : Object.entries(given)).map(pair => pair.map(String));
    let pairs = typeof given === "string" ? exports.parseForm(given.replace(/^\?/, "")) : listed();
    const named = name => pairs.filter(pair => pair[0] === String(name));
    const append = (name, value) => void pairs.push([String(name), String(value)]);
    const entries = () => pairs.map(pair => [...pair]).values();
    return strict("URLSearchParams", {
        get size() { return pairs.length; },
        get: name => (named(name).length ? named(name)[0][1] : null),
        getAll: name => named(name).map(pair => pair[1]),
        has: (name, ...value) => named(name).some(pair => !value.length || pair[1] === String(value[0])),
        set(name, value) {
            const [first] = named(name);
            if (!first) return append(name, value);
            first[1] = String(value);
            return void (pairs = pairs.filter(pair => pair === first || pair[0] !== first[0]));
        },
        delete: (name, ...value) => void (pairs = pairs.filter(pair => pair[0] !== String(name) || (value.length && pair[1] !== String(value[0])))),
        sort: () => void pairs.sort(([left], [right]) => (left > right) - (left < right)),
        forEach: action => pairs.forEach(([name, value]) => action(value, name)),
        keys: () => pairs.map(pair => pair[0]).values(),
        values: () => pairs.map(pair => pair[1]).values(),
        toString: () => pairs.map(pair => pair.map(encode).join("=")).join("&"),
        append,
        entries,
        [Symbol.iterator]: entries,
    });
};
