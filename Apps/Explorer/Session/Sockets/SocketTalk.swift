import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// The two tasks of a `LiveSocket`: one reads the server's messages, and one takes the call's steps.
struct SocketTalk: Sendable {
    struct State: Sendable {
        /// Those that nobody has taken yet. No more is read from the server until there are none.
        var entries: [SocketEntry] = []
        var receivedCount: Int = 0
        var isListening: Bool = true
        var isSpeaking: Bool = true
        var isAcknowledged: Bool = false
        /// Whether listening has stopped though the server could have sent more.
        var isCutOff: Bool = false
        /// Whether nobody is there to give up on a server that does not answer.
        var hasBoundedWaits: Bool = false
        var failure: (any Error)?

        var isOver: Bool { !isListening && !isSpeaking }
    }

    let socket: WebSocket
    let call: PreparedCall
    let script: SocketScript
    let state: Monitor<State> = Monitor(State())
    /// How long an answer may take.
    private let patience: Duration
    private let graphQL: GraphQLSocket?

    init(_ socket: WebSocket, of call: PreparedCall, script: SocketScript, patience: Duration) {
        self.socket = socket
        self.call = call
        self.script = script
        self.patience = patience
        graphQL = script.graphQLRequest.map { GraphQLSocket(socket: socket, request: $0) }
    }

    func listen() async {
        do {
            while try await socket.receiveMore() {
                guard try await takeReceived() else { return state.update { $0.isListening = false } }
                try await state.wait { $0.entries.contains { !$0.isSent } ? nil : () }
            }
            if let graphQL { throw graphQL.fault("The server closed the WebSocket before the subscription ended.") }
            state.update { $0.isListening = false }
        } catch {
            fail(with: error)
        }
    }

    func speak() async {
        do {
            if let graphQL {
                try await graphQL.begin()
                try await wait(for: "accept the connection", isBounded: true, until: \.isAcknowledged)
            }
            try await takeSteps()
            state.update { $0.isSpeaking = false }
        } catch {
            // A socket that has ended is read to its end first, and a failure there says more.
            if socket.hasEnded { _ = try? await state.wait { $0.isListening ? nil : () } }
            fail(with: error)
        }
    }

    func send(_ message: SpannedText) async throws {
        let whole = WebSocketMessage(data: message.data, isBinary: String(validUTF8: message.data) == nil)
        // It is noted first, so that its answer cannot come before it.
        state.update { if !$0.isOver { $0.entries.append(SocketEntry(message: whole, sent: message)) } }
        try await socket.send(whole)
    }

    func fail(with error: any Error) {
        state.update { state in
            if !state.isOver { state.failure = error }
            state.isListening = false
            state.isSpeaking = false
        }
    }

    /// Stops listening once the steps are done and a `pause` has passed with no message, or that many pauses have.
    func endWhenQuiet(for pause: Duration, atMost pauses: Int) async throws {
        var count = try await state.wait { $0.isSpeaking ? nil : $0.receivedCount }
        for _ in 0..<pauses {
            try await Sleep.wait(for: pause)
            let before = exchange(&count, with: state.withLock { $0.receivedCount })
            if before == count { break }
        }
        state.update { $0.isCutOff = exchange(&$0.isListening, with: false) }
    }

    /// Fails it unless the server ends the subscription in time.
    func awaitCompletion() async throws {
        try await Sleep.wait(for: patience)
        let reason =
            "The subscription did not end. If it has no end, add a line of === wait-for-server for each result."
        fail(with: NetworkError(.timeout, reason, response: socket.response))
    }

    /// Says whether more is to come.
    private func takeReceived() async throws -> Bool {
        var entries: [SocketEntry] = []
        defer {
            state.update { state in
                if state.isListening { state.entries += entries }
                state.receivedCount += entries.count
            }
        }
        while let message = socket.takeReceived() {
            let step = try await graphQL?.take(message, isAcknowledged: state.withLock { $0.isAcknowledged })
            switch step ?? .result(SocketEntry(message: message)) {
            case .result(let entry): entries.append(entry)
            case .acknowledgement: state.update { $0.isAcknowledged = true }
            case .end(let errors):
                if let errors { entries.append(errors) }
                return false
            case .other: break
            }
        }
        return true
    }

    private func takeSteps() async throws {
        var awaited = 0
        var hasWaited = false
        for step in script.steps {
            switch step {
            case .send(let message):
                // What has come by now is no answer to the messages from here on.
                if exchange(&hasWaited, with: false) { awaited = state.withLock { $0.receivedCount } }
                try await send(message)
            case .waitForServer:
                awaited += 1
                hasWaited = true
                try await wait(for: "send message \(awaited)") { [awaited] in $0.receivedCount >= awaited }
            }
        }
    }

    private func wait(for deed: String, isBounded: Bool = false, until isDone: (State) -> Bool) async throws {
        let timer = Task {
            try await Sleep.wait(for: patience)
            guard isBounded || state.withLock({ $0.hasBoundedWaits }) else { return }
            fail(with: NetworkError(.timeout, "The server did not \(deed) in time.", response: socket.response))
        }
        defer { timer.cancel() }
        let last = try await state.wait { isDone($0) || !$0.isListening ? $0 : nil }
        if isDone(last) { return }
        let reason = "The server came to its end, and did not \(deed)."
        throw NetworkError(.connectionLost, reason, response: socket.response)
    }
}
