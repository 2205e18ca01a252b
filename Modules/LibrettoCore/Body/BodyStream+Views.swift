import LibrettoPlumbing
import Synchronization

extension BodyStream {
    /// A stream of bytes that are already in memory.
    public init(_ data: Data) {
        let pending = Mutex<Data?>(data.isEmpty ? nil : data)
        self.init { pending.withLock { $0.take() } }
    }

    struct Bytes: AsyncSequence, Sendable {
        let chunks: BodyStream

        func makeAsyncIterator() -> Iterator { Iterator(chunks: chunks.makeAsyncIterator()) }

        struct Iterator: AsyncIteratorProtocol {
            var chunks: BodyStream.AsyncIterator
            var pending: ArraySlice<UInt8> = ArraySlice<UInt8>()

            mutating func next() async throws -> UInt8? {
                while pending.isEmpty {
                    guard let chunk = try await chunks.next() else { return nil }
                    pending = ArraySlice(chunk)
                }
                return pending.removeFirst()
            }
        }
    }

    struct Lines: AsyncSequence, Sendable {
        let chunks: BodyStream

        func makeAsyncIterator() -> Iterator { Iterator(stream: chunks, chunks: chunks.makeAsyncIterator()) }

        struct Iterator: AsyncIteratorProtocol {
            let stream: BodyStream
            var chunks: BodyStream.AsyncIterator
            var pending: ArraySlice<UInt8> = ArraySlice<UInt8>()
            var followsReturn: Bool = false
            var isFirst: Bool = true

            mutating func next() async throws -> String? {
                var line: [UInt8] = []
                while true {
                    if pending.isEmpty {
                        guard let chunk = try await chunks.next() else { return line.isEmpty ? nil : text(of: line) }
                        pending = ArraySlice(chunk)
                        continue
                    }
                    if followsReturn, pending.first == 0x0A { pending.removeFirst() }
                    followsReturn = false
                    let end = pending.firstIndex { $0 == 0x0A || $0 == 0x0D } ?? pending.endIndex
                    line += pending[..<end]
                    pending = pending[end...]
                    guard line.count <= stream.maxLineLength else { throw stream.exceeded(stream.maxLineLength) }
                    if let terminator = pending.popFirst() {
                        followsReturn = terminator == 0x0D
                        return text(of: line)
                    }
                }
            }

            private mutating func text(of line: [UInt8]) -> String {
                defer { isFirst = false }
                let bytes = line.dropFirst(isFirst && line.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
                return String(validating: bytes, as: UTF8.self) ?? String(latin1: bytes)
            }
        }
    }
}
