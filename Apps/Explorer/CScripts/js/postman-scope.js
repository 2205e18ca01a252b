"use strict";
// `pm.variables`, `pm.environment` and their kin.

const { nameOf, strict } = require("./strict.js");
const variables = require("./variables.js");

// In {{name}}, Postman writes [1, 2] as 1,2, and undefined is no value to send. The host gets that text or null, and
// scripts get the value back.
const standIns = { local: new Map(), environment: new Map(), collection: new Map(), global: new Map() };

function set(scope, name, value) {
    const isFlatList = Array.isArray(value) && value.every(item => item !== Object(item));
    standIns[scope].delete(String(name));
    if (value !== undefined && !isFlatList) return variables.set(scope, name, value);
    const text = isFlatList ? String(value) : null;
    standIns[scope].set(String(name), { text, value: value && [...value] });
    return variables.set(scope, name, text);
}

function original(scope, name, stored) {
    if (!Object.values(standIns).some(names => names.has(name))) return stored;
    const holder = scope === "any" ? Object.keys(standIns).find(other => variables.get(other, name) !== undefined) : scope;
    const standIn = holder && standIns[holder].get(name);
    return standIn && standIn.text === stored ? standIn.value && [...standIn.value] : stored;
}

function replaceIn(template) {
    const data = nameOf(template) && template.toJSON ? template.toJSON() : template;
    return require("./values.js").copy(data, leaf => (typeof leaf === "string" ? variables.fill(leaf) : leaf));
}

/**
 * @param {string} title The member of `pm`.
 * @param {import("./variables.js").Scope} scope
 * @returns {object}
 */
exports.makeScope = (title, scope) => {
    const written = scope === "any" ? "local" : scope;
    const pairs = () => Object.entries(variables.all(scope)).map(([name, stored]) => [name, original(scope, name, stored)]);
    return strict(`pm.${title}`, {
        get: name => original(scope, String(name), variables.get(scope, name)),
        has: name => variables.get(scope, name) !== undefined,
        set: (name, value) => set(written, name, value),
        unset: name => variables.unset(written, name),
        clear: () => variables.clear(written),
        toObject: () => Object.fromEntries(pairs()),
        toJSON: () => ({ values: pairs().map(([key, value]) => ({ key, value })) }),
        replaceIn,
    });
};
