extension Int {
    /// Counts and page numbers stay below this, so that their sums cannot overflow. `Int` has 32 bits on watchOS.
    static let countLimit: Int = bitWidth == 64 ? 1 << 53 : 1 << 29
}
