/// What a phase handler wants done with the call. Completing or retrying skips the phase's later handlers.
public struct Verdict: Sendable {
    enum Action: Sendable {
        case proceed(early: NetworkResponse?)
        case complete(NetworkResponse)
        case fail(Concealed<any Error>)
        case retry(after: Duration)
    }

    /// Rides on an empty response to the decoding hook, which returns it in place of the body.
    struct ReadyValue: Sendable {
        let value: Concealed<any Sendable>
    }

    let action: Action

    /// Leaves the call as it is.
    public static var proceed: Verdict { Verdict(action: .proceed(early: nil)) }

    /// Answers with `response`, which is checked and decoded like any other.
    public static func complete(_ response: NetworkResponse) -> Verdict { Verdict(action: .complete(response)) }

    /// Answers with a value that needs no decoding. The call fails if it expects another type.
    public static func complete(value: some Sendable) -> Verdict {
        var response = NetworkResponse(status: 200)
        response.attachments[ReadyValue.self] = ReadyValue(value: Concealed(value))
        return .complete(response)
    }

    /// Ends the call with `error`. One that is not a `NetworkError` becomes the `cause` of one.
    public static func fail(_ error: any Error) -> Verdict { Verdict(action: .fail(Concealed(error))) }

    /// Gives `response` to a caller that listens to `updates`, and carries on. Other callers get only the final result.
    public static func completeAndContinue(_ response: NetworkResponse) -> Verdict {
        Verdict(action: .proceed(early: response))
    }

    /// Starts again from the execution phase, whatever the request's method.
    public static var retry: Verdict { .retry(after: .zero) }

    /// Retries after `delay`, which must end before the call's deadline.
    public static func retry(after delay: Duration) -> Verdict { Verdict(action: .retry(after: delay)) }
}
