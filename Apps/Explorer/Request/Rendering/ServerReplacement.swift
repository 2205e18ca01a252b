import LibrettoPlumbing

/// A base URL that replaces the server of a saved request, which has to keep the resource that it names.
public struct ServerReplacement: Sendable {
    private let base: URL
    private let knownServers: [URL]

    /// - Parameter knownServers: Other servers of the same API. They show where the server ends in an address.
    public init(_ base: URL, knownServers: [URL] = []) {
        self.base = base
        self.knownServers = knownServers
    }

    /// How many bytes of the path of `url` belong to its server: those that the base or a known server has too.
    /// `nil` if the path has neither.
    public func serverPathLength(in url: URL, hasOwnPath: Bool) -> Int? {
        let path = url.pathText(escaped: true) + "/"
        var servers = knownServers.filter { $0.origin == url.origin }
        // Every address starts with a base that has no path, which says nothing about one on another server.
        if !base.rootPath.isEmpty || base.origin == url.origin || !hasOwnPath { servers.append(base) }
        return servers.map(\.rootPath).filter { path.hasPrefix($0 + "/") }.map(\.utf8.count).max()
    }

    /// The address of `plan` on the base URL, without the plan's query.
    func address(of plan: RequestPlan, filler: inout TemplateFiller) -> SpannedText {
        let path = filler.fill(plan.path, in: .path)
        if plan.server.isEmpty { return below(path) }
        var trial = filler
        let server = trial.fill(plan.server, in: .server)
        let isRelative = server.data.first == UInt8(ascii: "/")
        let written = SpannedText(server: isRelative ? SpannedText(base.origin) + server : server, path: path)
        guard !server.isEmpty, let url = TypedAddress.url(whole: written.text) else {
            return address(ofUnknownServerOf: plan, path: path, filler: &filler)
        }
        let isFromReply = filler.variables.names(in: [plan.server]).contains {
            if case .reply = filler.variables[$0]?.source { true } else { false }
        }
        if url.origin != base.origin, let cause = reasonToStay(on: plan, isFromReply: isFromReply, filler: filler) {
            filler.add(.address(cause))
        }
        let wholePath = written[URLParts(written.text).root.utf8.count...]
        let length = serverPathLength(in: url, hasOwnPath: !path.isEmpty)
        guard length != nil || isFromReply || isRelative else {
            if path.isEmpty, !url.rootPath.isEmpty {
                let shown = plan.server.text
                filler.add(
                    .address("Nothing shows which part of \(shown) the base URL replaces. Write its path after it."))
            }
            return below(path)
        }
        filler = trial
        let isThere = url.origin == base.origin && length == base.rootPath.utf8.count && base.query == nil
        return isFromReply || isThere ? written : below(wholePath[(length ?? 0)...])
    }

    private func below(_ path: SpannedText) -> SpannedText {
        let slash: SpannedText = path.isEmpty || "/?".utf8.contains(path.data[0]) ? "" : "/"
        return SpannedText(server: SpannedText(base.absoluteString), path: slash + path)
    }

    /// With no path of its own, the request would go to the root in the place of whatever the variable stands for.
    private func address(ofUnknownServerOf plan: RequestPlan, path: SpannedText, filler: inout TemplateFiller)
        -> SpannedText
    {
        if let rest = filler.variables.rest(afterUnsetStartOf: plan.server), rest.text.hasPrefix("/") {
            let start = filler.fill(rest, in: .path)
            let hasRoot = (start.text + "/").hasPrefix(base.rootPath + "/")
            return below(start[(hasRoot ? base.rootPath.utf8.count : 0)...] + path)
        }
        // A GraphQL API has only the one address.
        if path.isEmpty, plan.isGraphQL { return below(path) }
        if path.isEmpty || (path.text == "/" && !plan.method.isSafe) {
            let unset = filler.variables.names(in: [plan.server]).last {
                filler.variables[$0]?.template.isEmpty ?? true
            }
            if let unset {
                filler.add(.variable(unset, predicate: "is required, since it may hold the request's path"))
            }
        }
        return below(path)
    }

    /// Why an address on another server cannot just be moved to the base.
    private func reasonToStay(on plan: RequestPlan, isFromReply: Bool, filler: TemplateFiller) -> String? {
        if isFromReply { return "The request's address leads to another server than the base URL's." }
        let sent = Set(plan.sentVariables)
        let typed = filler.variables.names(in: [plan.server]).first { name in
            if case .typed = filler.variables[name]?.source { !sent.contains(name) } else { false }
        }
        return typed.map { "The value of '\($0)' names another server than --base or the profile. Leave one out." }
    }
}

extension URL {
    /// Its path, without slashes at the end.
    public var rootPath: String { String(pathText(escaped: true).reversed().drop { $0 == "/" }.reversed()) }
}

extension SpannedText {
    /// A server as it was written, perhaps with a query and with no scheme, and an escaped path.
    ///
    /// A path with no slash in front goes on from the server's last character, as in `{{base}}users`.
    init(server written: SpannedText, path: SpannedText) {
        var server = written.trimmed
        server = server[..<(server.data.firstIndex(of: UInt8(ascii: "#")) ?? server.data.count)]
        server = SpannedText(TypedAddress.missingScheme(of: server.text)) + server
        let rootLength = URLParts(server.text).root.utf8.count
        server = server[..<rootLength] + server[rootLength...].escaped(by: PercentEncoding.literal.escape)
        guard !path.isEmpty else {
            self = server
            return
        }
        let queryStart = server.data.firstIndex(of: UInt8(ascii: "?")) ?? server.data.count
        var end = queryStart
        while path.data[0] == UInt8(ascii: "/"), end > rootLength, server.data[end - 1] == UInt8(ascii: "/") {
            end -= 1
        }
        let (ownPath, ownQuery) = path.cut(at: "?")
        let queries = [server[queryStart...].cut(at: "?").tail, ownQuery].compactMap { $0 }.filter { !$0.isEmpty }
        self = server[..<end] + ownPath + (queries.isEmpty ? "" : "?" + queries.joined(separator: "&"))
    }
}
