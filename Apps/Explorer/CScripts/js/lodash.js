"use strict";
// The functions of lodash that scripts use most, where its versions 3 and 4 agree. Postman has both.

const { strict, unsupported } = require("./strict.js");
const { copy, isEqual, lookUp, typeOf } = require("./values.js");

const isNil = value => value === null || value === undefined;
const isList = value => Array.isArray(value) || typeof value === "string";
const pairsOf = items => (isList(items) ? Array.from(items, (item, index) => [index, item]) : Object.entries(items || {}));
const valuesOf = items => pairsOf(items).map(([, item]) => item);

function find(value, path) {
    const whole = Array.isArray(path) ? { exists: false } : lookUp(value, [path]);
    return whole.exists ? whole : lookUp(value, path);
}

function get(value, path, absent) {
    const found = find(value, path).value;
    return found === undefined ? absent : found;
}

function isMatch(value, pattern) {
    if (Array.isArray(pattern)) return Array.isArray(value) && pattern.every(part => value.some(item => isMatch(item, part)));
    if (typeOf(pattern) !== "object") return isEqual(value, pattern);
    return !isNil(value) && Object.keys(pattern).every(key => key in Object(value) && isMatch(value[key], pattern[key]));
}

function iteratee(rule) {
    if (typeof rule === "function") return rule;
    if (isNil(rule)) return item => item;
    if (Array.isArray(rule)) return item => isMatch(get(item, rule[0]), rule[1]);
    return typeof rule === "object" ? item => isMatch(item, rule) : item => get(item, rule);
}

// Applies a method of arrays to the pairs of any collection.
const over = (method, finish = result => result) => (items, rule, ...rest) => {
    if (rest.length) unsupported(`a third argument of _.${method}`);
    return finish(pairsOf(items)[method](([key, item]) => iteratee(rule)(item, key, items)));
};

function each(items, action) {
    pairsOf(items).some(([key, item]) => action(item, key, items) === false);
    return items;
}

function random(...values) {
    const numbers = values.filter(value => typeof value !== "boolean").map(Number);
    const [low, high] = (numbers.length > 1 ? numbers : [0, numbers.length ? numbers[0] : 1]).sort((left, right) => left - right);
    const isFloating = values.includes(true) || low % 1 !== 0 || high % 1 !== 0;
    return low + (isFloating ? Math.random() * (high - low) : Math.floor(Math.random() * (high - low + 1)));
}

function sortBy(items, ...rules) {
    const keys = (rules.length ? rules.flat() : [undefined]).map(iteratee);
    const rank = value => (Number.isNaN(value) ? 3 : value === undefined ? 2 : Number(value === null));
    const order = (left, right) => rank(left) - rank(right) || (left > right) - (left < right);
    return valuesOf(items).sort((left, right) => keys.reduce((result, key) => result || order(key(left), key(right)), 0));
}

function range(...values) {
    const [start, end] = values.length > 1 ? values : [0, values[0]];
    const step = values.length > 2 ? values[2] : Math.sign(end - start);
    return Array.from({ length: Math.max(Math.ceil((end - start) / (step || 1)), 0) }, (_, index) => start + index * step);
}

const shuffle = items => sortBy(valuesOf(items).map(item => [Math.random(), item]), 0).map(([, item]) => item);
const only = (name, action) => (value, ...rest) => (rest.length ? unsupported(`a second argument of _.${name}`) : action(value));
const isType = type => value => typeOf(value) === type;
const size = items => (["map", "set"].includes(typeOf(items)) ? items.size : pairsOf(items).length);
const first = items => valuesOf(items)[0];

/** @type {object} */
exports.lodash = strict("_", Object.assign(() => unsupported("chains that begin with _(…)"), {
    each, first, get, isEqual, isMatch, isNil, random, range, shuffle, size, sortBy,
    forEach: each,
    head: first,
    last: items => valuesOf(items).pop(),
    map: over("map"),
    filter: over("filter", pairs => pairs.map(([, item]) => item)),
    find: over("find", pair => pair && pair[1]),
    findIndex: over("findIndex"),
    some: over("some"),
    every: over("every"),
    includes: (items, part, from) => (typeof items === "string" ? items : valuesOf(items)).includes(part, from),
    has: (value, path) => find(value, path).exists,
    keys: value => Object.keys(isNil(value) ? {} : value),
    values: valuesOf,
    uniq: only("uniq", items => [...new Set(items)]),
    sample: only("sample", items => shuffle(items)[0]),
    compact: items => valuesOf(items).filter(Boolean),
    difference: (items, ...others) => valuesOf(items).filter(item => !others.some(other => valuesOf(other).includes(item))),
    times: (count, action) => Array.from({ length: count }, (_, index) => iteratee(action)(index)),
    assign: Object.assign,
    parseInt: (text, radix) => parseInt(text, radix),
    cloneDeep: value => copy(value),
    toString: value => (isNil(value) ? "" : String(value)),
    isEmpty: value => size(value) === 0,
    isArray: Array.isArray,
    isString: isType("string"),
    isNumber: isType("number"),
    isBoolean: isType("boolean"),
    isNull: isType("null"),
    isUndefined: isType("undefined"),
    isObject: value => value === Object(value),
}));
