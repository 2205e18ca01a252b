import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// Writes the messages of a WebSocket as they come: their text, or their rows.
struct SocketCommand {
    private static let unusable: [Option] = [
        .continueDownload, .stream, .check, .items, .next, .cursorParam, .paging, .backwards, .parallel, .resume,
    ]

    let invocation: Invocation
    let call: PreparedCall
    let session: Session

    /// - Parameter showRefusal: Takes the reply to a handshake that is refused, and throws its error.
    func run(showRefusal: (NetworkResponse) throws -> Void) async throws {
        if let option = Self.unusable.first(where: invocation.has) {
            throw UsageError("--\(option.rawValue) does not apply to a WebSocket.")
        }
        let destination = try OutputFile(invocation.outputPath)
        for try await event in session.events(of: call, as: .live) {
            switch event {
            case .head(let response):
                try invocation.printHeadIfAsked(of: response)
                try showRefusal(response)
            case .socket(let socket):
                defer { socket.abort() }
                try invocation.printHeadIfAsked(of: socket.head)
                try await write(socket, to: destination)
            default: break
            }
        }
    }

    private func write(_ socket: LiveSocket, to destination: OutputFile) async throws {
        let output = invocation.listing.map {
            StreamOutput(destination, as: $0.shape, from: .jsonLines, isFinite: false)
        }
        let input = invocation.command == .get ? InputLines(to: socket, in: session) : nil
        let closing = Task { [closes = invocation.has(.close)] in
            guard closes else { return }
            try await input?.waitForEnd()
            try await socket.close()
        }
        defer { closing.cancel() }
        var room = invocation.listing?.maxItems ?? .max
        var hasErrors = false
        do {
            while room > 0, let entries = try await socket.next() {
                var rows: [JSON] = []
                var bytes = Data()
                for entry in entries where !entry.isSent && rows.count < room {
                    if output == nil { bytes += printed(entry, to: destination) } else { rows += entry.rows(of: call) }
                    guard let failure = entry.failure else { continue }
                    Console.report(failure.graphQLErrors.prefix(100).map { call.masking($0.description) })
                    hasErrors = true
                }
                if let output { try output.add(Array(rows.prefix(room))) } else { try destination.write(bytes) }
                room -= rows.count
            }
            // A server that is not read may stop reading.
            let dropping = Task { while try await socket.next() != nil {} }
            defer { dropping.cancel() }
            try await input?.finish(needsEnd: room > 0)
            try await socket.finish()
            try output?.flush()
        } catch let error as FileError {
            throw error
        } catch {
            throw output?.report(error, of: call, in: destination)
                ?? ErrorReport(error, of: call).keeping(destination)
        }
        guard !hasErrors else {
            let lines = ["The subscription had GraphQL errors, so its results are not whole."]
            throw ErrorReport(exitStatus: 1, lines: lines).keeping(destination)
        }
        try destination.finish()
        Console.report(output?.remarks ?? [])
        if room > 0, let remark = socket.remark { Console.report([remark]) }
    }

    private func printed(_ entry: SocketEntry, to destination: OutputFile) -> Data {
        entry.message.isBinary && destination.isTerminal ? entry.value.data + [0x0A] : entry.line
    }
}
