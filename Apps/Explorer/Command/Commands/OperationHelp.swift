import ExplorerCatalog
import ExplorerScreen
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// What `libretto call SOURCE OPERATION --help` prints.
struct OperationHelp {
    let endpoint: Endpoint
    let session: Session

    var text: String {
        let fields = endpoint.fields(with: endpoint.body(ofType: session.destination.commonHeaders["Content-Type"]))
        var lines = [endpoint.signature + (endpoint.isDeprecated ? " (deprecated)" : "")]
        lines += [endpoint.summary].filter { !$0.isEmpty }
        lines += ["", "Usage: libretto call SOURCE \(Self.quoted(endpoint.id))" + usage(of: fields)]
        lines += Self.section("Values, as NAME=VALUE", fields.flatMap(describe))
        lines += Self.section(endpoint.requiresBody ? "Body, required" : "Body", endpoint.bodies.map(\.mediaType))
        lines += Self.section("Authentication", endpoint.security.map(describe))
        if let operation = endpoint.graphQL {
            let query = (try? GraphQLQuery(operation))?.text.pieces(between: "\n") ?? []
            lines += Self.section(
                "Fields, for --select", operation.choices.map { "\($0.path[0])  \($0.typeName)".trimmed })
            return (lines + Self.section("Query", query)).map { $0.visible() + "\n" }.joined()
        }
        lines += Self.section(
            "Responses", endpoint.responses.map { "\($0.status)  \($0.docs.firstLine.prefix(200))".trimmed })
        return lines.map { $0.visible() + "\n" }.joined()
    }

    private func isRequired(_ field: Field) -> Bool {
        field.parameter.isRequired && (field.parameter.place != .body || endpoint.method != .patch)
    }

    private func usage(of fields: [Field]) -> String {
        let required = fields.filter(isRequired)
        return required.map { " \(Self.quoted($0.key))=\($0.isFile ? "@PATH" : "VALUE")" }.joined()
            + (required.count < fields.count ? " [NAME=VALUE…]" : "")
    }

    private func describe(_ field: Field) -> [String] {
        let parameter = field.parameter
        var facts = [parameter.place.rawValue] + [parameter.schema.summary].filter { $0 != "any" }
        if isRequired(field) { facts.append("required") }
        if parameter.isDeprecated { facts.append("deprecated") }
        if !field.isSecret, let saved = field.presetText {
            facts.append("saved as '\(saved.prefix(60))'")
        } else if !field.isSecret, let hint = field.hint {
            facts.append((parameter.schema.defaultValue == nil ? "such as " : "by default ") + hint.prefix(60))
        }
        let members = parameter.schema.properties.filter { !$0.schema.isReadOnly }.map { "\(field.key).\($0.name)" }
        let details = [
            String(parameter.docs.firstLine.prefix(200)),
            Self.list("One of", parameter.schema.kind == .boolean ? [] : field.choices),
            Self.list("Members", members.filter { member in !endpoint.parameters.contains { $0.name == member } }),
        ]
        let gap = String(repeating: " ", count: max(2, 24 - field.key.count))
        return [field.key + gap + facts.joined(separator: ", ")] + details.filter { !$0.isEmpty }.map { "    " + $0 }
    }

    private func describe(_ schemes: [SecurityScheme]) -> String {
        guard !schemes.isEmpty else { return "none" }
        return schemes.map { scheme in
            if case .unsupported(let what) = scheme.kind {
                return "\(scheme.name): \(what), which Libretto cannot supply"
            }
            return
                "\(scheme.name): \(scheme.kind.secretForm) in \(session.destination.credentials.variable(for: scheme))"
        }.joined(separator: ", and ")
    }

    private static func section(_ title: String, _ lines: [String]) -> [String] {
        lines.isEmpty ? [] : ["", title + ":"] + lines.map { "  " + $0 }
    }

    private static func list(_ title: String, _ words: [String]) -> String {
        words.isEmpty ? "" : title + ": " + words.listed(limit: 20)
    }

    private static func quoted(_ word: String) -> String {
        word.utf8.allSatisfy(PercentEncoding.isUnreserved)
            ? word : "'" + word.replacingScalars("'", with: "'\\''") + "'"
    }
}
