import Dispatch
import Synchronization

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif
#if canImport(Glibc)
import Glibc
#endif

/// The demo API on a loopback port. It serves from a thread of its own until `stop()`, even if this object is released.
public final class DemoServer: Sendable {
    /// Why the server could not start.
    public struct Failure: LocalizedError, CustomStringConvertible {
        public let description: String

        public var errorDescription: String? { description }
    }

    /// The root of the API, without a trailing slash.
    public let url: URL
    /// Closing this end of a socket pair is what wakes the loop and ends it.
    private let leash: Mutex<Int32?>
    private let finished: DispatchSemaphore = DispatchSemaphore(value: 0)

    /// Starts serving. Port 0 takes any free port.
    public init(port: Int = 0) throws {
        let (listener, boundPort) = try Self.listen(on: port)
        var ends: [Int32] = [-1, -1]
        guard let url = URL(string: "http://127.0.0.1:\(boundPort)"), socketpair(AF_UNIX, streamSocket, 0, &ends) == 0
        else {
            let failure = Self.systemFailure(port: port)
            close(listener)
            throw failure
        }
        for descriptor in ends + [listener] { prepare(descriptor) }
        self.url = url
        leash = Mutex(ends[0])
        let loop = EventLoop(listener: listener, leash: ends[1], api: WeatherAPI(origin: url.absoluteString))
        guard loop.start(signalling: finished) else {
            for descriptor in ends + [listener] { close(descriptor) }
            throw Failure(description: "The demo API cannot start: no thread is available.")
        }
    }

    /// Closes the port and every connection before it returns. Calling it again does nothing.
    public func stop() {
        leash.withLock { descriptor in
            guard let open = descriptor.take() else { return }
            shutdown(open, Int32(SHUT_RDWR))
            close(open)
            finished.wait()
        }
    }

    private static func listen(on port: Int) throws -> (descriptor: Int32, port: UInt16) {
        guard let number = UInt16(exactly: port) else {
            throw Failure(description: "\(port) is not a port. Choose one from 1 to 65535, or 0 for any free one.")
        }
        let descriptor = socket(AF_INET, streamSocket, 0)
        guard descriptor >= 0 else { throw systemFailure(port: port) }
        enable(SO_REUSEADDR, level: SOL_SOCKET, on: descriptor)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = number.bigEndian
        address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(descriptor, $0, length) == 0 && getsockname(descriptor, $0, &length) == 0
            }
        }
        guard isBound, startListening(descriptor) else {
            let failure = systemFailure(port: port)
            close(descriptor)
            throw failure
        }
        return (descriptor, UInt16(bigEndian: address.sin_port))
    }

    private static func systemFailure(port: Int) -> Failure {
        let code = errno
        if code == EADDRINUSE {
            return Failure(description: "Port \(port) is in use. Choose another with --port, or leave it out.")
        }
        return Failure(description: "The demo API cannot listen on port \(port): \(String(cString: strerror(code))).")
    }
}
