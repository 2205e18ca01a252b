import LibrettoPlumbing

/// A place in a body: a dotted path (`"data.items.0"`), or a JSON Pointer (`"/@odata.nextLink"`) for keys with dots.
public struct JSONPath: Hashable, Sendable {
    /// Object keys, or array indices in decimal, from the root down.
    public var components: [String]

    /// A path whose keys are taken literally. No components is the root.
    public init(components: [String]) { self.components = components }

    /// Reads a JSON Pointer if `text` starts with a slash, and a dotted path otherwise. `""` and `"."` are the root.
    public init(_ text: String) {
        let scalars = text.unicodeScalars
        if text.isEmpty || text == "." {
            components = []
        } else if scalars.first == "/" {
            components = scalars.dropFirst().split(separator: "/", omittingEmptySubsequences: false).map {
                String($0).replacingScalars("~1", with: "/").replacingScalars("~0", with: "~")
            }
        } else {
            components = scalars.split(separator: ".", omittingEmptySubsequences: false).map { String($0) }
        }
    }

    /// The path one level further down.
    public func appending(_ component: String) -> JSONPath { JSONPath(components: components + [component]) }
}

extension JSONPath: ExpressibleByStringInterpolation, LosslessStringConvertible {
    /// The same as `init(_:)`.
    public init(stringLiteral text: String) { self.init(text) }

    /// The dotted form where that is unambiguous, and the JSON Pointer otherwise.
    public var description: String {
        if components.isEmpty { return "." }
        let dotted = components.joined(separator: ".")
        if JSONPath(dotted) == self { return dotted }
        return components.map { "/" + $0.replacingScalars("~", with: "~0").replacingScalars("/", with: "~1") }.joined()
    }
}
