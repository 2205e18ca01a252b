tests["the status is there"] = responseCode.code === 200 && responseCode.name === "OK";
tests["a text has has"] = responseBody.has("Ada") && responseBody.has(/A.a/) && !responseBody.has("A.a");
tests["the headers are there"] = postman.getResponseHeader("content-type").has("json") && Object.keys(responseHeaders).length > 1;
tests["a cookie is there"] = postman.getResponseCookie("sid").value === "abc123";
tests["the request is there"] = request.method === "GET" && request.url.has(environment.base) && responseTime >= 0;
tests["there is no data"] = Object.keys(data).length === 0 && iteration === 0;

postman.setEnvironmentVariable("count", 7);
postman.setGlobalVariable("list", [1, 2]);
tests["values become texts"] = environment.count === "7" && postman.getGlobalVariable("list") === "1,2" && globals.list === "1,2";
postman.clearEnvironmentVariable("count");
tests["a variable is cleared"] = environment.count === undefined && !pm.environment.has("count");

var responseBody = JSON.parse(responseBody);
tests["var keeps a global's value"] = responseBody.id === 7;

tests["only the last result counts"] = false;
tests["only the last result counts"] = true;
