import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// A JSON value that grows by names such as `a.b`, `a[b.c]`, `tags[0]` and `tags[]`. Nothing in it is ever replaced.
final class TypedMembers {
    private enum Step {
        case key(String)
        /// `nil` is the place after the last element.
        case index(Int?)
    }

    private static let maxSteps: Int = 100

    private var value: JSON?
    private var keys: [String] = []
    private var members: [String: TypedMembers] = [:]
    private var elements: [TypedMembers] = []

    var isEmpty: Bool { value == nil && keys.isEmpty && elements.isEmpty }

    var json: JSON {
        if let value { return value }
        return keys.isEmpty ? JSON(elements.map(\.json)) : JSON(members: keys.map { ($0, members[$0]?.json ?? .null) })
    }

    func set(_ json: JSON, named name: String) throws {
        guard let steps = Self.steps(of: name), steps.count <= Self.maxSteps else {
            throw UsageError("'\(name.prefix(60))' is not a name like a, a.b, a[b], tags[0] or tags[].")
        }
        let place = try steps.reduce(Optional(self)) { try $0?.child(at: $1, of: name) }
        guard let place, place.isEmpty else {
            throw UsageError("'\(name)' would replace an earlier value. For a list, write NAME[]=… for each element.")
        }
        place.value = json
    }

    /// It is `nil` if this is already something that has no such child.
    private func child(at step: Step, of name: String) throws -> TypedMembers? {
        switch step {
        case .key(let key):
            guard value == nil, elements.isEmpty else { return nil }
            if members[key] == nil {
                keys.append(key)
                members[key] = TypedMembers()
            }
            return members[key]
        case .index(let stated):
            guard value == nil, keys.isEmpty else { return nil }
            let index = stated ?? elements.count
            guard index <= elements.count else { throw UsageError("'\(name)' would leave a gap in its list.") }
            if index == elements.count { elements.append(TypedMembers()) }
            return elements[index]
        }
    }

    private static func steps(of name: String) -> [Step]? {
        var steps: [Step] = []
        var rest = name[...]
        while let first = rest.first {
            if first == "[" {
                guard let end = rest.firstIndex(of: "]") else { return nil }
                let inside = String(rest[..<end].dropFirst())
                let isIndex = inside.utf8.allSatisfy(\.isDigit)
                steps.append(isIndex ? .index(inside.isEmpty ? nil : Int(inside) ?? .max) : .key(inside))
                rest = rest[end...].dropFirst()
                continue
            }
            guard (first == ".") != steps.isEmpty else { return nil }
            let key = rest.dropFirst(steps.isEmpty ? 0 : 1).prefix { !".[]".contains($0) }
            guard !key.isEmpty else { return nil }
            steps.append(.key(String(key)))
            rest = rest[key.endIndex...]
        }
        return steps
    }
}
