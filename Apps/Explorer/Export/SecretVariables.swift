import ExplorerSession
import LibrettoPlumbing

/// Gives each secret of an exported call an environment variable to stand for it.
struct SecretVariables {
    /// A stretch of exported text.
    enum Piece {
        case text(String)
        /// A secret, with the spelling that it had in the text.
        case secret(CallSecrets.Secret, written: String)
    }

    private struct Key: Hashable {
        let stem: String
        let value: [UInt8]
    }

    let secrets: CallSecrets
    /// In order of first use.
    private(set) var all: [(name: String, value: String)] = []
    private var names: [Key: String] = [:]
    private var taken: Set<String> = []
    private var lastNumbers: [String: Int] = [:]

    init(_ secrets: CallSecrets = CallSecrets()) { self.secrets = secrets }

    /// For a whole call, whose secrets are also found by their values where no name gives them away.
    init(for call: PreparedCall) throws {
        self.init(call.secrets.knowingThose(in: try call.requestWithKeys(), authorization: call.authorization))
    }

    /// A secret that came from a variable keeps that one. Any other is named after its place.
    mutating func variable(for name: String, holding value: String) -> String {
        let own = secrets.variable(holding: value).flatMap { $0.utf8.prefix(1).contains(where: \.isDigit) ? nil : $0 }
        let key = Key(stem: own ?? Self.variableName(for: name), value: Array(value.utf8))
        if let known = names[key] { return known }
        var candidate = key.stem
        while !taken.insert(candidate).inserted {
            lastNumbers[key.stem, default: 1] += 1
            candidate = "\(key.stem)_\(lastNumbers[key.stem, default: 1])"
        }
        names[key] = candidate
        all.append((candidate, value))
        return candidate
    }

    /// Text that has no names in it, cut at the secrets that are known by their values.
    func pieces(of text: String) -> [Piece] { Self.cut(text, at: secrets.occurrences(in: text)) }

    /// A saved value may span segments, or start at `origin`, so the secrets that hold a slash are found first.
    func pieces(ofPath path: String, after origin: String = "") -> [Piece] {
        let whole = origin + path
        let spanning = secrets.occurrences(in: whole).filter {
            $0.secret.value.containsBytes(of: "/") || $0.range.lowerBound < origin.utf8.count
        }
        return Self.cut(whole, at: spanning).flatMap { piece -> [Piece] in
            guard case .text(let text) = piece else { return [piece] }
            let start = text.hasPrefix(origin) ? origin : ""
            let segments = text.dropFirst(start.count).pieces(between: "/").map {
                Self.cut($0, at: secrets.occurrences(inPathSegment: $0))
            }
            return [.text(start)] + segments.joined(separator: [.text("/")])
        }
    }

    static func cut(_ text: String, at occurrences: [CallSecrets.Occurrence]) -> [Piece] {
        let bytes = Array(text.utf8)
        var pieces: [Piece] = []
        var copied = 0
        for occurrence in occurrences {
            pieces.append(.text(String(decoding: bytes[copied..<occurrence.range.lowerBound], as: UTF8.self)))
            pieces.append(.secret(occurrence.secret, written: String(decoding: bytes[occurrence.range], as: UTF8.self)))
            copied = occurrence.range.upperBound
        }
        return pieces + [.text(String(decoding: bytes[copied...], as: UTF8.self))]
    }

    /// The prefix keeps `pwd` and `username` from meaning the shell's own variables.
    private static func variableName(for name: String) -> String {
        let words = name.words.filter { $0.utf8.allSatisfy(\.isAlphanumeric) }.map { $0.uppercased() }
            .drop { $0 == "X" || $0 == "API" }
        return (["API"] + (words.isEmpty ? ["SECRET"] : words)).joined(separator: "_")
    }
}
