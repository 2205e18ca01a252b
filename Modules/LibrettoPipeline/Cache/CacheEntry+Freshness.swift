import LibrettoPlumbing

/// The arithmetic of RFC 9111, section 4.2, in seconds.
extension CacheEntry {
    static func initialAge(of headers: HTTPHeaders, sent: Date, received: Date) -> Double {
        let apparent = date("Date", in: headers).map(received.timeIntervalSince) ?? 0
        let stated = headers["Age"].flatMap { CacheControl.seconds(in: $0.cut(at: ",").head.trimmed) } ?? 0
        return max(0, apparent, stated + received.timeIntervalSince(sent))
    }

    /// Zero unless the server says otherwise: for an API, a guessed lifetime would mean silently old data.
    var lifetime: Double {
        CacheControl(headers).seconds("max-age")
            ?? Self.date("Expires", in: headers)?.timeIntervalSince(Self.date("Date", in: headers) ?? received) ?? 0
    }

    /// Whether the standard policy could ever have a use for it.
    var isReusable: Bool {
        lifetime > 0 || headers["ETag"] != nil || headers["Last-Modified"] != nil
            || CacheControl(headers).has("stale-if-error")
    }

    /// Infinite once the clock has been set back, when there is no telling.
    func age(at now: Date) -> Double {
        let resident = now.timeIntervalSince(received)
        return resident < -1 ? .infinity : initialAge + max(0, resident)
    }

    /// Whether it answers a request with these directives without the server being asked.
    func satisfies(_ asked: CacheControl, at now: Date) -> Bool {
        let stated = CacheControl(headers)
        let age = age(at: now)
        guard !asked.has("no-cache"), !stated.has("no-cache"), asked.seconds("max-age").map({ age < $0 }) != false
        else { return false }
        let grace = stated.has("must-revalidate") ? nil : asked.seconds("max-stale", bare: .infinity)
        return age + (asked.seconds("min-fresh") ?? 0) < lifetime + (grace ?? 0)
    }

    /// Whether it may stand in for a server that failed (section 4.2.4, and RFC 5861).
    func coversOutage(policy: CachePolicy, asked: CacheControl, at now: Date) -> Bool {
        let stated = CacheControl(headers)
        let staleness = age(at: now) - lifetime
        guard !stated.has("no-cache"), staleness < 0 || !stated.has("must-revalidate") else { return false }
        if policy == .onlyOnError { return true }
        let allowed =
            asked.seconds("stale-if-error") ?? (asked.has("no-cache") ? nil : stated.seconds("stale-if-error"))
        return allowed.map { staleness <= $0 } == true
    }

    private static func date(_ name: String, in headers: HTTPHeaders) -> Date? {
        headers.values(for: name).first.flatMap(HTTPDate.parse)
    }
}
