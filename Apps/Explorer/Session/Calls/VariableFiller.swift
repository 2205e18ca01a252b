import ExplorerCatalog
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// Where a call holds an environment variable's value.
struct VariableUse: Sendable {
    let variable: String
    let value: String
    /// The header, query item or member that holds it. `nil` in an address, a path, or a body with no members.
    let name: String?
}

/// Puts the environment's values in the place of `${NAME}`, escaped for where they stand.
struct VariableFiller {
    private let environment: [String: String]
    private(set) var uses: [VariableUse] = []
    private var problems: [CallProblems.Problem] = []

    init(environment: [String: String]) { self.environment = environment }

    /// Throws if any variable so far was not set.
    func check() throws {
        guard problems.isEmpty else { throw CallProblems(problems: problems) }
    }

    /// The value of a field, which is escaped as a whole later on. It may be a list or an object in JSON.
    mutating func fill(_ text: String, of key: FieldKey) -> String {
        guard text.containsBytes(of: "${") else { return text }
        if Template(text).json != nil { return fill(json: text, of: key) }
        let name: String? = if case .parameter(.path, _) = key { nil } else { key.name }
        return Template(text).filled { value(of: $0, named: name, for: key) }
    }

    mutating func fill(body text: String, mediaType stated: String?) -> String {
        guard text.containsBytes(of: "${") else { return text }
        let type = HTTPHeaders(["Content-Type": stated ?? ""]).mediaType ?? ""
        if type.hasSuffix("json") || Template(text).json != nil { return fill(json: text, of: .body) }
        let isXML = type.hasSuffix("xml") || text.trimmed.hasPrefix("<")
        return Template(text).filled { variable in
            let value = value(of: variable, named: nil, for: .body)
            if type == "application/x-www-form-urlencoded" { return PercentEncoding.strict.escape(value) }
            return isXML ? value.escapedForXML : value
        }
    }

    /// A variable in the scheme, the host or the port goes in as it is, so that it can hold a whole base URL.
    mutating func fill(address text: String) -> String {
        let template = Template(text.trimmed)
        var address = template.literals[0]
        for (index, variable) in template.variables.enumerated() {
            let value = value(of: variable, named: nil, for: .url)
            let rest = template.literals[(index + 1)...].joined()
            let isInPath = address.replacingScalars("://", with: "").contains(where: "/?#".contains)
            let isInLogin = rest.prefix { !"/?#".contains($0) }.contains("@")
            address += isInPath || isInLogin ? PercentEncoding.strict.escape(value) : value
            address += template.literals[index + 1]
        }
        return address
    }

    /// Outside a string, a value that is JSON stands as such, and any other becomes a string.
    private mutating func fill(json text: String, of key: FieldKey) -> String {
        var result = ""
        var member: String?
        for token in JSONTokens(text) {
            if token.kind == .key { member = token.content }
            guard token.bytes.contains(UInt8(ascii: "$")) else {
                result += token.text
                continue
            }
            let template = Template(token.text)
            if token.kind == .key || token.kind == .string {
                result += template.filled { value(of: $0, named: member, for: key).escapedForJSON }
            } else {
                let word = template.filled { value(of: $0, named: member, for: key) }
                let isJSON = template.variables.isEmpty || (try? JSON(parsing: word)) != nil
                result += isJSON ? word : JSON(word).text()
            }
        }
        return result
    }

    private mutating func value(of variable: String, named name: String?, for key: FieldKey) -> String {
        do {
            let value = try Template.value(of: variable, in: environment)
            uses.append(VariableUse(variable: variable, value: value, name: name))
            return value
        } catch {
            let message = "\(error) To send the text itself, write $${\(variable)}."
            if problems.count < 20, !problems.contains(where: { $0.key == key && $0.message == message }) {
                problems.append(.init(key: key, message: message))
            }
            return ""
        }
    }
}

extension Template {
    /// The object or array that the text is, with a digit for each reference, which is valid in a string and outside.
    var json: JSON? {
        let text = filled { _ in "1" }
        return JSONTokens.opensContainer(text.utf8) ? try? JSON(parsing: text) : nil
    }
}

extension JSONTokens.Token {
    /// A string or a key without its quotes and escapes, and any other token as it is.
    var content: String {
        guard kind == .key || kind == .string else { return text }
        guard bytes.contains(UInt8(ascii: "\\")) else {
            return String(decoding: bytes.dropFirst().dropLast(), as: UTF8.self)
        }
        return (try? JSON(parsing: text))?.string ?? text
    }
}
