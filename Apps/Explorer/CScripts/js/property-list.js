"use strict";
// Postman's lists of keys and values: headers, query parameters, form fields and cookies.

const { strict } = require("./strict.js");

/** @typedef {{key: string, value: *, disabled?: boolean}} Entry */

/**
 * @param {string} name What scripts call the list.
 * @param {Entry[]} members Changed in place.
 * @param {{ignoresCase?: boolean, parse?: function(string): Entry[], format?: function(Entry[]): string}} [options]
 * @returns {object}
 */
exports.makeList = (name, members, { ignoresCase = false, parse, format = JSON.stringify } = {}) => {
    const fold = key => (ignoresCase ? String(key).toLowerCase() : String(key));
    const named = key => members.filter(member => fold(member.key) === fold(key));
    const one = key => named(key).pop();
    const entriesOf = item => {
        if (typeof item === "string" && parse) return parse(item);
        if (item === null || item === undefined) return [];
        if (item.key === undefined && item.name === undefined) throw new TypeError(`${name} takes an object with a key and a value.`);
        return [{ key: item.name, ...item }];
    };
    // With two texts, Postman takes a header's value first.
    const add = (item, ...value) => {
        members.push(...(ignoresCase && value.length && typeof item === "string" ? [{ key: value[0], value: item }] : entriesOf(item)));
    };
    const remove = rule => {
        const matches = member => (typeof rule === "string" ? fold(member.key) === fold(rule) : member === rule);
        members.splice(0, members.length, ...members.filter(member => !(typeof rule === "function" ? rule(member) : matches(member))));
    };
    const upsert = item => entriesOf(item).forEach(entry => {
        if (one(entry.key)) Object.assign(one(entry.key), { disabled: undefined }, entry);
        else members.push(entry);
    });
    const toObject = (excludesDisabled, keepsCase) => {
        const values = new Map();
        for (const member of members.filter(entry => !(excludesDisabled && entry.disabled))) {
            const key = keepsCase ? member.key : fold(member.key);
            values.set(key, values.has(key) ? [].concat(values.get(key), member.value) : member.value);
        }
        return Object.fromEntries(values);
    };
    const list = {
        members,
        one,
        add,
        append: add,
        prepend: item => void members.unshift(...entriesOf(item)),
        upsert,
        remove,
        toObject,
        get: key => (one(key) || {}).value,
        has: (key, ...value) => named(key).some(member => !value.length || member.value === value[0]),
        indexOf: item => members.indexOf(typeof item === "string" ? one(item) : item),
        idx: index => members[index],
        all: () => [...members],
        count: () => members.length,
        clear: () => void members.splice(0),
        each: action => [...members].forEach(action),
        map: action => members.map(action),
        filter: rule => members.filter(rule),
        find: rule => members.find(rule),
        reduce: (action, first) => members.reduce(action, first),
        toJSON: () => members.map(member => ({ ...member })),
        toString: () => format(members.filter(member => !member.disabled)),
    };
    // Otherwise `for…in` and `to.be.empty` would take the methods for content.
    Object.keys(list).forEach(key => Object.defineProperty(list, key, { enumerable: key === "members" }));
    return strict(name, list);
};

/**
 * @param {Entry[] | Object<string, *> | string | undefined} given Any form that Postman takes.
 * @param {function(string): Entry[]} parse
 * @returns {Entry[]} Copies.
 */
exports.entries = (given, parse) => {
    if (!given) return [];
    if (typeof given === "string") return parse(given);
    if (typeof given.toJSON === "function") return given.toJSON();
    if (!Array.isArray(given)) return Object.entries(given).map(([key, value]) => ({ key, value }));
    return given.flatMap(item => (typeof item === "string" ? parse(item) : item ? [{ ...item }] : []));
};

/** @type {{ignoresCase: boolean, parse: function(string): Entry[], format: function(Entry[]): string}} */
exports.headerSyntax = {
    ignoresCase: true,
    parse: text => text.split("\n").filter(line => line.trim()).map(line => {
        const [key, ...rest] = line.split(":");
        return { key: key.trim(), value: rest.join(":").trim() };
    }),
    format: members => members.map(member => `${member.key}: ${member.value}\n`).join(""),
};

/** @type {{parse: function(string): Entry[], format: function(Entry[]): string}} Escapes stay as they are written. */
exports.querySyntax = {
    parse: text => (text ? text.split("&") : []).map(pair => {
        const [key, ...rest] = pair.split("=");
        return { key, value: rest.length ? rest.join("=") : null };
    }),
    format: members => members.map(({ key, value }) => (value === null || value === undefined ? key : `${key}=${value}`)).join("&"),
};

/**
 * @param {Entry[]} members
 * @returns {Entry[]} Copies whose values are texts, as the collection format has them.
 */
exports.asTexts = members => members.map(member => {
    const { value } = member;
    return value === null || value === undefined ? { ...member } : { ...member, value: String(value) };
});
