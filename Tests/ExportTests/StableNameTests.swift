import Foundation
import LibrettoPlumbing
import TestSupport
import Testing

@testable import ExplorerCatalog
@testable import ExplorerGenerator

/// The next version of an API adds things. Whatever generated code declared before, it still has to declare.
struct StableNameTests {
    static let seed = Project.environment["LIBRETTO_SEED"].flatMap { UInt64($0) } ?? 31

    @Test func theFixtureKeepsItsNames() throws {
        try grow(Project.root.appending(path: "Tests/Fixtures/packages/shop.yaml"), rounds: 20)
    }

    @Test(.enabled(if: Project.corpus != nil)) func theCorpusKeepsItsNames() throws {
        let corpus = try #require(Project.corpus)
        let rows = try String(contentsOf: corpus.appending(path: "expected.tsv"), encoding: .utf8).split(
            separator: "\n")
        let names = rows.filter { $0.hasPrefix("openapi/") && !$0.hasSuffix("\t0") }.map { $0.cut(at: "\t").head }
        #expect(names.count > 10)
        for name in names { try grow(corpus.appending(path: name), rounds: 1) }
    }

    @Test func aRenamedTypeIsNoticed() throws {
        let file = Project.root.appending(path: "Tests/Fixtures/packages/shop.yaml")
        let text = try String(contentsOf: file, encoding: .utf8)
        let before = try declarations(in: Data(text.utf8), from: file)
        let after = try declarations(in: Data(text.replacing("title: Cash", with: "title: Coins").utf8), from: file)
        #expect(before.subtracting(after).isSuperset(of: ["Order.Payment.Cash: struct", "Order.Payment.cash: case"]))
    }

    private func grow(_ file: URL, rounds: Int) throws {
        let data = try Data(contentsOf: file)
        let document = try DocumentText.parse(data, limits: DescriptionLimits()).json
        let before = try declarations(in: data, from: file)
        for round in 0..<rounds {
            var growth = DescriptionGrowth(of: document, seed: Self.seed + UInt64(round))
            let after = try declarations(in: growth.grown().data, from: file)
            #expect(after.count > before.count, "\(file.path)")
            #expect(Array(before.subtracting(after).sorted().prefix(5)) == [], "\(file.path), round \(round)")
        }
    }

    /// Each type, case and property by its whole name, with its kind or with the name of its type.
    private func declarations(in data: Data, from file: URL) throws -> Set<String> {
        let catalog = try Catalog(data, from: file)
        let package = try SwiftPackage(catalog: catalog, endpoints: catalog.endpoints, module: "Shop", sdk: .path("x"))
        var found: Set<String> = []
        for text in package.files.filter({ $0.key.hasPrefix("Sources/Shop/") }).values {
            var owners: [String] = []
            for line in text.pieces(between: "\n") {
                let depth = line.utf8.prefix { $0 == UInt8(ascii: " ") }.count / 4
                guard depth <= owners.count, let (name, kind) = Self.declaration(in: line) else { continue }
                owners.removeLast(owners.count - depth)
                found.insert((owners + [name]).joined(separator: ".") + ": " + kind)
                if kind == "struct" || kind == "enum" { owners.append(name) }
            }
        }
        return found
    }

    private static func declaration(in line: String) -> (name: String, kind: String)? {
        let modifiers = ["", "public", "nonisolated", "indirect", "static"]
        let words = Array(line.pieces(between: " ").drop(while: modifiers.contains))
        guard words.count > 1 else { return nil }
        let name = words[1].cut(at: ":").head.cut(at: "(").head
        switch words[0] {
        case "struct", "enum", "case": return (name, words[0])
        // Which schemes are the usual ones, and which array is the list, are read from the whole description.
        case "var" where ["schemeNames", "server", "paginated"].contains(name): return nil
        case "var", "typealias":
            // A type's own name is its last, and may be spelled with or without those around it.
            let type = words.dropFirst(2).prefix { $0 != "{" }.last ?? ""
            return (
                name, type.pieces(between: ".").last?.words.filter { $0 != "Patch" && $0 != "Field" }.joined() ?? ""
            )
        default: return nil
        }
    }
}
