/// An object's members under the names that the key strategy gives them. Where two get one name, the first wins.
final class ConvertedKeys {
    private(set) var names: [String] = []
    private(set) var values: [String: UnsafePointer<Node>] = [:]

    init(of object: UnsafePointer<Node>, in session: DecodingSession) {
        let members = session.document.children(of: object)
        lazy var path = session.codingPath(of: object)
        values.reserveCapacity(object.pointee.count)
        for index in 0..<object.pointee.count {
            let name = session.convert(members[2 * index].string(in: session.source)) { path }
            guard values[name] == nil else { continue }
            names.append(name)
            values[name] = members + 2 * index + 1
        }
    }
}
