extension JSON {
    /// A `DecodingError.dataCorrupted` with this value's full path, for a mapping that finds the value unacceptable.
    public func invalid(_ reason: String) -> DecodingError {
        .dataCorrupted(DecodingError.Context(codingPath: pathKeys, debugDescription: reason))
    }

    /// The error for a value that could not be read as `type`. `expected` describes the type where its name would not.
    @usableFromInline
    func mismatch(_ type: Any.Type, _ expected: String? = nil) -> DecodingError {
        guard !exists, let (parent, key) = document.origin else {
            return .mismatch(type, expected, found: tag, at: pathKeys)
        }
        switch (parent.tag, key.intValue) {
        case (.object, nil): return .missingKey(key, at: parent.pathKeys)
        case (.array, let index?):
            let reason = "Expected an element at index \(index) but found an array of \(parent.count)."
            return .keyNotFound(key, DecodingError.Context(codingPath: parent.pathKeys, debugDescription: reason))
        case (_, nil): return parent.mismatch([String: Any].self, "an object")
        default: return parent.mismatch([Any].self, "an array")
        }
    }

    /// The error for a value that could not be read as the numeric `type`.
    func notNumber(_ type: Any.Type) -> DecodingError {
        tag == .number ? invalid(DecodingError.unfit(type)) : mismatch(type)
    }
}

// The wording of every error. None quotes a value from the body, because a value may be a secret.
extension DecodingError {
    static func mismatch(_ type: Any.Type, _ expected: String?, found tag: Node.Tag, at path: [any CodingKey]) -> Self {
        let found =
            switch tag {
            case .null: "null"
            case .missing: "nothing"
            case .true, .false: "a boolean"
            case .number: "a number"
            case .string: "a string"
            case .array: "an array"
            case .object: "an object"
            }
        let context = Context(
            codingPath: path, debugDescription: "Expected \(expected ?? "\(type)") but found \(found).")
        return tag == .null || tag == .missing ? .valueNotFound(type, context) : .typeMismatch(type, context)
    }

    package static func missingKey(_ key: any CodingKey, at path: [any CodingKey]) -> Self {
        .keyNotFound(key, Context(codingPath: path, debugDescription: "The key \"\(key.stringValue)\" is missing."))
    }

    static let stackIsFull: String = "The value is nested too deeply for this thread's stack."

    static func unfit(_ type: Any.Type) -> String { "Expected \(type) but found a number that it cannot hold." }

    static var loneSurrogate: String { "The string holds half of a surrogate pair, which is not Unicode text." }
    static var notURL: String { "Expected a URL but found a string that is not one." }
    static var notBase64: String { "Expected Base64 but found a string that is not." }

    /// The same error as seen from `prefix` levels further up, and without the value that the standard library quotes
    /// when an enum has no case for it.
    func reported(under prefix: [any CodingKey] = []) -> DecodingError {
        func moved(_ context: Context) -> Context {
            var text = context.debugDescription
            let words = text.split(separator: " ")
            if text.hasPrefix("Cannot initialize "), let end = words.firstRange(of: ["from", "invalid"])?.lowerBound {
                text =
                    "Expected \(words[2..<max(2, end)].joined(separator: " ")) but found a value that it has no case for."
            }
            return Context(
                codingPath: prefix + context.codingPath, debugDescription: text,
                underlyingError: context.underlyingError)
        }
        switch self {
        case .typeMismatch(let type, let context): return .typeMismatch(type, moved(context))
        case .valueNotFound(let type, let context): return .valueNotFound(type, moved(context))
        case .keyNotFound(let key, let context): return .keyNotFound(key, moved(context))
        case .dataCorrupted(let context): return .dataCorrupted(moved(context))
        @unknown default: return self
        }
    }
}
