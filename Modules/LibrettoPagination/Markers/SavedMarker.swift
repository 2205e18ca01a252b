/// Version 1 of a marker's saved form. Its keys and words are the format, so they never change.
struct SavedMarker: Codable {
    private var step: [String]
    private var number: Int
    private var before, skip, total: Int?
    private var rule, problem: [String]?
    private var items: String?
    private var tentative, cutShort, needsItems, probe: Bool?
    private var firstPage: PageLikeness?
    /// The other guesses: each a value, which is empty if it is the step's own, and then a rule.
    private var others: [[String]]?

    init(_ marker: PageMarker) {
        let step = marker.step.withoutSecrets.words
        (self.step, number, before, total) = (step, marker.number, marker.itemsBefore, marker.total)
        (rule, items) = (marker.rule?.words, marker.itemsPath?.description)
        skip = marker.skip > 0 ? marker.skip : nil
        tentative = marker.isTentative ? true : nil
        cutShort = marker.isCutShort ? true : nil
        problem = marker.problem.map { [$0.kind.rawValue, $0.description] }
        (firstPage, needsItems) = (marker.guess?.firstPage, marker.guess?.needsItems)
        probe = marker.guess?.isProbe == true ? true : nil
        others = marker.guess?.others.map { other in
            let value = other.step.words.last ?? ""
            return [value == step.last ? "" : value] + other.rule.words
        }
    }

    var marker: PageMarker? {
        guard [before, skip, total].allSatisfy({ (0..<1 << 53).contains($0 ?? 0) }), number.magnitude < 1 << 53,
            var marker = Step(words: step).map({ PageMarker($0) })
        else { return nil }
        (marker.number, marker.itemsBefore, marker.skip, marker.total) = (number, before, skip ?? 0, total)
        (marker.rule, marker.itemsPath) = (rule.flatMap { PagingRule(words: $0) }, items.map { JSONPath($0) })
        (marker.isTentative, marker.isCutShort) = (tentative ?? false, cutShort ?? false)
        if let problem, problem.count == 2 { marker.problem = PagingError(.init(rawValue: problem[0]), problem[1]) }
        let attempts = (others ?? []).compactMap { words -> Guess.Attempt? in
            guard let rule = PagingRule(words: Array(words.dropFirst())), let parameter = rule.parameter else {
                return nil
            }
            let setting = Step.Setting(parameter: parameter, json: words[0].isEmpty ? step.last ?? "" : words[0])
            return Guess.Attempt(step: .set([setting]), rule: rule)
        }
        marker.guess = firstPage.map {
            Guess(firstPage: $0, needsItems: needsItems ?? false, isProbe: probe ?? false, others: attempts)
        }
        return (rule == nil) == (marker.rule == nil) ? marker : nil
    }
}

extension PageParameter {
    fileprivate var word: String { "\(place.rawValue):\(name)" }

    fileprivate init?(word: String) {
        guard case (let head, let name?) = word.cut(at: ":"), let place = Place(rawValue: head) else { return nil }
        self.init(place, name)
    }
}

extension Step {
    fileprivate var words: [String] {
        switch self {
        case .first: ["first"]
        case .link(let address, let secrets): ["link", address] + secrets
        case .set(let settings): ["set"] + settings.flatMap { [$0.parameter.word, $0.json] }
        }
    }

    fileprivate init?(words: [String]) {
        switch words.first {
        case "first": self = .first
        case "link" where words.count >= 2: self = .link(words[1], secrets: Array(words[2...]))
        case "set":
            let settings = stride(from: 2, to: words.count, by: 2).compactMap { index in
                PageParameter(word: words[index - 1]).map { Setting(parameter: $0, json: words[index]) }
            }
            guard settings.count * 2 + 1 == words.count else { return nil }
            self = .set(settings)
        default: return nil
        }
    }
}

extension PagingRule {
    fileprivate var words: [String] {
        switch self {
        case .single: ["single"]
        case .linkHeader: ["linkHeader"]
        case .link(let source): ["link", source.word]
        case .cursor(let source, let to, let ends): [ends ? "log" : "cursor", to.word, source.word]
        case .lastItem(let key, let to): ["last", to.word, key]
        case .pageNumber(let to, let first): ["page", to.word, first.map(String.init) ?? ""]
        case .offset(let to): ["offset", to.word]
        }
    }

    fileprivate init?(words: [String]) {
        let third = words.count > 2 ? words[2] : ""
        switch (words.first, words.dropFirst().first.flatMap { PageParameter(word: $0) }, PageParameter(word: third)) {
        case ("single", _, _): self = .single
        case ("linkHeader", _, _): self = .linkHeader
        case ("link", let source?, _): self = .link(from: source)
        case ("cursor", let to?, let source?): self = .cursor(from: source, to: to, endsWhenRepeated: false)
        case ("log", let to?, let source?): self = .cursor(from: source, to: to, endsWhenRepeated: true)
        case ("last", let to?, _): self = .lastItem(key: third, to: to)
        case ("page", let to?, _): self = .pageNumber(to: to, first: Int(third))
        case ("offset", let to?, _): self = .offset(to: to)
        default: return nil
        }
    }
}
