/// Where a key stood in the last object of each size. The objects of a list are mostly alike, so that is the first
/// place to look. A wrong hint only costs a search.
///
/// The table is at the start of a document's index. Only the scanner writes to it.
struct KeyHints {
    /// The room that it takes, in nodes.
    static var size: Int { 256 / MemoryLayout<Node>.stride }

    private let places: UnsafeMutableRawPointer

    init(in index: NodeBuffer) { places = UnsafeMutableRawPointer(index.base) }

    @inline(__always)
    subscript(fingerprint: UInt32, among count: Int) -> Int {
        Int(places.load(fromByteOffset: Self.slot(fingerprint, count), as: UInt8.self))
    }

    /// Notes the keys of a small object. If two have one fingerprint, and so may be duplicates, it stops and says so.
    @inline(__always)
    func noteUnlessRepeated(_ members: UnsafePointer<Node>, count: Int) -> Bool {
        for index in 0..<count {
            let fingerprint = members[2 &* index].link
            let (slot, last) = (Self.slot(fingerprint, count), self[fingerprint, among: count])
            // If an earlier key of this object has this slot, the hint leads to such a key.
            if last < index, Self.slot(members[2 &* last].link, count) == slot,
                (0..<index).contains(where: { members[2 &* $0].link == fingerprint })
            {
                return false
            }
            places.storeBytes(of: UInt8(truncatingIfNeeded: index), toByteOffset: slot, as: UInt8.self)
        }
        return true
    }

    @inline(__always)
    private static func slot(_ fingerprint: UInt32, _ count: Int) -> Int {
        Int(((fingerprint &+ UInt32(truncatingIfNeeded: count) &<< 12) &* 0x9E37_79B1) &>> 24)
    }
}
