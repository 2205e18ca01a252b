import ExplorerCatalog
import ExplorerDemo
import ExplorerSession
import Foundation
import Libretto
import LibrettoPlumbing
import TestSupport
import Testing

@testable import ExplorerExport
@testable import ExplorerGenerator

@Suite final class SwiftExportTests {
    let demo: DemoServer
    let client = NetworkClient()

    init() throws { demo = try DemoServer() }

    deinit { demo.stop() }

    func demoCatalog() async throws -> Catalog { try await Catalog.load("\(demo.url)/openapi.json", client: client) }

    @Test func describedOperationsRunAgainstTheDemo() async throws {
        let catalog = try await demoCatalog()
        let awkward = try await Catalog.load(Project.root.path + "/Tests/Fixtures/export/awkward.yaml", client: client)
        let files = try [
            SwiftExport(catalog: catalog, endpoints: catalog.endpoints).text,
            SwiftExport(catalog: awkward, endpoints: awkward.endpoints, baseURL: demo.url).text,
        ]
        #expect(!files[1].unicodeScalars.contains { $0.isInvisible && $0 != "\n" })
        let main = #"""
            let (client, odd) = (WeatherStationsAPI.client(), Model1OddImportAPI.client())
            func count<Item>(_ request: PaginationRequest<Item>) async throws -> Int {
                try await client.items(request).reduce(0) { count, _ in count + 1 }
            }
            print(
                try await count(ListStations(terrain: .coast, perPage: 20).paginated),
                try await count(ListReadings(perPage: 500).paginated), try await count(ListAlerts(limit: 500).paginated),
                try await count(ListSensors(limit: 500).paginated), try await count(ListSummaries().paginated),
                try await count(ListInspections().paginated),
                try await count(SearchReadings(body: ReadingQuery(stationID: 7, limit: 5)).paginated))
            let station = try await client.send(CreateStation(body: NewStation(name: "Sedge Fen", terrain: .plain)))
            let changed = try await client.send(UpdateStation(id: station.id, body: StationChangesPatch(elevationM: 3)))
            try await client.send(DeleteStation(id: station.id))
            print(changed.id, changed.terrain == .plain, changed.elevationM, changed.location.latitude)
            print(try await client.send(GetAccount()).plan, try await client.send(GetUsage()).dailyQuota)
            print(try await client.send(UploadFile(file: .file(URL(filePath: #filePath)), note: "n")).filename ?? "")
            try await Login.example(client: client)
            var words = ""
            let forecast = TellForecast(perSecond: 9999, body: ForecastQuestion(place: "Sedge Fen"))
            for try await event in client.events(forecast, as: ForecastWord.self) { words += event.value.text }
            print(words.prefix(20))

            let styles = Styles(
                pathParameter: "p", default: 1, selfParameter: true, csv: [.aB, .minusAB], pipes: [1, 2], many: ["x", "y"],
                deep: Styles.Deep(gt: 3), spread: ["k": "v"], json: ["a": 1], since: Timestamp(Date(timeIntervalSince1970: 0)),
                aB: "q", xCount: 4, pathHeader: [1.5, 2.5], a: 5, c: "6")
            let echo = try await odd.send(styles)
            print(echo["query"])
            print(["x-count", "x-unset", "path", "cookie"].map { echo["headers"][$0].string ?? "-" })
            let sent = try await odd.send(TaskRequest(body: ErrorModel(class: "c", userName2: "u", minus1: 2)))
            print(sent["body"].string ?? "", sent["headers"]["content-type"])
            let form = try await odd.send(Model2Forms(in: "a&b", tags: ["x"], meta: ["k": 1]))
            print(form["body"], form["headers"]["authorization"])
            let path = DeleteABByClassByIdsByMLByO(class: "a/b", ids: ["c,", "d"], m: [1, 2], l: .y, o: ["k": "v"]).path
            print(path)
            """#
        let secrets = [
            "LIBRETTO_WEATHER_STATIONS_BEARER_AUTH": "demo-token", "LIBRETTO_WEATHER_STATIONS_API_KEY": "demo-key",
            awkward.securitySchemes[0].defaultVariable: "a:b",
        ]
        let expected = [
            "46 5000 1200 920 365 640 22", "231 true 3 0.0", "observer 10000", "main.swift",
            #"Session(access_token: "demo-token", token_type: "Bearer")"#, "At Sedge Fen the day",
            #"{"a\"\\(b)":"q","csv":"a b,-a b","deep[gt]":"3","default":"1","json":"{\"a\":1}","k":"v","#
                + #""many":["x","y"],"path":"p","pipes":"1|2","self":"true","since":"1970-01-01T00:00:00Z"}"#,
            #"["4", "-", "1.5,2.5", "a=5; c=6"]"#,
            #"{"-1":2,"class":"c","cleared":null,"user_name":"u"} "application/vnd.odd+json""#,
            #""in=a%26b&meta%5Bk%5D=1&tags=x" "Basic YTpi""#, "/a%22%5C(b)/a%2Fb/c%2C,d/;m=1;m=2.y/k,v",
        ]
        let lines = try await Compiler.output(of: main, with: files, environment: secrets)
        #expect(lines == expected)
        for file in files { #expect(try await Compiler.complaints(about: file, onMainActor: true) == "") }
    }

    @Test func plainAddressesRunAgainstTheDemo() async throws {
        let body =
            #"{"user":{"password":"SECRET\"1"},"mixed":[1,{"token":"SECRET2"}],"n":null,"big":12345678901234567890123}"#
        let requests = try [
            request(.get, "/stations?per_page=100"), request(.get, "/alerts?limit=500"),
            request(.get, "/account", ["Authorization": "Bearer demo-token"]),
            request(
                .post, "/login", ["Content-Type": "application/x-www-form-urlencoded"], "username=demo&password=demo"),
            request(.patch, "/echo?a=1&a=%22&flag&api_key=SECRET3", ["X-Team": "\\(x)", "X-API-Key": "SECRET4"], body),
        ]
        var files: [String] = []
        for (index, request) in requests.enumerated() {
            let export = try SwiftExport(request: request, response: await client.response(for: BasicRequest(request)))
            files.append(export.text.replacing("ServerAPI", with: "API\(index)"))
        }
        #expect(files[0].contains(#"collectionKeyPath: "results", style: .nextURL(at: "next")"#))
        #expect(!files[2].contains("demo-token") && !files[4].contains("SECRET"))
        let main = #"""
            var stations: [Station] = []
            for try await station in API0.client().items(GetStations().paginated) { stations.append(station) }
            print(stations.count, stations[6].name, stations[12].notes ?? "", stations[0].location.latitude > 0)
            let alerts = try await API1.client().items(GetAlerts().paginated).reduce(into: [Timestamp]()) { $0.append($1.issuedAt) }
            print(alerts.count, try await API0.client().send(GetStations(perPage: "500")).next ?? "end")
            print(try await API2.client().send(GetAccount()).scopes.count)
            try await PostLogin.example(client: API3.client())
            try await PatchEcho.example(client: API4.client())
            """#
        let secrets = [
            "API_TOKEN": "demo-token", "API_PASSWORD": "demo", "API_KEY": "four", "API_KEY_2": "three",
        ]
        let lines = try await Compiler.output(of: main, with: files, environment: secrets)
        #expect(
            lines.dropLast() == [
                "230 Heather Ridge Closed for repairs. true", "1200 end", "2",
                #"Login(access_token: "demo-token", token_type: "Bearer")"#,
            ])
        let sent =
            #"{"big":12345678901234567890123,"mixed":[1,{"token":"demo-token"}],"n":null,"user":{"password":"demo"}}"#
        for part in ["/echo?flag&a=1&a=%22&api_key=three", #"\(x)"#, "four", sent] {
            #expect(lines.last?.contains(part.debugDescription.dropFirst().dropLast()) == true, "\(part) in \(lines)")
        }
    }

    @Test func aPageThatWasSeenHasItsStyleStated() async throws {
        let catalog = try await demoCatalog()
        let page = try await client.page(PaginationRequest<JSON>(route: BasicRequest(request(.get, "/readings"))))
        let text = try SwiftExport(catalog: catalog, endpoints: [catalog.endpoint(named: "listReadings")], page: page)
            .text
        #expect(text.contains("PaginationRequest<Reading>") && text.contains("style: .linkHeader"))
        #expect(
            try !SwiftExport(catalog: catalog, endpoints: [catalog.endpoint(named: "getStation")]).text.contains(
                "paginated"))
    }

    @Test func aReplyFillsInWhatTheDescriptionLeavesOut() async throws {
        let description =
            #"{"openapi":"3.1.0","paths":{"/alerts":{"get":{"parameters":[{"name":"cursor","in":"query"}],"responses":{"200":{"content":{"application/json":{"schema":{}}}}}}}}}"#
        let catalog = try Catalog(Data(description.utf8))
        #expect(
            try SwiftExport(catalog: catalog, endpoints: catalog.endpoints).text.contains("PaginationRequest<JSON>"))
        let page = try await client.page(PaginationRequest<JSON>(route: BasicRequest(request(.get, "/alerts"))))
        let text = try SwiftExport(catalog: catalog, endpoints: catalog.endpoints, page: page).text
        #expect(text.contains("PaginationRequest<Alert>") && text.contains("var issuedAt: Timestamp\n"))
    }

    @Test func aSecretIsFoundByItsValueToo() async throws {
        let call = try request(
            .post, "/echo?copy=SECRET-one", ["X-API-Key": "SECRET-one"], #"{"a":"x SECRET-one","b":[1,"SECRET-two"]}"#)
        let response = try await client.response(for: BasicRequest(call))
        let spec = CallSpec(call, address: "\(demo.url)/bot${BOT}/echo?copy=SECRET-one")
        let hidden = try session(environment: ["BOT": "SECRET-two"]).prepare(spec)
        #expect(try !SwiftExport(call: hidden, response: response).text.contains("SECRET-"))
        #expect(try !CurlCommand(hidden).text.contains("SECRET-"))
    }

    @Test func aFailureIsNotTakenForAModel() async throws {
        let call = try request(.get, "/errors/404")
        let response = try await client.response(for: BasicRequest(call))
        #expect(throws: NetworkError.self) { try SwiftExport(request: call, response: response) }
    }

    func request(_ method: HTTPMethod, _ target: String, _ headers: HTTPHeaders = [:], _ body: String? = nil) throws
        -> NetworkRequest
    {
        let url = try #require(URL(string: demo.url.absoluteString + target))
        return NetworkRequest(method: method, url: url, headers: headers, body: body.map(RequestBody.text))
    }
}
