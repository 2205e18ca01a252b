"use strict";
// The checks of chai's `expect`. Each takes the Subject of expect.js first.

const { show } = require("./show.js");
const { difference, isEqual, lookUp, typeOf } = require("./values.js");

const isNothing = value => value === null || value === undefined;
const comparison = subject => (subject.isDeep ? isEqual : (left, right) => left === right);
const deep = subject => (subject.isDeep ? "deep " : "");

function sizeOf(subject) {
    const { value } = subject;
    if (["map", "set"].includes(typeOf(value))) return value.size;
    if (isNothing(value) || value.length === undefined) subject.reject(`expected ${show(value)} to have property 'length'`);
    return value.length;
}

function empty(subject) {
    const { value } = subject;
    const isSized = ["string", "array", "map", "set"].includes(typeOf(value));
    if (!isSized && (typeof value !== "object" || value === null)) subject.reject(`.empty was passed non-string primitive ${show(value)}`);
    subject.claim((isSized ? sizeOf(subject) : Object.keys(value).length) === 0, "be empty");
}

function ok(subject) {
    if (require("./strict.js").nameOf(subject.value) === "pm.response") require("./response-checks.js").methods.status(subject, 200);
    else subject.assert(subject.value, not => `expected ${show(subject.value)} to be ${not ? "falsy" : "truthy"}`);
}

function an(subject, type) {
    const name = type.toLowerCase();
    subject.claim(typeOf(subject.value) === name, `be ${/^[aeiou]/.test(name) ? "an" : "a"} ${name}`);
}

function eql(subject, expected) {
    const found = difference(subject.value, expected);
    subject.assert(!found, not => {
        const where = found && found.path.length ? `, but ${found.path.join(".")} is ${show(found.left)} and not ${show(found.right)}` : "";
        return `expected ${show(subject.value)} to ${not}deeply equal ${show(expected)}${where}`;
    });
}

function equal(subject, expected) {
    if (subject.isDeep) eql(subject, expected);
    else subject.claim(subject.value === expected, `equal ${show(expected)}`);
}

function findProperty(subject, name) {
    const { value } = subject;
    if (isNothing(value)) subject.reject(`expected ${show(value)} to be an object, to look for its property ${show(name)}`);
    if (subject.isNested ? typeof name !== "string" : !["string", "number", "symbol"].includes(typeof name)) {
        subject.reject(`expected ${show(name)} to be the name of a property`);
    }
    if (subject.isNested && subject.isOwn) subject.reject('The "nested" and "own" flags cannot be combined.');
    if (subject.isOwn && !Object.prototype.hasOwnProperty.call(value, name)) return { exists: false };
    return lookUp(value, subject.isNested ? name : [name]);
}

function property(subject, ...[name, ...rest]) {
    if (rest[1]) subject.message = rest[1];
    const found = findProperty(subject, name);
    const claim = `have ${deep(subject)}${subject.isOwn ? "own " : ""}${subject.isNested ? "nested " : ""}property ${show(name)}`;
    if (!rest.length || !subject.isNegated) subject.claim(found.exists, claim);
    if (rest.length) {
        const actual = subject.isNegated ? "" : `, but got ${show(found.value)}`;
        subject.claim(found.exists && comparison(subject)(found.value, rest[0]), `${claim} of ${show(rest[0])}${actual}`);
    }
    subject.value = found.value;
}

function ownProperty(subject, ...values) {
    subject.isOwn = true;
    property(subject, ...values);
}

function includesProperties(subject, part) {
    const types = `${typeOf(subject.value)} and ${typeOf(part)}`;
    if (part !== Object(part)) subject.reject(`the given combination of arguments (${types}) is invalid for this assertion`);
    if (isNothing(subject.value)) subject.reject(`expected ${show(subject.value)} to be an object, to include ${show(part)}`);
    return Object.keys(part).every(name => {
        const found = findProperty(subject, name);
        return found.exists && comparison(subject)(found.value, part[name]);
    });
}

