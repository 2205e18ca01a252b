import LibrettoPlumbing

/// An array of plain values, without the checks for sharing and bounds that make `Array` a third of encoding's time.
struct GrowingBuffer<Element: BitwiseCopyable>: ~Copyable {
    private(set) var start: UnsafeMutablePointer<Element>
    var count: Int = 0
    private var capacity: Int

    init(capacity: Int) {
        start = malloc(capacity * MemoryLayout<Element>.stride).bindMemory(to: Element.self, capacity: capacity)
        self.capacity = capacity
    }

    deinit { free(start) }

    @inline(__always)
    subscript(index: Int) -> Element {
        get { start[index] }
        _modify { yield &start[index] }
    }

    /// Makes room for `extra` more, and gives where they go. The caller then raises `count`.
    @inline(__always)
    mutating func room(for extra: Int) -> UnsafeMutablePointer<Element> {
        if capacity &- count < extra { grow(by: extra) }
        return start + count
    }

    @inline(__always)
    mutating func append(_ element: Element) {
        room(for: 1).initialize(to: element)
        count &+= 1
    }

    /// `source` must not be in this buffer.
    @inline(__always)
    mutating func append(_ source: UnsafePointer<Element>, count extra: Int) {
        room(for: extra).initialize(from: source, count: extra)
        count &+= extra
    }

    /// Hands the memory over.
    consuming func data() -> Data {
        let data = Data(bytesNoCopy: start, count: count * MemoryLayout<Element>.stride, deallocator: .free)
        discard self
        return data
    }

    @inline(never)
    private mutating func grow(by extra: Int) {
        capacity = max(2 * capacity, count + extra)
        // `realloc` remaps a large block, where a copy would touch each page twice.
        start = realloc(start, capacity * MemoryLayout<Element>.stride).bindMemory(to: Element.self, capacity: capacity)
    }
}
