import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// What `call` does differently for a GraphQL operation: its body is a query, and a reply with `errors` is a failure.
struct GraphQLCommand {
    let invocation: Invocation

    /// Takes `--select`, and `-d` as a query.
    func complete(_ spec: inout CallSpec) throws {
        let selections = invocation.values(of: .select)
        guard spec.endpoint?.graphQL != nil else {
            if !selections.isEmpty { throw UsageError("--select is for GraphQL. --columns chooses fields of a list.") }
            return
        }
        if let option = [Option.continueDownload, .stream].first(where: invocation.has) {
            throw UsageError("--\(option.rawValue) does not apply to GraphQL.")
        }
        if !selections.isEmpty {
            let text = selections.joined(separator: ",")
            guard text.contains(where: \.isLetter) else {
                throw UsageError("--select needs fields, as in id,owner.name.")
            }
            spec.values.append((.selection, text))
        }
        if invocation.has(.backwards), spec.body == nil { startAtEnd(&spec) }
        guard case .bytes(let body, _) = spec.body.take() else { return }
        guard let bytes = try? TextEncoding.utf8(document: body.data ?? Data()) else {
            throw UsageError("With GraphQL, -d is the query, and this is not text.")
        }
        guard (try? JSON(parsing: bytes)) == nil else {
            throw UsageError("With GraphQL, -d is the query and not JSON. Give its variables as NAME=VALUE.")
        }
        spec.values.append((.graphQLQuery, Template.literal(String(decoding: bytes, as: UTF8.self))))
    }

    /// A connection leads backwards only from a page that was asked for by `last`.
    private func startAtEnd(_ spec: inout CallSpec) {
        let names = spec.endpoint?.parameters.map(\.name) ?? []
        let isPlaced = spec.values.contains { ["first", "last"].contains($0.key.name) }
        guard names.contains("last"), names.contains("before"), !isPlaced else { return }
        spec.values.append((.argument("last"), String(GraphQLOperation.pageSize)))
    }

    /// Refuses, before anything is sent, the options that a list cannot live up to.
    static func check(_ call: PreparedCall, against options: SessionSettings.ListOptions) throws {
        guard let graphQL = call.graphQL else { return }
        if options.isBackwards, let obstacle = graphQL.obstacleToGoingBackwards { throw UsageError(obstacle) }
        guard !options.allowsPartialList, let list = graphQL.query.unflaggedLists.first else { return }
        if options.requiresProvenEnd {
            throw UsageError("--strict cannot be met: nothing would show whether the \(list) of each row are all.")
        }
        throw UsageError(
            "Each row would have only the first page of its \(list), and nothing would show whether that is all.\n"
                + "Call that field by its path, or accept that with --allow-partial.")
    }

    /// Prints or saves the reply. The data that came beside errors is not lost.
    func receive(_ call: PreparedCall, in session: Session) async throws {
        let file = try invocation.outputPath.map(OutputFile.init)
        let response = try await session.response(to: call)
        let failure = call.failure(in: response)
        try invocation.printHeadIfAsked(of: response)
        if let file, response.isSuccess {
            try file.write(response.body)
            if let failure { throw ErrorReport(failure, of: call).keeping(file) }
            try file.finish()
        } else {
            do { try BodyDisplay.print(response) } catch let error as FileError where error.code == EPIPE {
                throw failure ?? error
            }
        }
        if let failure { throw failure }
        guard (try? JSON(parsing: response.body))?["data"].kind == .object else {
            throw NetworkError(.decoding, "The reply has no data. Is this the GraphQL endpoint?", response: response)
        }
        if call.graphQL?.suppliedSize != nil, (try? session.firstPage(of: call, in: response))?.next != nil {
            Console.report(["This is the first page. --all gives the rows of every page."])
        }
    }
}

/// The `errors` of the pages that had rows all the same, so that the list went on.
struct PageErrors {
    private static let mostLines: Int = 100

    private var lines: [String] = []
    private var count: Int = 0

    mutating func add(of page: Page<JSON>, to call: PreparedCall) {
        guard page.response.isSuccess, let errors = call.failure(in: page.response)?.graphQLErrors else { return }
        count += errors.count
        lines += errors.prefix(Self.mostLines - lines.count).map {
            "Page \(page.number), " + call.masking($0.description).prefix(300)
        }
    }

    /// It is empty if there were none.
    var report: [String] {
        guard count > 0 else { return [] }
        let amount = count == 1 ? "a GraphQL error" : "\(count) GraphQL errors"
        let rest = count > lines.count ? ["And \(count - lines.count) more."] : []
        return ["The rows came with \(amount), so some of their fields are null."] + lines + rest
    }
}

extension ErrorReport {
    /// Says where the output is, since a call that failed does not replace a file.
    func keeping(_ file: OutputFile) -> ErrorReport {
        let kept = file.keepPartial().map { ["What has come is kept in \($0)."] } ?? []
        return ErrorReport(exitStatus: exitStatus, lines: lines + kept)
    }
}
