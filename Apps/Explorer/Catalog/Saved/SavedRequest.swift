import LibrettoPlumbing

/// A request of a collection or a `.http` file: its plan, and what a plan does not say. It knows no file format.
public struct SavedRequest: Sendable {
    /// What is sent. The body's type is not among its headers.
    public internal(set) var plan: RequestPlan
    /// The way to authenticate.
    var scheme: SecurityScheme?
    /// The scheme's secret, as `SecurityScheme.Kind.secretForm` spells it.
    var secret: Template?
    /// The parameters of the path, with the variable that each one sets.
    var pathParameters: [(name: String, variable: String, docs: String)] = []
    /// The only folder whose files the request may name. A downloaded collection has none.
    var folder: URL?
    /// If not, a 3xx is the reply.
    public internal(set) var followsRedirects: Bool = true
    /// Its deadline, unless the user gives one.
    public internal(set) var timeout: Duration?
    /// Set for a request of a `.http` file.
    public internal(set) var source: Source?
    /// What its scripts read and do not set.
    var scriptInputs: [String] = []
    /// What the scripts before it set by name.
    var scriptOutputs: Set<String> = []

    /// The values that its file and the environment give.
    public var variables: TemplateVariables { plan.variables }

    /// The variables that a value can be given for.
    public var givableVariables: [String] { allVariables + scriptInputs }

    mutating func note(_ scripts: RequestScripts) {
        scriptInputs = scripts.all.inputs
        scriptOutputs = Set(scripts.before.flatMap(\.mentions.set.names))
    }

    /// The entries that go in one place.
    public func entries(in place: Endpoint.Place) -> [RequestPlan.Entry] {
        switch place {
        case .query: plan.query
        case .header: plan.headers
        case .body: plan.fields
        default: []
        }
    }

    /// The name of the field that replaces `entry`. A variable that stands for whole query items has no field.
    public func fieldName(of entry: RequestPlan.Entry, in place: Endpoint.Place) -> String? {
        if place == .query, entry.value == nil, entry.name.hasVariables { return nil }
        let name = variables.showing(entry.name.text)
        if name.isEmpty { return nil }
        return place == .query ? name.unescapedAsQuery : name
    }

    /// The variable that a parameter sets, if it is one.
    public func variable(for parameter: Endpoint.Parameter) -> String? {
        if parameter.place == .variable { return parameter.name }
        guard parameter.place == .path else { return nil }
        return pathParameters.first { $0.name == parameter.name }?.variable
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
}

extension RequestPlan.Entry {
    /// An entry as a file has saved it, with `{{name}}` for its variables.
    init(saved name: String, value: String? = nil, isEnabled: Bool = true, docs: String = "") {
        self.init(name: Template(saved: name), value: value.map { Template(saved: $0) })
        self.isEnabled = isEnabled
        self.docs = docs
    }

    /// The same, where a value such as `<integer>` only stands for one.
    init(postman name: String, value: String?, isEnabled: Bool = true, docs: String = "") {
        self.init(saved: name, value: value, isEnabled: isEnabled, docs: docs)
        isStandIn = value?.isTypeHint ?? false
    }
}

extension String {
    /// Each name that stands in `{{` and `}}`, once.
    public var placeholderNames: [String] { Template(saved: self).names }

    /// Whether it is a stand-in such as `<integer>`.
    var isTypeHint: Bool {
        guard hasPrefix("<"), hasSuffix(">") else { return false }
        let word = dropFirst().dropLast()
        // A shorter word is more likely a tag, as in `<b>`.
        return word.allSatisfy(\.isLetter) && (word.count > 3 || ["uri", "url", "int", "id"].contains(word))
    }
}
