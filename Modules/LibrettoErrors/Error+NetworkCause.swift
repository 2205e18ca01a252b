extension Error {
    /// The error of that type which a validator, an adapter or `process` threw, from inside a `NetworkError`.
    ///
    /// It looks at this error, at its `cause`, and on through any further `NetworkError`.
    public func networkCause<Cause: Error>(as type: Cause.Type) -> Cause? {
        self as? Cause ?? (self as? NetworkError)?.cause?.networkCause(as: type)
    }
}
