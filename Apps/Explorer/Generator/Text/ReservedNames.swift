/// The names that exported code may not use as they are.
enum ReservedNames {
    /// Usable between backticks.
    static let keywords: Set<String> = names(
        """
        any as associatedtype async await borrowing break case catch class consume consuming continue copy default defer
        deinit didSet discard do each else enum extension fallthrough false fileprivate for func get guard if import in
        internal is nil nonisolated operator precedencegroup private protocol public repeat rethrows return set some
        static struct subscript super switch then throw throws true try typealias unsafe where while willSet yield
        """)

    /// Not usable even between backticks, or already members of every `Codable` or `RawRepresentable` type.
    static let members: Set<String> = names(
        "self init inout let var encode hash hashValue intValue rawValue stringValue")

    /// What `Route` and the exported routes declare, and what `Route` takes for a mistake.
    static let routeMembers: Set<String> = names(
        """
        apiVersion baseURL cookieHeader cookies edit encoding errorBody events example formParts headers isRepeatable
        keyPath lines method paginated parameters parser parts path print process queryParameters sampleData secretNames
        timeout writtenForm writtenQuery

        asURLRequest baseUrl bodyEncoding bodyParameters bodyParams contentType encoder header headerFields host httpBody
        httpHeaders httpMethod jsonBody parameter parameterEncoding
        params payload queryItems queryParams queryString requestBody timeoutInterval urlParameters
        """)

    /// What every generated struct for an object has.
    static let recordMembers: Set<String> = names("additionalProperties customMirror visitMembers wireSpelling")

    /// `.none` and `.some` would be taken for those of `Optional`.
    static let choiceMembers: Set<String> = names("allCases knownValues none some")
    static let unionMembers: Set<String> = names("describeCases none some unionCases unknown visitCase")

    /// The types that a route may have inside it, and so none of its parameters' types is called.
    static let routeTypes: Set<String> = names("Body Failure Item Reply Success")

    /// `Route` leaves these to a route's own use only where its types show that they go into its query or its form.
    static let doubtfulRouteMembers: Set<String> = names("body data filter filters form json query task url")

    /// A type of one of these names would hide that of Swift, Foundation or Libretto from the user's whole module.
    static let types: Set<String> = names(
        """
        Actor Any AnyClass AnyHashable AnyObject Array Bool Character Clock Codable CodingKey CodingKeys Collection
        Comparable Decodable Decoder DecodingError Dictionary Double Duration Encodable Encoder EncodingError Equatable
        Error Float Hashable Hasher Identifiable Int Int8 Int16 Int32 Int64 KeyPath MainActor Mirror Never Observable
        Observation Optional Protocol Range RawRepresentable RawValue Regex Result Self Sendable Sequence Set Slice String
        Substring Swift Task TaskGroup Type UInt UInt8 UInt16 UInt32 UInt64 Unicode UTF8 Void

        Bundle Calendar Data Date DateComponents DateInterval Decimal Dispatch Expression FileHandle FileManager Formatter
        Foundation FoundationEssentials Glibc JSONDecoder JSONEncoder Locale Measurement Notification Operation Pipe
        Predicate Process ProcessInfo Progress Stream Thread TimeInterval TimeZone Timer Unit URL URLComponents URLRequest
        URLResponse UUID

        BodyValidator CachePolicy CacheResult CachedRoute CompletionInterceptor CurlEngine ErrorValidator
        ExecutionInterceptor FailureInterceptor ImageUploadRoute ItemSequence LanguageAdapter LoggerInterceptor
        MessageCatalog MockTransport OAuthClient OAuthTokens PageSequence PhaseHandler PhaseInterceptor
        RecordingTransport ReplayTransport ResponseCache ResponsePromise RouteDeclarations RoutePathConvertible
        SampleDataTransport SampleRoute SerializationInterceptor StandardPaging StatusValidator StubTransport
        SuccessInterceptor TokenRefreshInterceptor URLSessionEngine Verdict
        APIKeyAuthenticator Attachments Authenticator BasicAuthenticator BasicRequest BearerAuthenticator BodyParser
        BodyStream CacheInterceptor CallLimits CallTrace CompositeAdapter ConnectionOptions ConnectRoute CookieJar
        DeclaredAPIVersion DeclaredBaseURL DeclaredEncoding DeclaredHeaders DeclaredKeyPath DeclaredParameters
        DeclaredParser DeclaredPath DeclaredQueryParameters DeclaredTimeout DeleteRoute FastJSONParser FormEncoding
        QueryStyle FoundationJSONParser GetRoute HeaderAdapter HeadRoute HTTPHeaders HTTPMethod HTTPTransport ImageFormat
        Interceptor InvalidRequest JSON JSONEncoding JSONPath JSONRoute Libretto MultipartPart MultipartRoute
        NetworkClient NetworkError NetworkRequest NetworkResponse Next OperaDecodable OptionsRoute Output Page
        PaginationRequest PaginationViewModel PagingStyle ParameterEncoding PatchRoute PostRoute ProcessInput PutRoute
        QueryEncoding RawEncoding Redactor RequestAdapter RequestBody RequestContext ResponseFuture RetryInterceptor Route
        RouteParameters RoutePath ServerProvider TraceRoute Transport
        ErrorMessage FetchedPage FieldError LogEntry PageMarker PageParameter PagingCourse PagingError ServerAddress TransferProgress
        ClientRoute ErrorBodyRoute IdempotencyKeyInterceptor OperaEncodable ParameterKeyStyle PatchField SwitchableServer
        ListEnding ServerSentEvent FileTokenStore OAuthDeviceCode OAuthServer TokenStore BodyEncoder FastJSONEncoder
        AWSLogin AWSSignatureInterceptor CallUpdates KeychainTokenStore StreamedValues
        ParameterStyle StyledParameter DeclaredBody DeclaredParts DeclaredQuery MistakenRouteForms
        MistakenRouteNames ResponseDecodable ResponseType RouteCheck GraphQLRoute

        BearerToken Boxed CalendarDate CaseVisitor GeneratedChoice GeneratedFailure GeneratedObject GeneratedReply
        GeneratedRoute GeneratedUnion MemberVisitor OAuthScheme ObjectOutline ObjectReader OwnServerInterceptor
        OwnServerRoute SchemeInterceptor SecuredRoute Timestamp UnionCases UnionTag UnixTime UploadContent UploadPart
        WireSpelling

        AsyncSequence Atomic Credentials CustomReflectable CustomStringConvertible ErrorBody ExpressibleByIntegerLiteral
        ExpressibleByStringLiteral KeyedDecodingContainer KeyedEncodingContainer LibrettoAPISupport LibrettoTesting
        LosslessStringConvertible TaskLocal
        MockWebSocket WebSocket WebSocketClosure WebSocketMessage WebSocketMessages
        """)

    private static func names(_ list: String) -> Set<String> {
        Set(list.split(whereSeparator: \.isWhitespace).map(String.init))
    }
}
