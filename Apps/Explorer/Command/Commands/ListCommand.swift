import ExplorerExport
import Libretto

/// `--all`: writes every item of every page as it comes.
struct ListCommand {
    private let invocation: Invocation

    init(_ invocation: Invocation) { self.invocation = invocation }

    func run(_ request: NetworkRequest, parameters: [PageParameter]) async throws {
        guard [.get, .post, "QUERY"].contains(request.method) else {
            throw Failure.usage("--all sends a request many times, so it is for GET and POST, not \(request.method).")
        }
        let destination = try Destination(invocation.outputFile)
        let writer = ItemWriter(format: invocation.format, isLive: destination.isLive, output: destination.write)
        let list = invocation.listRequest(for: BasicRequest(request), parameters: parameters)
        var pages = invocation.client.pages(list).makeAsyncIterator()
        var (count, progress) = (0, "0 items")
        let limit = invocation.maxItems ?? .max
        do {
            while count < limit, let page = try await Self.next(&pages, parser: invocation.client.parser) {
                let items = page.elements.prefix(limit - count)
                try writer.write(items)
                count += items.count
                progress = "\(count)\(page.total.map { " of \($0)" } ?? "") items, by \(page.style)"
                Console.status(progress)
            }
        } catch  where error is NetworkError || error is CancellationError {
            try? writer.finish()
            var failure = Failure(error)
            if error is CancellationError { failure.lines = ["Interrupted."] }
            if count > 0 {
                let place = destination.keepPartial().map { " to \($0)" } ?? ""
                failure.lines.append(
                    "\(count) \(count == 1 ? "item was" : "items were") written\(place); the list is not whole.")
            }
            if let marker = pages.marker, count > 0 || list.marker != nil, (error as? NetworkError)?.kind != .paging {
                failure.lines.append("For the rest, run the same command with --resume \(marker)")
            }
            throw failure
        }
        try writer.finish()
        try destination.finish()
        if Console.showsProgress { Console.note(progress) }
    }

    /// Items are printed from their own text, which keeps key order and digits. Another parser still has to accept it.
    private static func next(_ pages: inout PageSequence<JSON>.Iterator, parser: any BodyParser) async throws -> Page<
        JSON
    >? {
        var ahead = pages
        guard let page = try await ahead.next() else { return nil }
        if !(parser is FastJSONParser), !page.elements.isEmpty {
            _ = try page.response.decode(AnyValue.self, parser: parser)
        }
        pages = ahead
        return page
    }

    private struct AnyValue: Decodable {
        init(from decoder: any Decoder) {}
    }
}
