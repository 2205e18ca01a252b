import ExplorerExport
import ExplorerSession
import Libretto

/// `--all`: writes every item of every page as it comes.
struct ListCommand {
    let listing: Invocation.Listing
    let outputPath: String?

    func run(_ call: PreparedCall, in session: Session) async throws {
        let method = call.request.method
        guard [.get, .post, "QUERY"].contains(method) else {
            throw UsageError("--all sends a request many times, so it is for GET and POST, not \(method).")
        }
        let destination = try Destination(outputPath)
        let writer = ItemWriter(format: listing.format, isLive: destination.isLive, output: destination.write)
        let limit = listing.maxItems ?? .max
        var count = 0
        var progress = "0 items"
        var marker = listing.marker
        do {
            for try await case .page(let page) in session.events(of: call, as: .pages(from: marker)) {
                let items = page.elements.prefix(limit - count)
                try writer.write(items)
                count += items.count
                marker = page.next
                progress = "\(count)\(page.total.map { " of \($0)" } ?? "") items, by \(page.style)"
                Console.status(progress)
                if count == limit { break }
            }
        } catch  where error is NetworkError || error is CancellationError {
            try? writer.finish()
            var report = ErrorReport(error, of: call)
            if error is CancellationError { report.lines = ["Interrupted."] }
            if count > 0 {
                let place = destination.keepPartial().map { " to \($0)" } ?? ""
                report.lines.append(
                    "\(count) \(count == 1 ? "item was" : "items were") written\(place); the list is not whole.")
            }
            if let marker, count > 0 || listing.marker != nil, (error as? NetworkError)?.kind != .paging {
                report.lines.append("For the rest, run the same command with --resume \(marker)")
            }
            throw report
        }
        try writer.finish()
        try destination.finish()
        if Console.showsProgress { Console.note(progress) }
    }
}
