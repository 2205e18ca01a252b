// Requests and JSON are part of most signatures here.
@_exported import LibrettoClient
