/// A request with its variables still in it. Every source is read into one, and `RequestRenderer` fills it.
public struct RequestPlan: Sendable {
    /// A query item, a header, or a field of a body.
    public struct Entry: Sendable {
        /// In a query, it has its escapes.
        public let name: Template
        /// It is `nil` for a query item with no `=`, and for files.
        public var value: Template?
        /// Set for a part that is made of files. It is empty if none was chosen.
        public var files: [Template]?
        /// The type of a part.
        public var contentType: String?
        /// The name that the server sees for a part's file, if it is not the file's own.
        public var filename: Template?
        /// One that is switched off is offered, and not sent.
        public var isEnabled: Bool = true
        /// Whether the value only stands for one, as `<integer>` does in collections made from OpenAPI.
        public var isStandIn: Bool = false
        /// What its author says about it.
        public var docs: String = ""

        /// One that is sent.
        public init(name: Template, value: Template?) {
            self.name = name
            self.value = value
        }

        /// One whose name and value need no further escapes.
        public init(named name: String, spelled value: SpannedText) {
            self.init(name: Template(literal: name), value: Template(spelled: value))
        }

        /// A part of a multipart body. Without a type, that is left to the encoder.
        public init(part name: String, content: SpannedText, isFile: Bool, contentType: String? = nil) {
            self.init(name: Template(literal: name), value: isFile ? nil : Template(spelled: content))
            files = isFile ? [Template(spelled: content)] : nil
            self.contentType = contentType
        }

        /// Whether it goes out unless it is replaced.
        public var isSent: Bool { isEnabled && !isStandIn }

        /// Whether it is the header of that name.
        public func isNamed(_ header: String) -> Bool { name.text.lowercased() == header.lowercased() }
    }

    /// What is sent.
    public enum Body: Sendable {
        case text(Template)
        /// The path is `nil` if none was chosen.
        case file(Template?)
        /// A form or parts, as the body's type says.
        case fields([Entry])
        /// Bytes that can be read only once.
        case stream(RequestBody)
    }

    /// The request's method.
    public var method: HTTPMethod
    /// What a base URL replaces: the scheme, the host, and any path that a variable at the start holds.
    public var server: Template = Template()
    /// The rest of the path, which may be empty.
    public var path: Template = Template()
    /// In the order written.
    public var query: [Entry] = []
    /// In the order written.
    public var headers: [Entry] = []
    /// The body, if there is one.
    public var body: Body?
    /// The body's type, unless a header states it.
    public var contentType: Template = Template()
    /// Whether its source says that the body is a GraphQL request.
    public var isGraphQL: Bool = false
    /// How many results of its subscription are enough, if that has no end.
    public var awaitedResults: Int = 0
    /// The values that its source gives.
    public var variables: TemplateVariables = TemplateVariables()
    /// What the source asks for and the request lacks, a sentence each. A write is not sent so, unless it is forced.
    public var omissions: [String] = []
    /// What else the user should know, a sentence each.
    public var notes: [String] = []

    /// A request of no address yet.
    public init(method: HTTPMethod) { self.method = method }

    /// The fields of the body.
    public var fields: [Entry] { if case .fields(let entries) = body { entries } else { [] } }

    /// The variables of all that is sent but the server, which a base URL may replace.
    public var sentVariables: [String] {
        let entries = (query + headers + fields).filter(\.isSent)
        var templates = [path, contentType]
        for entry in entries {
            templates += [entry.name, entry.value, entry.filename].compactMap { $0 } + (entry.files ?? [])
        }
        if case .text(let text) = body { templates.append(text) }
        if case .file(let path?) = body { templates.append(path) }
        return variables.names(in: templates)
    }
}
