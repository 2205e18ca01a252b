"use strict";
// JetBrains' `crypto`: SHA-256, plain or as an HMAC.

const { base64, base64url, hex, sha256, utf8 } = require("./bytes.js");
const { strict, unsupported } = require("./strict.js");

function textBytes(text, encoding = "UTF-8") {
    return /^utf-?8$/i.test(encoding) ? utf8.parse(text) : unsupported(`the encoding ${encoding}`);
}

function builder(key) {
    let data = [];
    const update = parse => (...values) => {
        data = data.concat(parse(...values));
        return self;
    };
    const self = strict("crypto.sha256()", {
        updateWithText: update(textBytes),
        updateWithHex: update(hex.parse),
        updateWithBase64: update(base64.parse),
        digest() {
            const bytes = sha256(data, key);
            // Java's URL-safe Base64 keeps its padding.
            const urlSafe = () => `${base64url.format(bytes)}=`;
            return strict("digest()", { toHex: () => hex.format(bytes), toBase64: isForURL => (isForURL ? urlSafe() : base64.format(bytes)) });
        },
    });
    return self;
}

const hmac = () => strict("crypto.hmac.sha256()", {
    withTextSecret: (text, encoding) => builder(textBytes(text, encoding)),
    withHexSecret: text => builder(hex.parse(text)),
    withBase64Secret: text => builder(base64.parse(text)),
});

/** @type {object} */
exports.crypto = strict("crypto", { sha256: () => builder(), hmac: strict("crypto.hmac", { sha256: hmac }) });
