extension ReservedNames {
    /// What a package's support files declare or use, and the names that its routes and its client have inside them.
    static let packageTypes: Set<String> = [
        "BearerToken", "Boxed", "CalendarDate", "PropertyComparison", "FailedReply", "MemberKey", "OAuthScheme",
        "ObjectDecoder",
        "ObjectEncoder", "ObjectOutline", "OwnServerInterceptor", "OwnServerRoute", "SchemeInterceptor", "SecuredRoute",
        "Timestamp", "TrialBudget", "UnionDecoder", "UnionTag", "UnixTime", "UploadContent", "UploadPart",
        "WireSpelling",

        "AsyncSequence", "Atomic", "Credentials", "CustomReflectable", "CustomStringConvertible", "ErrorBody",
        "ExpressibleByIntegerLiteral", "ExpressibleByStringLiteral", "KeyedDecodingContainer",
        "KeyedEncodingContainer", "LibrettoTesting", "LosslessStringConvertible", "TaskLocal",
    ]

    static let packageRecordMembers: Set<String> = ["additionalProperties", "wireSpelling"]

    static let packageRouteMembers: Set<String> = routeMembers.union(["errorBody", "events", "lines", "sampleData"])
}