function include(subject, part) {
    const { value } = subject;
    const type = typeOf(value);
    let holds;
    if (type === "string") holds = value.includes(String(part));
    else if (["array", "set", "map"].includes(type)) holds = [...value.values()].some(item => comparison(subject)(item, part));
    else holds = includesProperties(subject, part);
    subject.claim(holds, `${deep(subject)}include ${show(part)}`);
}

function keys(subject, ...values) {
    const [first] = values;
    const isListed = ["array", "object"].includes(typeOf(first));
    if (isListed && values.length > 1) subject.reject("keys takes one array, one object, or several texts");
    const listed = Array.isArray(first) ? first : isListed ? Object.keys(first) : values;
    if (!listed.length) subject.reject("keys required");
    if (isNothing(subject.value)) subject.reject(`expected ${show(subject.value)} to be an object, to look at its keys`);
    const isKeyed = ["map", "set"].includes(typeOf(subject.value));
    const actual = isKeyed ? [...subject.value.keys()] : Object.keys(subject.value);
    const wanted = isKeyed ? listed : listed.map(String);
    const missing = wanted.filter(key => !actual.some(other => comparison(subject)(key, other)));
    const holds = subject.isAny ? missing.length < wanted.length : !missing.length && (subject.isPart || wanted.length === actual.length);
    const odd = missing.length ? `lacks ${show(missing)}` : `also has ${show(actual.filter(key => !wanted.includes(key)))}`;
    const claim = `${subject.isPart ? "contain" : "have"} ${subject.isAny ? "any of the " : ""}keys ${show(wanted)}`;
    subject.claim(holds, subject.isNegated ? claim : `${claim}, but it ${odd}`);
}

function requireArray(subject, value) {
    if (!Array.isArray(value)) subject.reject(`expected ${show(value)} to be an array`);
}

function members(subject, wanted) {
    requireArray(subject, subject.value);
    requireArray(subject, wanted);
    const same = comparison(subject);
    const left = [...subject.value];
    const take = (item, position) => {
        if (subject.isOrdered) return same(item, left[position]);
        const index = left.findIndex(other => same(item, other));
        if (index >= 0 && !subject.isPart) left.splice(index, 1);
        return index >= 0;
    };
    const holds = (subject.isPart || wanted.length === left.length) && wanted.every(take);
    const ordered = subject.isOrdered ? "ordered " : "";
    const claim = subject.isPart ? `be ${ordered ? "an" : "a"} ${ordered}superset of` : `have the same ${ordered}members as`;
    subject.claim(holds, `${claim} ${show(wanted)}`);
}

function oneOf(subject, list) {
    requireArray(subject, list);
    if (subject.isPart) subject.claim(list.some(item => subject.value.includes(item)), `contain one of ${show(list)}`);
    else subject.claim(list.some(item => comparison(subject)(item, subject.value)), `be one of ${show(list)}`);
}

function compare(subject, limits, words, holds) {
    const actual = subject.isLength ? sizeOf(subject) : subject.value;
    const type = typeOf(actual);
    if (type !== "number" && type !== "date") subject.reject(`expected ${show(actual)} to be a number or a date`);
    for (const limit of limits) if (typeOf(limit) !== type) subject.reject(`expected the limit ${show(limit)} to be a ${type}`);
    const range = `${words} ${limits.map(show).join("..")}`;
    subject.claim(holds(actual), subject.isLength ? `have a length ${range} but got ${actual}` : `be ${range}`);
}

const above = (subject, limit) => compare(subject, [limit], "above", actual => actual > limit);
const below = (subject, limit) => compare(subject, [limit], "below", actual => actual < limit);
const least = (subject, limit) => compare(subject, [limit], "at least", actual => actual >= limit);
const most = (subject, limit) => compare(subject, [limit], "at most", actual => actual <= limit);
const within = (subject, low, high) => compare(subject, [low, high], "within", actual => actual >= low && actual <= high);

