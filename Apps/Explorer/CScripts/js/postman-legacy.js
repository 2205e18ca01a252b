"use strict";
// The globals of Postman's older scripts: `tests`, `postman`, `responseBody` and their kin.

const { ask } = require("host");
const script = require("./script.js");
const { lazy, strict } = require("./strict.js");

function report(tests) {
    for (const [name, result] of Object.entries(tests)) {
        const failure = result ? undefined : `expected ${require("./show.js").show(result)} to be truthy`;
        ask("test", { name, failure });
    }
}

// `environment` and `globals` are copies, which only the calls of `postman` keep up to date.
function scopeCalls(word, scope, copy) {
    return {
        [`get${word}Variable`]: name => scope.get(name),
        [`set${word}Variable`](name, value) {
            const stored = value || value === false ? String(value) : value;
            scope.set(name, stored);
            if (copy()) copy()[name] = stored;
        },
        [`clear${word}Variable`](name) {
            scope.unset(name);
            if (copy()) delete copy()[name];
        },
        [`clear${word}Variables`]() {
            scope.clear();
            Object.keys(copy() || {}).forEach(name => delete copy()[name]);
        },
    };
}

function requestData(body) {
    if (!body || body.isEmpty()) return {};
    return ["urlencoded", "formdata"].includes(body.mode) ? body[body.mode].toObject(true) : String(body);
}

function makeRequest(job, request) {
    const { description } = job.savedRequest || job.request;
    return strict("request", {
        id: job.requestId,
        name: job.requestName,
        description: description && description.content ? description.content : description,
        method: request.method,
        url: String(request.url),
        headers: request.headers.toObject(true),
        data: requestData(request.body),
    });
}

function responseGlobals(job, pm) {
    const code = () => pm.response.code;
    const name = () => pm.response.status;
    return {
        responseBody: () => pm.response.text(),
        responseCode: () => strict("responseCode", lazy({}, { code, name })),
        responseTime: () => job.response.milliseconds,
        responseHeaders: () => Object.fromEntries(job.response.headers),
        responseCookies: () => pm.cookies.all(),
    };
}

/**
 * @param {import("./main.js").Job} job
 * @param {object} pm
 * @returns {Object<string, function(): *>} What makes each global.
 */
exports.globals = (job, pm) => {
    const tests = {};
    const copies = {};
    script.atEnd(() => {
        report(tests);
        // After `tests = {}`, the checks are in another object.
        const replacement = globalThis.tests;
        if (replacement && replacement !== tests) report(replacement);
    });
    const postman = () => strict("postman", {
        ...scopeCalls("Environment", pm.environment, () => copies.environment),
        ...scopeCalls("Global", pm.globals, () => copies.global),
        setNextRequest: name => pm.execution.setNextRequest(name),
        getResponseHeader: name => pm.response.headers.get(name),
        getResponseCookie: name => pm.cookies.one(name),
    });
    return {
        ...(job.phase === "after" ? responseGlobals(job, pm) : {}),
        postman,
        tests: () => tests,
        environment: () => (copies.environment = pm.environment.toObject()),
        globals: () => (copies.global = pm.globals.toObject()),
        request: () => makeRequest(job, pm.request),
        data: () => ({}),
        iteration: () => 0,
    };
};
