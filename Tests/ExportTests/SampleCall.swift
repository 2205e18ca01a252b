import ExplorerCatalog
import ExplorerSession
import ExplorerStorage
import Foundation
import Libretto
import LibrettoPlumbing
import TestSupport
import Testing

@testable import ExplorerExport
@testable import ExplorerGenerator
@testable import ExplorerModel

/// Seeded values for one operation: all that it requires, and some of the rest.
struct SampleCall {
    private static let photo = Project.root.appending(path: "Tests/Fixtures/descriptions/photo.txt").path
    private static let words = ["plain", "a b", "x&y=z", "p/q", "ü+é", "it's", "\"<q>\"", "a:b@c", "why?#"]

    let endpoint: Endpoint
    let file: URL
    private var values: [(field: Field, value: JSON)] = []
    private var body: JSON?

    init(_ endpoint: Endpoint, in file: URL, using random: inout SeededGenerator) {
        self.endpoint = endpoint
        self.file = file
        let content = endpoint.bodies.first
        let fields = endpoint.fields
        let sent = endpoint.saved?.plan.sentVariables ?? []
        let nameCounts = Dictionary(grouping: fields, by: \.parameter.name).mapValues(\.count)
        // Exported Swift is given its values by name.
        var byName: [String: JSON] = [:]
        for field in fields where field.parameter.place != .body || content?.kind != .json {
            let parameter = field.parameter
            let isVariable = endpoint.saved?.variable(for: parameter) != nil
            if parameter.place == .variable, !sent.contains(parameter.name) { continue }
            let isSecret =
                field.isSecret
                || parameter.presets.contains { SecretRule.isSecret($0, named: parameter.name, in: .header) }
            let isFirstMember = parameter.place == .body && !values.contains { $0.field.parameter.place == .body }
            let isNeeded =
                parameter.isRequired || parameter.name.hasPrefix("$") || (isSecret && endpoint.saved != nil)
                || (isFirstMember && endpoint.saved == nil) || (field.isFile && Self.lacksFiles(endpoint))
            let isSpecial = ["accept", "content-type", "host", "cookie"].contains(parameter.name.lowercased())
            let mayBeGiven = nameCounts[parameter.name] == 1 && !isSpecial
            guard isNeeded || (mayBeGiven && Int.random(in: 0..<3, using: &random) == 0) else { continue }
            let isBare = isVariable && !Self.isOnlyInText(parameter.name, of: endpoint)
            let value =
                byName[parameter.name] ?? (isBare ? 7 : Self.value(of: parameter.schema, depth: 0, using: &random))
            byName[parameter.name] = value
            values.append((field, value))
        }
        guard let content, content.kind == .json || content.kind == .other else { return }
        if let preset = content.preset {
            // Exported Swift leaves out a saved body that spells out a secret.
            if SavedRequestReader.spellsOutSecret(Template(saved: preset)) {
                body = content.kind == .json ? [:] : "text"
            }
        } else if endpoint.saved == nil || Self.lacksFiles(endpoint) {
            body = content.kind == .json ? Self.value(of: content.schema, depth: 0, using: &random) : "some text"
        }
    }

    var name: String { "\(endpoint.id) in \(file.lastPathComponent)" }

    /// The values by the keys of the exported route's properties.
    var byProperty: JSON {
        let members = values.map { ($0.field.parameter.writtenName ?? $0.field.parameter.name, $0.value) }
        return JSON(members: members + (body.map { [("body", $0)] } ?? []))
    }

    /// Exported Swift has no saved login, so the other calls go without theirs too.
    private var isForced: Bool { endpoint.saved != nil && !endpoint.security.joined().isEmpty }

    private var bodyText: String? { endpoint.bodies.first?.kind == .json ? body?.text() : body?.string }

    private static func text(of value: JSON, for field: Field) -> String {
        if field.isFile { return "@" + photo }
        return value.string ?? value.text()
    }

    func sentByCommand(to base: URL) async throws -> EchoedRequest {
        let arguments = values.map { "\($0.field.qualifiedKey)=\(Self.text(of: $0.value, for: $0.field))" }
        let command =
            [Project.binary, "call", file.path, endpoint.id, "--base", base.absoluteString, "--no-scripts"]
            + (isForced ? ["--force"] : [])
        let result = try await run(
            command + arguments + (bodyText.map { ["-d", $0] } ?? []), environment: ["XDG_CONFIG_HOME": "/nonexistent"])
        #expect(result.status == 0, "\(name): \(result.errors)")
        return EchoedRequest(result.data)
    }

    func preparedByForm(for base: URL) throws -> PreparedCall {
        let form = RequestForm(CallSpec(.operation(endpoint)), window: Window())
        for (field, value) in values {
            form.set(field.fieldKey, to: Template.literal(Self.text(of: value, for: field)))
        }
        if let bodyText { form.set(.body, to: Template.literal(bodyText)) }
        var spec = form.spec
        spec.isForced = isForced
        return try session(base: base).prepare(spec)
    }

