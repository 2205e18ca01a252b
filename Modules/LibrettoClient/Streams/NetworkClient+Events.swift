import LibrettoPlumbing

extension NetworkClient {
    /// The server-sent events of `route`. Each loop sends the request, and leaving the loop ends the transfer.
    ///
    /// - Parameters:
    ///   - route: A request of any method. Its `Output` and `process` are not used.
    ///   - sentinel: The data of the event that ends the stream, such as `[DONE]`. That event is not given, and a
    ///     stream that ends without it throws.
    ///   - reconnects: Whether to ask again, with `Last-Event-ID`, when the connection drops or the reply ends. It holds
    ///     only for a safe method or a route that `isRepeatable`. A 204 or the sentinel then ends the stream.
    ///   - maxFailures: How many connections in a row may bring nothing before the stream throws.
    public func events(
        _ route: some Route, until sentinel: String? = nil, reconnects: Bool = false, maxFailures: Int = 5
    ) -> some AsyncSequence<ServerSentEvent<String>, any Error> & Sendable {
        let source = StreamSource(
            client: self, route: route, format: .events, sentinel: sentinel,
            reconnection: reconnects ? Reconnection(maxFailures: maxFailures) : nil)
        return RecordSequence(source: source) { _ in
            { ServerSentEvent(value: String(decoding: $0.data, as: UTF8.self), record: $0) }
        }
    }

    /// As `events(_:until:reconnects:maxFailures:)`, with each event's data decoded by the call's parser.
    ///
    /// Events with empty data are passed over, and so are those whose name is not among `names`, if those are given.
    /// `[DONE]`, which is not JSON, ends the stream even without a `sentinel`.
    public func events<Value: Sendable>(
        _ route: some Route, as type: Value.Type, named names: Set<String>? = nil, until sentinel: String? = nil,
        reconnects: Bool = false, maxFailures: Int = 5
    ) -> some AsyncSequence<ServerSentEvent<Value>, any Error> & Sendable {
        let source = StreamSource(
            client: self, route: route, format: .events, sentinel: sentinel, endsAtDoneMark: true,
            reconnection: reconnects ? Reconnection(maxFailures: maxFailures) : nil)
        return RecordSequence<ServerSentEvent<Value>>(source: source) { call in
            let decode = try call.parser.decoder(for: type, at: call.keyPath)
            return { record in
                guard !record.data.isEmpty, names?.contains(record.name) ?? true else { return nil }
                return ServerSentEvent(value: try decode(record.data), record: record)
            }
        }
    }

    /// The values of a reply in JSON Lines (NDJSON), decoded by the call's parser. Blank lines are passed over.
    ///
    /// Each loop sends the request, and leaving the loop ends the transfer. `sentinel` is the line that ends the
    /// stream: it is not given, and a stream that ends without it throws.
    public func jsonLines<Value: Sendable>(
        _ route: some Route, as type: Value.Type, until sentinel: String? = nil
    ) -> some AsyncSequence<Value, any Error> & Sendable {
        let source = StreamSource(client: self, route: route, format: .jsonLines, sentinel: sentinel)
        return RecordSequence<Value>(source: source) { call in
            let decode = try call.parser.decoder(for: type, at: call.keyPath)
            return { .some(try decode($0.data)) }
        }
    }
}
