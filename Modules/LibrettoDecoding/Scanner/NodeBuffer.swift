import LibrettoPlumbing

/// A growing run of nodes, without an array's uniqueness and bounds checks. Its owner calls `deallocate`.
struct NodeBuffer {
    private(set) var base: UnsafeMutablePointer<Node>
    private(set) var capacity: Int
    var count: Int = 0

    init(capacity: Int) {
        base = malloc(capacity * MemoryLayout<Node>.stride).bindMemory(to: Node.self, capacity: capacity)
        self.capacity = capacity
    }

    func deallocate() { free(base) }

    @inline(__always)
    mutating func reserve(_ extra: Int) {
        if count &+ extra > capacity { grow(by: extra) }
    }

    @inline(__always)
    mutating func append(_ node: Node) {
        reserve(1)
        (base + count).initialize(to: node)
        count &+= 1
    }

    @inline(never)
    private mutating func grow(by extra: Int) {
        capacity = max(capacity + capacity / 2, count + extra)
        // `realloc` remaps a large block instead of copying it, so the index is never in memory twice.
        base = realloc(base, capacity * MemoryLayout<Node>.stride).bindMemory(to: Node.self, capacity: capacity)
    }
}