    /// Whether a saved request names a file that is not beside it.
    private static func lacksFiles(_ endpoint: Endpoint) -> Bool {
        guard let template = endpoint.saved else { return false }
        if case .file(let path) = template.plan.body { return path.flatMap { template.file(at: $0.text) } == nil }
        return template.entries(in: .body).compactMap(\.files).contains {
            $0.isEmpty || $0.contains { template.file(at: $0.text) == nil }
        }
    }

    /// Whether a variable never stands for a whole JSON value, where a word would not do.
    private static func isOnlyInText(_ name: String, of endpoint: Endpoint) -> Bool {
        guard let content = endpoint.bodies.first, content.kind == .json else { return true }
        return !TemplatePlace.json.pieces(of: Template(saved: content.preset ?? "")).contains {
            $0.piece.name == name && $0.place == .json
        }
    }

    private static func value(of schema: Schema, depth: Int, using random: inout SeededGenerator) -> JSON {
        if schema.isFile { return JSON(photo) }
        if let choice = schema.choices.filter({ $0 != "" }).randomElement(using: &random) { return choice }
        if schema.kind == .any, let first = schema.alternatives.first {
            return value(of: first, depth: depth, using: &random)
        }
        switch schema.kind {
        case .integer: return JSON(Int.random(in: 1...99, using: &random))
        case .number: return 2.5
        case .boolean: return JSON(Bool.random(using: &random))
        case .array:
            guard depth < 5, schema["maxItems"] != 0 else { return [] }
            return JSON(
                (0..<(schema.items?.isFile ?? false ? 1 : 2)).map { _ in
                    value(of: schema.items ?? .any, depth: depth + 1, using: &random)
                })
        case .object:
            let writable = schema.properties.filter { !$0.schema.isReadOnly }.sorted { $0.name < $1.name }
            guard !writable.isEmpty else {
                return ["k": value(of: schema.additionalProperties ?? .any, depth: depth + 1, using: &random)]
            }
            let chosen = writable.enumerated().filter {
                $1.isRequired || (depth < 3 && ($0 == 0 || Int.random(in: 0..<4, using: &random) == 0))
            }
            return JSON(
                members: chosen.filter { _ in depth < 8 }.map {
                    ($1.name, value(of: $1.schema, depth: depth + 1, using: &random))
                })
        case .string, .any:
            if schema.format == "date" { return "2030-01-31" }
            return schema.format == "date-time"
                ? "2030-01-31T12:00:00Z" : JSON(words.randomElement(using: &random) ?? "")
        }
    }
}

/// A request as the echo server received it, with a fixed multipart boundary and its headers in the order of their names.
struct EchoedRequest {
    private var line: String
    private var headers: [String]
    private var body: String

    init(_ raw: Data) {
        var text = String(decoding: raw, as: UTF8.self)
        if let boundary = text.firstMatch(of: /boundary=([\w-]+)/) {
            text = text.replacingScalars(String(boundary.1), with: "B")
        }
        let (head, rest) = text.cut(at: "\r\n\r\n")
        let lines = head.pieces(between: "\r\n")
        line = lines[0]
        headers = lines.dropFirst().filter { !$0.hasPrefix("Content-Length:") }.sorted()
        body = rest ?? ""
    }

    var text: String { ([line] + headers + ["", body]).joined(separator: "\n") }

    /// Without what each program says of itself.
    /// - Parameter escapingItself: Whether curl escapes a secret, which it does with `+` and with small letters.
    func textForCurl(escapingItself: Bool) -> String {
        func respelled(_ pairs: String) -> String {
            pairs.replacingScalars("+", with: "%20").replacing(/%[0-9a-f]{2}/) { $0.output.uppercased() }
        }
        var request = self
        if escapingItself {
            request.line = respelled(line)
            request.body = respelled(body)
        }
        request.headers.removeAll {
            $0.hasPrefix("User-Agent:") || $0.hasPrefix("Accept-Encoding:") || $0 == "Accept: */*"
        }
        return request.text
    }

    /// A route's parameters and a model's members have no order, so the SDK sorts them.
    var withMembersSorted: String {
        func sorted(_ pairs: String) -> String {
            pairs.pieces(between: "&").sorted { $0.cut(at: "=").head < $1.cut(at: "=").head }.joined(separator: "&")
        }
        func sorted(_ json: JSON) -> JSON {
            if json.kind == .array { return JSON(json.elements.map(sorted)) }
            return json.kind == .object
                ? JSON(members: json.members.sorted { $0.key < $1.key }.map { ($0, sorted($1)) }) : json
        }
        var request = self
        let (start, query) = line.cut(at: " HTTP/").head.cut(at: "?")
        request.line = start + (query.map { "?" + sorted($0) } ?? "")
        if headers.contains("Content-Type: application/x-www-form-urlencoded") {
            request.body = sorted(body)
        } else if let json = try? JSON(parsing: body) {
            request.body = sorted(json).text()
        }
        return request.text
    }
}
