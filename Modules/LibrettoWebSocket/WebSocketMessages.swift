/// The messages of a `WebSocket`, each turned into an element when it is asked for.
///
/// A loop that is left takes no message with it, so the next loop goes on from there.
public struct WebSocketMessages<Element: Sendable>: AsyncSequence, Sendable {
    typealias Convert = (WebSocketMessage) throws -> Element

    let socket: WebSocket
    let makeConverter: @Sendable () throws -> Convert

    public func makeAsyncIterator() -> Iterator { Iterator(messages: self) }

    /// Gives the elements in order.
    public struct Iterator: AsyncIteratorProtocol {
        let messages: WebSocketMessages
        var convert: Convert?

        /// Stays on the caller's actor, so that messages that came together cost no change of thread each.
        @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
        public mutating func next(isolation actor: isolated (any Actor)?) async throws -> Element? {
            try await advance(isolation: actor)
        }

        public mutating func next() async throws -> Element? { try await advance(isolation: nil) }

        private mutating func advance(isolation actor: isolated (any Actor)?) async throws -> Element? {
            if convert == nil { convert = try messages.makeConverter() }
            try Task.checkCancellation()
            repeat {
                if let message = messages.socket.takeReceived() { return try convert?(message) }
            } while try await messages.socket.receiveMore()
            return nil
        }
    }
}
