import Foundation
import TestSupport
import Testing

@testable import ExplorerCatalog

func overlay(_ actions: String, version: String = "1.1.0") throws -> Overlay {
    try Overlay(Data("overlay: \(version)\ninfo: {title: T, version: '1'}\nactions: [\(actions)]".utf8))
}

struct OverlayTests {
    let document: JSON = ["a": ["list": [1, 2, 1], "n": 1], "b": ["c": ["c": ["n": 2]]]]

    @Test(.enabled(if: Project.corpus != nil)) func theSpecificationsExamplesGiveTheirOutput() throws {
        let root = try #require(Project.corpus).appending(path: "overlay")
        let names = try FileManager.default.contentsOfDirectory(atPath: root.path).filter { $0 != "LICENSE" }
        #expect(names.count == 8)
        for folder in names.map({ root.appending(path: $0) }) {
            func read(_ name: String) throws -> JSON {
                try DocumentText.parse(Data(contentsOf: folder.appending(path: name)), limits: .init()).json
            }
            let result = try Overlay(contentsOf: folder.appending(path: "overlay.yaml")).apply(to: read("openapi.yaml"))
            #expect(try result.document == read("output.yaml"), "\(folder.lastPathComponent)")
        }
    }

    @Test(arguments: [
        ("{target: $.a, update: {list: [3], n: x, m: 1.10}}", "a", #"{"list":[1,2,1,3],"n":"x","m":1.10}"#),
        ("{target: $.a.list, update: {k: 1}}, {target: $.a.list, update: [4]}", "a.list", #"[1,2,1,{"k":1},4]"#),
        ("{target: '$.a.list[?@ == 1]', remove: true}", "a.list", "[2]"),
        ("{target: '$.a.list[0,0,-1]', remove: true, update: 1}", "a.list", "[2]"),
        ("{target: '$.a.list[?@ != $.a.n]', update: 9}", "a.list", "[1,9,1]"),
        ("{target: $..c, update: {x: 0}}", "b", #"{"c":{"c":{"n":2,"x":0},"x":0}}"#),
        ("{target: $.b.c.c.n, update: 3}, {target: $.a, copy: $.b.c.c}, {target: $.b, remove: true}", "a.n", "3"),
        ("{target: $.b, remove: true}, {target: $, update: {b: 1, a: }}", ".", #"{"a":{"list":[1,2,1],"n":1},"b":1}"#),
    ])
    func actionsApplyInOrder(actions: String, place: String, expected: String) throws {
        let result = try overlay(actions).apply(to: document)
        #expect(result.document[path: JSONPath(place)].text() == expected && result.warnings.isEmpty)
    }

    @Test(arguments: [
        ("{target: $.a, updat: {}}", #"It has "updat""#), ("{target: $.a}", "needs update, copy or remove"),
        ("{target: $.x-y, remove: true}", "['a-b']"), ("{target: $, remove: true}", "remove everything"),
        ("{target: $.a, update: {n: [1]}}", "a list for n, which is a plain value"), ("{remove: true}", "needs a path"),
        ("{target: $.a.*, update: 1}", "different kinds"), ("{target: $.a, copy: $..n}", "selects 2 values"),
        ("{target: $.a, remove: yes}", "true or false"), ("{target: $.a, copy: $.b, update: {}}", "both"),
    ])
    func aFaultNamesItsAction(action: String, cause: String) throws {
        let error = try failure { try overlay("{target: $.a, update: {}}, " + action).apply(to: document) }
        #expect(error.description.contains("Action 2") && error.description.contains(cause), "\(error)")
    }

    @Test func version10TakesThePathsOfItsTime() throws {
        let result = try overlay("{target: $.a.list.0, update: 5}", version: "1.0.0").apply(to: document)
        #expect(result.document["a"]["list"] == [5, 2, 1])
        #expect(try failure { try overlay("", version: "2.0.0") }.description.contains("reads 1.0 and 1.1"))
    }

    @Test(arguments: ["{target: $.a.list, copy: $.a.list}", "{target: $..c, copy: $.b}"])
    func copiesCannotGrowWithoutEnd(action: String) throws {
        let doubling = try overlay(Array(repeating: action, count: 60).joined(separator: ", "))
        #expect(try failure { try doubling.apply(to: document, limits: .init(maxSize: 100_000)) }.kind == .limit)
    }

    @Test func aCatalogHasItsOverlaysAndSaysWhatMatchedNothing() throws {
        let text = "openapi: 3.1.0\ninfo: {title: Shop}\npaths: {/a: {get: {}}, /b: {get: {}}}"
        let overlays = [
            try overlay("{target: \"$.paths['/a']\", remove: true}"),
            try overlay("{target: $.paths.*.get, update: {operationId: b}}, {target: $.gone, remove: true}"),
        ]
        let catalog = try Catalog(Data(text.utf8), overlays: overlays)
        #expect(catalog.endpoints.map(\.id) == ["b"])
        #expect(
            catalog.warnings == ["Action 2 of the overlay matches nothing, so it may not be needed any more: $.gone"])
    }
}
