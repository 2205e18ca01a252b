import ExplorerSystem
import LibrettoPlumbing

/// Messages between the application and the worker. Each is its length in eight bytes, and then JSON.
struct MessagePipe: Sendable {
    let input: Descriptor
    let output: Descriptor

    func send(_ message: String) throws {
        let length = withUnsafeBytes(of: UInt64(message.utf8.count).bigEndian) { Data($0) }
        try output.write(length + Data(message.utf8))
    }

    /// `nil` once the other side has ended.
    func receive(upTo limit: Int = .max, deadline: ContinuousClock.Instant? = nil) throws -> Data? {
        let head = try input.read(upTo: 8, deadline: deadline)
        guard head.count == 8 else { return nil }
        let length = head.reduce(0) { $0 << 8 | Int($1) }
        guard length <= limit else {
            throw SystemError("It handed over more than the limit of \(ByteSize.exact(limit)) at once.")
        }
        let message = try input.read(upTo: length, deadline: deadline)
        return message.count == length ? message : nil
    }
}
