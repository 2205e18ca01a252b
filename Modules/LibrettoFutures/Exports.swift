// Futures are made by a client.
@_exported import LibrettoClient
