/// A vertical movement, the same in every list.
enum Motion: Equatable {
    case rows(Int)
    case halfScreens(Int)
    case first, last

    /// One notch of the mouse wheel. Positive is down.
    static func wheel(_ direction: Int) -> Motion { .rows(3 * direction) }

    /// How many rows it goes in a view of `height` rows. The ends are further away than any list is long.
    func distance(height: Int) -> Int {
        switch self {
        case .rows(let count): count
        case .halfScreens(let count): count * max(1, height / 2)
        case .first: -(Int.max / 2)
        case .last: Int.max / 2
        }
    }
}
