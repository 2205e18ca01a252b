import LibrettoPlumbing

/// Hands out names that are unique in one scope and mean nothing else there.
struct Scope {
    private var taken: Set<String>
    private var numbers: [String: Int] = [:]
    private let reserved: Set<String>
    private let suffix: String

    /// The top level of a module that has `own` types already.
    static func types(besides own: Set<String>) -> Scope {
        Scope(reserving: ReservedNames.types.union(own), suffix: "Model")
    }

    /// The members of a type that has `own` members already.
    static func members(besides own: Set<String> = []) -> Scope {
        Scope(reserving: ReservedNames.members.union(own), suffix: "Value")
    }

    private init(reserving reserved: Set<String>, suffix: String) {
        taken = reserved
        self.reserved = reserved
        self.suffix = suffix
    }

    /// `preferredName`, or else `preferredName` with a suffix or a number.
    mutating func claim(_ preferredName: String, suffix: String? = nil) -> String {
        if taken.insert(preferredName).inserted { return preferredName }
        let stem = preferredName + (suffix ?? (reserved.contains(preferredName) ? self.suffix : ""))
        let endsInDigit = stem.utf8.last?.isDigit ?? false
        let separator = endsInDigit ? "_" : ""
        var name = stem
        while !taken.insert(name).inserted {
            numbers[stem, default: 1] += 1
            name = stem + separator + String(numbers[stem, default: 1])
        }
        return name
    }
}

extension String {
    /// The name as a declaration or an expression spells it. The label of an argument takes no backticks.
    var escapedName: String { ReservedNames.keywords.contains(self) ? "`\(self)`" : self }

    /// The private property behind a member of this name. No member has it, as only a digit follows its underscore.
    var storageName: String { "_" + self }
}
