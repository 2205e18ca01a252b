/// Validates a document against RFC 8259 and indexes it, in one pass and without recursion.
struct Scanner: ~Copyable {
    private let tokens: Tokenizer
    private let maxDepth: Int
    /// The hints, then finished containers' children, and last of all the root.
    private var index: NodeBuffer
    /// The open containers, each followed by its children so far. An open container's `link` leads to its parent.
    private var pending: NodeBuffer = NodeBuffer(capacity: 48)

    private init(source: UnsafePointer<UInt8>, length: Int, maxDepth: Int) {
        tokens = Tokenizer(source: source, length: length)
        self.maxDepth = maxDepth
        index = NodeBuffer(capacity: KeyHints.size + length / 8 + 4)
        index.base.initialize(repeating: Node(.null, start: 0, end: 0), count: KeyHints.size)
        index.count = KeyHints.size
    }

    deinit { pending.deallocate() }

    /// Returns an index that the caller must free. Its last node is the root.
    static func scan(_ source: UnsafePointer<UInt8>, length: Int, maxDepth: Int) throws(Flaw) -> NodeBuffer {
        guard length < Int32.max else { throw Flaw(.tooLarge, at: 0) }
        var scanner = Scanner(source: source, length: length, maxDepth: maxDepth)
        do {
            try scanner.run()
        } catch {
            scanner.index.deallocate()
            throw error
        }
        return scanner.index
    }

    private mutating func run() throws(Flaw) {
        // A local copy stays in registers, where a property would be loaded again after each write to the index.
        let tokens = tokens
        var position = 0
        var depth = 0
        var open = 0
        var inObject = false
        while true {
            position = tokens.skipSpace(from: position)
            if inObject {
                let key = try tokens.scanKey(at: position)
                // While an object is open, its `end` gathers the flags of its keys.
                if key.flags != 0 { pending.base[open].end = 1 }
                pending.append(key)
                position = tokens.skipSpace(from: Int(key.end))
                guard tokens.byte(at: position) == 0x3A else { throw Flaw(.expected("':'"), at: position) }
                position = tokens.skipSpace(from: position &+ 1)
            }
            let first = tokens.byte(at: position)
            // `[` and `{` differ in one bit, and each is two below its partner.
            if first | 0x20 == 0x7B {
                guard depth < maxDepth else { throw Flaw(.tooDeep(limit: maxDepth), at: position) }
                let tag: Node.Tag = first == 0x7B ? .object : .array
                let inside = tokens.skipSpace(from: position &+ 1)
                if tokens.byte(at: inside) != first &+ 2 {
                    pending.append(Node(tag, start: position, end: 0, link: UInt32(truncatingIfNeeded: open)))
                    open = pending.count &- 1
                    depth &+= 1
                    inObject = first == 0x7B
                    position = inside
                    continue
                }
                pending.append(Node(tag, start: position, end: inside &+ 1))
                position = inside &+ 1
            } else {
                let node = try first == 0x22 ? tokens.scanString(at: position) : tokens.scanBareValue(at: position)
                pending.append(node)
                position = Int(node.end)
            }
            while true {
                position = tokens.skipSpace(from: position)
                if depth == 0 {
                    guard position == tokens.length else { throw Flaw(.trailingText, at: position) }
                    return index.append(pending.base[0])
                }
                let next = tokens.byte(at: position)
                position &+= 1
                if next == 0x2C { break }
                guard next == (inObject ? 0x7D : 0x5D) else {
                    throw Flaw(.expected(inObject ? "',' or '}'" : "',' or ']'"), at: position - 1)
                }
                open = try close(open, end: position, isObject: inObject)
                depth &-= 1
                inObject = pending.base[open].tag == .object
            }
        }
    }

    /// Moves a finished container's children to the index, and returns the container that is open around it.
    @inline(__always)
    private mutating func close(_ open: Int, end: Int, isObject: Bool) throws(Flaw) -> Int {
        let container = pending.base + open
        let children = container + 1
        var count = pending.count &- open &- 1
        guard count <= Node.maxCount else { throw Flaw(.tooLarge, at: end) }
        if isObject { count = dropDuplicates(children, count: count &>> 1) }
        let nodes = isObject ? count &* 2 : count
        let parent = Int(container.pointee.link)
        container.pointee.link = UInt32(truncatingIfNeeded: index.count)
        container.pointee.setCount(count, plainKeys: container.pointee.end == 0)
        container.pointee.end = UInt32(truncatingIfNeeded: end)
        index.reserve(nodes)
        (index.base + index.count).initialize(from: children, count: nodes)
        index.count &+= nodes
        if isObject, count > Keys.searchLimit { appendTable(count: count) }
        pending.count = open &+ 1
        return parent
    }

    @inline(__always)
    private mutating func dropDuplicates(_ members: UnsafeMutablePointer<Node>, count: Int) -> Int {
        if count <= Keys.searchLimit {
            if KeyHints(in: index).noteUnlessRepeated(members, count: count) { return count }
            return Keys.dropDuplicates(members, count: count, source: tokens.source)
        }
        index.reserve(Keys.tableSize(count))
        return Keys.buildTable(index.base + index.count, members: members, count: count, source: tokens.source)
    }

    @inline(never)
    private mutating func appendTable(count: Int) {
        index.reserve(Keys.tableSize(count))
        let table = index.base + index.count
        _ = Keys.buildTable(table, members: table - 2 * count, count: count, source: tokens.source)
        index.count += Keys.tableSize(count)
    }
}
