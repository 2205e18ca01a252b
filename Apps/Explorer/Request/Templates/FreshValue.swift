import LibrettoPlumbing

/// The variables that are made up anew for each use, such as `{{$guid}}`. Made-up hosts are all under `example.com`.
public enum FreshValue {
    /// `nil` if there is no such variable.
    public static func make(_ name: String) -> String? {
        switch name {
        case "$guid", "$randomUUID": return UUID().uuidString.lowercased()
        case "$timestamp": return String(Int(Date().timeIntervalSince1970))
        case "$isoTimestamp": return date(daysAway: 0...0)
        default:
            guard name.hasPrefix("$") else { return nil }
            if let value = make(withArguments: name) { return value }
            guard name.hasPrefix("$random") else { return nil }
            let kind = String(name.dropFirst("$random".count))
            return choices[kind].map(pick) ?? number(kind) ?? address(kind) ?? phrase(kind)
        }
    }

    private static func number(_ kind: String) -> String? {
        switch kind {
        case "Int": String(Int.random(in: 0...1000))
        case "Price": "\(Int.random(in: 0...999)).\(digits(2))"
        case "Latitude": "\(Int.random(in: -89...89)).\(digits(4))"
        case "Longitude": "\(Int.random(in: -179...179)).\(digits(4))"
        case "BankAccount": digits(8)
        case "CreditCardMask": digits(4)
        case "PhoneNumber": "\(Int.random(in: 201...989))-555-01\(digits(2))"
        case "PhoneNumberExt": "\(Int.random(in: 10...99))-\(Int.random(in: 201...989))-555-01\(digits(2))"
        case "Semver": "\(digits(1)).\(digits(1)).\(digits(1))"
        case "AlphaNumeric": characters(1, of: letters + "0123456789")
        case "Password": characters(15, of: letters + letters.uppercased() + "0123456789")
        case "HexColor": "#" + hex(6)
        case "DatePast": date(daysAway: -365 ... -1)
        case "DateRecent": date(daysAway: -1...0)
        case "DateFuture": date(daysAway: 1...365)
        default: nil
        }
    }

    private static func address(_ kind: String) -> String? {
        switch kind {
        case "UserName": pick(firstNames).lowercased() + digits(6)
        case "Email", "ExampleEmail": pick(firstNames).lowercased() + digits(6) + "@example.com"
        case "DomainName": pick(nouns) + ".example.com"
        case "Url": "https://\(pick(nouns)).example.com"
        case "ImageUrl", "AvatarImage": "https://example.com/\(hex(8)).png"
        case "IP": "192.0.2.\(Int.random(in: 1...254))"
        case "IPV6": "2001:0db8:" + (0..<6).map { _ in hex(4) }.joined(separator: ":")
        case "MACAddress": "02:" + (0..<5).map { _ in hex(2) }.joined(separator: ":")
        case "FileName", "CommonFileName": "\(pick(nouns))_\(digits(4)).\(pick(extensions))"
        default: nil
        }
    }

    private static func phrase(_ kind: String) -> String? {
        switch kind {
        case "FullName": pick(firstNames) + " " + pick(lastNames)
        case "CompanyName": pick(lastNames) + " " + pick("Inc LLC Group")
        case "StreetName": pick(lastNames) + " " + pick("Street Road Lane")
        case "StreetAddress": "\(Int.random(in: 1...999)) \(pick(lastNames)) \(pick("Street Road Lane"))"
        case "JobTitle": pick("Senior Lead Junior") + " " + pick(jobs)
        case "ProductName", "CatchPhrase", "Bs": pick(adjectives) + " " + pick(nouns)
        case "Words", "LoremWords": words(3)
        case "LoremSlug": words(3).replacingScalars(" ", with: "-")
        case "Phrase", "LoremSentence": sentences(1)
        case "LoremSentences", "LoremParagraph", "LoremText", "LoremLines", "LoremParagraphs": sentences(3)
        default: nil
        }
    }

    static let letters: String = "abcdefghijklmnopqrstuvwxyz"
    private static let firstNames: String = "Ada Bruno Chiara Dev Elif Femi Greta Hugo Ines Jonas Kira Luis Mei Noor"
    private static let lastNames: String = "Abbott Berg Costa Dahl Evans Fischer Garcia Haddad Ito Jensen Khan Lopez"
    private static let nouns: String = "anchor basket candle engine feather garden harbor island kettle ladder meadow"
    private static let adjectives: String = "bright calm compact gentle handy plain quick rustic sleek sturdy"
    private static let jobs: String = "Analyst Designer Engineer Manager Planner"
    private static let extensions: String = "csv gif jpeg pdf png txt"

    /// The kinds that are one word of a list.
    private static let choices: [String: String] = [
        "Boolean": "true false", "FirstName": firstNames, "LastName": lastNames, "NamePrefix": "Dr. Mr. Mrs. Ms.",
        "NameSuffix": "Jr. Sr. II PhD", "Word": nouns, "Noun": nouns, "LoremWord": nouns, "Product": nouns,
        "DomainWord": nouns, "Adjective": adjectives, "ProductAdjective": adjectives, "JobType": jobs,
        "Verb": "build carry copy index parse send", "Color": "black blue green grey orange purple red white yellow",
        "City": "Accra Bergen Cusco Dublin Kyoto Lyon Osaka Perth Porto Quebec",
        "Country": "Brazil Canada France Ghana India Japan Norway Peru", "CountryCode": "BR CA FR GH IN JP NO PE",
        "CurrencyCode": "CAD CHF EUR GBP INR JPY USD", "CurrencyName": "Euro Yen Rand Rupee",
        "CurrencySymbol": "$ € £ ¥",
        "Locale": "de en es fr ja pt", "Protocol": "http https", "DomainSuffix": "com net org",
        "Department": "Books Games Garden Music Sports Tools", "JobArea": "Accounts Marketing Research Security",
        "CompanySuffix": "Inc LLC Group", "ProductMaterial": "Cotton Granite Rubber Steel Wooden",
        "TransactionType": "deposit invoice payment withdrawal", "Abbreviation": "CSS HTTP PCI SQL XML",
        "FileExt": extensions, "CommonFileExt": extensions, "MimeType": "application/pdf image/png text/csv text/plain",
        "Weekday": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "Month": "January February March April May June July August September October November December",
    ]

    private static func pick(_ list: String) -> String { list.pieces(between: " ").randomElement() ?? "" }
    private static func digits(_ count: Int) -> String { characters(count, of: "0123456789") }
    private static func hex(_ count: Int) -> String { characters(count, of: "0123456789abcdef") }
    private static func words(_ count: Int) -> String { (0..<count).map { _ in pick(nouns) }.joined(separator: " ") }

    private static func sentences(_ count: Int) -> String {
        (0..<count).map { _ in "The \(pick(adjectives)) \(words(3))." }.joined(separator: " ")
    }

    static func characters(_ count: Int, of alphabet: String) -> String {
        String((0..<count).compactMap { _ in alphabet.randomElement() })
    }

    private static func date(daysAway: ClosedRange<Double>) -> String {
        (Date() + .random(in: daysAway) * 86_400).formatted(Date.ISO8601FormatStyle(includingFractionalSeconds: true))
    }
}
