import LibrettoPlumbing

extension SavedRequest {
    /// Takes out the headers that a saved request has only because its author's client sent them.
    mutating func leaveOutTransportHeaders() {
        let ownHost = apiServer?.address.cut(at: "://").tail?.cut(at: "/").head
        var kept: [RequestPlan.Entry] = []
        for var header in plan.headers {
            let value = variables.showing(header.value?.text ?? "")
            switch header.name.text.lowercased() {
            case "content-length", "transfer-encoding": continue
            case "content-type" where plan.body != nil: continue
            case "host" where value.isEmpty || value == ownHost: continue
            case "accept-encoding" where header.isSent:
                let codings = value.pieces(between: ",").map(\.trimmed)
                let readable = codings.filter {
                    ["gzip", "deflate", "identity"].contains($0.cut(at: ";").head.lowercased())
                }
                if readable != codings {
                    plan.notes.append(
                        "The saved Accept-Encoding was cut down to what Libretto can read: gzip and deflate.")
                    header.value = Template(literal: readable.isEmpty ? "identity" : readable.joined(separator: ", "))
                }
            default: break
            }
            kept.append(header)
        }
        plan.headers = kept
    }
}
