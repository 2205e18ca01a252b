import LibrettoPlumbing

/// Works out which other files a description needs, and which references lead nowhere. It does no I/O: the caller
/// reads what `wanted()` returns and hands it to `add`, until nothing more is wanted.
struct Linker {
    private typealias Use = (reference: Reference, text: String)

    private let location: URL?
    private let home: String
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

    init(root: JSON, size: Int, location: URL?, limits: DescriptionLimits) {
        self.location = location
        self.limits = limits
        self.size = size
        home = location?.absoluteString.cut(at: "#").head ?? ""
        files = [home: root]
        scan(root, in: home)
    }

    /// The files to read next.
    mutating func wanted() throws -> [URL] {
        var (urls, blocked, next) = ([URL](), [Use](), 0)
        while next < waiting.count {
            let use = waiting[next]
            let document = use.reference.document
            next += 1
            if let file = files[document] {
                follow(use, into: file)
            } else if refusals[document] == nil, let url = admitted(document) {
                urls.append(url)
                blocked.append(use)
            } else {
                unresolved.append(use)
            }
        }
        waiting = blocked
        urls = urls.unique { $0 }
        guard files.count + refusals.count + urls.count <= max(limits.maxFiles, files.count + refusals.count) else {
            throw limits.filesError
        }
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

    /// The description's root, and a warning for each reference that leads nowhere.
    func finish() -> (root: Node, warnings: [String]) {
        let library = Library(files: files)
        let broken = unresolved.filter { library.node(at: $0.reference) == nil }.map { reference, text in
            refusals[reference.document].map { "The reference \(text) was not followed. \($0)" }
                ?? "The reference \(text)\(whereabouts(reference)) points to nothing."
        }
        let loops = aliases.filter { use in
            guard let end = library.node(at: use.reference)?.resolved, let link = end.reference else { return false }
            return end.target(of: link) != nil
        }
        return (
            Node(json: files[home] ?? .missing, document: home, library: library),
            warnings + broken + loops.map { "The reference \($0.text) leads only to references, in a circle." }
        )
    }

    private func whereabouts(_ reference: Reference) -> String {
        reference.document == home ? "" : " (in \(URL(string: reference.document)?.lastPathComponent ?? ""))"
    }

    private mutating func follow(_ use: Use, into file: JSON) {
        let target = use.reference.isAnchor ? .missing : file[path: use.reference.pointer]
        guard target.present != nil else { return unresolved.append(use) }
        if target.count == 1, target["$ref"].exists, aliases.count < 1000 { aliases.append(use) }
        let section = use.reference.pointer.components.first
        let isScanned = use.reference.document == home && (section == "components" || section == "definitions")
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

    /// The address to read, unless the description has no business reading it.
    private mutating func admitted(_ document: String) -> URL? {
        guard let location, let url = URL(string: document) else {
            refusals[document] = "The description was not read from a file or an address."
            return nil
        }
        let isLocal = url.isFileURL && (url.host(percentEncoded: true) ?? "").isEmpty
        if location.isFileURL ? isLocal : url.isHTTP && url.origin == location.origin { return url }
        refusals[document] =
            isLocal ? "A downloaded description may not read local files." : "It points to another origin."
        return nil
    }
}
