import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// Reads a live reply or a WebSocket into a result, until it ends or the user stops it.
struct StreamController: Controller {
    /// The least time between two repaints for new rows, which leaves the screen's thread free for keys.
    private static let frame: Duration = .milliseconds(40)

    let workspace: Workspace
    let results: ResultController

    /// Shows the reply to `sent`. `retry` sends that again.
    func open(_ reply: LiveReply, of sent: FormCall, retry: @escaping () -> Void) {
        let rows = StreamRows(reply, limit: sent.session.settings.limits.maxBodySize)
        let check = sent.audit?.start(reply, to: sent.call, baseURL: sent.session.baseURL)
        show(rows, in: StreamState(reply.format), head: reply.head, of: sent, check: check, retry: retry)
    }

    /// Shows the messages of the socket that `sent` has opened.
    func open(_ socket: LiveSocket, of sent: FormCall, retry: @escaping () -> Void) {
        let stream = StreamState(socket)
        stream.mayWrite = sent.call.isWrite
        show(SocketRows(socket, of: sent.call), in: stream, head: socket.head, of: sent, check: nil, retry: retry)
    }

    /// Whether the result has an open socket that the user may send on.
    var canSend: Bool { results.root?.stream.map { $0.phase == .live && $0.socket?.takesMessages == true } ?? false }

    /// A protected profile needs its name typed before the first message of a socket.
    func askForMessage() {
        guard let stream = results.root?.stream, let sent = results.root?.origin else { return }
        if !stream.mayWrite, let name = sent.session.profileGuardingWrites {
            return window.askForName(name, title: "Send messages on this WebSocket?", [sent.title]) {
                stream.mayWrite = true
                askForMessage()
            }
        }
        let prompt = Prompt("Send:", placeholder: "a message") { text in
            // The line stays, so that the next message is not taken for keys.
            if send(text.trimmed, on: stream, of: sent) { askForMessage() }
        }
        window.present(prompt)
    }

    /// Says whether it is on its way. It joins the form's body, so that it is copied and saved with the call.
    private func send(_ text: String, on stream: StreamState, of sent: FormCall) -> Bool {
        guard !text.isEmpty else { return false }
        var filler = TemplateFiller(variables: TemplateVariables(), environment: sent.session.settings.environment)
        let message = filler.fill(message: Template(typed: text))
        var fault = stream.phase == .live ? filler.takeFaults().first.map { "\($0)" } : "The WebSocket is closed."
        if SocketScript.isSeparator(text) { fault = "=== parts the messages of a body." }
        guard let socket = stream.socket, fault == nil else {
            window.warn("\(fault ?? "") The message was not sent.")
            return false
        }
        sent.form.add(message: text)
        results.root?.follow()
        stream.lastSending = Task { [earlier = stream.lastSending] in
            await earlier?.value
            do { try await socket.send(message) } catch { socket.fail(with: error) }
        }
        return true
    }

    private func show(
        _ rows: some RowSource, in stream: StreamState, head: NetworkResponse, of sent: FormCall,
        check: (@Sendable ([StreamRecord]) -> Void)?, retry: @escaping () -> Void
    ) {
        let result = ResultView(title: sent.title, origin: sent, reply: Reply(streamHead: head), stream: stream)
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
        _ rows: some RowSource, post: (ActivityController.Update) -> Void,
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
