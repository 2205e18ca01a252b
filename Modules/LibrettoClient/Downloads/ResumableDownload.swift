import LibrettoPlumbing

/// A download that goes on from what an earlier one left, and leaves what it has for a later one.
///
/// Invariant: while there is a record, the partial file holds only bytes of the version that it names.
struct ResumableDownload {
    private var call: Call
    private let file: PartialFile
    private let recordPath: String
    /// Told here and not by the transport, which would count from the start of the range.
    private let progress: TransferProgress.Handler?

    init(_ call: Call, to path: String) throws {
        let headers = call.request.headers
        guard call.request.method == .get, headers["Range"] == nil, headers["If-Range"] == nil else {
            throw InvalidRequest("Only a GET with no Range or If-Range of its own can be resumed.")
        }
        self.call = call
        progress = self.call.context.downloadProgress.take()
        if headers["Accept-Encoding"] == nil { self.call.request.headers["Accept-Encoding"] = "identity" }
        file = try PartialFile(for: path)
        recordPath = file.path + ".json"
    }

    func run() async throws -> NetworkResponse {
        let record = try ResumeRecord.read(at: recordPath)
        do {
            let response = try await fetch(after: record)
            // The record goes first, while the lock still keeps others from writing theirs.
            try removeRecord()
            try file.commit()
            return call.withFinalTrace(response)
        } catch {
            if file.size == 0 || access(recordPath, F_OK) != 0 {
                try? removeRecord()
                file.discard()
            }
            throw error
        }
    }

    private func fetch(after record: ResumeRecord?) async throws -> NetworkResponse {
        if let record, record.isFor(call.request), file.size > 0 {
            if let response = try await fetchRest(of: record) { return response }
        } else if file.size > 0 {
            call.context.record(
                .resume, "Started again: the partial file is not known to be of this request and version.")
        }
        let (body, response) = try await call.stream()
        try await replaceAll(with: body, of: response, after: nil)
        return response
    }

    /// `nil` if the whole has to be asked for.
    private func fetchRest(of record: ResumeRecord) async throws -> NetworkResponse? {
        let start = file.size
        // A server may send less than was asked for. Each turn adds at least a byte.
        while true {
            var ranged = call
            ranged.request.headers["Range"] = "bytes=\(file.size)-"
            ranged.request.headers["If-Range"] = record.validator
            let reply: (body: BodyStream, response: NetworkResponse)
            do {
                reply = try await ranged.stream()
            } catch let error as NetworkError where error.statusCode == 416 {
                call.context.record(.resume, "Started again: the server has nothing past the partial file's end.")
                return nil
            }
            guard [200, 206].contains(reply.response.status) else {
                let reason = "The server answered the request for the rest with status \(reply.response.status)."
                throw NetworkError(.invalidResponse, reason, response: reply.response)
            }
            guard reply.response.status == 206 || reply.response.isPart else {
                call.context.record(.resume, "Started again: the file has changed, or the server cannot resume.")
                try await replaceAll(with: reply.body, of: reply.response, after: record)
                return reply.response
            }
            let version = await validator(of: reply.response, after: record)
            guard let range = record.continuation(in: reply.response, ofVersion: version, from: file.size) else {
                call.context.record(.resume, "Started again: the server's part is not known to fit the partial file.")
                reply.body.cancel()
                return nil
            }
            try await append(reply.body, total: range.total)
            guard file.size == range.bytes.upperBound else {
                let isShort = file.size < range.bytes.upperBound
                if !isShort { try removeRecord() }
                throw NetworkError(
                    isShort ? .connectionLost : .invalidResponse, "The body does not fit its Content-Range.",
                    response: reply.response)
            }
            guard file.size == range.total else { continue }
            call.context.record(.resume, "Resumed after \(ByteSize.rounded(start)).")
            return reply.response
        }
    }

    /// A part that answers `If-Range` need not repeat `Last-Modified` (RFC 9110, section 15.3.7). As some servers ignore
    /// `If-Range`, a HEAD then has to show it.
    private func validator(of part: NetworkResponse, after record: ResumeRecord) async -> String? {
        if let stated = part.headers["ETag"] ?? part.headers["Last-Modified"] { return stated }
        guard HTTPDate.parse(record.validator) != nil else { return nil }
        var head = call
        head.request.method = .head
        return try? await head.stream().1.headers["Last-Modified"]
    }

    private func replaceAll(with body: BodyStream, of response: NetworkResponse, after earlier: ResumeRecord?)
        async throws
    {
        try response.requireWhole()
        try removeRecord()
        try file.empty()
        var record = ResumeRecord(response, to: call.request)
        // A body that ends by closing the connection can be held to the length that this version had before.
        if let earlier, record?.validator == earlier.validator, record?.length == nil {
            record?.length = earlier.length
        }
        try record?.write(to: recordPath)
        let isCompressed = response.headers["Content-Encoding"] != nil
        try await append(body, total: isCompressed ? nil : response.headers["Content-Length"].flatMap { Int64($0) })
        if let length = record?.length, file.size < length {
            throw NetworkError(
                .connectionLost, "The body ended after \(file.size) of \(length) bytes.", response: response)
        }
        progress?(TransferProgress(completed: file.size, total: file.size))
    }

    private func append(_ body: BodyStream, total: Int64?) async throws {
        for try await chunk in body {
            try file.append(chunk)
            progress?(TransferProgress(completed: file.size, total: total))
        }
    }

    private func removeRecord() throws {
        guard unlink(recordPath) == 0 || errno == ENOENT else { throw FileError("remove", recordPath) }
    }
}
