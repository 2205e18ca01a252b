"use strict";
// Objects that name a member they lack, where JavaScript would give undefined and let a check go unrun.

const { refuse } = require("./script.js");

// The language and libraries ask any object for these.
const probes = new Set(["then", "toJSON", "inspect", "length", "nodeType", "__esModule"]);
const names = new WeakMap();

/**
 * Throws, and fails the script even if it catches the error.
 * @param {string} name
 * @returns {never}
 */
exports.unsupported = name => refuse(`Libretto does not support ${name} in scripts.`);

/**
 * @param {string | symbol} key
 * @returns {boolean} Whether reading it may give undefined on any object.
 */
exports.isProbe = key => typeof key === "symbol" || probes.has(key);

/**
 * @template T
 * @param {string} name What scripts call the object.
 * @param {T} members
 * @returns {T} The same members, and `unsupported` for any other.
 */
exports.strict = (name, members) => {
    const proxy = new Proxy(members, {
        get: (target, key) => (key in target || exports.isProbe(key) ? target[key] : exports.unsupported(`${name}.${key}`)),
    });
    names.set(proxy, name);
    return proxy;
};

/**
 * @param {*} value
 * @returns {string | undefined} The name that `strict` gave it.
 */
exports.nameOf = value => names.get(value);

/**
 * Adds members that are made when first read. A script may assign to them.
 * @param {object} target
 * @param {Object<string, function(): *>} makers
 * @returns {object} The target.
 */
exports.lazy = (target, makers) => {
    for (const [key, make] of Object.entries(makers)) {
        const set = value => Object.defineProperty(target, key, { value, writable: true, configurable: true })[key];
        Object.defineProperty(target, key, { get: () => set(make()), set, configurable: true, enumerable: true });
    }
    return target;
};
