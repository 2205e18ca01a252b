import LibrettoPlumbing

/// JavaScript that a collection or a `.http` file runs before a request, or on its reply.
public struct Script: Sendable {
    /// Where it is written.
    public enum Place: Sendable {
        /// In a `.http` file, from this line on.
        case line(Int)
        /// In a file of its own, as the `.http` file names that.
        case file(String)
        /// In a collection, under words such as `test script of the folder 'Users'`.
        case collection(String)
    }

    /// Its text.
    public let code: String
    /// Where it is written.
    public let place: Place
    private let scanned: Deferred<ScriptMentions>

    init(_ code: String, at place: Place) {
        self.code = code
        self.place = place
        scanned = Deferred { ScriptMentions(in: code) }
    }

    /// What its text shows before it is run.
    public var mentions: ScriptMentions { scanned.value }

    /// Where a line of `code` is, or else the whole script.
    public func location(ofLine line: Int? = nil) -> String {
        let suffix = line.map { ", line \($0)" } ?? ""
        switch place {
        case .line(let first): return "line \(first + (line ?? 1) - 1)"
        case .file(let name), .collection(let name): return name + suffix
        }
    }

    /// Whether it is more than empty lines and comments of a line, which editors put into every new script.
    var hasCode: Bool {
        code.split(whereSeparator: \.isNewline).map(\.trimmed).contains { !$0.isEmpty && !$0.hasPrefix("//") }
    }
}

/// The scripts of one request, in the order that they run.
public struct RequestScripts: Sendable {
    /// Those that run before it is made.
    public internal(set) var before: [Script] = []
    /// Those that run on its reply.
    public internal(set) var after: [Script] = []
    /// Set for a request of a collection.
    var item: Deferred<PostmanRequest>?

    var postman: PostmanRequest? { item?.value }

    /// Both kinds.
    public var all: [Script] { before + after }
    /// Whether it has none.
    public var isEmpty: Bool { before.isEmpty && after.isEmpty }
}

extension [Script] {
    /// Whether any of them may give the variable a value.
    public func maySet(_ name: String) -> Bool { contains { $0.mentions.set.contains(name) } }

    /// The variables that they read by name, and do not set.
    var inputs: [String] {
        flatMap(\.mentions.read).unique { $0 }.filter { name in !contains { $0.mentions.set.names.contains(name) } }
    }
}
