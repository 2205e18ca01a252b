pm.test("there is no response yet", () => {
    pm.expect([pm.response, typeof responseBody, pm.info.eventName]).to.eql([undefined, "undefined", "prerequest"]);
});

pm.test("headers can be changed", () => {
    const { headers } = pm.request;
    headers.add({ key: "X-One", value: "1" });
    headers.add("X-Two: a:b");
    headers.upsert({ key: "x-one", value: "2" });
    pm.expect([headers.get("X-ONE"), headers.get("X-Two")]).to.eql(["2", "a:b"]);
    headers.remove("x-two");
    pm.request.to.have.header("X-One", "2").and.not.header("X-Two");
});

pm.test("a URL is taken apart and put together", () => {
    const saved = pm.request.url.toJSON();
    for (const text of ["{{a.b}}/c/?d={{e?}}&f#g", "http://u:p@127.0.0.1:9/a?b=c=d&b=", "http://[::1]:9", "/a"]) {
        pm.request.url = text;
        pm.expect(String(pm.request.url)).to.equal(text);
    }
    pm.request.url = { raw: "{{base}}/users/:id?a=1", variable: [{ key: "id", value: "7" }] };
    pm.request.url.query.add({ key: "off", value: "1", disabled: true });
    pm.request.url.addQueryParams("b=2");
    pm.expect([pm.request.url.getHost(), pm.request.url.getPathWithQuery()]).to.eql(["{{base}}", "/users/7?a=1&b=2"]);
    pm.expect(pm.request.url.path).to.eql(["users", ":id"]);
    pm.request.url.update(saved);
});

pm.test("a body can be replaced", () => {
    pm.request.body = { mode: "urlencoded", urlencoded: [{ key: "a", value: 1 }] };
    pm.request.body.urlencoded.add({ key: "b", value: "2" });
    pm.expect(String(pm.request.body)).to.equal("a=1&b=2");
    pm.request.body.update("text");
    pm.expect([pm.request.body.mode, pm.request.body.raw]).to.eql(["raw", "text"]);
    pm.request.body.update({ mode: "application/json", raw: "{{colour}}" });
    pm.expect(pm.variables.replaceIn(pm.request.body)).to.include({ mode: "raw", raw: "red" });
    pm.request.body = undefined;
});
