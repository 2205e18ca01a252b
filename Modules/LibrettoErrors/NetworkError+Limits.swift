import LibrettoCore
import LibrettoPlumbing

extension NetworkError {
    package static func tooLarge(limit: Int) -> NetworkError {
        NetworkError(.tooLarge, "The response is larger than the limit of \(ByteSize.exact(limit)).")
    }

    /// The call's deadline has passed.
    package static func pastDeadline(_ context: RequestContext) -> NetworkError {
        let limit = context.limits.timeout ?? CallLimits.bufferedTimeout
        return NetworkError(.timeout, "The call did not finish within its limit of \(limit.secondsText).")
    }

    /// A call that streams has waited too long for its next byte.
    package static func idle(_ context: RequestContext) -> NetworkError {
        NetworkError(.timeout, "Nothing moved within the idle limit of \(context.limits.idleTimeout.secondsText).")
    }
}

extension Duration {
    /// Such as `0.5 s`, to the millisecond.
    package var secondsText: String {
        let text = "\((self / .milliseconds(1)).rounded() / 1000)"
        return (text.hasSuffix(".0") ? String(text.dropLast(2)) : text) + " s"
    }
}
