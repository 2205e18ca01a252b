import LibrettoPlumbing

/// Follows the text of a JSON template, to tell what kind of string a variable stands in.
struct JSONPlaceFinder {
    /// Where a string has got to, if it is read as GraphQL.
    private enum GraphQLState {
        case code, comment, string, escape, block
    }

    private static let graphQLStarts: [String] = ["{", "#", "query", "mutation", "subscription", "fragment"]
    private static let quote: UInt8 = UInt8(ascii: "\"")
    private static let backslash: UInt8 = UInt8(ascii: "\\")

    private var isInString: Bool = false
    private var isEscaped: Bool = false
    /// The first bytes of the latest string, without white space.
    private var start: [UInt8] = []
    private var followsQueryKey: Bool = false
    private var state: GraphQLState = .code
    private var quotesInARow: Int = 0

    /// The place of a variable that comes after `text`, and after the texts before it.
    mutating func place(after text: String) -> TemplatePlace {
        for byte in text.utf8 { read(byte) }
        quotesInARow = 0
        guard isInString else { return .json }
        guard followsQueryKey, Self.graphQLStarts.contains(where: { start.starts(with: $0.utf8) }) else {
            return .jsonString
        }
        switch state {
        case .code, .comment: return .jsonString
        case .string, .escape: return .graphQLString
        case .block: return .graphQLBlock
        }
    }

    private mutating func read(_ byte: UInt8) {
        if isEscaped {
            isEscaped = false
            let space = UInt8(ascii: byte == UInt8(ascii: "t") ? "\t" : "\n")
            read(unescaped: "nrt".utf8.contains(byte) ? space : byte)
        } else if byte == Self.quote {
            isInString.toggle()
            guard isInString else { return }
            followsQueryKey = start.elementsEqual("query".utf8)
            start = []
            state = .code
            quotesInARow = 0
        } else if isInString, byte == Self.backslash {
            isEscaped = true
        } else if isInString {
            read(unescaped: byte)
        }
    }

    private mutating func read(unescaped byte: UInt8) {
        if byte > 0x20, start.count < 16 { start.append(byte) }
        quotesInARow = byte == Self.quote && state != .escape && state != .comment ? quotesInARow + 1 : 0
        if quotesInARow == 3 {
            state = state == .block ? .code : .block
            quotesInARow = 0
            return
        }
        switch (state, byte) {
        case (.code, Self.quote), (.escape, _): state = .string
        case (.code, UInt8(ascii: "#")): state = .comment
        case (.string, Self.backslash): state = .escape
        case (.string, Self.quote), (.comment, UInt8(ascii: "\n")): state = .code
        default: break
        }
    }
}
