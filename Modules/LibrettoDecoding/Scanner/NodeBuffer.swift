/// A growing run of nodes, without an array's uniqueness and bounds checks. Its owner frees `base`.
struct NodeBuffer {
    private(set) var base: UnsafeMutablePointer<Node>
    private(set) var capacity: Int
    var count = 0

    init(capacity: Int) {
        base = .allocate(capacity: capacity)
        self.capacity = capacity
    }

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
        let larger = UnsafeMutablePointer<Node>.allocate(capacity: capacity)
        larger.moveInitialize(from: base, count: count)
        base.deallocate()
        base = larger
    }
}
