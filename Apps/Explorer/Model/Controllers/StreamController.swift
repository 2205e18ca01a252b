import ExplorerSession
import Libretto
import LibrettoPlumbing

/// Reads a live reply into a result, until it ends or the user stops it.
struct StreamController: Controller {
    /// The least time between two repaints for new rows, which leaves the screen's thread free for keys.
    private static let frame: Duration = .milliseconds(40)

    let workspace: Workspace
    let results: ResultController

    /// Shows the reply to `sent`. `retry` sends that again.
    func open(_ reply: LiveReply, of sent: FormCall, retry: @escaping () -> Void) {
        let stream = StreamState(reply.format)
        let result = ResultView(title: sent.title, origin: sent, reply: Reply(streamHead: reply.head), stream: stream)
        // What has come and is not yet on the screen. It is bounded too, since an editor may hold the screen's thread.
        let inbox = Lock(StreamWindow())
        let takeUp = { [results] in
            result.receive(inbox.withLock { exchange(&$0, with: StreamWindow()) })
            if results.root === result { results.pages.onRows(result) }
        }
        var reading = Activity(title: sent.title, verb: "Streaming")
        reading.onArrival = takeUp
        reading.onCancel = { [window] in
            takeUp()
            stream.phase = .stopped
            if window.notice != nil { window.warn("Stopped. What has come is kept.") }
        }
        results.show([result])
        let rows = StreamRows(reply, limit: sent.session.settings.limits.maxBodySize)
        let check = sent.audit?.start(reply, to: sent.call, baseURL: sent.session.baseURL)
        activity.run(reading) { post in
            try await Self.read(rows, post: post) { batch in
                check?(batch.records)
                let more = StreamWindow(batch)
                inbox.withLock { $0.append(more) }
            }
        } then: { [errors] outcome in
            takeUp()
            switch outcome {
            case .success(let remark):
                stream.phase = .ended
                stream.remark = remark
            case .failure(let error):
                let entry = ErrorEntry(diagnosis: Diagnosis(error, of: sent.call), subject: sent.subject, retry: retry)
                stream.phase = .broken
                result.pageFailure = entry
                errors.add(entry)
            }
        }
    }

    /// Returns what there is to say about the end.
    private static func read(
        _ rows: StreamRows, post: (ActivityController.Update) -> Void,
        hold: @escaping @Sendable (StreamRows.Batch) -> Void
    ) async throws
        -> String?
    {
        let (arrivals, arrival) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
        async let remark: String? = {
            defer { arrival.finish() }
            var rows = rows
            while let batch = try await rows.next() {
                hold(batch)
                arrival.yield()
            }
            return rows.remark
        }()
        for await _ in arrivals {
            post(.arrival)
            try await Sleep.wait(for: frame)
        }
        return try await remark
    }
}
