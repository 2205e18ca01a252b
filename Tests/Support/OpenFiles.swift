import Foundation

/// Lowers the number of files that this process may have open.
public func limitOpenFiles(to count: rlim_t) throws {
    #if os(Linux)
    let resource = Int32(RLIMIT_NOFILE.rawValue)
    #else
    let resource = RLIMIT_NOFILE
    #endif
    var limit = rlimit(rlim_cur: count, rlim_max: count)
    guard setrlimit(resource, &limit) == 0 else { throw SetupFailure("Cannot limit open files.") }
}
