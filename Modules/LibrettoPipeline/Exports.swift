// Interceptors are written in terms of requests, responses and errors.
@_exported import LibrettoCore
@_exported import LibrettoErrors
