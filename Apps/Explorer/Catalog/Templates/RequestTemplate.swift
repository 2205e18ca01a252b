import LibrettoPlumbing

/// A request as its author saved it, with `{{name}}` wherever a variable goes. It knows no file format.
public struct RequestTemplate: Sendable {
    /// A query item, a header or a field of a form.
    public struct Entry: Sendable {
        /// As it is sent. In a query, that is with its escapes.
        public let name: String
        /// As it is sent. It is `nil` for a query item with no `=`, and for a file.
        public var value: String?
        /// One that is switched off is offered, and not sent.
        public var isEnabled: Bool = true
        /// Set for a part that is made of files. It is empty if none was chosen.
        public var files: [String]?
        /// The type of a part.
        public var contentType: String?
        /// The name that the server sees for a part's file, if it is not the file's own.
        public var filename: String?
        var docs: String = ""
        /// False where every value is meant as it is written.
        var mayBeStandIn: Bool = true

        /// Whether the value only stands for one, as `<integer>` does in collections made from OpenAPI.
        var isStandIn: Bool { mayBeStandIn && value?.isTypeHint ?? false }
        /// Whether it goes out unless it is replaced.
        public var isSent: Bool { isEnabled && !isStandIn }
    }

    /// What is sent.
    public enum Body: Sendable {
        case text(String)
        /// The path is `nil` if none was chosen.
        case file(String?)
        case form([Entry])
        case multipart([Entry])
    }

    /// What a base URL replaces: the scheme, the host, and any path that a variable at the start holds.
    public var server: String = ""
    /// The rest of the path, which may be empty.
    public var path: String = ""
    /// In the order written.
    public var query: [Entry] = []
    /// In the order written. The body's type is not among them.
    public var headers: [Entry] = []
    /// The body, if there is one.
    public var body: Body?
    /// The body's `Content-Type`.
    public var contentType: String = ""
    /// The values that the collection and the environment give.
    public var variables: TemplateVariables = TemplateVariables()
    /// The way to authenticate.
    var scheme: SecurityScheme?
    /// The scheme's secret, as `SecurityScheme.Kind.secretForm` spells it.
    var secret: String?
    /// The parameters of the path, with the variable that each one sets.
    var pathParameters: [(name: String, variable: String, docs: String)] = []
    /// The only folder whose files the request may name. A downloaded collection has none.
    var folder: URL?
    /// What the author asked for and Libretto does not do.
    public internal(set) var warnings: [String] = []
    /// Set for a request of a `.http` file.
    public internal(set) var source: Source?

    /// The entries that go in one place.
    public func entries(in place: Endpoint.Place) -> [Entry] {
        switch (place, body) {
        case (.query, _): query
        case (.header, _): headers
        case (.body, .form(let entries)), (.body, .multipart(let entries)): entries
        default: []
        }
    }

    /// The name of the field that replaces `entry`. A variable that stands for whole query items has no field.
    public func fieldName(of entry: Entry, in place: Endpoint.Place) -> String? {
        if place == .query, entry.value == nil, entry.name.containsBytes(of: "{{") { return nil }
        let name = variables.showing(entry.name)
        if name.isEmpty { return nil }
        return place == .query ? name.unescapedAsQuery : name
    }

    /// The variable that a parameter sets, if it is one.
    public func variable(for parameter: Endpoint.Parameter) -> String? {
        if parameter.place == .variable { return parameter.name }
        guard parameter.place == .path else { return nil }
        return pathParameters.first { $0.name == parameter.name }?.variable
    }

    /// Where in a text body the variables stand, which decides how a typed value is escaped.
    public static func place(ofBody text: String, mediaType: String) -> TemplatePlace {
        if text.trimmed.isOnePlaceholder { return .verbatim }
        switch Endpoint.Content.Kind(mediaType: mediaType) {
        case .json: return .json
        case .form: return .formText
        case .multipart, .other: return mediaType.cut(at: ";").head.trimmed.hasSuffix("xml") ? .xml : .verbatim
        }
    }

    /// The file at a saved path, if the request may read it: a visible, regular file in the collection's own folder,
    /// or in the project of a `.http` file.
    public func file(at path: String) -> URL? {
        guard let folder = folder.flatMap({ Self.realPath($0.path) }),
            let real = Self.realPath(path.hasPrefix("/") ? path : folder + "/" + path)
        else { return nil }
        let root = real.hasPrefix(folder + "/") ? folder : source?.project?.path ?? folder
        let inside = root.hasSuffix("/") ? root : root + "/"
        let isHidden = real.dropFirst(inside.count).pieces(between: "/").contains { $0.hasPrefix(".") }
        guard real.hasPrefix(inside), !isHidden,
            let file = try? Descriptor(reading: real, flags: O_NONBLOCK)
        else { return nil }
        defer { file.close() }
        return file.fileSize == nil ? nil : URL(filePath: real)
    }

    static func realPath(_ path: String) -> String? {
        guard let resolved = realpath(path, nil) else { return nil }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    /// A server with no scheme gets https, unless it is this machine. Plain http would send secrets in the clear.
    public static func addingScheme(to server: String) -> String {
        if server.containsBytes(of: "://") || server.hasPrefix("{") { return server }
        let authority = server.cut(at: "/").head
        let isLocal = ["localhost", "127.0.0.1"].contains(authority.cut(at: ":").head) || authority.hasPrefix("[::1]")
        return (isLocal ? "http://" : "https://") + server
    }
}

extension String {
    fileprivate var isOnePlaceholder: Bool { placeholderNames.first.map { self == "{{\($0)}}" } ?? false }

    /// Each name that stands in `{{` and `}}`, once.
    public var placeholderNames: [String] { PlaceholderText(self, braces: 2).names }

    /// The text that a server reads from a query's name or value.
    var unescapedAsQuery: String { replacingScalars("+", with: " ").unescaped }

    /// Whether it is a stand-in such as `<integer>`.
    var isTypeHint: Bool {
        guard hasPrefix("<"), hasSuffix(">") else { return false }
        let word = dropFirst().dropLast()
        // A shorter word is more likely a tag, as in `<b>`.
        return word.allSatisfy(\.isLetter) && (word.count > 3 || ["uri", "url", "int", "id"].contains(word))
    }
}
