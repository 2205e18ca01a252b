import LibrettoPlumbing

/// Header fields in order, repeats included. Names match without regard to case.
public struct HTTPHeaders: Hashable, Sendable {
    /// One line of a header section.
    public struct Field: Hashable, Sendable {
        /// The name, in the case it was given.
        public var name: String
        /// The value, without the spaces around it.
        public var value: String

        /// A field. It is checked when its request is sent.
        public init(name: String, value: String) {
            self.name = name
            self.value = value
        }

        package func isNamed(_ other: String) -> Bool { name.equalsIgnoringASCIICase(other) }
    }

    private var stored: [Field] = []
    /// Stands in for `stored` until a change.
    private var received: ReceivedFields?

    private var fields: [Field] {
        get { received?.all ?? stored }
        _modify {
            if let received = received.take() { stored = received.all }
            yield &stored
        }
    }

    /// The fields, in the order given.
    public init(_ fields: [Field] = []) { stored = fields }

    /// The fields of `lines`, which has `name:value` and a line feed for each. Text that is not UTF-8 is Latin-1.
    package init(lines: [UInt8]) { received = ReceivedFields(lines: lines) }

    /// The fields of a dictionary, sorted by name so that requests are repeatable.
    public init(_ dictionary: [String: String]) {
        stored = dictionary.map { Field(name: $0.key, value: $0.value) }.sorted { $0.name < $1.name }
    }

    /// All values of `name`, joined by commas. Setting replaces them all, and `nil` removes them.
    public subscript(name: String) -> String? {
        get {
            var joined: String?
            forEachValue(named: name) { value in joined = joined.map { $0 + ", " + value } ?? value }
            return joined
        }
        set {
            let position = fields.firstIndex { $0.isNamed(name) }
            if position != nil { fields.removeAll { $0.isNamed(name) } }
            if let newValue { fields.insert(Field(name: name, value: newValue), at: position ?? fields.endIndex) }
        }
    }

    /// Each value of `name` apart, as `Set-Cookie` needs.
    public func values(for name: String) -> [String] {
        var values: [String] = []
        forEachValue(named: name) { values.append($0) }
        return values
    }

    private func forEachValue(named name: String, _ body: (String) -> Void) {
        if let received, name.utf8.allSatisfy({ $0 < 0x80 }) { return received.forEachValue(named: name, body) }
        for field in fields where field.isNamed(name) { body(field.value) }
    }

    /// Appends a field, keeping any others of that name.
    public mutating func add(name: String, value: String) { fields.append(Field(name: name, value: value)) }

    /// `Content-Type` in lower case without its parameters, such as `application/json`.
    public var mediaType: String? {
        self["Content-Type"].map { $0.prefix { $0 != ";" }.trimmed.lowercased() }
    }

    /// The `charset` parameter of `Content-Type`, in lower case.
    package var charset: String? {
        for parameter in self["Content-Type"]?.split(separator: ";").dropFirst() ?? [] {
            let pair = parameter.trimmed.lowercased()
            if pair.hasPrefix("charset=") { return pair.dropFirst(8).filter { $0 != "\"" } }
        }
        return nil
    }
}

extension HTTPHeaders {
    /// Whether both have the same fields in the same order.
    public static func == (left: HTTPHeaders, right: HTTPHeaders) -> Bool { left.fields == right.fields }

    /// Hashes the fields.
    public func hash(into hasher: inout Hasher) { hasher.combine(fields) }
}

extension HTTPHeaders: RandomAccessCollection, ExpressibleByDictionaryLiteral {
    /// The fields in the order written, repeats included.
    public init(dictionaryLiteral pairs: (String, String)...) { stored = pairs.map { Field(name: $0, value: $1) } }

    /// The position of the first field.
    public var startIndex: Int { 0 }
    /// The number of fields.
    public var endIndex: Int { fields.count }
    /// The field at `position`.
    public subscript(position: Int) -> Field { fields[position] }
}
