// Pages are fetched by a client.
@_exported import LibrettoClient
