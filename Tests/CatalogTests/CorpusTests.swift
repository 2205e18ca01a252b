import ExplorerCatalog
import Foundation
import TestSupport
import Testing

@Suite(.enabled(if: Project.corpus != nil))
struct CorpusTests {
    static let rows: [[String]] = {
        let table = Project.corpus.flatMap {
            try? String(contentsOf: $0.appending(path: "expected.tsv"), encoding: .utf8)
        }
        return (table ?? "").split(separator: "\n").dropFirst().map { $0.split(separator: "\t").map(String.init) }
    }()

    @Test func theTableIsThere() { #expect(Self.rows.count >= 20) }

    @Test(arguments: rows) func everyOperationIsListedAndCanBeBuilt(row: [String]) throws {
        let url = try #require(Project.corpus).appending(path: row[0])
        let data = try Data(contentsOf: url)
        let catalog = try Catalog(data, from: url)
        #expect(Catalog.isDescription(data))
        #expect(catalog.endpoints.count == Int(row[1]))
        #expect(Set(catalog.endpoints.map(\.id)).count == catalog.endpoints.count)
        #expect(catalog.groups.map(\.endpoints.count).reduce(0, +) == catalog.endpoints.count)
        #expect(catalog.warnings.filter { $0.contains("reference") } == [])
        for index in stride(from: 0, to: catalog.endpoints.count, by: catalog.endpoints.count / 60 + 1) {
            let endpoint = catalog.endpoints[index]
            #expect(try catalog.endpoint(named: endpoint.id).signature == endpoint.signature)
            #expect(throws: Never.self, "\(endpoint.signature)") {
                let url = try filled(endpoint).request(baseURL: base).url.absoluteString
                #expect(!url.contains("%7B%7B") && !url.split(separator: "?")[0].contains("%7B"), "\(url)")
            }
        }
    }

    /// A draft with the starting body and a value of the right type for each required field.
    private func filled(_ endpoint: Endpoint) -> TypedCall {
        var draft = TypedCall(endpoint)
        let isText = [.json, .other].contains(draft.content?.kind)
        if isText { draft.body = draft.content.map { Data($0.startingText.utf8) } }
        for field in draft.fields where field.parameter.isRequired && !(isText && field.parameter.place == .body) {
            let schema = field.parameter.schema.alternatives.first ?? field.parameter.schema
            let leaf = schema.items ?? schema
            let scalar = leaf.isFile ? "@\(#filePath)" : "1"
            let text = leaf.kind == .object ? #"{"a":1}"# : scalar
            draft.values.append((field.key, field.choices.first { !$0.isEmpty } ?? text))
        }
        return draft
    }
}
