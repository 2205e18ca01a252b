import LibrettoPlumbing

/// Follows the text of a GraphQL query, to tell what kind of string a variable stands in.
package struct GraphQLPlaceFinder {
    private enum State {
        case code, comment, string, escape, block
    }

    private static let quote: UInt8 = UInt8(ascii: "\"")

    private var state: State = .code
    private var quotesInARow: Int = 0

    /// Whether the text starts as a GraphQL document does.
    package static func isQuery(_ text: String) -> Bool {
        ["{", "#", "query", "mutation", "subscription", "fragment"].contains(where: text.trimmed.hasPrefix)
    }

    /// The place of a variable that comes after the text so far.
    mutating func takePlace() -> TemplatePlace {
        quotesInARow = 0
        return switch state {
        case .code, .comment: .graphQL
        case .string, .escape: .graphQLString
        case .block: .graphQLBlock
        }
    }

    mutating func read(_ text: String) {
        for byte in text.utf8 { read(byte) }
    }

    private mutating func read(_ byte: UInt8) {
        quotesInARow = byte == Self.quote && state != .escape && state != .comment ? quotesInARow + 1 : 0
        if quotesInARow == 3 {
            state = state == .block ? .code : .block
            quotesInARow = 0
            return
        }
        switch (state, byte) {
        case (.code, Self.quote), (.escape, _): state = .string
        case (.code, UInt8(ascii: "#")): state = .comment
        case (.string, UInt8(ascii: "\\")): state = .escape
        case (.string, Self.quote), (.comment, UInt8(ascii: "\n")): state = .code
        default: break
        }
    }
}
