/// Finds an object's members by key. Small objects are searched by fingerprint; a large one is followed in the index
/// by a hash table, so that no document makes lookups quadratic.
enum Keys {
    static var searchLimit: Int { 64 }

    /// The bits of a fingerprint that converting an ASCII key from snake case leaves alone.
    static var caseBlindBits: UInt32 { 0xDFDF }

    /// The first, last and middle bytes and the length.
    @inline(__always)
    static func fingerprint(_ key: Bytes) -> UInt32 {
        guard let bytes = key.baseAddress, key.count > 0 else { return 0 }
        return UInt32(bytes[0]) | UInt32(bytes[key.count &- 1]) &<< 8 | UInt32(bytes[key.count &>> 1]) &<< 16
            | UInt32(truncatingIfNeeded: key.count) &<< 24
    }

    /// The value for `key` among `count` members.
    @inline(__always)
    static func find(
        _ key: Bytes, among members: UnsafePointer<Node>, count: Int, source: UnsafePointer<UInt8>, hints: KeyHints
    ) -> UnsafePointer<Node>? {
        let place = hints[fingerprint(key), among: count]
        if place < count, case let member = members + 2 &* place, member.pointee.flags & Node.Flag.escaped == 0,
            member.pointee.content(in: source).hasSameBytes(as: key)
        {
            return member + 1
        }
        return lookUp(key, among: members, count: count, source: source)
    }

    @inline(never)
    private static func lookUp(
        _ key: Bytes, among members: UnsafePointer<Node>, count: Int, source: UnsafePointer<UInt8>
    ) -> UnsafePointer<Node>? {
        guard count > searchLimit else { return search(key, among: members, count: count, source: source) }
        let table = UnsafeRawPointer(members + 2 * count)
        let entry = probe(key, table: table, slots: slotCount(count), members: members, source: source).entry
        return entry == 0 ? nil : members + (2 * entry - 1)
    }

    @inline(__always)
    private static func search(
        _ key: Bytes, among members: UnsafePointer<Node>, count: Int, source: UnsafePointer<UInt8>
    ) -> UnsafePointer<Node>? {
        let wanted = fingerprint(key)
        var member = members
        let end = members + 2 &* count
        while member != end {
            if member.pointee.link == wanted, matches(member.pointee, key, source: source) { return member + 1 }
            member += 2
        }
        return nil
    }

    /// Keeps the first of each key, in order, and returns how many members are left.
    @inline(never)
    static func dropDuplicates(_ members: UnsafeMutablePointer<Node>, count: Int, source: UnsafePointer<UInt8>) -> Int {
        var kept = 0
        for index in 0..<count {
            let earlier = members[2 * index].withUTF8(in: source) {
                search($0, among: members, count: kept, source: source)
            }
            guard earlier == nil else { continue }
            (members + 2 * kept).update(from: members + 2 * index, count: 2)
            kept += 1
        }
        return kept
    }

    /// The room, in nodes, that the table for `count` members takes.
    static func tableSize(_ count: Int) -> Int { slotCount(count) / 4 }

    /// Fills `table`, dropping duplicate keys as it goes, and returns how many members are left.
    static func buildTable(
        _ table: UnsafeMutableRawPointer, members: UnsafeMutablePointer<Node>, count: Int, source: UnsafePointer<UInt8>
    ) -> Int {
        let slots = slotCount(count)
        table.initializeMemory(as: Node.self, repeating: Node(.null, start: 0, end: 0), count: slots / 4)
        var kept = 0
        for index in 0..<count {
            let (slot, entry) = members[2 * index].withUTF8(in: source) {
                probe($0, table: table, slots: slots, members: members, source: source)
            }
            guard entry == 0 else { continue }
            (members + 2 * kept).update(from: members + 2 * index, count: 2)
            kept += 1
            table.storeBytes(of: UInt32(truncatingIfNeeded: kept), toByteOffset: slot * 4, as: UInt32.self)
        }
        return kept
    }

    private static func slotCount(_ count: Int) -> Int { 1 << (Int.bitWidth - (count + count / 2).leadingZeroBitCount) }

    /// The slot where `key` is or belongs, and its entry: the member's position from 1, or 0 if the slot is free.
    private static func probe(
        _ key: Bytes, table: UnsafeRawPointer, slots: Int, members: UnsafePointer<Node>, source: UnsafePointer<UInt8>
    ) -> (slot: Int, entry: Int) {
        // `Hasher` is seeded per process, so a server cannot choose keys that collide.
        var hasher = Hasher()
        hasher.combine(bytes: UnsafeRawBufferPointer(key))
        var slot = hasher.finalize() & (slots - 1)
        while true {
            let entry = Int(table.load(fromByteOffset: slot * 4, as: UInt32.self))
            if entry == 0 || matches(members[2 * (entry - 1)], key, source: source) { return (slot, entry) }
            slot = (slot + 1) & (slots - 1)
        }
    }

    @inline(__always)
    private static func matches(_ node: Node, _ key: Bytes, source: UnsafePointer<UInt8>) -> Bool {
        guard node.flags & Node.Flag.escaped == 0 else { return matches(escaped: node, key, source: source) }
        return node.content(in: source).hasSameBytes(as: key)
    }

    @inline(never)
    private static func matches(escaped node: Node, _ key: Bytes, source: UnsafePointer<UInt8>) -> Bool {
        node.withUTF8(in: source) { $0.hasSameBytes(as: key) }
    }
}
