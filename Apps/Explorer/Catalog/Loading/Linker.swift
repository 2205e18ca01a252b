import LibrettoPlumbing

/// Works out which other files a description needs, and which references lead nowhere. It does no I/O: the caller
/// reads what `filesToRead()` returns and hands it to `add`, until it returns none.
struct Linker {
    private typealias Use = (reference: Reference, text: String)

    private let location: URL?
    private let rootDocument: String
    private let limits: DescriptionLimits
    private var files: [String: JSON]
    private var size: Int
    /// Why a file is not there, by its address.
    private var refusals: [String: String] = [:]
    private var seen: Set<String> = []
    private var waiting: [Use] = []
    private var unresolved: [Use] = []
    private var aliases: [Use] = []
    private var warnings: [String] = []
    private var index: PointerIndex = PointerIndex()

    init(root: JSON, size: Int, location: URL?, limits: DescriptionLimits) {
        self.location = location
        self.limits = limits
        self.size = size
        rootDocument = (Self.ownAddress(of: root, at: location) ?? location)?.absoluteString.cut(at: "#").head ?? ""
        files = [rootDocument: root]
        scan(root, in: rootDocument)
    }

    /// OpenAPI 3.2's `$self`, which references are relative to. One that the description could not read from is a copy's,
    /// whose other files are looked for beside it.
    private static func ownAddress(of root: JSON, at location: URL?) -> URL? {
        guard let location, let text = root["$self"].string, let url = URL(address: text, relativeTo: location) else {
            return nil
        }
        return url.isHTTP && url.origin == location.origin ? url : nil
    }

    /// The files to read next, or `nil` once there are none.
    mutating func filesToRead() throws -> [URL]? {
        var urls: [URL] = []
        var blocked: [Use] = []
        // `follow` appends to `waiting` while it is being read.
        var next = 0
        while next < waiting.count {
            let use = waiting[next]
            let document = use.reference.document
            next += 1
            if let file = files[document] {
                follow(use, into: file)
            } else if refusals[document] == nil, let url = allowedURL(document) {
                urls.append(url)
                blocked.append(use)
            } else {
                unresolved.append(use)
            }
        }
        waiting = blocked
        urls = urls.unique { $0 }
        guard !urls.isEmpty else { return nil }
        guard files.count + refusals.count + urls.count <= limits.maxFiles else { throw limits.filesError }
        return urls
    }

    /// Takes what came of reading a file. Only a limit or a cancellation stops the whole description.
    mutating func add(_ url: URL, _ result: Result<Data, any Error>) throws {
        do {
            let (json, bytes) = try DocumentText.parse(result.get(), limits: limits, used: size)
            size += bytes
            files[url.absoluteString] = json
        } catch let error as CatalogError where error.kind != .limit {
            refusals[url.absoluteString] = error.description
        } catch let error as NetworkError {
            refusals[url.absoluteString] = error.reason
        }
    }

    /// The files that were read, but for the first.
    var referencedFiles: [URL] { files.keys.filter { $0 != rootDocument }.sorted().compactMap { URL(string: $0) } }

    /// The description's root, and a warning for each reference that leads nowhere.
    func finish() -> (root: Node, warnings: [String]) {
        let root = files[rootDocument] ?? .missing
        let isBefore31 = root["swagger"].exists || ["3", "3.0"].contains(root["openapi"].typedText.prefix(3))
        let allFiles = DescriptionFiles(files: files, referencesStandAlone: isBefore31)
        let scoped = unresolved.isEmpty ? [] : allFiles.scopedReferences
        let lost = unresolved.filter { !scoped.contains($0.text) && allFiles.node(at: $0.reference) == nil }
        let broken = lost.map { reference, text in
            if let reason = refusals[reference.document] { return "The reference \(text) was not followed. \(reason)" }
            return "The reference \(text)\(fileNote(for: reference)) points to nothing."
        }
        let loops = aliases.filter { use in
            guard let end = allFiles.node(at: use.reference)?.resolved, let link = end.reference else { return false }
            return end.target(of: link) != nil
        }
        return (
            Node(json: root, document: rootDocument, files: allFiles),
            warnings + broken + loops.map { "The reference \($0.text) leads only to references, in a circle." }
        )
    }

    private func fileNote(for reference: Reference) -> String {
        reference.document == rootDocument ? "" : " (in \(URL(string: reference.document)?.lastPathComponent ?? ""))"
    }

    private mutating func follow(_ use: Use, into file: JSON) {
        let target = use.reference.isAnchor ? .missing : index.value(at: use.reference, in: file)
        guard target.present != nil else { return unresolved.append(use) }
        if target.count == 1, target["$ref"].exists, aliases.count < 1000 { aliases.append(use) }
        let section = use.reference.pointer.components.first
        let isScanned = use.reference.document == rootDocument && (section == "components" || section == "definitions")
        if !isScanned { scan(target, in: use.reference.document) }
    }

    private mutating func scan(_ json: JSON, in document: String) {
        for text in ReferenceScan.references(under: json).unique(by: { $0 }) {
            guard let reference = Reference(text, in: document) else {
                if seen.insert(text).inserted { warnings.append("The reference \(text) is not an address.") }
                continue
            }
            if seen.insert(reference.id).inserted { waiting.append((reference, text)) }
        }
    }

    /// The address to read, or `nil` if the description may not read it, in which case the reason is recorded.
    private mutating func allowedURL(_ document: String) -> URL? {
        guard let location, let url = URL(string: document) else {
            refusals[document] = "The description was not read from a file or an address."
            return nil
        }
        let isLocal = url.isFileURL && (url.hostText(escaped: true) ?? "").isEmpty
        let isSameOrigin = url.isHTTP && url.origin == location.origin
        let isAllowed = location.isFileURL ? isLocal : isSameOrigin
        if isAllowed { return url }
        refusals[document] =
            isLocal ? "A downloaded description may not read local files." : "It points to another origin."
        return nil
    }
}
