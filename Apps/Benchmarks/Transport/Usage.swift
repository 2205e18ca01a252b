import Foundation
import TestSupport

/// What this process has used, from the kernel's own accounts.
enum Usage {
    /// CPU time of all threads, user and system.
    static var cpuSeconds: Double {
        var time = timespec()
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }

    /// The time since another process read the monotonic clock.
    static func milliseconds(sinceMonotonic nanoseconds: Int) -> Double {
        var now = timespec()
        clock_gettime(CLOCK_MONOTONIC, &now)
        return Double(now.tv_sec * 1_000_000_000 + now.tv_nsec - nanoseconds) / 1e6
    }

    static var megabytes: Double { status("VmRSS") / 1024 }
    static var peakMegabytes: Double { status("VmHWM") / 1024 }
    static var threads: Int { Int(status("Threads")) }
    static var descriptors: Int { (try? FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count) ?? 0 }

    private static func status(_ name: String) -> Double {
        let text = (try? String(contentsOfFile: "/proc/self/status", encoding: .utf8)) ?? ""
        let line = text.split(separator: "\n").first { $0.hasPrefix(name + ":") }
        return line.flatMap { Double($0.filter(\.isNumber)) } ?? .nan
    }
}

/// Prints whether memory stays flat while `read` calls its argument a million times.
func reportMemory(overAMillion noun: String, _ read: (() -> Void) async throws -> Void) async throws {
    var count = 0
    var sizes: [Double] = []
    try await read {
        count += 1
        if count.isMultiple(of: 100_000) { sizes.append(Usage.megabytes) }
    }
    guard count == 1_000_000, let most = sizes.max() else { throw SetupFailure("\(count) \(noun) came.") }
    row("A million \(noun), MB", "at 100,000", "most", "flat")
    row("", figure(sizes[0], decimals: 1), figure(most, decimals: 1), verdict(most < sizes[0] + 2))
}

func percentile(_ rank: Int, of samples: [Double]) -> Double { samples.sorted()[samples.count * rank / 100] }

func verdict(_ isMet: Bool) -> String { isMet ? "met" : "MISSED" }

func figure(_ value: Double, decimals: Int = 0) -> String { String(format: "%.\(decimals)f", value) }

/// Prints one row of a table: a label, then cells aligned on their right.
func row(_ label: String, _ cells: String...) {
    let padded = cells.map { String(repeating: " ", count: max(1, 11 - $0.count)) + $0 }
    let line = label.padding(toLength: 34, withPad: " ", startingAt: 0) + padded.joined() + "\n"
    FileHandle.standardOutput.write(Data(line.utf8))
}
