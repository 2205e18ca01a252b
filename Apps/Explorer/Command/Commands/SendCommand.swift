import Libretto
import LibrettoPlumbing

/// Sends one request, and prints its body, saves it, or walks its list.
struct SendCommand {
    private let invocation: Invocation

    init(_ invocation: Invocation) { self.invocation = invocation }

    /// `get`, `post` and the other methods.
    func sendToAddress() async throws {
        let settings = try CallSettings(invocation)
        let url = try Address.resolve(invocation.operands[0], under: settings.baseURL, client: invocation.client)
        let method = HTTPMethod(rawValue: invocation.command.rawValue.uppercased())
        var request = NetworkRequest(method: method, url: url, headers: settings.headers)
        request.secretNames = settings.secretNames
        if let data = try RequestData(invocation.data) {
            request.body = data.body
            request.headers["Content-Type"] = request.headers["Content-Type"] ?? data.contentType
        }
        try await send(request)
    }

    /// `parameters` are those that the operation's description lists.
    func send(_ request: NetworkRequest, parameters: [PageParameter] = []) async throws {
        if invocation.lists { return try await ListCommand(invocation).run(request, parameters: parameters) }
        let isLarge = request.body.map { $0.length ?? .max > 1 << 20 } ?? false
        let bar = TransferBar(delay: isLarge || invocation.outputFile != nil ? .zero : .milliseconds(300))
        let client = bar.attached(to: invocation.client)
        defer { Console.status(nil) }
        if let file = invocation.outputFile, request.method != .head {
            return try await save(request, to: file, with: client)
        }
        let response = try await client.response(for: BasicRequest(request))
        Console.status(nil)
        try show(response, to: request.method)
    }

    private func save(_ request: NetworkRequest, to file: String, with client: NetworkClient) async throws {
        let destination = try Destination(file)
        do {
            var size: Int64 = 0
            for try await chunk in try await client.stream(BasicRequest(request)).body {
                size += Int64(chunk.count)
                if let limit = invocation.maxBody, size > limit {
                    throw Failure("The response is larger than \(ByteSize.exact(limit)). Raise --max-body.")
                }
                try destination.write(chunk)
            }
            try destination.finish()
            if Console.showsProgress { Console.note("Saved \(ByteSize.rounded(size)) to \(file).") }
        } catch let error as NetworkError {
            guard let response = error.response, response.error?.kind == error.kind else { throw error }
            Console.status(nil)
            try show(response, to: request.method)
        }
    }

    private func show(_ response: NetworkResponse, to method: HTTPMethod) throws {
        // A 304 is the answer that a conditional request hopes for.
        let error = response.status == 304 ? nil : response.error
        do {
            if method == .head {
                let lines = ["HTTP \(response.status)"] + response.headers.map { "\($0.name): \($0.value)" }
                try Destination.write(lines.map { $0 + "\n" }.joined(), to: error == nil ? invocation.outputFile : nil)
            } else {
                try BodyDisplay.print(response)
            }
        } catch let failure as FileError where failure.code == EPIPE && error != nil {
            // The status still decides how the command ends.
        }
        if let error { throw error }
    }
}
