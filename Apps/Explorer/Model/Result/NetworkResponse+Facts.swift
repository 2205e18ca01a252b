import ExplorerScreen
import Libretto
import LibrettoPlumbing

extension NetworkResponse {
    /// From the start of the call to its last step.
    var elapsed: Duration? { trace.events.last?.time }

    /// What came back, then what was sent. Only the second half hides secrets: the first is what was asked for.
    func headerLines(masking mask: (String) -> String) -> [Line] {
        func lines(_ headers: HTTPHeaders) -> [Line] {
            let margin = min(28, (headers.map(\.name.columns).max() ?? 0) + 2)
            return headers.map { .fact($0.name, $0.value, margin: margin) }
        }
        let received = [Line("Response ", .heading) + Line(String(status), .status(status).bold)] + lines(headers)
        guard let request else { return received }
        let sent = Redactor(request: request, response: self).headers(request.headers)
        return received + ["", Line("Request ", .heading) + Line(mask(request.description))] + lines(sent)
    }

    /// The phases of the last attempt as bars, and every step of the call.
    func timingLines(masking mask: (String) -> String) -> [Line] {
        var lines: [Line] = []
        if let timings = trace.events.compactMap(\.timings).last, timings.total > .zero {
            let phases = [
                ("Name lookup", timings.nameLookup), ("Connect", timings.connect), ("TLS", timings.tls),
                ("Waiting", timings.firstByte), ("Download", timings.total),
            ]
            var start = Duration.zero
            for (name, mark) in phases {
                let end = min(max(start, mark), timings.total)
                let from = Int(start / timings.total * 44)
                let to = Int(end / timings.total * 44)
                let bar = String(repeating: " ", count: from) + String(repeating: "■", count: max(1, to - from))
                let time = (end > start ? (end - start).spoken : "-").fitted(to: 8, alignedRight: true)
                lines.append(.fact(name, time + "  ") + Line(end > start ? bar : "", .accent))
                start = end
            }
            lines += [.fact("Total", timings.total.spoken.fitted(to: 8, alignedRight: true), .heading), ""]
        }
        if StreamFormat(mediaType: headers.mediaType) == nil { lines.append(.fact("Body", body.count.counted("byte"))) }
        return lines + trace.events.enumerated().map { .fact($0 == 0 ? "Trace" : "", mask($1.description)) }
    }
}
