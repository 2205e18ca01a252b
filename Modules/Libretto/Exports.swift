@_exported import LibrettoClient
@_exported import LibrettoCore
@_exported import LibrettoDecoding
@_exported import LibrettoErrors
@_exported import LibrettoFutures
@_exported import LibrettoPagination
@_exported import LibrettoPipeline
@_exported import LibrettoTransport
@_exported import LibrettoWebSocket

#if os(Linux)
@_exported import LibrettoCurl
#else
@_exported import LibrettoURLSession
#endif
