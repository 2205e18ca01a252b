/// The style that one page is read with: the caller's own, a standard rule, or what is detected on this page.
struct ActiveStyle {
    private enum Source {
        case own(any PagingStyle)
        case rule(PagingRule)
        case detected(Detection)
    }

    private let source: Source

    /// `locked` is the rule that earlier pages settled on.
    init(_ style: any PagingStyle, lockedTo locked: PagingRule?, on page: FetchedPage) {
        guard let standard = style as? StandardPaging else {
            source = .own(style)
            return
        }
        switch (locked, standard.mode) {
        case (let rule?, _), (nil, .fixed(let rule)), (nil, .guessed(let rule)): source = .rule(rule)
        case (nil, .automatic(let hints)): source = .detected(StyleDetector.detect(page, hints: hints))
        }
    }

    /// It is `nil` for a style of the caller's own.
    var rule: PagingRule? {
        switch source {
        case .own: nil
        case .rule(let rule): rule
        case .detected(let detection): detection.rule
        }
    }

    /// What the page reports as its style.
    var shown: any PagingStyle {
        switch source {
        case .own(let style): style
        case .rule(let rule): StandardPaging(.fixed(rule))
        case .detected(let detection): detection.style
        }
    }

    func next(after page: FetchedPage) throws -> PageMarker? {
        switch source {
        case .own(let style): try style.next(after: page)
        case .rule(let rule): try rule.next(after: page)
        case .detected(let detection): try detection.next(after: page)
        }
    }

    func evidence(on page: FetchedPage) -> EndEvidence {
        guard case .own(let style) = source else { return EndEvidence(page: page, rule: rule) }
        return EndEvidence(page: page, rule: nil, isVouchedFor: style.provesEnd(at: page))
    }
}