function closeTo(subject, expected, delta) {
    for (const number of [subject.value, expected, delta]) {
        if (typeof number !== "number") subject.reject(`expected ${show(number)} to be a number`);
    }
    subject.claim(Math.abs(subject.value - expected) <= delta, `be close to ${expected} +/- ${delta}`);
}

function lengthOf(subject, expected) {
    const actual = sizeOf(subject);
    // chai takes "2" for 2 here, and variables are often texts.
    // eslint-disable-next-line eqeqeq
    subject.claim(actual == expected, `have a length of ${show(expected)}${subject.isNegated ? "" : ` but got ${actual}`}`);
}

function string(subject, part) {
    if (typeof subject.value !== "string") subject.reject(`expected ${show(subject.value)} to be a string`);
    subject.claim(subject.value.includes(String(part)), `contain ${show(part)}`);
}

function throws(subject, ...wanted) {
    if (typeof subject.value !== "function") subject.reject(`expected ${show(subject.value)} to be a function`);
    const thrown = [];
    try {
        subject.value.call(undefined);
    } catch (error) {
        thrown.push(error);
    }
    const [error] = thrown;
    const text = String(error instanceof Error ? error.message : error);
    const fits = pattern => {
        if (typeof pattern === "function") return error instanceof pattern;
        if (pattern instanceof RegExp) return pattern.test(text);
        return typeof pattern === "string" ? text.includes(pattern) : isNothing(pattern) || pattern === error;
    };
    const patterns = wanted.slice(0, 2);
    subject.claim(thrown.length && patterns.every(fits), `throw ${patterns.map(show).join(" ") || "an error"}`);
    subject.value = error;
}

const is = constant => subject => subject.claim(subject.value === constant, `be ${constant}`);
const exist = subject => subject.claim(!isNothing(subject.value), "exist");
const match = (subject, pattern) => subject.claim(pattern.exec(subject.value), `match ${pattern}`);
const satisfy = (subject, test) => subject.claim(test(subject.value), `satisfy ${show(test)}`);
const instanceOf = (subject, type) => subject.claim(subject.value instanceof type, `be an instance of ${type.name}`);

function spellings(table) {
    return Object.fromEntries(Object.entries(table).flatMap(([names, check]) => names.split(" ").map(name => [name, check])));
}

/** @type {Object<string, function(object): void>} Checks that run when they are named. */
exports.properties = spellings({
    ok,
    empty,
    "true": is(true),
    "false": is(false),
    "null": is(null),
    "undefined": is(undefined),
    "exist exists": exist,
    "NaN": subject => subject.claim(Number.isNaN(subject.value), "be NaN"),
    "finite": subject => subject.claim(Number.isFinite(subject.value), "be a finite number"),
});

/** @type {Object<string, function(object, ...*): void>} Checks that run when they are called. */
exports.methods = spellings({
    "a an": an,
    "equal equals eq": equal,
    "eql eqls": eql,
    "include includes contain contains": include,
    "above gt greaterThan": above,
    "below lt lessThan": below,
    "least gte greaterThanOrEqual": least,
    "most lte lessThanOrEqual": most,
    "closeTo approximately": closeTo,
    "length lengthOf": lengthOf,
    "ownProperty haveOwnProperty": ownProperty,
    "key keys": keys,
    "match matches": match,
    "satisfy satisfies": satisfy,
    "instanceOf instanceof": instanceOf,
    "throw throws Throw": throws,
    within,
    property,
    members,
    oneOf,
    string,
});

/** @type {Object<string, function(object): void>} What a method means for the rest of its chain, called or not. */
exports.prefixes = spellings({
    "a an": () => {},
    "include includes contain contains": subject => (subject.isPart = true),
    "length lengthOf": subject => (subject.isLength = true),
});
