import ExplorerCatalog
import ExplorerSession
import Libretto
import LibrettoPlumbing

/// Writes a reply of a streaming type as it arrives: its bytes, or its rows.
struct StreamCommand {
    private let reply: LiveReply
    private let call: PreparedCall
    private let settings: SessionSettings
    /// Set with `--check`.
    private let check: (([StreamRecord]) -> Void)?

    init(_ reply: LiveReply, to call: PreparedCall, in session: Session, holdingTo audit: ReplyAudit?) {
        self.reply = reply
        self.call = call
        settings = session.settings
        check = audit?.start(reply, to: call, baseURL: session.baseURL)
    }

    /// Copies the body to standard output. `maxBody` bounds the whole of it.
    func copy(maxBody: Int?) async throws {
        let output = try OutputFile(nil)
        // It is read to name the place of a failure, and for `--check`.
        var parser = StreamParser(reply.format, limit: settings.limits.maxBodySize)
        var room = maxBody ?? .max
        var isInsideLine = false
        func readRecords() throws {
            var records: [StreamRecord] = []
            while let record = try parser.next() { records.append(record) }
            check?(records)
        }
        defer {
            // A terminal is shown whole lines.
            if isInsideLine, Console.output.isTerminal { try? output.write(Data([0x0A])) }
        }
        do {
            for try await chunk in reply.body {
                let allowed = chunk.prefix(room)
                room -= allowed.count
                try output.write(allowed)
                if let last = allowed.last { isInsideLine = last != 0x0A }
                parser.append(allowed)
                try readRecords()
                if let maxBody, allowed.count < chunk.count {
                    throw NetworkError(
                        .tooLarge, "The response is larger than the limit of \(ByteSize.exact(maxBody)).")
                }
            }
            parser.finish()
            try readRecords()
        } catch let error as StreamRecordTooLarge {
            throw NetworkError(.tooLarge, error.description, response: reply.head)
        } catch {
            throw reply.failure(error, at: parser.position)
        }
    }

    /// Writes a row for each event or line, to `destination`.
    func list(_ listing: Invocation.Listing, to destination: OutputFile) async throws {
        guard !settings.list.describesPages else {
            throw ApplicationError(
                "The reply is a stream, which has no pages.\nLeave out the options that say how a list is paged.")
        }
        let isFinite = reply.head.headers["Content-Length"] != nil
        let output = StreamOutput(destination, as: listing.shape, from: reply.format, isFinite: isFinite)
        var rows = StreamRows(reply, limit: settings.limits.maxBodySize)
        let limit = listing.maxItems ?? .max
        var room = limit
        var hasFailed = false
        do {
            while room > 0, let batch = try await rows.next() {
                let wanted = Array(batch.rows.prefix(room))
                room -= wanted.count
                check?(Array(batch.records.prefix(wanted.count)))
                try output.add(wanted)
                for number in batch.errorNumbers where number <= limit {
                    Console.report(["The server sent an error as event \(number)."])
                    hasFailed = true
                }
            }
            try output.flush()
            if room > 0, let remark = rows.remark { throw ApplicationError(remark) }
            if hasFailed { throw ApplicationError("The stream reported a failure.") }
            if room > 0, reply.head.headers["Link"]?.lowercased().contains("next") ?? false {
                throw ApplicationError("The reply links to a next one, and the links of a stream are not followed.")
            }
        } catch let error as FileError {
            throw error
        } catch {
            throw output.report(error, of: call, in: destination)
        }
        try destination.finish()
        Console.report(output.remarks)
    }
}
