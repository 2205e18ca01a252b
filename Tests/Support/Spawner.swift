import Foundation

/// One thread that lives as long as the tests. A parent-death signal fires when the spawning thread ends, and the
/// threads of the task pool come and go.
final class Spawner: @unchecked Sendable {
    static let shared = Spawner()

    // Invariant: `job` and `result` are handed over through the two semaphores, with `lock` held by the caller.
    private var job: () -> Int32 = { 0 }
    private var result: Int32 = 0
    private let lock = NSLock()
    private let ready = DispatchSemaphore(value: 0)
    private let done = DispatchSemaphore(value: 0)

    private init() {
        Thread.detachNewThread {
            while true {
                self.ready.wait()
                self.result = self.job()
                self.job = { 0 }
                self.done.signal()
            }
        }
    }

    func run(_ work: @escaping () -> Int32) -> Int32 {
        lock.withLock {
            job = work
            ready.signal()
            done.wait()
            return result
        }
    }
}
