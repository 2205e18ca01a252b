const url = `${pm.environment.get("base")}/record`;

pm.test("timers run in order, unless cleared", done => {
    const seen = [];
    setTimeout(() => seen.push("late"), 20);
    setTimeout(word => seen.push(word), 5, "early");
    clearTimeout(setTimeout(() => seen.push("cleared"), 1));
    setTimeout(() => {
        pm.expect(seen).to.eql(["early", "late"]);
        done();
    }, 30);
});

pm.test("an interval repeats until it is cleared", async () => {
    let count = 0;
    await new Promise(resolve => {
        const id = setInterval(() => ++count === 3 && resolve(clearInterval(id)), 1);
    });
    pm.expect(count).to.equal(3);
});

pm.test("sendRequest calls back", done => {
    pm.sendRequest({ url, method: "get", header: { "X-Count": 1 } }, (error, response) => {
        pm.expect(error).to.be.null;
        pm.expect(response).to.have.status(200);
        pm.expect(response.json().name).to.equal("Ada");
        done();
    });
});

const response = await pm.sendRequest(url);
pm.test("sendRequest can be awaited", () => pm.expect(response.json().id).to.equal(7));
