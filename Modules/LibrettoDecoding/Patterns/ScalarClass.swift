/// The characters that one place in a pattern accepts.
struct ScalarClass {
    enum Member {
        case range(ClosedRange<UInt32>)
        case categories(Set<Unicode.GeneralCategory>)
        case nested(ScalarClass)
    }

    private let members: [Member]
    private let isNegated: Bool

    init(_ members: [Member], isNegated: Bool = false) {
        self.members = members
        self.isNegated = isNegated
    }

    init(anyOf text: String, isNegated: Bool = false) {
        self.init(text.unicodeScalars.map { .range($0.value...$0.value) }, isNegated: isNegated)
    }

    /// What `\d`, `\w` and `\s` stand for, and their capitals.
    init?(escape letter: Unicode.Scalar) {
        switch letter {
        case "d", "D": self.init([.range(0x30...0x39)], isNegated: letter == "D")
        case "w", "W": self.init([.nested(.word)], isNegated: letter == "W")
        case "s", "S":
            let separators: Member = .categories([.spaceSeparator, .lineSeparator, .paragraphSeparator])
            self.init([.range(0x09...0x0D), .range(0xFEFF...0xFEFF), separators], isNegated: letter == "S")
        default: return nil
        }
    }

    /// What `\p{name}` stands for, if the name is that of a general category.
    init?(property name: String, isNegated: Bool) {
        let code = Self.longNames[name] ?? name
        let found = Self.categories.filter { $0.key == code || String($0.key.prefix(1)) == code }
        guard !found.isEmpty else { return nil }
        self.init([.categories(Set(found.values))], isNegated: isNegated)
    }

    static var word: ScalarClass {
        ScalarClass([.range(0x30...0x39), .range(0x41...0x5A), .range(0x5F...0x5F), .range(0x61...0x7A)])
    }

    func contains(_ scalar: Unicode.Scalar) -> Bool {
        let isListed = members.contains { member in
            switch member {
            case .range(let range): range.contains(scalar.value)
            case .categories(let categories): categories.contains(scalar.properties.generalCategory)
            case .nested(let inner): inner.contains(scalar)
            }
        }
        return isListed != isNegated
    }

    private static let longNames: [String: String] = [
        "Letter": "L", "Mark": "M", "Number": "N", "Punctuation": "P", "Symbol": "S", "Separator": "Z", "Other": "C",
        "Uppercase_Letter": "Lu", "Lowercase_Letter": "Ll", "Decimal_Number": "Nd", "digit": "Nd",
    ]

    private static let categories: [String: Unicode.GeneralCategory] = [
        "Lu": .uppercaseLetter, "Ll": .lowercaseLetter, "Lt": .titlecaseLetter, "Lm": .modifierLetter,
        "Lo": .otherLetter, "Mn": .nonspacingMark, "Mc": .spacingMark, "Me": .enclosingMark, "Nd": .decimalNumber,
        "Nl": .letterNumber, "No": .otherNumber, "Pc": .connectorPunctuation, "Pd": .dashPunctuation,
        "Ps": .openPunctuation, "Pe": .closePunctuation, "Pi": .initialPunctuation, "Pf": .finalPunctuation,
        "Po": .otherPunctuation, "Sm": .mathSymbol, "Sc": .currencySymbol, "Sk": .modifierSymbol, "So": .otherSymbol,
        "Zs": .spaceSeparator, "Zl": .lineSeparator, "Zp": .paragraphSeparator, "Cc": .control, "Cf": .format,
        "Cs": .surrogate, "Co": .privateUse, "Cn": .unassigned,
    ]
}
