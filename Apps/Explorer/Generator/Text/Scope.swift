import LibrettoPlumbing

/// Hands out names that are unique in one scope and mean nothing else there.
struct Scope {
    private var taken: Set<String> = []
    private var numbers: [String: Int] = [:]
    private let reserved: [Set<String>]
    private let suffix: String

    /// The top level of a module that has `own` types already.
    static func types(besides own: Set<String>) -> Scope {
        Scope(reserved: [ReservedNames.types, own], suffix: "Model")
    }

    /// The types inside a type, which must not hide those that generated code uses.
    static func innerTypes(besides own: Set<String>) -> Scope {
        Scope(reserved: [ReservedNames.types, own, ["ID"]], suffix: "Value")
    }

    /// The members of a type that has `own` members already.
    static func members(besides own: Set<String> = []) -> Scope {
        Scope(reserved: [ReservedNames.members, own], suffix: "Value")
    }

    private init(reserved: [Set<String>], suffix: String) {
        self.reserved = reserved
        self.suffix = suffix
    }

    /// `preferredName`, or else `preferredName` with a suffix or a number.
    mutating func claim(_ preferredName: String, suffix: String? = nil) -> String {
        if take(preferredName) { return preferredName }
        let stem = preferredName + (suffix ?? (isReserved(preferredName) ? self.suffix : ""))
        let endsInDigit = stem.utf8.last?.isDigit ?? false
        let separator = endsInDigit ? "_" : ""
        var name = stem
        while !take(name) {
            numbers[stem, default: 1] += 1
            name = stem + separator + String(numbers[stem, default: 1])
        }
        return name
    }

    /// `false` if the name is not free.
    mutating func take(_ name: String) -> Bool { !isReserved(name) && taken.insert(name).inserted }

    private func isReserved(_ name: String) -> Bool { reserved.contains { $0.contains(name) } }
}

extension String {
    /// The name as a declaration or an expression spells it. The label of an argument takes no backticks.
    var escapedName: String { ReservedNames.keywords.contains(self) ? "`\(self)`" : self }

    /// The private property behind a member of this name. No member has it, as only a digit follows an underscore there.
    var storageName: String { "stored_" + self }
}
