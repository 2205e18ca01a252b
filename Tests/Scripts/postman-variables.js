pm.test("the narrowest scope wins", () => {
    const scopes = [pm.globals, pm.collectionVariables, pm.environment, pm.variables];
    scopes.forEach((scope, index) => {
        scope.set("level", index);
        pm.expect(pm.variables.get("level")).to.equal(index);
    });
    pm.expect(scopes.map(scope => scope.get("level"))).to.eql([0, 1, 2, 3]);
    scopes.forEach(scope => scope.unset("level"));
    pm.expect(pm.variables.has("level")).to.be.false;
});

pm.test("values keep their type", () => {
    for (const value of [0, "0", false, null, [1], { a: 1 }, 2 ** 60]) {
        pm.globals.set("kept", value);
        pm.expect([pm.globals.get("kept"), pm.globals.has("kept")]).to.eql([value, true]);
    }
    pm.expect(pm.globals.get("none")).to.be.undefined;
});

pm.test("a list fills a template as in Postman, and undefined does not", () => {
    pm.globals.set("ids", [1, 2]);
    pm.environment.set("lost", undefined);
    pm.expect(pm.variables.replaceIn("[{{ids}}] <{{lost}}>")).to.equal("[1,2] <{{lost}}>");
    pm.expect([pm.variables.get("ids"), pm.variables.get("lost")]).to.eql([[1, 2], undefined]);
    pm.variables.set("ids", "1,2");
    pm.expect([pm.variables.get("ids"), pm.globals.toObject().ids]).to.eql(["1,2", [1, 2]]);
});

pm.test("templates are filled", () => {
    pm.expect(pm.environment.toObject()).to.include({ colour: "red" });
    pm.expect(pm.variables.replaceIn({ a: ["{{colour}} {{none}}"] })).to.eql({ a: ["red {{none}}"] });
    pm.expect(pm.variables.replaceIn("{{$guid}}")).to.match(/^[\da-f-]{36}$/);
    pm.expect(pm.iterationData.get("colour")).to.be.undefined;
});

pm.test("a long integer can be kept as a text", () => {
    const text = '{"id":9007199254740995,"text":"9007199254740995"}';
    pm.globals.set("id", JSON.parse(text).text);
    pm.expect(pm.globals.get("id")).to.equal("9007199254740995");
});

pm.test("a library can be kept in a variable", () => {
    pm.environment.set("library", "function double(n) { return pm.globals.get('factor') * n; }");
    pm.globals.set("factor", 2);
    eval(pm.environment.get("library"));
    pm.expect(double(4)).to.equal(8);
});

return;
throw new Error("The script went on after its return.");
