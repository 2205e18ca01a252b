import ExplorerScreen
import ExplorerStorage
import Libretto
import LibrettoPlumbing

/// A request that is ready to go, with the form that it came from.
struct Call {
    let request: NetworkRequest
    let sheet: Sheet
    /// The form's values at the time.
    let stored: StoredRequest
    /// Which credentials it lacks, to tell if the server refuses it.
    let advice: [String]

    var title: Line {
        Line(request.method.rawValue, .method(request.method.rawValue).bold)
            + " \(Redactor(request: request).url(request.url))"
    }

    var subject: String {
        "\(request.method) \(sheet.endpoint?.path ?? Redactor(request: request).text(request.url.path))"
    }
}

extension Explorer {
    /// Checks the form and sends it.
    func send(_ sheet: Sheet) {
        guard let call = prepare(sheet) else { return }
        sheet.form.select(sheet.form.index)
        send(call)
    }

    /// Asks first, unless the method only reads.
    func send(_ call: Call) {
        guard !call.request.method.isSafe else { return start(call) }
        var lines = [call.title, "", Line("This may change data on the server.", .warning)]
        if let profile { lines.append(.fact("Profile", profile.stored.name, margin: 8)) }
        if let length = call.request.body?.length { lines.append(.fact("Body", ByteSize.rounded(length), margin: 8)) }
        confirm("Send this \(call.request.method)?", lines, verb: "send") { self.start(call) }
    }

    func resend() {
        guard let call = results.first?.call else {
            notice = Line("Nothing has been sent yet.", .warning)
            return
        }
        send(call.sheet)
    }

    /// Stops what the user is waiting for, and says whether there was something.
    func cancel() -> Bool {
        guard let stopped = activity.take() else { return false }
        jobs.cancel(.call)
        notice = Line("Cancelled.", .warning)
        stopped.onCancel()
        return true
    }

    /// Runs one thing at a time where the user can see and cancel it.
    func wait<Value: Sendable>(
        for activity: Activity, _ work: @escaping @Sendable (NetworkClient) async throws -> Value,
        then finish: @escaping (Result<Value, any Error>) -> Void
    ) {
        self.activity.take()?.onCancel()
        self.activity = activity
        let client = activity.watching(settings.client)
        jobs.start(.call) {
            try await work(client)
        } then: {
            self.activity = nil
            finish($0)
        }
    }

    private func start(_ call: Call) {
        var activity = Activity(title: call.title, verb: "Waiting for the reply")
        activity.onCancel = { [self] in
            record(call, outcome: "cancelled")
            if !call.request.method.isSafe { notice = Line("Cancelled. The server may have acted on it.", .warning) }
        }
        (results, sheet, focus) = ([], call.sheet, .result)
        let (request, opensDescriptions) = (call.request, call.sheet.opensDescriptions)
        let paging = settings.paging(BasicRequest(request), call.sheet.pageParameters)
        wait(for: activity) { client in
            try await Arrival.fetch(request, paging: paging, opensDescriptions: opensDescriptions, with: client)
        } then: { [self] outcome in
            switch outcome {
            case .success(.catalog(let catalog)): open(catalog)
            case .success(.reply(let reply)): show(reply, error: reply.error, of: call)
            case .failure(let error): show(nil, error: error, of: call)
            }
        }
    }

    private func show(_ reply: Reply?, error: (any Error)?, of call: Call) {
        var failure = error.map { Failure($0, in: call.subject) { self.send(call) } }
        if [401, 403].contains(reply?.response?.status) { failure?.advice = call.advice }
        if let failure {
            log(failure)
            call.sheet.mark(failure.network?.fieldErrors ?? [])
        }
        results = [ResultView(title: call.title, call: call, reply: reply, failure: failure)]
        record(call, outcome: failure?.outcome ?? reply?.response.map { String($0.status) } ?? "")
    }
}
