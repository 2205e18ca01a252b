"use strict";
// The life of the current script: its waiting tasks, its tests and its failures.

const { ask } = require("host");
const { lineOf } = require("./source.js");

const exit = Object.freeze({ toString: () => "The script ended here." });
const reported = new WeakSet();
let state;
let lastTask = 0;

/** Forgets the script before. */
exports.begin = () => {
    state = { tasks: new Map(), clock: 0, lastDue: 0, open: new Set(), current: null, unchecked: new Set(), atEnd: [], isWaiting: false };
};

function messageOf(error) {
    try {
        if (!(error instanceof Error)) return `The script threw ${require("./show.js").show(error)}`;
        const message = String(error.message);
        if (message && ["Error", "AssertionError"].includes(error.name)) return message;
        // The engine quotes the whole call, with any function among its arguments, and a piece of a text that is not
        // JSON, which could be a piece of a secret.
        return String(error).replace(/ \(In '.*/s, "").replace(/(JSON Parse error: [^"]*?) ?".*/s, "$1").replace(/\s+/g, " ");
    } catch (_) {
        return "The script threw a value that cannot be shown.";
    }
}

/** @param {*} error Fails the script, once for each error. */
function fail(error) {
    if (error === exit || reported.has(error)) return;
    if (error instanceof Error) reported.add(error);
    state.hasFailed = true;
    try {
        ask("fail", { message: messageOf(error), line: lineOf(error) });
    } catch (_) {
        // The host refuses only a script that it has already stopped.
    }
}
exports.fail = fail;

/** @param {function(): void} action What it throws fails the script. */
function attempt(action) {
    try {
        action();
    } catch (error) {
        fail(error);
    }
}
exports.attempt = attempt;

/**
 * Throws, and fails the script even if it catches the error.
 * @param {string} message
 * @returns {never}
 */
exports.refuse = message => {
    const error = new Error(message);
    fail(error);
    throw error;
};

/**
 * Leaves the running code without a failure.
 * @param {{dropTasks: boolean}} options
 * @returns {never}
 */
exports.exit = ({ dropTasks }) => {
    if (dropTasks) state.tasks.clear();
    throw exit;
};

/** @param {Promise<void>} promise The script fails unless this is fulfilled by its end. */
exports.awaitEnd = promise => {
    const own = state;
    own.isWaiting = true;
    promise.catch(fail).then(() => (own.isWaiting = false));
};

/** @param {function(): void} action Runs when no task is left. */
exports.atEnd = action => state.atEnd.push(action);

/**
 * @param {function(): void} action
 * @param {number} [delay] In milliseconds.
 * @param {boolean} [repeats]
 * @returns {number} What `cancel` takes.
 */
exports.schedule = (action, delay = 0, repeats = false) => {
    lastTask += 1;
    state.tasks.set(lastTask, { id: lastTask, action, delay, repeats, due: state.clock + delay });
    return lastTask;
};

/** @param {number} id */
exports.cancel = id => void state.tasks.delete(id);

/**
 * Tells the host if a test is looking at the reply's status or body, since an error passes only then.
 * @template T
 * @param {T} value
 * @returns {T}
 */
exports.judged = value => {
    if (state.current && !state.hasJudged) {
        state.hasJudged = true;
        ask("judged", {});
    }
    return value;
};

/** @param {number} milliseconds Time that went by in a task, and brings the timers nearer. */
exports.elapse = milliseconds => (state.clock += milliseconds);

/**
 * Notes an assertion that has begun. Its test, or else the script, fails unless it is finished.
 * @returns {{begin: function(string): void, finish: function(): void}} `begin` takes the message of that failure.
 */
exports.assertion = () => {
    const entry = { test: state.current, error: new Error() };
    return {
        begin(message) {
            entry.error.message = message;
            state.unchecked.add(entry);
        },
        finish: () => void state.unchecked.delete(entry),
    };
};

function takeUnchecked(test) {
    const entries = [...state.unchecked].filter(entry => entry.test === test);
    entries.forEach(entry => state.unchecked.delete(entry));
    return entries.map(entry => entry.error);
}

function finishTest(test, errors) {
    const failures = [...errors.filter(error => error !== exit), ...takeUnchecked(test)];
    if (!state.open.delete(test)) return failures.forEach(fail);
    if (!failures.length) return ask("test", { name: test.name });
    return ask("test", { name: test.name, failure: messageOf(failures[0]), line: lineOf(failures[0]) || lineOf(test.origin) });
}

/**
 * Opens a test, which fails unless it runs to its end.
 * @param {*} name
 * @param {function} body It may return a promise.
 * @param {{takesDone: boolean}} options Whether the body ends by calling its argument.
 * @returns {function(): void} Runs it.
 */
exports.test = (name, body, { takesDone }) => {
    const test = { name: String(name), origin: new Error(), takesDone };
    state.open.add(test);
    // An assertion after done() still counts, so the body has to end as well.
    let awaited = takesDone ? 2 : 1;
    const arrive = () => {
        awaited -= 1;
        if (awaited === 0) finishTest(test, []);
    };
    const reject = error => finishTest(test, [error]);
    const done = error => {
        if (error) reject(typeof error === "string" ? new Error(error) : error);
        else if (test.takesDone) arrive();
        test.takesDone = false;
    };
    return () => {
        const outer = state.current;
        state.current = test;
        try {
            const result = takesDone ? body(done) : body();
            if (result && typeof result.then === "function") result.then(arrive, reject);
            else arrive();
        } catch (error) {
            reject(error);
        } finally {
            state.current = outer;
        }
    };
};

function runTask(task) {
    if (task.repeats) state.tasks.set(task.id, { ...task, due: Math.max(task.due, state.clock) + task.delay });
    else state.tasks.delete(task.id);
    try {
        if (task.due > state.clock) ask("sleep", { milliseconds: Math.ceil(task.due - state.clock) });
    } catch (error) {
        state.tasks.clear();
        throw error;
    }
    state.clock = Math.max(state.clock, task.due);
    try {
        task.action();
    } catch (error) {
        state.tasks.delete(task.id);
        throw error;
    }
}

function end() {
    for (const test of [...state.open]) {
        const cause = test.takesDone ? "done() was never called" : "its promise never settled";
        attempt(() => finishTest(test, [new Error(`The test did not finish: ${cause}.`)]));
    }
    if (state.isWaiting) fail(new Error("The script did not finish: it awaits a promise that never settled."));
    if (!state.hasFailed) state.unchecked.forEach(entry => fail(entry.error));
    state.atEnd.forEach(attempt);
    exports.begin();
}

/** @returns {boolean} Runs the earliest task, or else ends the script and returns true. */
exports.step = () => {
    let next;
    for (const task of state.tasks.values()) {
        if (!next || task.due < next.due) next = task;
        // Nothing is due before the task that ran last.
        if (next.due <= state.lastDue) break;
    }
    if (next) state.lastDue = next.due;
    attempt(() => (next ? runTask(next) : end()));
    return !next;
};

exports.begin();
