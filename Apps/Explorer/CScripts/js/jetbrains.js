"use strict";
// The globals of the scripts in JetBrains' .http files.

const { ask } = require("host");
const { log } = require("./globals.js");
const script = require("./script.js");
const { lazy, strict, unsupported } = require("./strict.js");
const variables = require("./variables.js");

const sameName = (left, right) => left.toLowerCase() === String(right).toLowerCase();
const reader = scope => ({ get: name => variables.get(scope, name, null) });

function store(name, scope) {
    return strict(name, {
        ...reader(scope),
        set(key, value) {
            if (scope === "local" && Array.isArray(value)) unsupported(`an array in ${name}.set, which repeats the request for each item,`);
            variables.set(scope, key, value);
        },
        isEmpty: () => !Object.keys(variables.all(scope)).length,
        clear: key => variables.unset(scope, key),
        clearAll: () => variables.clear(scope),
    });
}

function makeClient() {
    const global = store("client.global", "global");
    return strict("client", {
        global,
        variables: strict("client.variables", {
            global,
            request: store("client.variables.request", "local"),
            file: strict("client.variables.file", reader("collection")),
            environment: strict("client.variables.environment", reader("environment")),
        }),
        test(name, body) {
            if (typeof body !== "function") script.refuse("client.test was given no function to run.");
            // Tests run after the rest of the script.
            script.schedule(script.test(name, body, { takesDone: false }));
        },
        assert(condition, message) {
            if (!condition) throw new Error(message === undefined || message === "" ? "client.assert failed" : message);
        },
        exit: () => script.exit({ dropTasks: false }),
        log,
    });
}

function makeRequest(job) {
    const { method, url, header = [], body } = job.request;
    const filled = text => (job.phase === "before" ? variables.fill(text) : text);
    // It is called in a response handler, and has methods before the request.
    const part = (name, text) => {
        const value = () => (job.phase === "before" ? ask("part", { name }) : text);
        return strict(`request.${name}`, Object.assign(value, { getRaw: () => text, tryGetSubstituted: value, toString: value, toJSON: value }));
    };
    const headers = header.map(({ key, value }) => strict("a request's header", {
        name: key,
        value: () => filled(value),
        getRawValue: () => value,
        tryGetSubstitutedValue: () => filled(value),
    }));
    return strict("request", {
        method,
        url: part("url", url),
        body: part("body", (body && body.raw) || ""),
        headers: strict("request.headers", { all: () => [...headers], findByName: name => headers.find(one => sameName(one.name, name)) || null }),
        variables: store("request.variables", "local"),
        environment: strict("request.environment", reader("environment")),
        iteration: () => 0,
    });
}

function parseBody(mimeType) {
    const text = ask("body", {});
    if (!/[/+]json$/i.test(mimeType)) return text;
    try {
        const body = JSON.parse(text.replace(/^\uFEFF/, ""));
        if (ask("status", {}) !== 101) return body;
        const value = () => script.refuse("onEachMessage is not supported. response.body is the array of the messages.");
        return Object.defineProperty(body, "onEachMessage", { value });
    } catch (_) {
        return text;
    }
}

function makeResponse(reply) {
    const valuesOf = name => reply.headers.filter(([key]) => sameName(key, name)).map(([, value]) => value);
    const valueOf = name => (valuesOf(name).length ? valuesOf(name)[0] : null);
    const type = valueOf("Content-Type") || "";
    const mimeType = type.split(";")[0].trim();
    const [, charset = null] = /;\s*charset="?([^";\s]+)/i.exec(type) || [];
    const cookies = () => require("./cookies.js").setBy(reply);
    const members = {
        headers: strict("response.headers", { valueOf, valuesOf, toJSON: () => reply.headers, [Symbol.toPrimitive]: () => JSON.stringify(reply.headers) }),
        contentType: strict("response.contentType", { mimeType, charset, toString: () => type }),
        // Scripts often log it, though JetBrains has no such member either.
        statusText: undefined,
        cookies,
        cookiesByName: name => cookies().filter(cookie => cookie.name === name),
    };
    const content = lazy({}, { status: () => ask("status", {}), body: () => parseBody(mimeType) });
    for (const key of Object.keys(content)) Object.defineProperty(members, key, { enumerable: true, get: () => script.judged(content[key]) });
    return strict("response", members);
}

function jsonPath(given, expression) {
    const value = typeof given === "string" ? JSON.parse(given) : given;
    const path = expression.startsWith("$") ? expression : `$${/^[.[]/.test(expression) ? "" : "."}${expression}`;
    let matches;
    try {
        matches = ask("query", { value, path });
    } catch (error) {
        script.refuse(error.message);
    }
    const canMatchMany = /\.\.|[*?,:]/.test(path.replace(/'[^']*'|"[^"]*"/g, ""));
    return canMatchMany ? matches : matches.length ? matches[0] : null;
}

function makeRandom() {
    const call = (name, convert) => (...values) => convert(variables.madeUp(`$random.${name}${values.length ? `(${values.join(", ")})` : ""}`));
    return strict("$random", {
        get uuid() { return variables.madeUp("$random.uuid"); },
        get email() { return variables.madeUp("$random.email"); },
        integer: call("integer", Number),
        float: call("float", Number),
        alphabetic: call("alphabetic", String),
        alphanumeric: call("alphanumeric", String),
        hexadecimal: call("hexadecimal", String),
    });
}

/**
 * @param {import("./main.js").Job} job
 * @returns {Object<string, function(): *>} What makes each global.
 */
exports.globals = job => ({
    ...(job.phase === "after" ? { response: () => makeResponse(job.response) } : {}),
    client: makeClient,
    request: () => makeRequest(job),
    jsonPath: () => jsonPath,
    crypto: () => require("./jetbrains-crypto.js").crypto,
    sleep: () => milliseconds => new Promise(resolve => script.schedule(resolve, Number(milliseconds) || 0)),
    Window: () => strict("Window", { atob: require("./bytes.js").atob, btoa: require("./bytes.js").btoa }),
    $random: makeRandom,
    $uuid: () => variables.madeUp("$uuid"),
    $timestamp: () => Number(variables.madeUp("$timestamp")),
    $isoTimestamp: () => variables.madeUp("$isoTimestamp"),
    $randomInt: () => Number(variables.madeUp("$randomInt")),
});

/** @type {string[]} JetBrains' globals that are not here. */
exports.missingGlobals = ["xpath", "jwt", "exec", "execSync", "execFile", "execFileSync", "spawn", "spawnSync", "require", "$env"];
