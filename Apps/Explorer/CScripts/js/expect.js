"use strict";
// Chains such as `expect(a).to.not.equal(b)`. The checks at their ends are in checks.js and response-checks.js.

const checks = require("./checks.js");
const script = require("./script.js");
const { show } = require("./show.js");
const { isProbe, strict, unsupported } = require("./strict.js");

const fillers = new Set("to be been is that which and has have with at of same but does still also".split(" "));
const flags = {
    not: { isNegated: true },
    deep: { isDeep: true },
    nested: { isNested: true },
    own: { isOwn: true },
    ordered: { isOrdered: true },
    any: { isAny: true },
    all: { isAny: false },
};
const chains = new WeakSet();
const own = (table, key) => (Object.prototype.hasOwnProperty.call(table, key) ? table[key] : undefined);

function assertionError(message) {
    return Object.assign(new Error(message), { name: "AssertionError" });
}

/** The value under test, and the flags that its chain has set so far. */
class Subject {
    /** @param {object} fields */
    constructor(fields) {
        Object.assign(this, fields);
    }

    /** @param {string} message Thrown whether or not the chain is negated. */
    reject(message) {
        throw assertionError(this.message ? `${this.message}: ${message}` : message);
    }

    /**
     * @param {*} holds
     * @param {function(string): string} describe Takes "not " in a negated chain, and "" otherwise.
     */
    assert(holds, describe) {
        if (Boolean(holds) === Boolean(this.isNegated)) this.reject(describe(this.isNegated ? "not " : ""));
    }

    /**
     * @param {*} holds
     * @param {string} claim What follows "expected VALUE to".
     */
    claim(holds, claim) {
        this.assert(holds, not => `expected ${show(this.value)} to ${not}${claim}`);
    }
}

function findCheck(key) {
    for (const load of [() => checks, () => require("./response-checks.js")]) {
        const { properties, methods, prefixes } = load();
        const check = { property: own(properties, key), method: own(methods, key), prefix: own(prefixes, key) };
        if (check.property || check.method) return check;
    }
    return undefined;
}

// Some methods also lead on without a call, as `length` does in `length.above(2)`.
function method(subject, key, check) {
    subject.progress.begin(`The assertion ends in .${key} without calling it, so it checks nothing.`);
    const call = (...values) => {
        subject.progress.finish();
        const called = new Subject(subject);
        // A message may follow the arguments that a method declares.
        if (check.method.length > 1 && values[check.method.length - 1]) called.message = values[check.method.length - 1];
        check.method(called, ...values);
        return chain(called);
    };
    if (check.prefix) check.prefix(subject);
    return new Proxy(call, {
        get(target, next) {
            if (check.prefix && !["call", "apply", "bind"].includes(next)) return follow(subject, next);
            return next in target || isProbe(next) ? target[next] : unsupported(`the assertion .${key}.${next}`);
        },
    });
}

function follow(previous, key) {
    if (key !== "length" && isProbe(key)) return undefined;
    if (key in Object.prototype) return Object.prototype[key];
    const subject = new Subject({ ...previous, ...own(flags, key) });
    if (fillers.has(key) || own(flags, key)) return chain(subject);
    const check = findCheck(key) || unsupported(`the assertion .${key}`);
    if (check.method) return method(subject, key, check);
    subject.progress.finish();
    check.property(subject);
    return chain(subject);
}

function chain(subject) {
    const proxy = new Proxy({}, {
        get: (_, key) => follow(subject, key),
        set: (_, key) => script.refuse(`The assertion assigns to .${String(key)}, so it checks nothing.`),
    });
    chains.add(proxy);
    return proxy;
}

function expect(value, message) {
    const progress = script.assertion();
    // `expect(a === b)` is a common slip, and harmless while it is true.
    if (value !== true) progress.begin("The assertion checks nothing. End it with a check, such as .to.equal(…) or .to.be.true.");
    return chain(new Subject({ value, message, progress }));
}

expect.fail = (...values) => {
    throw assertionError((values.length > 1 ? values[2] : values[0]) || "expect.fail()");
};

/** @type {function(*, string=): object} Begins a chain on a value, with a message to put before a failure's. */
exports.expect = strict("pm.expect", expect);

/**
 * @param {*} value
 * @returns {boolean} Whether it is a chain.
 */
exports.isChain = value => chains.has(value);
