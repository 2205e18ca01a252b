import LibrettoCore

/// A value in a validated JSON document. It keeps the order of keys and the exact text of numbers.
///
/// A `JSON` is a position in an index, so taking a part copies nothing, and any part keeps the whole document alive.
/// Subscripts and the optional properties are lenient: `json["items"][0]["id"].int` is `nil` if any step is missing.
/// `get` throws instead, with the full path. Of duplicate keys, the first wins.
@frozen
public struct JSON: @unchecked Sendable {
    // `node` points into `document`, which is immutable. Both are open to inlined code, which can then lend a part
    // to a mapping without retaining the document.
    @usableFromInline let document: Document
    @usableFromInline let node: UnsafePointer<Node>

    /// What a value is. JSON has no other types, so this list will not grow.
    public enum Kind: Sendable, Hashable {
        case null, bool, number, string, array, object
        /// The result of a lookup that found nothing.
        case missing
    }

    init(root document: Document) { self.init(document, document.root) }

    @inlinable
    init(_ document: Document, _ node: UnsafePointer<Node>) {
        self.document = document
        self.node = node
    }

    /// Validates and indexes UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
    /// - Throws: `DecodingError.dataCorrupted`, with the line and column.
    public init(parsing data: Data, maxDepth: Int = 512) throws {
        self.init(root: try Document(utf8: Document.utf8(of: data), maxDepth: maxDepth))
    }

    /// Validates and indexes JSON text. To make a JSON string, use `JSON("text")`.
    public init(parsing text: String, maxDepth: Int = 512) throws {
        try self.init(parsing: Data(text.utf8), maxDepth: maxDepth)
    }

    /// The type of the value, or `.missing`.
    public var kind: Kind {
        switch tag {
        case .null: .null
        case .false, .true: .bool
        case .number: .number
        case .string: .string
        case .array: .array
        case .object: .object
        case .missing: .missing
        }
    }

    /// False after a lookup that found nothing. A `null` exists.
    public var exists: Bool { tag != .missing }

    /// Whether this is a written `null`. A missing value is not.
    public var isNull: Bool { tag == .null }

    /// Where this value is, or was looked for, in its document.
    public var path: JSONPath { JSONPath(components: pathKeys.map(\.component)) }

    /// The member with exactly this key, or a missing value.
    public subscript(key: String) -> JSON { member(key).map { JSON(document, $0) } ?? absent(PathKey(key)) }

    /// The element at `index`, found in constant time, or a missing value.
    public subscript(index: Int) -> JSON {
        guard tag == .array, index >= 0, index < count else { return absent(PathKey(index: index)) }
        return child(index)
    }

    /// The value at a dotted path or a JSON Pointer, or a missing value.
    public subscript(path path: JSONPath) -> JSON { path.steps.reduce(self) { $0[step: $1] } }

    /// The value that one step of a path leads to, or a missing value.
    public subscript(step step: JSONPath.Step) -> JSON { index(at: step).map { self[$0] } ?? self[step.text] }

    /// The same as `path`, in steps that tell an index from a key.
    package var exactPath: JSONPath {
        JSONPath(steps: pathKeys.map { key in key.intValue.map(JSONPath.Step.index) ?? .member(key.stringValue) })
    }

    /// Tells this place from every other, in any document that is alive.
    package var identity: Int { Int(bitPattern: node) }

    /// Where the value is written in its document's UTF-8.
    package var byteRange: Range<Int> { read { node, _ in Int(node.start)..<Int(node.end) } }

    /// The bytes allocated for the whole document's index.
    package var indexSize: Int { document.indexSize }

    /// The element that `step` asks this value for, or `nil` if it asks for a member.
    func index(at step: JSONPath.Step) -> Int? {
        if let index = step.index { return index < 0 ? count + index : index }
        return tag == .array && step.isLooseKey ? Self.index(step.text) : nil
    }

    /// An array index as JSON Pointer writes it: no sign, and no leading zeros.
    static func index(_ component: String) -> Int? {
        Int(component).flatMap { $0 >= 0 && String($0) == component ? $0 : nil }
    }

    /// Reads the node while its document is certainly alive.
    @inline(__always)
    func read<Result>(_ body: (Node, _ source: UnsafePointer<UInt8>) -> Result) -> Result {
        withExtendedLifetime(document) { body(node.pointee, document.source) }
    }

    @inline(__always) var tag: Node.Tag { read { node, _ in node.tag } }

    @usableFromInline var children: UnsafePointer<Node> { document.children(of: node) }

    @inlinable
    func child(_ offset: Int) -> JSON { JSON(document, children + offset) }

    @usableFromInline
    func member(_ key: String) -> UnsafePointer<Node>? { tag == .object ? document.member(key, of: node) : nil }

    func absent(_ key: PathKey) -> JSON {
        // Only the first miss is blamed in an error, and a chain of stand-ins would be freed recursively.
        exists ? JSON(root: Document(standIn: .missing, origin: (self, key))) : self
    }

    var pathKeys: [PathKey] {
        if let origin = document.origin { return origin.parent.pathKeys + [origin.key] }
        return document.steps(to: node).map(\.key)
    }
}
