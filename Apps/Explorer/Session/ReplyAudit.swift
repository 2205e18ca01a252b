import ExplorerCatalog
import Libretto
import LibrettoPlumbing

/// Holds the replies of a command or of a result to their description, sums up how they differ, and mends it.
public final class ReplyAudit: Sendable {
    private struct State {
        var catalog: Catalog
        var check: ReplyCheck = ReplyCheck()
        var replies: [SeenReply] = []
        var size: Int = 0
        var isEmpty: Bool = true
    }

    /// The most bytes of replies that are kept for mending.
    private static let maxSize: Int = 256 << 20

    /// Whether the replies are kept, so that `mend` can be called.
    public let keepsReplies: Bool
    /// What the calls sent, which a server may echo.
    public let secrets: SecretLedger
    private let state: Lock<State>

    /// `nil` if the catalog has only examples of replies.
    public init?(_ catalog: Catalog?, keepsReplies: Bool, secrets: SecretLedger = SecretLedger()) {
        guard let catalog, catalog.describesReplies else { return nil }
        state = Lock(State(catalog: catalog))
        self.keepsReplies = keepsReplies
        self.secrets = secrets
    }

    private var catalog: Catalog { state.withLock { $0.catalog } }

    /// Whether no reply has come.
    public var isEmpty: Bool { state.withLock { $0.isEmpty } }

    /// Of all replies so far.
    public var check: ReplyCheck { state.withLock { $0.check } }

    /// Checks a whole reply, and gives how that one differs.
    @discardableResult
    public func add(_ response: NetworkResponse, to call: PreparedCall, baseURL: URL?) -> ReplyCheck {
        add(seen(response, to: call, baseURL: baseURL))
    }

    /// Checks the head of a stream, and gives what checks its records as they come.
    public func start(_ live: LiveReply, to call: PreparedCall, baseURL: URL?) -> @Sendable ([StreamRecord]) -> Void {
        let head = seen(live.head, to: call, baseURL: baseURL)
        add(head.with([], of: live.format))
        return { [self, format = live.format] records in
            if !records.isEmpty { add(head.with(records, of: format)) }
        }
    }

    /// Adds to `file` what makes the replies valid.
    /// - Parameter current: The description as it is now, if it has been mended since the replies came.
    public func mend(into file: OverlayFile, from current: Catalog? = nil)
        throws -> Mending
    {
        let seen = state.withLock { $0 }
        guard seen.size <= Self.maxSize else {
            throw ApplicationError(
                "Nothing was mended: the replies are larger than the limit of \(ByteSize.exact(Self.maxSize)). "
                    + "Read fewer, as with --max-items.")
        }
        let mending = try file.mend(current ?? seen.catalog, toFit: seen.replies) { [secrets] text, name in
            secrets.masking(text) != text || CallSecrets().isSecret(text, named: name, in: .content)
        }
        state.withLock { state in
            state.catalog = mending.catalog
            state.check = mending.remaining
        }
        return mending
    }

    private func seen(_ response: NetworkResponse, to call: PreparedCall, baseURL: URL?) -> SeenReply {
        secrets.learn(from: call)
        secrets.learn(from: call, response: response)
        // A request of a file has its operation found by its method and path.
        let endpoint = call.spec.endpoint.flatMap { $0.saved == nil ? $0 : nil }
        return SeenReply(response, to: call.request, of: endpoint, in: catalog, baseURL: baseURL)
    }

    @discardableResult
    private func add(_ reply: SeenReply) -> ReplyCheck {
        let check = catalog.check(reply)
        state.withLock { state in
            state.isEmpty = false
            state.check.add(check)
            // A stream may never end, so only those of its records are kept that have something to teach.
            guard keepsReplies, !reply.isOfStream || !check.differences.isEmpty else { return }
            state.size += reply.size
            if state.size <= Self.maxSize { state.replies.append(reply) } else { state.replies = [] }
        }
        return check
    }
}
