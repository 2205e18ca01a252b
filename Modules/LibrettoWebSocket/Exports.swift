// A socket is opened by a client.
@_exported import LibrettoClient
