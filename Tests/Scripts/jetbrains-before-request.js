client.test("a request's variable is kept", () => {
    request.variables.set("shade", `dark ${request.environment.get("colour")}`);
    client.assert(request.variables.get("shade") === "dark red");
    client.assert(request.variables.get("none") === null && typeof response === "undefined");
});

client.test("the URL is there, raw and filled", () => {
    client.assert(request.url.tryGetSubstituted() === request.url.getRaw().replace("{{base}}", request.environment.get("base")));
    client.assert(request.headers.findByName("X-None") === null);
});

client.test("values are made up", () => {
    client.assert(/^[\da-f-]{36}$/.test($random.uuid) && $random.uuid !== $random.uuid);
    client.assert($random.integer(5, 6) === 5 && /^[a-z]{4}$/i.test($random.alphabetic(4)));
});

client.test("crypto has SHA-256", () => {
    const digest = crypto.sha256().updateWithText("a").updateWithHex("62").updateWithBase64("Yw==").digest();
    client.assert(digest.toHex() === "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    const mac = crypto.hmac.sha256().withTextSecret("Jefe").updateWithText("what do ya want for nothing?").digest();
    client.assert(mac.toBase64() === "W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM=");
});

client.test("URLSearchParams reads and writes forms", () => {
    const form = new URLSearchParams("?a=1&b=x+y&a=2");
    form.set("a", "é&");
    client.assert(form.get("b") === "x y" && String(form) === "a=%C3%A9%26&b=x+y");
});
