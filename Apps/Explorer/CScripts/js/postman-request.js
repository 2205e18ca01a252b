"use strict";
// `pm.request`, and the requests that `pm.sendRequest` takes.

const { ask } = require("host");
const { refuseRounded } = require("./long-integers.js");
const { makeURL } = require("./postman-url.js");
const { asTexts, entries, headerSyntax, makeList, querySyntax } = require("./property-list.js");
const script = require("./script.js");
const { strict, unsupported } = require("./strict.js");
const { copy } = require("./values.js");
const { fill } = require("./variables.js");

const formModes = ["urlencoded", "formdata"];
const modes = [...formModes, "raw", "file", "graphql"];
const definitionOf = given => (typeof given === "string" ? { url: given } : given);
const rawText = raw => (typeof raw === "string" || raw === undefined ? raw : JSON.stringify(raw));

function makeBody(given) {
    if (given === undefined || given === null) return undefined;
    const body = {};
    const fields = () => entries(body[body.mode], querySyntax.parse);
    Object.assign(body, {
        update(next) {
            const source = typeof next === "string" ? { mode: "raw", raw: next } : next.toJSON ? next.toJSON() : copy(next);
            // Postman takes an unknown mode, such as "application/json", for raw.
            source.mode = source.mode && (modes.find(mode => mode === source.mode.toLowerCase()) || "raw");
            for (const key of ["mode", "raw", "graphql", "file", "options", "disabled"]) body[key] = source[key];
            for (const mode of formModes) {
                const members = entries(source[mode], querySyntax.parse);
                body[mode] = source[mode] || source.mode === mode ? makeList(`pm.request.body.${mode}`, members, querySyntax) : undefined;
            }
        },
        isEmpty: () => (formModes.includes(body.mode) ? !fields().length : !body[body.mode]),
        toString() {
            if (body.mode === "urlencoded") return querySyntax.format(fields().filter(field => !field.disabled));
            return (body.mode === "raw" && rawText(body.raw)) || "";
        },
        toJSON() {
            const { mode, options, disabled } = body;
            if (!mode) return {};
            const content = formModes.includes(mode) ? asTexts(fields()) : mode === "raw" ? rawText(body.raw) : body[mode];
            return { mode, [mode]: content, options, disabled };
        },
    });
    body.update(given);
    return strict("pm.request.body", body);
}

const makeHeaders = given => makeList("pm.request.headers", entries(given, headerSyntax.parse), headerSyntax);

function partsOf(definition) {
    return {
        method: String(definition.method || "GET").toUpperCase(),
        url: makeURL(definition.url),
        headers: makeHeaders(definition.header),
        body: makeBody(definition.body),
    };
}

function serialized({ method, url, headers, body }) {
    const header = asTexts(headers.toJSON()).map(entry => ({ ...entry, value: entry.value || "" }));
    return { method: String(method).toUpperCase(), url: url.toJSON(), header, body: body && body.toJSON() };
}

// The host gives a sent body as text, so a form's fields come from that text or from the saved request.
function sentBody(job) {
    const sent = job.request.body;
    const saved = definitionOf(job.savedRequest || {}).body;
    if (!saved || saved.disabled || !saved.mode || saved.mode === "raw") return sent;
    if (saved.mode !== "urlencoded" || !sent) return copy(saved, leaf => (typeof leaf === "string" ? fill(leaf) : leaf));
    return { mode: "urlencoded", urlencoded: require("./search-params.js").parseForm(sent.raw).map(([key, value]) => ({ key, value })) };
}

function reportChanges(saved, parts) {
    const before = Object.entries(serialized(parts)).map(([key, value]) => [key, JSON.stringify(value)]);
    script.atEnd(() => {
        const after = serialized(parts);
        const changes = before.filter(([key, text]) => text !== JSON.stringify(after[key])).map(([key]) => [key, after[key]]);
        if (!changes.length) return;
        refuseRounded(changes, "The request");
        ask("change", { request: { ...saved, ...Object.fromEntries(changes) } });
    });
}

function readOnlyAuth(value) {
    if (value === null || typeof value !== "object") return value;
    const refuse = () => unsupported("a change of pm.request.auth");
    const get = (target, key) => {
        const isCall = ["use", "update", "clear", "parameters", "current", "upsert", "add", "remove", "get"].includes(key);
        return isCall ? unsupported(`pm.request.auth's ${key}`) : readOnlyAuth(target[key]);
    };
    return new Proxy(value, { get, set: refuse, deleteProperty: refuse });
}

/**
 * @param {import("./main.js").Job} job
 * @returns {object} Before the request, its changes reach the host when the script ends.
 */
exports.makeRequest = job => {
    const saved = definitionOf(job.request);
    const parts = partsOf(job.phase === "after" ? { ...saved, body: sentBody(job) } : saved);
    if (job.phase === "before") reportChanges(saved, parts);
    const members = {
        id: job.requestId,
        name: job.requestName,
        description: saved.description,
        addHeader: header => parts.headers.add(header),
        upsertHeader: header => parts.headers.upsert(header),
        removeHeader: header => parts.headers.remove(header.key || header),
        getHeaders: ({ enabled, ignoreCase } = {}) => parts.headers.toObject(enabled, !ignoreCase),
        addQueryParams: added => parts.url.addQueryParams(added),
        removeQueryParams: removed => parts.url.removeQueryParams(removed),
        toJSON: () => ({ ...serialized(parts), auth: saved.auth }),
    };
    const makers = { method: String, url: makeURL, headers: makeHeaders, body: makeBody };
    for (const [key, make] of Object.entries(makers)) {
        Object.defineProperty(members, key, { enumerable: true, get: () => parts[key], set: value => (parts[key] = make(value)) });
    }
    const request = strict("pm.request", Object.defineProperties(members, {
        auth: { get: () => readOnlyAuth(definitionOf(job.savedRequest || saved).auth), set: () => unsupported("a change of pm.request.auth") },
        to: { get: () => require("./expect.js").expect(request).to },
    }));
    return request;
};

/**
 * @param {string | object} given What a script gave to `pm.sendRequest`.
 * @returns {object} The request with its URL as a text, and without disabled parts.
 */
exports.outgoing = given => {
    const definition = given && definitionOf(given.toJSON ? given.toJSON() : given);
    if (!definition || !definition.url) throw new TypeError("pm.sendRequest was given no URL.");
    for (const key of ["proxy", "certificate"]) if (definition[key]) unsupported(`the ${key} of pm.sendRequest`);
    const parts = partsOf(definition);
    const { method, header, body } = serialized(parts);
    const enabled = list => list.filter(entry => !entry.disabled);
    if (body && formModes.includes(body.mode)) body[body.mode] = enabled(body[body.mode]);
    const hasBody = body && body.mode && !body.disabled;
    const request = { method, url: String(parts.url), header: enabled(header), body: hasBody ? body : undefined, auth: definition.auth };
    refuseRounded(request, "The request");
    return request;
};
