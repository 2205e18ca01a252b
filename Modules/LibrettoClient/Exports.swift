// A client cannot be used without routes, errors and parsers.
@_exported import LibrettoCore
@_exported import LibrettoDecoding
@_exported import LibrettoErrors
