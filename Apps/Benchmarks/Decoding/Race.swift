import Foundation
import LibrettoDecoding

/// A type that every contender can decode, and whose results can be compared.
typealias Model = Decodable & OperaDecodable & Equatable

/// Times several ways to get a value, in turns, so that a busy machine slows them alike.
enum Race {
    struct Disagreement: Error, CustomStringConvertible {
        let description: String
    }

    /// The median seconds of each contender, after checking that all give the same value.
    static func ofEquals<Value: Equatable>(_ name: String, _ contenders: [() throws -> Value]) throws -> [Double] {
        let results = try contenders.map { try $0() }
        guard results.allSatisfy({ $0 == results[0] }) else {
            throw Disagreement(description: "The results differ on \(name), so nothing was timed.")
        }
        return try medians(contenders)
    }

    /// Runs for two seconds and at least 15 rounds. A time includes freeing the result.
    static func medians<Value>(_ contenders: [() throws -> Value]) throws -> [Double] {
        let end = processorTime + 2
        var times: [[Double]] = contenders.map { _ in [] }
        while times[0].count < 15 || processorTime < end {
            // Each round begins with another contender, so that none always finds the caches as one other left them.
            let first = times[0].count
            for turn in first..<first + contenders.count {
                let index = turn % contenders.count
                let start = processorTime
                withExtendedLifetime(try contenders[index]()) {}
                times[index].append(processorTime - start)
            }
        }
        return times.map { $0.sorted()[$0.count / 2] }
    }

    /// The seconds that this thread has run, in the kernel too. Time given to other processes does not count.
    private static var processorTime: Double {
        var time = timespec()
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}
