import LibrettoPlumbing

/// A pipe whose ends are not inherited by the programs that this one starts.
public func openPipe() throws -> (readEnd: Descriptor, writeEnd: Descriptor) {
    var ends: [Int32] = [-1, -1]
    guard pipe(&ends) == 0 else { throw SystemError("Cannot open a pipe: \(systemMessage()).") }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    return (Descriptor(number: ends[0], name: "a pipe"), Descriptor(number: ends[1], name: "a pipe"))
}
