/// What `libretto` is asked to do. The raw value is the word on the command line; `explore` has none.
enum Command: String, CaseIterable {
    case explore = ""
    case endpoints, get, post, put, patch, delete, head, call, run, swift, demo
    case add, login, logout, profiles

    static let requests: Set<Command> = [.get, .post, .put, .patch, .delete, .head, .call]

    var operandCounts: ClosedRange<Int> {
        switch self {
        case .explore: 0...1
        case .demo, .profiles: 0...0
        case .add: 2...2
        case .call: 2...Int.max
        case .login, .logout: 1...1
        case .swift, .run, .endpoints, .get, .post, .put, .patch, .delete, .head: 1...Int.max
        }
    }
}
