"use strict";
// Postman's `pm` and `require`.

const { ask } = require("host");
const { makeScope } = require("./postman-scope.js");
const script = require("./script.js");
const { lazy, strict, unsupported } = require("./strict.js");
const variables = require("./variables.js");

const modules = {
    "ajv": () => require("./schema.js").Ajv,
    "atob": () => require("./bytes.js").atob,
    "btoa": () => require("./bytes.js").btoa,
    "buffer": () => strict("buffer", { Buffer: require("./buffer.js").Buffer }),
    "chai": () => strict("chai", { expect: require("./expect.js").expect }),
    "crypto-js": () => require("./crypto-js.js").CryptoJS,
    "lodash": () => require("./lodash.js").lodash,
    "moment": () => require("./moment.js").moment,
    "tv4": () => require("./schema.js").tv4,
    "uuid": () => strict("uuid", Object.assign(() => variables.madeUp("$guid"), { v4: () => variables.madeUp("$guid") })),
};

function load(name) {
    return Object.keys(modules).includes(name) ? modules[name]() : unsupported(`the module ${name}`);
}

function makeTest(pm) {
    const skip = name => {
        ask("test", { name: String(name), skipped: true });
        return pm();
    };
    // In `pm.test(name, pm.expect(a).to.equal(b))` the check has already run.
    const judge = result => () => {
        if (result !== true && !require("./expect.js").isChain(result)) throw new Error("pm.test was given no function to run.");
    };
    const test = (name, ...[body, ...rest]) => {
        if (body === undefined && !rest.length) return skip(name);
        const run = typeof body === "function" ? body : judge(body);
        script.test(name, run, { takesDone: run.length > 0 })();
        return pm();
    };
    return strict("pm.test", Object.assign(test, { skip }));
}

function sendRequest(definition, callback) {
    const request = require("./postman-request.js").outgoing(definition);
    const send = (succeed, fail) => script.schedule(() => {
        let reply;
        try {
            reply = ask("send", { request });
        } catch (error) {
            return fail(error);
        }
        script.elapse(reply.milliseconds);
        noteCookies(reply);
        return succeed(require("./postman-response.js").makeResponse(reply, () => reply.status, () => reply.body));
    });
    if (typeof callback !== "function") return new Promise(send);
    return void send(response => callback(null, response, strict("history", { cookies: response.cookies })), callback);
}

function noteCookies(reply) {
    if (reply.headers.some(([name]) => name.toLowerCase() === "set-cookie")) require("./cookies.js").note(reply);
}

function setNextRequest(name) {
    ask("next", { name: name === null || name === undefined ? null : String(name) });
}

function skipRequest() {
    ask("skip", {});
    script.exit({ dropTasks: true });
}

function makePM(job) {
    const isAfter = job.phase === "after";
    const { requestName, requestId } = job;
    const pm = strict("pm", lazy({ sendRequest, require: load }, {
        info: () => strict("pm.info", { eventName: isAfter ? "test" : "prerequest", iteration: 0, iterationCount: 1, requestName, requestId }),
        variables: () => makeScope("variables", "any"),
        environment: () => makeScope("environment", "environment"),
        collectionVariables: () => makeScope("collectionVariables", "collection"),
        globals: () => makeScope("globals", "global"),
        iterationData: () => strict("pm.iterationData", { get() {}, has: () => false, toObject: () => ({}), toJSON: () => ({ values: [] }) }),
        test: () => makeTest(() => pm),
        expect: () => require("./expect.js").expect,
        request: () => require("./postman-request.js").makeRequest(job),
        response: () => (isAfter ? require("./postman-response.js").makeResponse(job.response, () => ask("status", {}), () => ask("body", {}), script.judged) : undefined),
        cookies: () => require("./cookies.js").listFor(isAfter ? job.response.url : variables.fill(String(pm.request.url))),
        execution: () => strict("pm.execution", isAfter ? { setNextRequest } : { setNextRequest, skipRequest }),
        // A visualizer checks nothing, and Newman draws none either.
        visualizer: () => strict("pm.visualizer", { set() {}, clear() {} }),
    }));
    return pm;
}

/**
 * @param {import("./main.js").Job} job
 * @returns {Object<string, function(): *>} What makes each global.
 */
exports.globals = job => {
    if (job.response) noteCookies(job.response);
    const pm = makePM(job);
    return {
        ...require("./postman-legacy.js").globals(job, pm),
        pm: () => pm,
        require: () => load,
        _: modules.lodash,
        tv4: modules.tv4,
        CryptoJS: modules["crypto-js"],
        Buffer: () => require("./buffer.js").Buffer,
    };
};

/** @type {string[]} Postman's globals that are not here. */
exports.missingGlobals = ["xml2Json", "cheerio", "Backbone", "crypto"];
